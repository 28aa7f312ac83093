"""A bare film shows the mazes alone."""

import pytest
from oracles import scene_of, texts_of

import mazerender as mr


@pytest.mark.parametrize("size", [(9, 6), (36, 24), (300, 200)])
def test_a_bare_film_is_nearly_all_maze(size):
    clip = mr.gif(mr.generate(size=size, seed=1), "astar", bare=True, resolution="400x300")
    (view,), (width, height) = scene_of(clip).views, clip.frame(0).size
    assert view.box.width * view.box.height > 0.9 * width * height and 360 <= width <= 400
    assert texts_of(scene_of(clip), len(clip) - 1) == []


def test_a_bare_corridor_is_still_wide_enough_for_players():
    assert mr.gif(mr.generate(size=(1, 300), seed=1), "bfs", bare=True).frame(0).width == 48


def test_a_bare_film_keeps_names_and_only_chapters_that_play(maze):
    clip = mr.video(maze, "astar,bfs", bare=True)
    assert len(clip.chapters) == 4 and texts_of(scene_of(clip, 1)) == ["A*", "Breadth-first"]
    with pytest.raises(mr.InputError, match="no mazes that could stand alone"):
        mr.video(maze, layout="scoreboard", bare=True).save("film.mp4")
