"""A frame reached by playing equals the frame reached directly, for every kind of segment."""

import gc
from pathlib import Path
from random import Random

import numpy as np
import pytest

import mazerender as mr
from mazerender.frames.canvas import Canvas
from mazerender.jobs.films import plan_film
from mazerender.jobs.render import record
from mazerender.progress import silent
from mazerender.segments.kinds import KINDS
from mazerender.storyboard.resolve import resolve
from mazerender.storyboard.toml_file import storyboard_from

TEXTBOOK = ["astar", "greedy", "bfs", "dfs", "dijkstra", "ida*", "beam:width=2", "astar:h=3"]
GENERATORS = ["random", "kruskal:loops=0.3", "wilson", "prim:loops=0.2", "obstacles"]
CLIPS = {
    "tour": lambda **o: mr.video(mr.generate("random", size=(9, 6), seed=1), "astar,dfs", **o),
    "terrain": lambda **o: mr.gif(
        mr.generate("random:chance=0.7", size=9, seed=1, terrain=True, diagonal=True), **o
    ),
    "hex": lambda **o: mr.video(mr.generate(size=7, seed=1, shape="hex"), "bfs:bidirectional", **o),
    "circle": lambda **o: mr.video(mr.generate(size=9, seed=1, shape="circle"), "dfs", **o),
    "flood": lambda **o: mr.video(mr.generate("random", size=150, seed=1), "astar,bfs", **o),
    "labels": lambda **o: mr.gif(
        mr.generate("random", size=3, seed=1, terrain=True), "astar", labels=True, **o
    ),
    **{
        f"labels on {shape}": lambda shape=shape, **o: mr.gif(
            mr.generate("random", size=3, seed=2, shape=shape, diagonal=shape == "square"),
            "astar",
            labels=True,
            **o,
        )
        for shape in ("square", "hex", "circle")
    },
    "chase": lambda **o: mr.chase(mr.generate("random", size=9, seed=1), **o),
}


def random_segment(kind, random):
    table = {"kind": kind, "duration": 4, "caption": random.choice(["", "A caption"])}
    solvers = TEXTBOOK if kind == "explain" else [*TEXTBOOK, "bfs:bidirectional"]
    counts = {"close-up": [1], "explain": [1, 2], "race": [2, 5], "compare": [3], "scoreboard": [4]}
    if kind in counts:
        table["algos"] = random.sample(solvers, random.choice(counts[kind]))
    if kind == "compare":
        table["runs"] = 3
    return table


def random_film(kind, seed):
    random = Random(f"{kind} {seed}")
    maze = {"size": "4x3" if kind == "explain" else "9x7", "terrain": random.random() < 0.5}
    maze["shape"] = random.choice(["square", "hex"] if kind == "explain" else ["square", "circle"])
    maze["diagonal"] = maze["shape"] == "square" and random.random() < 0.5
    generators = random.sample(GENERATORS, random.choice([1, 2]))
    board = {
        "version": 1,
        "seed": seed,
        "theme": random.choice(["dark", "light"]),
        "language": random.choice(["en", "de", "es", "fr"]),
        "mazes": [{"generator": generator, **maze} for generator in generators],
        "segments": [random_segment(kind, random), {"kind": "title", "duration": 0.4}],
        "outputs": [
            {"path": "film.gif", "resolution": random.choice(["960x540", "540x960"]), "fps": 10}
        ],
    }
    board = resolve(storyboard_from(board, Path("film.toml"), Path(), allow_code=False))
    return plan_film(board, board.outputs[0], record(board, silent))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(2))
def test_a_played_frame_equals_the_one_reached_directly(kind, seed):
    film = random_film(kind, seed)
    for number, played in enumerate(film.frames()):
        if number % 4 == seed % 4:
            direct = next(film.frames(number))
            assert np.array_equal(played.pixels, direct.pixels), number


@pytest.mark.parametrize("name", CLIPS)
def test_a_frame_reached_directly_equals_the_frame_reached_by_playing(name):
    clip = CLIPS[name](duration=5, fps=16, resolution="640x360")
    played = list(clip.frames())
    assert len({frame.tobytes() for frame in played}) > 5
    for number in [*range(0, len(clip), 7), -1]:
        assert clip.frame(number).tobytes() == played[number].tobytes(), number


def test_a_chapter_gives_way_to_the_next_in_a_short_wipe():
    clip = mr.video(mr.generate(size=8, seed=1), "bfs,dfs", resolution="640x360")
    start = round(30 * clip.chapters[2].start)
    old, new = (np.asarray(clip.frame(number), int) for number in (start - 13, start))
    ends = []
    for number in range(start - 11, start - 2):
        frame = np.asarray(clip.frame(number), int)
        ends.append(np.argmin((frame == new).all(axis=(0, 2))))
        assert (frame[:300, ends[-1] + 170 :] == old[:300, ends[-1] + 170 :]).all()
    assert ends == sorted(ends) and ends[0] < 60 and ends[-1] > 450 and len(set(ends)) > 6


def test_a_loop_opens_on_its_result_and_a_video_on_its_start():
    maze = mr.generate(size=8, seed=1)
    loop, video = mr.gif(maze, "astar,bfs"), mr.video(maze, "astar,bfs", layout="race")
    assert loop.frame(0) == loop.frame(-1) != loop.frame(10)
    assert video.frame(0) == video.frame(10) != video.frame(-1)


def test_a_finished_chapter_frees_its_canvases_without_the_garbage_collector(maze):
    film = mr.video(maze, "astar,bfs", resolution="480x270", fps=2)._film
    gc.collect()
    gc.disable()
    try:
        before = sum(type(thing) is Canvas for thing in gc.get_objects())
        assert sum(1 for _ in film.frames()) == film.timeline.frames
        assert sum(type(thing) is Canvas for thing in gc.get_objects()) == before
    finally:
        gc.enable()
