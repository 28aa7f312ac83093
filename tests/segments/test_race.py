"""A race's titles, pace, standings and verdicts agree with the results."""

import math
import re

import pytest
from oracles import colour_of_shape, said_in, scene_of, shapes_of, texts_of
from samples import DARK, SOLVER_NAMES, default_mazes

import mazerender as mr
from mazerender.frames.shapes import Outline, Rectangle, Text

NAMES = ["A*", "Best-first", "Breadth-first", "Depth-first", "Dijkstra"]


def test_panels_are_titled_with_what_sets_them_apart():
    clip = mr.video(
        mr.generate("random", seed=1), "astar,astar:h=2,astar:heuristic=euclidean", layout="race"
    )
    written = texts_of(scene_of(clip))
    assert {"A*", "A* h×2", "A* euclidean"} <= set(written)
    assert written.count("can overestimate") == 1


@pytest.mark.parametrize("resolution", ["480x270", "square", "vertical", "960x540"])
def test_a_warning_is_never_dropped(resolution):
    algos = "all,astar:h=2,astar:h=2:heuristic=euclidean,bfs:bidirectional,"
    algos += "astar:h=3:bidirectional,dfs:order=RULD"
    clip = mr.gif(mr.generate("random", seed=1), algos, resolution=resolution)
    for frame in 30, len(clip) - 1:
        assert sum(text.startswith("can over") for text in texts_of(scene_of(clip), frame)) == 3


def test_a_finished_race_without_standings_keeps_its_counts():
    maze = mr.generate("random", seed=1)
    clip = mr.gif(maze, "all,astar:h=0")
    written = " ".join(texts_of(scene_of(clip), len(clip) - 1)).split()
    assert all(str(result.expanded) in written for result in mr.solve(maze))


def looped(seed):
    return mr.generate("backtracker:loops=0.3", size=(16, 10), seed=seed, start=(2, 5))


@pytest.mark.parametrize("seed", range(4))
def test_the_standings_put_each_solver_in_its_place(seed):
    results, clip = mr.solve(looped(seed)), mr.video(looped(seed), layout="race")
    shapes = [s for s in shapes_of(scene_of(clip), len(clip) - 1) if _in_last_tile(s)]
    _, *rows = sorted((s for s in shapes if isinstance(s, Text)), key=lambda t: (t.baseline, t.x))
    bars = [s for s in shapes if isinstance(s, Rectangle) and s.box.height < 40]
    ranked = sorted(zip(NAMES, results, strict=True), key=lambda pair: pair[1].expanded)
    assert [t.text for t in rows] == [x for name, r in ranked for x in (name, str(r.expanded))]
    for bar, (_, result) in zip(bars, ranked, strict=True):
        share = result.expanded / ranked[-1][1].expanded
        assert bar.box.width == pytest.approx(share * bars[-1].box.width, abs=1)
        assert colour_of_shape(clip, bar) == (DARK.good if result.optimal else DARK.warning)


def _in_last_tile(shape):
    x, y = (shape.x, shape.baseline) if isinstance(shape, Text) else shape.box[:2]
    return x > 1280 and 490 < y < 970


@pytest.mark.parametrize("layout", ["race", "sequence"])
def test_a_verdict_has_the_colour_of_its_result(layout):
    clip, seen = mr.video(looped(1), layout=layout), set()
    for index in range(len(clip.chapters)):
        for shape in shapes_of(scene_of(clip, index), 10**6):
            for word, ink in ("shortest", DARK.good), ("longer", DARK.warning):
                if getattr(shape, "text", "").endswith(word):
                    assert colour_of_shape(clip, shape) == ink
                    seen.add(word)
    assert seen == {"shortest", "longer"}


def test_the_sentence_is_held_long_enough_and_the_winner_is_ringed():
    clip = mr.video(default_mazes(5))
    report = clip.save(dry_run=True)
    for scene, span, chapter in zip(
        clip._film.scenes(), clip._film.timeline.spans, report.outputs[0].chapters, strict=True
    ):
        if chapter.takeaway:
            frames = range(0, span.pace.frames, 3)
            shown = [f for f in frames if chapter.takeaway in " ".join(texts_of(scene, f))]
            assert len(shown) / 10 >= len(chapter.takeaway.split()) / 4
    race, (winner,) = scene_of(clip, 1), report.mazes[0].winners
    (ring,) = (shape.box for shape in shapes_of(race, 10**6) if isinstance(shape, Outline))
    inside = race.views[list(SOLVER_NAMES).index(winner)].box
    assert ring.x < inside.x < inside.right < ring.right and ring.y < inside.y < ring.bottom
    assert not any(isinstance(shape, Outline) for shape in shapes_of(race, 60))


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_race_speeds_up_as_solvers_finish_and_says_so(seed):
    for maze in default_mazes(seed):
        scene = scene_of(mr.video(maze, layout="race"))
        frames, slowest = range(480), max(scene.views, key=lambda view: view.playback.steps)
        begins = next(frame for frame in frames if slowest.moment(frame).step)
        ends = sorted(next(f for f in frames if v.moment(f).route) - begins for v in scene.views)
        assert ends[0] >= ends[-1] / 4 and ends[-1] - ends[-3] <= ends[-1] / 3
        last, first = begins + ends[-1] - 1, min(view.playback.steps for view in scene.views)
        speeds = [int(n) for n in re.findall(r"(\d+)×", " ".join(texts_of(scene, last)))] or [1]
        pace = (slowest.moment(last).step - slowest.moment(last - 6).step) / 6
        assert (
            pace == pytest.approx(speeds[0] * first / ends[0], rel=0.25) or ends[-1] - ends[-2] < 7
        )


def test_a_verdict_and_the_closing_sentence_wait_for_the_whole_route():
    for algos in "astar", "astar,dfs":
        clip = mr.gif(mr.generate(size=(12, 8), seed=2), algos)
        scene, (chapter,) = scene_of(clip), clip.save(dry_run=True).outputs[0].chapters
        assert sum(0 < scene.views[0].moment(n).route < 1 for n in range(len(clip))) > 0
        for frame in range(len(clip)):
            texts, routes = texts_of(scene, frame), [v.moment(frame).route for v in scene.views]
            assert sum(bool(re.fullmatch("shortest|.* longer", t)) for t in texts) == routes.count(
                1
            )
            assert (chapter.takeaway in " ".join(texts)) == (min(routes) == 1)


def test_the_standings_show_who_is_nearest_the_goal():
    maze = mr.generate(size=(18, 12), seed=5)
    scene, results = scene_of(mr.video(maze, layout="race")), mr.solve(maze)
    for frame in 40, 90, 140:
        expected = []
        for view, result in zip(scene.views, results, strict=True):
            moment = view.moment(frame)
            cells = [maze.start, *result.order[: moment.step]]
            nearest = min(math.dist(cell, maze.goals[0]) for cell in cells)
            expected.append("arrived" if moment.has_finished else f"{round(nearest)} away")
        assert [t for t in texts_of(scene, frame) if t.endswith(("away", "arrived"))] == expected


def test_terrain_is_introduced_once_and_before_the_first_step():
    clip = mr.video(default_mazes(5), "astar,bfs")
    sentence = "Tinted cells cost up to 9 to enter, and plain ones 1."
    (race,) = (scene for scene in clip._film.scenes() if sentence in said_in(scene))
    assert race.views[0].playback.space.has_costs and len(race.views) == 2
    assert sentence in texts_of(race, 0) and race.views[0].moment(60).step == 0


def test_a_caption_takes_the_place_of_our_sentences():
    clip = mr.video(default_mazes(5)[1], "astar,bfs", caption="My caption")
    for scene, chapter in zip(clip._film.scenes(), clip.chapters, strict=True):
        assert [cue.text for cue in scene.cues] == ["My caption"]
        assert "My caption" in texts_of(scene, round(30 * (chapter.end - chapter.start)) - 1)


@pytest.mark.parametrize(("resolution", "count"), [("1080p", "40 explored"), ("vertical", "40")])
def test_a_running_count_has_its_unit_unless_that_would_cut_a_name(resolution, count):
    maze = mr.generate("prim:loops=0.1", size=(24, 36), seed=7)
    scene = scene_of(mr.video(maze, "astar,bfs", layout="race", resolution=resolution))
    frame = next(n for n in range(480) if scene.views[0].moment(n).step == 40)
    assert {count, "Breadth-first"} <= set(texts_of(scene, frame))
