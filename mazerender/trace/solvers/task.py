"""What every solver is given."""

from typing import NamedTuple

from mazerender.maze.space import Space
from mazerender.trace.diagnosis import CostsToGoal
from mazerender.trace.solvers.front import Watch


class Task(NamedTuple):
    space: Space
    watch: Watch
    truth: CostsToGoal  # only to judge an estimate by; no search may steer by it
