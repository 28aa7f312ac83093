"""Graph files as people have them give one graph, or one line that names the cause."""

import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from course_graphs import SMALL, SMALL_H, random_digraph

import mazerender as mr

EDGES = [(a, b, cost) for a, near in SMALL.items() for b, cost in near.items()]
BOTH_WAYS = {
    node: {b: edge["weight"] for b, edge in near.items()}
    for node, near in nx.Graph((a, b, {"weight": cost}) for a, b, cost in EDGES).adj.items()
}
ORDER = "SABCG"


def listed(pattern, edges=EDGES):
    return "".join(pattern.format(*edge) + "\n" for edge in edges)


def matrix(separator, gap="0", heading=True, names=True):
    rows = [[a] * names + [str(SMALL[a].get(b, gap)) for b in ORDER] for a in ORDER]
    return "\n".join(separator.join(row) for row in [[""] * names + [*ORDER]] * heading + rows)


def saved(name, text):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


@pytest.mark.parametrize(
    "text",
    [
        listed("{} {} {}"),
        listed("  {}   {}  {}.0 ") + "END OF INPUT\n\n\n",
        "From,To,Cost\r\n" + listed("{},{},{}\r"),
        "My graph,,\n,,\nsource, target, weight\n" + listed('"{}", "{}", {},'),
        "sep=;\n" + listed("{};{};{},0"),
        "Week 3 search example\n" + listed("{}\t{}\t{}"),
        "# roads\n" + listed("{} {} {},0  # km"),
        listed("{} -- {} {}"),
        ",source,target,weight\n" + listed("7,{},{},{}"),
        "id;km;Nach;Von\n" + listed("7;{2};{1};{0}"),
        "Start,End,Cost,Road\n" + listed("{},{},{},A1"),
        "5\n" + listed("{} {} {}"),
        listed("{} {} {{'weight': {}}}"),
        "5 6\n" + listed("{} {} {}") + listed("{1} {0} {2}"),
        listed("{} {} {}").encode("utf-16"),
        listed("{},{},{}").encode("utf-8-sig"),
    ],
)
def test_an_edge_list_runs_both_ways(text):
    assert mr.graph(saved("g.txt", text)).to_graph() == BOTH_WAYS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.txt", listed("{} -> {} {}")),
        ("g.txt", listed("{}→{}: {}")),
        ("g.txt", listed("{1} <- {0} {2}")),
        ("g.txt", "S A 2 B 5\nA B 1 C 6\nB C 2\nC G 4\nG\n"),
        ("g.txt", "S: A 2, B 5\nA: B 1, C 6\nB: C 2\nC: G 4\n"),
        ("g.txt", matrix(" ")),
        ("g.txt", matrix(" ", gap="inf", names=False)),
        ("g.csv", matrix(",", gap="")),
        ("g.csv", "Costs\n" + matrix(";", gap="-")),
        ("g.json", json.dumps(SMALL)),
        ("g.json", json.dumps({"graph": SMALL, "heuristic": SMALL_H})),
        ("g.txt", f"graph = {SMALL}"),
        ("g.py", f"import os\nos.mkdir('ran')\ng = {SMALL}\nh = {SMALL_H}\nseen = {{'S': 0}}"),
        ("g.py", f"def f():\n  self.g = Graph({ ({a: list(SMALL[a].items()) for a in SMALL}) })"),
        ("g.py", f"g = { ({a: [[SMALL[a][b], b] for b in SMALL[a]] for a in 'SABC'}) }"),
        ("g.py", "g = dict(S=dict(A=2, B=5), A=dict(B=1, C=6), B=dict(C=2), C=dict(G=4))"),
    ],
)
def test_other_forms_run_as_written(name, text):
    assert mr.graph(saved(name, text)).to_graph() == SMALL
    assert mr.graph(name, directed=False).to_graph() == BOTH_WAYS
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "text",
    [
        "S A\nA G\n",
        "from,to\nS,A\nA,G",
        "S -- A\nA - G",
        "S A {}\nA G {}",
        "S A\nA S G\nG A",
        "3\nS A\nA G",
    ],
)
def test_edges_without_costs_cost_one(text):
    graph = mr.graph(saved("g.txt", text))
    assert graph.to_graph() == {"S": {"A": 1}, "A": {"S": 1, "G": 1}, "G": {"A": 1}}
    assert mr.solve(graph, "bfs")[0].verdict == "shortest"


def test_names_may_hold_spaces_digits_and_any_letters():
    text = "São Paulo,Route 66,2.5\nRoute 66,Köln - Süd,1\n"
    graph = mr.graph(saved("g.csv", text), start="são_paulo", goal="Köln - Süd")
    assert mr.solve(graph, "astar")[0].path == ["São Paulo", "Route 66", "Köln - Süd"]
    numbered = mr.graph(saved("n.txt", "0 1 2\n1 2 3\n2 0 9\n"), start=0, goal=2)
    assert mr.solve(numbered, "astar")[0].path == ["0", "1", "2"]
    square = mr.graph(saved("m.txt", "0 4 9\n0 0 3\n0 0 0\n"), start=0, goal=[1, 2])
    assert (square.to_graph()["0"], square.goals) == ({"1": 4, "2": 9}, ["1", "2"])


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph, nx.MultiDiGraph])
def test_graphml_and_networkx_keep_their_direction_and_attributes(kind):
    graph = kind(random_digraph(2))
    expected = {a: {b: nx.path_weight(graph, [a, b], "weight") for b in graph[a]} for a in graph}
    if graph.is_multigraph():
        graph.add_edge("A", "B", weight=99)
    for number, node in enumerate(graph):
        graph.add_node(node, h=9 - number, x=number, y=number % 3)
    nx.write_graphml(graph, "g.graphml")
    for source in graph, "g.graphml":
        read = mr.graph(source, start="A", goal="J")
        assert read.to_graph() == expected and read._study.space.given_estimates[0] == 9
        assert read._study.space.positions[2] == 2 - 2j  # y runs up in a file, and down on screen


@pytest.mark.parametrize(
    "text",
    [
        listed("{} {}", SMALL_H.items()) + "END OF INPUT",
        "Estimates\nnode;h\n" + listed("{};{},0", SMALL_H.items()),
        listed("h({}) = {}", SMALL_H.items()),
        listed("{}: {}", SMALL_H.items()).lower(),
        json.dumps(SMALL_H),
    ],
)
def test_estimates_come_in_the_same_manner(text):
    space = mr.graph(SMALL, estimates=saved("h.txt", text))._study.space
    assert dict(zip(space.names, space.given_estimates, strict=True)) == SMALL_H


@pytest.mark.parametrize(
    "text", ["S 0 1\nG -2 3.5", "name,lat,lon\nS,1,0\nG,3.5,-2", "S: (0, 1)\nG: (-2, 3.5)"]
)
def test_positions_are_x_and_then_y(text):
    space = mr.graph({"S": ["G"]}, positions=saved("at.txt", text))._study.space
    assert space.positions.tolist() == [-2 - 3.5j, -1j]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.txt", "S A 2\nA G -1", "g.txt line 2: the cost from A to G is -1; these searches need"),
        ("g.txt", "S A 2\nA G 1\nS G x", "line 3: the cost from S to G is 'x'"),
        ("g.txt", "S A 2\nS G nan", "line 2: the cost from S to G is 'nan'"),
        ("g.txt", "S A\nA G 1\nS G 4", "line 1: the edge from S to A has no cost"),
        (
            "g.txt",
            "S A 2\nA S 3\nA G 1",
            "line 2: A to S costs 3, but S to A costs 2 (line 1); take",
        ),
        (
            "g.txt",
            "S -> G 2\nS -> G 3",
            "line 2: S to G costs 3, but S to G costs 2 (line 1); keep",
        ),
        ("g.txt", "S A 2\nS New York 3\nA G 1", "line 2: cannot read 'S New York 3'"),
        ("g.txt", "S A 2\nNew York G 3\nA G 1", "line 2: cannot read 'New York G 3'"),
        ("g.txt", "from to cost\nS A 2\nA G 1 1\nA B 1", "line 3: cannot read"),
        ("g.txt", "S A 2\na G 1", "line 2: a is also spelled A"),
        ("g.txt", "S G 2\nEND OF INPUT\nS 4", "line 3 follows the end mark"),
        ("g.txt", "S;G;1,000", "the cost from S to G is '1,000'"),
        ("g.txt", "S 4\nA 2\nG 0", "line 1: 4 is a number and no name"),
        ("g.csv", "S,46.1,21.3\nG,44.4,26.1\nS,G,5", "line 1: 46.1 is a number and no name"),
        ("g.csv", "S,91,492,G,75\nG,400,327", "line 1: 91 is a number and no name"),
        ("g.txt", "0 -1\n2 0", "write 0 for no edge"),
        ("g.py", "g = {'S': ({'G': 2}, 4)}", "give h a dict of its own"),
        ("g.json", '{"nodes": [{"id": "S"}], "links": []}', "load it with networkx"),
        ("g.txt", "# nothing", "it has no edges"),
        ("g.txt", "S S 1", "no edge between two nodes"),
        ("g.txt", "  S A G\nS 0 1 0\nA 0 1\nG 0 0 0", "line 3: expected 3 costs"),
        ("g.txt", "S -> A, B\nB -> G", "line 1: cannot read"),
        ("g.txt", "0 1 2\n1 2 0\n2\n3", "could be costs or more neighbours"),
        ("g.txt", "4 3\n1 2\n2 3\n3 4", "line 1 may be an edge, or count"),
        ("g.txt", "Start: S\nGoal: G\nS: G", "line 2 seems to name the goal"),
        ("g.txt", "1 2 5 7\n2 3 4 8\n3 4 1 1\n1 4 2 2\n4 5 1 1", "line 1: cannot read"),
        ("g.csv", "from,to,km,min\nS,G,1,2", "which of km, min is the cost?"),
        ("g.py", "g = {'S': ['G']}\nh = {'S': float('inf'), 'G': 0}", "the estimate of S is inf"),
        ("g.py", "g = {'S': ['G']}\nh = {'S': 1, 'G': 0}\nh['S'] = 9", "line 3 changes h"),
        ("g.txt", "Exercise sheet 3\nS A 1\nA G 1", "line 1 may be a title"),
        ("g.txt", "S A 2km\nA G 1km", "line 1: the cost from S to A is '2km'"),
        ("g.txt", "digraph {\nS -> G [label=2];\n}", "g.txt"),
        ("g.txt", "A B 1", "no clear start or goal; give --start NAME and --goal NAME, from A, B"),
        ("g.py", "g.add_edge('S', 'G', 2)", "pass it to mr.graph"),
        ("g.py", "g = {'S': {'G': 1}", "not valid Python"),
        ("g.py", "g = {'S': {'G': 1}}\ng['G'] = {'S': 1}", "line 2 changes g"),
        ("g.py", "g = {'S': {'G': 1}}\nfor a in 'G':\n if a:\n  g[a] = {}", "line 4 changes g"),
        ("g.py", "g = {'S': ['G']}\ng.setdefault('G', []).append('S')", "line 2 changes g"),
        ("g.py", "a = {'S': ['G']}\nb = {'G': ['S']}", "several graphs (a, b)"),
        ("g.py", "g = {'S': ['G']}\nh = {'S': 1}", "no estimate for G"),
        ("g.py", "g = {'S': ['G', 'H']}\nh = {'S': 1, 'G': 1, 'H': 0}", "no clear goal"),
        ("g.json", "[1, 2", "not valid JSON"),
        ("g.graphml", "<graphml>", "not GraphML"),
        ("g.xlsx", "PK", "save the sheet as CSV"),
    ],
)
def test_a_bad_graph_gets_one_line(cli, name, text, message):
    assert message in cli.refusal("solve --graph", saved(name, text))


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("--estimates t.txt", "S 1", "t.txt: there is no estimate for Arad, G; give one"),
        (
            "--estimates t.txt",
            "S 1\nG 0\nArat 2",
            "line 3: the graph has no node 'Arat'; did you mean",
        ),
        ("--estimates t.txt", "S 1\nG x", "line 2: the estimate of G is 'x'"),
        ("--estimates t.txt", "S 1\nS 2", "line 2: S has another estimate"),
        ("--estimates t.txt", "S 0 0\nG 1 0", "line 1: expected one number for S"),
        ("--positions t.txt", "S 1 2\nG 1", "line 2: cannot read the position of G"),
        ("--start Arat", "", "--start: the graph has no node 'Arat'; did you mean Arad?"),
        ("--goal Paris", "", "--goal: the graph has no node 'Paris'; choose from Arad, G, S"),
    ],
)
def test_a_bad_table_or_end_gets_one_line(cli, option, text, message):
    saved("t.txt", text)
    assert message in cli.refusal(f"solve {option} --graph", saved("g.txt", "S Arad 1\nArad G 1"))


@pytest.mark.parametrize(
    ("text", "option", "said"),
    [
        ("S G 1", "", "an edge list; edges run both ways (--directed for one way); from S to G"),
        ("S G 1", "--directed", "edges run one way, as asked"),
        ("S -> G 1", "", "edges run one way, as written"),
        ("S -> A 1\nA -- G 1\nG -> G 1", "", "2 one way and 1 both ways; left out 1 edge from a"),
    ],
)
def test_the_summary_says_how_direction_was_taken(cli, text, option, said):
    assert said in cli(f"solve {option} --graph", saved("g.txt", text)).out


def test_a_saved_graph_reads_back(cli):
    made = mr.generate("graph:nodes=12", seed=2, directed=True, start="A", goal="F")
    made.save("g.json")
    read = mr.graph("g.json")
    assert (read.to_graph(), read.start, read.goals) == (made.to_graph(), "A", ["F"])
    assert mr.explain(read).image(2) == mr.explain(made).image(2)


def test_an_output_may_not_replace_a_table(cli):
    saved("h.csv", "S,1\nG,0")
    line = "explain --estimates h.csv -o h.csv --graph"
    assert "h.csv" in cli.refusal(line, saved("g.txt", "S G 1"))
    assert Path("h.csv").read_text() == "S,1\nG,0"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.py", "m = UndirectedGraph(dict(A=dict(X=1, Y=2)))\nstart, goal = 'X', 'Y'"),
        (
            "g.json",
            '{"directed": false, "graph": {"A": {"X": 1, "Y": 2}}, "start": "X", "end": "Y"}',
        ),
        (
            "g.py",
            "g = {'X': ['A'], 'A': ['Y']}\nc = {('X', 'A'): 1, ('Y', 'A'): 2}\n"
            "start_node = 'X'\ngoal_node = 'Y'",
        ),
        ("g.py", "g = {(0, 0): {(1, 1): 3}}\nstart = (0, 0)\ngoal = (1, 1)"),
        ("g.py", "graph = [[0, 1, 0], [0, 0, 2], [0, 0, 0]]\nsource = 0\ntarget = 2"),
        ("g.py", "g = Graph(g_dict={'S': {'G': 3}})"),
        ("g.py", "adjacent = [[0, 3], [math.inf, 0]]\nstart, goal = 0, 1"),
        ("g.txt", "S: A 1\nA: G 2\nG: None"),
    ],
)
def test_what_a_file_says_beside_its_graph_is_used(name, text):
    assert mr.solve(mr.graph(saved(name, text)), "astar")[0].cost == 3


def test_a_symmetric_matrix_is_not_taken_for_its_own_names():
    graph = mr.graph(saved("m.csv", "0,4,999\n4,0,2\n999,2,0"), start=0, goal=2)
    assert mr.solve(graph, "astar")[0].cost == 6


def test_an_attribute_that_is_not_taken_as_the_cost_is_named(cli):
    nx.write_graphml(nx.Graph([("S", "G", {"km": 5})]), "g.graphml")
    assert "each edge counts 1, since km is not called weight" in cli("solve --graph g.graphml").out


PLACES = "{0: (0, 0), 1: (1, 0), 2: (2, 0)}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Edges = [(0, 1, 4), (1, 2, 5)]\npos = {PLACES}", {0: 4, 2: 5}),
        (f"m = [[0, 4, 0], [0, 0, 5], [0, 0, 0]]\npos = {PLACES}", {2: 5}),
        (f"graph = {{0: [1, 2], 1: [0, 2], 2: [0, 1]}}\npos = {PLACES}", {0: 1, 2: 1}),
    ],
)
def test_positions_are_not_taken_for_the_graph(text, expected):
    mr.graph(saved("g.py", text), start=0, goal=2).save("g.json")
    read = json.loads(Path("g.json").read_text())
    assert read["graph"]["1"] == {str(node): cost for node, cost in expected.items()}
    assert read["positions"] == {"0": [0, 0], "1": [1, 0], "2": [2, 0]}


def test_a_dict_of_costs_leaves_an_edge_list_running_both_ways():
    text = "edges = [('S', 'A'), ('G', 'A')]\ncosts = {('S', 'A'): 2, ('G', 'A'): 3}"
    assert mr.graph(saved("g.py", text)).to_graph()["A"] == {"S": 2, "G": 3}


def test_a_dict_of_costs_gives_each_way_of_a_listed_edge_its_own():
    text = "edges = [('S', 'G')]\ncosts = {('S', 'G'): 2, ('G', 'S'): 5}"
    assert mr.graph(saved("g.py", text)).to_graph() == {"S": {"G": 2}, "G": {"S": 5}}


def test_a_goal_that_a_file_names_twice_counts_once():
    assert mr.graph(saved("g.py", "g = {'S': ['X']}\ngoals = ['X', 'X']")).goals == ["X"]


def test_a_change_in_a_function_is_no_change_to_the_graph():
    text = "graph = {'S': {'G': 3}}\ndef cut(graph):\n    graph['S'] = {}"
    assert mr.graph(saved("g.py", text)).to_graph() == {"S": {"G": 3}, "G": {}}


def test_neighbours_may_be_arrays():
    graph = mr.graph({0: np.array([1, 2]), 1: np.array([2])}, start=0, goal=2)
    assert graph.to_graph() == {"0": {"1": 1, "2": 1}, "1": {"2": 1}, "2": {}}
