"""What the JSON report holds."""

import json
from pathlib import Path

from by_hand import plain_search

import mazerender as mr


def test_the_report_has_the_documented_shape(cli):
    report = cli.report("solve --size 5x1 --seed 7 --algos", " A* : H=2.0, Greedy ,breadth_first")
    (maze,) = report["mazes"]
    assert (report["version"], report["seed"], report["outputs"]) == (1, 7, [])
    assert [maze[key] for key in ("name", "columns", "rows", "start", "goals")] == [
        "backtracker",
        5,
        1,
        [0, 0],
        [[4, 0]],
    ]
    assert [result["algorithm"] for result in maze["results"]] == ["astar:h=2", "best-first", "bfs"]
    path = [[x, 0] for x in range(5)]
    expected = {
        "found": True,
        "moves": 4,
        "cost": 4,
        "optimal": True,
        "expanded": 5,
        "peak_frontier": 1,
        "path": path,
    }
    assert expected.items() <= maze["results"][0].items()


def test_the_report_holds_the_steps():
    example = mr.explain(algos="dijkstra")
    steps = json.loads(example.save("step%02d.svg").to_json())["mazes"][0]["results"][0]["steps"]
    plain = plain_search(mr.generate("obstacles", size=(8, 5), seed=7), "dijkstra", "RDLU", "h")
    assert steps == [{"took": [*c], "frontier": [[*w] for w in ws]} for c, _, ws, _ in plain]
    assert len(list(Path().glob("step*.svg"))) == len(example)


def test_the_report_has_the_outcome(cli):
    report = cli.report(
        "chase --time-limit 3 --seed 1 --duration 1 --resolution 320x180 -o chase.gif"
    )
    chase = report["mazes"][0]["chase"]
    assert (chase["outcome"], chase["moves"], len(chase["hero"]), len(chase["enemies"])) == (
        "out of time",
        3,
        4,
        5,
    )
