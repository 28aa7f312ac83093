"""A worked example: one or two solvers on a small maze, a slide for each step."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content
from mazerender.frames.layout.blocks import Block, Padded
from mazerender.frames.style import Style
from mazerender.maze.grid import CellGrid, planned_grid
from mazerender.segments.segment import Segment, SheetRow
from mazerender.spec import defaults
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec, Output
from mazerender.text.names import solver_name
from mazerender.text.results import alt_sentences
from mazerender.text.steps import MOST_PLACES, Slide, slides, tracings
from mazerender.timeline.pace import Pace, Timing
from mazerender.trace.records import Records
from mazerender.trace.run import Run
from mazerender.trace.worked import Worked

_COLUMNS = "algorithm step took x y f g h limit added improved dropped frontier sentence reopened"
_SECONDS_A_SLIDE = 5


class Explain(Segment, frozen=True):
    kind = "explain"
    still_rank = 5
    still_command = "explain"
    has_slides = True
    has_sheet = True

    algos: Solvers | None = None
    worksheet: bool = False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        segment = super().resolved(mazes)
        solvers = self.algos or Solvers.parse(defaults.EXPLAINED_SOLVER)
        if len(solvers) > 2:
            raise InputError("a worked example shows one solver or two; name fewer", "algos")
        for entry in solvers:
            if entry.is_own or entry.given.get("bidirectional") or entry.given.get("jump"):
                raise InputError(
                    f"{entry} has no one frontier to show; name a textbook solver", "algos"
                )
        if grid := planned_grid(mazes[segment.maze_names[0]]):
            _check_readable(grid)
        return replace(segment, algos=solvers)

    def check_output(self, kind: str) -> None:
        if self.worksheet and kind != "still":
            raise InputError("a worksheet is for printing; write a .pdf", "worksheet")

    def runs(self, records: Records) -> list[Run]:
        return records.runs(self.maze_names[0], self.algos or (), explained=True)

    def record(self, records: Records) -> None:
        _check_readable(self.studies(records)[0].maze.grid)
        for run in self.runs(records):
            limits.check(
                run.search.steps,
                limits.PAGES,
                f"steps of {run.entry}",
                "use a smaller maze, such as --size 6x4",
            )

    def shown_runs(self, records: Records) -> list[Run]:
        return self.runs(records)

    def timing(self, records: Records) -> Timing:
        return Timing(_SECONDS_A_SLIDE * self._slide_count(records))

    def short_title(self, records: Records, language: Language) -> str:
        names = [solver_name(language, entry) for entry in self.algos or ()]
        return language("chapter.explain", solvers=language.listed(names))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return alt_sentences(language, self.studies(records)[0], self.runs(records))

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        return super().content(records, language, title)._replace(footer="among chapters")

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        from mazerender.frames.scenes.slides import slides_block

        slide_at = partial(pace.slide_at, self._slide_count(records))
        block = slides_block(style, self._examples(records), slide_at)
        return Padded(block, style.px(16), style.px(8))

    def drawings(self, records: Records, style: Style, output: Output) -> list[Drawing]:
        from mazerender.frames.scenes.worksheet import page_size, worksheet_pages

        if not self.worksheet:
            return super().drawings(records, style, output)
        for key in "at", "resolution", "bare":
            if getattr(output, key):
                raise InputError("a worksheet is whole pages of A4; leave it out", key)
        title = output.title or self.title
        facts = self.facts(records, style.language)
        pages = worksheet_pages(style, self._examples(records), title, self.caption, facts)
        return [Drawing(page, page_size(style), style, 2 * output.scale) for page in pages]

    def slide_texts(self, records: Records, language: Language) -> list[str]:
        decks = [slides(language, worked) for worked in self._examples(records)]
        texts = []
        for number in range(self._slide_count(records)):
            side_by_side = [deck[min(number, len(deck) - 1)] for deck in decks]
            texts.append(" ".join(slide.text for slide in side_by_side))
        return texts

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        yield _COLUMNS.split()
        for worked in self._examples(records):
            for slide in slides(language, worked)[1 : len(worked.steps)]:
                yield _row(worked, slide)

    def _examples(self, records: Records) -> list[Worked]:
        return [Worked(run) for run in self.runs(records)]

    def _slide_count(self, records: Records) -> int:
        return max(1 + run.search.steps + len(tracings(run)) for run in self.runs(records))


def _row(worked: Worked, slide: Slide) -> SheetRow:
    space, step = worked.run.space, slide.step
    assert step.took
    took = step.took

    def names(cells: Iterable[int]) -> str:
        return " ".join(space.name(cell) for cell in cells)

    def number(measure: str) -> float | None:
        """The moves of a solver that counts them stand under g."""
        is_used = measure in worked.measures or (measure == "g" and "moves" in worked.measures)
        return round(worked.value(took, measure), MOST_PLACES) if is_used else None

    return [
        str(worked.run.entry),
        step.number,
        space.name(took.cell),
        *space.place(took.cell),
        number("f"),
        number("g"),
        number("h"),
        None if step.limit is None else round(step.limit, MOST_PLACES),
        names(step.cells("new")),
        names(step.cells("better") + step.cells("moved")),
        names(step.dropped),
        names(entry.cell for entry in step.frontier),
        slide.text,
        names(step.cells("reopened")),
    ]


def _check_readable(grid: CellGrid) -> None:
    if not grid.has_columns:
        raise InputError(
            f"a {grid.shape} has no columns to name its cells by; use square or hex", "shape"
        )
    limits.check(
        grid.count,
        limits.EXPLAINED_CELLS,
        "cells in a worked example",
        "use a maze of about 8x5 (--size 8x5)",
    )
