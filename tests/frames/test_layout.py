"""All that was asked for is in the picture, large enough, and overlaps nothing."""

from random import Random

import numpy as np
import pytest
from oracles import assert_tidy, shapes_of, texts_of
from samples import SOLVER_NAMES, default_mazes

import mazerender as mr
from mazerender.frames.shapes import Text

TWELVE = (
    "all,astar:h=2,astar:h=5,astar:heuristic=euclidean,dfs:order=RULD,bfs:bidirectional,"
    "astar:bidirectional,best-first:heuristic=chebyshev"
)
SIX = ["astar", "best-first", "bfs", "dfs", "dijkstra", "astar:heuristic=zero"]


@pytest.mark.parametrize(
    "resolution", ["1080p", "960x540", "vertical", "square", "641x359", "1600x400"]
)
@pytest.mark.parametrize(
    ("size", "algos"),
    [("2", "bfs"), ("36x24", "all"), ("100x5", "all"), ("5x40", "astar,dfs"), ("20", TWELVE)],
)
def test_nothing_is_clipped_or_overlaps(resolution, size, algos):
    mazes = [mr.generate(name, size=size, seed=2) for name in ("backtracker", "random:chance=0.7")]
    title = "A long title that goes on and on, καὶ ἑλληνικά, и по-русски, " * 2 * (size == "2")
    film = mr.video(mazes, algos, resolution=resolution, title=title)._film
    scenes = list(film.scenes())
    for index in 0, 1, 2, -2, -1:
        frames = film.timeline.spans[index].pace.frames
        assert_tidy(scenes[index], film.size, film.typesetter, [frames * 6 // 10, frames - 1])


@pytest.mark.parametrize("layout", ["tour", "race", "generation"])
def test_a_title_that_fills_the_frame_is_refused(layout):
    with pytest.raises(mr.InputError, match="no room for the mazes"):
        mr.video(mr.generate(size=9), layout=layout, resolution="120x120", title="W" * 200).save(
            "a.gif"
        )


@pytest.mark.parametrize(
    "options", [{}, {"at": "10,50%,end"}, {"scale": 2}, {"resolution": "vertical"}]
)
@pytest.mark.parametrize("size", ["2", "36x24", "100x5"])
def test_stills_are_tidy_too(size, options):
    still = mr.still(
        mr.generate(size=size, seed=1), "all,astar:h=3", caption="A caption", **options
    )
    planned = still._drawing
    assert_tidy(planned.scene, planned.size, planned.style.typesetter, [0])


def coverage(clip, scene):
    return sum(view.box.width * view.box.height for view in scene.views) / np.prod(clip._film.size)


@pytest.mark.parametrize("resolution", ["1080p", "square", "vertical", "960x540"])
@pytest.mark.parametrize("panels", range(1, 7))
def test_words_are_large_and_so_are_the_mazes(resolution, panels):
    size = (24, 36) if resolution == "vertical" else (36, 24)
    clip = mr.video(default_mazes(3, size=size), SIX[:panels], resolution=resolution)
    (width, height), names = clip._film.size, {*SOLVER_NAMES.values(), "shortest", "cheapest"}
    for scene, span in zip(clip._film.scenes(), clip._film.timeline.spans, strict=True):
        frames = [span.pace.frames // 2, span.pace.frames - 1]
        assert_tidy(scene, clip._film.size, clip._film.typesetter, frames)
        texts = [s for f in frames for s in shapes_of(scene, f) if isinstance(s, Text) and s.text]
        assert min(text.size for text in texts) >= min(width, height) / 36
        assert not [text.text for text in texts if "…" in text.text]
        if resolution == "vertical":
            assert all(0.08 * height < text.baseline < 0.88 * height for text in texts)
        if not span.title.name.startswith(("Generation", "Scoreboard")):
            least = 0.45 if (resolution, panels) == ("1080p", 5) else 0.28
            assert coverage(clip, scene) >= least, span.title
            large = {text.text for text in texts if text.size >= min(width, height) / 22}
            assert names & {text.text for text in texts} <= large
            for view in scene.views:
                count = str(view.playback.steps)
                assert any(text.split(" ")[0] == count for text in large), span.title
        for cue in scene.cues:
            lines = [s for s in shapes_of(scene, cue.frames[0]) if isinstance(s, Text)]
            assert cue.text in " ".join(s.text for s in lines if s.size >= min(width, height) / 22)
        margin = min(width, height) / 40
        assert all(margin < text.x and text.baseline < height - margin for text in texts)
        assert all(margin < view.box.x and margin < view.box.y for view in scene.views)


def random_job(random):
    """A valid command line, with the solvers and mazes that it asks for."""
    command = random.choice(["video", "gif", "snapshot"])
    generators = random.sample(
        ["prim", "kruskal", "wilson", "random:solvable=no"], random.choice([1, 1, 2, 4])
    )
    solvers = random.sample([*SIX[:5], "astar:h=3"], random.randint(1, 6))
    layouts = ["race", "scoreboard"] if command == "snapshot" else ["tour", "race", "sequence"]
    options = {
        "generator": ",".join(generators),
        "algos": ",".join(solvers),
        "layout": random.choice(layouts),
        "size": random.choice(["1", "2x9", "60x1", "1x60", "13x8", "90x70"]),
        "shape": random.choice(["square", "square", "hex", "circle"]),
        "resolution": random.choice(
            ["120x120", "320x180", "200x700", "1600x200", "720p", "square"]
        ),
        "caption": random.choice([None, "A caption"]),
        "terrain": random.choice([None, True]),
    }
    return command, options, [SOLVER_NAMES[solver] for solver in solvers], len(generators)


@pytest.mark.parametrize("seed", range(50))
def test_all_that_was_asked_for_is_in_the_picture_or_the_job_is_refused(seed):
    command, options, names, count = random_job(Random(seed))
    described = {key: options.pop(key) for key in ("size", "shape", "terrain")}
    mazes = [mr.generate(g, seed=seed, **described) for g in options.pop("generator").split(",")]
    try:
        if command == "snapshot":
            drawing = mr.still(mazes, **options)._drawing
            scenes, film = [(drawing.scene, [0])], drawing
            drawing.image()
        else:
            clip = getattr(mr, command)(mazes, fps=5, **options)
            film, frames = (
                clip._film,
                [range(span.pace.frames) for span in clip._film.timeline.spans],
            )
            scenes = list(zip(film.scenes(), frames, strict=True))
            clip.frame(len(clip) // 2)
    except mr.InputError as error:
        assert "larger picture" in str(error) and options["resolution"] not in ("720p", "square")
        return
    views = [view for scene, _ in scenes for view in scene.views if hasattr(view.playback, "run")]
    if options["layout"] != "scoreboard":
        assert len(
            {(id(v.playback.space), str(v.playback.run.entry)) for v in views}
        ) >= count * len(names)
    if options["layout"] != "race":
        scene, frames = scenes[-1]
        shown = {text for frame in frames for text in texts_of(scene, frame)}
        assert all(name in shown for name in names) or any("…" in text for text in shown)
        for result in (r for maze in mazes for r in mr.solve(maze, options["algos"])):
            assert any(text.split(" ")[0] == f"{result.expanded:,}" for text in shown)
    typesetter = film.style.typesetter if command == "snapshot" else film.typesetter
    assert_tidy(scenes[-1][0], film.size, typesetter, scenes[-1][1][-1:])
