"""Searches are right on every shape of grid."""

import networkx as nx
import pytest
from oracles import digraph, lowest_cost

import mazerender as mr


@pytest.mark.parametrize("shape", ["hex", "circle"])
def test_the_default_estimate_is_never_too_high(shape):
    from mazerender.trace.solvers.heuristics import estimate

    maze = mr.generate("prim:loops=1", size=27, shape=shape, seed=1)
    graph, inner = digraph(maze), maze._study.maze
    points = inner.grid.points(range(inner.grid.count))
    for goal in range(0, len(points), 37):
        true = nx.shortest_path_length(graph, points[goal])
        assert (estimate(inner, "auto", [goal]) <= [true[point] for point in points]).all()


@pytest.mark.parametrize("shape", ["hex", "circle"])
def test_solvers_agree_with_networkx_on_every_shape(shape):
    for seed in range(8):
        maze = mr.generate("random:chance=0.4", size=13, shape=shape, seed=seed, terrain=True)
        best = lowest_cost(digraph(maze), maze.start, maze.goals)
        assert [result.cost for result in mr.solve(maze, "astar,dijkstra,astar:bidirectional")] == [
            best
        ] * 3
