"""Titles, labels and other lines round a maze are told from its rows."""

import numpy as np
import pytest
from maze_texts import BEND, GRID, load, write
from oracles import whole

import mazerender as mr

SIGNS = ["".join(".#"[wall] for wall in row) for row in BEND]
DIGITS = [" ".join(map(str, row)) for row in BEND]


@pytest.mark.parametrize(
    "line",
    [
        "Mouse: 3,3",
        "cheese = (5, 3)",
        "Goal square: 12",
        "Start row 3",
        "key x=1 y=3",
        "Goal: D4",
        "red = start",
    ],
)
def test_a_label_with_numbers_is_asked_about(line):
    with pytest.raises(mr.InputError, match="line 6, column 1: this may place"):
        load(f"{GRID}\n{line}")
    assert load(f"{GRID}\n{line}", start=(3, 3), goal=(5, 3)).start == (3, 3)


@pytest.mark.parametrize(
    "line",
    [
        "Week 2, exercise 5",
        "Size: 7 5",
        "January 5, 2024",
        "Maze 3x2, seed 42",
        "S = start, 1 = up",
    ],
)
def test_other_numbers_in_a_title_are_not(line):
    assert whole(load(f"{line}\n{GRID}")) == whole(load(GRID))


@pytest.mark.parametrize(
    "text", [f"7x5#.ow\n{GRID}", f"{GRID}\n#vault#\n", "0,1,0,0\n0,0,0,1\n0,1,0,0\nsum,1,0,one"]
)
def test_a_line_of_the_grids_own_width_is_asked_about(text):
    for options in {}, {"wall": "#" if "#" in text else 1}:
        with pytest.raises(mr.InputError, match="as wide as the maze"):
            load(text, **options)


def test_a_row_of_ghosts_is_a_row():
    assert load("%%%%%%%%\n%P GGGG%\n% %%%% %\n%.o....%\n%%%%%%%%").rows == 5


def test_a_row_of_rising_costs_is_no_heading():
    assert load("0.1,0.2,0.3\n0.5,0.4,0.2\n0.3,0.9,0.1").rows == 3


@pytest.mark.parametrize(
    "title",
    [
        "Level\n=====",
        "+-------+\n| Level |\n+-------+\n",
        "╔═════════╗\n║ Level 1 ║\n╚═════════╝",
        "*********\n* Level *\n*********",
        "# Maze 1",
        "2024-03-05",
        "# = wall, . = floor, S = start, G = goal",
        "0 = free, 1 = wall",
    ],
)
@pytest.mark.parametrize(
    "rows", [SIGNS, DIGITS, [row.replace(" ", "") for row in DIGITS], ["+-+-+", "|   |", "+-+-+"]]
)
def test_a_title_changes_nothing(title, rows):
    plain = whole(mr.load(write("\n".join(rows))))
    assert whole(mr.load(write("\n".join([title, *rows])))) == plain


@pytest.mark.parametrize(
    "text",
    [
        'maze = """' + "\n".join(SIGNS) + '\n"""',
        "maze = (" + ",\n".join(map(repr, SIGNS)) + ")",
        "maze = (" + ",\n".join(str(tuple(row)) for row in BEND.tolist()) + ")",
        "maze = [\n" + "".join(f"list({row.replace('.', ' ')!r}),\n" for row in SIGNS) + "]",
        "maze = [\n" + "".join(f"{row}, // (a row)\n" for row in BEND.tolist()) + "];",
        "\n".join(f"{number}. {row}" for number, row in enumerate(SIGNS, 1)),
        "\n".join(f"{number}: {row}" for number, row in enumerate(DIGITS)),
        "\n".join(SIGNS).replace(".", "\u3000"),
    ],
)
def test_every_row_is_kept_and_nothing_more(text):
    assert np.array_equal(mr.load(write(text)).to_array(), BEND)
