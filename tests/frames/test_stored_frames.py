"""Small frames of every kind, against those in tests/frames/expected.

After a change that is meant, renew them and look at them: pytest --renew-frames -k stored_frames
"""

from functools import cache

import numpy as np
import pytest
from oracles import ROOT, picture

import mazerender as mr

SMALL = {"resolution": "640x360"}


def maze(generator="backtracker:loops=0.2", size=(14, 9), **options):
    return mr.generate(generator, size=size, seed=5, **options)


def frame(clip, chapter, share):
    """That share of the way through a chapter."""
    _, start, end = clip.chapters[chapter]
    first, last = (round(time * len(clip) / clip.seconds) for time in (start, end))
    return clip.frame(first + int(share * (last - 1 - first)))


@cache
def tour():
    return mr.video([maze(), maze("random", terrain=True)], **SMALL)


def chapter(clip, name):
    return next(i for i, found in enumerate(clip.chapters) if found.title.startswith(name))


def from_tour(name, share):
    clip = tour()
    return frame(clip, chapter(clip, name), share)


def shaped(shape):
    return mr.snapshot(maze(shape=shape, size=11), "astar,bfs:bidirectional", at="70%", **SMALL)


FRAMES = {
    "race": lambda: from_tour("Side by side", 0.4),
    "race-end": lambda: from_tour("Side by side · random", 1),
    "close-up": lambda: from_tour("A*", 0.55),
    "generation": lambda: from_tour("Generation", 0.7),
    "scoreboard": lambda: from_tour("Scoreboard", 1),
    "explain": lambda: mr.explain(**SMALL).image(6),
    "deepening": lambda: mr.snapshot(maze(), "iddfs,beam:width=2", at=40, **SMALL),
    "compare": lambda: mr.compare(size=12, runs=30, seed=1, **SMALL).image(),
    "title": lambda: tour().frame(0),
    "labels": lambda: mr.snapshot(maze("random", (4, 3)), "astar", at=4, labels=True),
    "flood": lambda: frame(mr.gif(maze("random", 400), "astar,bfs", **SMALL), 0, 0.6),
    "chase": lambda: frame(mr.chase(maze(), enemies=2, **SMALL), 0, 0.3),
    "generators": lambda: frame(
        mr.video([maze("kruskal"), maze("wilson")], layout="generation", **SMALL), 0, 0.3
    ),
    "filmstrip": lambda: mr.snapshot(maze(), "dfs", at="40%,end", theme="light", scale=0.5),
    "graph": lambda: mr.explain(mr.generate("graph", seed=5), **SMALL).image(3),
    "town": lambda: mr.snapshot(
        mr.generate("town:junctions=500", seed=5), "dijkstra,astar", at="60%", **SMALL
    ),
    "graph-race": lambda: mr.snapshot(mr.generate("graph:nodes=400", seed=5), "astar,bfs", **SMALL),
    "hex": lambda: shaped("hex"),
    "circle": lambda: shaped("circle"),
}


@pytest.mark.parametrize("name", FRAMES)
def test_stored_frames(name, request):
    drawn, path = FRAMES[name](), ROOT / "tests/frames/expected" / f"{name}.png"
    if request.config.getoption("--renew-frames"):
        drawn.quantize(256, dither=0).save(path, optimize=True)
    stored = picture(path).convert("RGB")
    assert drawn.size == stored.size
    # In blocks of 4 x 4, since each FreeType smooths the edges of letters a little differently.
    difference = abs(np.asarray(drawn.reduce(4), int) - np.asarray(stored.reduce(4))).max(axis=2)
    assert difference.max() <= 48 and np.mean(difference > 12) < 0.01
