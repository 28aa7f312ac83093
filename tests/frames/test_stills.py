"""Stills and filmstrips."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from oracles import picture, pixels_of, texts_of
from samples import AWKWARD, SMALL_RACE

import mazerender as mr
from mazerender.spec.theme import load_theme


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_stills_own_metadata_makes_the_same_bytes_again(cli, suffix, tmp_path):
    Path("theme.toml").write_text('base = "light"')
    cli(
        f"snapshot --size 7 --terrain --start 0,1 --algos astar:h=2,dfs "
        f"--at 3,end --scale 1.5 -o first.{suffix} --title",
        AWKWARD,
        "--theme",
        tmp_path / "theme.toml",
    )
    first = Path(f"first.{suffix}").read_bytes()
    if suffix == "png":
        command = picture("first.png").info["Comment"]
    else:
        command = ElementTree.fromstring(first).findtext("{*}metadata").partition(": ")[2]
    assert tmp_path.name not in command
    cli("", *shlex.split(command)[1:], "-o", f"second.{suffix}")
    assert Path(f"second.{suffix}").read_bytes() == first


def test_a_filmstrip_has_a_labelled_row_for_each_solver():
    still = mr.still(mr.generate(size=9, seed=1), "bfs,dijkstra", at="25%,7,end")
    scene = still._drawing.scene
    steps = scene.views[0].playback.steps
    assert [view.moment(0).step for view in scene.views] == [round(steps / 4), 7, steps] * 2
    assert [len({view.box[axis] for view in scene.views}) for axis in (0, 1)] == [3, 2]
    written = [text for text in texts_of(scene) if text.startswith("at ")]
    assert written == ["at 25%", "at step 7", "at the end"] * 2


def test_a_bare_still_is_the_maze_alone_and_scales():
    maze, wall = mr.generate(size=(12, 6), seed=1), load_theme("dark").wall
    single, double = (mr.snapshot(maze, "bfs", bare=True, scale=scale) for scale in (1, 2))
    walls = pixels_of(single, wall)
    assert all(edge.mean() > 0.9 for edge in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    assert double.width / single.width == pytest.approx(2, abs=0.03)


def test_a_transparent_still_lets_the_page_through_and_keeps_smooth_text(cli):
    cli(f"snapshot {SMALL_RACE} --transparent -o clear.png")
    cli(f"snapshot {SMALL_RACE} --theme light -o white.png")
    clear, white = (
        np.asarray(picture(name).convert("RGBA"), float) for name in ("clear.png", "white.png")
    )
    alpha = clear[..., 3:] / 255
    assert alpha[0, 0] == 0 and len(np.unique(alpha[:60])) > 5
    assert abs(clear * alpha + 255 * (1 - alpha) - white)[:60, :, :3].mean() < 1


def test_a_still_of_generation_and_its_alt_text(cli):
    (still,) = cli.report(
        "snapshot --layout generation --generator prim,eller --size 6 --seed 1 --at 50%"
    )["outputs"]
    assert "6 × 6 prim" in still["alt"] and "dead ends" in still["alt"]
    report = cli.report(f"snapshot {SMALL_RACE}")
    astar = report["mazes"][0]["results"][0]
    assert (
        f"A*: {astar['moves']} moves, shortest, after {astar['expanded']} steps."
        in report["outputs"][0]["alt"]
    )


def test_a_still_of_several_mazes_names_them():
    still = mr.still([mr.generate(name, size=9, seed=1) for name in ("prim", "eller")], "astar")
    written = set(texts_of(still._drawing.scene))
    assert {"One search, two mazes", "A* · prim", "A* · eller"} <= written


def test_a_small_filmstrip_keeps_its_walls_where_a_flood_would_be_no_larger():
    maze = mr.generate("prim", size=(60, 40), seed=372)
    still = mr.still(maze, "dijkstra,dfs,astar", resolution="640x360", at="30%,end")
    assert all(view.geometry.detailed for view in still._drawing.scene.views)
