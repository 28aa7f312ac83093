"""Grids of characters, however they are spaced and saved."""

import numpy as np
import pytest
from maze_texts import GRID, ROWS, SAVINGS, load, random_blocks, write
from oracles import whole

import mazerender as mr

STYLES = [
    ("#.SG", ""),
    ("# AB", ""),
    ("X.se", ""),
    ("█ SF", ""),
    ("#.SE", " "),
    ("#.SG", ","),
    ("10SG", ""),
    ("10SF", ","),
    ("10SG", ";"),
    ("10sg", "\t"),
    ("10SE", " "),
    ("10AB", ", "),
    (["X", "", "S", "G"], ","),
]


def test_cells_may_be_any_number_of_spaces_apart():
    for gap in 1, 2, 3, 5:
        assert whole(load("\n".join((" " * gap).join(row) for row in ROWS))) == whole(load(GRID))
    assert load("#  #  #\n#     #\n#  #  #").columns == 7


def written(walls, start, goal, symbols, separator):
    wall, floor, *marks = symbols
    cells = np.where(walls, wall, floor).astype(object)
    cells[start[::-1]], cells[goal[::-1]] = marks
    return [separator.join(row) for row in cells]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("symbols", "separator"), STYLES)
def test_block_mazes_round_trip_however_they_are_saved(symbols, separator, saving):
    for seed in range(12):
        walls, start, goal = random_blocks(seed)
        walls[:, 0] |= symbols[1] == " " and not any(x == 0 for x, _ in (start, goal))
        if symbols[1] == " " and not walls.any(axis=1).all():
            continue
        maze = load(SAVINGS[saving](written(walls, start, goal, symbols, separator)))
        assert whole(maze) == whole(mr.Maze.from_array(walls, start=start, goal=goal)), seed


def test_dashes_are_floor_and_never_an_indent():
    maze = mr.load(write("Title\n=====\n----\n--#-\n-##-"))
    assert maze.to_array().tolist() == [[0, 0, 0, 0], [0, 0, 1, 0], [0, 1, 1, 0]]
