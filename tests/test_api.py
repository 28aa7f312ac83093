"""The Python API, notebooks, and users' own solvers."""

import base64
import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from oracles import ROOT, picture, pixels_of, scene_of, video_frames

import mazerender as mr
from mazerender.spec.theme import load_theme

OWN = """
import dataclasses
from helper import GREETING

@dataclasses.dataclass
class Node:
    path: list

def search(graph, start, goal):
    print(GREETING)
    nodes, queue = {start: Node([start])}, [start]
    for cell in queue:
        if cell == goal:
            return nodes[cell].path
        for other in graph.neighbors(cell):
            if other not in nodes:
                nodes[other] = Node([*nodes[cell].path, other])
                queue.append(other)

def broken(graph, start, goal):
    return step(graph)

def step(graph):
    return graph.neighbors((99, 0))
"""


@pytest.fixture
def mine():
    Path("mine.py").write_text(OWN)
    Path("helper.py").write_text("GREETING = 'hello'")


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


def test_a_users_function_is_filmed_like_the_textbook_one(cli, mine):
    report = cli.report(
        "video --size 9 --generator random --seed 1 --algos bfs,mine.py:search --dry-run"
    )
    built_in, own = report["mazes"][0]["results"]
    assert own["algorithm"] == "mine.py:search" and own["verdict"] == "shortest"
    assert (own["path"], own["expanded"], own["peak_frontier"]) == (
        built_in["path"],
        built_in["expanded"],
        built_in["peak_frontier"],
    )
    assert "search · random maze" in [
        chapter["title"] for chapter in report["outputs"][0]["chapters"]
    ]
    pictures = [
        mr.snapshot(mr.generate("random", size=9, seed=1), algo, at=30, bare=True)
        for algo in ("bfs", "mine.py:search")
    ]
    assert pictures[0].tobytes() == pictures[1].tobytes()


def test_a_users_exception_shows_only_their_frames(cli, mine):
    done = cli("solve --algos mine.py:broken")
    assert done.status == 1 and re.findall(r'File "(.*)", line \d+, in (\w+)', done.err) == [
        ("mine.py", "broken"),
        ("mine.py", "step"),
    ]
    assert "(99, 0) is outside the maze" in done.err
    assert "did you mean search?" in cli.refusal("solve --algos mine.py:serch")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ([(0, 0), (0, 1), (1, 1)], "move 1 of solver, from (0, 0) to (0, 1), goes through a wall"),
        ([(0, 0), (1, 1)], "from (0, 0) to (1, 1), is not one move"),
        ([(0, 0), (1, 0)], "ends at (1, 0), not at the goal (1, 1)"),
        ([(1, 1), (1, 0), (0, 0)], "begins at (1, 1), not at the start (0, 0); reverse it"),
        ([(0, 0), "right"], "'right' is not a cell"),
        (True, "give a list of cells, or None"),
    ],
)
def test_a_users_route_is_checked(path, message):
    def solver(graph, start, goal):
        return path

    with pytest.raises(mr.InputError, match=re.escape(message)):
        mr.solve(mr.generate("backtracker", size=2, seed=1), solver)


def test_giving_up_is_told_apart_from_there_being_no_route():
    mazes = mr.generate(size=3), mr.generate("random:chance=0:solvable=no", size=3)
    assert [mr.solve(maze, lambda *_: None)[0].verdict for maze in mazes] == ["gave up", "no route"]


def test_the_graph_gives_the_costs_and_a_safe_estimate():
    maze = mr.generate("random", size=7, seed=1, terrain=True, diagonal=True)

    def probe(graph, start, goal):
        for cell, moves in maze.to_graph().items():
            assert {
                other: graph.cost(cell, other) for other in graph.neighbors(cell)
            } == pytest.approx(moves)
        assert (
            0 == graph.heuristic(goal) < graph.heuristic(start) <= mr.solve(maze, "astar")[0].cost
        )

    assert mr.solve(maze, probe)[0].expanded == 49


def test_a_runaway_is_stopped_even_if_it_catches_exceptions():
    def forever(graph, start, goal):
        while True:
            try:
                graph.neighbors(start)
            except Exception:
                continue

    for size, limit in (2, "12,288"), (20, "32,768"):
        with pytest.raises(mr.InputError, match=f"forever was stopped after {limit} steps"):
            mr.solve(mr.generate(size=size), forever)


def test_a_recorded_search_plays_and_is_checked(cli):
    events = [
        {"expand": [0, 0]},
        {"discover": [1, 0]},
        {"expand": [1, 0]},
        {"discover": [1, 1]},
        {"expand": [1, 1]},
    ]
    line = "solve --generator backtracker --size 2 --seed 1 --algos astar,run.jsonl"

    def record(*last):
        Path("run.jsonl").write_text("\n".join(map(json.dumps, [*events, *last])))

    record({"path": [[0, 0], [1, 0], [1, 1]]})
    astar, recorded = cli.report(line)["mazes"][0]["results"]
    assert recorded == astar | {"algorithm": "run.jsonl"}
    record({"path": [[0, 0], [0, 1], [1, 1]]})
    assert (
        "run.jsonl line 6: move 1 of run.jsonl, from (0, 0) to (0, 1), goes through"
        in cli.refusal(line)
    )
    record({"visit": [0, 0]})
    assert 'run.jsonl line 6: expected {"expand"' in cli.refusal(line)


@pytest.mark.parametrize("name", ["wall_follower", "tremaux"])
def test_the_example_walkers_revisit_cells_and_show_it(name):
    walker = runpy.run_path(str(ROOT / "examples/walkers.py"))[name]
    for seed in range(10):
        assert mr.solve(mr.generate("backtracker", size=8, seed=seed), walker)[0].optimal
        assert mr.solve(mr.generate("random", size=8, seed=seed), walker)[0].found
    clip = mr.video(mr.generate("prim", size=8, seed=1), walker, layout="race", resolution="720p")
    (view,) = scene_of(clip).views
    order = view.playback.search.order
    assert (view.playback.maze.directions(order) >= 0).all()
    again = pixels_of(clip.frame(-1), load_theme("dark").second[1])
    for cell, visits in enumerate(np.bincount(order)):
        corner = view.geometry.centre(cell) + view.geometry.pitch * (0.35 + 0.35j)
        assert again[view.box.y + int(corner.imag), view.box.x + int(corner.real)] == (visits > 1)


def test_the_example_notebook_runs_in_a_real_kernel(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = NotebookClient(nbformat.read(ROOT / "examples/tour.ipynb", 4), timeout=60).execute()
    maze, results, clip, still = (
        cell.outputs[0].data for cell in notebook.cells if cell.cell_type == "code"
    )
    for shown in maze, still:
        Path("shown.png").write_bytes(base64.b64decode(shown["image/png"]))
        assert picture("shown.png").width > 500
    assert "verdict='shortest'" in results["text/plain"]
    Path("shown.mp4").write_bytes(
        base64.b64decode(re.search(r'base64,([^"]+)', clip["text/html"])[1])
    )
    assert video_frames("shown.mp4").shape == (150, 540, 960, 3)
