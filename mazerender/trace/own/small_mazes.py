"""The tiny mazes on which a solver is tried."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from mazerender.graphs.named_graph import NamedGraph
from mazerender.maze.grid import SquareGrid
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.space import Moves, Space

# Each has one route. It only goes right and down, so that even a weak solver finds it, and with
# diagonals it has another length. It is short, for the sake of a tree search. Both mazes have a
# route along an edge, and neither is square.
# `S` and `G` are the ends, `s` and `g` those at the corners, and `x` can be walled up.
_WIDE = """
s S . . # # #
# # x # # # #
# . . . . G g
"""
_TALL = """
s # #
. # #
S # #
. # #
. . .
. # .
# # .
# # G
# # .
# # g
"""
# It has two routes. Either `a` or `b` is cheap, and a solver that sees no costs cannot tell which.
# All else is dear, so that a solver which takes dear cells for walls finds no route.
_TWO_ROUTES = """
s S a a a a .
# . # # # # .
. . # # # # .
b # # # # # G
b b b b b b g
"""
_CHEAP, _DEAR = 2.0, 9.0


@dataclass(frozen=True, eq=False)
class _Town(GridMaze):
    """A maze whose nodes and edges have what code for street maps asks of them."""

    is_in_metres = True

    def attributes_of(self, place: Any) -> dict[str, float]:
        return {"x": place[1] / 1e6, "y": place[0] / 1e6}


@cache
def one_route(subject: str, has_corner_ends: bool) -> list[Space]:
    """Return the wide maze, the tall one, and the wide one walled up: as mazes, graphs or maps."""
    walls = "#" if has_corner_ends else "#sg"
    kind = _Town if subject == "streets" else GridMaze
    plans = (_WIDE, walls), (_TALL, walls), (_WIDE, walls + "x")
    mazes = [_maze(drawing, solid, has_corner_ends, kind) for drawing, solid in plans]
    return [_as_graph(maze) if subject == "graph" else maze for maze in mazes]


def two_routes(has_corner_ends: bool) -> list[GridMaze]:
    """Return the maze of two routes, once with each of them cheap."""
    maze = _maze(_TWO_ROUTES, "#", has_corner_ends, GridMaze)
    symbols = np.array(_TWO_ROUTES.split())
    return [replace(maze, costs=np.where(symbols == way, _CHEAP, _DEAR)) for way in "ab"]


def _maze(drawing: str, walls: str, has_corner_ends: bool, kind: type[GridMaze]) -> GridMaze:
    symbols = drawing.split()
    rows = drawing.strip().count("\n") + 1
    grid = SquareGrid(len(symbols) // rows, rows)
    floor = np.array([symbol not in walls for symbol in symbols])
    start, goal = (symbols.index(mark) for mark in ("sg" if has_corner_ends else "SG"))
    return kind.of_blocks(grid, floor, start, (goal,))


def _as_graph(maze: GridMaze) -> NamedGraph:
    """Return the maze's open cells as nodes called A, B, C and so on."""
    cells = np.flatnonzero(maze.floor)
    names = [chr(ord("A") + node) for node in range(len(cells))]
    origins, ends, costs = map(np.concatenate, zip(*maze.moves_from(cells), strict=True))
    in_order = np.lexsort((ends, origins))
    moves = Moves(origins[in_order], cells.searchsorted(ends)[in_order], costs[in_order])
    start, goal = cells.searchsorted([maze.start, *maze.goals]).tolist()
    return NamedGraph(names, moves, start, (goal,))
