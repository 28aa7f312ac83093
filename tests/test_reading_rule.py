"""A file is read rightly or asked about, and the options that a question offers settle it."""

import re
import shlex
import time
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest
from openpyxl import Workbook
from openpyxl.styles import PatternFill
from oracles import ROOT, whole
from PIL import Image

import mazerender as mr


def write(text, name="maze.txt"):
    Path(name).write_text(text, "utf-8")
    return name


def block_maze(seed):
    """A walled maze, or a field of obstacles that has a route; and two ends that are far apart."""
    random = np.random.default_rng(seed)
    if seed % 3:
        size = tuple(random.integers(3, 9, 2))
        walls = mr.generate(f"prim:loops={seed % 2 / 10}", size=size, seed=seed).to_array() == 1
        return walls, (1, 1), (walls.shape[1] - 2, len(walls) - 2)
    while True:
        walls = random.random(random.integers(7, 14, 2)) < 0.25
        walls[0, 0] = walls[-1, -1] = walls[0, 1] = walls[-1, -2] = False
        ends = {"start": (1, 0), "goal": (walls.shape[1] - 2, len(walls) - 1)}
        if mr.solve(mr.Maze.from_array(walls, wall=1, **ends), "bfs")[0].found:
            return walls, *ends.values()


def offers(error):
    """Each set of options that a question names, as the API's keywords."""
    for offer in re.split(r",? or (?=--)", str(error).rpartition(" give ")[2]):
        words = shlex.split(re.sub(r" (for costs|if .*|to .*)$", "", offer))
        yield {key.removeprefix("--"): value for key, value in zip(*[iter(words)] * 2, strict=True)}


def assert_right_or_settled(load, right):
    try:
        assert whole(load()) == right
    except mr.InputError as error:
        settled = []
        for options in offers(error):
            try:
                settled.append(whole(load(**options)))
            except mr.InputError:
                continue
        graph, start, (goal,) = right
        assert right in settled or (graph, goal, [start]) in settled, error


@pytest.mark.parametrize("separator", ["", ",", ";", "\t"])
def test_any_alphabet_is_read_rightly_or_settled_by_an_offer(separator):
    for seed in range(150):
        walls, start, goal = block_maze(seed)
        wall, floor, *marks = Random(seed).sample("#.*-01XOxoWHw+=@%~$SGEABF⬛⬜🟩🟥█", 4)
        marked = seed % 4 and not set(marks) & set("#.-01Xx@%⬛⬜█*")
        # A file that uses S for its goal says something else, and is believed.
        marked = marked and marks[0] not in "GEBF" and marks[1] not in "SA"
        cells = np.where(walls, wall, floor)
        if marked:
            cells[start[::-1]], cells[goal[::-1]] = marks
        name = write("\n".join(map(separator.join, cells)))
        ends = {"start": start, "goal": goal} if marked else {}
        right = whole(mr.Maze.from_array(walls, wall=1, **ends))
        try:
            assert_right_or_settled(lambda name=name, **options: mr.load(name, **options), right)
        except AssertionError:
            pytest.fail(f"seed {seed}:\n{Path(name).read_text('utf-8')}")


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("codes", [(1, 0), (0, 1), (100, 0), (-1, 0), (0, 255)])
@pytest.mark.parametrize("marks", [(), (2, 3), (5, 9), (None, 2)])
def test_any_numeric_marks_and_either_polarity(codes, marks, as_text):
    for seed in range(20):
        walls, start, goal = block_maze(seed)
        cells, ends = np.where(walls, *codes), {}
        for key, mark, (x, y) in zip(("start", "goal"), marks, (start, goal), strict=False):
            if mark:
                cells[y, x], ends[key] = mark, (x, y)
        if codes == (0, 255) and marks:
            continue  # with marks these are no pixels, and --wall 0 makes 255 a cost
        np.savetxt("maze.txt", cells, "%d")

        def load(cells=cells, **options):
            return (
                mr.load("maze.txt", **options) if as_text else mr.Maze.from_array(cells, **options)
            )

        assert_right_or_settled(load, whole(mr.Maze.from_array(walls, wall=1, **ends)))


@pytest.mark.parametrize("seed", range(40))
def test_plain_cost_grids_need_no_option(seed):
    random = np.random.default_rng(seed)
    choices = [[1, 5], [1, 3, 9], range(1, 10), [0, 1, 1, 1, 2, 4, 8]][seed % 4]
    costs = random.choice(choices, random.integers(6, 20, 2))
    if seed % 8 == 0:  # a swamp in a meadow
        costs[:2] = costs[-2:] = costs[:, :2] = costs[:, -2:] = 1
        costs[2:-2, 2:-2] = 5
    np.savetxt("costs.csv", costs, "%d", ",")
    assert np.array_equal(mr.load("costs.csv").to_array(), costs)


def no_mazes(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(6, 40))

    def rows(*ranges, form="{}", separator=","):
        columns = [random.integers(*span, count) for span in ranges]
        return "\n".join(
            form.format(separator.join(map(str, r))) for r in zip(*columns, strict=True)
        )

    yield rows((0, 12), (0, 12))
    yield rows((0, 20), (0, 20), form="({})")
    yield "[" + rows((0, 20), (0, 20), form="({}),", separator=", ") + "]"
    yield rows((0, 20), (0, 20), (1, 6), (1, 6), separator=" ")
    yield "[5,11]\n(0,1)\n(7,0) | (10,3)\n" + rows((0, 11), (0, 5), (1, 4), (1, 4), form="({})")
    yield "id,age,height,weight,score\n" + rows((1, 9), (1, 9), (1, 9), (1, 9), (1, 9))
    yield rows((18, 80), (150, 200), (50, 99), (1, 5), (1990, 2020), separator="\t")
    yield rows((0, 9), (0, 9), form="wall {}", separator=" ")


@pytest.mark.parametrize("seed", range(15))
def test_lists_and_records_are_refused(seed):
    for text in no_mazes(seed):
        with pytest.raises(mr.InputError):
            pytest.fail(f"{mr.load(write(text))} from\n{text}")


def test_source_code_and_prose_are_refused():
    files = [*(ROOT / "mazerender").rglob("*.py"), *(ROOT / "mazerender").rglob("*.toml")]
    for path in [*files, ROOT / "README.md", ROOT / "pyproject.toml"]:
        with pytest.raises(mr.InputError):
            pytest.fail(f"{mr.load(path)} from {path}")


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


def test_dashes_are_floor_and_never_an_indent():
    maze = mr.load(write("Title\n=====\n----\n--#-\n-##-"))
    assert maze.to_array().tolist() == [[0, 0, 0, 0], [0, 0, 1, 0], [0, 1, 1, 0]]


def test_options_name_any_symbols(cli):
    name = write("⬛\ufe0f,4,4,4\n4,a,7,z\n4,4,4,0")
    report = cli.report(f"solve --algos bfs --maze {name} --wall ⬛,4,0 --start z --goal 7")
    assert report["mazes"][0]["results"][0]["path"] == [[3, 1], [2, 1]]
    assert "--wall: no cell is Q" in cli.refusal(f"solve --maze {name} --wall Q")
    assert "--goal: no cell is marked 9" in cli.refusal(f"solve --maze {name} --wall 4 --goal 9")
    assert "--goal: cannot read '9'" in cli.refusal("solve --goal 9")
    assert mr.load(write("+--+--+\n|$   ?|\n+--+--+"), start="?", goal="$").start == (1, 0)


def closed_sides(maze):
    """For each row and column: north, east, south and west."""
    graph, steps = maze.to_graph(), [(0, -1), (1, 0), (0, 1), (-1, 0)]
    return np.array(
        [
            [[(x + dx, y + dy) not in graph[x, y] for dx, dy in steps] for x in range(maze.columns)]
            for y in range(maze.rows)
        ]
    )


def as_hex(closed):
    rows = ["".join(f"{mask:X}" for mask in row) for row in closed @ [1, 2, 4, 8]]
    return "\n".join([*rows, "", "1,0", "0,1", "WS"])


def as_pyamaze(closed):
    cells = np.ndindex(closed.shape[:2])
    rows = [
        '"({}, {})",{:d},{:d},{:d},{:d}'.format(
            y + 1, x + 1, *map(int, ~closed[y, x, [1, 3, 0, 2]])
        )
        for y, x in cells
    ]
    return "\n".join(["  cell  ,E,W,N,S", *rows])


def as_num(closed):
    cells = np.ndindex(closed.shape[:2])
    return "\n".join(
        " ".join(map(str, [x, len(closed) - 1 - y, *closed[y, x] * 1])) for y, x in cells
    )


def as_underscores(closed, width=1, filled=False):
    post = "_" if filled else " "
    rows = [" " + post.join(["_" * width] * closed.shape[1])]
    for row in closed:
        cells = (
            ("_" if s else " ") * width + ("|" if e else post if s else " ") for _, e, s, _ in row
        )
        rows.append("|" + "".join(cells))
    return "\n".join(rows)


def as_boxes(closed, width=1, cell_lines=False):
    rows, columns = closed.shape[:2]
    level = np.pad(np.vstack([closed[..., 0], closed[-1:, :, 2]]), ((0, 0), (1, 1)))
    upright = np.pad(np.hstack([closed[..., 3], closed[:, -1:, 1]]), ((1, 1), (0, 0)))
    lines = []
    for y in range(rows + 1):
        arms = upright[y] + 2 * level[y, 1:] + 4 * upright[y + 1] + 8 * level[y, :-1]
        pieces = (" ╵╶└╷│┌├╴┘─┴┐┤┬┼"[a] + " ─"[bool(a & 2)] * width for a in arms)
        lines.append("".join(pieces))
        if cell_lines and y < rows:
            lines.append(
                (" " * width).join(" │"[int(upright[y + 1, x])] for x in range(columns + 1))
            )
    return "\n".join(lines)


WALL_KINDS = {
    "hex": as_hex,
    "pyamaze": as_pyamaze,
    "num": as_num,
    "underscores": as_underscores,
    "wide underscores": lambda closed: as_underscores(closed, 2),
    "filled underscores": lambda closed: as_underscores(closed, filled=True),
    "half lines": as_boxes,
    "tight half lines": lambda closed: as_boxes(closed, 0),
    "tall half lines": lambda closed: as_boxes(closed, 3, cell_lines=True),
}


@pytest.mark.parametrize("kind", WALL_KINDS)
def test_files_of_thin_walls_round_trip(kind):
    for seed in range(25):
        maze = mr.generate(
            f"kruskal:loops={seed % 2 / 5}", size=(4 + seed % 5, 4 + seed % 3), seed=seed
        )
        text = WALL_KINDS[kind](closed_sides(maze))
        for saved in text, "My maze\n\n" + text.replace("\n", "\r\n") + "\r\n\r\n":
            assert mr.load(write(saved)).to_graph() == maze.to_graph(), text


def test_each_kind_of_wall_list_has_its_own_ends():
    closed = closed_sides(mr.generate(size=16, seed=1))
    Path("a.maz").write_bytes((closed @ [1, 2, 4, 8])[::-1].T.astype("u1").tobytes())
    maz, num = mr.load("a.maz"), mr.load(write(as_num(closed)))
    assert whole(maz) == whole(num) and np.array_equal(closed_sides(maz), closed)
    assert (maz.start, maz.goals) == ((0, 15), [(7, 7), (8, 7), (7, 8), (8, 8)])
    assert whole(mr.load(write(as_hex(closed))))[1:] == ((1, 0), [(0, 1)])
    assert whole(mr.load(write(as_pyamaze(closed))))[1:] == ((15, 15), [(0, 0)])


@pytest.mark.parametrize("bits", list(permutations([1, 2, 4, 8]))[::5])
def test_a_matrix_of_wall_bits_is_no_cost_grid(bits):
    maze = mr.generate(size=(6, 5), seed=sum(bits[:2]))
    for sides in closed_sides(maze), ~closed_sides(maze):
        assert whole(mr.Maze.from_array(sides @ bits)) == whole(maze)


WALLS = np.array([[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]])


@pytest.mark.parametrize(
    "text",
    [
        "m = [1 1 1 1 1; 1 0 1 0 1; 1 0 0 0 1; 1 1 1 1 1];",
        "% a maze\nm = [1,1,1,1,1; % top\n 1,0,1,0,1; ...\n 1,0,0,0,1\n 1,1,1,1,1];\nimagesc(m)",
        f"import numpy as np\n\nmaze = np.array({WALLS.tolist()}, dtype=int)\nprint(maze)",
        "P1\n5 4\n" + "\n".join(" ".join(map(str, row)) for row in WALLS) + "\n",
    ],
)
def test_matrices_in_scripts(text):
    assert np.array_equal(mr.load(write(text)).to_array(), WALLS)


def test_a_pgm_is_a_picture():
    Image.fromarray((254 - 254 * WALLS).astype("u1")).save("map.pgm")
    assert np.array_equal(mr.load("map.pgm").to_array(), WALLS)


@pytest.mark.parametrize("style", ["numbers", "painted numbers", "colours", "colours on zeros"])
def test_workbooks(style):
    book = Workbook()
    book.active["A1"] = "My maze"
    for (y, x), wall in np.ndenumerate(WALLS):
        value = {"colours": None, "colours on zeros": 0}.get(style, int(wall))
        cell = book.active.cell(y + 3, x + 2, value)
        if wall and style != "numbers":
            cell.fill = PatternFill("solid", fgColor="222222")
    if style == "colours":
        book.active["E4"].fill, book.active["C4"] = PatternFill("solid", fgColor="00B050"), "G"
    book.save("maze.xlsx")
    maze = mr.load("maze.xlsx")
    assert np.array_equal(maze.to_array(), WALLS)
    assert maze.start == ((3, 1) if style == "colours" else (1, 1))


@pytest.mark.parametrize("suffix", ["csv", "npy"])
def test_a_matrix_reads_back_the_same_with_what_its_notes_say(cli, suffix):
    for seed in range(30):
        random = np.random.default_rng(seed)
        costs = random.choice([[0, 1, 1], [0, 1, 2.5, 7], [3, 3, 0]][seed % 3], (4, 1 + seed % 6))
        costs[0, 0] = costs[-1, -1] = costs[1, 0] = costs.max()
        maze = mr.Maze.from_array(costs, wall=0, start=(0, seed % 2))
        notes = " ".join(maze.save(f"a.{suffix}").outputs[0].notes)
        options = dict(re.findall(r"--(\w+) ([\d,]+)", notes))
        assert whole(mr.load(f"a.{suffix}", **options)) == whole(maze), seed


@pytest.mark.parametrize("terrain", ["", "--terrain"])
def test_thin_walls_become_blocks_with_the_same_best_route(cli, terrain):
    line = f"--generator prim:loops=0.2 --size 9x6 --seed 3 {terrain}"
    assert (
        "cannot hold thin walls: they became blocks (19x13)" in cli(f"generate {line} -o a.csv").err
    )
    thin, blocks = (
        cli.report(f"solve --algos astar {maze}")["mazes"][0]["results"][0]
        for maze in (line, "--maze a.csv")
    )
    maze = mr.generate("prim:loops=0.2", size=(9, 6), seed=3, terrain=bool(terrain))
    array = maze.to_array()
    assert np.array_equal(np.loadtxt("a.csv", delimiter=","), array)
    assert blocks["cost"] == 2 * thin["cost"] + (array[1, 1] - array[-2, -2]) / 2


@pytest.mark.parametrize("suffix", ["txt", "csv", "npy"])
@pytest.mark.parametrize("option", ["--diagonal", "--shape hex"])
def test_what_a_file_cannot_hold_is_refused(cli, suffix, option):
    assert "cannot hold" in cli.refusal(f"generate {option} -o a.{suffix}")


SIGNS = ["".join(".#"[wall] for wall in row) for row in WALLS]
DIGITS = [" ".join(map(str, row)) for row in WALLS]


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
        "maze = (" + ",\n".join(str(tuple(row)) for row in WALLS.tolist()) + ")",
        "maze = [\n" + "".join(f"list({row.replace('.', ' ')!r}),\n" for row in SIGNS) + "]",
        "maze = [\n" + "".join(f"{row}, // (a row)\n" for row in WALLS.tolist()) + "];",
        "\n".join(f"{number}. {row}" for number, row in enumerate(SIGNS, 1)),
        "\n".join(f"{number}: {row}" for number, row in enumerate(DIGITS)),
        "\n".join(SIGNS).replace(".", "\u3000"),
    ],
)
def test_every_row_is_kept_and_nothing_more(text):
    assert np.array_equal(mr.load(write(text)).to_array(), WALLS)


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


def painted(rows, colour_of, value_of):
    book = Workbook()
    for y, row in enumerate(rows, 1):
        for x, sign in enumerate(row, 1):
            cell = book.active.cell(y, x, value_of.get(sign))
            if sign in colour_of:
                cell.fill = PatternFill("solid", fgColor=colour_of[sign])
    book.save("maze.xlsx")
    return "maze.xlsx"


def test_painted_walls_among_costs():
    name = painted(["..#", ".##", "..."], {"#": "000000"}, {".": 2})
    assert mr.load(name).to_array().tolist() == [[2, 2, 0], [2, 0, 0], [2, 2, 2]]


def test_a_colour_with_marks_on_it_may_be_the_floor():
    name = painted(["S#G", ".#.", "..."], dict.fromkeys("S.G", "FFFF00"), {"S": "S", "G": "G"})
    with pytest.raises(mr.InputError, match='--wall " "'):
        mr.load(name)
    assert mr.load(name, wall=" ").to_array().tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    ("before", "repeated", "after"),
    [("[", "a", ""), ("+-+|\n+", "-", ""), ("1 ", "#", "1"), ("###\n#.#\n###\nab\n", " ", "?")],
)
def test_a_long_line_takes_no_long_time(before, repeated, after):
    began = time.process_time()
    with pytest.raises(mr.InputError):
        mr.load(write(before + repeated * 300_000 + after))
    assert time.process_time() - began < 5
