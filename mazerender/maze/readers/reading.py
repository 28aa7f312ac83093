"""What a reader finds in a file, and how that becomes a maze."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, bits, block_passages
from mazerender.maze.grid import SquareGrid
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import Line
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point

START_MARKS, GOAL_MARKS = "SAPsap", "EGBFegbf"
START_WORDS = ["start", "Start", "START"]
GOAL_WORDS = [
    spelling
    for word in ("goal", "end", "finish", "exit")
    for spelling in (word, word.title(), word.upper())
]
START_SIGNS, GOAL_SIGNS = {*START_MARKS, *START_WORDS}, {*GOAL_MARKS, *GOAL_WORDS}
WALL_SYMBOLS = "#%Xx@█▓▒■⬛"
DOTS = ".·░□⬜"
NO_MAZE = "no maze was found in it; draw walls as # or +--+, or give rows of numbers, in UTF-8"


@dataclass
class Reading:
    """One way to read a file, with all that it left unused."""

    kind: str
    maze: MazeGraph  # `with_ends` settles its start and goals
    starts: Sequence[Point] = ()
    goals: Sequence[Point] = ()
    marked_by: str = "marked"
    colours: dict[str, list[Point]] = field(default_factory=dict)  # the cells that each marks
    gaps: Sequence[Point] = ()  # in the border
    find: Callable[[str], list[Point]] | None = None  # the cells that hold a number or character
    notes: list[str] = field(default_factory=list)
    whence: str = ""  # its start and goals, and where they came from
    asides: Sequence[Line] = ()  # the lines round the maze
    unused: Sequence[Doubt] = ()
    opposite: Candidate | None = None  # where it was only assumed which is wall and which floor


Reader: TypeAlias = Callable[[MazeSpec], Reading]
"""A file that has been taken apart, and can be read under any options."""


def points(where: Array) -> list[Point]:
    rows, columns = np.nonzero(where)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def of_blocks(kind: str, floor: Array, costs: Array | None = None) -> Reading:
    limits.check_cells(*floor.shape)
    if not floor.any():
        raise InputError("every cell is a wall; a maze needs some floor")
    grid = SquareGrid(*floor.shape[::-1])
    if costs is not None:
        costs = np.where(floor, costs, costs[floor].min()).astype(float).ravel()
    passages = block_passages(grid, floor.ravel())
    maze = MazeGraph(
        grid,
        passages,
        0,
        (0,),
        None if costs is None or (costs == 1).all() else costs,
        ~floor.ravel(),
    )
    return Reading(kind, maze, gaps=border_gaps(floor))


def of_walls(kind: str, upright: Array, level: Array) -> Reading:
    """From the walls left of each cell and above it, each with one more for the far border."""
    rows, columns = len(upright), level.shape[1]
    limits.check_cells(columns, rows)
    grid = SquareGrid(columns, rows)
    sides = ~np.stack([upright[:, 1:], level[1:], upright[:, :-1], level[:-1]], axis=-1).reshape(
        -1, 4
    )
    outer = grid.neighbours < 0
    opening = (sides & outer).any(axis=1).reshape(rows, columns)
    gaps = points(opening) if opening.sum() <= 2 else border_gaps(opening)
    return Reading(kind, MazeGraph(grid, bits(sides & ~outer), 0, (0,)), gaps=gaps)


def with_contest_ends(reading: Reading) -> Reading:
    """A micromouse runs from the bottom left to the middle."""
    columns, rows = reading.maze.grid.size
    if not (reading.starts and reading.goals):
        rules = "by the contest's rules"
        reading.marked_by = f"marked or {rules}" if reading.starts or reading.goals else rules
    middle = [sorted({(side - 1) // 2, side // 2}) for side in (columns, rows)]
    reading.starts = reading.starts or [(0, rows - 1)]
    reading.goals = reading.goals or [(x, y) for y in middle[1] for x in middle[0]]
    return reading


def border(plane: Array) -> Array:
    """The outermost elements, clockwise from the top left."""
    return np.concatenate([plane[0, :-1], plane[:-1, -1], plane[-1, :0:-1], plane[:0:-1, 0]])


def border_gaps(opening: Array) -> list[Point]:
    """The middle of each stretch of open cells in a border that is mostly closed."""
    if min(opening.shape) < 3 or border(opening).mean() > 1 / 3:
        return []
    ring = border(np.arange(opening.size, dtype=np.int32).reshape(opening.shape))
    ring = np.roll(ring, -border(opening).argmin())
    edges = np.flatnonzero(np.diff(opening.ravel()[ring], append=False))
    middles = np.sort(ring[(edges[::2] + 1 + edges[1::2]) // 2])
    return [(cell % opening.shape[1], cell // opening.shape[1]) for cell in middles.tolist()]
