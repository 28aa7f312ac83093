"""Many problems on one space: from each cell to its goals, or from each cell to each other."""

from random import Random

import numpy as np

from mazerender.trace.study import Study


class Problems:
    """The problems of a study's space, numbered from 1.

    The goals stay where the user named them, or gave estimates that hold only for them. On a
    street map, the seed draws each problem at random.
    """

    def __init__(self, study: Study) -> None:
        self._study = study
        space = study.space
        self.keeps_goals = study.spec.goal is not None or space.given_estimates is not None
        cells = np.flatnonzero(space.floor).tolist()
        self._starts = sorted(set(cells) - set(space.goals)) if self.keeps_goals else cells
        self._goals_per_start = 1 if self.keeps_goals else len(cells) - 1
        self.are_random = space.subject == "streets"

    def __len__(self) -> int:
        return len(self._starts) * self._goals_per_start

    def study(self, number: int) -> Study:
        return self._study.between(*self._ends(number))

    def name(self, number: int) -> str:
        """Return a problem's name, such as "Arad to Bucharest"."""
        start, goals = self._ends(number)
        space = self._study.space
        return f"{space.name(start)} to {' or '.join(map(space.name, goals))}"

    def _ends(self, number: int) -> tuple[int, tuple[int, ...]]:
        index = number - 1
        if self.are_random:
            index = Random(f"{self._study.seed} {number}").randrange(len(self))
        start_index, goal_index = divmod(index, self._goals_per_start)
        start = self._starts[start_index]
        if self.keeps_goals:
            return start, self._study.space.goals
        if goal_index >= start_index:  # a start is not its own goal
            goal_index += 1
        return start, (self._starts[goal_index],)
