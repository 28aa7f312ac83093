"""The legend: what the marks in a picture mean."""

from collections.abc import Iterable, Sequence
from functools import partial

from mazerender.frames.layout.blocks import ENDLESS, Block, ByWidth, Drawn, Sized
from mazerender.frames.layout.stacks import Column, Row, centred
from mazerender.frames.layout.words import Label
from mazerender.frames.legend_keys import TERRAIN_DOTS, LegendKey, merged
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape, icon_at
from mazerender.frames.style import CENTRE, Style
from mazerender.frames.view import View


def keys_of(views: Iterable[View], frames: Sequence[int]) -> list[LegendKey]:
    """Return the keys of all that these frames show."""
    return merged(key for view in views for frame in frames for key in view.legend(frame))


def legend_block(style: Style, keys: Sequence[LegendKey]) -> Block:
    return ByWidth(lambda width: Column(*map(centred, legend_lines(style, keys, width))))


def legend_lines(style: Style, keys: Sequence[LegendKey], width: int) -> list[Block]:
    """Return one line, with shorter labels if need be; or else as many as it takes."""
    room = Extent(width, ENDLESS)
    gap = style.small.size
    whole = Row(*(_entry(style, key, key.label) for key in keys), gap=gap)
    if whole.fits(room):
        return [whole] if keys else []
    lines: list[list[Block]] = []
    for key in keys:
        entry = _entry(style, key, key.short)
        if lines and Row(*lines[-1], entry, gap=gap).fits(room):
            lines[-1].append(entry)
        elif entry.fits(room):
            lines.append([entry])
    return [Row(*line, gap=gap) for line in lines]


def _entry(style: Style, key: LegendKey, label: str) -> Block:
    font = style.small
    width = 2 * font.size if len(key.inks) > 1 else font.size
    sample = Sized(Drawn(partial(_sample, style, key)), width)
    return Row(sample, Label(style, label, font, "muted"), gap=font.size // 3)


def _sample(style: Style, key: LegendKey, box: Box) -> list[Shape]:
    font = style.small
    baseline = style.baseline(box, font)
    centre = complex(box.x + box.width / 2, baseline - round(font.size * 0.3))
    shapes: list[Shape]
    if key.form == "ramp" or key.form == "line":
        height = round(font.size * (0.85 if key.form == "ramp" else 0.25))
        shapes = _stripes(Box(box.x, int(centre.imag) - height // 2, box.width, height), key.inks)
    elif key.form == "cross":
        shapes = [style.text("×", box, style.name, "enemy", CENTRE, level=font)]
    else:
        shapes = [icon_at(key.form, centre, 0.36 * font.size, key.inks[0])]
    for dot in centre + TERRAIN_DOTS[: key.dots] * font.size * 0.85:
        shapes.append(icon_at("disc", dot, 0.075 * font.size, style.palette["terrain"]))
    return shapes


def _stripes(box: Box, inks: Sequence[int]) -> list[Shape]:
    return [Rectangle(part, ink) for part, ink in zip(box.split(len(inks)), inks, strict=True)]
