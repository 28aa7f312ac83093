"""Maze files for the readers' tests, and the options that a refusal offers."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import mazerender as mr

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
MATRIX = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]]
ROWS = ["#######", "#.....#", "#.###.#", "#...#.#", "#######"]
GRID = "\n".join(ROWS)
BEND = np.array([[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]])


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


def write(text, name="maze.txt"):
    Path(name).write_text(text, "utf-8")
    return name


def offers(error):
    """Return each set of options that a refusal offers, as the API's keywords."""
    advice = re.search(r" give (--.*)", str(error))
    if not advice:
        return []
    found = []
    for offer in re.split(r",? or (?=--)", advice[1]):
        words = shlex.split(re.sub(r" (for|if|to) .*", "", offer))
        names = [word.removeprefix("--") for word in words[::2]]
        found.append(dict(zip(names, words[1::2], strict=True)))
    return found


def offers_for(name):
    """Return the offers with which a file is refused."""
    with pytest.raises(mr.InputError) as refusal:
        mr.load(name)
    return offers(refusal.value)
