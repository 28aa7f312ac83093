"""Users' own heuristics."""

from pathlib import Path

import networkx as nx
import pytest
from oracles import digraph
from samples import USERS_CODE

import mazerender as mr


def test_a_heuristic_that_overestimates_is_caught(cli):
    Path("mine.py").write_text(USERS_CODE)
    maze = mr.generate("random", size=9, seed=4)
    ours, fair, high = mr.solve(maze, "astar,astar:heuristic=mine.py:fair,a*:heuristic=mine.py:h")
    assert fair.order == ours.order and not (fair.overestimate or fair.may_overestimate)
    found = high.overestimate
    assert found.estimate == 3 * (8 - found.cell[0]) > found.true_cost
    assert found.true_cost == nx.shortest_path_length(digraph(maze), found.cell, (8, 8))
    said = cli("solve --generator random --size 9 --seed 4 --algos astar:heuristic=mine.py:h:g=1")
    assert f"at {found.cell}: h is {found.estimate}, the true cost {found.true_cost}" in said.out
    with pytest.raises(mr.SolverError, match=r"gave None for \(0, 0\); return a number"):
        mr.solve(maze, "beam:heuristic=mine.py:silent")
