import hashlib
from collections import Counter
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, lowest_cost, texts_of
from PIL import Image, ImageDraw

import mazerender as mr
from mazerender.spec.catalog import GENERATORS
from mazerender.trace.carving import ACTIVE, DONE

PERFECT = [name for name in GENERATORS if name not in ("random", "obstacles")]
GENERAL = [name for name in PERFECT if not GENERATORS[name].rectangular]


def passages(maze):
    return digraph(maze).to_undirected()


def outline(draw_on, name="mask.png", mode="RGB", page="white"):
    image = Image.new(mode, (200, 120), page)
    draw_on(ImageDraw.Draw(image))
    image.save(name)
    return name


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
    assert carving.active_counts()[1:-1].tolist() == [depths[head] + 1 for head in heads[:-1]]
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


@pytest.mark.parametrize("shape", ["hex", "circle"])
def test_the_default_estimate_is_never_too_high(shape):
    from mazerender.trace.solvers.heuristics import estimate

    maze = mr.generate("prim:loops=1", size=27, shape=shape, seed=1)
    graph, inner = digraph(maze), maze._study.maze
    points = inner.grid.points(range(inner.grid.count))
    for goal in range(0, len(points), 37):
        true = nx.shortest_path_length(graph, points[goal])
        assert (estimate(inner, "auto", [goal]) <= [true[point] for point in points]).all()


@pytest.mark.parametrize("shape", ["hex", "circle"])
def test_solvers_agree_with_networkx_on_every_shape(shape):
    for seed in range(8):
        maze = mr.generate("random:chance=0.4", size=13, shape=shape, seed=seed, terrain=True)
        best = lowest_cost(digraph(maze), maze.start, maze.goals)
        assert [result.cost for result in mr.solve(maze, "astar,dijkstra,astar:bidirectional")] == [
            best
        ] * 3


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
@pytest.mark.parametrize("name", GENERAL)
def test_a_mask_in_pieces_is_joined_into_one_tree(name, shape):
    mask = outline(lambda draw: [draw.ellipse((x, 30, x + 50, 90), "navy") for x in (5, 75, 145)])
    maze = mr.generate(name, size=40, mask=mask, seed=1, shape=shape)
    assert nx.is_tree(passages(maze))
    assert "3 pieces joined" in maze._study.origin


@pytest.mark.parametrize(
    ("mode", "page", "ink"),
    [("RGB", "white", "black"), ("RGB", "black", "white"), ("RGBA", (0, 0, 0, 0), "white")],
)
def test_a_maze_takes_its_masks_outline(mode, page, ink):
    def letter_l(draw):
        draw.rectangle((50, 10, 89, 109), ink)
        draw.rectangle((50, 70, 149, 109), ink)

    maze = mr.generate(size=10, mask=outline(letter_l, mode=mode, page=page), seed=1)
    assert set(maze.to_graph()) == {(x, y) for x, y in np.ndindex(10, 10) if x < 4 or y >= 6}
    assert (maze.start, maze.goals) == ((0, 0), [(9, 9)])


def test_a_blank_mask_is_explained():
    with pytest.raises(mr.InputError, match="shows no shape"):
        mr.generate(mask=outline(lambda draw: None))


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
