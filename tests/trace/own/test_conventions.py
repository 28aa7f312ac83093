"""A right solver is understood in whatever convention it is written, and judged on its terms."""

import math
from itertools import pairwise
from pathlib import Path

import course
import networkx as nx
import numpy as np
import pytest
import students
from oracles import digraph, lowest_cost

import mazerender as mr


def blocks(seed, size=(7, 10), **options):
    walls = np.random.default_rng(seed).random(size) < 0.27
    walls[0, 0] = walls[-1, -1] = False
    return mr.Maze.from_array(walls.astype(int), wall=1, **options)


def fewest_moves(maze):
    return lowest_cost(digraph(maze), maze.start, maze.goals, None)


MAZES = [
    mr.generate(size=(9, 4), seed=1),
    mr.generate("random", size=(3, 8), seed=2, start=(2, 6), goal=(0, 1)),
    mr.generate("random:chance=0.2:solvable=no", size=5, seed=3),
    blocks(1),
]


@pytest.mark.parametrize("solver", students.OF_GRIDS + students.OF_GRAPHS)
def test_a_right_solver_is_never_blamed(solver):
    results = [mr.solve(maze, solver)[0] for maze in MAZES]
    assert [result.moves for result in results] == [fewest_moves(maze) for maze in MAZES]
    assert [result.verdict for result in results] == ["shortest"] * 2 + ["no route", "shortest"]


@pytest.mark.parametrize(
    ("solver", "words"),
    [
        (students.hundred_is_wall, "(maze, start, end) with a grid as lists, 1 for floor, 100 for"),
        (students.finds_its_marks, "'#' for a wall, 'S' on the start, 'E' on the goal"),
        (students.one_side, "a numpy array, 0 for floor, 1 for a wall, made square"),
        (students.x_and_y, "cells as (x, y)"),
        (students.numbered, "(n, adj, src, dst) with a graph, with numbered nodes"),
        (course.berkeley, "(problem) with a problem as in CS188"),
    ],
)
def test_the_result_says_which_convention_was_used(solver, words):
    assert words in mr.solve(MAZES[0], solver)[0].called_as


def test_a_look_for_the_marks_is_not_filmed_as_the_search():
    maze = mr.generate(size=8, seed=1, start=(6, 6), goal=(4, 4))
    plain, marked = mr.solve(maze, [students.hash_is_wall, students.finds_its_marks])
    assert marked.order == plain.order and marked.expanded < 64


def test_a_solver_that_copies_the_whole_grid_has_read_every_cell():
    assert mr.solve(MAZES[0], students.enumerates)[0].expanded == 36


def test_the_trial_leaves_no_trace(capsys):
    def noisy(maze, start, end):
        print("called")
        return students.keeps_state(maze, start, end)

    assert mr.solve(MAZES[0], noisy)[0].optimal
    assert capsys.readouterr().out == "called\n" and {(1, 1)} == students.SEEN
    students.SEEN.clear()
    students.keeps_state.__defaults__[0].clear()


def test_a_solver_of_its_own_graph_is_tried_on_that():
    estimates = {"S": 2, "Mill": 1, "G": 0}

    def greedy(graph, start, goal):
        route = [start]
        while route[-1] != goal:
            route.append(min(graph[route[-1]], key=lambda name: estimates[name]))
        return route

    assert mr.solve(mr.graph([("S", "Mill"), ("Mill", "G")]), greedy)[0].optimal


def test_methods_and_files_from_leetcode(cli):
    Path("a.py").write_text(
        "from students import Labyrinth, binary_matrix\n"
        "class Solution:\n"
        "    def shortest(self, grid: List[List[int]]) -> int:\n"
        "        return binary_matrix(deque([grid]).pop())\n"
    )
    done = cli("solve --size 6x4 --seed 1 --algos a.py:Labyrinth.solve,a.py:Solution.shortest")
    assert done.status == 0 and "shortest\n" in done.out and "right length (" in done.out
    assert "was called as (cells, start, goal) with a grid" in done.out
    assert done.out.count("thin walls as blocks") == 1
    assert "did you mean Solution.shortest?" in cli.refusal("solve --algos a.py:shortest")


def eight_way_graph(maze, walls_passed):
    cells = set(maze.to_graph())
    graph = nx.Graph()
    graph.add_nodes_from(cells)
    for x, y in cells:
        for dx, dy in students.EIGHT:
            walls = ((x + dx, y) not in cells) + ((x, y + dy) not in cells)
            if (x + dx, y + dy) in cells and walls <= walls_passed:
                graph.add_edge((x, y), (x + dx, y + dy))
    return graph


@pytest.mark.parametrize("seed", range(6))
def test_an_eight_way_solver_is_judged_by_its_own_moves(seed):
    maze = blocks(seed)
    for solver, walls_passed in (students.eight_way, 2), (students.cuts_no_corner, 0):
        graph, (result,) = eight_way_graph(maze, walls_passed), mr.solve(maze, solver)
        assert result.moves == lowest_cost(graph, maze.start, maze.goals, None)
        assert not result.found or (nx.is_path(graph, result.path) and result.optimal)
    thin = mr.generate(size=(8, 5), seed=seed)
    (result,) = mr.solve(thin, students.eight_way)
    assert result.optimal and nx.is_path(digraph(thin), result.path)


def test_a_grids_estimates_are_not_too_high_for_a_solver_that_moves_eight_ways():
    estimates = {}

    def king(grid, start, goal, h):
        estimates.update({(row, column): h((row, column)) for row, column in np.ndindex(4, 6)})
        return students.eight_way(grid, start, goal)

    maze = mr.Maze.from_array(np.zeros((4, 6)))
    mr.solve(maze, king)
    moves = nx.shortest_path_length(eight_way_graph(maze, 2), maze.goals[0])
    assert estimates == {(y, x): count for (x, y), count in moves.items()}


def test_an_eight_way_detour_is_not_praised():
    wanders = students.with_detour(students.eight_way, by=(0, 3), on_size=(5, 5))
    (result,) = mr.solve(mr.Maze.from_array(np.zeros((5, 5))), wanders)
    assert (result.moves, result.optimal, result.verdict) == (7, False, "+75% eight-way")


@pytest.mark.parametrize("seed", range(4))
def test_a_solver_is_judged_on_costs_only_if_it_sees_them(seed):
    maze = mr.generate("random", size=9, seed=seed, terrain=True)
    solvers = ["dijkstra", students.one_is_floor, students.adds_up_costs]
    best, blind, seeing = mr.solve(maze, solvers)
    assert (seeing.cost, seeing.verdict) == (best.cost, "cheapest")
    assert blind.moves == fewest_moves(maze) and blind.optimal and blind.wrong_turn is None
    assert blind.verdict == ("cheapest" if blind.cost == best.cost else "fewest moves")


@pytest.mark.parametrize(
    "is_wall",
    [
        lambda value: value < 0,
        lambda value: value is None,
        lambda value: value == "#",
        lambda value: value == math.inf,
        lambda value: False,
    ],
)
def test_a_solver_that_adds_up_its_grid_gets_costs_and_its_own_wall(is_wall):
    for maze in *MAZES, mr.generate("obstacles", size=9, seed=1, terrain=True):
        best, theirs = mr.solve(maze, ["dijkstra", students.pays_for_cells(is_wall)])
        assert (theirs.cost, theirs.verdict) == (best.cost, best.verdict)


@pytest.mark.parametrize("straight, diagonal", [(1, 2**0.5), (1, 1.414), (10, 14), (1, 1.5)])
def test_a_length_may_count_diagonals_as_people_do(straight, diagonal):
    solver = students.diagonal_length(straight, diagonal)
    verdicts = [mr.solve(maze, solver)[0].verdict for maze in MAZES]
    assert verdicts == ["right length"] * 2 + ["no route", "right length"]


def priced_length(share_of_cell_left):
    def length(grid, start, goal):
        def onward(cell):
            left = share_of_cell_left * grid[cell[0]][cell[1]]
            cells = course.around(cell, len(grid), len(grid[0]))
            entered = {(r, c): grid[r][c] for r, c in cells if grid[r][c] > 0}
            return [(to, left + (1 - share_of_cell_left) * cost) for to, cost in entered.items()]

        return course.cheapest(start, goal, onward)[1].get(goal, -1)

    return length


@pytest.mark.parametrize("share_of_cell_left, length", [(0, 5), (0.5, 7), (1, 9)])
def test_a_length_may_price_a_move_by_either_of_its_cells(share_of_cell_left, length):
    maze = mr.Maze.from_array(np.array([[6, 3, 2], [9, 0, 9]]), wall=0, goal=(2, 0))
    (result,) = mr.solve(maze, priced_length(share_of_cell_left))
    assert (result.verdict, result.answer) == ("right length", length)


def test_a_length_is_named_for_the_moves_that_it_counts():
    costly = mr.Maze.from_array(np.array([[2, 3], [4, 5]]), wall=0)
    (result,) = mr.solve(costly, students.diagonal_length(10, 14))
    assert (result.verdict, result.answer) == ("best eight-way", 14)
    (result,) = mr.solve(mr.Maze.from_array(np.zeros((2, 2)), diagonal=True), priced_length(0))
    assert (result.verdict, result.answer) == ("best four-way", 2)


def test_marks_that_touch_are_read_in_the_order_of_their_making():
    maze = mr.Maze.from_array(np.zeros((3, 3)), goal=(0, 1))
    (result,) = mr.solve(maze, students.rat)
    assert result.path == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]


def test_a_length_that_counts_edges_is_not_called_right_on_costs():
    def hops(graph, start, goal):
        return len(course.mapping(graph, start, goal) or ()) - 1

    graph = mr.graph([("S", "G", 9), ("S", "A", 1), ("A", "G", 1)])
    bfs, result = mr.solve(graph, ["bfs", hops])
    assert (result.verdict, result.answer, result.expanded) == ("fewest moves", 1, bfs.expanded)


def test_a_four_way_solver_is_not_blamed_for_the_diagonals():
    maze = mr.Maze.from_array(np.zeros((3, 4)), diagonal=True)
    (result,) = mr.solve(maze, students.maze_last)
    assert (result.moves, result.verdict, result.judged_by) == (5, "best four-way", "four_way")


@pytest.mark.parametrize("seed", range(6))
def test_a_length_and_a_truth_value_are_checked(seed):
    maze = blocks(seed, size=(8, 8))
    length, truth = mr.solve(maze, [students.binary_matrix, students.has_path])
    moves = lowest_cost(eight_way_graph(maze, 2), maze.start, maze.goals, None)
    assert (length.verdict, length.answer) == (
        ("no route", None) if moves is None else ("right length", moves + 1)
    )
    assert truth.verdict == ("no route" if fewest_moves(maze) is None else "right answer")
    assert truth.expanded > 0 and not truth.path


def test_a_wrong_length_is_told_with_the_right_one(cli):
    Path("a.py").write_text(
        "from course import spread\n"
        "def counts_steps(graph, start, goal):\n"
        "    parents, route = spread(start, goal.__eq__, graph.neighbors)\n"
        "    return 2 * len(parents) if route else -1\n"
    )
    done = cli("solve --size 4x1 --algos a.py:counts_steps")
    assert "wrong length (8, not 3)" in done.out and done.status == 0


def test_a_solver_of_corners_needs_its_ends_there():
    with pytest.raises(mr.SolverError, match="only from its top left to its bottom right"):
        mr.solve(mr.generate(size=5, goal=(2, 2)), students.binary_matrix)
    with pytest.raises(mr.SolverError, match="takes a grid, but this is no maze"):
        mr.solve(mr.generate("graph"), students.one_is_floor)
    with pytest.raises(mr.SolverError, match="cannot hold a circle grid"):
        mr.solve(mr.generate(size=3, shape="circle"), students.one_is_floor)
    with pytest.raises(mr.SolverError, match="cannot hold the marks of both ends"):
        mr.solve(mr.generate(size=3, goal=(0, 0)), students.finds_its_marks)


def never_ends(graph, start, goal):
    while True:
        pass


def only_prints(graph, start, goal):
    print(course.mapping(graph, start, goal))


def has_a_slip(maze, start, end):
    return list(pairwise(students.hash_is_wall(maze, start, end))).reversed()


@pytest.mark.parametrize(
    ("solver", "message"),
    [
        (lambda start, goal: [], r"takes \(start, goal\).*write it as solve\(maze, start, goal\)"),
        (lambda graph, start, goal: bool(graph.neighbors(start)), "where a wall blocks it"),
        (never_ends, "never ended.*with a graph"),
        (only_prints, "returned None; return the.*with a graph.*tried: graph, grid, networkx"),
        (has_a_slip, "raised AttributeError: 'list' object has no .*'reversed'"),
    ],
)
def test_what_fits_nothing_is_an_error_and_no_result(solver, message, monkeypatch):
    monkeypatch.setattr("mazerender.trace.own.trial._MOST_LINES", 2000)
    with pytest.raises(mr.SolverError, match=message) as raised:
        mr.solve(MAZES[0], solver)
    assert "takes=" not in str(raised.value)


def test_takes_names_the_shape(monkeypatch):
    monkeypatch.setattr("mazerender.trace.own.trial._MOST_SECONDS", 0.3)
    maze = mr.Maze.from_array(np.zeros((3, 4)))

    def blind(grid, start, goal):
        return [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]

    assert mr.solve(maze, [mr.solver(blind, takes="grid", name="a: b")])[0].optimal
    with pytest.raises(mr.SolverError, match="takes=graph raised"):
        mr.solve(maze, [mr.solver(course.lists, takes="graph")])
    with pytest.raises(mr.InputError, match="name the function"):
        mr.solve(maze, "mine.py:takes=grid")
