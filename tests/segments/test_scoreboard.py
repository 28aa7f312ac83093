"""The scoreboard's mazes, bars and counts."""

import pytest
from oracles import scene_of, shapes_of, texts_of
from samples import default_mazes

import mazerender as mr
from mazerender.frames.shapes import Rectangle, Text


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("resolution", ["1080p", "vertical", "3000x1080"])
def test_the_bars_of_a_scoreboard_have_one_scale_and_one_unit(count, resolution):
    names = ["prim", "backtracker", "kruskal", "random"][:count]
    mazes = [mr.generate(name, size=(12 + 4 * n, 9), seed=7) for n, name in enumerate(names)]
    still = mr.still(mazes, "astar,bfs,dfs", layout="scoreboard", resolution=resolution)
    shapes = shapes_of(still._drawing.scene)
    steps = [result.expanded for maze in mazes for result in mr.solve(maze, "astar,bfs,dfs")]
    bars = [s.box.width for s in shapes if isinstance(s, Rectangle) and s.box.height < 40]
    assert bars == pytest.approx(
        [n * max(bars, default=0) / max(steps) for n in steps][: len(bars)], abs=1
    )
    assert bars or (count, resolution) == (3, "1080p")
    assert sum("seed 7" in s.text for s in shapes if isinstance(s, Text)) == 1


def test_a_scoreboard_of_three_mazes_shows_them(cli):
    mazes = [mr.generate(name, seed=7) for name in ("prim", "backtracker", "kruskal")]
    assert len(mr.still(mazes, layout="scoreboard")._drawing.scene.views) == 3


@pytest.mark.parametrize("count", [1, 2])
def test_a_scoreboard_fills_its_frame_and_can_be_a_still(count):
    mazes = default_mazes(2)[:count]
    drawing = mr.still(mazes, layout="scoreboard")._drawing
    assert (
        sum(view.box.width * view.box.height for view in drawing.scene.views) > 0.27 * 1920 * 1080
    )
    shown = texts_of(drawing.scene)
    assert all(f"{result.expanded:,}" in shown for maze in mazes for result in mr.solve(maze))


def test_a_solver_that_takes_no_step_has_a_row_too():
    idle = mr.solver(lambda graph, start, goal: None, takes="graph")
    still = mr.still(mr.generate(size=4, seed=1), [idle], layout="scoreboard")
    assert {"0", "gave up"} <= {
        s.text for s in shapes_of(still._drawing.scene) if hasattr(s, "text")
    }


def test_a_films_scoreboard_fills_in_row_by_row_in_large_type():
    mazes = default_mazes(7)
    scene = scene_of(mr.video(mazes, layout="scoreboard"))
    counts = [str(result.expanded) for result in mr.solve(mazes[1])]
    shown = [[count in texts_of(scene, frame) for count in counts] for frame in range(0, 100, 9)]
    assert sorted({sum(row) for row in shown}) == [1, 2, 3, 4, 5]
    assert all(row == sorted(row, reverse=True) for row in shown)
    large = {s.text for s in shapes_of(scene, 400) if isinstance(s, Text) and s.size >= 1080 / 22}
    assert {"Breadth-first", "cheapest", *counts} <= large
