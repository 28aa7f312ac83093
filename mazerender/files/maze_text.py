"""A maze as text."""

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, block_passages, flags
from mazerender.maze.grid import SquareGrid


def to_text(maze: MazeGraph) -> bytes:
    """Return the maze with one character a block, or else with its walls drawn."""
    lost = _what_text_cannot_hold(maze)
    if lost:
        raise InputError(f"a text maze cannot hold {lost}; write .json or .png")
    lines = _drawn(maze) if maze.solid is None else _blocks(maze)
    line_ends = np.full((len(lines), 1), ord("\n"), np.uint8)
    return np.hstack([lines, line_ends]).tobytes()


def _what_text_cannot_hold(maze: MazeGraph) -> str | None:
    if not maze.grid.is_square:
        return f"a {maze.grid.shape} grid"
    if not maze.grid.present.all():
        return "an outline"
    if maze.diagonal:
        return "diagonal moves"
    if maze.costs is not None:
        return "costs"
    if maze.solid is not None:
        if not np.array_equal(maze.passages, block_passages(maze.grid, maze.floor)):
            return "walls between blocks"
        if maze.start in maze.goals:
            return "a start that is also the goal"
    return None


def _blocks(maze: MazeGraph) -> Array:
    """Return the characters of a maze of blocks, a row for each line."""
    text = np.where(maze.floor, ord("."), ord("#")).astype(np.uint8)
    text[list(maze.goals)] = ord("G")
    text[maze.start] = ord("S")
    return text.reshape(maze.grid.rows, -1)


def _drawn(maze: MazeGraph) -> Array:
    """Return the characters of a maze of thin walls, at four columns and two lines a cell."""
    rows, columns = maze.grid.rows, maze.grid.columns
    text = _all_walls(rows, columns)
    is_open = flags(maze.passages, 4).reshape(rows, columns, 4)
    east_walls = text[1::2, 4::4]
    east_walls[is_open[:, :, SquareGrid.EAST]] = ord(" ")
    for dash in (1, 2, 3):
        south_dashes = text[2::2, dash::4]
        south_dashes[is_open[:, :, SquareGrid.SOUTH]] = ord(" ")

    y, x = divmod(maze.start, columns)
    text[2 * y + 1, 4 * x + 2] = ord("S")
    for goal in maze.goals:
        y, x = divmod(goal, columns)
        beside_start = 1 if goal == maze.start else 0
        text[2 * y + 1, 4 * x + 2 + beside_start] = ord("G")
    return text


def _all_walls(rows: int, columns: int) -> Array:
    """Return the characters of a grid in which every wall stands."""
    text = np.full((2 * rows + 1, 4 * columns + 1), ord(" "), np.uint8)
    text[::2] = ord("-")
    text[1::2, ::4] = ord("|")
    text[::2, ::4] = ord("+")
    return text
