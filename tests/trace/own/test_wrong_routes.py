"""A wrong route gets its picture, and what is said of a solver that stands apart is true."""

import json
import re
from pathlib import Path

import course
import numpy as np
import pytest
import students
from oracles import pixels_of, scene_of, texts_of
from samples import DARK

import mazerender as mr
from mazerender.spec.language import load_language

ROOMS = mr.Maze.from_array([[0, 0, 0, 1, 0], [0, 1, 0, 0, 0]], wall=1, goal=(4, 0))


def returning(path):
    return [
        mr.solver(
            lambda graph, start, goal: graph.neighbors(start) and path, takes="graph", name="Mine"
        )
    ]


def sentence_of(maze, algos):
    clip = mr.video(maze, algos, layout="race")
    return clip.save("a.vtt", dry_run=True).outputs[0].chapters[0].takeaway


@pytest.mark.parametrize(
    ("path", "message", "sentence", "cross"),
    [
        (
            [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)],
            "goes through a wall at move 3, from (2, 0) to (3, 0)",
            "goes through a wall",
            (3, 0.5),
        ),
        (
            [(0, 0), (1, 0), (2, 1), (3, 1), (4, 1), (4, 0)],
            "jumps at move 2, from (1, 0) to (2, 1)",
            "makes a move that is not allowed",
            (2, 1),
        ),
        (
            [(0, 0), (1, 0), (2, 0), (2, -1)],
            "leaves the maze at move 3, from (2, 0) to (2, -1)",
            "makes a move that is not allowed",
            (2.5, 0.5),
        ),
        (
            [(0, 0), (1, 0), (2, 0), (2, 1)],
            "ends at (2, 1), not at the goal (4, 0)",
            "does not end at the goal",
            (2.5, 1.5),
        ),
        (
            [(2, 0), (2, 1), (3, 1), (4, 1), (4, 0)],
            "begins at (2, 0), not at the start (0, 0)",
            "does not begin at the start",
            None,
        ),
    ],
)
def test_a_wrong_route_is_drawn_up_to_its_cross(path, message, sentence, cross):
    with pytest.raises(mr.SolverError, match=re.escape(message)):
        mr.solve(ROOMS, returning(path))
    assert sentence_of(ROOMS, returning(path)) == f"The route of Mine {sentence}."
    image = mr.snapshot(ROOMS, returning(path), bare=True)
    pitch = image.width / 5
    rows, columns = np.nonzero(pixels_of(image, DARK.enemy))
    if cross:
        assert (np.median(columns) / pitch, np.median(rows) / pitch) == pytest.approx(
            cross, abs=0.2
        )
        _, of_route = np.nonzero(pixels_of(image, DARK.route))
        assert 1 < of_route.max() / pitch < cross[0] + 0.3
    assert not pixels_of(mr.snapshot(ROOMS, returning(path), at=0, bare=True), DARK.enemy).any()


def test_a_grids_cross_stands_on_the_thin_wall_that_it_passed():
    def goes_right(grid, start, goal):
        return [(start[0], column) for column in range(start[1], goal[1] + 1)]

    maze = mr.generate("random:chance=0:solvable=no", size=(6, 1))
    image = mr.snapshot(maze, [mr.solver(goes_right, takes="grid")], bare=True)
    _, columns = np.nonzero(pixels_of(image, DARK.enemy))
    assert np.median(columns) / image.width == pytest.approx(1 / 3, abs=0.05)


def skips(graph, start, goal):
    route = course.mapping(graph, start, goal)
    return route[:1] + route[3:]


@pytest.mark.parametrize("generator", ["graph", "graph:nodes=300", "town:junctions=100"])
def test_graphs_and_maps_mark_a_wrong_route_too(generator):
    space = mr.generate(generator, seed=2)
    right, wrong = (mr.still(space, solver) for solver in (course.mapping, skips))
    assert pixels_of(wrong.image(), DARK.enemy).any()
    texts = texts_of(wrong._drawing.scene)
    assert {"where the route goes wrong", "fault"} & set(texts) and "wrong route" in texts
    assert not {"where the route goes wrong", "fault"} & set(texts_of(right._drawing.scene))


def test_the_command_writes_the_picture_and_fails(cli):
    Path("a.py").write_text("def leaps(graph, start, goal):\n    return [start, goal]")
    done = cli("snapshot --size 4 --algos bfs,a.py:leaps:takes=graph -o a.png --json -q")
    assert done.status == 1 and Path("a.png").exists()
    assert done.err == (
        "mazerender: the route of a.py:leaps:takes=graph jumps at move 1, from (0, 0) to (3, 3)\n"
    )
    (maze,) = json.loads(done.out)["mazes"]
    assert maze["winners"] == ["bfs"]
    assert [result.get("error") for result in maze["results"]] == [None, done.err[12:-1]]


def detours(solver, by, on_size=(4, 4)):
    return mr.solver(students.with_detour(solver, by, on_size), name="Mine")


def claims(answer):
    def claim(graph, start, goal):
        route = course.mapping(graph, start, goal)
        is_trial = len(graph) != 6
        if answer is True:
            return bool(route) or not is_trial
        return answer if not is_trial else len(route) - 1 if route else -1

    return mr.solver(claim, name="Mine")


def test_what_is_said_of_a_solver_on_its_own_terms():
    field = np.zeros((4, 4))
    plain, diagonal = mr.Maze.from_array(field), mr.Maze.from_array(field, diagonal=True)
    marsh = mr.Maze.from_array([[1, 9, 1], [1, 1, 1], [1, 1, 1]], wall=0, goal=(2, 0))
    along = mr.Maze.from_array(field, goal=(3, 0), diagonal=True)
    corridor = mr.generate(size=(6, 1))
    closed = mr.generate("random:chance=0:solvable=no", size=(6, 1))
    eight = mr.solver(students.eight_way, name="Mine")
    four = mr.solver(course.lists, name="Mine")
    cases = {
        "moves_met": (marsh, four, {}),
        "moves_missed": (marsh, detours(course.lists, (2, 1), (3, 3)), {"percent": "200%"}),
        "four_way_met": (diagonal, four, {}),
        "four_way_missed": (along, detours(course.lists, (3, 0)), {"percent": "200%"}),
        "eight_way_met": (plain, eight, {}),
        "eight_way_missed": (plain, detours(students.eight_way, (0, 2)), {"percent": "67%"}),
        "length_met": (corridor, claims(5), {}),
        "length_missed": (corridor, claims(7), {"given": "7", "best": "5"}),
        "truth_met": (corridor, claims(True), {}),
        "truth_missed": (closed, claims(True), {}),
    }
    english = load_language("en")
    for key, (maze, solver, values) in cases.items():
        assert sentence_of(maze, [solver]) == english(f"takeaway.{key}", name="Mine", **values)
    race = mr.video(marsh, ["bfs", "astar", four], layout="race")
    assert sentence_of(marsh, ["bfs", "astar", four]) == (
        "A* found a cheapest route. Mine takes no account of costs, and finds the fewest moves."
    )
    assert "fewest moves" in texts_of(scene_of(race), len(race) - 1)


def test_swapped_coordinates_are_a_wrong_route_and_no_other_fault():
    def swaps(graph, start, goal):
        return [(y, x) for x, y in course.mapping(graph, start, goal)]

    with pytest.raises(mr.SolverError, match="the route of swaps goes through a wall"):
        mr.solve(mr.generate(size=(6, 4), seed=1), swaps)
