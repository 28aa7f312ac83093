import csv
import os
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path

import course
import networkx as nx
import numpy as np
import pytest
from oracles import assert_tidy, block_digraph, shapes_of, texts_of

import mazerender as mr
from mazerender.frames.shapes import Rectangle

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


SCRIPT = """
import os, time
import mazerender as mr

def slow(graph, start, goal):
    open(f"pid{{os.getpid()}}", "w").close()
    print("noise")
    time.sleep(0.02)

rows = mr.compare(algos=["astar", slow], size=5, seed=3, runs={runs}).rows()
open("steps", "w").write(str([row["expanded"] for row in rows[::2]]))
"""


def test_workers_need_no_main_guard_and_give_the_same_rows():
    Path("script.py").write_text(SCRIPT.format(runs=40))
    subprocess.run([sys.executable, "script.py"], check=True, capture_output=True)
    steps = [mr.solve(mr.generate(size=5, seed=s), "astar")[0].expanded for s in range(3, 43)]
    assert Path("steps").read_text() == str(steps) and len(list(Path().glob("pid*"))) > 1


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_leaves_no_worker():
    Path("script.py").write_text(SCRIPT.format(runs=5000))
    with subprocess.Popen([sys.executable, "script.py"], stderr=subprocess.DEVNULL) as script:
        while script.poll() is None and len(list(Path().glob("pid*"))) < 2:
            time.sleep(0.02)
        script.send_signal(signal.SIGINT)
        assert script.wait(20) != 0
    for file in Path().glob("pid*"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.name[3:]), 0)


def test_a_failure_names_its_maze(monkeypatch):
    monkeypatch.setattr("mazerender.trace.pool._WORTH_A_POOL", 0)
    monkeypatch.setattr("mazerender.trace.pool._SECONDS_A_PART", 0)
    bad = mr.generate(size=6, seed=14).to_graph()

    def picky(graph, start, goal):
        assert {cell: dict(graph[cell]) for cell in graph} != bad

    with pytest.raises(mr.SolverError, match="on maze 14: picky raised AssertionError"):
        mr.compare(algos=picky, size=6, seed=10, runs=8).rows()


@pytest.mark.parametrize("resolution", ["1080p", "vertical", "square"])
@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_the_chart_is_tidy(resolution, language):
    options = {"resolution": resolution, "language": language, "size": 5, "runs": 4, "seed": 1}
    drawing = mr.compare("prim,random", ["all", course.lists], **options)._drawing
    assert_tidy(drawing.scene, drawing.size, drawing.style.typesetter, [0])


def test_the_chart_states_the_figures():
    comparison = mr.compare(algos="astar,best-first,bfs", size=10, runs=21, seed=2)
    scene, palette = comparison._drawing.scene, comparison._drawing.style.palette
    texts, solvers = texts_of(scene), comparison.solvers
    boxes = {
        ink: [s.box for s in shapes_of(scene) if isinstance(s, Rectangle) and s.ink == palette[ink]]
        for ink in ("text", "faint", "good", "warning")
    }
    axis = next(box for box in boxes["faint"] if box.width > 200)
    top = max(row["expanded"] for row in comparison.rows())
    for solver, line in zip(solvers, boxes["text"], strict=False):
        assert {f"{solver.expanded.median}", f"{solver.optimal_share:.0%}"} <= set(texts)
        assert (line.x - axis.x) / axis.width == pytest.approx(solver.expanded.median / top, 0.03)
    shown = boxes["warning"][0].width / boxes["good"][0].width
    assert shown == pytest.approx(solvers[1].optimal_share, abs=0.01) and len(boxes["good"]) == 2
    assert f"A* took the fewest steps: a median of {solvers[0].expanded.median}." in " ".join(texts)


def test_a_film_can_end_on_it():
    Path("a.toml").write_text(
        "version = 1\n[[mazes]]\nsize = '5'\n[[segments]]\nkind = 'race'\n"
        "[[segments]]\nkind = 'compare'\nruns = 6\n[[outputs]]\npath = 'a.gif'\nfps = 1"
    )
    last = mr.render("a.toml").outputs[0].chapters[-1]
    assert last.title == "Over 6 mazes" and "best route" in last.takeaway
