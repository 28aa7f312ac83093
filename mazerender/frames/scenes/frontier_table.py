"""The frontier as the structure that it is, in the order in which it would be taken."""

from collections.abc import Iterator, Sequence

from mazerender.frames.scenes.style import RIGHT, Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.text.rules import taking_rule
from mazerender.text.steps import decimal_places, measure_names
from mazerender.trace.worked import Step, Worked


def rows_that_fit(style: Style, box: Box, waiting: int) -> int:
    """The last row gives way to a count of those that are left."""
    room = (box.height - style.name.line - style.small.line) // _pitch(style)
    return max(0, waiting if waiting <= room else room - 1)


def frontier_table(
    style: Style, box: Box, worked: Worked, step: Step, names: Sequence[str], parents: bool = True
) -> Iterator[Shape]:
    language, font, shown = (
        style.language,
        style.small,
        rows_that_fit(style, box, len(step.frontier)),
    )
    top, box = box.cut_top(style.name.line)
    title = style.fit(language.forms(f"frontier.{worked.structure}"), top.width, style.name)
    rule = style.fit(
        [*taking_rule(language, worked), ""],
        top.width - style.width(title, style.name) - font.size,
        font,
    )
    yield style.text(title, top, style.name, "text")
    yield style.text(rule, top, font, "muted", RIGHT, level=style.name)

    headings = [language("frontier.cell"), *measure_names(language, worked)]
    places = decimal_places(worked)
    marks = {key: language(f"frontier.{key}") for key in ("next", *worked.kinds_of_change)}
    # As wide as the widest of any step, so that the columns stand still.
    widths = [
        max(style.width(text, font._replace(bold=True)) for text in [heading, *values])
        for heading, values in zip(headings, _columns(style, worked, places), strict=True)
    ]
    spare = (
        box.width
        - sum(widths)
        - max(style.width(mark, font._replace(bold=True)) for mark in marks.values())
    )
    origin = max(style.width(language("frontier.parent"), font), widths[0])
    if parents := parents and spare - origin > font.size * (len(widths) + 1) // 2:
        headings, widths, spare = (
            [*headings, language("frontier.parent")],
            [*widths, origin],
            spare - origin,
        )
    gap = max(style.px(6), spare // len(widths))

    def row(line: Box, texts: Sequence[str], ink: str, bold: int) -> Iterator[Shape]:
        for index, (text, width) in enumerate(zip(texts, widths, strict=True)):
            cell, line = line.cut_left(width, gap)
            yield style.text(text, cell, font._replace(bold=index < bold), ink)

    line, box = box.cut_top(font.line)
    yield from row(line, headings, "muted", 0)
    for index, (entry, name) in enumerate(zip(step.frontier[:shown], names, strict=False)):
        line, box = box.cut_top(_pitch(style))
        is_next = not index and step.number < worked.run.search.steps
        if is_next:
            yield Rectangle(line.inset(-style.px(8), 0), style.palette["waiting"], style.px(8))
        texts = [
            name,
            *(language.decimal(worked.value(entry, m), places) for m in worked.measures),
        ]
        if parents:
            texts.append(worked.run.space.name(entry.parent) if entry.parent >= 0 else "–")
        yield from row(line, texts, "text", 2)
        mark = step.changes.get(entry.cell, "next" if is_next else "")
        if mark and spare >= gap * len(widths):
            yield style.text(
                marks[mark],
                line,
                font._replace(bold=True),
                "warning" if mark == "next" else "good",
                RIGHT,
            )
    if len(step.frontier) > shown and box.height >= font.line:
        yield style.text(
            language("frontier.more", n=len(step.frontier) - shown),
            box.cut_top(font.line)[0],
            font,
            "muted",
        )


def _pitch(style: Style) -> int:
    return style.small.line + style.px(4)


def _columns(style: Style, worked: Worked, places: int) -> list[list[str]]:
    """The longest text of each."""
    values = [
        [style.language.decimal(value, places) for value in worked.values[measure]]
        for measure in worked.measures
    ]
    return [["W00"], *([max(texts, key=len)] for texts in values)]
