"""What stands round a picture: the title, the caption and the logo. Each is None if absent."""

from collections.abc import Sequence

from mazerender.frames.layout.blocks import Block, ByWidth
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.words import Label, lines, short_paragraph
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import CENTRE, RIGHT, Font, Style

_LARGEST_LOGO = Extent(260, 84)


def title_block(style: Style, title: str, facts: Sequence[str] = ()) -> Block | None:
    """The facts follow on the title's last line, as far as they fit."""

    def build(width: int) -> Block:
        (*upper, last), font = style.paragraph(title, width, style.title, 1)
        return Column(lines(style, upper, font), title_line(style, last, font, facts))

    return ByWidth(build) if title.strip() else None


def title_line(style: Style, title: str, font: Font, facts: Sequence[str]) -> Block:
    after = Label(style, style.shortenings(facts), style.small, "muted", RIGHT, level=font)
    return Row(Squeezed(Label(style, title, font)), Fill(after), gap=font.size)


def caption_block(style: Style, caption: str) -> Block | None:
    return short_paragraph(style, caption, style.body, 2, align=CENTRE) if caption.strip() else None


def logo_block(style: Style, page_width: int) -> Block | None:
    logo = style.palette.logo
    if logo is None:
        return None
    widest = min(style.px(_LARGEST_LOGO.width), page_width // 4)
    scale = min(widest / logo.width, style.px(_LARGEST_LOGO.height) / logo.height)
    return _Logo(Extent(max(1, round(logo.width * scale)), max(1, round(logo.height * scale))))


def above_logo(style: Style, page_width: int, block: Block) -> Block:
    return Column(Fill(block), logo_block(style, page_width), gap=style.gap // 2)


def logo_height(style: Style, page: Extent) -> int:
    """Return what the logo takes from the height of a page, with its gap."""
    logo = logo_block(style, page.width)
    return logo.measure(page).height + style.gap // 2 if logo else 0


class _Logo(Block):
    """The palette's logo, in the bottom right corner of its box."""

    def __init__(self, size: Extent) -> None:
        self._size = size

    def measure(self, room: Extent) -> Extent:
        return self._size

    def place(self, scene: Scene, box: Box) -> None:
        scene.logo = Box(box.right - self._size.width, box.bottom - self._size.height, *self._size)
