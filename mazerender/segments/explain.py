"""A worked example: one or two solvers on a small maze, a slide for each step."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.slides import add_slides
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.worksheet import A4, worksheet_pages
from mazerender.frames.shapes import Box
from mazerender.maze.graph import grid_maze
from mazerender.maze.grid import CellGrid, planned_grid
from mazerender.segments.segment import Segment, SheetRow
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
_SECONDS_A_STEP, _SECONDS_A_MOVE_BACK = 5, 1.5


class Explain(Segment, frozen=True):
    kind = "explain"
    still_rank = 5
    still_command = "explain"
    has_slides = True
    has_sheet = True

    algos: Solvers | None = None
    worksheet: bool = False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        segment, solvers = super().resolved(mazes), self.algos or Solvers.parse("astar")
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

    def slide_count(self, records: Records) -> int:
        return max(1 + run.search.steps + len(tracings(run)) for run in self.runs(records))

    def timing(self, records: Records) -> Timing:
        return Timing(round(sum(self._seconds(records))))

    def short_title(self, records: Records, language: Language) -> str:
        names = [solver_name(language, entry) for entry in self.algos or ()]
        return language("chapter.explain", solvers=language.listed(names))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return alt_sentences(language, self.studies(records)[0], self.runs(records))

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        return super().content(records, language, title)._replace(footer="among chapters")

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        slide_at = pace.sharing(self._seconds(records))
        add_slides(
            style,
            scene,
            box.inset(style.px(16), style.px(8)),
            list(map(Worked, self.runs(records))),
            slide_at,
        )

    def drawings(self, records: Records, style: Style, output: Output) -> list[Drawing]:
        if not self.worksheet:
            return super().drawings(records, style, output)
        for key in "at", "resolution", "bare":
            if getattr(output, key):
                raise InputError("a worksheet is whole pages of A4; leave it out", key)
        examples, facts = list(map(Worked, self.runs(records))), self.facts(records, style.language)
        pages = worksheet_pages(style, examples, output.title or self.title, self.caption, facts)
        return [
            Drawing(page, (style.px(A4[0]), style.px(A4[1])), style, 2 * output.scale)
            for page in pages
        ]

    def slide_texts(self, records: Records, language: Language) -> list[str]:
        decks = [slides(language, Worked(run)) for run in self.runs(records)]
        shown = (
            [deck[min(index, len(deck) - 1)] for deck in decks]
            for index in range(self.slide_count(records))
        )
        return [" ".join(f"{slide.done} {slide.why}" for slide in both) for both in shown]

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        yield _COLUMNS.split()
        for worked in map(Worked, self.runs(records)):
            for slide in slides(language, worked)[1 : len(worked.steps)]:
                yield _row(worked, slide)

    def _seconds(self, records: Records) -> list[float]:
        """Of each slide in a film. The last stays as long as a step."""
        reading = 1 + max(run.search.steps for run in self.runs(records))
        back = self.slide_count(records) - reading
        seconds = [_SECONDS_A_STEP] * reading + [_SECONDS_A_MOVE_BACK] * back
        return [*seconds[:-1], _SECONDS_A_STEP]


def _row(worked: Worked, slide: Slide) -> SheetRow:
    grid, step = grid_maze(worked.run.space, "a picture").grid, slide.step
    assert step.took

    def names(cells: Iterable[int]) -> str:
        return " ".join(worked.run.space.name(cell) for cell in cells)

    used = ["g" if measure == "moves" else measure for measure in worked.measures]
    numbers = [worked.value(step.took, m) if m in used else None for m in "fgh"] + [step.limit]
    return [
        str(worked.run.entry),
        step.number,
        worked.run.space.name(step.took.cell),
        *grid.points([step.took.cell])[0],
        *(None if number is None else round(number, MOST_PLACES) for number in numbers),
        names(step.cells("new")),
        names(step.cells("better") + step.cells("moved")),
        names(step.dropped),
        names(entry.cell for entry in step.frontier),
        f"{slide.done} {slide.why}",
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
