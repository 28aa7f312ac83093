"""The ways in which a solver may be called: a convention, with a role for each parameter."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mazerender.errors import SolverError
from mazerender.trace.own.claims import Counting
from mazerender.trace.own.conventions import Convention, conventions, shape_of
from mazerender.trace.own.offers.matrix import Matrix
from mazerender.trace.own.roles import Roles, possible_roles
from mazerender.trace.own.running.function import UsersFunction


class Way(NamedTuple):
    """How to call a solver, and how to take its answer."""

    convention: Convention
    roles: Roles
    returns: Literal["route", "length", "truth"] = "route"
    counting: Counting = Counting()  # of a length
    is_proven: bool = True  # if not, it gave only wrong answers on the small mazes

    def words(self, function: UsersFunction) -> str:
        """Return a text such as "(graph, start, goal) with a graph"."""
        names = [function.parameters[index].name for index in sorted(self.roles)]
        return f"({', '.join(names)}) with {self.convention}"

    def passes(self, end: str) -> bool:
        """Tell whether the solver is handed the "start" or the "goal", alone or in a problem."""
        is_argument = any(role.startswith(end) for role in self.roles.values())
        return is_argument or shape_of(self.convention) == "problem"


def possible_ways(function: UsersFunction, who: str, takes: str) -> Iterator[Way]:
    """Yield each way that the signature allows. Raise a SolverError if it allows none."""
    names = [parameter.name for parameter in function.parameters]
    all_roles = possible_roles(function.parameters)
    all_roles = [roles for roles in all_roles if _suits(roles, takes or "grid")]
    if not all_roles:
        wanted = "solve(problem)" if takes == "problem" else "solve(maze, start, goal)"
        raise SolverError(
            f"{who} takes ({', '.join(names)}), in which the maze and its ends cannot be told; "
            f"write it as {wanted}, with no global maze"
        )
    maze_name = next(names[index] for index, role in all_roles[0].items() if role == "maze")
    for convention in conventions(takes, maze_name, function.surroundings.constants):
        for roles in all_roles:
            way = Way(convention, roles)
            if _suits(roles, shape_of(convention)) and _shows_the_start(way):
                yield way


def _suits(roles: Roles, shape: str) -> bool:
    """Tell whether a shape can go with these roles. A problem holds its ends; a graph does not."""
    if shape == "problem":
        return not any(role.startswith(("start", "goal")) for role in roles.values())
    return shape == "grid" or "start" in roles.values()


def _shows_the_start(way: Way) -> bool:
    grid = way.convention
    is_in_grid = isinstance(grid, Matrix) and (grid.has_corner_ends or grid.start_mark is not None)
    return is_in_grid or way.passes("start")
