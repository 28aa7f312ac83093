"""The title card with which a film opens."""

from oracles import picture, pixels_of, texts_of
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
    assert clip.frame(0) != other.frame(0)
    assert len({clip.frame(number).tobytes() for number in range(0, 75, 5)}) >= 14  # it moves
    assert not pixels_of(clip.frame(90), DARK.route).any()


def test_the_title_card_is_a_still_too(cli):
    cli("video --seed 7 --size 6 --fps 1 --resolution 320x180 --title Race -o film%03d.png")
    cli("snapshot --layout title --seed 7 --size 6 --resolution 320x180 --title Race -o card.png")
    card, film = (
        pixels_of(picture(name).convert("RGB"), DARK.route) for name in ("card.png", "film003.png")
    )
    assert card.sum() > 200 and (card == film).all()
    still = mr.still(mr.generate(size=6, seed=1), "bfs,dfs", layout="title", caption="Part 2")
    assert " ".join(texts_of(still._drawing.scene)) == "Two searches, one maze Part 2"


def test_a_long_word_shrinks_before_it_is_split(maze):
    word = "Wegfindungsalgorithmenvergleich"
    still = mr.still(maze, layout="title", title=word, resolution="720x1280")
    assert word in texts_of(still._drawing.scene, 999)
