"""A maze as text."""

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, block_passages
from mazerender.maze.grid import SquareGrid


def to_text(maze: MazeGraph) -> bytes:
    """Drawn walls at four columns and two lines a cell, or one character a block."""
    lacks = {
        f"a {maze.grid.shape} grid": not maze.grid.is_square,
        "an outline": not maze.grid.present.all(),
        "diagonal moves": maze.diagonal,
        "costs": maze.costs is not None,
        "walls between blocks": maze.solid is not None
        and not np.array_equal(maze.passages, block_passages(maze.grid, maze.floor)),
        "a start that is also the goal": maze.solid is not None and maze.start in maze.goals,
    }
    if lacking := [what for what, has in lacks.items() if has]:
        raise InputError(f"a text maze cannot hold {lacking[0]}; write .json or .png")
    lines = _blocks(maze) if maze.solid is not None else _drawn(maze)
    return np.pad(lines, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def _blocks(maze: MazeGraph) -> Array:
    text = np.where(maze.floor, ord("."), ord("#")).astype(np.uint8)
    text[list(maze.goals)], text[maze.start] = ord("G"), ord("S")
    return text.reshape(maze.grid.rows, -1)


def _drawn(maze: MazeGraph) -> Array:
    rows, columns = maze.grid.rows, maze.grid.columns
    passages = maze.passages.reshape(rows, columns)
    text = np.full((2 * rows + 1, 4 * columns + 1), ord(" "), np.uint8)
    text[::2], text[1::2, ::4] = ord("-"), ord("|")
    text[::2, ::4] = ord("+")
    text[1::2, 4::4][passages >> SquareGrid.EAST & 1 > 0] = ord(" ")
    for dash in 1, 2, 3:
        text[2::2, dash::4][passages >> SquareGrid.SOUTH & 1 > 0] = ord(" ")
    for cell, mark in [(maze.start, "S"), *((goal, "G") for goal in maze.goals)]:
        y, x = divmod(cell, columns)
        column = 3 if mark == "G" and cell == maze.start else 2
        text[2 * y + 1, 4 * x + column] = ord(mark)
    return text
