"""The legend: what the marks in a picture mean."""

from collections.abc import Iterable, Iterator, Sequence

from mazerender.frames.mazes.parts import GRAIN
from mazerender.frames.mazes.playback import LegendKey
from mazerender.frames.scene import View
from mazerender.frames.scenes.style import CENTRE, Style
from mazerender.frames.shapes import Box, Icon, Rectangle, Shape


def keys_of(views: Iterable[View], frames: Sequence[int]) -> list[LegendKey]:
    """Of what these frames show: each sample once, with every name that it has."""
    merged: dict[LegendKey, list[LegendKey]] = {}
    for view in views:
        for frame in frames:
            for key in view.playback.legend(view.geometry, view.moment(frame)):
                alike = merged.setdefault(key._replace(label="", short=""), [])
                alike += [] if key in alike else [key]
    keys = [
        sample._replace(
            label=" / ".join(k.label for k in alike), short=" / ".join(k.short for k in alike)
        )
        for sample, alike in merged.items()
    ]
    return sorted(keys, key=lambda key: key.rank)


def legend_lines(style: Style, keys: Sequence[LegendKey], room: int) -> list[list[LegendKey]]:
    """One line, with shorter labels if need be; or else as many as it takes."""
    if legend_width(style, keys) > room:
        keys = [key._replace(label=key.short) for key in keys]
    lines: list[list[LegendKey]] = []
    for key in keys:
        if lines and legend_width(style, [*lines[-1], key]) <= room:
            lines[-1].append(key)
        elif legend_width(style, [key]) <= room:
            lines.append([key])
    return lines


def legend_width(style: Style, keys: Sequence[LegendKey]) -> int:
    font = style.small
    widths = (
        _sample_width(style, key) + font.size // 3 + style.width(key.label, font) for key in keys
    )
    return sum(widths) + font.size * max(0, len(keys) - 1)


def legend_shapes(style: Style, keys: Sequence[LegendKey], row: Box) -> Iterator[Shape]:
    font = style.small
    for key in keys:
        sample, row = row.cut_left(_sample_width(style, key), font.size // 3)
        label = style.text(key.label, row, font, "muted")
        centre = complex(sample.x + sample.width / 2, label.baseline - round(font.size * 0.3))
        if key.form == "ramp" or key.form == "line":
            height = round(font.size * (0.85 if key.form == "ramp" else 0.25))
            edges = [sample.width * i // len(key.inks) for i in range(len(key.inks) + 1)]
            for ink, left, right in zip(key.inks, edges, edges[1:], strict=False):
                yield Rectangle(
                    Box(sample.x + left, int(centre.imag) - height // 2, right - left, height), ink
                )
        elif key.form == "cross":
            yield style.text("×", sample, style.name, "enemy", CENTRE, level=font)
        else:
            yield Icon(key.form, centre.real, centre.imag, 0.36 * font.size, key.inks[0])
        for dot in centre + GRAIN[: key.dots] * font.size * 0.85:
            yield Icon("disc", dot.real, dot.imag, 0.075 * font.size, style.palette["terrain"])
        yield label
        row = row.cut_left(style.width(key.label, font) + font.size)[1]


def _sample_width(style: Style, key: LegendKey) -> int:
    return style.small.size * (2 if len(key.inks) > 1 else 1)
