"""The title and the legend above a picture, and the caption below it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from mazerender.frames.mazes.parts import GRAIN
from mazerender.frames.mazes.playback import LegendKey
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Font, Style
from mazerender.frames.shapes import Box, Icon, Rectangle, Shape


def add_framed(
    style: Style,
    scene: Scene,
    box: Box,
    title: str,
    caption: str,
    facts: Sequence[str],
    keys: list[LegendKey],
    add_content: Callable[[Scene, Box], None],
) -> None:
    box = add_caption(style, scene, box, caption)

    def laid_out(keys: list[LegendKey]) -> Scene:
        part = Scene()
        add_content(part, add_header(style, part, box, title, facts, keys))
        return part

    # The legend takes room from the mazes, whose size then decides what it has to explain.
    part = laid_out(keys)
    drawn = [
        key for key in keys if part.views and (part.views[0].geometry.detailed or not key.fine)
    ]
    scene.extend(part if drawn == keys else laid_out(drawn))


def add_header(
    style: Style,
    scene: Scene,
    box: Box,
    title: str,
    facts: Sequence[str],
    keys: Iterable[LegendKey],
) -> Box:
    """Return the room that is left. Details go before the legend moves to a line of its own."""
    lines, big = style.paragraph(title, box.width, style.font(38, bold=True), 1)
    small, space = style.font(22), style.px(30)
    scene.fixed += style.lines(lines, box, big, "text")
    row, rest = box.cut_top(big.line * max(len(lines), 1))
    row = row.cut_top(row.height - big.line)[1]
    row = row.cut_left(style.width(lines[-1], big) + space if lines else 0)[1]

    keys = _merged(keys)
    brief = [key._replace(label=key.short or key.label) for key in keys]
    details = style.shortenings(facts)
    choices = [(detail, shown) for detail in [*details, ""] for shown in (keys, brief)]
    for detail, shown in [*choices, *((detail, []) for detail in details)]:
        if style.width(detail, small) + space + _legend_width(style, shown, small) <= row.width:
            scene.fixed.append(style.text(detail, row, small, "muted", level=big))
            legend = row.cut_left(row.width - _legend_width(style, shown, small))[1]
            scene.fixed += _legend(style, shown, legend, small, big)
            break
    else:
        shown = []
    if not shown:
        below = keys if _legend_width(style, keys, small) <= box.width else brief
        for line in _legend_lines(style, below, box.width, small):
            if rest.height > 0.8 * box.height:
                row, rest = rest.cut_top(small.line)
                scene.fixed += _legend(style, line, row, small, small)
    return rest.cut_top(style.px(10))[1]


def add_caption(style: Style, scene: Scene, box: Box, caption: str) -> Box:
    lines, font = style.paragraph(caption, box.width - 2 * style.gap, style.font(30), 2)
    if not lines:
        return box
    rest, strip = box.cut_top(box.height - len(lines) * font.line - style.gap, style.gap)
    scene.fixed += style.lines(lines, strip, font, "text", align=1)
    return rest


def _merged(keys: Iterable[LegendKey]) -> list[LegendKey]:
    """Each colour once, with every name that it has."""
    names: dict[LegendKey, dict[str, None]] = {}
    for key in keys:
        names.setdefault(key._replace(label=""), {})[key.label] = None
    return [key._replace(label=" / ".join(labels)) for key, labels in names.items()]


def _sample_width(style: Style, key: LegendKey) -> int:
    return style.px(56 if len(key.inks) > 1 else 22)


def _legend_width(style: Style, keys: Sequence[LegendKey], font: Font) -> int:
    widths = [
        _sample_width(style, key) + style.px(8) + style.width(key.label, font) for key in keys
    ]
    return sum(widths) + style.px(22) * max(0, len(keys) - 1)


def _legend_lines(
    style: Style, keys: Sequence[LegendKey], room: int, font: Font
) -> list[list[LegendKey]]:
    lines: list[list[LegendKey]] = []
    for key in keys:
        if lines and _legend_width(style, [*lines[-1], key], font) <= room:
            lines[-1].append(key)
        elif _legend_width(style, [key], font) <= room:
            lines.append([key])
    return lines


def _legend(
    style: Style, keys: Sequence[LegendKey], row: Box, font: Font, level: Font
) -> Iterator[Shape]:
    for key in keys:
        sample, row = row.cut_left(_sample_width(style, key), style.px(8))
        label = style.text(key.label, row, font, "muted", level=level)
        middle = label.baseline - round(font.size * 0.3)
        if key.form in ("ramp", "line"):
            height = style.px(18 if key.form == "ramp" else 5)
            edges = [sample.width * i // len(key.inks) for i in range(len(key.inks) + 1)]
            for ink, left, right in zip(key.inks, edges, edges[1:], strict=False):
                yield Rectangle(
                    Box(sample.x + left, middle - height // 2, right - left, height), ink
                )
        else:
            yield Icon(key.form, sample.x + sample.width / 2, middle, 8.5 * style.unit, key.inks[0])
        for dot in GRAIN[: key.dots] * style.px(19):
            x, y = sample.x + sample.width / 2 + dot.real, middle + dot.imag
            yield Icon("disc", x, y, 1.7 * style.unit, style.palette["terrain"])
        yield label
        row = row.cut_left(style.width(key.label, font) + style.px(22))[1]
