"""Iterative deepening, IDA* and beam search."""

from itertools import pairwise, product

import pytest
from by_hand import cell_name, distance, neighbours, rows_of
from oracles import digraph, lowest_cost

import mazerender as mr


def plain_deepening(maze, informed):
    """The cells taken and the limit at each. On a tree, so that no cell has two ways in."""
    graph, (goal,) = maze.to_graph(), maze.goals
    steps, over = [], []

    def visit(cell, parent, g):
        f = g + informed * distance(cell, goal)
        if f > limit:
            over.append(f)
            return False
        steps.append((cell_name(cell), limit))
        onward = [other for other in neighbours(graph, cell, "ULDR") if other != parent]
        return cell == goal or any(visit(other, cell, g + 1) for other in onward)

    limit = informed * distance(maze.start, goal)
    while not visit(maze.start, None, 0):
        limit, over = min(over), []
    return steps


@pytest.mark.parametrize("solver", ["iddfs", "ida*"])
def test_deepening_restarts_as_the_recursive_form_does(solver):
    for seed in range(10):
        maze = mr.generate("kruskal", size=4, seed=seed)
        rows = rows_of(mr.explain(maze, f"{solver}:order=ULDR"))
        taken = [(row["took"], float(row["limit"])) for row in rows]
        assert taken == plain_deepening(maze, solver == "ida*")
        for row, following in pairwise(rows):
            restarts = row["limit"] != following["limit"]
            assert restarts == (f"a limit of {following['limit']}." in row["sentence"])


def test_deepening_finds_what_networkx_does():
    for seed, diagonal in product(range(10), [False, True]):
        generator = "random:chance=0.45:solvable=false"
        maze = mr.generate(generator, size=7, seed=seed, terrain=True, diagonal=diagonal)
        ends, (iddfs, ida) = (digraph(maze), maze.start, maze.goals), mr.solve(maze, "iddfs,ida*")
        assert iddfs.moves == lowest_cost(*ends, weight=None)
        assert ida.cost == pytest.approx(lowest_cost(*ends))


def test_a_beam_keeps_the_best_of_each_layer():
    for seed, width in product(range(10), [1, 2, 3]):
        maze = mr.generate("random:chance=0.5", size=(7, 6), seed=seed)
        graph, (goal,) = maze.to_graph(), maze.goals
        layer, seen, taken, dropped = [maze.start], {maze.start}, [], []
        while layer and goal not in layer:
            taken += layer
            around = (other for cell in layer for other in neighbours(graph, cell, "RDLU"))
            new = [cell for cell in dict.fromkeys(around) if cell not in seen]
            seen.update(new)
            new.sort(key=lambda cell: distance(cell, goal))
            layer, dropped = new[:width], dropped + new[width:]
        rows = rows_of(mr.explain(maze, f"beam:width={width}"))
        assert [row["took"] for row in rows] == list(map(cell_name, taken + layer[:1]))
        assert {c for row in rows for c in row["dropped"].split()} == set(map(cell_name, dropped))
        assert ("gives up" in rows[-1]["sentence"]) == (not layer)


def test_deepening_has_a_limit(monkeypatch):
    monkeypatch.setattr("mazerender.limits.SEARCH_STEPS", 5000)
    with pytest.raises(mr.InputError, match="limit of 5,000 steps"):
        mr.solve(mr.generate(size=60, seed=1), "iddfs")
