"""Reading a file runs no code and takes no long time."""

import time
from pathlib import Path

import numpy as np
import pytest
from maze_texts import MATRIX, write
from oracles import whole

import mazerender as mr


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


@pytest.mark.parametrize(
    ("before", "repeated", "after"),
    [("[", "a", ""), ("+-+|\n+", "-", ""), ("1 ", "#", "1"), ("###\n#.#\n###\nab\n", " ", "?")],
)
def test_a_long_line_takes_no_long_time(before, repeated, after):
    began = time.process_time()
    with pytest.raises(mr.InputError):
        mr.load(write(before + repeated * 300_000 + after))
    assert time.process_time() - began < 5
