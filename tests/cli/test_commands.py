"""Every command refuses bad input in one line, and treats seeds alike."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("video --algos astra", "--algos: unknown solver 'astra'; did you mean astar?"),
        ("video --algos astar:hh=2", "did you mean h?"),
        ("video --algos astar:h=-1", "astar:h: expected a number from 0 to 1000"),
        ("video --algos dfs:order=DDUL", "each of D, R, U and L once"),
        ("video --algos ,", "no solver is named"),
        ("video --generator backtraker", "did you mean backtracker?"),
        ("video --generator random:chance=0", "no route in 1000 tries"),
        ("video --size big", "--size: cannot read 'big'"),
        ("video --size 4 --goal 4,0", "--goal: 4,0 is outside the maze; use 0,0 to 3,3"),
        ("video --layout rase", "did you mean race?"),
        ("video --shape round", "--shape: expected one of circle, hex, square"),
        ("video --shape hex --diagonal", "--diagonal: a hex grid has no diagonals"),
        ("video --duration 5 --steps-per-frame 1", "give one"),
        ("video --theme drak", "did you mean dark?"),
        ("video --seed x", "'x' is not a valid integer"),
        ("video --wall 0", "--wall: this needs a maze file"),
        ("video --algo bfs", "--algos"),
        ("video -o film.avi", "end the name in .mp4"),
        ("gif --fps 60", "--fps: this format plays at 50 at most"),
        ("snapshot --at 120%", "--at: cannot read '120%'"),
        ("snapshot -o a.mp4", "end the name in .png, .svg"),
        ("snapshot --layout tour", "--layout: a still cannot show 'tour'; choose from race"),
        ("generate -o maze.pdf", "end the name in .txt, .csv, .npy, .json, .png"),
        ("vidoe", "No such command 'vidoe'"),
        ("gif --duration 1:x", "not a length such as 90 or 1:30"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(cli, line, message):
    assert message in cli.refusal(line)
    assert list(Path().iterdir()) == []


def test_a_seed_gives_the_same_maze_on_every_command(cli):
    options = "--generator random --size 9x6 --seed 5"
    lines = "solve", "video --dry-run", "gif --dry-run", "snapshot --dry-run"
    first, *others = (cli.report(f"{line} {options}")["mazes"] for line in lines)
    assert all(other == first for other in others)


def test_a_fresh_seed_is_shown_and_makes_the_maze_again(cli):
    reports = [cli.report("solve") for _ in range(3)]
    assert len({report["seed"] for report in reports}) > 1
    assert cli.report("solve --seed", reports[0]["seed"]) == reports[0]


def test_no_route_is_a_result(cli):
    done = cli("solve --generator random:chance=0:solvable=false")
    assert done.status == 0 and done.out.count("no route") == 5
