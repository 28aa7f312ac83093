"""What stands round a picture: the title, the caption and the logo. Each is None if absent."""

from collections.abc import Iterable, Sequence

from mazerender.frames.layout.blocks import Block, ByWidth
from mazerender.frames.layout.read_out import read_as
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.words import Label, aside, lines, short_paragraph
from mazerender.frames.passages import Details
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import CENTRE, RIGHT, Font, Style
from mazerender.text.credit import CREDITS
from mazerender.trace.study import Study, owe_osm_credit

_LARGEST_LOGO = Extent(260, 84)


def title_block(style: Style, title: str, facts: Sequence[str] = ()) -> Block | None:
    """Return the title, with as many facts as fit on its last line; or None if it is blank."""
    if not title.strip():
        return None

    def build(width: int) -> Block:
        texts, font = style.paragraph(title, width, style.title, lines=1)
        upper_lines = lines(style, texts[:-1], font)
        return Column(upper_lines, title_line(style, texts[-1], font, facts))

    return read_as(ByWidth(build), Details(title, facts))


def title_line(style: Style, title: str, font: Font, facts: Sequence[str]) -> Block:
    """Return one line with the title at the left, and as many facts as fit at the right."""
    facts_at_right = aside(style, style.shortenings(facts), beside=font)
    return Row(Squeezed(Label(style, title, font)), facts_at_right, gap=font.size)


def caption_block(style: Style, caption: str) -> Block | None:
    """Return the caption in centred lines, or None if it is blank."""
    if not caption.strip():
        return None
    return short_paragraph(style, caption, style.body, most_lines=2, align=CENTRE)


def logo_block(style: Style, page_width: int) -> Block | None:
    """Return the logo, at most a quarter as wide as the page; or None if there is none."""
    logo = style.palette.logo
    if logo is None:
        return None
    widest = min(style.px(_LARGEST_LOGO.width), page_width // 4)
    scale = min(widest / logo.width, style.px(_LARGEST_LOGO.height) / logo.height)
    width = max(1, round(logo.width * scale))
    height = max(1, round(logo.height * scale))
    return _Logo(Extent(width, height))


def above_logo(style: Style, page_width: int, block: Block) -> Block:
    """Return the block with the logo under it, if there is one."""
    return Column(Fill(block), logo_block(style, page_width), gap=style.gap // 2)


def logo_height(style: Style, page: Extent) -> int:
    """Return what the logo takes from the height of a page, with its gap."""
    logo = logo_block(style, page.width)
    if logo is None:
        return 0
    return logo.measure(page).height + style.gap // 2


class _Logo(Block):
    """The palette's logo, in the bottom right corner of its box."""

    def __init__(self, size: Extent) -> None:
        self._size = size

    def measure(self, room: Extent) -> Extent:
        return self._size

    def place(self, scene: Scene, box: Box) -> None:
        scene.logo = Box(box.right - self._size.width, box.bottom - self._size.height, *self._size)


def credited(style: Style, figures: Block, studies: Iterable[Study]) -> Block:
    """Return a chart or a table above the credit to OpenStreetMap, if it is of that data."""
    if not owe_osm_credit(studies):
        return figures
    credit = read_as(Label(style, CREDITS, style.small, "muted", RIGHT), Details("", CREDITS[:1]))
    return Column(Fill(figures), credit, gap=style.gap // 2)
