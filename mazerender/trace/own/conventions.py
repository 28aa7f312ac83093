"""The table of the conventions in which a solver may take a maze."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple, TypeAlias

from mazerender.maze.space import OWN_ORDER, Order, Space
from mazerender.spec.options import Symbol
from mazerender.trace.own.offers.blocks import Blocks
from mazerender.trace.own.offers.graph import (
    AdjacencyMatrix,
    CostAndNeighbour,
    Graph,
    NeighbourAndCost,
    NeighbourLists,
)
from mazerender.trace.own.offers.matrix import HIGH_NUMBER, PLACES, Matrix
from mazerender.trace.own.offers.naming import Naming, Numbers, Texts, Upward
from mazerender.trace.own.offers.network import network
from mazerender.trace.own.offers.offer import Offer
from mazerender.trace.own.offers.problem import AimaProblem, BerkeleyProblem
from mazerender.trace.own.offers.rows import as_array, as_lists, as_strings
from mazerender.trace.own.offers.watched import Watched

_NORTH_SOUTH_EAST_WEST = Order("UDRL")


class Watching(NamedTuple):
    """A convention in which a solver asks for neighbours: of a graph, or of a problem."""

    takes: str
    words: str
    build: Callable[[Watched], Any]
    naming: type[Naming] = Naming

    def __str__(self) -> str:
        nodes: dict[type, str] = {Numbers: ", with numbered nodes", Texts: ", with named nodes"}
        return self.words + nodes.get(self.naming, "")


Convention: TypeAlias = Watching | Matrix
_Pair: TypeAlias = tuple[Symbol, Symbol | None]

BERKELEY = Watching("problem", "a problem as in CS188", BerkeleyProblem, Upward)
_GRAPHS = [
    Watching("graph", "a graph", Graph),
    Watching("graph", "a graph of (neighbour, cost) pairs", NeighbourAndCost),
    Watching("graph", "a graph of lists of neighbours", NeighbourLists),
    Watching("graph", "a graph of (cost, neighbour) pairs", CostAndNeighbour),
]
_WATCHING = [
    *_GRAPHS,
    Watching("networkx", "a networkx graph", network),
    BERKELEY,
    Watching("problem", "a problem as in AIMA", AimaProblem),
    *(graph._replace(naming=naming) for naming in (Texts, Numbers) for graph in _GRAPHS),
    Watching("graph", "an adjacency matrix", AdjacencyMatrix, Numbers),
]

# A grid is any combination of these. Its floor and wall may also be constants of the solver's code.
_FLOORS_AND_WALLS: list[_Pair] = [(0, 1), (1, 0), (".", "#"), (" ", "#")]
_WALLS_AMONG_COSTS: list[_Pair] = [(1, -1), (1, math.inf), (1, None), (1, "#"), (1, HIGH_NUMBER)]
_START_MARKS: list[Symbol] = ["S", "s", "A", "P", "O", "@", 2]
_GOAL_MARKS: list[Symbol] = ["E", "e", "G", "g", "B", "F", "X", "D", "T", "*", "$", 9, 3, 2]
_MOST_CONSTANTS = 8
_USUAL_GRIDS = 30
_SHAPES = "graph", "problem", "grid", "networkx"  # the last is slow to import
# What a parameter's name says of the shape, which only decides what is tried first.
_SHAPE_BY_NAME = {"problem": "problem", "G": "networkx"}
_SHAPE_BY_NAME |= dict.fromkeys(["grid", "maze", "matrix", "board", "rows"], "grid")


def conventions(takes: str, maze_name: str, constants: Sequence[Symbol]) -> Iterator[Convention]:
    """Yield the conventions to try, the likeliest first: all, or those of the shape `takes`."""
    matrices = _matrices(constants)
    shapes = [takes] if takes else list(_SHAPES)
    shapes.sort(key=lambda shape: shape != _SHAPE_BY_NAME.get(maze_name))
    for shape in shapes:
        if shape == "grid":
            yield from islice(matrices, _USUAL_GRIDS)
        else:
            yield from (convention for convention in _WATCHING if convention.takes == shape)
    if "grid" in shapes:
        yield from matrices  # all the others


def shape_of(convention: Convention) -> str:
    return "grid" if isinstance(convention, Matrix) else convention.takes


def offer_in(convention: Convention, space: Space, goal: int) -> Offer:
    """Return the maze as this convention has it."""
    if isinstance(convention, Matrix):
        return Blocks(convention, space, goal)
    naming = convention.naming(space)
    order = OWN_ORDER
    if isinstance(naming, Upward) and naming.is_square:
        order = _NORTH_SOUTH_EAST_WEST
    elif isinstance(naming, Upward):  # nothing else has a North
        naming = Naming(space)
    # Both courses count the nodes expanded, which leaves out the goal.
    watched = Watched(naming, goal, order, counts_goal=convention.takes != "problem")
    watched.maze = convention.build(watched)
    return watched


def _matrices(constants: Sequence[Symbol]) -> Iterator[Matrix]:
    """Yield every convention for a grid, from the most usual to the least."""
    writings = list(_writings(constants))
    # Each choice is an index, which is 0 for what is usual.
    choices = product(range(len(writings)), range(len(PLACES)), (0, 1), (0, 1), (0, 1), (0, 1))
    for writing, places, other_rows, corner_ends, square, border in sorted(choices, key=_rarity):
        is_text = isinstance(writings[writing].floor, str)
        kinds_of_rows = as_lists, as_strings if is_text else as_array
        yield writings[writing]._replace(
            rows=kinds_of_rows[other_rows],
            has_border=bool(border),
            is_square=bool(square),
            has_corner_ends=bool(corner_ends),
            places=PLACES[places],
        )


def _rarity(choices: tuple[int, ...]) -> int:
    """Return how unusual a grid is. Any symbols but 0 for floor and 1 for a wall count as one."""
    writing, *others = choices
    return min(writing, 1) + sum(others)


def _writings(constants: Sequence[Symbol]) -> Iterator[Matrix]:
    """Yield each choice of symbols for the floor, the walls and the ends."""
    start_marks = [None, *(mark for mark in _START_MARKS if mark in constants)]
    goal_marks = [None, *(mark for mark in _GOAL_MARKS if mark in constants)]
    floors_and_walls = _floors_and_walls(constants)
    for start_mark, goal_mark, (floor, wall) in product(start_marks, goal_marks, floors_and_walls):
        marks = [mark for mark in (start_mark, goal_mark) if mark is not None]
        are_like_the_floor = all(type(mark) is type(floor) for mark in marks)
        are_distinct = len({floor, wall, *marks}) == 2 + len(marks)
        if are_like_the_floor and are_distinct:
            yield Matrix(floor, wall, start_mark, goal_mark)


def _floors_and_walls(constants: Sequence[Symbol]) -> list[_Pair]:
    """Return the usual pairs, and then each constant of the code as the wall and as the floor."""
    distinct = dict.fromkeys(constants)
    characters = [each for each in distinct if isinstance(each, str) and len(each) == 1]
    numbers = [each for each in distinct if type(each) is int]
    pairs = list(_FLOORS_AND_WALLS)
    for character in characters[:_MOST_CONSTANTS]:
        pairs += [(".", character), (character, "#")]
    for number in numbers[:_MOST_CONSTANTS]:
        pairs += [(1, number), (0, number), (number, 0)]
    return list(dict.fromkeys(pairs + _WALLS_AMONG_COSTS))
