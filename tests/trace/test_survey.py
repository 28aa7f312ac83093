"""A comparison over many mazes agrees with solving each of them."""

import csv
import statistics
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from oracles import block_digraph

import mazerender as mr

SOMETIMES_CUT = "random:chance=0.4:solvable=false"


def test_each_row_is_what_solve_gives(cli):
    line = f"compare --generator {SOMETIMES_CUT} --size 6 --terrain --runs 25 --seed 40 -o runs.csv"
    solvers = cli.report(line, "--algos", "all,bfs:name==1+1")["solvers"]
    rows = list(csv.DictReader(Path("runs.csv").read_text().splitlines()))
    results = [
        (seed, result)
        for seed in range(40, 65)
        for result in mr.solve(
            mr.generate(SOMETIMES_CUT, size=6, terrain=True, seed=seed), "all,bfs:name==1+1"
        )
    ]
    assert {result.found for _, result in results} == {True, False}
    for row, (seed, result) in zip(rows, results, strict=True):
        assert (row["seed"], row["algorithm"]) == (str(seed), result.algorithm)
        for key in "expanded", "moves", "cost", "optimal":
            assert row[key] == str(getattr(result, key)).lower().replace("none", "")
    for solver in solvers:
        own = [result for _, result in results if result.algorithm == solver["algorithm"]]
        routed = [result for result in own if result.found]
        assert solver["runs"] == 25
        assert solver["optimal_share"] == statistics.mean(result.optimal for result in routed)
        for key, among in ("expanded", own), ("cost", routed):
            values = [getattr(result, key) for result in among]
            p10, *_, p90 = statistics.quantiles(values, n=10, method="inclusive")
            middle = {"mean": statistics.mean(values), "median": statistics.median(values)}
            assert solver[key] == pytest.approx({**middle, "p10": p10, "p90": p90})


def test_a_table_alone_writes_nothing_and_text_stays_text(cli):
    assert "3 runs from seed 5" in cli("compare --size 4 --runs 3 --seed 5").out
    assert not list(Path().iterdir())
    Path("=cmd.py").write_text("def f(graph, start, goal): pass")
    mr.compare(algos="=cmd.py:f", size=3, runs=1).save("runs.csv")
    assert ",'=cmd.py:f," in Path("runs.csv").read_text()
    Path("maze.txt").write_text("S..\n.#.\n..G")
    assert "use solve" in cli.refusal("compare --maze maze.txt")
    assert "2,000,000,000" in cli.refusal("compare --size 200 --runs 100000")


def test_a_scenario_counts_agreements_with_its_published_costs(cli):
    floor = np.random.default_rng(1).random((8, 8)) > 0.2
    graph = block_digraph(floor.astype(int), diagonal=True)
    rows = "\n".join("".join(row) for row in np.where(floor, ".", "@"))
    Path("a.map").write_text(f"type octile\nheight 8\nwidth 8\nmap\n{rows}\n")
    start = max(graph, key=graph.degree)
    costs = list(nx.single_source_dijkstra_path_length(graph, start).items())[-12:]
    lines = [
        f"0\ta.map\t8\t8\t{start[0]}\t{start[1]}\t{x}\t{y}\t{cost + (index == 3):.4f}"
        for index, ((x, y), cost) in enumerate(costs)
    ]
    Path("a.scen").write_text("\n".join(["version 1", *lines]))
    assert "11 of 12 as published" in cli("compare --maze a.map --scenario a.scen --algos a*").out
    sample = mr.compare(algos="dijkstra", maze="a.map", scenario="a.scen", runs=2).rows()
    assert [row["problem"] for row in sample] == [1, 12]
    assert [row["cost"] for row in sample] == pytest.approx([costs[0][1], costs[-1][1]])
