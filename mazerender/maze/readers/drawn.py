"""Walls drawn with + - and |, and micromouse files, whose posts are o."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.lines import (
    Line,
    among,
    characters,
    fault,
    refuse_any,
    span,
    whereabouts,
)
from mazerender.maze.readers.sketch import GOAL_MARKS, START_MARKS, Point, Sketch, of_walls

_POSTS, _DASHES, _BARS = "+o┌┐└┘├┤┬┴┼", "-─", "|│"
_MARKS = START_MARKS + GOAL_MARKS
_EMPTY = " .*"  # dots and stars are a drawn solution
_WALL = re.compile(f"[{_POSTS}][{_DASHES}]+[{_POSTS}]")
_POST_ROW = re.compile(
    f" *[{_POSTS}][{_DASHES}{_POSTS}{_BARS}{_EMPTY}{_MARKS}]*[{_POSTS}][ {_MARKS}]*"
)


def is_drawn(lines: Sequence[Line]) -> bool:
    walls = (line for line in lines if _WALL.search(line.text) and _is_post_row(line.text))
    return next(walls, None) is not None and any(
        bar in line.text for line in lines for bar in _BARS
    )


def _is_post_row(text: str) -> bool:
    """Also one with a slip in it, so that it is refused and not skipped."""
    ink = text.replace(" ", "")
    drawn = sum(map(ink.count, _POSTS + _DASHES))
    return bool(_POST_ROW.fullmatch(text) or (_WALL.search(text) and drawn >= 0.7 * len(ink)))


def read_drawn(lines: Sequence[Line]) -> Sketch:
    lines = [line._replace(text=re.sub("-+>|<-+|[<>^v]", _blank, line.text)) for line in lines]
    rows = span(lines, _is_post_row)
    first, last = rows[0].number, rows[-1].number
    for line in lines[max(0, first - 2) : first - 1], lines[last : last + 1]:
        if line and line[0].text.lstrip().startswith(tuple(_BARS)):
            raise fault(line[0], 0, "this row has no outer wall; draw one with + and -")
    # A mark may stand just outside the gap that it names.
    outside = [
        line for line in lines[max(0, first - 2) : last + 1] if line.number in (first - 1, last + 1)
    ]
    rows = sorted(rows + [line for line in outside if re.fullmatch(f" +[{_MARKS}]", line.text)])
    grid = characters(rows, " ", cells_each=1 / 8)
    known = among(grid, _POSTS + _DASHES + _BARS + _EMPTY + _MARKS)
    refuse_any(~known, rows, "{} is not a wall (+ - |) or a mark (S, G); remove it")

    posts, dashes, bars = (among(grid, symbols) for symbols in (_POSTS, _DASHES, _BARS))
    across = np.flatnonzero((posts | dashes).any(axis=1))
    places = np.flatnonzero(posts.any(axis=0))
    pitch = int(np.bincount(np.diff(np.flatnonzero(posts[across[0]])), minlength=1).argmax())
    if not among(grid[across[0]], "+o").any():  # box drawing has no post along a straight wall
        pitch = math.gcd(*(places - places[0]).tolist())
    if pitch < 2 or len(across) < 2:
        raise InputError("the drawn walls enclose no cells; draw them as +--+ and |")
    left = int(posts[across[0]].argmax())
    upright_at = np.arange(left, np.flatnonzero(posts[across[0]])[-1] + 1, pitch)
    astray = posts | bars
    astray[:, upright_at] = False
    astray[:, :left] |= dashes[:, :left]
    astray[:, upright_at[-1] :] |= dashes[:, upright_at[-1] :]
    refuse_any(astray, rows, "{} is out of line with the posts of the top wall; align it")

    between = upright_at[:-1, None] + np.arange(1, pitch)
    level = dashes[across][:, between]
    broken = np.zeros_like(dashes)
    broken[across[:, None], between[:, 0]] = level.any(axis=2) != level.all(axis=2)
    refuse_any(broken, rows, "this wall is only partly drawn; complete it or remove it")
    for above, below in pairwise(across.tolist()):
        if below == above + 1:
            raise fault(
                rows[below], 0, "two rows of posts touch; put the row of cells between them"
            )
    bars[across] = False
    upright = np.logical_or.reduceat(bars[: across[-1], upright_at], across[:-1], axis=0)

    micromouse = bool(among(grid, "o").any())
    sketch = of_walls(
        "a micromouse maze" if micromouse else "drawn walls", upright, level.min(axis=2)
    )
    sketch.starts, sketch.goals = (
        _marked(among(grid, marks), upright_at, across) for marks in (START_MARKS, GOAL_MARKS)
    )
    sketch.notes = [whereabouts(rows)]
    if micromouse:
        _add_contest_ends(sketch, len(upright_at) - 1, len(across) - 1)
    return sketch


def _blank(arrow: re.Match[str]) -> str:
    return " " * len(arrow[0])


def _marked(marks: Array, upright_at: Array, across: Array) -> list[Point]:
    """The cell of each mark; for one in or beyond the border, the nearest."""
    rows, columns = np.nonzero(marks)
    x, y = (
        np.searchsorted(walls[1:-1], at) for walls, at in ((upright_at, columns), (across, rows))
    )
    return list(dict.fromkeys(zip(x.tolist(), y.tolist(), strict=True)))


def _add_contest_ends(sketch: Sketch, columns: int, rows: int) -> None:
    if not (sketch.starts and sketch.goals):
        sketch.marked_by = (
            "marked or by the contest's rules"
            if sketch.starts or sketch.goals
            else "by the contest's rules"
        )
    middle = [sorted({(side - 1) // 2, side // 2}) for side in (columns, rows)]
    sketch.starts = sketch.starts or [(0, rows - 1)]
    sketch.goals = sketch.goals or [(x, y) for y in middle[1] for x in middle[0]]
