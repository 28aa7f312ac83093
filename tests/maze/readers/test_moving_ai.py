"""Moving AI maps and scenarios."""

from pathlib import Path

import pytest
from maze_texts import load


def test_a_scenario_gives_the_ends_diagonals_and_the_published_cost(cli):
    Path("a.map").write_text("type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n..WW\n")
    rows = [
        "version 1.0",
        "0\tmaps/a b.map\t4\t3\t0\t0\t1\t0\t1",
        "1 a.map 4 3 0 0 3 1 3.41421",
        "0 a.map 4 3 0 0 3 2 0",
    ]
    Path("a.scen").write_bytes("\r\n".join(rows).encode())
    costs = [
        cli.report(f"solve --algos astar --maze a.map --scenario a.scen{n}")["mazes"][0]["results"][
            0
        ]["cost"]
        for n in ("", ":1", ":3")
    ]
    assert costs == [pytest.approx(2 + 2**0.5), 1, None]
    assert "3.4142     3.4142" in cli("solve --maze a.map --scenario a.scen").out
    assert "has 3 problems" in cli.refusal("solve --maze a.map --scenario a.scen:4")


def test_a_scenarios_ends_replace_the_files_own_before_anything_is_asked(cli):
    Path("a.scen").write_text("version 1\n0 a 4 3 1 1 3 2 2.41421\n0 a 4 3 0 1 3 2 3.41421")
    maze = load("S..S\n#...\n....", scenario="a.scen:1")
    assert (maze.start, maze.goals) == ((1, 1), [(3, 2)])
    refusal = cli.refusal("solve --maze maze.txt --scenario a.scen:2")
    assert "in problem 2 the start 0,1 is not an open cell; name another problem" in refusal


def test_a_problem_that_starts_on_a_tree_says_so(cli):
    Path("a.map").write_text("type octile\nheight 1\nwidth 3\nmap\nT..\n")
    Path("a.scen").write_text("version 1\n0 a.map 3 1 0 0 2 0 2\n")
    assert "in problem 1 the start 0,0 is not an open cell" in cli.refusal(
        "solve --maze a.map --scenario a.scen"
    )
