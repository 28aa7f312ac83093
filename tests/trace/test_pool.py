"""Worker processes give the same rows, and leave nothing behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import course
import pytest

import mazerender as mr

SCRIPT = """
import os, time
import mazerender as mr

def slow(graph, start, goal):
    open(f"pid{{os.getpid()}}", "w").close()
    print("noise")
    time.sleep(0.02 if len(graph) == 25 else 0)

algos = ["astar", mr.solver(slow, takes="graph")]
rows = mr.compare(algos=algos, size=5, seed=3, runs={runs}).rows()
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


def test_a_failure_is_a_row_of_its_maze(monkeypatch):
    monkeypatch.setattr("mazerender.trace.pool._SECONDS_WORTH_A_POOL", 0)
    monkeypatch.setattr("mazerender.trace.pool._SECONDS_A_PART", 0)
    bad = mr.generate(size=6, seed=14).to_graph()

    def picky(graph, start, goal):
        assert {cell: dict(graph[cell]) for cell in graph} != bad
        return course.mapping(graph, start, goal)

    rows = mr.compare(algos=picky, size=6, seed=10, runs=8).rows()
    assert [row["seed"] for row in rows if row["error"]] == [14]
    assert rows[4]["error"].startswith("picky raised AssertionError")
