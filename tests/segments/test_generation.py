"""What is shown and said while mazes are generated."""

from pathlib import Path

import networkx as nx
import pytest
from oracles import colour_of_shape, digraph, passages, scene_of, texts_of
from samples import DARK

import mazerender as mr
from mazerender.frames.shapes import Rectangle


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


def test_the_chart_grows_with_the_steps_to_the_peak_of_its_number():
    clip = mr.video(mr.generate("backtracker", size=(12, 8), seed=1), layout="generation")
    scene, ink = scene_of(clip), DARK.second[1]

    def heights(frame):
        shapes = (shape for source in scene.live for shape in source(frame))
        return [
            s.box.height
            for s in shapes
            if isinstance(s, Rectangle) and colour_of_shape(clip, s) == ink
        ]

    depth = nx.eccentricity(digraph(mr.generate("backtracker", size=(12, 8), seed=1)), (0, 0)) + 1
    assert 0 < len(heights(len(clip) * 6 // 10)) < len(heights(len(clip) - 1)) > 30
    assert any(getattr(shape, "text", "").endswith(f"up to {depth}") for shape in scene.fixed)
    assert max(heights(len(clip) - 1)) > 5 * heights(len(clip) - 1)[0]


def test_the_shortest_route_of_a_maze_counts_moves_and_not_costs():
    mazes = [mr.generate(name, seed=1, terrain=True) for name in ("random", "prim:loops=0.3")]
    shown = texts_of(scene_of(mr.video(mazes, layout="generation"), 1), 10**6)
    for maze in mazes:
        assert str(nx.shortest_path_length(digraph(maze), maze.start, maze.goals[0])) in shown
