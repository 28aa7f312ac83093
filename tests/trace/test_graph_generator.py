"""Random graphs teach what they are chosen for."""

import networkx as nx
import pytest
from course_graphs import true_costs

import mazerender as mr


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("seed", "nodes"), [(0, 8), (1, 8), (2, 8), (3, 12), (4, 30)])
def test_the_solvers_differ_and_a_way_is_improved(seed, nodes, directed):
    maze = mr.generate(f"graph:nodes={nodes}", seed=seed, directed=directed)
    edges = [(a, b, cost) for a, near in maze.to_graph().items() for b, cost in near.items()]
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(edges)
    assert len(graph) == nodes and nx.is_planar(graph)
    assert nx.overall_reciprocity(graph) == (0 if directed else 1)

    space = maze._study.space
    h = dict(zip(space.names, space.given_estimates, strict=True))
    assert h["G"] == 0 and all(h[a] - h[b] <= cost for a, b, cost in edges)

    astar, greedy, bfs, _, dijkstra = results = mr.solve(maze, "all")
    assert astar.cost == true_costs(graph, "G")["S"] < min(greedy.cost, bfs.cost)
    assert astar.expanded < dijkstra.expanded
    assert len({tuple(result.order) for result in results}) == 5
    assert any("better way" in sentence for sentence in mr.explain(maze).sentences)


def test_a_seed_gives_one_graph():
    first, again, other = (mr.generate("graph", seed=seed).to_graph() for seed in (1, 1, 2))
    assert first == again != other


def test_a_comparison_says_if_its_graphs_were_chosen(cli):
    assert "chosen so that the solvers differ" in cli("compare --generator graph --runs 2").out
    fair = mr.compare("graph:chosen=false", "bfs", runs=20, seed=1)
    assert 0 < fair.solvers[0].optimal_share < 1
