"""Walls that are drawn between cells."""

from pathlib import Path

import pytest
from maze_texts import SAVINGS, load
from oracles import whole

import mazerender as mr


@pytest.mark.parametrize("width", [1, 2, 3, 5])
@pytest.mark.parametrize("saving", SAVINGS)
def test_drawn_walls_of_any_cell_width_round_trip(width, saving):
    for seed, size in enumerate([(1, 3), (4, 1), (7, 5), (3, 9)]):
        maze = mr.generate("random:chance=0.3:solvable=no", size=size, seed=seed)
        maze.save("own.txt")
        rows = []
        for line in Path("own.txt").read_text().splitlines():
            cells = [line[at : at + 4] for at in range(0, len(line) - 1, 4)]
            rows.append("".join(c[0] + c[2].center(width, c[1]) for c in cells) + line[-1])
        assert whole(load(SAVINGS[saving](rows))) == whole(maze)
