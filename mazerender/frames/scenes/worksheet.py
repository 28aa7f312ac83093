"""Pages to print: an exercise for each worked example, and then their answer keys."""

from collections.abc import Sequence

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import add_logo, add_title
from mazerender.frames.scenes.slides import add_coordinates, worked_playback
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box, Rectangle
from mazerender.maze.graph import grid_maze
from mazerender.spec.language import Language, capitalised
from mazerender.text.names import solver_name
from mazerender.text.results import route_length
from mazerender.text.rules import rules
from mazerender.text.steps import decimal_places, measure_names, slides
from mazerender.timeline.pace import Moment
from mazerender.trace.worked import Step, Worked

A4 = 1588, 2246  # at twice a screen's 96 pixels to the inch
_MARGIN = 110
_MAZE_HEIGHT = 540
_ROW_TO_WRITE_IN = 38, 54  # its least and greatest height


def worksheet_pages(
    style: Style, examples: Sequence[Worked], title: str, caption: str, facts: Sequence[str]
) -> list[Scene]:
    pages: list[Scene] = []
    for is_key in False, True:
        for worked in examples:
            name = solver_name(style.language, worked.run.entry)
            heading = style.language("sheet.key" if is_key else "sheet.exercise", solver=name)
            heading = f"{title} · {heading}" if title else heading
            # With the seed, a student could make the key.
            sheet = _Sheet(style, worked, heading, facts if is_key else [])
            pages += sheet.key() if is_key else sheet.exercise(caption)
    return pages


class _Sheet:
    def __init__(self, style: Style, worked: Worked, title: str, facts: Sequence[str]) -> None:
        self._style, self._worked, self._title, self._facts = style, worked, title, facts
        self._language: Language = style.language
        self._places = decimal_places(worked)
        self._answers = [self._answer(step) for step in worked.steps[1:]]
        self._pages: list[Scene] = []
        self._turn_page()

    def exercise(self, caption: str) -> list[Scene]:
        style, language = self._style, self._language
        self._write([caption or language("sheet.task")])
        self._add_maze(solved=False)
        self._write(rules(language, self._worked), bullet="·")
        # More rows than steps, so that the table does not give the answer away.
        rows = (self._worked.run.search.steps // 5 + 1) * 5
        blanks = [""] * (len(self._head()) - 1)
        least, most = map(style.px, _ROW_TO_WRITE_IN)
        fitting = (self._box.height - 2 * style.small.line - 3 * style.gap) // rows
        height = min(fitting, most) if fitting >= least else most
        self._add_table([[str(number), *blanks] for number in range(1, rows + 1)], height)
        self._write([language("sheet.route", route="_" * 50)])
        return self._pages

    def key(self) -> list[Scene]:
        run, language = self._worked.run, self._language
        self._add_maze(solved=True)
        if run.search.route is None:
            self._write([language("step.no_route" if run.lowest is None else "step.gave_up")])
        else:
            route = " ".join(run.space.name(cell) for cell in run.search.route)
            self._write([language("sheet.route", route=f"{route} ({route_length(language, run)})")])
        self._add_table(self._answers, 0)
        return self._pages

    def _head(self) -> list[str]:
        language, worked = self._language, self._worked
        numbers = measure_names(language, worked)
        if worked.run.search.rounds:
            numbers.append(language("column.limit"))
        step, took, frontier = (language(f"sheet.{key}") for key in ("step", "took", "frontier"))
        return [capitalised(step), capitalised(took), *numbers, capitalised(frontier)]

    def _answer(self, step: Step) -> list[str]:
        worked = self._worked
        assert step.took
        numbers = [worked.value(step.took, measure) for measure in worked.measures]
        if step.limit is not None:
            numbers.append(step.limit)
        waiting = []
        for entry in step.frontier:
            name = worked.run.space.name(entry.cell)
            if worked.structure in ("priority", "beam"):
                name += f"\xa0({self._decimal(worked.value(entry, worked.measures[0]))})"
            waiting.append(name)
        took = worked.run.space.name(step.took.cell)
        return [str(step.number), took, *map(self._decimal, numbers), ", ".join(waiting)]

    def _decimal(self, value: float) -> str:
        return self._language.decimal(value, self._places)

    def _turn_page(self) -> None:
        self._pages.append(Scene())
        page = Box(0, 0, *map(self._style.px, A4)).inset(self._style.px(_MARGIN))
        page = add_logo(self._style, self._pages[-1], page)
        self._box = add_title(self._style, self._pages[-1], page, self._title, self._facts)

    def _take(self, height: int) -> Box:
        if height > self._box.height:
            self._turn_page()
        row, self._box = self._box.cut_top(height)
        return row

    def _write(self, paragraphs: Sequence[str], bullet: str = "") -> None:
        style, font = self._style, self._style.small
        self._take(style.gap)
        for paragraph in paragraphs:
            lines = style.wrap(paragraph, self._box.width - (font.size if bullet else 0), font)
            row = self._take(len(lines) * font.line)
            if bullet:
                self._pages[-1].fixed += style.lines([bullet], row, font, "text")
                row = row.cut_left(font.size)[1]
            self._pages[-1].fixed += style.lines(lines, row, font, "text")
        self._take(style.gap)

    def _add_maze(self, solved: bool) -> None:
        style, worked = self._style, self._worked
        shown = slides(self._language, worked)[-1:] if solved else []
        playback = worked_playback(style, worked, shown)
        room = self._box._replace(
            height=max(
                style.px(_MAZE_HEIGHT),
                style.px(84) * (grid_maze(worked.run.space, "a picture").grid.rows + 1),
            )
        )
        room = room._replace(height=min(room.height, self._box.height))
        below = add_coordinates(style, self._pages[-1], room, playback, lambda frame: Moment(0))
        self._take(below.y - self._box.y)

    def _add_table(self, rows: list[list[str]], least_height: int) -> None:
        style, font, head = self._style, self._style.small, self._head()
        widths = []
        for column in list(zip(head, *self._answers, strict=True))[:-1]:
            widest = max(style.width(text, font._replace(bold=True)) for text in set(column))
            widths.append(max(style.px(90), widest + 3 * style.gap))
        widths.append(self._box.width - sum(widths))
        for index, row in enumerate(rows):
            lines = len(style.wrap(row[-1], widths[-1] - 2 * style.gap, font))
            height = max(least_height, lines * font.line + style.gap // 2 if row[-1] else font.line)
            if not index or height > self._box.height:
                if height + 2 * font.line > self._box.height:
                    self._turn_page()
                self._add_row(head, widths, font.line + style.gap, bold=True)
            self._add_row(row, widths, height, bold=False)

    def _add_row(
        self, texts: Sequence[str], widths: Sequence[int], height: int, bold: bool
    ) -> None:
        style, row, font = self._style, self._take(height), self._style.small._replace(bold=bold)
        fixed, ink = self._pages[-1].fixed, style.palette["faint"]
        fixed.append(Rectangle(row.cut_bottom(style.px(2))[1], ink))
        for index, (text, width) in enumerate(zip(texts, widths, strict=True)):
            cell, row = row.cut_left(width)
            if index:
                fixed.append(Rectangle(cell._replace(width=style.px(2)), ink))
            lines = style.wrap(text, width - 2 * style.gap, font)
            fixed += style.lines(
                lines, cell.inset(style.gap, (height - len(lines) * font.line) // 2), font, "text"
            )
