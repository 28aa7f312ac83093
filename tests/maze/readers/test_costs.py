"""Numbers are read as costs only where they are costs."""

import numpy as np
import pytest
from maze_texts import load, random_blocks

import mazerender as mr


def test_a_few_small_codes_among_0_and_1_are_no_costs():
    with pytest.raises(mr.InputError, match="codes for walls and marks"):
        load("1 1 1 3 1 1\n1 0 0 0 0 1\n1 0 4 1 0 1\n1 1 0 0 4 0")


def test_a_wall_that_is_no_cost_keeps_the_costs(cli):
    for wall in "-1", "-9", "X":
        maze = load("0,1,3\n3,W,2\n2,W,4".replace("W", wall), wall=wall)
        assert mr.solve(maze, "dijkstra")[0].cost == 10
    with pytest.raises(mr.InputError, match="line 2, column 3: 0 is no cost"):
        load("1,1,3\n3,-1,0\n2,-1,4", wall=-1)
    assert mr.solve(load("0,0,2\n0,-1,0\n0,-1,3", wall=-1), "dijkstra")[0].cost == 4
    assert "floor: 0, 2, 3" in cli("solve --maze maze.txt --wall -1").out


def test_a_wall_above_all_costs_keeps_them():
    maze = load("1,2,3\n3,99,2\n1,99,3", wall=99)
    assert maze.to_array().tolist() == [[1, 2, 3], [3, 0, 2], [1, 0, 3]]


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", ""])
def test_cost_grids_round_trip(separator):
    for seed in range(15):
        walls, start, goal = random_blocks(seed)
        costs = (
            np.random.default_rng(seed).choice(
                [1, 4, 9] if not separator else [1, 2.5, 40], walls.shape
            )
            * ~walls
        )
        rows = [separator.join(f"{cost:g}" for cost in row) for row in costs]
        text = "\n".join(rows).replace(".", "," if separator == ";" else ".")
        graph = load(text, start=start, goal=goal).to_graph()
        assert set(graph) == {(x, y) for y, x in np.argwhere(~walls).tolist()}
        assert all(
            cost == costs[y, x] for moves in graph.values() for (x, y), cost in moves.items()
        )


@pytest.mark.parametrize("seed", range(40))
def test_plain_cost_grids_need_no_option(seed):
    random = np.random.default_rng(seed)
    choices = [[1, 5], [1, 3, 9], range(1, 10), [0, 1, 1, 1, 2, 4, 8]][seed % 4]
    costs = random.choice(choices, random.integers(6, 20, 2))
    if seed % 8 == 0:  # a swamp in a meadow
        costs[:2] = costs[-2:] = costs[:, :2] = costs[:, -2:] = 1
        costs[2:-2, 2:-2] = 5
    np.savetxt("costs.csv", costs, "%d", ",")
    assert np.array_equal(mr.load("costs.csv").to_array(), costs)
