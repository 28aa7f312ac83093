"""Where a user's route leaves every best route."""

from itertools import pairwise

import course
import networkx as nx
import numpy as np
import pytest
from oracles import digraph, pixels_of
from samples import varied_mazes

import mazerender as mr
from mazerender.spec.theme import load_theme


def test_the_wrong_turn_is_the_last_cell_on_any_best_route():
    seen = 0
    for maze in varied_mazes():
        graph, (result,) = digraph(maze), mr.solve(maze, course.mapping)
        assert (result.wrong_turn is None) == (result.optimal is not False)
        if result.wrong_turn:
            left = nx.shortest_path_length(graph, target=maze.goals[0], weight="weight")
            slips = [
                a
                for a, b in pairwise(result.path)
                if graph[a][b]["weight"] + left[b] > left[a] + 1e-9
            ]
            assert result.wrong_turn == slips[0] == result.better_way[0]
            cost = nx.path_weight(graph, result.better_way, "weight")
            assert cost == pytest.approx(left[slips[0]]) and result.better_way[-1] in maze.goals
            seen += 1
    assert seen >= 2


def test_the_picture_shows_the_wrong_turn():
    route = [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1), (3, 0), (4, 0)]
    detour = [mr.solver(lambda graph, start, goal: route, takes="graph")]

    maze, theme = mr.Maze.from_array(np.zeros((2, 5)), goal=(4, 0)), load_theme("dark")
    image = mr.snapshot(maze, detour, bare=True)
    for colour, (left, right) in (theme.enemy, (1, 2)), (theme.good, (1.5, 4.5)):
        rows, columns = np.nonzero(pixels_of(image, colour))
        assert left <= 5 * columns.min() / image.width < 5 * columns.max() / image.width <= right
        assert rows.max() < image.height / 2
    assert not pixels_of(mr.snapshot(maze, detour, at=0, bare=True), theme.good).any()
    (chapter,) = mr.gif(maze, detour).save(dry_run=True).outputs[0].chapters
    assert "leaves every best route at (1,\xa00)" in chapter.takeaway
