"""A solver of CS188's or AIMA's problems does here what it does in its course."""

import re
from pathlib import Path

import course
import numpy as np
import pytest
from oracles import texts_of
from samples import varied_mazes

import mazerender as mr

VECTORS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0)}


class PacmanBoard:
    """The rules of PositionSearchProblem on rows of 0 and 1, with y counted from the bottom."""

    def __init__(self, rows, start, goal):
        self.walls = np.flipud(rows).T
        self.start, self.goal = ((x, len(rows) - 1 - y) for x, y in (start, goal))
        self.expanded = []

    def getStartState(self):
        return self.start

    def isGoalState(self, state):
        return state == self.goal

    def getSuccessors(self, state):
        self.expanded.append(state)
        moves = [((state[0] + dx, state[1] + dy), name, 1) for name, (dx, dy) in VECTORS.items()]
        return [move for move in moves if not self.walls[move[0]]]


def depthFirstSearch(problem):
    stack, seen = [(problem.getStartState(), [])], set()
    while stack:
        state, actions = stack.pop()
        if problem.isGoalState(state):
            return actions
        if state not in seen:
            seen.add(state)
            stack += [(to, [*actions, name]) for to, name, _ in problem.getSuccessors(state)]
    return []


def board(seed):
    rows = mr.generate("prim:loops=0.3", size=(7, 5), seed=seed).to_array()
    ends = {"start": (13, 1), "goal": (1, 9)}
    return mr.Maze.from_array(rows, wall=1, **ends), PacmanBoard(rows, **ends)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("solver", [depthFirstSearch, course.berkeley])
def test_berkeleys_counts_and_costs_come_out(solver, seed):
    maze, theirs = board(seed)
    actions, (ours,) = solver(theirs), mr.solve(maze, solver)
    assert ours.cost == len(actions)
    assert [(x, 10 - y) for x, y in ours.order] == theirs.expanded


def test_a_berkeley_problem_has_its_walls_goal_and_costs():
    maze, theirs = board(1)
    seen = []

    def probe(problem):
        route = depthFirstSearch(problem)
        costs = [problem.getCostOfActions(actions) for actions in (route, ["North"], None)]
        seen[:] = problem.walls, problem.walls.width, problem.goal, costs
        return route

    (result,) = mr.solve(maze, probe)
    assert seen == [theirs.walls.tolist(), 15, (1, 1), [result.cost, 999999, 999999]]


def test_a_heuristic_of_cs188_gets_its_problem():
    Path("agents.py").write_text(
        "def manhattan(position, problem, info={}):\n"
        "    return sum(abs(a - b) for a, b in zip(position, problem.goal))"
    )
    ours, theirs = mr.solve(board(2)[0], "astar,astar:heuristic=agents.py:manhattan")
    assert theirs.order == ours.order


@pytest.mark.parametrize("twin, name", [("bfs", "aima_fourth"), ("astar", "aima_astar")])
def test_a_twin_in_aimas_words_expands_all_but_the_goal(twin, name):
    for maze in varied_mazes():
        ours, theirs = mr.solve(maze, [twin, getattr(course, name)])
        expanded = ours.order[:-1] if ours.found else ours.order
        assert (theirs.order, theirs.cost) == (expanded, ours.cost)


def test_berkeleys_astar_gets_a_heuristic_on_every_shape():
    for maze in varied_mazes():
        ours, theirs = mr.solve(maze, ["dijkstra", course.berkeley_astar])
        assert theirs.cost == pytest.approx(ours.cost) and theirs.expanded <= ours.expanded


TREE_SEARCH = """
from itertools import count
from aima.utils import Node

def limited(node, problem, limit):
    if problem.goal_test(node.state):
        return node
    for action in problem.actions(node.state) if limit else ():
        child = Node(problem.result(node.state, action), node)
        if (found := limited(child, problem, limit - 1)) != "cutoff":
            return found
    return "cutoff"

def deepening(problem):
    results = (limited(Node(problem.initial), problem, limit) for limit in count())
    return next(result for result in results if result != "cutoff")
"""


def test_a_tree_search_in_a_package_runs_and_is_not_blamed(monkeypatch):
    Path("aima").mkdir()
    Path("aima/__init__.py").touch()
    Path("aima/utils.py").write_text("from course import Node")
    Path("aima/search.py").write_text(TREE_SEARCH)
    (result,) = mr.solve(mr.generate("prim", size=(7, 6), seed=1), "aima/search.py:deepening")
    assert result.optimal and result.expanded > 42 * 50
    with pytest.raises(mr.SolverError, match="If it is only slow, as a tree search is, use a"):
        mr.solve(mr.generate(seed=1), "aima/search.py:deepening", solver_time=0.1)


def test_leaving_out_the_goal_wins_nothing():
    maze, algos = mr.generate(size=8, seed=1), ["bfs", course.aima_fourth]
    report = mr.gif(maze, algos).save(dry_run=True)
    assert report.mazes[0].winners == ["bfs", "aima_fourth"]
    sentences = [report.outputs[0].chapters[0].takeaway]
    film = mr.video([maze, mr.generate("prim", size=8, seed=1)], algos, layout="scoreboard")
    sentences.append(film.save("a.vtt", dry_run=True).outputs[0].chapters[0].takeaway)
    sentences += texts_of(mr.compare(maze, algos, runs=5)._drawing.scene)
    assert not re.search("wins|least|fewest", " ".join(sentences))
