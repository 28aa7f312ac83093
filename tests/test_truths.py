"""Counts, rules and settings agree with the record, and other programs can use the files."""

import pickle
import re
import subprocess
from io import BytesIO
from pathlib import Path
from shutil import which

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, ffmpeg, picture, scene_of, texts_of, video_frames, whole
from PIL import Image, ImageOps, features
from test_exports import font_with

import mazerender as mr


@pytest.mark.parametrize(
    ("algo", "rule"),
    [
        ("astar:h=0:bidirectional", "lowest g"),
        ("astar:g=0:bidirectional", "lowest h"),
        ("astar:g=0:h=0", "oldest first"),
    ],
)
def test_the_rule_on_screen_follows_the_weights(algo, rule):
    assert rule in texts_of(mr.still(mr.generate(seed=7), algo, at=3)._drawing.scene)


def test_the_shortest_route_of_a_maze_counts_moves_and_not_costs():
    mazes = [mr.generate(name, seed=1, terrain=True) for name in ("random", "prim:loops=0.3")]
    shown = texts_of(scene_of(mr.video(mazes, layout="generation"), 1), 10**6)
    for maze in mazes:
        assert str(nx.shortest_path_length(digraph(maze), maze.start, maze.goals[0])) in shown


@pytest.mark.parametrize("algo", ["bfs", "dijkstra", "astar", "greedy"])
def test_two_fronts_explore_no_cell_twice(algo):
    for size in (5, 1), (6, 1), (1, 1), (9, 7):
        maze = mr.generate(size=size, seed=size[0])
        (result,) = mr.solve(maze, f"{algo}:bidirectional")
        assert result.found and len(set(result.order)) == result.expanded


def test_the_api_and_the_command_line_make_the_same_default_maze(cli):
    cli("generate --seed 3 -o a.json")
    assert whole(mr.load("a.json")) == whole(mr.generate(seed=3))


def test_a_script_that_needs_shaping_is_refused_without_raqm(cli, monkeypatch):
    font_with("ש", "hebrew.ttf")
    monkeypatch.setattr(features, "check", lambda name: False)
    assert "has no Raqm" in cli.refusal("snapshot --font hebrew.ttf --title שש")


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_read_as_a_viewer_turns_it(mode, orientation):
    walls = mr.generate(size=(5, 3), seed=1).to_array()
    image = Image.fromarray((255 - 255 * walls).astype("u1")).convert(mode)
    (exif := Image.Exif())[0x0112] = orientation
    image.save("a.png", exif=exif)
    shown = np.asarray(ImageOps.exif_transpose(picture("a.png")).convert("L"))
    assert np.array_equal(mr.load("a.png").to_array(), shown == 0)


def test_a_number_of_plays_that_a_format_cannot_hold_is_mentioned(cli):
    assert "it plays once" in cli("video --size 3 --loop 3 --dry-run").err


def test_a_large_chase_keeps_to_the_rules():
    maze = mr.generate("backtracker:loops=0.05", size=70, seed=2)
    (chase,) = mr.chase(maze, enemies=3)._records.chases.values()
    graph, points = digraph(maze), maze._study.maze.grid.points
    assert all(nx.is_path(graph, points(way)) for way in chase.enemies)
    for step in range(0, chase.steps, 7):
        for way, route in zip(chase.enemies, chase.routes(step), strict=True):
            assert (route[0], route[-1]) == (way[chase.moves[step]], chase.hero[step])
            assert nx.is_path(graph, points(route))


def test_a_long_thin_maze_can_be_seen():
    image = mr.snapshot(mr.generate("prim", size=(1, 20000), seed=1), "bfs", at="50%", bare=True)
    assert len(np.unique(np.asarray(image)[50:-50, image.width // 2], axis=0)) > 8


@pytest.mark.parametrize("program", ["inkscape", "rsvg-convert"])
@pytest.mark.parametrize("size", [9, 240])
def test_other_programs_draw_the_svg_as_the_png_looks(program, size):
    if not which(program):
        pytest.skip(f"{program} is not on the PATH")
    still = mr.still(mr.generate("binary-tree", size=size, seed=1), "astar")
    still.save("a.svg")
    subprocess.run([program, "a.svg", "-o", "a.png"], check=True, capture_output=True)
    shown, drawn = (image.reduce(4) for image in (picture("a.png").convert("RGB"), still.image()))
    difference = abs(np.asarray(shown, int) - np.asarray(drawn)).max(axis=2)
    assert np.mean(difference[:20] > 64) < 0.004 > np.mean(difference > 64)
    assert Path("a.svg").stat().st_size < 1_000_000


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
@pytest.mark.parametrize("options", [{"duration": 7.3}, {"duration": 9, "fps": 29.97}])
def test_a_seek_to_a_chapter_lands_on_its_first_frame_which_is_a_key(suffix, options):
    clip = mr.video(mr.generate(size=5, seed=1), "astar,dfs", resolution="480x270", **options)
    (output,) = clip.save(path := f"a.{suffix}").outputs
    log = ffmpeg(path, "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    frames = re.findall(r"pts_time:(\S+).*?iskey:(\d)", log)
    starts = re.findall(r"Chapter #0:\d+: start ([\d.]+)", log)
    assert len(video_frames(path)) == len(clip)
    for span, chapter, start in zip(
        clip._film.timeline.spans, output.chapters, starts, strict=False
    ):
        time, is_key = frames[span.start]
        assert is_key == "1" and float(time) - 1e-5 <= min(chapter.start, float(start))
        assert chapter.start < float(frames[span.start + 1][0])


def test_timestamps_at_a_fixed_pace_lead_into_their_chapters():
    clip = mr.video(mr.generate(size=5, seed=1), steps_per_frame=0.7)
    assert all(chapter.start % 1 == 0 for chapter in clip.chapters)


def test_the_youtube_list_has_no_angle_brackets(cli):
    Path("a.toml").write_text(
        'version = 1\nmazes = [{size = 2}]\nsegments = [{kind = "title", title = "a < b > c"}]\n'
        'outputs = [{path = "a.mp4", fps = 1}]'
    )
    cli("render a.toml")
    assert Path("a.chapters.txt").read_text("utf-8") == "0:00 a \u2039 b \u203a c\n"


def test_mazes_results_and_errors_can_be_pickled():
    maze = mr.generate("random:chance=0.6", size=6, seed=1, terrain=True, start="1,1")
    results = mr.solve(maze)
    mr.snapshot(maze)
    twin, copies, error = pickle.loads(pickle.dumps([maze, results, mr.SolverError("a", "b")]))
    assert whole(twin) == whole(maze) and copies == results == mr.solve(twin)
    assert (str(error), error.trace) == ("a", "b")


@pytest.mark.parametrize(
    "call",
    [
        lambda maze: mr.solve([maze, maze]),
        lambda maze: mr.gif(maze).save(BytesIO()),
        lambda maze: mr.still(maze).save(3),
        lambda maze: maze.save(BytesIO()),
        lambda maze: mr.load(BytesIO()),
        lambda maze: mr.render(None),
        lambda maze: mr.demo(3),
    ],
)
def test_arguments_of_the_wrong_kind_get_our_own_error(call):
    with pytest.raises(mr.InputError):
        call(mr.generate(size=2))


def test_a_problem_that_starts_on_a_tree_says_so(cli):
    Path("a.map").write_text("type octile\nheight 1\nwidth 3\nmap\nT..\n")
    Path("a.scen").write_text("version 1\n0 a.map 3 1 0 0 2 0 2\n")
    assert "in problem 1 the start 0,0 is not an open cell" in cli.refusal(
        "solve --maze a.map --scenario a.scen"
    )


def test_a_film_of_very_many_chapters_has_a_keyframe_at_each(cli, monkeypatch):
    monkeypatch.setattr("mazerender.files.video.WORKERS", 1)
    segments = '[[segments]]\nkind = "race"\nalgos = "bfs"\nduration = 0.3\n' * 130
    Path("a.toml").write_text(
        f"version = 1\n[[mazes]]\nsize = 2\n{segments}"
        '[[outputs]]\npath = "a.mp4"\nresolution = "160x120"\nfps = 10'
    )
    cli.report("render a.toml")
    log = ffmpeg("a.mp4", "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    keys = [number for number, key in enumerate(re.findall(r"iskey:(\d)", log)) if key == "1"]
    assert keys == list(range(0, 390, 3))
