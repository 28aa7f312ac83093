"""A worked example: one or two solvers on a small maze, a slide for each step."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Self

from msgspec.structs import replace

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content
from mazerender.frames.layout.blocks import Block, Padded
from mazerender.frames.style import Style
from mazerender.maze.grid import CellGrid, planned_grid
from mazerender.maze.grid_maze import GridMaze
from mazerender.segments.segment import Segment, SheetRow
from mazerender.spec import defaults
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec, Output, Runs
from mazerender.text.names import solver_name
from mazerender.text.results import alt_sentences
from mazerender.text.steps import MOST_PLACES, Slide, slides, tracings
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.class_set import Exercise, varies_by_seed
from mazerender.trace.records import Records
from mazerender.trace.run import Run
from mazerender.trace.worked import Known, Worked

_COLUMNS = "algorithm step took x y f g h limit added improved dropped frontier sentence reopened"
_SECONDS_A_SLIDE = 5
_MOST_SOLVERS = 2


class Explain(Segment, frozen=True):
    kind = "explain"
    still_rank = 5
    still_command = "explain"
    has_slides = True
    has_sheet = True

    algos: Solvers | None = None
    worksheet: bool = False
    runs: Runs | None = None  # the number of students, for a class set

    @property
    def needs_ends(self) -> bool:
        return self.runs is None

    @property
    def has_answer_key(self) -> bool:
        return self.worksheet

    @property
    def keeps_key_apart(self) -> bool:
        return self.runs is not None

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """Return a copy with the defaults filled in, if its solvers and maze can be explained."""
        segment = super().resolved(mazes)
        solvers = self.algos or Solvers.parse(defaults.EXPLAINED_SOLVER)
        _check_explainable(solvers)
        if mazes[segment.maze_names[0]].subject == "streets":
            raise InputError("junctions have no names for a worked example; use a maze or a graph")
        if self.runs and not self.worksheet:
            raise InputError("this makes a class set of worksheets; add --worksheet", "runs")
        limits.check(self.runs or 1, limits.STUDENTS, "worksheets", "lower --runs")
        grid = planned_grid(mazes[segment.maze_names[0]])  # None if its size is not known yet
        if grid:
            _check_readable(grid)
        return replace(segment, algos=solvers)

    def check_output(self, kind: str) -> None:
        if self.worksheet and kind != "still":
            raise InputError("a worksheet is for printing; write a .pdf", "worksheet")

    def record(self, records: Records) -> None:
        """Run the solvers, and refuse a maze or a search that is too large for slides."""
        space = self.studies(records)[0].space
        if isinstance(space, GridMaze):
            _check_readable(space.grid)
            remedy = "use a smaller maze, such as --size 6x4"
        else:
            remedy = "use a smaller graph, or another solver"
            limits.check(
                space.count, limits.EXPLAINED_NODES, "nodes in a worked example", "use a part of it"
            )
        for exercise in self._exercises(records):
            for run in exercise.runs:
                limits.check(run.search.steps, limits.PAGES, f"steps of {run.entry}", remedy)

    def shown_runs(self, records: Records) -> list[Run]:
        return self._searches(records)

    def summary_notes(self, records: Records) -> list[str]:
        if not self.runs:
            return []
        work = [exercise.work for exercise in self._exercises(records)]
        steps = f"{min(work)} to {max(work)}" if min(work) < max(work) else min(work)
        sheets = words.count(self.runs, "sheet")
        notes = [f"It has {sheets} with different answers, of {steps} steps."]
        if not varies_by_seed(self.studies(records)[0]):
            notes.append("The ends vary from sheet to sheet, so --start is not used.")
        return notes

    def timing(self, records: Records) -> Timing:
        return Timing(_SECONDS_A_SLIDE * self._slide_count(records))

    def short_title(self, records: Records, language: Language) -> str:
        names = [solver_name(language, entry) for entry in self.algos or ()]
        return language("chapter.explain", solvers=language.listed(names))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return alt_sentences(language, self.studies(records)[0], self._searches(records))

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        content = super().content(records, language, title)
        slide_texts = partial(self.slide_texts, records, language.about(content.subject))
        return content._replace(footer="among chapters", slide_texts=slide_texts)

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        from mazerender.frames.scenes.slides import slides_block

        slide_at = partial(pace.slide_at, self._slide_count(records))
        block = slides_block(style, self._examples(records), slide_at)
        return Padded(block, style.px(16), style.px(8))

    def drawings(self, records: Records, style: Style, output: Output) -> list[Drawing]:
        """Return the pages of the worksheet if one is asked for, or else the slides.

        A worksheet refuses the options that pick moments, set a size or leave out the words.
        """
        from mazerender.frames.scenes.worksheet import Handout, exercise_pages, key_pages, page_size

        if not self.worksheet:
            return super().drawings(records, style, output)
        for key in ("at", "resolution", "bare"):
            if getattr(output, key):
                raise InputError("a worksheet is whole pages of A4; leave it out", key)
        style = style.about(self.subject(records))
        title = output.title or self.title
        handouts = [
            Handout(study, [Worked(run) for run in runs], title, number if self.runs else None)
            for number, (study, runs) in enumerate(self._exercises(records), start=1)
        ]
        pages = []
        if not output.is_key:
            for handout in handouts:
                pages += exercise_pages(style, handout, self.caption)
        if output.is_key or not output.key:  # without a file of their own, the keys come last
            for handout in handouts:
                pages += key_pages(style, handout)
        return [Drawing(page, page_size(style), style, 2 * output.scale) for page in pages]

    def slide_texts(self, records: Records, language: Language) -> list[str]:
        """Return the text of each slide. A solver that finishes first stays on its last slide."""
        examples = self._examples(records)
        decks = [_slide_texts(language, worked, is_named=len(examples) > 1) for worked in examples]
        texts = []
        for number in range(self._slide_count(records)):
            side_by_side = [deck[min(number, len(deck) - 1)] for deck in decks]
            texts.append(" ".join(side_by_side))
        return texts

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        """Yield the headings, and then a row for each step in which a solver takes a cell."""
        yield _COLUMNS.split()
        for worked in self._examples(records):
            # Slide 0 shows the start, and the slides after the last step trace the route.
            step_slides = slides(language, worked)[1 : len(worked.steps)]
            for slide in step_slides:
                yield _row(worked, slide)

    def _searches(self, records: Records) -> list[Run]:
        """Return the runs on its own maze. A class set has none, since each student has another."""
        if self.runs:
            return []
        return records.runs(self.maze_names[0], self.algos or (), explained=True)

    def _exercises(self, records: Records) -> list[Exercise]:
        if self.runs:
            return records.class_set(self.maze_names[0], self.algos or (), self.runs)
        return [Exercise(self.studies(records)[0], self._searches(records))]

    def _examples(self, records: Records) -> list[Worked]:
        return [Worked(run) for run in self._searches(records)]

    def _slide_count(self, records: Records) -> int:
        """Count the longer example's slides: the start, each step, and those of the route."""
        return max(1 + run.search.steps + len(tracings(run)) for run in self._searches(records))


def _slide_texts(language: Language, worked: Worked, is_named: bool) -> list[str]:
    """Return the sentences of each slide, after the solver's name if `is_named`."""
    texts = [slide.text for slide in slides(language, worked)]
    if not is_named:
        return texts
    solver = solver_name(language, worked.run.entry)
    return [language("step.of_solver", solver=solver, text=text) for text in texts]


def _row(worked: Worked, slide: Slide) -> SheetRow:
    """Return the CSV row of one step, in the order of `_COLUMNS`."""
    space = worked.run.space
    step = slide.step
    assert step.took

    def names(cells: Iterable[int]) -> str:
        return ("; " if space.has_spaces_in_names else " ").join(map(space.name, cells))

    place = space.place(step.took.cell)
    x, y = (None, None) if isinstance(place, str) else place

    return [
        str(worked.run.entry),
        step.number,
        space.name(step.took.cell),
        x,
        y,
        _value_if_used(worked, step.took, "f"),
        _value_if_used(worked, step.took, "g"),
        _value_if_used(worked, step.took, "h"),
        None if step.limit is None else round(step.limit, MOST_PLACES),
        names(step.cells("new")),
        names(step.cells("better") + step.cells("moved")),
        names(step.dropped),
        names(entry.cell for entry in step.frontier),
        slide.text,
        names(step.cells("reopened")),
    ]


def _value_if_used(worked: Worked, took: Known, measure: str) -> float | None:
    """Return the f, g or h of the cell that was taken, or None if the solver does not use it."""
    counts_moves_as_g = measure == "g" and "moves" in worked.measures
    if measure in worked.measures or counts_moves_as_g:
        return round(worked.value(took, measure), MOST_PLACES)
    return None


def _check_explainable(solvers: Solvers) -> None:
    """Refuse too many solvers, and any solver that has no single frontier."""
    if len(solvers) > _MOST_SOLVERS:
        raise InputError("a worked example shows one solver or two; name fewer", "algos")
    for entry in solvers:
        if entry.is_own or entry.given.get("bidirectional") or entry.given.get("jump"):
            raise InputError(
                f"{entry} has no one frontier to show; name a textbook solver", "algos"
            )


def _check_readable(grid: CellGrid) -> None:
    """Refuse a grid that has no columns, or that has too many cells to label."""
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
