"""A chase keeps to its rules."""

from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest
from oracles import digraph, lowest_cost, route_cost

import mazerender as mr


def chase_of(maze, **options):
    return next(iter(mr.chase(maze, **options)._records.chases.values()))


@pytest.mark.parametrize("speed", [0.3, 0.8, 1, 2.5])
@pytest.mark.parametrize("options", [{}, {"diagonal": True}, {"shape": "hex"}])
def test_a_chase_makes_only_legal_moves_and_ends_as_it_says(speed, options):
    for seed in range(8):
        maze = mr.generate("backtracker:loops=0.3", size=(12, 9), seed=seed, **options)
        chase, graph = chase_of(maze, enemies=2, enemy_speed=speed), digraph(maze)
        hero, *enemies = map(maze._study.maze.grid.points, [chase.hero, *chase.enemies])
        assert all(a == b or graph.has_edge(a, b) for a, b in pairwise(hero))
        assert all(graph.has_edge(a, b) for way in enemies for a, b in pairwise(way))
        assert all(made <= step * speed + 1e-6 for step, made in enumerate(chase.moves))
        meetings = set()
        for step in range(1, len(hero)):
            for way, plan in zip(enemies, chase.routes(step), strict=True):
                # An enemy's cells in this step include the one it stood on, so swaps count.
                passed = way[chase.moves[step - 1] : chase.moves[step] + 1]
                meetings |= {step} if hero[step] in passed else set()
                shortest = lowest_cost(graph, passed[-1], [hero[step]])
                assert route_cost(graph, maze._study.maze.grid.points(plan)) == pytest.approx(
                    shortest
                )
        assert meetings == ({len(hero) - 1} if chase.outcome == "caught" else set())
        assert chase.outcome != "escaped" or hero[-1] in maze.goals


def test_the_defaults_give_both_escapes_and_catches():
    outcomes = Counter(
        chase_of(mr.generate("backtracker:loops=0.15", seed=s)).outcome for s in range(100, 116)
    )
    assert outcomes["caught"] >= 3 and outcomes["escaped"] >= 3


def test_a_hero_in_a_corridor_cannot_slip_past():
    assert chase_of(mr.generate(size=(9, 1), seed=1), enemies=1, enemy_speed=1).outcome == "caught"


def test_a_large_chase_keeps_to_the_rules():
    maze = mr.generate("backtracker:loops=0.05", size=70, seed=2)
    (chase,) = mr.chase(maze, enemies=3)._records.chases.values()
    graph, points = digraph(maze), maze._study.maze.grid.points
    assert all(nx.is_path(graph, points(way)) for way in chase.enemies)
    for step in range(0, chase.steps, 7):
        for way, route in zip(chase.enemies, chase.routes(step), strict=True):
            assert (route[0], route[-1]) == (way[chase.moves[step]], chase.hero[step])
            assert nx.is_path(graph, points(route))
