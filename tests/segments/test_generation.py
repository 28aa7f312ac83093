"""What is shown and said while mazes are generated."""

from pathlib import Path

import networkx as nx
import pytest
from oracles import digraph, passages, scene_of, texts_of

import mazerender as mr


@pytest.mark.parametrize("layout", ["generation", "scoreboard"])
def test_a_generator_with_loops_says_so_beside_one_without(layout):
    Path("a.toml").write_text(
        "version = 1\nseed = 1\n"
        'mazes = [{generator = "prim"}, {generator = "division:loops=0.2"}]\n'
        f'segments = [{{kind = "{layout}"}}]\noutputs = [{{path = "a.svg"}}]'
    )
    mr.render("a.toml")
    assert "Division loops=0.2" in Path("a.svg").read_text()


def test_the_generation_layout_ends_by_comparing_the_mazes():
    mazes = [mr.generate(name, size=9, seed=1) for name in ("prim", "kruskal")]
    clip = mr.video(mazes, layout="generation")
    assert [chapter.title for chapter in clip.chapters] == ["Generation", "Scoreboard"]
    *_, board = clip._film.scenes()
    numbers = [text for text in texts_of(board, 200) if text.isdecimal()]
    expected = []
    for maze in mazes:
        graph = passages(maze)
        expected += [
            sum(degree == 1 for _, degree in graph.degree),
            nx.shortest_path_length(graph, (0, 0), (8, 8)),
        ]
    assert numbers == list(map(str, expected))


def test_the_shortest_route_of_a_maze_counts_moves_and_not_costs():
    mazes = [mr.generate(name, seed=1, terrain=True) for name in ("random", "prim:loops=0.3")]
    shown = texts_of(scene_of(mr.video(mazes, layout="generation"), 1), 10**6)
    for maze in mazes:
        assert str(nx.shortest_path_length(digraph(maze), maze.start, maze.goals[0])) in shown
