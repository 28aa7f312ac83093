"""A maze as a matrix, in CSV or .npy. Each writer returns notes on what its file does not hold.

A matrix has a number for each cell, so a wall must be a whole cell. `blocks` is the maze in that
form. Its ends are its start and its goals.
"""

from contextlib import suppress
from pathlib import Path

import numpy as np

from mazerender.errors import InputError
from mazerender.maze.blocks import as_array, as_blocks
from mazerender.maze.grid_maze import GridMaze
from mazerender.spec.entries import spell
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Walls, as_text


def write_npy(maze: GridMaze, path: Path) -> list[str]:
    """Write the maze as an array, and return notes on what that does not hold."""
    blocks = _maze_of_blocks(maze)
    array = as_array(blocks)
    if blocks.costs is None:  # it has only 0 and 1
        array = array.astype(np.uint8)
    np.save(path, array)
    options_to_read_with = _wall_option(blocks) + _end_options(blocks)
    return _notes(maze, blocks, options_to_read_with)


def write_csv(maze: GridMaze, path: Path) -> list[str]:
    """Write the maze as CSV, and return notes on what that does not hold.

    S and G mark the ends only if a reader would not find them anyway. Where the letters cannot be
    used, the notes give the --start and --goal options.
    """
    blocks = _maze_of_blocks(maze)
    options_to_read_with = _wall_option(blocks)
    rows = [[spell(number) for number in row] for row in as_array(blocks).tolist()]
    if _can_mark_ends(blocks) and not _ends_are_implied(blocks):
        _mark_ends(rows, blocks)
    else:
        options_to_read_with += _end_options(blocks)
    # In a file with no comma at all, 12 would be read back as a 1 and a 2.
    line_end = ",\n" if blocks.grid.columns == 1 else "\n"
    text = "".join(",".join(row) + line_end for row in rows)
    path.write_bytes(text.encode())
    return _notes(maze, blocks, options_to_read_with)


def _can_mark_ends(blocks: GridMaze) -> bool:
    """Tell whether S and G can stand in the cells of the start and the goals."""
    ends = [blocks.start, *blocks.goals]
    if len(set(ends)) < len(ends):  # a cell holds only one letter
        return False
    # A letter takes the place of the cell's cost, and is read back as the lowest.
    return bool((blocks.entry_costs[ends] == blocks.lowest_cost).all())


def _mark_ends(rows: list[list[str]], blocks: GridMaze) -> None:
    start, *goals = blocks.grid.points([blocks.start, *blocks.goals])
    x, y = start
    rows[y][x] = "S"
    for x, y in goals:
        rows[y][x] = "G"


def _maze_of_blocks(maze: GridMaze) -> GridMaze:
    if maze.diagonal:
        raise InputError("a matrix cannot hold diagonal moves; write .json or .png")
    return as_blocks(maze)


def _wall_number(blocks: GridMaze) -> str:
    """Return the number that stands for a wall: 1 in a plain maze, and 0 among costs."""
    return "1" if blocks.costs is None else "0"


def _read_back(blocks: GridMaze, spec: MazeSpec) -> GridMaze:
    """Return the maze that the numbers of these blocks give when they are read with `spec`."""
    from mazerender.maze.readers.files import read_array  # slow to import, and seldom needed

    return read_array(as_array(blocks), spec).maze


def _wall_option(blocks: GridMaze) -> list[str]:
    """Return the --wall option if the numbers alone would not be read back as these blocks."""
    with suppress(InputError):  # numbers that the reader refuses need the option too
        read_back = _read_back(blocks, MazeSpec())
        if np.array_equal(read_back.floor, blocks.floor):
            return []
    return [f"--wall {_wall_number(blocks)}"]


def _ends_are_implied(blocks: GridMaze) -> bool:
    """Tell whether the numbers alone are read back with the same start and goals."""
    spec = MazeSpec(wall=Walls.parse(_wall_number(blocks)))
    read_back = _read_back(blocks, spec)
    return read_back.start == blocks.start and read_back.goals == blocks.goals


def _end_options(blocks: GridMaze) -> list[str]:
    """Return the --start and --goal options, if the numbers alone need them.

    Several goals that would need them are refused.
    """
    if _ends_are_implied(blocks):
        return []
    if len(blocks.goals) > 1:
        raise InputError("numbers alone cannot hold several goals; write .json or .png")
    start, goal = blocks.grid.points([blocks.start, *blocks.goals])
    return [f"--start {as_text(start)}", f"--goal {as_text(goal)}"]


def _notes(maze: GridMaze, blocks: GridMaze, options: list[str]) -> list[str]:
    """Return notes on how the matrix differs from the maze, and on the options to read it with."""
    notes = []
    if blocks is not maze:
        size = f"{blocks.grid.columns}x{blocks.grid.rows}"
        notes.append(
            f"A matrix cannot hold thin walls: they became blocks ({size}), so each move is two."
        )
    if options:
        notes.append(f"The numbers alone cannot hold it all: read them with {' '.join(options)}.")
    return notes
