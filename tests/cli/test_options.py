"""Options that are given twice, and paths that begin with ~."""

import re
import shlex
from pathlib import Path

import click
import pytest
from oracles import digraph, lowest_cost, picture

import mazerender as mr
from mazerender.cli.commands import cli as commands


@pytest.mark.parametrize("generator", ["backtracker", "random:chance=0.35", "obstacles"])
def test_every_goal_counts_on_all_three_ways_in(cli, generator):
    maze = mr.generate(generator, size=9, seed=4, goal=[(3, 3), "7,1", (3, 3)])
    assert maze.goals == [(3, 3), (7, 1)]
    Path("a.toml").write_text(
        f'version = 1\nseed = 4\n[[mazes]]\ngenerator = "{generator}"\nsize = 9\n'
        'goal = [[3, 3], "7,1"]\n[[segments]]\nkind = "race"\n[[outputs]]\npath = "a.png"'
    )
    typed = cli.report(f"solve --generator {generator} --size 9 --seed 4 --goal 3,3 --goal 7,1")
    stored = cli.report("render a.toml")
    again = cli.report("", *shlex.split(picture("a.png").info["Comment"])[1:])
    assert typed["mazes"] == stored["mazes"] == again["mazes"]
    cost = typed["mazes"][0]["results"][0]["cost"]
    assert cost == lowest_cost(digraph(maze), maze.start, [(3, 3), (7, 1)])


def test_goals_of_a_file_may_be_cells_and_marks(cli):
    Path("a.txt").write_text("#######\n#S  k #\n#  m  #\n#######\n")
    (maze,) = cli.report("solve --maze a.txt --goal k --goal m --goal 1,2")["mazes"]
    assert maze["goals"] == [[4, 1], [3, 2], [1, 2]]


def test_a_second_start_is_refused(cli):
    assert "--start is given 2 times; give it once" in cli.refusal("solve --start 1,1 --start 2,2")


def test_lists_add_up(cli):
    line = "snapshot --size 4 --algos bfs --algos dfs,astar --generator prim --generator kruskal"
    report = cli.report(f"{line} --at 1 --at 2-3 -o a.pdf")
    assert [len(maze["results"]) for maze in report["mazes"]] == [3, 3]
    assert report["outputs"][0]["frames"] == 3


def test_a_tilde_is_the_home_folder(cli, monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    (home / "t.toml").write_text('base = "light"')
    (home / "mine.py").write_text("h = lambda cell, goal: 0\nf = lambda graph, start, goal: None")
    (home / "s.toml").write_text(
        'version = 1\nmazes = [{file = "~/m.png"}]\nsegments = [{kind = "race"}]\n'
        'outputs = [{path = "b.png"}]'
    )
    cli.report("generate --size 3 -o ~/m.png")
    algos = "astar:heuristic=~/mine.py:h,~/mine.py:f:takes=graph"
    cli.report(f"snapshot --maze ~/m.png --theme ~/t.toml --algos {algos} -o ~/a.png")
    cli.report("render ~/s.toml --output-dir ~/out")
    assert "one of the inputs" in cli.refusal("snapshot --maze ~/m.png -o", home / "m.png")
    assert (home / "a.png").exists() and (home / "out/b.png").exists()
    mr.generate(size=3).save("./~/here.txt")
    assert [path.name for path in Path("~").iterdir()] == ["here.txt"]


@pytest.mark.parametrize("command", commands.commands)
def test_the_help_shows_each_option_once_and_the_usual_ones_first(cli, command):
    shown = re.findall(r"^  (?:-\w, )?(--[\w-]+)", cli(command, "--help").out, re.MULTILINE)
    options = commands.commands[command].params
    offered = [o.opts[-1] for o in options if isinstance(o, click.Option) and not o.hidden]
    assert sorted(shown) == sorted([*offered, "--help"])
    if command in ("video", "gif", "snapshot", "explain", "compare"):
        assert shown[:4] == ["--output", "--algos", "--size", "--seed"]
