"""What a reader finds in a file, and how that becomes a maze."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import SquareGrid
from mazerender.maze.maze import Maze, bits, block_passages

Point = tuple[int, int]

START_MARKS, GOAL_MARKS = "SAPsap", "EGBFegbf"
WALL_SYMBOLS = "#%Xx@█▓▒■⬛"


@dataclass
class Sketch:
    kind: str
    maze: Maze  # its start and goals are not settled yet
    starts: Sequence[Point] = ()
    goals: Sequence[Point] = ()
    gaps: Sequence[Point] = ()  # in the border
    marked_by: str = "marked"
    notes: list[str] = field(default_factory=list)


def points(where: Array) -> list[Point]:
    rows, columns = np.nonzero(where)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def of_blocks(kind: str, floor: Array, costs: Array | None = None) -> Sketch:
    limits.check_cells(*floor.shape)
    if not floor.any():
        raise InputError("every cell is a wall; a maze needs some floor")
    grid = SquareGrid(*floor.shape[::-1])
    if costs is not None:
        costs = np.where(floor, costs, costs[floor].min()).astype(float).ravel()
    passages = block_passages(grid, floor.ravel())
    maze = Maze(
        grid,
        passages,
        0,
        (0,),
        None if costs is None or (costs == 1).all() else costs,
        ~floor.ravel(),
    )
    return Sketch(kind, maze, gaps=_gaps(floor) if min(floor.shape) > 2 else ())


def of_walls(kind: str, upright: Array, level: Array) -> Sketch:
    """From the walls left of each cell and above it, each with one more for the far border."""
    rows, columns = len(upright), level.shape[1]
    limits.check_cells(columns, rows)
    grid = SquareGrid(columns, rows)
    sides = ~np.stack([upright[:, 1:], level[1:], upright[:, :-1], level[:-1]], axis=-1).reshape(
        -1, 4
    )
    outer = grid.neighbours < 0
    opening = (sides & outer).any(axis=1).reshape(rows, columns)
    gaps = points(opening) if opening.sum() <= 2 else _gaps(opening)
    return Sketch(kind, Maze(grid, bits(sides & ~outer), 0, (0,)), gaps=gaps)


def _gaps(opening: Array) -> list[Point]:
    """The middle of each stretch of open cells in a border that is mostly closed."""
    ring = np.arange(opening.size).reshape(opening.shape)
    ring = np.concatenate([ring[0, :-1], ring[:-1, -1], ring[-1, :0:-1], ring[:0:-1, 0]])
    is_open = opening.ravel()[ring]
    if is_open.mean() > 1 / 3:
        return []
    ring = np.roll(ring, -is_open.argmin())
    edges = np.flatnonzero(np.diff(opening.ravel()[ring], append=False))
    middles = np.sort(ring[(edges[::2] + 1 + edges[1::2]) // 2])
    return [(cell % opening.shape[1], cell // opening.shape[1]) for cell in middles.tolist()]
