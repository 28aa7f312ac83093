"""What a search does with an estimate and with decimal costs, and what is said of the estimate."""

from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from oracles import block_digraph, digraph, lowest_cost, reopening, search_of, tabled

import mazerender as mr


def test_astar_reopens_a_cell_for_an_admissible_but_inconsistent_estimate(cli):
    Path("a.csv").write_text("1,1,0\n2,1,9\n")
    Path("mine.py").write_text("h = lambda cell, goal: 6 * (cell == (1, 0))")
    line = "solve --maze a.csv --wall 0 --algos astar:heuristic=mine.py:h"
    on, off = cli.report(f"{line},astar:heuristic=mine.py:h:reopen=false")["mazes"][0]["results"]
    assert (on["cost"], on["reopened"], on["repeats"], on["verdict"]) == (11, 1, 1, "cheapest")
    assert (off["cost"], off["verdict"]) == (12, "9% costlier") and "reopened" not in off
    for result in on, off:
        assert result["inconsistent"] and not result["may_overestimate"]
        assert result["inconsistency"] == {"cell": [1, 0], "to": [1, 1], "drop": 6, "cost": 1}
    printed = cli(line).out
    assert "(h is inconsistent; 1 reopening)" in printed and "overestimate" not in printed
    assert "from (1, 0) to (1, 1): h falls by 6, and the move costs 1" in printed


def true_costs(graph, goals):
    return nx.multi_source_dijkstra_path_length(graph.reverse(), set(goals))


def flaws(graph, goals, h):
    """Whether h is too high anywhere, and whether it falls too fast anywhere."""
    too_high = any(h[cell] > cost + 1e-6 for cell, cost in true_costs(graph, goals).items())
    return too_high, any(h[a] - h[b] > cost + 1e-6 for a, b, cost in graph.edges(data="weight"))


@pytest.mark.parametrize("seed", range(40))
def test_an_estimate_gets_the_name_of_its_flaw_and_an_admissible_one_the_lowest_cost(seed):
    random = np.random.default_rng(seed)
    goals = [(7, 5), (7, 0)][: 1 + seed % 2]
    options = {"terrain": seed % 3 > 0, "diagonal": seed % 5 == 0, "goal": goals}
    maze = mr.generate("random:chance=0.6", size=(8, 6), seed=seed, **options)
    graph = digraph(maze)
    true, most = true_costs(graph, goals), [1, 1, 1.1, 0][seed // 2 % 4]
    h = {cell: true.get(cell, 0) * random.uniform(0, most) for cell in graph}
    too_high, uneven = flaws(graph, goals, h)
    astar, ida = mr.solve(maze, [f"{name}:heuristic={tabled(h)}" for name in ("astar", "ida*")])
    for result in astar, ida:
        assert (result.may_overestimate, result.inconsistent) == (too_high, uneven and not too_high)
        assert bool(result.overestimate) == too_high
        assert too_high or result.cost == pytest.approx(lowest_cost(graph, maze.start, goals))
    assert astar.repeats == len(astar.order) - len(set(astar.order)) <= astar.reopened


def test_a_weighted_estimate_is_said_to_overestimate_only_where_it_does():
    seen = set()
    for seed, weight in product(range(30), [1.2, 2]):
        maze = mr.generate("backtracker:loops=0.2", size=6, seed=seed, terrain=True)
        graph = digraph(maze)
        lowest = min(cost for *_, cost in graph.edges(data="weight"))
        h = {(x, y): weight * lowest * (10 - x - y) for x, y in graph}
        too_high, uneven = flaws(graph, maze.goals, h)
        closed, reopening = mr.solve(maze, f"astar:h={weight},astar:h={weight}:reopen")
        assert (closed.may_overestimate, closed.inconsistent) == (too_high, uneven and not too_high)
        assert not closed.reopened and (too_high or reopening.optimal)
        seen.add(too_high)
    assert seen == {True, False}


@pytest.mark.parametrize("seed", range(6))
def test_the_frontier_of_a_reopening_search_is_counted_as_it_is_listed(seed):
    maze, algo = reopening(seed)
    (run,) = mr.explain(maze, algo)._records.all_runs(maze.name)
    assert len(run.search.reopenings)
    for step, listed in enumerate(run.search.frontiers):
        assert np.flatnonzero(run.search.state_at(step)[1]).tolist() == sorted(c[0] for c in listed)
        assert run.search.frontier_sizes[step] == len(listed)


def test_jump_points_keep_the_lowest_cost_under_an_inconsistent_estimate():
    random = np.random.default_rng(1)
    for diagonal in [False, True] * 20:
        costs = (random.random((9, 9)) > 0.2) * 2
        costs[0, 0] = costs[8, 8] = 2
        graph = block_digraph(costs, diagonal)
        true = true_costs(graph, [(8, 8)])
        h = tabled({cell: true.get(cell, 0) * random.choice([0, 1]) for cell in graph})
        maze = mr.Maze.from_array(costs, wall=0, diagonal=diagonal)
        assert mr.solve(maze, f"astar:jump:heuristic={h}")[0].cost == pytest.approx(
            true.get((0, 0))
        )


@pytest.mark.parametrize("settings", ["bidirectional", "g=0"])
def test_what_cannot_reopen_is_refused(cli, settings):
    assert "does not combine" in cli.refusal(f"solve --size 3 --algos astar:reopen:{settings}")


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("divisor", [10, 100, 3, 0.4])
def test_the_unit_of_the_costs_changes_no_order(divisor, diagonal):
    algos = "all,ida*,beam,astar:h=1.1,astar:g=0.3:h=0.2,astar:tie=newest,astar:bidirectional"
    random = np.random.default_rng(3)
    for _ in range(25):
        costs = random.choice([1, 2, 3, 7], (4, 5))
        costs[0, 0] = 1
        whole, parted = (
            mr.solve(mr.Maze.from_array(grid, wall=0, diagonal=diagonal), algos)
            for grid in (costs, costs / divisor)
        )
        assert [result.order for result in parted] == [result.order for result in whole]
        assert [r.cost * divisor for r in parted] == pytest.approx([r.cost for r in whole])


def test_a_tie_of_decimal_sums_goes_to_the_lower_estimate():
    maze = mr.Maze.from_array([[0.3, 0.3, 0.1], [0.2, 0.2, 0.2], [0.3, 0.2, 0.3]], wall=0)
    order = mr.solve(maze, "astar")[0].order
    assert order.index((2, 1)) < order.index((0, 2))
    assert any("C2: it ties with" in sentence for sentence in mr.explain(maze).sentences)
    assert search_of(maze, "dijkstra").distance[-1] == 0.9


def test_a_weight_is_a_ratio():
    maze = mr.generate("random:chance=0.7", size=12, seed=2, terrain=True)
    plain, *others = mr.solve(maze, "astar,astar:g=0.1:h=0.1,astar:g=0.7:h=0.7")
    assert all(other.order == plain.order for other in others)


@pytest.mark.parametrize("solver", ["astar", "ida*", "greedy", "beam", "astar:bidirectional"])
@pytest.mark.parametrize("value", ["-5", "Fraction(1, 3)", "Decimal('0.5')", "10**30", "True"])
def test_any_real_number_serves_as_an_estimate(solver, value):
    imports = "from decimal import Decimal\nfrom fractions import Fraction\n"
    Path("mine.py").write_text(f"{imports}h = lambda cell, goal: {value}")
    maze = mr.generate(size=(4, 2), seed=1)
    (result,) = mr.solve(maze, f"{solver}:heuristic=mine.py:h")
    assert result.found and result.expanded < 50
    assert result.may_overestimate == (value != "-5" and solver not in ("greedy", "beam"))
    assert mr.snapshot(maze, f"{solver}:heuristic=mine.py:h").width


@pytest.mark.parametrize("value", ["10**400", "10**5000", "1e308", "float('nan')", "1j", "'3'"])
def test_what_is_no_estimate_gets_one_line(cli, value):
    Path("mine.py").write_text(f"h = lambda cell, goal: {value}")
    done = cli("solve --size 3 --algos astar:heuristic=mine.py:h")
    assert (done.status, done.err.count("\n")) == (1, 1) and "return a number" in done.err
