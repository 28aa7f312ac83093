"""A user's file runs apart: once, for a limited time, and at no cost to anything else."""

import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import course
import pytest
from oracles import ROOT, texts_of

import mazerender as mr

RIGHT = "from course import mapping as search\n"
ACCIDENTS = {
    "hangs": ("while True:\n  try: print(graph)\n  except: pass", "stopped after 0.2 s"),
    "leaves": ("os._exit(0)", "ended its process"),
    "quits": ("exit()", "called exit()"),
    "raises": ("1 / 0", "raised ZeroDivisionError: division by zero (search.py, line 6)"),
    "leaps": ("return [start, goal]", "jumps at move 1"),
    "wanders": ("os.chdir('/')", None),
    "chatters": ("print('x' * 200_000)", None),
    "interrupts": ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "asks": ("input()", "raised EOFError"),
}


def hand_in(student, text):
    Path("class", student).mkdir(parents=True)
    Path("class", student, "search.py").write_text(text)


def with_accident(lines):
    """A right solver that meets its accident only on a maze of 25 cells."""
    body = "".join(f"  {line}\n" for line in lines.splitlines())
    opening = "import os, subprocess, course\n\n\ndef search(graph, start, goal):\n"
    return f"{opening} if len(graph) == 25:\n{body} return course.mapping(graph, start, goal)"


def test_a_whole_class_gives_one_csv(cli):
    errors = {"empty": "defines no function", "typo": "SyntaxError", "good": None}
    for student, text in ("empty", ""), ("typo", "def search(:"), ("good", RIGHT):
        hand_in(student, text)
    for student, (lines, error) in ACCIDENTS.items():
        errors[student] = error
        hand_in(student, with_accident(lines))
    done = cli("compare --size 5 --runs 4 --solver-time 0.2 -o a.csv --algos class/*/*.py:search")
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert done.status == 1 and len(rows) == 4 * len(errors) and len(done.err) < 210_000
    for row in rows[: len(errors)]:
        error = errors[Path(row["algorithm"]).parent.name]
        assert error in row["error"] if error else (row["error"], row["optimal"]) == ("", "true")
    last_row = next(row for row in reversed(rows) if "hangs" in row["algorithm"])
    assert "was not run" in last_row["error"] and last_row["expanded"] == ""


def test_a_file_is_loaded_once_and_each_maze_meets_it_fresh(cli):
    Path("a.py").write_text(
        "import course\n"
        "print('loaded')\n"
        "calls = []\n"
        "def h(cell, goal): return 0\n"
        "def search(graph, start, goal):\n"
        "    calls.append(start)\n"
        "    return course.mapping(graph, start, goal) if len(calls) == 1 else None\n"
    )
    done = cli("compare --size 4 --runs 9 --algos a.py:search,astar:heuristic=a.py:h")
    assert done.err == "loaded\n" and done.out.count("100%") == 2


def test_a_demonstration_that_fails_does_not_stop_the_file(cli):
    Path("a.py").write_text(f"size = int(input())\nopen('ran', 'w').close()\n{RIGHT}")
    done = cli("solve --size 3 --algos a.py:search")
    assert done.status == 0 and "though a.py raised EOFError" in done.out
    assert not Path("ran").exists()
    Path("a.py").write_text("import nowhere\ndef search(graph, start, goal): return nowhere.go()")
    assert "No module named 'nowhere'" in cli("solve --size 3 --algos a.py:search").err


def test_a_failed_solver_has_a_panel_without_figures(cli):
    hand_in("ann", RIGHT)
    hand_in("bo", with_accident("1 / 0"))
    line = "video --size 5 --layout sequence -o a.srt --algos"
    done = cli(line, "class/*/search.py:search")
    assert done.status == 1 and "ZeroDivisionError" in done.err
    said = Path("a.srt").read_text()
    assert "ann finds a shortest route" in said and "bo failed, and has no result." in said
    assert cli(line.replace("a.srt", "b.srt"), "class/bo/search.py:search").status == 1
    assert not Path("b.srt").exists()
    maze = mr.generate(size=5)
    with pytest.raises(mr.SolverError, match="ZeroDivisionError"):
        mr.snapshot(maze, "class/*/search.py:search")
    maze = mr.generate(size=5, seed=1)
    alone, beside = (
        mr.gif(maze, f"astar,bfs{more}", keep_going=True)._film.timeline.spans[0].pace.steps
        for more in ("", ",class/bo/search.py:search")
    )
    assert alone == beside
    ann, bo = mr.solve(maze, "class/*/search.py:search", keep_going=True)
    assert ann.optimal and (bo.verdict, bo.found) == ("failed", False) and "1 / 0" in bo.traceback


def test_solvers_are_titled_with_what_differs():
    for student in "ann", "bo":
        hand_in(student, RIGHT + "other = search")
    maze = mr.generate(size=3)

    def titles(algos):
        return set(texts_of(mr.still(maze, algos)._drawing.scene))

    assert {"ann", "bo"} <= titles("class/ann/search.py:search,class/bo/search.py:search")
    assert {"ann search", "bo other"} <= titles("class/*/s*.py:search,class/*/s*.py:other")
    for student in "ann", "bo":
        Path("class", student, "h.py").write_text("h = lambda cell, goal: 0")
    with_heuristics = titles("astar:heuristic=class/ann/h.py:h,astar:heuristic=class/bo/h.py:h")
    assert {"A* h() ann", "A* h() bo"} <= with_heuristics
    Path("course.toml").write_text(
        'version = 1\nmazes = [{size = 3}]\noutputs = [{path = "a.png"}]\n'
        'segments = [{kind = "race", algos = "class/*/search.py:other", solver_time = 5}]'
    )
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    assert "bo: " in mr.render("../course.toml", allow_code=True).outputs[0].alt


def test_patterns_are_checked(cli):
    assert "no file matches" in cli.refusal("solve --algos class/*/search.py:search")
    for student in range(13):
        hand_in(str(student), RIGHT)
    for command in "video", "gif":
        assert "13 solvers is over the limit of 12" in cli.refusal(command, "--algos=*/*/*.py:f")


def test_a_function_with_a_time_limit_runs_apart_even_where_forking_is_unsafe(monkeypatch):
    monkeypatch.setattr("threading.active_count", lambda: 2)

    def dawdles(graph, start, goal):
        time.sleep(len(graph) // 50)
        return course.mapping(graph, start, goal)

    with pytest.raises(mr.SolverError, match=r"was stopped after 0\.1 s"):
        mr.solve(mr.generate(size=9), dawdles, solver_time=0.1)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"  # Z has ended
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_the_command(name):
    lines = (
        "child = subprocess.Popen(['sleep', '60'])\n"
        "print(os.getpid(), child.pid)\n"
        "while True:\n try: pass\n except: pass"
    )
    hand_in("ann", with_accident(lines))
    words = ["-m", "mazerender", "compare", "--size", "5", "--algos", "class/ann/search.py:search"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}
    with subprocess.Popen(
        [sys.executable, *words], stderr=subprocess.PIPE, text=True, env=environment
    ) as command:
        pids = command.stderr.readline().split()
        assert len(pids) == 2 and all(map(is_running, pids))
        command.send_signal(getattr(signal, name))
    deadline = time.monotonic() + 10
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, pids))


def test_two_solvers_of_one_file_do_not_meet_in_its_globals():
    Path("a.py").write_text(
        "import course\n"
        "calls = []\n"
        "def first(graph, start, goal):\n"
        "    calls.append(start)\n"
        "    return course.mapping(graph, start, goal) if len(calls) == 1 else None\n"
        "def second(graph, start, goal):\n"
        "    return first(graph, start, goal)\n"
    )
    results = mr.solve(mr.generate(size=4, seed=1), "a.py:first,a.py:second", keep_going=True)
    assert [result.optimal for result in results] == [True, True]
