"""What is ambiguous is asked about, and advice is tried before it is given."""

from pathlib import Path
from random import Random

import networkx as nx
import pytest
from maze_texts import GRID, ROWS, load, offers, offers_for, write
from oracles import digraph

import mazerender as mr


def test_every_offer_gives_a_maze_with_a_route_through_most_of_it():
    offered = 0
    for seed in range(300):
        random = Random(seed)
        symbols = random.sample("#.*01259XOoWH+=@~$", random.choice([2, 3, 4]))
        size = random.randint(4, 9)
        rows = [random.choices(symbols, [6, 3, 1, 1][: len(symbols)], k=size) for _ in range(6)]
        try:
            load("\n".join(map(random.choice(["", ",", "\t"]).join, rows)))
        except mr.InputError:
            for options in offers_for("maze.txt"):
                maze, offered = mr.load("maze.txt", **options), offered + 1
                reached = nx.descendants(digraph(maze), maze.start)
                assert reached & set(maze.goals), seed
                assert 2 * (1 + len(reached)) >= len(maze.to_graph()), seed
    assert offered > 100


def test_without_a_sensible_reading_it_says_how_to_write_the_file():
    with pytest.raises(mr.InputError, match="8 of 'W', 8 of 'o'; write walls as #") as refusal:
        load("WoWo\noWoW\nWoWo\noWoW")
    assert "give" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("*S*-*-*\n|X X|X|\n*-* * *\n|X X X|\n*-*-*E*", {"wall": "*,-,|"}),
        ("\n".join("   ".join(row) for row in ROWS).replace("#", "W"), {"wall": "W"}),
        ("5,1,3,2\n3,-1,2,1\n2,1,-1,3\n1,4,2,3", {"wall": "-1"}),
        (GRID.replace("#", "9").replace(".", "0"), {"wall": "9"}),
        ("1 = floor, 0 = wall\n110\n010\n011", {"wall": "0"}),
        ("0 means wall\n110\n010\n011", {"wall": "0"}),
        ("000000000\n011111110\n010001000\n011101110\n000000000", {"wall": "0"}),
        ("Walls are 0\n110\n010\n011", {"wall": "0"}),
        (GRID.replace("#", "X").replace(".", "O"), {"wall": "X"}),
        (
            "0000000\n1110111\n0010101\n0011101\n0000001\n0011111",
            {"wall": "0"},
        ),
    ],
)
def test_only_the_right_options_are_offered(text, options):
    Path("maze.txt").write_text(text)
    assert offers_for("maze.txt") == [options]


def test_lines_without_posts_are_not_offered_as_blocks():
    Path("maze.txt").write_text(" - - - \n|S .|.|\n   -   \n|. . F|\n - - - ")
    assert offers_for("maze.txt") == []


def test_an_end_on_a_wall_gets_the_opposite_reading_if_that_makes_sense():
    rows = "1 0 1 1\n1 0 1 1\n1 1 1 0\n0 0 1 1"
    with pytest.raises(mr.InputError, match="0,0 is not an open cell; give --wall 0"):
        load(rows, start=(0, 0), goal=(3, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1;1.200;1\n2,5;12;2,5\n1;1;1", "line 1, column 2: 1.200 may be 1200 or 1.2000"),
        (
            "start 1 0\ngoal 2 1\n...\n...\n#..",
            "give --start 1,0 --goal 2,1, or --start 0,1 --goal 1,2",
        ),
        ("#####\n#S.G#\n#####\n?!?", "line 4, column 1: this is neither a row"),
        ("S..B.\n.B...\n....G", "B and G could each be the goal"),
        ("#####\n#@..#\n#####", "not plain which cells are walls; its 5x3 cells are 12 of '#'"),
        ("9553\nA93A\nAAEA\nEC46", "cell 2,2 from the top left and its neighbour disagree"),
        (" _ _\n|S  |\n|_ _|", "line 2, column 2: 'S' may hide a wall"),
    ],
)
def test_a_question_says_what_was_seen(cli, text, message):
    assert message in cli.refusal("solve --maze", write(text))


def test_a_walled_maze_without_a_route_is_a_result():
    rows = ["1111111", "1001001", "1011101", "1001001", "1111111"]
    assert mr.solve(mr.load(write("\n".join(rows))), "bfs")[0].verdict == "no route"


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("path wall path\npath wall path\npath wall wall\npath path path", "010 010 011 000"),
        (".key.\n.###.\n.....", "00000 01110 00000"),
        ("xxxxx\nx x x\nx   v\nxxxxx", "11111 10101 10000 11111"),
        ("home,,#,\n,#,#,\n,,,#\n#,,,shop", "0010 0110 0001 1000"),
        ("FFBF\nFBFF\nFFFF", "0010 0100 0000"),
        ("......\n.##~~.\n.#..~.\n......", "000000 011110 010010 000000"),
        ("-----\n|S| |\n|  G|\n-----", "11111 10101 10001 11111"),
        ("0 0 1 1\n0 0 0 1\n1 0 0 0\n1 1 0 0", "0011 0001 1000 1100"),
    ],
)
def test_an_offer_gives_the_right_walls(text, walls):
    with pytest.raises(mr.InputError) as question:
        mr.load(write(text))
    readings = [mr.load("maze.txt", **options).to_array() for options in offers(question.value)]
    assert [list(map(int, row)) for row in walls.split()] in [r.tolist() for r in readings]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#S?G#\n#####", "line 2, column 3: '?' is not a known wall"),
        ("##?##\n#S.G#\n#####", "line 1, column 3: '?'"),
        ("S.S\n..G", "0,0 and 2,0 are all marked as the start; keep one, or give --start"),
        ("S #\n\n #G\n# #", "line 2, column 1: this empty line may be a row of floor"),
        ("###\n#.#\n###\n\n###\n#.#\n###", "line 5, column 1: a second maze starts here"),
        ("0,1,0\n0,0\n0,0,0", "line 2, column 3: this row has 2 cells and the others 3"),
        ("0,1,0,0,1\n0,0,0,0,0,1\n0,0,0,1,1,0", "line 1, column 6: this row has 5 cells"),
        ("0,1,0\n0,,0\n0,0,0", "line 2, column 2: this cell is empty"),
        ("0,1,0\n0,O,0\n0,0,0", "line 2, column 2: 'O' is not a known wall"),
        ("0,O,0,1\n0,1,0,0\n0,0,0,0", "line 1, column 2: 'O'"),
        ("1;1,000\n1;2\n3;4", "line 1, column 2: 1,000 may be 1000 or 1.0000"),
        ("0,1,2\n5,5,1\n1,7,1", "may be a heading or a row of costs; give --wall 0 to keep it"),
        ("2,0,1\n1,0,0\n1,0,3", "--wall 1 --start 2 --goal 3"),
        ("1,1\n1,1", "give --wall 0"),
        ("0,255\n255,255", "3 of 255, 1 of 0; give --wall 0\n"),
        ("1,-1\n1,2", "line 1, column 2: -1 is no cost"),
        ("+--+--+\n|   | |\n+--+--+", "line 2, column 5: '|' is out of line"),
        (
            "+--+--+\n|     |\n+- +--+\n|     |\n+--+--+",
            "line 3, column 2: this wall is only partly drawn",
        ),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "says 3 rows, and there are 2"),
        ("Dear diary", "no maze was found"),
        ("", "no maze was found"),
        ('{"maze": 1}', "this JSON is not a maze"),
        ('{"format": "mazerender-maze", "version": 2}', "upgrade mazerender"),
        ("PK\3\4", "save the sheet as CSV"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(cli, text, message):
    Path("maze.txt").write_text(text)
    assert message in cli.refusal("solve --maze maze.txt")
