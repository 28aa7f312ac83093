"""Whatever comes in, a result or the product's own error comes out.

For a long run: MAZERENDER_FUZZ=5000 pytest tests/test_fuzz.py
"""

import json
import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from openpyxl import Workbook
from oracles import ROOT
from PIL import Image
from street_maps import features, ladder, osm_text

import mazerender as mr
from mazerender.cli.main import run
from mazerender.segments.kinds import KINDS
from mazerender.spec.catalog import GENERATORS, SOLVERS
from mazerender.spec.options import OF_MAZES, OF_PICTURES
from mazerender.spec.tables import MazeSpec, Output

fuzz = settings(max_examples=int(os.environ.get("MAZERENDER_FUZZ", "100")))
SAMPLES = [
    b"#####\n#S..#\n# #G#\n#####\n",
    b"title;;\n1;0;1\n1;S;0\n0;0;G\n",
    b",0,1,2\n0,1,2.5,0\n1,1,1,9\n2,0,4,1\n",
    b"+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n",
    b"type octile\nheight 2\nwidth 3\nmap\n.@W\n..T\n",
    b"[[0, 1], [0, 0]]",
    b"maze = [1 1 1; 1 0 1; ...\n 1 0 2];\nstart = (1, 1)\n",
    b"9553\nA93A\nAAEA\nEC56\n\n0,0\n3,3\nEEESSS\n",
    b'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
    b"0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 0 0 0\n2 0 1 1 1 0\n2 1 1 1 1 0\n",
    bytes([12, *[8] * 14, 9, *[4, *[0] * 14, 1] * 14, 6, *[2] * 14, 3]),
    b" _ _ _\n|  _  |\n|_|_ _|\n",
    "┌─────┐\n├───╴ │\n└───┴─┘\n".encode(),
    b"P2\n3 2\n255\n0 255 0\n255 255 0\n",
    (ROOT / "tests/stored/maze-v1.json").read_bytes(),
]
NOISE = st.one_of(
    st.binary(max_size=3),
    st.text('01259#.SG +-|o_─┼,;\t\n\r"[]{}()%P²٣', max_size=5).map(str.encode),
)
ATOMS = st.sampled_from(
    [
        *SOLVERS,
        *GENERATORS,
        *[
            "all",
            "race",
            "generation",
            "hex",
            "circle",
            "end",
            "50%",
            "720p",
            "light",
            "1MB",
            "0",
            "1",
            "2",
            "5",
            "0.5",
            "-1",
            "nan",
            "1e9",
            "3x2",
            "200x130",
            "1,1",
            "h=2",
            "loops=1",
            "jump",
            "bidirectional",
            "a.py",
            "x.jsonl",
            ".",
            "é",
            "²",
            "\n",
        ],
    ]
)
WORDS = st.one_of(
    ATOMS,
    st.text(max_size=6),
    st.builds(str.join, st.sampled_from(":,=x"), st.lists(ATOMS, max_size=3)),
)
VALUES = st.one_of(
    WORDS,
    st.integers(-2, 9),
    st.floats(),
    st.booleans(),
    st.lists(st.one_of(WORDS, st.integers(0, 4)), max_size=3),
)


@st.composite
def damaged(draw, samples):
    data = bytearray(draw(samples))
    for _ in range(draw(st.integers(0, 4))):
        at = round(draw(st.floats(0, 1)) * len(data))
        data[at : at + draw(st.integers(0, 6))] = draw(NOISE)
    return bytes(data)


@st.composite
def encoded(draw):
    shape = draw(array_shapes(min_dims=2, max_dims=2, max_side=9))
    cells = draw(arrays(np.uint8, shape, elements=st.integers(0, 4)))
    kind, scale, data = (
        draw(st.sampled_from(["npy", "xlsx", "png", "gif", "bmp", "jpeg"])),
        draw(st.integers(1, 6)),
        BytesIO(),
    )
    colours = np.array([[0, 0, 0], [255, 255, 255], [0, 0, 0], [0, 200, 0], [220, 0, 0]], np.uint8)
    if kind == "npy":
        np.save(data, cells)
    elif kind == "xlsx":
        book = Workbook()
        for row in cells.tolist():
            book.active.append(row)
        book.save(data)
    else:
        Image.fromarray(colours[cells].repeat(scale, 0).repeat(scale, 1)).save(data, kind)
    return data.getvalue()


@fuzz
@given(
    st.one_of(damaged(st.sampled_from(SAMPLES)), damaged(encoded()), st.lists(NOISE).map(b"".join)),
    st.sampled_from([None, None, None, 0, 1, "#", "0,2"]),
    st.sampled_from([None, None, 2, "G"]),
)
def test_readers(data, wall, goal):
    Path("maze").write_bytes(data)
    with suppress(mr.InputError):
        mr.generate(size=6, mask="maze")
    try:
        maze = mr.load("maze", wall=wall, goal=goal)
    except mr.InputError as error:
        assert str(error)
    else:
        astar, dijkstra = mr.solve(maze, "astar,dijkstra")
        assert astar.optimal == dijkstra.optimal


@fuzz
@given(
    damaged(
        st.sampled_from(
            [
                b'{"expand": [0, 0]}\n{"discover": [1, 0]}\n{"path": [[0, 0], [1, 0]]}',
                b"version 1\n0 a.map 2 1 0 0 1 0 1\n",
            ]
        )
    )
)
def test_recordings_and_scenarios(data):
    Path("a.jsonl").write_bytes(data)
    Path("a.txt").write_text("SG")
    for option in "--algos", "--scenario":
        assert run(["solve", "--maze", "a.txt", option, "a.jsonl"]) in (0, 2)


@fuzz
@given(
    st.sampled_from(["video", "gif", "snapshot", "chase", "solve"]),
    st.dictionaries(
        st.sampled_from([name.replace("_", "-") for name in OF_MAZES | OF_PICTURES]),
        WORDS,
        max_size=2,
    ),
)
def test_options(command, options):
    arguments = [command, "--size=5x4", *(f"--{name}={value}" for name, value in options.items())]
    assert run(arguments + ["--dry-run"] * (command != "solve")) in (0, 2)


def table(kind):
    return st.dictionaries(st.sampled_from(kind.__struct_fields__), VALUES, max_size=1)


def as_toml(name, keys):
    def spell(value):
        return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)

    return f"[[{name}]]\n" + "".join(f"{key} = {spell(value)}\n" for key, value in keys.items())


@fuzz
@given(
    table(MazeSpec),
    st.sampled_from(list(KINDS)),
    st.one_of(*map(table, KINDS.values())),
    st.sampled_from(["a.gif", "a.png", "a.svg"]),
    table(Output),
)
def test_storyboards(maze, kind, segment, path, output):
    small = {"resolution": "200x130"} | ({"fps": 2, "duration": 1} if path == "a.gif" else {})
    tables = [
        as_toml("mazes", {"size": 5} | maze),
        as_toml(
            "segments", {"kind": kind} | ({"algos": "bfs"} if kind == "close-up" else {}) | segment
        ),
        as_toml("outputs", {"path": path} | small | output),
    ]
    Path("a.toml").write_text("version = 1\n" + "".join(tables), "utf-8")
    slow = "duration" in output and path == "a.gif"
    assert run(["render", "a.toml", "--quiet"] + ["--dry-run"] * slow) in (0, 2)


MAPS = [
    osm_text(*ladder()).encode(),
    json.dumps({"type": "FeatureCollection", "features": features(*ladder())}).encode(),
    b'<graphml><key id="x" attr.name="x"/><key id="y" attr.name="y"/>'
    b'<key id="l" attr.name="length"/>'
    b'<key id="g" attr.name="geometry"/><graph edgedefault="undirected">'
    b'<node id="1"><data key="x">8</data><data key="y">50</data></node>'
    b'<node id="2"><data key="x">8.1</data><data key="y">50</data></node>'
    b'<edge source="1" target="2">'
    b'<data key="l">7200</data><data key="g">LINESTRING (8 50, 8.05 50.01, 8.1 50)</data></edge>'
    b"</graph></graphml>",
]


@fuzz
@given(damaged(st.sampled_from(MAPS)))
def test_maps(data):
    Path("map").write_bytes(data)
    with suppress(mr.InputError):
        assert mr.solve(mr.streets("map", seed=1), "astar")[0].optimal
