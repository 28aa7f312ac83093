"""The title and the legend above a picture, and the caption below it."""

from collections.abc import Iterable, Iterator, Sequence

from mazerender.frames.mazes.parts import GRAIN
from mazerender.frames.mazes.story import Key
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.stage import Font, Stage
from mazerender.frames.shapes import Box, Icon, Plate, Shape


def add_header(
    stage: Stage, scene: Scene, box: Box, title: str, facts: Sequence[str], keys: Iterable[Key]
) -> Box:
    """Return the room that is left. Details go before the legend moves to a line of its own."""
    lines, big = stage.paragraph(title, box.width, stage.font(38, bold=True), 1)
    small, space = stage.font(22), stage.px(30)
    scene.fixed += stage.lines(lines, box, big, "text")
    row, rest = box.cut_top(big.line * max(len(lines), 1))
    row = row.cut_top(row.height - big.line)[1]
    row = row.cut_left(stage.width(lines[-1], big) + space if lines else 0)[1]

    keys = _merged(keys)
    brief = [key._replace(label=key.label.partition(",")[0]) for key in keys]
    details = stage.shortenings(facts)
    choices = [(detail, shown) for detail in [*details, ""] for shown in (keys, brief)]
    for detail, shown in [*choices, *((detail, []) for detail in details)]:
        if stage.width(detail, small) + space + _legend_width(stage, shown, small) <= row.width:
            scene.fixed.append(stage.text(detail, row, small, "muted", level=big))
            legend = row.cut_left(row.width - _legend_width(stage, shown, small))[1]
            scene.fixed += _legend(stage, shown, legend, small, big)
            break
    else:
        shown = []
    if not shown:
        below = keys if _legend_width(stage, keys, small) <= box.width else brief
        for line in _legend_lines(stage, below, box.width, small):
            if rest.height > 0.8 * box.height:
                row, rest = rest.cut_top(small.line)
                scene.fixed += _legend(stage, line, row, small, small)
    return rest.cut_top(stage.px(10))[1]


def add_caption(stage: Stage, scene: Scene, box: Box, caption: str) -> Box:
    lines, font = stage.paragraph(caption, box.width - 2 * stage.gap, stage.font(30), 2)
    if not lines:
        return box
    rest, strip = box.cut_top(box.height - len(lines) * font.line - stage.gap, stage.gap)
    scene.fixed += stage.lines(lines, strip, font, "text", align=1)
    return rest


def _merged(keys: Iterable[Key]) -> list[Key]:
    """Each colour once, with every name that it has."""
    names: dict[Key, dict[str, None]] = {}
    for key in keys:
        names.setdefault(key._replace(label=""), {})[key.label] = None
    return [key._replace(label=" / ".join(labels)) for key, labels in names.items()]


def _sample_width(stage: Stage, key: Key) -> int:
    return stage.px(56 if len(key.inks) > 1 else 22)


def _legend_width(stage: Stage, keys: Sequence[Key], font: Font) -> int:
    widths = [
        _sample_width(stage, key) + stage.px(8) + stage.width(key.label, font) for key in keys
    ]
    return sum(widths) + stage.px(22) * max(0, len(keys) - 1)


def _legend_lines(stage: Stage, keys: Sequence[Key], room: int, font: Font) -> list[list[Key]]:
    lines: list[list[Key]] = []
    for key in keys:
        if lines and _legend_width(stage, [*lines[-1], key], font) <= room:
            lines[-1].append(key)
        elif _legend_width(stage, [key], font) <= room:
            lines.append([key])
    return lines


def _legend(
    stage: Stage, keys: Sequence[Key], row: Box, font: Font, level: Font
) -> Iterator[Shape]:
    for key in keys:
        sample, row = row.cut_left(_sample_width(stage, key), stage.px(8))
        label = stage.text(key.label, row, font, "muted", level=level)
        middle = label.baseline - round(font.size * 0.3)
        if key.form in ("ramp", "line"):
            height = stage.px(18 if key.form == "ramp" else 5)
            edges = [sample.width * i // len(key.inks) for i in range(len(key.inks) + 1)]
            for ink, left, right in zip(key.inks, edges, edges[1:], strict=False):
                yield Plate(Box(sample.x + left, middle - height // 2, right - left, height), ink)
        else:
            yield Icon(key.form, sample.x + sample.width / 2, middle, 8.5 * stage.unit, key.inks[0])
        for dot in GRAIN[: key.dots] * stage.px(19):
            x, y = sample.x + sample.width / 2 + dot.real, middle + dot.imag
            yield Icon("disc", x, y, 1.7 * stage.unit, stage.palette["terrain"])
        yield label
        row = row.cut_left(stage.width(key.label, font) + stage.px(22))[1]
