"""The legend lists what the picture shows."""

from pathlib import Path

import pytest
from oracles import pixels_of, scene_of, texts_of

import mazerender as mr
from mazerender.frames.shapes import Icon
from mazerender.spec.theme import load_theme


def test_the_legend_lists_only_what_is_in_the_picture():
    def legend(maze, **options):
        return set(texts_of(mr.still(maze, "bfs", **options)._drawing.scene))

    maze, walled = mr.generate(size=9, seed=1), mr.generate("random:chance=0:solvable=no", size=4)
    assert {"current", "frontier"} <= legend(maze, at=9) and "route" not in legend(maze, at=9)
    assert "route" in legend(maze) and not {"current", "cost 3"} & legend(maze)
    assert not {"route", "frontier"} & legend(walled)


def test_the_current_cell_has_a_shape_of_its_own():
    scene = mr.still(mr.generate(size=9, seed=1), "bfs", at=9, theme="print")._drawing.scene
    assert len({shape.form for shape in scene.fixed if isinstance(shape, Icon)}) == 4


def test_terrain_is_in_the_legend_and_shows_under_the_explored_cells():
    maze = mr.generate("random:chance=0.7", size=12, seed=1, terrain=True)
    clip = mr.video(maze, "bfs", layout="race", resolution="720p")
    scene = scene_of(clip)
    assert "Tinted cells cost up to 9 to enter, and plain ones 1." in texts_of(scene)
    assert {"cost 3", "cost 9"} <= set(texts_of(scene_of(mr.gif(maze, "bfs,astar")), 200))
    (view,), dots = scene.views, pixels_of(clip.frame(-1), load_theme("dark").terrain)
    for cell in view.playback.search.order[1:-1]:
        corner = view.geometry.centre(cell) - view.geometry.pitch * (0.25 + 0.25j)
        dotted = dots[view.whole_box.y + int(corner.imag), view.whole_box.x + int(corner.real)]
        assert dotted == (view.playback.space.costs[cell] > 1)


@pytest.mark.parametrize("resolution, is_flood", [("640x360", True), ("1080p", False)])
def test_the_legend_of_a_still_goes_by_the_size_at_which_it_is_drawn(resolution, is_flood):
    maze = mr.generate("prim", size=200, seed=1)
    scene = mr.still(maze, "bfs", at="50%", resolution=resolution)._drawing.scene
    assert scene.views[0].geometry.detailed != is_flood
    assert ("frontier" in texts_of(scene)) != is_flood


def test_vectors_show_the_frontier_of_the_smallest_cells_and_list_it():
    maze = mr.generate("prim", size=200, seed=1)
    mr.still(maze, "bfs", at="50%", resolution="640x360").save("fine.svg")
    svg = Path("fine.svg").read_text("utf-8")
    assert svg.count(load_theme("dark").frontier) >= 2 and ">frontier<" in svg


def test_the_legend_has_no_frontier_before_the_first_step():
    scene = mr.still(mr.generate(size=9, seed=1), "bfs", at=0)._drawing.scene
    assert "start" in texts_of(scene) and "frontier" not in texts_of(scene)
