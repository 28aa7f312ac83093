"""Storyboard files are checked first, and do only what they are allowed to."""

import json
import os
from pathlib import Path

import pytest
from oracles import ROOT, picture, video_chapters
from samples import USERS_CODE

import mazerender as mr

HEAD = 'version = 1\nseed = 3\n[[mazes]]\nsize = "6x4"\n'
RACE = '[[segments]]\nkind = "race"\nalgos = "astar,bfs"\nduration = 1\n'
STILL = '[[outputs]]\npath = "still.png"\n'


def board(text, name="course/lesson.toml", encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def test_one_storyboard_writes_every_kind_of_segment_and_output(cli):
    Path("course").mkdir()
    Path("course/own.txt").write_text("S..\n.#.\n..G\n")
    Path("course/pink.toml").write_text('background = "#ffeeee"\nbase = "light"\n')
    kinds = ["title", "generation", "close-up", "race", "scoreboard", "chase"]
    text = 'theme = "pink.toml"\n' + HEAD + '[[mazes]]\nfile = "own.txt"\n'
    for kind in kinds:
        extra = {"close-up": 'algos = "dfs"', "race": 'maze = "own"', "chase": "enemies = 1"}.get(
            kind, ""
        )
        text += f'[[segments]]\nkind = "{kind}"\nname = "{kind}"\ntitle = "My {kind}"\n'
        text += f'caption = "Words"\nduration = 1\n{extra}\n'
    text += '[[outputs]]\npath = "out/all.mp4"\nresolution = "480x270"\nfps = 5\n'
    text += '[[outputs]]\npath = "race.gif"\nsegments = ["race"]\n' + STILL
    report = cli.report("render", board(text))
    assert video_chapters("course/out/all.mp4") == [
        (f"My {kind}", i, i + 1) for i, kind in enumerate(kinds)
    ]
    assert [(output["width"], output["frames"]) for output in report["outputs"][:2]] == [
        (480, 30),
        (960, 25),
    ]
    assert picture("course/still.png").convert("RGB").getpixel((0, 0)) == (255, 238, 238)


def test_a_layout_and_its_storyboard_give_the_same_bytes(cli):
    cli("render", board(HEAD + RACE + '[[outputs]]\npath = "race.gif"\n'))
    cli(
        "gif --generator backtracker --size 6x4 --seed 3 --algos astar,bfs --duration 1 -o race.gif"
    )
    assert Path("race.gif").read_bytes() == Path("course/race.gif").read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD.replace("= 1", "= 2") + RACE + STILL, "version: expected one of 1"),
        (HEAD + RACE, "outputs: nothing to write"),
        (HEAD + STILL, "the key segments is missing"),
        (HEAD + "sise = 3\n" + RACE + STILL, "mazes[1]: unknown key 'sise'; did you mean size?"),
        (
            HEAD + RACE + RACE.replace("race", "rase") + STILL,
            "segments[2].kind: expected one of chase, close-up",
        ),
        (
            HEAD + RACE.replace("= 1", '= "long"') + STILL,
            "segments[1].duration: expected seconds, above 0",
        ),
        (HEAD + RACE.replace("= 1", "= nan") + STILL, "segments[1].duration: expected seconds"),
        (HEAD + RACE.replace("bfs", "bsf") + STILL, "segments[1].algos: unknown solver 'bsf'"),
        (HEAD + RACE + 'maze = "other"\n' + STILL, "segments[1].maze: unknown maze 'other'"),
        (
            HEAD + RACE + "enemies = 2\n" + STILL,
            "segments[1].enemies: only for a segment of kind chase",
        ),
        (
            HEAD + RACE.replace("race", "close-up") + STILL,
            "segments[1].algos: a close-up shows one solver",
        ),
        (HEAD + "[[mazes]]\n" + RACE + STILL, "mazes[2].name: 'backtracker' is taken"),
        (
            HEAD + RACE + STILL + '[[outputs]]\npath = "a.gif"\nsegments = ["x"]\n',
            "outputs[2].segments: unknown segment",
        ),
        (
            HEAD + RACE + STILL + '[[outputs]]\npath = "a.gif"\nat = "end"\n',
            "outputs[2].at: this is for stills",
        ),
        (HEAD + RACE + STILL + '[[outputs]]\npath = "a.gif"\ntitle = "迷路"\n', "has no '迷'"),
        (HEAD + RACE + STILL + STILL, "outputs[2].path: course"),
        (
            HEAD + RACE + STILL.replace("still", "../still"),
            "outputs[1].path: ../still.png is outside",
        ),
        (HEAD + RACE + STILL.replace("still", "/tmp/still"), "is outside"),
        (HEAD + "= oops", "is not valid TOML"),
    ],
)
def test_all_of_it_is_checked_before_anything_is_drawn(cli, text, message):
    assert message in cli.refusal("render", board(text))
    assert [path.name for path in Path().rglob("*")] == ["course", "lesson.toml"]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
@pytest.mark.parametrize("link", ["film.mp4", "film.chapters.txt"])
def test_it_does_not_write_through_a_link_that_leads_outside(cli, link):
    Path("precious").write_text("mine")
    name = board(HEAD + RACE + '[[outputs]]\npath = "film.mp4"\n')
    Path("course", link).symlink_to("../precious")
    assert "is outside" in cli.refusal("render", name)
    assert Path("precious").read_text() == "mine"


def test_code_runs_only_when_allowed(cli):
    name = board(HEAD + RACE.replace("bfs", "mine.py:search:takes=graph") + STILL)
    Path("course/mine.py").write_text(
        "open('ran', 'w').close()\ndef search(graph, start, goal): pass\n"
    )
    assert "add --allow-code" in cli.refusal("render --dry-run", name)
    assert not Path("ran").exists()
    assert cli("render --allow-code -o built", name).status == 0
    assert Path("ran").exists() and Path("built/still.png").exists()


def test_an_input_is_never_an_output(cli):
    cli("generate -o course/still.png")
    name = board('version = 1\n[[mazes]]\nfile = "still.png"\n' + RACE + STILL)
    assert "is one of the inputs" in cli.refusal("render", name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_read_alike_as_windows_editors_save_them(cli, encoding):
    files = {
        "lesson.toml": 'title = "Café"\ntheme = "mine.toml"\n'
        + HEAD
        + RACE.replace("bfs", "run.jsonl")
        + STILL,
        "mine.toml": 'wall = "#123456"\n',
        "run.jsonl": '{"expand": [0, 0]}\n\n{"path": null}\n',
    }
    for name, text in files.items():
        board(text, f"plain/{name}")
        board(text.replace("\n", "\r\n"), f"windows/{name}", encoding)
    assert cli("render plain/lesson.toml").status == cli("render windows/lesson.toml").status == 0
    assert Path("plain/still.png").read_bytes() == Path("windows/still.png").read_bytes()


def test_the_example_builds_a_docs_folder(cli):
    assert cli("render -o docs", ROOT / "examples/handbook.toml").status == 0
    assert sorted(path.name for path in Path("docs/handbook").iterdir()) == [
        "filmstrip.svg",
        "lesson.html",
        "making.png",
        "race.gif",
    ]


@pytest.mark.parametrize(
    "generator, algos", [("mine.py:carve", "bfs"), ("prim", "astar:heuristic=mine.py:h")]
)
def test_a_storyboard_runs_code_only_when_allowed(generator, algos):
    Path("course").mkdir()
    Path("course/mine.py").write_text(f"open('ran', 'w').close()\n{USERS_CODE}")
    Path("course/a.toml").write_text(
        f"version = 1\n[[mazes]]\nsize = '4'\ngenerator = {json.dumps(generator)}\n"
        f"[[segments]]\nkind = 'race'\nalgos = '{algos}'\n[[outputs]]\npath = 'a.png'"
    )
    with pytest.raises(mr.InputError, match="--allow-code"):
        mr.render("course/a.toml")
    assert not Path("ran").exists()
    mr.render("course/a.toml", allow_code=True)
    assert Path("ran").exists() and Path("course/a.png").exists()
