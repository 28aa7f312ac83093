"""What there is to say of a user's solver, besides its steps and a legal route."""

from typing import Literal, NamedTuple, TypeAlias

from mazerender.arrays import Array
from mazerender.errors import SolverError

MisstepKind: TypeAlias = Literal["wall", "move", "start", "end"]
"""A route goes through a wall, makes another impossible move, or has a wrong start or end."""

Rule: TypeAlias = Literal["moves", "four_way", "eight_way", "length", "truth"]
"""What a solver is judged by if not by its route's cost.

One that sees no costs is judged by its moves, and one whose moves are not the maze's by its own.
One that returns a length or a truth value is judged by that.
"""


class Misstep(NamedTuple):
    """The first fault of a route."""

    kind: MisstepKind
    route: Array  # as far as it is legal
    to: int | None  # the cell that it goes on to, which may be solid; None if it is no cell


class Terms(NamedTuple):
    """A result on the solver's own terms: its figure, and the right one or None for no route."""

    rule: Rule
    given: float
    best: float | None

    @property
    def are_met(self) -> bool:
        return self.given == self.best


class Account(NamedTuple):
    called_as: str = ""  # its convention, in words
    error: SolverError | None = None  # why it has no result
    misstep: Misstep | None = None  # if the error is a wrong route
    terms: Terms | None = None
    leaves_out_goal: bool = False  # from its steps, as its course does
    needs_diagonals: bool = False  # whether its route has some that the maze does not


NO_ACCOUNT = Account()
