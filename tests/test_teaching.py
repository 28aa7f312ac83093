"""The default film tells the solvers apart, says what happened, and can be read on a phone."""

import re
from itertools import pairwise
from random import Random
from statistics import median

import numpy as np
import pytest
from oracles import assert_tidy, scene_of, shapes_of, texts_of

import mazerender as mr
from mazerender.frames.shapes import Icon, Outline, Text
from mazerender.spec.commands import TELLING_MAZES

NAMES = {"astar": "A*", "best-first": "Best-first", "bfs": "Breadth-first", "dfs": "Depth-first"}
NAMES |= {"dijkstra": "Dijkstra", "astar:h=3": "A* h×3"}
SIX = ["astar", "best-first", "bfs", "dfs", "dijkstra", "astar:heuristic=zero"]


def default_mazes(seed, **options):
    return [mr.generate(name, seed=seed, **options) for name in TELLING_MAZES.split(",")]


def test_the_default_mazes_tell_the_solvers_apart():
    first, second = zip(
        *(map(mr.solve, default_mazes(seed)) for seed in range(1, 101)), strict=True
    )
    assert sum(not all(result.optimal for result in results) for results in first) >= 95
    assert sum(not bfs.optimal for _, _, bfs, _, _ in second) >= 90
    for results in first, second:
        astar, dijkstra = (median(row[index].expanded for row in results) for index in (0, 4))
        assert astar <= 0.7 * dijkstra


def test_the_command_uses_them_and_stands_them_up_in_a_vertical_frame(cli):
    for more, size, ends in (
        ("", [36, 24], [4, 12, 31, 12]),
        ("--resolution vertical", [24, 36], [12, 4, 12, 31]),
    ):
        for maze in cli.report(f"video --dry-run --seed 1 {more}")["mazes"]:
            assert [maze["columns"], maze["rows"], *maze["start"], *maze["goals"][0]] == size + ends


def test_the_sentence_is_held_long_enough_and_the_winner_is_ringed():
    clip = mr.video(default_mazes(5), caption="My caption")
    report = clip.save(dry_run=True)
    for scene, span, chapter in zip(
        clip._film.scenes(), clip._film.timeline.spans, report.outputs[0].chapters, strict=True
    ):
        shown = [f for f in range(0, span.pace.frames, 3) if chapter.takeaway in texts_of(scene, f)]
        assert len(shown) / 10 >= len((chapter.takeaway or "").split()) / 4
        assert "My caption" in texts_of(scene)
    race, (winner,) = scene_of(clip, 1), report.mazes[0].winners
    (ring,) = (shape.box for shape in shapes_of(race, 10**6) if isinstance(shape, Outline))
    inside = race.views[list(NAMES).index(winner)].box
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


def test_a_close_up_opens_slowly_and_its_marker_glides():
    (view,) = scene_of(mr.video(default_mazes(1)[0], "dfs"), 1).views
    steps = [view.moment(frame).step for frame in range(390)]
    assert 4 <= steps[90] <= 8 and steps[-1] == view.playback.steps

    def ring(frame):
        sprites = view.playback.sprites(view.geometry, view.moment(frame))
        return next(complex(icon.x, icon.y) for icon in sprites if icon.form == "ring")

    moves = [abs(ring(b) - ring(a)) / view.geometry.pitch for a, b in pairwise(range(30, 60))]
    assert 0 < max(moves) < 0.4 or 0 < sorted(moves)[-2] < 0.4


@pytest.mark.parametrize("speed", [0.4, 0.8, 2.5])
def test_an_enemys_plan_starts_at_the_enemy(speed):
    (view,) = scene_of(mr.chase(mr.generate(seed=2), enemies=1, enemy_speed=speed)).views
    for frame in range(20, 120):
        moment, geometry = view.moment(frame), view.geometry
        (enemy, *_) = (i for i in view.playback.sprites(geometry, moment) if i.form == "triangle")
        plan = view.playback.look(geometry, moment).layers[-1].masks
        if plan.any():
            tips = geometry.centres(np.flatnonzero(np.bitwise_count(plan) == 1))
            assert abs(tips - complex(enemy.x, enemy.y)).min() <= 0.51 * geometry.pitch


def coverage(clip, scene):
    return sum(view.box.width * view.box.height for view in scene.views) / np.prod(clip._film.size)


@pytest.mark.parametrize("resolution", ["1080p", "square", "vertical", "960x540"])
@pytest.mark.parametrize("panels", range(1, 7))
def test_words_are_large_and_so_are_the_mazes(resolution, panels):
    size = (24, 36) if resolution == "vertical" else (36, 24)
    clip = mr.video(default_mazes(3, size=size), SIX[:panels], resolution=resolution)
    (width, height), names = clip._film.size, {*NAMES.values(), "shortest", "cheapest"}
    for scene, span in zip(clip._film.scenes(), clip._film.timeline.spans, strict=True):
        frames = [span.pace.frames // 2, span.pace.frames - 1]
        assert_tidy(scene, clip._film.size, clip._film.typesetter, frames)
        texts = [s for f in frames for s in shapes_of(scene, f) if isinstance(s, Text) and s.text]
        assert min(text.size for text in texts) >= min(width, height) / 36
        assert not [text.text for text in texts if "…" in text.text]
        if resolution == "vertical":
            assert all(0.08 * height < text.baseline < 0.88 * height for text in texts)
        if not span.title.startswith(("Generation", "Scoreboard")):
            least = 0.5 if (resolution, panels) == ("1080p", 5) else 0.4
            assert coverage(clip, scene) >= least, span.title
            headed = {text.text for text in texts if text.size >= min(width, height) / 30}
            assert names & {text.text for text in texts} <= headed or len(scene.views) == 1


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


@pytest.mark.parametrize("count", [1, 2])
def test_a_scoreboard_fills_its_frame_and_can_be_a_still(count):
    mazes = default_mazes(2)[:count]
    drawing = mr.still(mazes, layout="scoreboard")._drawing
    assert (
        sum(view.box.width * view.box.height for view in drawing.scene.views) > 0.27 * 1920 * 1080
    )
    shown = texts_of(drawing.scene)
    assert all(f"{result.expanded:,}" in shown for maze in mazes for result in mr.solve(maze))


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
    return command, options, [NAMES[solver] for solver in solvers], len(generators)


@pytest.mark.parametrize("seed", range(80))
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
            {(id(v.playback.maze), str(v.playback.run.entry)) for v in views}
        ) >= count * len(names)
    if options["layout"] != "race":
        scene, frames = scenes[-1]
        shown = {text for frame in frames for text in texts_of(scene, frame)}
        assert all(name in shown for name in names) or any("…" in text for text in shown)
        for result in (r for maze in mazes for r in mr.solve(maze, options["algos"])):
            assert any(text.split(" ")[0] == f"{result.expanded:,}" for text in shown)
    typesetter = film.style.typesetter if command == "snapshot" else film.typesetter
    assert_tidy(scenes[-1][0], film.size, typesetter, scenes[-1][1][-1:])
