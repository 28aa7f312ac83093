"""The Python API takes what it should, refuses the rest, and agrees with the command line."""

import json
import pickle
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from oracles import whole

import mazerender as mr


def test_importing_is_light_and_every_name_is_documented():
    check = "import sys, mazerender; assert 'numpy' not in sys.modules; mazerender.generate"
    subprocess.run([sys.executable, "-c", check], check=True)
    assert all(getattr(mr, name).__doc__ for name in mr.__all__)
    assert all(
        issubclass(getattr(mr, name), mr.MazerenderError) for name in mr.__all__ if "Error" in name
    )


def test_the_api_writes_what_the_command_line_does_and_prints_nothing(cli, capsys):
    maze, calls = mr.generate("prim", size=(7, 5), seed=2, terrain=True), []
    clip = mr.gif(
        maze, ["A*", "bfs"], duration=1, theme="light", progress=lambda *call: calls.append(call)
    )
    assert calls == [] and list(Path().iterdir()) == []
    report = clip.save(Path("api.gif"))
    assert capsys.readouterr() == ("", "") and calls[-1] == ("Drawing", 25, 25)
    printed = cli.report(
        "gif --generator prim --size 7x5 --seed 2 --terrain --algos astar,bfs "
        "--duration 1 --theme light -o cli.gif"
    )
    assert Path("api.gif").read_bytes() == Path("cli.gif").read_bytes()
    assert json.loads(report.to_json())["mazes"] == printed["mazes"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda maze: mr.video(maze, tilte="x"), "unknown key 'tilte'; did you mean title?"),
        (lambda maze: mr.video(maze, fps=0), "fps: expected a number from 1 to 120"),
        (lambda maze: mr.video("maze.txt"), "expected a Maze"),
        (lambda maze: mr.solve(maze, 5), "unknown solver '5'"),
        (lambda maze: mr.generate(size=(3.5, 2)), "size: cannot read"),
        (lambda maze: mr.generate("prim,kruskal"), "one generator for each maze"),
        (lambda maze: mr.Maze.from_array([[0, 1], [0]]), "rows differ in length"),
        (lambda maze: mr.Maze.from_array([[0, np.nan]]), "cell 1,0 is not a number"),
        (lambda maze: mr.load("absent.txt"), "cannot read absent.txt"),
    ],
)
def test_wrong_arguments_raise_our_own_error(call, message):
    with pytest.raises(mr.InputError, match=re.escape(message)):
        call(mr.generate(size=2))


def test_numpy_values_are_taken_as_numbers():
    assert (
        mr.generate(size=np.array([4, 3]), seed=np.int64(5)).to_graph()
        == mr.generate(size="4x3", seed=5).to_graph()
    )


def test_the_api_and_the_command_line_make_the_same_default_maze(cli):
    cli("generate --seed 3 -o a.json")
    assert whole(mr.load("a.json")) == whole(mr.generate(seed=3))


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
