"""Users' own generators."""

import random
from pathlib import Path

import networkx as nx
import pytest
from oracles import digraph
from samples import USERS_CODE

import mazerender as mr


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_a_generator_is_filmed_link_by_link_and_repeats(shape):
    Path("mine.py").write_text(USERS_CODE)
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
