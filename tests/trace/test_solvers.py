"""The built-in solvers agree with networkx and with the textbook."""

import networkx as nx
import numpy as np
import pytest
from oracles import block_digraph, digraph, lowest_cost, route_cost, search_of

import mazerender as mr

MAZES = ["backtracker", "backtracker:loops=0.2", "random", "random:chance=0.3:solvable=false"]


def empty(columns, rows=None, **options):
    return mr.Maze.from_array(np.zeros((rows or columns, columns)), **options)


def order(maze, algo):
    return maze._study.maze.grid.points(search_of(maze, algo).order)


def assert_true_of(graph, maze, result):
    best = lowest_cost(graph, maze.start, maze.goals)
    assert result.found == (best is not None)
    if not result.found:
        assert (result.moves, result.cost, result.optimal) == (None, None, None)
        assert result.verdict == "no route"
        return
    assert result.path[0] == maze.start and result.path[-1] in maze.goals
    assert result.moves == len(result.path) - 1
    assert result.cost == pytest.approx(route_cost(graph, result.path))
    assert result.optimal == (result.cost == pytest.approx(best))
    assert result.optimal == (result.verdict in ("shortest", "cheapest"))
    if result.cost > 1.01 * best:
        assert result.verdict.startswith(f"{100 * (result.cost / best - 1):,.0f}% ")


@pytest.mark.parametrize("generator", MAZES)
@pytest.mark.parametrize("terrain", [False, True])
@pytest.mark.parametrize("diagonal", [False, True])
def test_routes_and_verdicts_agree_with_networkx(generator, terrain, diagonal):
    for seed in range(12):
        maze = mr.generate(generator, size=(11, 8), seed=seed, terrain=terrain, diagonal=diagonal)
        graph, results = digraph(maze), {result.algorithm: result for result in mr.solve(maze)}
        for result in results.values():
            assert_true_of(graph, maze, result)
        if results["bfs"].found:
            assert results["astar"].optimal and results["dijkstra"].optimal
            assert results["bfs"].moves == lowest_cost(graph, maze.start, maze.goals, weight=None)
        else:
            reachable = 1 + len(nx.descendants(graph, maze.start))
            assert {result.expanded for result in results.values()} == {reachable}


def test_the_last_step_takes_the_goal():
    maze = mr.generate("random", size=9, seed=1)
    for result in mr.solve(maze):
        steps = order(maze, result.algorithm)
        assert (steps[0], steps[-1]) == (maze.start, maze.goals[0])
        assert len(set(steps)) == len(steps) == result.expanded


def test_peak_frontier_counts_cells_waiting():
    # From a corner of 3 x 3, the longest diagonal waits all at once.
    assert mr.solve(empty(3), "bfs")[0].peak_frontier == 3
    assert mr.solve(empty(5, 1), "dfs")[0].peak_frontier == 1


@pytest.mark.parametrize("seed", range(5))
def test_solvers_that_should_expand_alike_do(seed):
    plain = mr.generate("random", size=12, seed=seed)
    rough = mr.generate("random", size=12, seed=seed, terrain=True, diagonal=True)
    assert order(plain, "dijkstra") == order(plain, "bfs")
    assert order(rough, "dijkstra") != order(rough, "bfs")
    assert (
        order(rough, "astar:h=0")
        == order(rough, "dijkstra")
        == order(rough, "astar:heuristic=zero")
    )
    assert order(rough, "astar:g=0") == order(rough, "best-first")


def test_dijkstra_takes_cells_in_order_of_their_true_cost():
    maze = mr.generate("random", size=12, seed=3, terrain=True, diagonal=True)
    costs = nx.single_source_dijkstra_path_length(digraph(maze), maze.start)
    assert (np.diff([costs[cell] for cell in order(maze, "dijkstra")]) > -1e-9).all()


@pytest.mark.parametrize(
    ("algo", "first_moves"),
    [
        ("dfs", [(2, 3), (2, 4), (3, 4)]),
        ("dfs:order=RDLU", [(3, 2), (4, 2), (4, 3)]),
        ("dfs:order=uldr", [(2, 1), (2, 0), (1, 0)]),
    ],
)
def test_depth_first_follows_its_order(algo, first_moves):
    assert order(empty(5, start=(2, 2)), algo)[1:4] == first_moves


def test_astar_takes_the_cheap_way_on_weighted_cells():
    maze = mr.Maze.from_array([[1, 2, 1, 1], [1, 1, 1, 1]], start=(0, 0), goal=(3, 0))
    assert mr.solve(maze, "astar")[0].cost == 4


@pytest.mark.parametrize("size", [2, 7, 30])
def test_astar_breaks_ties_towards_the_goal(size):
    assert mr.solve(empty(size), "astar")[0].expanded == 2 * size - 1


def test_ties_survive_sums_of_diagonals():
    result = mr.solve(empty(40, 17, diagonal=True), "astar")[0]
    assert result.expanded == result.moves + 1 == 40


def test_a_second_search_finds_what_the_first_did():
    maze = mr.generate(size=8, seed=2)
    before = maze.to_graph()
    first, second = mr.solve(maze, "bfs"), mr.solve(maze, "bfs:bidirectional=false")
    assert first[0].path == second[0].path != []
    assert maze.to_graph() == before


def test_manhattan_with_diagonals_is_flagged_and_the_default_is_not():
    misses = 0
    for seed in range(25):
        maze = mr.generate("random:chance=0.7", size=12, seed=seed, diagonal=True)
        default, manhattan, octile = mr.solve(
            maze, "astar,astar:heuristic=manhattan,astar:heuristic=diagonal"
        )
        assert default.optimal and not default.may_overestimate and not octile.may_overestimate
        assert manhattan.may_overestimate
        misses += not manhattan.optimal
    assert misses


@pytest.mark.parametrize("heuristic", ["manhattan", "euclidean", "octile", "chebyshev", "zero"])
@pytest.mark.parametrize("weight", [0.5, 1, 1.3, 3])
@pytest.mark.parametrize("options", [{}, {"diagonal": True}, {"shape": "hex"}, {"shape": "circle"}])
def test_a_setting_that_is_not_flagged_finds_the_lowest_cost(heuristic, weight, options):
    for seed in range(4):
        maze = mr.generate("random:chance=0.6", size=9, seed=seed, terrain=seed > 1, **options)
        (result,) = mr.solve(maze, f"astar:h={weight}:heuristic={heuristic}")
        assert result.optimal or result.may_overestimate or result.inconsistent


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("costly", [False, True])
def test_variants_that_promise_the_lowest_cost_keep_it(diagonal, costly):
    random = np.random.default_rng(4)
    algos = ["astar", "astar:bidirectional", "dijkstra:bidirectional"] + ["astar:jump"] * (
        not costly
    )
    for _ in range(60):
        shape = random.integers(2, 13, 2)
        costs = random.choice([0.5, 2, 7], shape) if costly else np.full(shape, 2.0)
        costs[random.random(shape) < random.uniform(0, 0.4)] = 0
        start, goal = (tuple(random.integers(shape[::-1]).tolist()) for _ in range(2))
        costs[start[::-1]] = costs[goal[::-1]] = 2
        maze = mr.Maze.from_array(costs, start=start, goal=goal, diagonal=diagonal)
        graph = block_digraph(costs, diagonal)
        *lowest, fewest, greedy = mr.solve(
            maze, [*algos, "bfs:bidirectional", "greedy:bidirectional"]
        )
        for result in *lowest, fewest, greedy:
            assert_true_of(graph, maze, result)
        assert all(result.optimal for result in lowest if result.found)
        assert fewest.moves == lowest_cost(graph, start, [goal], weight=None)


@pytest.mark.parametrize("algo", ["astar", "dijkstra"])
def test_bidirectional_routes_do_not_bend_on_an_empty_grid(algo):
    maze = empty(14, 9, start=(1, 4), goal=(12, 4), diagonal=True)
    assert mr.solve(maze, f"{algo}:bidirectional=true")[0].path == [(x, 4) for x in range(1, 13)]


def test_jumping_expands_fewer_cells():
    blocks = np.zeros((30, 30))
    blocks[:25, 15] = 1
    plain, jumping = mr.solve(
        mr.Maze.from_array(blocks, goal=(29, 0), diagonal=True), "astar,astar:jump"
    )
    assert jumping.cost == plain.cost and jumping.expanded < plain.expanded / 10


@pytest.mark.parametrize("options", [{}, {"shape": "hex"}])
def test_jumping_is_refused_off_block_grids(options):
    with pytest.raises(mr.InputError, match="grid of blocks"):
        mr.solve(mr.generate(size=5, **options), "astar:jump=true")


@pytest.mark.parametrize("algo", ["bfs", "dijkstra", "astar", "greedy"])
def test_two_fronts_explore_no_cell_twice(algo):
    for size in (5, 1), (6, 1), (1, 1), (9, 7):
        maze = mr.generate(size=size, seed=size[0])
        (result,) = mr.solve(maze, f"{algo}:bidirectional")
        assert result.found and len(set(result.order)) == result.expanded
