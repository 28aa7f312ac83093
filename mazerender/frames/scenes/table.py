"""A table of results, with bars where there is room for them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.frames.typesetter import tidy
from mazerender.spec.language import Language
from mazerender.text.names import solver_name
from mazerender.text.results import verdict_forms
from mazerender.trace.study import Run


class Row(NamedTuple):
    name: str
    values: tuple[float | None, ...]
    verdict: str = ""
    brief_verdict: str = ""
    good: bool = False


def run_rows(
    language: Language, runs: Sequence[Run], brief: bool = False
) -> tuple[list[str], list[Row]]:
    """The headings and rows that compare solvers."""
    measures = ["moves", "cost"][brief:] if runs[0].maze.weighted else ["moves"]
    repeats = any(run.search.revisited is not None for run in runs if run.entry.is_own)
    rows = [
        Row(
            solver_name(language, r.entry),
            (r.search.steps, *(getattr(r, m) for m in measures)),
            verdict_forms(language, r)[0],
            verdict_forms(language, r)[-1],
            bool(r.optimal),
        )
        for r in runs
    ]
    return [language(f"column.{c}") for c in ("steps" if repeats else "explored", *measures)], rows


class Table:
    """Where room is short the bars go first, then the type, the verdicts and the names shrink."""

    def __init__(
        self, style: Style, box: Box, headings: Sequence[str], rows: Sequence[Row], size: int
    ) -> None:
        self._style, self._box, self._rows, self._headings = style, box, rows, headings
        self.pitch = min(box.height // (len(rows) + 1), style.px(size * 5))
        sizes = [points for points in range(size, 18, -1) if style.font(points).line <= self.pitch]
        self.fits = bool(sizes)
        brief = [row._replace(verdict=row.brief_verdict) for row in rows]
        for self._rows, points in [(shown, p) for shown in (rows, brief) for p in sizes or [19]]:
            self._measure(points)
            if self._spare >= 0:
                break
        self._name += min(self._spare, 0)
        self.fits &= self._name >= style.px(50)
        bar = max(self._spare, 0) // len(headings)
        self._bar = bar if bar >= style.px(60) else 0
        self._name += 0 if self._bar else max(self._spare, 0)

    def headings(self) -> Iterator[Shape]:
        for heading, cell in zip(self._headings, self._cells(-1)[1:], strict=False):
            yield self._style.text(heading, cell, self._small, "muted", 0 if self._bar else 2)

    def line(self, index: int) -> Box:
        return self._box._replace(y=self._box.y + (index + 1) * self.pitch, height=self.pitch)

    def name(self, index: int) -> Shape:
        style, cell = self._style, self._cells(index)[0]
        return style.text(
            style.fit_name(self._rows[index].name, cell.width, self._font), cell, self._font, "text"
        )

    def results(self, index: int, grown: float = 1) -> Iterator[Shape]:
        row, last = self._rows[index], self._cells(index)[-1]
        yield from self.values(index, row.values, grown)
        if self._verdict:
            yield self._style.text(
                row.verdict, last, self._bold, "good" if row.good else "warning", 2
            )

    def values(
        self, index: int, values: Sequence[float | None], grown: float = 1
    ) -> Iterator[Shape]:
        style = self._style
        row = self._rows[index]
        for column, (value, cell) in enumerate(zip(values, self._cells(index)[1:], strict=False)):
            if self._bar and value is not None:
                most = max(other.values[column] or 0 for other in self._rows) or 1
                thickness = round(self._font.size * 0.62)
                width = max(2, round((self._bar - style.gap) * value / most * grown))
                bar = Box(cell.x, cell.y + (cell.height - thickness) // 2, width, thickness)
                yield Rectangle(
                    bar,
                    style.palette["route" if column == len(row.values) - 1 else "bar"],
                    style.px(4),
                )
                cell = cell.cut_left(width + style.px(10))[1]
            yield style.text(self._spell(value), cell, self._font, "text", 0 if self._bar else 2)

    def _measure(self, size: int) -> None:
        style, rows = self._style, self._rows
        self._font, self._bold = style.font(size), style.font(size, bold=True)
        self._small, self._gap = style.font(max(19, size * 0.8)), style.px(size * 0.7)
        self._name = max(style.width(tidy(row.name), self._font) for row in rows)
        self._verdict = max(style.width(row.verdict, self._bold) for row in rows)
        self._numbers = [
            max(
                style.width(heading, self._small),
                *(style.width(self._spell(r.values[i]), self._font) for r in rows),
            )
            for i, heading in enumerate(self._headings)
        ]
        widths = [self._name, *self._numbers, *filter(None, [self._verdict])]
        self._spare = self._box.width - sum(widths) - self._gap * (len(widths) - 1)

    def _cells(self, index: int) -> list[Box]:
        cells, rest = [], self.line(index)
        for width in (self._name, *(number + self._bar for number in self._numbers)):
            cell, rest = rest.cut_left(width, self._gap)
            cells.append(cell)
        return [*cells, rest]

    def _spell(self, value: float | None) -> str:
        return "–" if value is None else self._style.language.number(value)
