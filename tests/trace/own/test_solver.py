"""Users' own solvers, in every shape that courses teach."""

import re
import runpy
import sys
from contextlib import suppress
from pathlib import Path

import course
import networkx as nx
import numpy as np
import pytest
from oracles import ROOT, pixels_of, scene_of, texts_of
from samples import varied_mazes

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
TWINS = {
    "bfs": "came_from mapping without_start visits_then_parents in_numpy",
    "dijkstra": "came_from_and_costs route_and_cost cost_and_route costs_then_parents "
    "pairs pairs_with_a_full_table weights",
}


@pytest.fixture
def mine():
    Path("mine.py").write_text(OWN)
    Path("helper.py").write_text("GREETING = 'hello'")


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


def test_giving_up_is_told_apart_from_there_being_no_route():
    mazes = mr.generate(size=3), mr.generate("random:chance=0:solvable=no", size=3)
    idle = [mr.solver(lambda *_: None, takes="graph")]
    assert [mr.solve(maze, idle)[0].verdict for maze in mazes] == ["gave up", "no route"]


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

    assert mr.solve(maze, [mr.solver(probe, takes="graph")])[0].expanded == 49


@pytest.mark.parametrize("name", ["wall_follower", "tremaux"])
def test_the_example_walkers_revisit_cells_and_show_it(name):
    walker = runpy.run_path(str(ROOT / "examples/walkers.py"))[name]
    for seed in range(10):
        assert mr.solve(mr.generate("backtracker", size=8, seed=seed), walker)[0].optimal
        assert mr.solve(mr.generate("random", size=8, seed=seed), walker)[0].found
    clip = mr.video(mr.generate("prim", size=8, seed=1), walker, layout="race", resolution="720p")
    (view,) = scene_of(clip).views
    order = view.playback.search.order
    assert view.playback.space.allows(order).all()
    again = pixels_of(clip.frame(-1), load_theme("dark").second[1])
    for cell, visits in enumerate(np.bincount(order)):
        corner = view.geometry.centre(cell) + view.geometry.pitch * (0.35 + 0.35j)
        assert again[view.whole_box.y + int(corner.imag), view.whole_box.x + int(corner.real)] == (
            visits > 1
        )


@pytest.mark.parametrize("twin, name", [(t, n) for t in TWINS for n in TWINS[t].split()])
def test_a_twin_of_any_shape_takes_the_same_steps(twin, name):
    for maze in varied_mazes():
        ours, theirs = mr.solve(maze, [twin, getattr(course, name)])
        assert (theirs.order, theirs.cost) == (ours.order, ours.cost)


@pytest.mark.parametrize(
    "function", [nx.astar_path, nx.dijkstra_path, nx.bidirectional_dijkstra, nx.shortest_path]
)
def test_networkx_runs_as_it_is(function):
    for maze in varied_mazes():
        dijkstra, bfs, theirs = mr.solve(maze, ["dijkstra", "bfs", function])
        if function is nx.shortest_path:
            assert theirs.moves == bfs.moves
        else:
            assert theirs.cost == dijkstra.cost
        if function in (nx.astar_path, nx.dijkstra_path):
            assert theirs.order == dijkstra.order


@pytest.mark.parametrize(
    "function", [course.lists, course.lists_to_a_deque, course.array, course.marking]
)
def test_a_grid_solver_is_counted_by_its_reads_and_never_ranked(function):
    for seed in range(6):
        thin = mr.generate("random:chance=0.4:solvable=no", size=(8, 5), seed=seed)
        for maze in thin, mr.Maze.from_array(thin.to_array(), start=(1, 1), goal=(15, 9), wall=1):
            report = mr.gif(maze, ["bfs", function]).save(dry_run=True).mazes[0]
            bfs, theirs = report.results
            assert theirs.found == bfs.found and theirs.counts == "reads"
            assert report.winners == (["bfs"] if bfs.found else [])
            if function is not course.marking:
                assert theirs.moves == bfs.moves
                assert theirs.order[: bfs.expanded] == bfs.order
    texts = texts_of(scene_of(clip := mr.gif(maze, ["bfs", function])), len(clip) - 1)
    assert any(text.startswith(f"{theirs.expanded} cell") and "read" in text for text in texts)


def test_long_searches_that_end_are_not_stopped():
    depth = sys.getrecursionlimit()
    (deep,) = mr.solve(mr.generate(seed=3), course.deepening)
    assert deep.optimal and deep.expanded > 60_000
    (long,) = mr.solve(mr.generate("backtracker", size=60, seed=1), course.marking)
    assert 2 * long.moves > depth == sys.getrecursionlimit()


def test_each_students_file_imports_its_own_neighbours():
    for folder, answer in ("ann", "['East']"), ("bo", "[]"):
        Path(folder).mkdir()
        Path(folder, "util.py").write_text(f"ANSWER = {answer}")
        Path(folder, "s.py").write_text("def f(p):\n    import util\n    return util.ANSWER")
    results = mr.solve(mr.generate(size=(2, 1)), "ann/s.py:f,bo/s.py:f:takes=problem")
    assert [result.found for result in results] == [True, False] and "util" not in sys.modules


@pytest.mark.parametrize("shape", ["graph", "grid"])
def test_a_runaway_is_stopped_even_if_it_catches_the_stop(shape, monkeypatch):
    monkeypatch.setattr("mazerender.limits.OWN_STEPS", 100)
    solver = {"graph": course.mapping, "grid": course.lists}[shape]

    def circles(maze, start, goal):
        with suppress(BaseException):
            while len(maze) > 20:
                solver(maze, start, goal)
        return solver(maze, start, goal) if len(maze) <= 20 else None

    with pytest.raises(mr.SolverError, match="was stopped at the limit on steps"):
        mr.solve(mr.generate(size=10, seed=1), circles)
