"""Searches on graphs give the published answers, and agree with networkx."""

import math
from itertools import pairwise
from pathlib import Path
from random import Random

import course
import networkx as nx
import pytest
from course_graphs import CS188, SMALL, SMALL_H, random_digraph, romania, true_costs
from oracles import lowest_cost, texts_of

import mazerender as mr


@pytest.mark.parametrize(
    ("algo", "order", "route"),
    [
        ("dfs", "Start A C D Goal", "Start A C D Goal"),
        ("bfs", "Start A B D C Goal", "Start D Goal"),
        ("dijkstra", "Start A B D C Goal", "Start A C Goal"),
    ],
)
def test_berkeleys_answers(cli, algo, order, route):
    Path("cs188.py").write_text(f"graph = {CS188}")
    (maze,) = cli.report(f"explain --graph cs188.py --algos {algo} --dry-run")["mazes"]
    (result,) = maze["results"]
    assert (maze["start"], maze["goals"], maze["nodes"], maze["edges"]) == ("Start", ["Goal"], 6, 8)
    assert [step["took"] for step in result["steps"]] == order.split()
    assert result["steps"][0]["frontier"] == ["A", "B", "D"]
    assert result["path"] == route.split()


def test_the_answers_for_romania():
    greedy, astar = mr.solve(romania(), "best-first,astar")
    assert (greedy.order, greedy.cost) == (["Arad", "Sibiu", "Fagaras", "Bucharest"], 450)
    mr.explain(romania()).save("steps.csv")
    rows = [line.split(",") for line in Path("steps.csv").read_text().splitlines()[1:]]
    assert [(row[2], int(row[5])) for row in rows] == [
        ("Arad", 366),
        ("Sibiu", 393),
        ("Rimnicu Vilcea", 413),
        ("Fagaras", 415),
        ("Pitesti", 417),
        ("Bucharest", 418),
    ]
    assert rows[1][12] == "Rimnicu Vilcea; Fagaras; Timisoara; Zerind; Oradea"
    assert astar.optimal and romania().overestimates == romania().inconsistencies == []


@pytest.mark.parametrize("seed", range(40))
def test_every_solver_agrees_with_networkx(seed):
    graph = random_digraph(seed, costs=range(10) if seed % 2 else [0.1, 0.2, 0.3, 1.5])
    lowest = lowest_cost(graph, "A", ["J"])
    fewest = lowest_cost(graph, "A", ["J"], weight=None)
    # These never overestimate, and are mostly inconsistent.
    costs, random = true_costs(graph, "J"), Random(seed)
    estimates = {node: costs.get(node, 50) * random.choice([0, 0.5, 1]) for node in graph}
    by_cost = ["astar", "dijkstra", "idastar", "astar:tie=h", "dijkstra:bidirectional"]
    by_moves = ["bfs", "iddfs", "bfs:bidirectional"]
    others = ["dfs", "best-first", "beam:width=10", "astar:bidirectional"]
    maze = mr.graph(graph, start="A", goal="J", estimates=estimates)
    for result in mr.solve(maze, [*by_cost, *by_moves, *others]):
        algo = result.algorithm.removesuffix("=true")
        assert result.found == (lowest is not None), algo
        if result.found:
            cost = nx.path_weight(graph, result.path, "weight")
            assert result.cost == pytest.approx(cost)
            assert result.optimal == math.isclose(cost, lowest), algo
            assert result.optimal or algo not in by_cost
            assert result.moves == fewest or algo not in by_moves


@pytest.mark.parametrize("seed", range(15))
def test_every_fault_of_the_estimates_is_named(seed):
    graph, random = random_digraph(seed), Random(seed)
    h = {node: random.randint(0, 12) for node in graph}
    costs = true_costs(graph, "J")
    maze = mr.graph(graph, start="A", goal="J", estimates=h)
    assert {(fault.cell, fault.estimate, fault.true_cost) for fault in maze.overestimates} == {
        (node, h[node], cost) for node, cost in costs.items() if h[node] > cost
    }
    assert {(fault.cell, fault.to, fault.drop, fault.cost) for fault in maze.inconsistencies} == {
        (a, b, h[a] - h[b], cost) for a, b, cost in graph.edges(data="weight") if h[a] - h[b] > cost
    }
    (astar,) = mr.solve(maze, "astar")  # it is judged by the true cost, whatever h says
    assert astar.optimal == (astar.cost == costs["A"] if "A" in costs else None)


def test_the_summary_and_the_slide_name_the_faults(cli):
    Path("g.py").write_text(f"graph = {SMALL}\nh = {SMALL_H | {'B': 7, 'C': 5}}")
    assert cli("solve --graph g.py --algos astar,idastar").out.splitlines()[-3:] == [
        "  The table overestimates at B: h is 7, the true cost 6",
        "  The table overestimates at C: h is 5, the true cost 4",
        "  The table is inconsistent from C to G: h falls by 5, and the edge costs 4",
    ]
    slide = mr.explain(mr.graph("g.py"))._drawings[0]
    assert "At B, h is 7, but the true cost is 6." in texts_of(slide.scene)


def test_ties_and_neighbours_go_from_a_to_z():
    names = ["apple", "Berlin", "Évora", "N2", "N10", "zoo"]
    graph = mr.graph({"S": names[::-1], "zoo": ["G"]})
    for result in mr.solve(graph, "bfs,dfs,dijkstra,astar,beam:width=9"):
        assert result.order[1:3] == names[:2], result.algorithm
    assert mr.solve(graph, "bfs")[0].order[1:7] == names
    late = mr.graph({"S": {"B": 2, "C": 1}, "C": {"A": 1}, "A": {"G": 5}})
    by_name, by_age = mr.solve(late, "dijkstra,dijkstra:tie=oldest")
    assert ("".join(by_name.order), "".join(by_age.order)) == ("SCABG", "SCBAG")
    assert "ties with B on g, and comes first from A to Z" in mr.explain(late, "ucs").sentences[2]


def test_ties_by_name_work_in_a_maze_too():
    (result,) = mr.solve(mr.Maze.from_array([[0] * 3] * 3), "dijkstra:tie=name")
    assert result.order[:6] == [(0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (2, 0)]


@pytest.mark.parametrize("seed", range(10))
def test_positions_give_an_h_only_where_it_is_safe(seed):
    random = Random(seed)
    graph = random_digraph(seed)
    at = {node: (random.uniform(0, 50), random.uniform(0, 50)) for node in graph}
    for a, b in graph.edges:
        graph[a][b]["weight"] = math.ceil(math.dist(at[a], at[b]))

    def estimates():
        space = mr.graph(graph, start="A", goal="J", positions=at)._study.space
        return space.estimate(space.goals[0]).tolist()

    assert estimates() == [math.floor(math.dist(at[node], at["J"])) for node in sorted(graph)]
    graph["A"]["B"]["weight"] -= 1
    assert estimates() == [0] * 10


def test_without_estimates_the_pictures_say_that_h_is_0():
    graph = mr.graph(SMALL)
    assert "No estimates: h is 0" in texts_of(mr.explain(graph)._drawings[1].scene)
    said = texts_of(mr.still(graph, "astar,best-first,dijkstra,bfs")._drawing.scene)
    assert sum("h is 0" in text for text in said) == 2
    assert not any("h is 0" in text for text in texts_of(mr.still(romania())._drawing.scene))


def students_dijkstra(graph, start, goal):
    known = nx.DiGraph()
    for node in graph:
        known.add_weighted_edges_from((node, to, graph.cost(node, to)) for to in graph[node])
    return nx.dijkstra_path(known, start, goal)


def with_a_table(graph, heuristic, start, goal):
    known = nx.DiGraph({a: {b: {"weight": cost} for b, cost in graph[a].items()} for a in graph})
    return nx.astar_path(known, start, goal, lambda node, _: heuristic[node])


@pytest.mark.parametrize(
    "solver",
    [
        with_a_table,
        students_dijkstra,
        nx.dijkstra_path,
        course.came_from_and_costs,
        course.route_and_cost,
        course.cost_and_route,
        course.pairs,
        course.weights,
        course.berkeley_astar,
        course.aima_astar,
    ],
    ids=lambda solver: solver.__name__,
)
def test_a_users_solver_searches_a_graph_by_its_names(solver):
    two_letters = nx.relabel_nodes(random_digraph(5, range(1, 9)), lambda name: name + "2")
    for graph in romania(), mr.graph(CS188), mr.graph(two_letters, start="A2", goal="J2"):
        mine, best = mr.solve(graph, [solver, "dijkstra"])
        assert mine.cost == best.cost and mine.path[0] == graph.start
        assert all(b in graph.to_graph()[a] for a, b in pairwise(mine.path))


def test_a_route_against_an_arrow_is_refused():
    with pytest.raises(mr.SolverError, match="follows no edge at move 2, from B to A"):
        mr.solve(mr.graph(SMALL), lambda graph, start, goal: list("SBACG"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve --algos astar:jump", "square grid"),
        ("solve --algos dfs:order=URDL", "go from A to Z"),
        ("solve --algos astar:heuristic=euclidean", "give --positions"),
        ("solve --terrain", "--terrain: this is for grids"),
        ("solve --size 5", "--size: this is for grids"),
        ("solve --generator prim", "only one of"),
        ("chase", "a chase needs a grid"),
        ("video --layout generation", "only a maze is made step by step"),
        ("generate -o a.txt", "end the name in .json"),
    ],
)
def test_what_needs_a_grid_says_so(cli, line, message):
    Path("g.txt").write_text("S G 1")
    assert message in cli.refusal(f"{line} --graph g.txt")


@pytest.mark.parametrize("option", ["--directed", "--estimates h.txt", "--positions h.txt"])
def test_what_needs_a_graph_says_so(cli, option):
    assert "graph" in cli.refusal(f"solve {option}")


def test_compare_takes_every_problem_of_a_graph():
    graph = random_digraph(1)
    rows = mr.compare(graph=graph, algos="dijkstra").rows()
    costs = dict(nx.all_pairs_dijkstra_path_length(graph))
    assert {row["problem"]: row["cost"] for row in rows} == {
        f"{a} to {b}": costs[a].get(b) for a in graph for b in graph if a != b
    }
    with_estimates = mr.compare(romania(), "astar").rows()
    assert len(with_estimates) == 19
    assert all(
        row["problem"].endswith(" to Bucharest") and row["optimal"] for row in with_estimates
    )
