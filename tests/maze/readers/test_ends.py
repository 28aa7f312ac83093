"""The start and the goals are found, and never guessed wrongly."""

import pytest
from maze_texts import GRID, load

import mazerender as mr


@pytest.mark.parametrize("goal", ["End", "FINISH", "goal"])
def test_words_mark_the_ends_whatever_their_order(goal):
    maze = load(f"#,#,#,#\n#,{goal},,#\n#,,Start,#\n#,#,#,#")
    assert (maze.start, maze.goals) == ((2, 2), [(1, 1)])
    with pytest.raises(mr.InputError, match="line 5, column 1: this may place the start"):
        load(f"{goal}\n#.#####\n#.....#\n#####.#\nStart")


def test_the_start_is_never_put_on_the_goal_by_a_guess():
    with pytest.raises(mr.InputError, match="do not fit the grid and its marks"):
        load("0 2\n##E####\n#.....#\n#####.#")
    assert load("A..\n..B", start="B", goal="A").goals == [(0, 0)]
    assert load("A..\n.B.", start="B").goals != [(1, 1)]


def test_labelled_ends_are_used_and_must_agree_with_the_marks():
    assert load(f"{GRID}\nEntry: ['5', '3']\nEXIT: ['3', '3']").start == (5, 3)
    hex_digits = "9553\nA93A\nAAEA\nEC56"
    maze = load(f"{hex_digits}\n\nEXIT: ['3', '1']\nEntry: ['0', '2']")
    assert (maze.start, maze.goals) == ((0, 2), [(3, 1)])
    marked = GRID.replace("#.....#", "#S...G#")
    assert load(f"start = (1, 1)\ngoal = (1, 5)\n{marked}").goals == [(5, 1)]
    with pytest.raises(mr.InputError, match="do not fit the grid and its marks"):
        load(f"start = (1, 1)\ngoal = (3, 3)\n{marked}")


@pytest.mark.parametrize(
    ("text", "start", "goals", "account"),
    [
        (
            "#####\n#...#\n#####",
            (1, 1),
            [(3, 1)],
            "(the first open cell), goal 3,1 (the last open cell)",
        ),
        ("###.#\n#...#\n#.###", (3, 0), [(1, 2)], "start 3,0 (a gap in the border)"),
        ("###.#\n#...#\n#S###", (1, 2), [(3, 0)], "start 1,2 (marked), goal 3,0 (a gap"),
        ("#####\n#S0G#\n#000#\n#####", (1, 1), [(3, 1)], "5x4, lines 1-4"),
        ("#####\n#X S#\n#####", (3, 1), [(1, 1)], "its one X as the goal"),
        ("*****\n*S G*\n*****", (1, 1), [(3, 1)], "a character grid, 5x3"),
        ("start 2 0\n...\n.#.", (2, 0), [(2, 1)], "start 2,0 (stated on line 1)"),
        ("G..\n.S.\n..G", (1, 1), [(0, 0), (2, 2)], "goals 0,0 and 2,2 (marked)"),
        ("%%%%%%\n%P G.%\n%%%%%%", (1, 1), [(4, 1)], "a Pac-Man layout"),
        (
            "+--+  +\n|     |\n+  +--+\n      |\n+--+--+",
            (1, 0),
            [(0, 1)],
            "drawn walls, 2x2, lines 1-5",
        ),
        ("+-+ +\n|   |\n+ +-+\n S", (0, 0), [(1, 0)], "start 0,0 (marked)"),
        ("┌───┐\n│S  │\n├── │\n│G  │\n└─┴─┘", (0, 0), [(0, 1)], "drawn walls, 2x2"),
        (
            "o---o---o\n|       |\no   o   o\n|   |   |\no   o---o\n|       |\no---o---o",
            (0, 2),
            [(0, 1), (1, 1)],
            "micromouse",
        ),
    ],
)
def test_start_and_goal_are_found_and_accounted_for(cli, text, start, goals, account):
    maze = load(text)
    assert (maze.start, maze.goals) == (start, goals)
    assert account in cli("solve --maze maze.txt").out


def test_with_several_goals_the_nearest_counts():
    assert {
        result.cost for result in mr.solve(load("G....S..G"), "astar,bfs,dijkstra:bidirectional")
    } == {3}
