"""Counts and costs are given in full, and in one unit."""

import numpy as np
import pytest
from oracles import scene_of, texts_of

import mazerender as mr


def test_counts_that_stand_side_by_side_have_one_unit(cli):
    maze = mr.generate(size=6, seed=1)
    for algos, unit, other in (
        ("astar,bfs", "explored", "steps"),
        ("astar,iddfs", "steps", "explored"),
    ):
        counts = [t for t in texts_of(mr.still(maze, algos)._drawing.scene) if t[:1].isdigit()]
        assert sum(unit in text for text in counts) == 2 and not any(other in t for t in counts)
        assert f" {unit}  peak" in cli(f"solve --size 6 --seed 1 --algos {algos}").out


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_search_that_jumps_shows_its_rays_and_both_counts(diagonal):
    blocks = np.zeros((9, 12))
    blocks[:7, 5] = 1
    maze = mr.Maze.from_array(blocks, goal=(11, 0), diagonal=diagonal)
    (result,), still = mr.solve(maze, "astar:jump"), mr.still(maze, "astar,astar:jump")
    view = still._drawing.scene.views[1]
    look = view.look.paintwork(view.moment(0))
    (rays,) = (layer.masks for layer in look.layers if layer.parts == "ray")
    crossed = {(cell % 12, cell // 12) for cell in np.flatnonzero(rays & 0xFF).tolist()}
    assert len(crossed) == result.scanned > 5 * result.expanded
    assert crossed >= {(x, y) for x in range(5) for y in range(9)} | set(result.path)
    texts = texts_of(still._drawing.scene)
    assert {f"{result.expanded} steps", f"{result.scanned} scanned", "scanned"} <= set(texts)


def test_a_route_and_a_legend_give_decimal_costs_in_full():
    maze = mr.Maze.from_array([[1, 1.25, 1], [0, 0, 1]], wall=0)
    words = texts_of(scene_of(mr.video(maze, "astar,bfs", layout="race")), 200)
    assert "cost 1.25" in words and "cost 3.25" in mr.still(maze, "astar").alt
