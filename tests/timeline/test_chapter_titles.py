"""Chapter titles, and the list that joins them for YouTube."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from mazerender.timeline.chapters import Chapter, ChapterTitle, for_youtube, joint_title


@pytest.mark.parametrize("seed", range(30))
def test_short_chapters_are_grouped_for_youtube(seed):
    edges = np.cumsum([0, *np.random.default_rng(seed).uniform(0.3, 16, 12)]).tolist()
    chapters = [Chapter("c", start, end) for start, end in pairwise(edges)]
    groups = [chapters[group] for group in for_youtube(chapters)]
    assert [chapter for group in groups for chapter in group] == chapters
    assert all(int(group[-1].end) - int(group[0].start) >= 10 for group in groups)


@pytest.mark.parametrize(
    ("titles", "joined"),
    [
        ([("A*", "room"), ("Greedy", "room")], "A* + Greedy · room"),
        ([("A*", "room"), ("A*", "hall")], "A* · room + A* · hall"),
        ([("A*", "room"), ("Scoreboard", "")], "A* · room + Scoreboard"),
        ([("One · x", ""), ("Two · x", "")], "One · x + Two · x"),
    ],
)
def test_a_shared_maze_is_named_once(titles, joined):
    assert joint_title([ChapterTitle(*parts) for parts in titles]) == joined


@pytest.mark.parametrize(
    ("titles", "listed"),
    [
        (("One · x", "Two · x"), "0:00 One · x + Two · x\n"),
        (("", ""), "0:00 A* + A* · a · b\n"),
    ],
)
def test_a_film_replaces_its_own_list_whatever_its_titles_hold(cli, titles, listed):
    board = "version = 1\n"
    board += '[[mazes]]\nname = "a · b"\ngenerator = "prim"\nsize = "4x4"\nseed = 1\n'
    for title in titles:
        board += f'[[segments]]\nkind = "race"\nalgos = "astar"\ntitle = "{title}"\n'
    board += '[[outputs]]\npath = "a.mp4"\nduration = 2\nfps = 5\nresolution = "640x360"\n'
    Path("board.toml").write_text(board, "utf-8")
    for _ in range(2):
        assert cli("render board.toml").status == 0
    assert [path.read_text("utf-8") for path in Path().glob("*.txt")] == [listed]
