"""Each step of a worked example agrees with a plain search."""

import re
from itertools import product

import pytest
from by_hand import cell_name, plain_search, rows_of

import mazerender as mr


@pytest.mark.parametrize("solver", ["astar", "best-first", "bfs", "dfs", "dijkstra"])
def test_each_step_agrees_with_a_plain_search(solver):
    cases = product(["RDLU", "URDL", "LURD"], ["h", "oldest", "newest"], [False, True], range(2))
    for seed, (order, tie, terrain, _) in enumerate(cases):
        generator = "random:chance=0.55:solvable=false" if seed % 2 else "backtracker:loops=0.4"
        maze = mr.generate(generator, size=(6, 5), seed=seed, terrain=terrain)
        rows = rows_of(mr.explain(maze, f"{solver}:order={order}:tie={tie}"))
        for row, step in zip(rows, plain_search(maze, solver, order, tie), strict=True):
            cell, numbers, waiting, why = step
            assert (row["took"], row["frontier"].split()) == (
                cell_name(cell),
                list(map(cell_name, waiting)),
            )
            numbers["f"] = numbers["g"] + numbers["h"]
            shown = {key: float(row[key]) for key in numbers if row.get(key)}
            assert shown and shown == {key: numbers[key] for key in shown}
            assert f"Took {cell_name(cell)}" in row["sentence"] and re.search(why, row["sentence"])
            if waiting and cell not in maze.goals:
                assert f"Next is {cell_name(waiting[0])}" in row["sentence"]
