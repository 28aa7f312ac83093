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
    """Numbers alone where those say it all, and else with S and G among them."""
    blocks = _blocks(maze)
    ends, options = [blocks.start, *blocks.goals], _wall_option(blocks)
    rows = [list(map(_spelled, row)) for row in as_array(blocks).tolist()]
    # A mark has the lowest cost, and a cell holds one mark.
    can_mark = (blocks.entry_costs[ends] == blocks.lowest_cost).all() and len(set(ends)) == len(
        ends
    )
    if can_mark and not _ends_are_implied(blocks):
        for (x, y), mark in zip(blocks.grid.points(ends), "S" + "G" * len(ends), strict=False):
            rows[y][x] = mark
    else:
        options += _end_options(blocks)
    separator_at_end = "," if blocks.grid.columns == 1 else ""  # else 12 would be a 1 and a 2
    path.write_bytes("".join(f"{','.join(row)}{separator_at_end}\n" for row in rows).encode())
    return _notes(maze, blocks, options)


def _spelled(number: float) -> str:
    return str(number).removesuffix(".0")


def _blocks(maze: MazeGraph) -> MazeGraph:
    if maze.diagonal:
        raise InputError("a matrix cannot hold diagonal moves; write .json or .png")
    return as_blocks(maze)


def _wall(blocks: MazeGraph) -> str:
    return "1" if blocks.costs is None else "0"


def _wall_option(blocks: MazeGraph) -> list[str]:
    """It is needed where the numbers alone would raise a question."""
    with suppress(InputError):
        if np.array_equal(read_array(as_array(blocks), MazeSpec()).maze.floor, blocks.floor):
            return []
    return [f"--wall {_wall(blocks)}"]


def _ends_are_implied(blocks: MazeGraph) -> bool:
    read = read_array(as_array(blocks), MazeSpec(wall=Walls.parse(_wall(blocks)))).maze
    return (read.start, read.goals) == (blocks.start, blocks.goals)


def _end_options(blocks: MazeGraph) -> list[str]:
    if _ends_are_implied(blocks):
        return []
    if blocks.goals[1:]:
        raise InputError("numbers alone cannot hold several goals; write .json or .png")
    start, goal = blocks.grid.points([blocks.start, *blocks.goals])
    return ["--start {},{}".format(*start), "--goal {},{}".format(*goal)]


def _notes(maze: MazeGraph, blocks: MazeGraph, options: list[str]) -> list[str]:
    notes = []
    if blocks is not maze:
        size = "{}x{}".format(*blocks.grid.size)
        notes.append(
            f"A matrix cannot hold thin walls: they became blocks ({size}), so each move is two."
        )
    if options:
        notes.append(f"The numbers alone cannot hold it all: read them with {' '.join(options)}.")
    return notes
