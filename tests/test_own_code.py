import json
import random
import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import course
import networkx as nx
import numpy as np
import pytest
from oracles import digraph, pixels_of, scene_of, texts_of

import mazerender as mr
from mazerender.spec.theme import load_theme

TWINS = {
    "bfs": "came_from mapping without_start berkeley aima_fourth visits_then_parents in_numpy",
    "dijkstra": "came_from_and_costs route_and_cost cost_and_route costs_then_parents "
    "pairs pairs_with_a_full_table weights",
    "astar": "berkeley_astar aima_astar",
}
MINE = """
import random
def h(cell, goal): return 3 * abs(cell[0] - goal[0])
def fair(cell, goal): return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
def silent(cell, goal): pass
def carve(grid, rng):
    seen, stack = {grid.cells[0]}, [grid.cells[0]]
    while stack:
        fresh = [cell for cell in grid.neighbors(stack[-1]) if cell not in seen]
        if fresh:
            grid.link(stack[-1], other := random.choice(fresh))
            seen.add(other)
            stack.append(other)
        else:
            stack.pop()
if __name__ == "__main__":
    raise SystemExit("not run")
"""


def mazes():
    yield from (mr.generate(size=size, seed=1) for size in [1, (2, 1), (1, 3)])
    for seed, shape in enumerate(["square", "square", "hex", "circle"] * 3):
        generator = "random:chance=0.35:solvable=no" if seed % 3 else "prim:loops=0.3"
        options = {"terrain": seed % 2 == 0, "diagonal": seed % 8 == 1, "shape": shape}
        yield mr.generate(generator, size=7, seed=seed, **options)


@pytest.mark.parametrize("twin, name", [(t, n) for t in TWINS for n in TWINS[t].split()])
def test_a_twin_of_any_shape_takes_the_same_steps(twin, name):
    for maze in mazes():
        ours, theirs = mr.solve(maze, [twin, getattr(course, name)])
        assert (theirs.order, theirs.cost) == (ours.order, ours.cost)


@pytest.mark.parametrize(
    "function", [nx.astar_path, nx.dijkstra_path, nx.bidirectional_dijkstra, nx.shortest_path]
)
def test_networkx_runs_as_it_is(function):
    for maze in mazes():
        dijkstra, bfs, theirs = mr.solve(maze, ["dijkstra", "bfs", function])
        if function is nx.shortest_path:
            assert theirs.moves == bfs.moves
        else:
            assert theirs.cost == dijkstra.cost
        if function in (nx.astar_path, nx.dijkstra_path):
            assert theirs.order == dijkstra.order


@pytest.mark.parametrize(
    "function", [course.lists, course.lists_to_a_deque, course.array, course.marking]
)
def test_a_grid_solver_is_counted_by_its_reads_and_never_ranked(function):
    for seed in range(12):
        thin = mr.generate("random:chance=0.4:solvable=no", size=(8, 5), seed=seed)
        for maze in thin, mr.Maze.from_array(thin.to_array(), start=(1, 1), goal=(15, 9), wall=1):
            report = mr.gif(maze, ["bfs", function]).save(dry_run=True).mazes[0]
            bfs, theirs = report.results
            assert theirs.found == bfs.found and theirs.counts == "reads"
            assert report.winners == (["bfs"] if bfs.found else [])
            if function is not course.marking:
                assert theirs.moves == bfs.moves
                assert theirs.order[: bfs.expanded] == bfs.order
    texts = texts_of(scene_of(clip := mr.gif(maze, ["bfs", function])), len(clip) - 1)
    assert any(text.startswith(f"{theirs.expanded} cell") and "read" in text for text in texts)


def test_long_searches_that_end_are_not_stopped():
    depth = sys.getrecursionlimit()
    (deep,) = mr.solve(mr.generate(seed=3), course.deepening)
    assert deep.optimal and deep.expanded > 60_000
    (long,) = mr.solve(mr.generate("backtracker", size=60, seed=1), course.marking)
    assert 2 * long.moves > depth == sys.getrecursionlimit()


def test_a_grid_solver_that_circles_is_stopped(monkeypatch):
    monkeypatch.setattr("mazerender.limits.OWN_STEPS", 100)

    def circles(grid, start, goal):
        while grid[start[0]][start[1]] == 0:
            pass

    with pytest.raises(mr.InputError, match="was stopped"):
        mr.solve(mr.generate(size=3, seed=1), circles)


def test_a_failure_names_the_shape_and_takes_settles_it():
    maze = mr.Maze.from_array(np.zeros((3, 4)))

    def blind(grid, start, goal):
        return [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]

    with pytest.raises(mr.InputError, match=r"called as f\(graph, start, goal\).*takes=.*grid"):
        mr.solve(maze, blind)
    assert mr.solve(maze, [mr.solver(blind, takes="grid", name="a: b")])[0].optimal
    with pytest.raises(mr.SolverError, match=r"ZeroDivisionError.*called as f\(problem\)"):
        mr.solve(maze, lambda problem: 1 / 0)
    with pytest.raises(mr.InputError, match="has no `parent`"):
        mr.solve(maze, lambda problem: SimpleNamespace(state=problem.goal))
    with pytest.raises(mr.InputError, match="name the function"):
        mr.solve(maze, "mine.py:takes=grid")
    with pytest.raises(mr.InputError, match=r"called as f\(graph"):
        mr.solve(maze, [mr.solver(course.lists, takes="graph")])


def test_each_students_file_imports_its_own_neighbours():
    for folder, answer in ("ann", "['East']"), ("bo", "[]"):
        Path(folder).mkdir()
        Path(folder, "util.py").write_text(f"ANSWER = {answer}")
        Path(folder, "s.py").write_text("def f(p):\n    import util\n    return util.ANSWER")
    results = mr.solve(mr.generate(size=(2, 1)), "ann/s.py:f,bo/s.py:f:takes=problem")
    assert [result.found for result in results] == [True, False] and "util" not in sys.modules


def test_the_wrong_turn_is_the_last_cell_on_any_best_route():
    seen = 0
    for maze in mazes():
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
    def detour(graph, start, goal):
        return [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1), (3, 0), (4, 0)]

    maze, theme = mr.Maze.from_array(np.zeros((2, 5)), goal=(4, 0)), load_theme("dark")
    image = mr.snapshot(maze, detour, bare=True)
    for colour, (left, right) in (theme.enemy, (1, 2)), (theme.good, (1.5, 4.5)):
        rows, columns = np.nonzero(pixels_of(image, colour))
        assert left <= 5 * columns.min() / image.width < 5 * columns.max() / image.width <= right
        assert rows.max() < image.height / 2
    assert not pixels_of(mr.snapshot(maze, detour, at=0, bare=True), theme.good).any()
    (chapter,) = mr.gif(maze, detour).save(dry_run=True).outputs[0].chapters
    assert "leaves every best route at (1,\xa00)" in chapter.takeaway


def test_a_heuristic_that_overestimates_is_caught(cli):
    Path("mine.py").write_text(MINE)
    maze = mr.generate("random", size=9, seed=4)
    ours, fair, high = mr.solve(maze, "astar,astar:heuristic=mine.py:fair,a*:heuristic=mine.py:h")
    assert fair.order == ours.order and not (fair.overestimate or fair.may_overestimate)
    found = high.overestimate
    assert found.estimate == 3 * (8 - found.cell[0]) > found.true_cost
    assert found.true_cost == nx.shortest_path_length(digraph(maze), found.cell, (8, 8))
    said = cli("solve --generator random --size 9 --seed 4 --algos astar:heuristic=mine.py:h:g=1")
    assert f"at {found.cell}: h is {found.estimate}, the true cost {found.true_cost}" in said.out
    with pytest.raises(mr.InputError, match=r"gave None for \(0, 0\); return a number"):
        mr.solve(maze, "beam:heuristic=mine.py:silent")


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_a_generator_is_filmed_link_by_link_and_repeats(shape):
    Path("mine.py").write_text(MINE)
    state = random.getstate()
    first, again, other = (
        mr.generate("mine.py:carve", size=6, seed=seed, shape=shape) for seed in (1, 1, 2)
    )
    assert first.to_graph() == again.to_graph() != other.to_graph() and random.getstate() == state
    graph = digraph(first).to_undirected()
    assert nx.is_tree(graph) and first._study.carving.steps == len(graph.edges)
    clip = mr.gif([first, mr.generate("prim", size=6, shape=shape)], layout="generation")
    assert (
        clip.save(dry_run=True)
        .outputs[0]
        .chapters[0]
        .takeaway.startswith("carve: The maze is perfect")
    )


def test_a_generators_loops_and_parts_are_counted():
    def scatter(grid, rng):
        for cell in grid.cells:
            grid.link(cell, rng.choice(grid.neighbors(cell)))
            grid.link(cell, rng.choice(grid.neighbors(cell)))

    for seed in range(8):
        maze = mr.generate(scatter, size=7, seed=seed)
        graph, report = digraph(maze).to_undirected(), maze.save("maze.json").mazes[0]
        assert report.loops == len(nx.cycle_basis(graph))
        assert report.parts == nx.number_connected_components(graph)
    with pytest.raises(mr.SolverError, match="are not neighbours"):
        mr.generate(lambda grid, rng: grid.link((0, 0), (2, 0)))


@pytest.mark.parametrize(
    "generator, algos", [("mine.py:carve", "bfs"), ("prim", "astar:heuristic=mine.py:h")]
)
def test_a_storyboard_runs_code_only_when_allowed(generator, algos):
    Path("course").mkdir()
    Path("course/mine.py").write_text(f"open('ran', 'w').close()\n{MINE}")
    Path("course/a.toml").write_text(
        f"version = 1\n[[mazes]]\nsize = '4'\ngenerator = {json.dumps(generator)}\n"
        f"[[segments]]\nkind = 'race'\nalgos = '{algos}'\n[[outputs]]\npath = 'a.png'"
    )
    with pytest.raises(mr.InputError, match="--allow-code"):
        mr.render("course/a.toml")
    assert not Path("ran").exists()
    mr.render("course/a.toml", allow_code=True)
    assert Path("ran").exists() and Path("course/a.png").exists()
