"""The interface of what is searched: a grid keeps its promises."""

import math

import numpy as np
import pytest
from oracles import block_digraph, route_cost

import mazerender as mr
from mazerender.maze.space import OWN_ORDER, Order


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("levels", [[0, 1], [0, 0.1, 0.3, 2], range(40)])
def test_a_grid_prices_a_move_alike_in_every_form(levels, diagonal):
    costs = np.random.default_rng(1).choice(levels, (6, 7)) * 1.0
    costs[0, 0] = costs[-1, -1] = max(levels)
    space = mr.Maze.from_array(costs, wall=0, diagonal=diagonal)._study.space
    graph = block_digraph(costs, diagonal)
    expected = pytest.approx({edge: route_cost(graph, edge) for edge in graph.edges})
    cells = np.arange(space.count)

    def listed(exits, scale=1):
        moves = [(cell, *move) for cell in cells.tolist() for move in exits[cell]]
        return {tuple(space.places([a, a + offset])): cost / scale for a, offset, cost in moves}

    for order in OWN_ORDER, Order("ULDR", for_stack=True):
        assert listed(space.exits(order, "cost")) == expected
        assert listed(space.exits(order), space.cost_scale) == expected
        assert set(listed(space.exits(order, "moves")).values()) == {1}
        backward = listed(space.exits_in_reverse(order, "cost"))
        assert {edge[::-1]: cost for edge, cost in backward.items()} == expected
    starts, ends = cells.repeat(len(cells)), np.tile(cells, len(cells))
    edges = zip(space.places(starts), space.places(ends), strict=True)
    priced = dict(zip(edges, space.move_costs(starts, ends).tolist(), strict=True))
    assert {edge: cost for edge, cost in priced.items() if not math.isnan(cost)} == expected


def test_a_users_search_is_shaded_by_costs_that_count_the_diagonal():
    def breadth_first(graph, start, goal):
        came_from, queue = {start: None}, [start]
        for cell in queue:
            fresh = [other for other in graph.neighbors(cell) if other not in came_from]
            came_from.update(dict.fromkeys(fresh, cell))
            queue += fresh
        return came_from

    study = mr.Maze.from_array(np.zeros((3, 3)), diagonal=True)._study
    distance = study.run(mr.solver(breadth_first)).search.distance
    assert distance[[1, 4, 8]] == pytest.approx([1, math.sqrt(2), 2 * math.sqrt(2)])
