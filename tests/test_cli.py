import subprocess
import sys
from pathlib import Path

import pytest
from oracles import picture

import mazerender as mr

QUICK = "--size 4 --algos bfs --layout race --duration 0.5 --resolution 160x120"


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


def test_a_seed_gives_the_same_maze_on_every_command(cli):
    options = "--generator random --size 9x6 --seed 5"
    lines = "solve", "video --dry-run", "gif --dry-run", "snapshot --dry-run"
    first, *others = (cli.report(f"{line} {options}")["mazes"] for line in lines)
    assert all(other == first for other in others)


def test_a_fresh_seed_is_shown_and_makes_the_maze_again(cli):
    reports = [cli.report("solve") for _ in range(3)]
    assert len({report["seed"] for report in reports}) > 1
    assert cli.report("solve --seed", reports[0]["seed"]) == reports[0]


def test_default_names_hold_the_seed_and_never_replace(cli):
    Path("output").mkdir()
    Path("output/race-seed3-2.chapters.txt").write_text("mine")
    paths = [cli.report(f"video {QUICK} --seed 3")["outputs"][0]["path"] for _ in range(2)]
    assert list(map(Path, paths)) == [
        Path("output/race-seed3.mp4"),
        Path("output/race-seed3-3.mp4"),
    ]
    assert Path("output/race-seed3-2.chapters.txt").read_text() == "mine"


def test_a_named_file_is_replaced_and_its_folders_are_made(cli):
    for size in 3, 9:
        assert cli(f"snapshot --size {size} --algos bfs --bare -o a/b/still.PNG --quiet") == (
            0,
            "",
            "",
        )
    assert picture("a/b/still.PNG").width > 500
    assert [path.name for path in Path("a/b").iterdir()] == ["still.PNG"]


def test_generate_writes_four_columns_and_two_lines_a_cell(cli):
    cli("generate --generator backtracker --size 2 --seed 1 -o maze.txt")
    assert Path("maze.txt").read_text() == "+---+---+\n| S     |\n+---+   +\n|     G |\n+---+---+\n"


def test_no_route_is_a_result(cli):
    done = cli("solve --generator random:chance=0:solvable=false")
    assert done.status == 0 and done.out.count("no route") == 5


@pytest.mark.parametrize(
    "maze",
    [
        "--size 1",
        "--size 1x7",
        "--size 7x1",
        "--size 3 --start 1,1 --goal 1,1",
        "--generator random:chance=0:solvable=no --size 4",
    ],
)
@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_the_edges_make_a_film(cli, maze, shape):
    if shape == "circle" and "1,1" in maze:
        maze = maze.replace("--size 3", "--size 5")
    (film,) = cli.report(
        f"video {maze} --shape {shape} --algos astar,dfs "
        "--duration 3 --fps 16 --resolution 320x180 -o a.gif"
    )["outputs"]
    assert picture("a.gif").size == (320, 180) and film["frames"] == 48


@pytest.mark.parametrize("command", ["--help", "list", "video --help"])
def test_help_and_list_load_neither_numpy_nor_pillow(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "mazerender", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert "astar" in done.stdout and "click" in done.stderr
    assert "numpy" not in done.stderr and "PIL" not in done.stderr


def test_version(cli):
    assert cli("--version") == (0, f"mazerender, version {mr.__version__}\n", "")
