"""A maze that is written to a file reads back the same."""

import re
from pathlib import Path

import numpy as np
import pytest
from maze_texts import load
from oracles import picture, whole

import mazerender as mr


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


def test_generate_writes_four_columns_and_two_lines_a_cell(cli):
    cli("generate --generator backtracker --size 2 --seed 1 -o maze.txt")
    assert Path("maze.txt").read_text() == "+---+---+\n| S     |\n+---+   +\n|     G |\n+---+---+\n"
