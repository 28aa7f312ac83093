"""The title card with which a film opens."""

from oracles import pixels_of, texts_of
from samples import DARK

import mazerender as mr


def test_a_title_names_only_what_its_film_shows():
    mazes = [mr.generate(name, size=6, seed=1) for name in ("prim", "kruskal")]
    for clip, title in (
        (mr.chase(mazes, enemies=1), "Mazes"),
        (mr.video(mazes, layout="generation"), "Two ways to make a maze"),
        (mr.video(mazes, "bfs,dfs"), "Two searches, two mazes"),
    ):
        film = clip._film
        assert title in " ".join(texts_of(film._scene(film._style(), 0, film.opening)))


def test_a_film_opens_on_its_title_beside_a_solved_maze():
    maze = mr.generate(size=9, seed=1)
    clip, other = (mr.video(maze, resolution="640x360", title=title) for title in ("One", "Two"))
    assert pixels_of(clip.frame(0), DARK.route).sum() > 200
    assert clip.frame(0) == clip.frame(89) != other.frame(0)
    assert not pixels_of(clip.frame(90), DARK.route).any()
