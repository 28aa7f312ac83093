"""The numbers f, g and h in the cells."""

import re

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, scene_of

import mazerender as mr
from mazerender.frames.shapes import Text
from mazerender.timeline.pace import Moment


def test_labels_show_g_as_it_stood_at_the_time():
    maze = mr.generate("random:chance=0.8", size=(7, 5), seed=3, terrain=True, diagonal=True)
    (view,) = scene_of(mr.video(maze, "astar:h=0.3", layout="race", labels=True)).views
    graph, order = digraph(maze), view.playback.space.grid.points(view.playback.search.order)
    assert len(view.playback.search.revisions)
    for step in range(len(order)):
        known = nx.DiGraph(graph.out_edges(order[:step], data=True))
        known.add_node(maze.start)
        costs = nx.single_source_dijkstra_path_length(known, maze.start)
        numbers = view.look.paintwork(Moment(step)).numbers.reshape(5, 7, 3)
        assert {(x, y) for y, x in np.argwhere(numbers[..., 0] >= 0)} == set(costs)
        for (x, y), cost in costs.items():
            f, g, h = numbers[y, x]
            assert g == round(cost, 1) and f == pytest.approx(g + 0.3 * h, abs=0.15)


def test_labels_are_refused_where_they_could_not_be_read(cli):
    for line in "video --labels --seed 1", "gif --labels --seed 1 --size 10x7":
        advice = re.search(r"--labels: cells of .*(--size \w+)", cli.refusal(line))[1]
        assert cli(f"{line} {advice} --dry-run").status == 0


def test_numbers_on_a_circle_leave_no_trace():
    maze = mr.generate("random", size=5, seed=2, shape="circle", terrain=True)
    clip = mr.gif(maze, "astar", labels=True, duration=3, fps=5)
    assert all(frame == clip.frame(number) for number, frame in enumerate(clip.frames()))


def test_labels_put_f_above_and_g_left_of_h():
    maze = mr.generate("random", size=(6, 4), seed=1)
    clip = mr.video(maze, "astar", layout="race", labels=True)
    (view,) = scene_of(clip).views
    moves = nx.single_source_shortest_path_length(digraph(maze), maze.start)
    for x, y in mr.solve(maze, "astar")[0].path:
        written = view.look.writing(
            view.geometry, view.moment(len(clip) - 1), np.array([6 * y + x])
        )
        texts = [shape for shape in written if isinstance(shape, Text)]
        f, *below = sorted(texts, key=lambda text: text.baseline)
        g, h = sorted(below, key=lambda text: text.x)
        assert (int(g.text), int(h.text)) == (moves[x, y], 5 - x + 3 - y)
        assert int(f.text) == int(g.text) + int(h.text)
