"""The interface of what is searched: a grid keeps its promises, and a graph needs no grid."""

import json
import math
from random import Random

import networkx as nx
import numpy as np
import pytest
from oracles import block_digraph, lowest_cost, route_cost

import mazerender as mr
from mazerender.jobs.reporting import report, result_of
from mazerender.maze.space import OWN_ORDER, Description, Moves, Order, Space
from mazerender.progress import silent
from mazerender.spec.entries import Solvers
from mazerender.spec.language import load_language
from mazerender.spec.tables import MazeSpec
from mazerender.text import takeaways
from mazerender.text.rules import rules
from mazerender.text.steps import slides
from mazerender.trace.records import Records
from mazerender.trace.study import Study
from mazerender.trace.worked import Worked

ENGLISH = load_language("en")


class Network(Space):
    """A networkx graph of named nodes and one-way edges. It has no grid at all."""

    given_costs = floor = positions = description = None

    def __init__(self, graph, start, goal):
        self.graph, self.names = graph, sorted(graph)
        self.start, self.goals = self.cell_at(start), (self.cell_at(goal),)
        self.given_costs = np.unique([cost for *_, cost in graph.edges(data="weight")]) * 1.0
        self.floor = np.ones(len(graph), bool)
        self.positions = np.zeros(len(graph), complex)
        self.description = Description("square", 0, 0)

    def exits(self, order=OWN_ORDER, measure="units", graph=None):
        table = []
        for cell, name in enumerate(self.names):
            edges = sorted((graph or self.graph)[name].items(), reverse=order.for_stack)
            costs = [1 if measure == "moves" else edge["weight"] for _, edge in edges]
            offsets = [self.cell_at(other) - cell for other, _ in edges]
            table.append(list(zip(offsets, costs, strict=True)))
        return table

    def exits_in_reverse(self, order=OWN_ORDER, measure="units"):
        return self.exits(order, measure, self.graph.reverse())

    def moves_from(self, cells):
        exits = self.exits()
        moves = [(i, c + offset, cost) for i, c in enumerate(cells) for offset, cost in exits[c]]
        yield Moves(*np.array(moves, int).reshape(-1, 3).T)

    def move_costs(self, starts, ends):
        edges = zip(self.places(starts), self.places(ends), strict=True)
        costs = nx.get_edge_attributes(self.graph, "weight")
        return np.array([costs.get(edge, math.nan) for edge in edges])

    def place_array(self, cells):
        return np.array(self.names)[cells]

    def cell_at(self, place):
        return self.names.index(place)

    def name(self, cell):
        return self.names[cell]

    def estimate(self, goal):
        return np.zeros(self.count)

    def compass_order(self, order):
        return []

    def formula_of(self, heuristic):
        return None


def study_of(graph, start, goal):
    return Study(MazeSpec(name="graph"), Network(graph, start, goal))


def run_of(study, algo, frontiers=100):
    return study.run(Solvers.parse(algo)[0], frontiers=frontiers)


def random_graph(seed):
    random = Random(seed)
    graph = nx.gnp_random_graph(10, random.choice([0.15, 0.3, 0.95]), seed, directed=True)
    graph.add_edge(0, 1)
    nx.set_edge_attributes(graph, {edge: random.randint(1, 9) for edge in graph.edges}, "weight")
    return nx.relabel_nodes(graph, dict(enumerate("ABCDEFGHIJ")))


def course_graph():
    """From Berkeley's CS188, spring 2024, discussion 1."""
    edges = [
        "Start A 2",
        "Start B 3",
        "Start D 5",
        "A C 4",
        "B D 4",
        "C D 1",
        "C Goal 2",
        "D Goal 5",
    ]
    graph = nx.parse_edgelist(edges, create_using=nx.DiGraph, data=[("weight", int)])
    return study_of(graph, "Start", "Goal")


def students_dijkstra(graph, start, goal):
    known = nx.DiGraph()
    for node in graph:
        known.add_weighted_edges_from((node, to, graph.cost(node, to)) for to in graph[node])
    return nx.dijkstra_path(known, start, goal)


@pytest.mark.parametrize("seed", range(30))
def test_every_solver_agrees_with_networkx_on_one_way_edges(seed):
    graph = random_graph(seed)
    study, lowest = study_of(graph, "A", "J"), lowest_cost(graph, "A", ["J"])
    fewest = lowest_cost(graph, "A", ["J"], weight=None)
    by_cost = ["astar", "dijkstra", "idastar", "astar:bidirectional", "dijkstra:bidirectional"]
    by_moves = ["bfs", "iddfs", "bfs:bidirectional"]
    for algo in [*by_cost, *by_moves, "dfs", "best-first", "beam:width=10"]:
        run = run_of(study, algo)
        result = result_of(run)
        assert result.found == (lowest is not None), algo
        if result.found:
            cost = nx.path_weight(graph, result.path, "weight")
            assert (result.cost, result.optimal) == (cost, cost == lowest), algo
            assert cost == lowest or algo not in by_cost
            assert result.moves == fewest or algo not in by_moves
            routes = nx.all_simple_paths(graph, "A", "J")
            assert run.has_only_route == (next(routes) and next(routes, None) is None)


@pytest.mark.parametrize(
    ("algo", "order", "route"),
    [
        ("dfs", "Start A C D Goal", "Start A C D Goal"),
        ("bfs", "Start A B D C Goal", "Start D Goal"),
        ("dijkstra", "Start A B D C Goal", "Start A C Goal"),
    ],
)
def test_a_graph_gives_the_published_answers_in_its_report(algo, order, route):
    records = Records({"graph": course_graph()}, silent)
    records.runs("graph", Solvers.parse(algo), explained=True)
    (maze,) = json.loads(report([], records).to_json())["mazes"]
    (result,) = maze["results"]
    assert (maze["start"], maze["goals"], maze["dead_ends"]) == ("Start", ["Goal"], 3)
    assert [step["took"] for step in result["steps"]] == order.split()
    assert result["path"] == route.split()


def test_the_sentences_of_a_graph_name_its_nodes():
    study = course_graph()
    worked = Worked(run_of(study, "dijkstra"))
    said = [f"{slide.done} {slide.why}" for slide in slides(ENGLISH, worked)]
    assert "A, B and D" in said[1]
    assert said[-2].startswith("Goal was reached from ")
    assert said[-1].startswith("The parents lead all the way back to Start.")
    assert "Start" in rules(ENGLISH, worked)[0]
    runs = [run_of(study, "bfs"), run_of(study, "dijkstra")]
    assert takeaways.of_race(ENGLISH, runs)[0].startswith("Dijkstra wins: no other search")


def test_a_users_solver_searches_a_graph_by_its_names():
    study = course_graph()
    run = study.run(mr.solver(students_dijkstra))
    assert (study.space.places(run.search.route), run.cost) == (["Start", "A", "C", "Goal"], 8)


def test_what_needs_a_grid_says_so():
    with pytest.raises(mr.InputError, match="square grid"):
        run_of(course_graph(), "astar:jump")
    with pytest.raises(mr.InputError, match="needs a grid"):
        course_graph().run(mr.solver(students_dijkstra, takes="grid"))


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
