"""A maze as text."""

import numpy as np

from mazerender.arrays import Array, flags
from mazerender.errors import InputError
from mazerender.maze.grid import SquareGrid
from mazerender.maze.grid_maze import GridMaze

# A maze of thin walls has so many characters for each cell, with one wall each way.
_CHARACTERS_A_CELL = 4
_LINES_A_CELL = 2


def to_text(maze: GridMaze) -> bytes:
    """Return the maze as text: a character a cell if it is made of blocks, else with drawn walls.

    Raise an InputError if the maze has something that text cannot hold.
    """
    lost = _what_text_cannot_hold(maze)
    if lost:
        raise InputError(f"a text maze cannot hold {lost}; write .json or .png")
    lines = _thin_wall_characters(maze) if maze.solid is None else _block_characters(maze)
    line_ends = np.full((len(lines), 1), ord("\n"), np.uint8)
    return np.hstack([lines, line_ends]).tobytes()


def _what_text_cannot_hold(maze: GridMaze) -> str | None:
    """Name the first feature of the maze that text would lose, or return None if there is none."""
    if not maze.grid.is_square:
        return f"a {maze.grid.shape} grid"
    if not maze.grid.present.all():
        return "an outline"
    if maze.diagonal:
        return "diagonal moves"
    if maze.costs is not None:
        return "costs"
    if maze.solid is not None:  # a maze of blocks, which has only one character for each cell
        if not maze.has_only_blocks:
            return "walls between blocks"
        if maze.start in maze.goals:
            return "a start that is also the goal"
    return None


def _block_characters(maze: GridMaze) -> Array:
    """Return the characters of a maze of blocks, a row for each line."""
    text = np.where(maze.floor, ord("."), ord("#")).astype(np.uint8)
    text[list(maze.goals)] = ord("G")
    text[maze.start] = ord("S")
    return text.reshape(maze.grid.rows, -1)


def _thin_wall_characters(maze: GridMaze) -> Array:
    """Return the characters of a maze of thin walls, a row for each line."""
    text = _all_walls(maze.grid.rows, maze.grid.columns)
    _open_passages(text, maze)
    line, column = _middle_of(maze.start, maze)
    text[line, column] = ord("S")
    for goal in maze.goals:
        line, column = _middle_of(goal, maze)
        if goal == maze.start:
            column += 1  # beside the S
        text[line, column] = ord("G")
    return text


def _middle_of(cell: int, maze: GridMaze) -> tuple[int, int]:
    """Return the line and the column of the character in the middle of a cell."""
    y, x = divmod(cell, maze.grid.columns)
    return y * _LINES_A_CELL + _LINES_A_CELL // 2, x * _CHARACTERS_A_CELL + _CHARACTERS_A_CELL // 2


def _open_passages(text: Array, maze: GridMaze) -> None:
    """Put spaces in place of each wall that a passage goes through.

    `text` holds character codes by line and column. A cell's east wall is one `|` on its middle
    line, and its south wall is the dashes on the line below. The slices are views of `text`.
    """
    sides = 4
    # This is indexed by the cell's row, its column and the side.
    is_open = flags(maze.passages, sides).reshape(maze.grid.rows, maze.grid.columns, sides)
    middle_lines = text[1::_LINES_A_CELL]
    east_walls = middle_lines[:, _CHARACTERS_A_CELL::_CHARACTERS_A_CELL]
    east_walls[is_open[:, :, SquareGrid.EAST]] = ord(" ")
    south_lines = text[_LINES_A_CELL::_LINES_A_CELL]
    for dash in range(1, _CHARACTERS_A_CELL):
        south_dashes = south_lines[:, dash::_CHARACTERS_A_CELL]
        south_dashes[is_open[:, :, SquareGrid.SOUTH]] = ord(" ")


def _all_walls(rows: int, columns: int) -> Array:
    """Return the character codes, by line and column, of a grid in which every wall stands."""
    # The 1 is for the last wall each way.
    shape = (rows * _LINES_A_CELL + 1, columns * _CHARACTERS_A_CELL + 1)
    text = np.full(shape, ord(" "), np.uint8)
    wall_lines = slice(0, None, _LINES_A_CELL)
    wall_columns = slice(0, None, _CHARACTERS_A_CELL)
    text[wall_lines, :] = ord("-")
    text[:, wall_columns] = ord("|")
    text[wall_lines, wall_columns] = ord("+")
    return text
