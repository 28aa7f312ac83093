"""Searches that another program recorded."""

import json
from pathlib import Path


def test_a_recorded_search_plays_and_is_checked(cli):
    events = [
        {"expand": [0, 0]},
        {"discover": [1, 0]},
        {"expand": [1, 0]},
        {"discover": [1, 1]},
        {"expand": [1, 1]},
    ]
    line = "solve --generator backtracker --size 2 --seed 1 --algos astar,run.jsonl"

    def record(*last):
        Path("run.jsonl").write_text("\n".join(map(json.dumps, [*events, *last])))

    record({"path": [[0, 0], [1, 0], [1, 1]]})
    astar, recorded = cli.report(line)["mazes"][0]["results"]
    assert recorded == astar | {"algorithm": "run.jsonl"}
    record({"path": [[0, 0], [0, 1], [1, 1]]})
    done = cli(line)
    assert done.status == 1 and "wrong route" in done.out
    assert "run.jsonl goes through a wall at move 1, from (0, 0) to (0, 1)" in done.err
    record({"visit": [0, 0]})
    assert 'run.jsonl line 6: expected {"expand"' in cli.refusal(line)
