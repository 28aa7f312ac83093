"""Mazes that are finer than the pixels."""

import numpy as np
import pytest
from oracles import pixels_of
from samples import DARK

import mazerender as mr


def test_a_maze_finer_than_the_pixels_still_shows_its_route_and_ends():
    image = mr.snapshot(
        mr.generate("random", size=400, seed=2), "bfs", bare=True, resolution="200x200"
    )
    assert all(pixels_of(image, ink).sum() > 20 for ink in (DARK.start, DARK.goal))
    assert pixels_of(image, DARK.route).any(axis=0).mean() > 0.85


@pytest.mark.parametrize("at", ["30%", "70%"])
def test_a_flood_covers_the_share_that_was_explored(at):
    maze = mr.generate("random:chance=0.7", size=300, seed=1)
    image = mr.snapshot(maze, "bfs", at=at, bare=True, resolution="200x200")
    bare = pixels_of(image, DARK.floor)[10:-10, 10:-10]
    assert 1 - bare.mean() == pytest.approx(int(at[:2]) / 100, abs=0.08)
    assert not bare[:20, :20].any() and bare[-20:-12, -20:-12].all()


def test_a_long_thin_maze_can_be_seen():
    image = mr.snapshot(mr.generate("prim", size=(1, 20000), seed=1), "bfs", at="50%", bare=True)
    assert len(np.unique(np.asarray(image)[50:-50, image.width // 2], axis=0)) > 8


@pytest.mark.parametrize("size", [140, 250, 400, 700])
def test_the_route_stays_bold_however_fine_the_maze(size):
    clip = mr.video(
        mr.generate("random:chance=1", size=size, seed=1, start=(9, 70), goal=(130, 70)),
        "astar",
        layout="race",
    )
    widths = pixels_of(clip.frame(-1), DARK.route).sum(axis=0)
    assert np.median(widths[widths > 0]) >= 4
