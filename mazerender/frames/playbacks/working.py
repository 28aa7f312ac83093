"""Playing back a worked example: a search that is explained step by step, on slides.

A `Known` holds what the search knows of one cell: its parent, its cost so far g and its estimate h.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from mazerender.frames.playbacks.playback import CellText, Playback
from mazerender.spec.language import Language
from mazerender.text.rules import places_of_given_estimates
from mazerender.text.steps import Slide, decimal_places
from mazerender.trace.worked import Known, Worked


class SlideState(NamedTuple):
    numbers_by_cell: Mapping[int, Known]  # every cell that shows numbers
    taken: Sequence[int] = ()
    waiting: Sequence[int] = ()
    reopened: Sequence[int] = ()
    dropped: Sequence[int] = ()
    current: Sequence[int] = ()  # one cell at most, as is the next
    upcoming: Sequence[int] = ()
    route: Sequence[int] = ()  # as far as it is traced back from the goal


class WorkedPlayback(Playback):
    """A moment's step is the number of a slide.

    Without slides, it shows the maze of an exercise: empty, or with each h that has no formula.
    """

    kind = "worked example"

    def __init__(self, worked: Worked, slides: Sequence[Slide]) -> None:
        super().__init__(worked.run.space)
        self._worked = worked
        self._slides = slides

    def state(self, number: int) -> SlideState:
        """Return which cells are in which state on the slide of this number.

        An exercise has no slides. Its cells have no states, and show at most a given h.
        """
        if not self._slides:
            return SlideState(self._given_estimates())
        slide = self._slides[number]
        step = slide.step
        frontier = [entry.cell for entry in step.frontier]
        dropped = self._dropped_by(step.number)
        route = self._worked.end_of_route(slide.traced)
        upcoming = self._worked.next_after(step)
        return SlideState(
            numbers_by_cell=step.known,  # every cell that has been discovered
            taken=list(step.known.keys() - {*frontier, *dropped}),
            waiting=[cell for cell in frontier if cell not in step.taken],
            reopened=[cell for cell in frontier if cell in step.taken],
            dropped=dropped,
            current=[step.took.cell] if step.took and not route else [],
            upcoming=[upcoming.cell] if upcoming else [],
            route=route,
        )

    def _dropped_by(self, step: int) -> list[int]:
        """Return the cells that a beam has dropped by this step."""
        dropped_at = self._worked.run.search.dropped
        if dropped_at is None:
            return []
        return np.flatnonzero(dropped_at <= step).tolist()

    def texts(self, language: Language, fewest_decimals: int = 1) -> dict[Known, CellText]:
        """Return the text to write in a cell, for each `Known` that any slide shows.

        An exercise has no slides, so its only texts are the values of h that it gives.
        """
        worked = self._worked
        if not self._slides:
            decimals = places_of_given_estimates(worked)
            given_estimates = self._given_estimates().values()
            return {
                known: CellText(language.decimal(known.h, decimals)) for known in given_estimates
            }
        decimals = decimal_places(worked, fewest_decimals)
        on_any_slide: set[Known] = set()
        for slide in self._slides:
            on_any_slide.update(slide.step.known.values())
        return {known: self._cell_text(known, language, decimals) for known in on_any_slide}

    def _cell_text(self, known: Known, language: Language, places: int) -> CellText:
        """Return the number that the solver goes by, and the terms that add up to it."""
        values = [self._worked.value(known, measure) for measure in self._worked.measures]
        main, *terms = [language.decimal(value, places) for value in values]
        return CellText(main, " + ".join(terms))

    def estimate_texts(self, language: Language) -> dict[int, str]:
        """Return a text such as "h 6" for every cell, or none if h is not used or is always 0."""
        worked = self._worked
        if "h" not in worked.measures or worked.formula_for_h == "zero":
            return {}
        decimals = decimal_places(worked) if self._slides else places_of_given_estimates(worked)
        cells = np.flatnonzero(self.space.floor).tolist()
        return {cell: f"h {language.decimal(worked.h(cell), decimals)}" for cell in cells}

    def sum_texts(self, language: Language) -> dict[Known, str]:
        """Return a text such as "2 + 6 = 8" or "g 2" for each `Known` that any slide shows.

        A queue or a stack goes by no number, and has none.
        """
        measure = self._worked.measures[0]
        if measure == "moves" or not self._slides:
            return {}
        return {
            known: f"{terms} = {main}" if terms else f"{measure} {main}"
            for known, (main, terms) in self.texts(language, fewest_decimals=2).items()
        }

    def nearness(self, step: int) -> float:
        took = self._slides[step].step.took
        return self._nearness_to_goal(took.cell) if took else 0

    def _given_estimates(self) -> dict[int, Known]:
        """Return every open cell's h, for an exercise to show.

        It is empty if the solver uses no h, or if the student can work h out from a formula.
        """
        worked = self._worked
        if "h" not in worked.measures or worked.formula_for_h:
            return {}
        cells = np.flatnonzero(self.space.floor).tolist()
        return {cell: Known(cell, parent=-1, g=0, h=worked.h(cell)) for cell in cells}
