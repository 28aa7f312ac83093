"""Symbols are read rightly, or the options that a question offers settle them."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from maze_texts import load, offers, write
from oracles import whole

import mazerender as mr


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
    for seed in range(12):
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


def test_options_name_any_symbols(cli):
    name = write("⬛\ufe0f,4,4,4\n4,a,7,z\n4,4,4,0")
    report = cli.report(f"solve --algos bfs --maze {name} --wall ⬛,4,0 --start z --goal 7")
    assert report["mazes"][0]["results"][0]["path"] == [[3, 1], [2, 1]]
    assert "--wall: no cell is Q" in cli.refusal(f"solve --maze {name} --wall Q")
    assert "--goal: no cell is marked 9" in cli.refusal(f"solve --maze {name} --wall 4 --goal 9")
    assert "--goal: cannot read '9'" in cli.refusal("solve --goal 9")
    assert mr.load(write("+--+--+\n|$   ?|\n+--+--+"), start="?", goal="$").start == (1, 0)


def test_the_wall_option_settles_a_matrix():
    assert set(load("1,0\n1,1", wall=0).to_graph()) == {(0, 0), (0, 1), (1, 1)}
    coded = load("1,0,3\n1,0,1\n2,0,0", wall=1)
    assert (coded.start, coded.goals, mr.solve(coded, "astar")[0].cost) == ((0, 2), [(2, 0)], 4)
