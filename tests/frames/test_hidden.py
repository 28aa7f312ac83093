"""Each part that `hide` names is gone from the picture, and nothing else is."""

from pathlib import Path

import pytest
from oracles import assert_tidy, picture, scene_of, texts_of
from samples import SMALL_RACE

import mazerender as mr
from mazerender.spec.values import HIDEABLE

SEED = 4321
ROADS = {"S": {"A": 1, "B": 4}, "A": {"G": 5}, "B": {"G": 1}}


def film(**options):
    maze = mr.generate("prim", size=(9, 6), seed=SEED)
    return mr.video(maze, "astar,bfs,dfs", fps=2, **options)


def all_words(clip):
    texts = set()
    for scene, span in zip(clip._film.scenes(), clip._film.timeline.spans, strict=True):
        texts.update(*(texts_of(scene, frame) for frame in range(span.pace.frames)))
    return "|".join(texts).replace("\xa0", " ")


WORDS_OF_PART = {
    "legend": "|frontier|",
    "chapters": "0:00",
    "standings": "Nearest the goal",
    "sentences": " cells",
    "seed": str(SEED),
}


@pytest.mark.parametrize("part", WORDS_OF_PART)
def test_a_hidden_part_is_gone_from_a_film_and_the_others_stay(part):
    words = f"|{all_words(film(hide=part))}|"
    gone = [name for name, sign in WORDS_OF_PART.items() if sign not in words]
    assert gone == (["chapters", "seed"] if part == "chapters" else [part])  # they share a line


def test_without_its_sidebar_a_close_up_gives_the_maze_the_width():
    usual, wide = (scene_of(film(hide=hide), 2) for hide in (None, "sidebar"))
    assert "A*" in texts_of(usual, 5) and "A*" not in texts_of(wide, 5)
    assert wide.views[0].box.width > 1.25 * usual.views[0].box.width


@pytest.mark.parametrize("resolution", ["1080p", "vertical"])
def test_with_everything_hidden_a_film_is_tidy_and_keeps_its_chapters(resolution):
    clip = film(hide=HIDEABLE, resolution=resolution)
    assert clip.chapters == film(resolution=resolution).chapters
    assert texts_of(scene_of(clip, 2), 5) == []
    for scene in clip._film.scenes():
        assert_tidy(scene, clip._film.size, clip._film.typesetter, [0, 9])


def test_a_hidden_seed_is_nowhere_in_a_still(cli):
    for name, more in (
        ("told.png", ""),
        ("secret.png", "--hide seed"),
        ("secret.svg", "--hide seed"),
    ):
        cli(f"snapshot --size 6 --seed {SEED} --algos bfs -o {name} {more}")
    assert str(SEED) in str(picture("told.png").info)
    assert str(SEED) not in str(picture("secret.png").info)
    assert f"eed {SEED}" not in Path("secret.svg").read_text().replace("\xa0", " ")


@pytest.mark.parametrize(
    ("part", "sign"), [("tree", "Search tree"), ("sidebar", "Frontier"), ("sentences", "Took ")]
)
def test_slides_hide_their_parts(part, sign):
    def words(**options):
        return "|".join(
            texts_of(mr.explain(mr.graph(ROADS), "dijkstra", **options)._drawings[1].scene, 1)
        )

    assert sign in words() and sign not in words(hide=part)


def test_the_list_is_read_as_people_type_it(cli):
    spellings = ["--hide legend,seed", "--hide Seed --hide LEGEND"]
    for number, spelling in enumerate(spellings):
        cli(f"snapshot {SMALL_RACE} -o {number}.png {spelling}")
    cli(f"snapshot {SMALL_RACE} -o 2.png --hide", "legend, seed")
    assert len({picture(f"{number}.png").tobytes() for number in range(3)}) == 1
    assert "legend" in cli.refusal(f"snapshot {SMALL_RACE} --hide legned")
