"""The legend: what the marks in a picture mean.

Each key is one entry: a small sample of a mark, and its label.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from mazerender.frames.layout.blocks import ENDLESS, Block, ByWidth, Drawn, Sized
from mazerender.frames.layout.stacks import Column, Row, centred
from mazerender.frames.layout.words import Label
from mazerender.frames.legend_keys import TERRAIN_DOTS, LegendKey, merged
from mazerender.frames.passages import Legend, Swatch
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape, icon_at
from mazerender.frames.style import CENTRE, Style
from mazerender.frames.view import View

# The measures of a key's sample, as multiples of the font's size.
_CENTRE_ABOVE_BASELINE = 0.3
_STRIPE_HEIGHTS = {"ramp": 0.85, "line": 0.25, "street": 0.12}
_ICON_RADIUS = 0.36
_DOT_RADIUS = 0.075
_DOTTED_CELL_SIDE = 0.85  # the side of the cell over which terrain dots are spread


def keys_of(views: Iterable[View], frames: Sequence[int]) -> list[LegendKey]:
    """Return the legend keys of all the marks that the views show in these frames."""
    return merged(key for view in views for frame in frames for key in view.legend(frame))


def legend_block(style: Style, keys: Sequence[LegendKey]) -> Block:
    """Return a legend in centred lines, as many as its width requires."""

    def build(width: int) -> Block:
        lines = legend_lines(style, keys, width)
        return Column(*(centred(line) for line in lines))

    return ByWidth(build)


def legend_as_text(style: Style, keys: Sequence[LegendKey]) -> Legend:
    swatches = []
    for key in keys:
        box = Box(0, 0, _sample_width(style, key), style.small.line)
        swatches.append(Swatch(box, _sample(style, key, box), key.label))
    return Legend(swatches)


def legend_lines(style: Style, keys: Sequence[LegendKey], width: int) -> list[Block]:
    """Return the legend's lines: one if the full labels fit, or else short labels, wrapped.

    Without keys there are no lines.
    """
    if not keys:
        return []
    room = Extent(width, ENDLESS)
    gap = style.small.size
    one_line = Row(*(_entry(style, key, key.label) for key in keys), gap=gap)
    if one_line.fits(room):
        return [one_line]
    return _wrapped([_entry(style, key, key.short) for key in keys], room, gap)


def _wrapped(entries: Sequence[Block], room: Extent, gap: int) -> list[Block]:
    """Return the entries in rows that fit the room. One that is too wide alone is left out."""
    lines: list[list[Block]] = []
    for entry in entries:
        if lines and Row(*lines[-1], entry, gap=gap).fits(room):
            lines[-1].append(entry)
        elif entry.fits(room):
            lines.append([entry])
    return [Row(*line, gap=gap) for line in lines]


def _entry(style: Style, key: LegendKey, label: str) -> Block:
    """Return a sample of the key's mark, followed by its label."""
    font = style.small
    sample = Sized(Drawn(partial(_sample, style, key)), _sample_width(style, key))
    return Row(sample, Label(style, label, font, "muted"), gap=font.size // 3)


def _sample_width(style: Style, key: LegendKey) -> int:
    has_several_colours = len(key.inks) > 1
    return 2 * style.small.size if has_several_colours else style.small.size


def _sample(style: Style, key: LegendKey, box: Box) -> list[Shape]:
    """Return the shapes that show what the key's mark looks like.

    A ramp of colours or a line is drawn as stripes, a cross or an arrow as a character, and any
    other form as an icon. A key for costly ground adds dots.
    """
    font = style.small
    centre_y = style.baseline(box, font) - round(font.size * _CENTRE_ABOVE_BASELINE)
    centre = complex(box.x + box.width / 2, centre_y)
    shapes: list[Shape]
    if key.form == "ramp" or key.form == "line" or key.form == "street":
        height = max(1, round(font.size * _STRIPE_HEIGHTS[key.form]))
        shapes = _stripes(Box(box.x, centre_y - height // 2, box.width, height), key.inks)
    elif key.form == "cross":
        shapes = [style.text("×", box, style.name, "enemy", CENTRE, level=font)]
    elif key.form == "arrow":
        shapes = [style.text("→", box, font, "muted", CENTRE)]
    else:
        shapes = [icon_at(key.form, centre, _ICON_RADIUS * font.size, key.inks[0])]
    dot_offsets = TERRAIN_DOTS[: key.dots] * font.size * _DOTTED_CELL_SIDE
    for dot in centre + dot_offsets:
        shapes.append(icon_at("disc", dot, _DOT_RADIUS * font.size, style.palette["terrain"]))
    return shapes


def _stripes(box: Box, inks: Sequence[int]) -> list[Shape]:
    """Return rectangles side by side that fill the box, one in each ink."""
    return [Rectangle(part, ink) for part, ink in zip(box.split(len(inks)), inks, strict=True)]
