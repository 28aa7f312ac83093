"""Each generator makes the kind of maze that it promises."""

import hashlib
from collections import Counter
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from oracles import passages, texts_of
from samples import GENERAL, PERFECT

import mazerender as mr
from mazerender.spec.catalog import GENERATORS
from mazerender.trace.carving import ACTIVE, DONE


@pytest.mark.parametrize("name", PERFECT)
def test_every_generator_gives_a_spanning_tree(name):
    for shape in ["square", "hex", "circle"] if name in GENERAL else ["square"]:
        for seed, size in enumerate([(1, 1), (1, 6), (6, 1), (2, 2), (9, 7), (5, 14), (21, 20)]):
            assert nx.is_tree(passages(mr.generate(name, size=size, seed=seed, shape=shape)))


@pytest.mark.parametrize("name", sorted(set(PERFECT) - set(GENERAL)))
def test_generators_that_need_rows_say_so(name):
    with pytest.raises(mr.InputError, match="needs a whole square grid; use one of backtracker"):
        mr.generate(name, shape="hex")


@pytest.mark.parametrize(
    ("name", "uniform"), [("wilson", True), ("aldous-broder", True), ("backtracker", False)]
)
def test_the_random_walks_are_uniform_over_all_trees(name, uniform):
    # A 3 x 2 grid has 15 spanning trees; 36.1 is chi-squared at p = 0.001 with 14 degrees.
    trees = Counter(
        mr.generate(name, size=(3, 2), seed=seed)._study.maze.passages.tobytes()
        for seed in range(1200)
    )
    chi_squared = sum((count - 80) ** 2 / 80 for count in trees.values()) + 80 * (15 - len(trees))
    assert (chi_squared < 36.1) == uniform


@pytest.mark.parametrize("name", ["wilson", "aldous-broder"])
def test_the_record_of_a_long_walk_stays_in_proportion(name):
    carving = mr.generate(name, size=120, seed=1)._study.carving
    assert len(carving.heads) < 8 * 120**2 and len(carving.roles.steps) < 16 * 120**2


def test_the_backtracker_advances_and_retreats_a_cell_a_step():
    maze = mr.generate("backtracker", size=(7, 5), seed=2)
    carving, graph = maze._study.carving, maze.to_graph()
    heads = maze._study.maze.grid.points(carving.heads)
    assert heads[0] == heads[-1] == (0, 0) and len(heads) == 2 * 35
    assert all(b in graph[a] for a, b in pairwise(heads[:-1]))
    depths = nx.shortest_path_length(passages(maze), (0, 0))
    roles = np.zeros(35, np.uint8)
    for step, head in enumerate(heads[:-1], 1):
        carving.roles.apply(roles, step - 1, step)
        assert (roles == ACTIVE).sum() == depths[head] + 1
    assert (carving.roles.values == ACTIVE).sum() == 35


def test_random_gives_every_wall_two_tries_and_opens_the_ends():
    maze = mr.generate("random:chance=0.3:solvable=false", size=60, seed=1)
    assert passages(maze).number_of_edges() / (2 * 60 * 59) == pytest.approx(1 - 0.7**2, abs=0.02)
    closed = mr.generate("random:chance=0:solvable=false", size=(5, 4))
    assert sorted(map(sorted, passages(closed).edges)) == [[(0, 0), (1, 0)], [(3, 3), (4, 3)]]


@pytest.mark.parametrize(("chance", "solvable"), [(0.45, 0.83), (0.4, 0.67), (0.3, 0.05)])
def test_random_is_generated_again_until_it_has_a_route(chance, solvable):
    mazes = [
        mr.generate(f"random:chance={chance}", seed=seed) for seed in range(int(300 * solvable))
    ]
    assert all(mr.solve(maze, "best-first")[0].found for maze in mazes)
    assert len(mazes) / sum(maze._study.carving.tries for maze in mazes) == pytest.approx(
        solvable, abs=0.07
    )


@pytest.mark.parametrize("name", ["backtracker", "division"])
def test_loops_open_a_share_of_the_remaining_walls(name):
    plain, looped = (
        passages(mr.generate(name + more, size=11, seed=3)) for more in ("", ":loops=0.25")
    )
    assert all(looped.has_edge(*edge) for edge in plain.edges)
    assert looped.number_of_edges() == 120 + 25


def test_a_seed_gives_the_same_maze_on_every_platform():
    digest = hashlib.sha256()
    for name in [name for name in GENERATORS if GENERATORS[name].in_all]:
        shape = "circle" if name == "prim" else "hex" if name == "wilson" else None
        maze = mr.generate(f"{name}:loops=0.1", size=(9, 7), seed=7, terrain=True, shape=shape)
        digest.update(repr(maze.to_graph()).encode())
    assert digest.hexdigest()[:16] == "ba9a29f8778380b6"


def test_all_means_all_that_suit_the_shape(cli):
    mazes = cli.report("solve --generator all --shape hex --size 4 --algos bfs")["mazes"]
    assert {maze["name"] for maze in mazes} == {*GENERAL, "random"}


@pytest.mark.parametrize("name", ["aldous-broder", "wilson"])
@pytest.mark.parametrize("seed", range(3))
def test_every_move_of_a_random_walk_is_a_step(name, seed, monkeypatch):
    draws = []

    class Counting(Random):
        def random(self):
            draws.append(None)
            return super().random()

    monkeypatch.setattr("mazerender.trace.generate.Random", Counting)
    maze = mr.generate(name, size=(30, 20), seed=seed)
    still, carving = mr.still(maze, layout="generation"), maze._study.carving
    # One draw picks the first cell, and one each move. Wilson also steps onto each walk's start.
    roles = carving.roles
    walks = len(set(roles.steps[roles.values == DONE].tolist())) - 1 if name == "wilson" else 0
    assert f"{len(draws) + walks:,} steps" in texts_of(still._drawing.scene)
    assert name == "wilson" or len(carving.heads) < len(draws) / 2


def test_kruskal_counts_the_walls_that_it_leaves_standing():
    steps = [mr.generate("kruskal", size=12, seed=seed)._study.carving.steps for seed in range(9)]
    assert 12 * 12 < min(steps) < max(steps) <= 2 * 12 * 11
