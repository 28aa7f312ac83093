"""Nothing that could matter is dropped unsaid, and advice is tried before it is given."""

import gzip
import re
import shlex
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, whole
from PIL import Image, ImageDraw

import mazerender as mr

ROWS = ["#######", "#.....#", "#.###.#", "#...#.#", "#######"]
GRID = "\n".join(ROWS)


def load(text, **options):
    Path("maze.txt").write_text(text, "utf-8")
    return mr.load("maze.txt", **options)


def offers_for(name):
    """The options that a refusal offers, as keywords."""
    with pytest.raises(mr.InputError) as refusal:
        mr.load(name)
    found = []
    for offer in str(refusal.value).partition("; give --")[2].split(", or --"):
        words = shlex.split(re.sub(r" (for|if|to) .*", "", f"--{offer}")) if offer else []
        found.append({key[2:]: value for key, value in zip(words[::2], words[1::2], strict=True)})
    return [options for options in found if options]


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


def test_a_few_small_codes_among_0_and_1_are_no_costs():
    with pytest.raises(mr.InputError, match="codes for walls and marks"):
        load("1 1 1 3 1 1\n1 0 0 0 0 1\n1 0 4 1 0 1\n1 1 0 0 4 0")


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


def test_cells_may_be_any_number_of_spaces_apart():
    for gap in 1, 2, 3, 5:
        assert whole(load("\n".join((" " * gap).join(row) for row in ROWS))) == whole(load(GRID))
    assert load("#  #  #\n#     #\n#  #  #").columns == 7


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
    "text",
    [
        "3,1,4,1,5,9,2,6",
        "0 1 1 0 0 0 1 0 0",
        "\n".join("011000100"),
        "\n".join(["-1", "-1", "-1", "0", "0", "-1", "-1", "0", "-1"]),
        "0,0\n1,2\n3,4",
        "25,170,60\n30,180,75\n41,165,58",
        "2,0,2,2\n8,0,1,2\n10,3,1,4",
        "\n".join(f"{n % 7},{n % 5},{n % 3 + 1},{n % 4},{n % 9}" for n in range(3, 15)),
    ],
)
def test_a_line_or_a_short_list_of_numbers_is_no_grid(text):
    with pytest.raises(mr.InputError, match=r"single line|one number|look like a list"):
        load(text)


def test_a_wall_that_is_no_cost_keeps_the_costs(cli):
    for wall in "-1", "-9", "X":
        maze = load("0,1,3\n3,W,2\n2,W,4".replace("W", wall), wall=wall)
        assert mr.solve(maze, "dijkstra")[0].cost == 10
    with pytest.raises(mr.InputError, match="line 2, column 3: 0 is no cost"):
        load("1,1,3\n3,-1,0\n2,-1,4", wall=-1)
    assert mr.solve(load("0,0,2\n0,-1,0\n0,-1,3", wall=-1), "dijkstra")[0].cost == 4
    assert "floor: 0, 2, 3" in cli("solve --maze maze.txt --wall -1").out


def test_a_wall_above_all_costs_keeps_them():
    maze = load("1,2,3\n3,99,2\n1,99,3", wall=99)
    assert maze.to_array().tolist() == [[1, 2, 3], [3, 0, 2], [1, 0, 3]]


def zipped(**members):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a -->\n<svg><line/></svg>', "SVG.*PNG"),
        (b"%PDF-1.4\n1 0 obj", "PDF.*PNG"),
        (b'<map width="2" tilewidth="8"><data>\n1,2,\n2,1\n</data></map>', "Tiled.*CSV"),
        (b'{"layers": [{"data": [' + b"1, " * 9000 + b'1]}], "tilewidth": 8}', "Tiled.*CSV"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument.*CSV"),
        (zipped(**{"word/document.xml": "<a/>"}), "Word.*text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Office.*CSV"),
        (b"<!DOCTYPE html>\n<html><svg></svg>", "web page"),
        (gzip.compress(GRID.encode()), "gzip.*unpack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named_with_the_way_out(cli, data, named):
    Path("maze").write_bytes(data)
    assert re.search(f"this is .*{named}", cli.refusal("solve --maze maze"))


def picture(maze, marks, kind="png", framed=True, blocks=False, ink="black"):
    """Cells of 20 pixels, each of `marks` filled with its colour."""
    if blocks:
        image = Image.fromarray(maze.to_array() == 0).convert("RGB")
        image = image.resize((20 * image.width, 20 * image.height), Image.Resampling.NEAREST)
    else:
        image = Image.new("RGB", (20 * maze.columns + 2, 20 * maze.rows + 2), "white")
    draw, graph = ImageDraw.Draw(image), maze.to_graph()
    for (x, y), colour in marks.items():
        draw.rectangle((20 * x, 20 * y, 20 * x + 19, 20 * y + 19), colour)
    for x, y in [] if blocks else graph:
        for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
            if (x + dx, y + dy) not in graph[x, y] and (framed or (x + dx, y + dy) in graph):
                left, top = 20 * (x + (dx > 0)), 20 * (y + (dy > 0))
                draw.rectangle((left, top, left + 1 + 20 * abs(dy), top + 1 + 20 * abs(dx)), ink)
    image.save(f"maze.{kind}")
    return f"maze.{kind}"


@pytest.mark.parametrize("colour", ["blue", "orange", "yellow", "purple", "cyan", "hotpink"])
@pytest.mark.parametrize("kind", ["png", "jpg"])
@pytest.mark.parametrize("blocks", [False, True])
def test_a_mark_in_another_colour_is_used_or_asked_about(colour, kind, blocks):
    maze = mr.generate(size=7, seed=len(colour))
    maze = mr.Maze.from_array(maze.to_array()) if blocks else maze
    for marks in {(1, 5): colour, (5, 3): "red"}, {(1, 5): "lime", (5, 3): colour}:
        read = mr.load(picture(maze, marks, kind, blocks=blocks))
        assert whole(read) == (maze.to_graph(), (1, 5), [(5, 3)])
    for other in "blue", "yellow":
        name = picture(maze, {(1, 5): colour, (5, 3): other}, kind, blocks=blocks)
        assert {"start": "1,5", "goal": "5,3"} in offers_for(name)
        assert mr.load(name, start=(1, 5), goal=(5, 3)).to_graph() == maze.to_graph()


def test_what_is_painted_over_many_cells_is_said(cli):
    maze = mr.Maze.from_array(mr.generate(size=7, seed=1).to_array())
    route = mr.solve(maze, "bfs")[0].path
    for colour, note in ("red", "a red drawing left out"), ("yellow", "yellow as wall or floor"):
        name = picture(maze, dict.fromkeys(map(tuple, route), colour), blocks=True)
        assert whole(mr.load(name)) == whole(maze) and note in cli("solve --maze", name).out


@pytest.mark.parametrize(("ink", "start"), [("forestgreen", "blue"), ("black", "#c6efce")])
def test_marks_are_found_among_coloured_walls_and_when_pale(ink, start):
    maze = mr.generate(size=7, seed=1, start=(1, 5), goal=(5, 3))
    assert whole(mr.load(picture(maze, {(1, 5): start, (5, 3): "red"}, ink=ink))) == whole(maze)


def test_a_solution_in_any_colour_is_left_out_but_may_hide_an_end():
    maze = mr.generate(size=7, seed=1, start=(1, 5), goal=(5, 3))
    line = [(20 * x + 11, 20 * y + 11) for x, y in mr.solve(maze, "bfs")[0].path[1:-1]]
    for colour in "blue", "red":
        with Image.open(picture(maze, {(1, 5): "lime", (5, 3): "red"})) as image:
            ImageDraw.Draw(image).line(line, colour, 8)
            image.save("solved.png")
        assert mr.load("solved.png", start="green", goal=(5, 3)).to_graph() == maze.to_graph()
    with pytest.raises(mr.InputError, match="the red drawing may hide the start or the goal"):
        mr.load("solved.png")


def test_marks_on_dark_corridors_show_that_the_walls_are_light():
    walls = np.pad(mr.generate(size=6, seed=1).to_array() == 1, 1)
    image = Image.fromarray(walls.repeat(20, 0).repeat(20, 1)).convert("RGB")
    for at, colour in (50, "lime"), (250, "red"):
        ImageDraw.Draw(image).circle((at, at), 7, colour)
    image.save("maze.png")
    assert offers_for("maze.png") == [{"wall": "1"}]


def test_a_field_is_not_cut_down_to_a_part_that_looks_walled():
    for seed in range(60):
        walls = np.pad(np.random.default_rng(seed).random((8, 10)) < 0.3, 1)
        Image.fromarray(~walls.repeat(20, 0).repeat(20, 1)).save("maze.png")
        assert (mr.load("maze.png", wall=0).to_array() == 1).sum() == walls.sum(), seed


@pytest.mark.parametrize("blocks", [False, True])
def test_black_letters_in_a_picture_are_asked_about(blocks):
    maze = mr.generate(size=7, seed=2)
    maze = mr.Maze.from_array(maze.to_array()) if blocks else maze
    with Image.open(picture(maze, {}, blocks=blocks)) as image:
        for (x, y), letter in ((1, 5), "S"), ((5, 3), "G"):
            ImageDraw.Draw(image).text((20 * x + 11, 20 * y + 11), letter, "black", anchor="mm")
        image.save("letters.png")
    assert {"start": "1,5", "goal": "5,3"} in offers_for("letters.png")


def test_red_blocks_in_several_places_are_no_solution():
    maze = mr.Maze.from_array(mr.generate(size=7, seed=2).to_array())
    posts = dict.fromkeys([(2, 2), (6, 2), (10, 4), (4, 8), (8, 10), (12, 12)], "red")
    with pytest.raises(mr.InputError, match="red fills cells in several places"):
        mr.load(picture(maze, posts, blocks=True))


def test_a_picture_of_costs_is_not_taken_for_walls_and_floor():
    shades = np.pad(np.random.default_rng(1).integers(1, 9, (9, 12)) * 30, 1).astype("u1")
    Image.fromarray(shades.repeat(20, 0).repeat(20, 1)).save("costs.png")
    with pytest.raises(mr.InputError, match="its cells have many shades"):
        mr.load("costs.png")


def test_pixels_are_not_offered_for_thin_walls(cli):
    name = picture(mr.generate(size=9, seed=1), {}, framed=False)
    assert "a wall all round" in cli.refusal("solve --maze", name) and not offers_for(name)


@pytest.mark.parametrize("seed", range(4))
def test_with_the_wall_option_a_few_flat_tones_are_a_pixel_a_block(cli, seed):
    image = Image.new("L", (150, 140), 205)
    draw = ImageDraw.Draw(image)
    draw.polygon([(10, 10), (140, 10 + 3 * seed), (140, 130), (10, 130)], 254, 0, 2)
    draw.line([(10, 61), (97, 61 + seed)], 0, 2)
    image.save("map.pgm")
    maze = mr.load("map.pgm", wall=0, start=(20, 20), goal=(20, 120))
    assert np.array_equal(maze.to_array(), np.asarray(image) == 0)
