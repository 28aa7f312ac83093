"""A maze as a matrix, in CSV or .npy. Each writer returns notes on what its file does not hold."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from mazerender.errors import InputError
from mazerender.maze.blocks import as_array, as_blocks
from mazerender.maze.graph import MazeGraph
from mazerender.maze.readers.files import read_array
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Walls


def write_npy(maze: MazeGraph, path: Path) -> list[str]:
    blocks = _blocks(maze)
    array = as_array(blocks)
    np.save(path, array.astype(np.uint8) if blocks.costs is None else array)
    return _notes(maze, blocks, _wall_option(blocks) + _end_options(blocks))


def write_csv(maze: MazeGraph, path: Path) -> list[str]:
    """Write numbers alone where those say it all, and else with S and G among them."""
    blocks = _blocks(maze)
    options = _wall_option(blocks)
    rows = [[_spelled(number) for number in row] for row in as_array(blocks).tolist()]
    if _can_mark_ends(blocks) and not _ends_are_implied(blocks):
        _mark_ends(rows, blocks)
    else:
        options += _end_options(blocks)
    line_end = ",\n" if blocks.grid.columns == 1 else "\n"  # else 12 would be a 1 and a 2
    text = "".join(",".join(row) + line_end for row in rows)
    path.write_bytes(text.encode())
    return _notes(maze, blocks, options)


def _spelled(number: float) -> str:
    return str(number).removesuffix(".0")


def _can_mark_ends(blocks: MazeGraph) -> bool:
    """Tell whether letters can stand for the ends: a cell holds one, and then costs the least."""
    ends = [blocks.start, *blocks.goals]
    are_cheapest = bool((blocks.entry_costs[ends] == blocks.lowest_cost).all())
    return are_cheapest and len(set(ends)) == len(ends)


def _mark_ends(rows: list[list[str]], blocks: MazeGraph) -> None:
    start, *goals = blocks.grid.points([blocks.start, *blocks.goals])
    x, y = start
    rows[y][x] = "S"
    for x, y in goals:
        rows[y][x] = "G"


def _blocks(maze: MazeGraph) -> MazeGraph:
    if maze.diagonal:
        raise InputError("a matrix cannot hold diagonal moves; write .json or .png")
    return as_blocks(maze)


def _wall_number(blocks: MazeGraph) -> str:
    return "1" if blocks.costs is None else "0"


def _wall_option(blocks: MazeGraph) -> list[str]:
    """Return the --wall option if the numbers alone would not be read back as these blocks."""
    with suppress(InputError):
        read_back = read_array(as_array(blocks), MazeSpec()).maze
        if np.array_equal(read_back.floor, blocks.floor):
            return []
    return [f"--wall {_wall_number(blocks)}"]


def _ends_are_implied(blocks: MazeGraph) -> bool:
    """Tell whether the numbers alone are read back with the same start and goals."""
    spec = MazeSpec(wall=Walls.parse(_wall_number(blocks)))
    read_back = read_array(as_array(blocks), spec).maze
    return read_back.start == blocks.start and read_back.goals == blocks.goals


def _end_options(blocks: MazeGraph) -> list[str]:
    """Return the --start and --goal options, if the numbers alone need them."""
    if _ends_are_implied(blocks):
        return []
    if len(blocks.goals) > 1:
        raise InputError("numbers alone cannot hold several goals; write .json or .png")
    start, goal = blocks.grid.points([blocks.start, *blocks.goals])
    return [f"--start {start[0]},{start[1]}", f"--goal {goal[0]},{goal[1]}"]


def _notes(maze: MazeGraph, blocks: MazeGraph, options: list[str]) -> list[str]:
    notes = []
    if blocks is not maze:
        size = f"{blocks.grid.columns}x{blocks.grid.rows}"
        notes.append(
            f"A matrix cannot hold thin walls: they became blocks ({size}), so each move is two."
        )
    if options:
        notes.append(f"The numbers alone cannot hold it all: read them with {' '.join(options)}.")
    return notes
