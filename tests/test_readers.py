"""Text, sheets, maps and mazerender's own files."""

import json
from pathlib import Path

import numpy as np
import pytest
from oracles import ROOT, picture, whole

import mazerender as mr


def load(content, name="maze.txt", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return mr.load(name, **options)


def random_blocks(seed):
    """Walls, and a start and a goal on the floor."""
    random = np.random.default_rng(seed)
    walls = random.random(random.integers(4, 14, 2)) < 0.35
    walls[0, 0] = walls[-1, -1] = True
    ends = random.permutation(np.argwhere(~walls))[:2, ::-1]
    return walls, *map(tuple, ends.tolist())


def written(walls, start, goal, symbols, separator):
    wall, floor, *marks = symbols
    cells = np.where(walls, wall, floor).astype(object)
    cells[start[::-1]], cells[goal[::-1]] = marks
    return [separator.join(row) for row in cells]


STYLES = [
    ("#.SG", ""),
    ("# AB", ""),
    ("X.se", ""),
    ("█ SF", ""),
    ("#.SE", " "),
    ("#.SG", ","),
    ("10SG", ""),
    ("10SF", ","),
    ("10SG", ";"),
    ("10sg", "\t"),
    ("10SE", " "),
    ("10AB", ", "),
    (["X", "", "S", "G"], ","),
]
SAVINGS = {
    "plain": lambda rows: "\n".join(rows).encode(),
    "trimmed": lambda rows: "".join(f"{row.rstrip(' ')}\n" for row in rows).encode(),
    "windows": lambda rows: "\r\n".join([*rows, ""]).encode("utf-8-sig"),
    "unicode": lambda rows: "\r\n".join(rows).encode("utf-16"),
    "old mac": lambda rows: "\r".join(rows).encode(),
    "titled": lambda rows: "\n".join(
        ["Labyrinthe no. 3, été", "", *rows, "", "Drawn in 2024", ""]
    ).encode(),
    "sized": lambda rows: "\n".join([f"{len(rows)} 14", *rows]).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("symbols", "separator"), STYLES)
def test_block_mazes_round_trip_however_they_are_saved(symbols, separator, saving):
    for seed in range(12):
        walls, start, goal = random_blocks(seed)
        walls[:, 0] |= symbols[1] == " " and not any(x == 0 for x, _ in (start, goal))
        if symbols[1] == " " and not walls.any(axis=1).all():
            continue
        maze = load(SAVINGS[saving](written(walls, start, goal, symbols, separator)))
        assert whole(maze) == whole(mr.Maze.from_array(walls, start=start, goal=goal)), seed


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", ""])
def test_cost_grids_round_trip(separator):
    for seed in range(15):
        walls, start, goal = random_blocks(seed)
        costs = (
            np.random.default_rng(seed).choice(
                [1, 4, 9] if not separator else [1, 2.5, 40], walls.shape
            )
            * ~walls
        )
        rows = [separator.join(f"{cost:g}" for cost in row) for row in costs]
        text = "\n".join(rows).replace(".", "," if separator == ";" else ".")
        graph = load(text, start=start, goal=goal).to_graph()
        assert set(graph) == {(x, y) for y, x in np.argwhere(~walls).tolist()}
        assert all(
            cost == costs[y, x] for moves in graph.values() for (x, y), cost in moves.items()
        )


@pytest.mark.parametrize("width", [1, 2, 3, 5])
@pytest.mark.parametrize("saving", SAVINGS)
def test_drawn_walls_of_any_cell_width_round_trip(width, saving):
    for seed, size in enumerate([(1, 3), (4, 1), (7, 5), (3, 9)]):
        maze = mr.generate("random:chance=0.3:solvable=no", size=size, seed=seed)
        maze.save("own.txt")
        rows = []
        for line in Path("own.txt").read_text().splitlines():
            cells = [line[at : at + 4] for at in range(0, len(line) - 1, 4)]
            rows.append("".join(c[0] + c[2].center(width, c[1]) for c in cells) + line[-1])
        assert whole(load(SAVINGS[saving](rows))) == whole(maze)


MATRIX = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(MATRIX),
        json.dumps(MATRIX, indent=2),
        "maze = [\n    [0, 1, 0, 0],\n    [0, 0, 0, 1],\n    [1, 1, 0, 0],\n]\n",
        str(np.array(MATRIX)),
        repr(np.array(MATRIX, float)),
        str(np.array(MATRIX, bool).tolist()),
        "\n".join(" ".join(f"{cell:.18e}" for cell in row) for row in MATRIX),
        '"0","1","0","0"\n"0","0","0","1"\n"1","1","0","0"\n',
        "sep=;\nMy maze;;;;\n;;;;\n;0;1;0;0\n;0;0;0;1\n;;;;\n;1;1;0;0\n;;;;\n",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,1,0,0\n",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,1,0,0\n",
        "  1 2 3 4\n1 0 1 0 0\n2 0 0 0 1\n3 1 1 0 0\n",
        "A,B,C,D\n0,1,0,0\n0,0,0,1\n1,1,0,0\n",
        "3 4\n0 0\n0 1 0 0\n0 0 0 1\n1 1 0 0\n",
        "3x4\n0100\n0001\n1100\n",
        "0123\n0100\n0001\n1100\n",
        "0123\n.#..\n...#\n##..\n",
        "  0123\n0 .#..\n1 ...#\n2 ##..\n",
        "1\n3 4\n.#..\n...#\n##..\n0 0\n",
        "3 4\n0 1 0 0\n0 0 0 1\n1 1 0 0\n0 0\n2 3\n",
        'maze = [\n    ".#..",\n    "...#",\n    "##..",\n]\n',
        '[".#..", "...#", "##.."]',
        "int maze[3][4] = {{0,1,0,0},\n{0,0,0,1},\n{1,1,0,0}};\n",
        "  ██    \n      ██\n████    \n".replace(" ", "░"),
        "# my maze\n.#..\n...#\n##..\n",
        "    .#..\n    ...#\n    ##..\n",
        ".#..\n\n...#\n\n##..\n",
        "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.@GS\r\n...T\r\nO@..\r\n",
    ],
)
def test_headers_and_wrappings_never_become_part_of_the_maze(text):
    assert whole(load(text)) == whole(mr.Maze.from_array(MATRIX))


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


def test_the_wall_option_settles_a_matrix():
    assert set(load("1,0\n1,1", wall=0).to_graph()) == {(0, 0), (0, 1), (1, 1)}
    coded = load("1,0,3\n1,0,1\n2,0,0", wall=1)
    assert (coded.start, coded.goals, mr.solve(coded, "astar")[0].cost) == ((0, 2), [(2, 0)], 4)


def test_npy_files_are_read_but_never_unpickled():
    np.save("maze.npy", np.array(MATRIX, np.int8))
    assert whole(mr.load("maze.npy")) == whole(mr.Maze.from_array(MATRIX))

    class Trap:
        def __reduce__(self):
            return Path.touch, (Path("sprung"),)

    np.save("trap.npy", np.array([[Trap()]]), allow_pickle=True)
    with pytest.raises(mr.InputError, match="rows and columns of numbers"):
        mr.load("trap.npy")
    assert not Path("sprung").exists()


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


@pytest.mark.parametrize("suffix", ["json", "png", "txt"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 1},
        {"start": (2, 2), "goal": (2, 2)},
        {"terrain": True},
        {"diagonal": True},
        {"shape": "hex"},
        {"shape": "circle"},
    ],
)
def test_what_generate_writes_reads_back_the_same(suffix, options):
    maze = mr.generate("random:chance=0.6", **({"size": (9, 7), "seed": 1} | options))
    if suffix == "txt" and options.keys() & {"terrain", "shape", "diagonal"}:
        with pytest.raises(mr.InputError, match="a text maze cannot hold"):
            maze.save("maze.txt")
    else:
        maze.save(f"maze.{suffix}")
        assert whole(mr.load(f"maze.{suffix}")) == whole(maze)


def test_generate_converts_and_an_edited_picture_is_read_from_its_pixels(cli):
    original = load("G.#..\n#.#.#\n#.S.G")
    for source, target in ("maze.txt", "b.json"), ("b.json", "c.png"), ("c.png", "d.txt"):
        assert cli(f"generate --maze {source} -o {target}").status == 0
    assert whole(mr.load("d.txt")) == whole(original)
    assert "is one of the inputs" in cli.refusal("generate --maze d.txt -o ./d.txt")

    first, second = (mr.generate(size=8, seed=seed) for seed in (1, 2))
    first.save("first.png"), second.save("second.png")
    from PIL.PngImagePlugin import PngInfo

    notes = PngInfo()
    for key, value in picture("first.png").info.items():
        notes.add_text(key, str(value))
    picture("second.png").save("edited.png", pnginfo=notes)
    assert whole(mr.load("edited.png")) == whole(second)


def test_files_of_format_version_1_still_open():
    maze = mr.load(ROOT / "tests/stored/maze-v1.json")
    assert whole(maze) == (
        {(0, 0): {(1, 0): 3}, (1, 0): {(0, 0): 1, (1, 1): 2.5}, (1, 1): {(1, 0): 3}},
        (0, 0),
        [(1, 1), (1, 0)],
    )
    report = mr.render(ROOT / "tests/stored/storyboard-v1.toml", output_dir=".", dry_run=True)
    assert [(output.frames, len(output.chapters)) for output in report.outputs] == [
        (240, 6),
        (100, 1),
        (1, 0),
    ]


def test_a_film_of_a_loaded_maze_has_no_generation():
    titles = [chapter.title for chapter in mr.video(load("S.\n.G", "room.txt"), "bfs,dfs").chapters]
    assert titles == [
        "Side by side · room",
        "Breadth-first · room",
        "Depth-first · room",
        "Scoreboard",
    ]


def test_a_scenarios_ends_replace_the_files_own_before_anything_is_asked(cli):
    Path("a.scen").write_text("version 1\n0 a 4 3 1 1 3 2 2.41421\n0 a 4 3 0 1 3 2 3.41421")
    maze = load("S..S\n#...\n....", scenario="a.scen:1")
    assert (maze.start, maze.goals) == ((1, 1), [(3, 2)])
    refusal = cli.refusal("solve --maze maze.txt --scenario a.scen:2")
    assert "in problem 2 the start 0,1 is not an open cell; name another problem" in refusal
