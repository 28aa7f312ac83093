"""Walls drawn between cells: with + - and |, with box-drawing characters, or with _ and |."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.asides import part
from mazerender.maze.readers.doubts import Candidate
from mazerender.maze.readers.lines import Line, among, characters, fault, refuse_any, whereabouts
from mazerender.maze.readers.reading import (
    GOAL_MARKS,
    START_MARKS,
    Reading,
    of_walls,
    with_contest_ends,
)
from mazerender.spec.values import Point

_BOX = "".join(map(chr, [*range(0x2500, 0x2571), *range(0x2574, 0x2580)]))


def _with_arm(*words: str) -> str:
    return "".join(c for c in _BOX if set(words) & set(unicodedata.name(c).split()[2:]))


_LEFT, _RIGHT = _with_arm("LEFT", "HORIZONTAL"), _with_arm("RIGHT", "HORIZONTAL")
_UP, _DOWN = _with_arm("UP", "VERTICAL"), _with_arm("DOWN", "VERTICAL")
_EMPTY = " .*"  # dots and stars are a drawn solution
_MARKS = START_MARKS + GOAL_MARKS
_POSTED = re.compile(r"[+o]-+[+o]|^(\.-{2,}){2}")
_BOXED = re.compile(f"[{_RIGHT}][{_LEFT}]")
_UNDERSCORED = re.compile(r"^ *\|.*_")


class _Drawing(NamedTuple):
    """Where the walls run, in columns and lines of the text, and which of them stand."""

    upright_at: Array
    level_at: Array
    upright: Array
    level: Array


def read_drawn(lines: Sequence[Line], own_marks: str) -> Reading | None:
    text = "\n".join(line.text[:400] for line in lines[:40])
    if "|" in text and any(map(_POSTED.search, text.split("\n"))):
        strokes, read = "+o-|", _with_posts
        lines = [Line(number, _plain_posts(text)) for number, text in lines]
    elif _BOXED.search(text):
        strokes, read = _BOX, _with_boxes
    elif any(map(_UNDERSCORED.match, text.split("\n"))):
        strokes, read = "_|,", _with_underscores
    else:
        return None
    marks, known = _MARKS + own_marks, dict.fromkeys(map(ord, strokes + _EMPTY))

    def is_row(text: str) -> bool:
        """Also one with a slip in it, or with only a mark beside the gap that it names."""
        rest, ink = text.translate(known), len(text) - text.count(" ")
        return (
            len(rest) <= 0.3 * ink
            or (len(rest) <= 2 and not rest.strip(marks))
            or text.lstrip()[0] == "|"
        )

    rows, asides = part(lines, is_row)
    if read is not _with_underscores:  # leave out a title's underline, and a rule above a footnote
        drawn = [index for index, row in enumerate(rows) if row.text.strip("-_ ")]
        rows = rows[drawn[0] : drawn[-1] + 1] if drawn else []
    if not rows:
        return None
    if rows[3:] and not any(row.text for row in rows[1::2]):
        rows = rows[::2]  # double spacing
    grid = characters(rows, " ", per_cell=8)
    unknown = ~among(grid, strokes + _EMPTY + marks)
    others = "".join(map(chr, grid[unknown][:3]))
    refuse_any(unknown, rows, "{} is not a wall or a mark (S, G)", "remove it", *_as_ends(others))
    drawing = read(grid, rows)
    micromouse = read is _with_posts and among(grid, "o").any()
    reading = of_walls(
        "a micromouse maze" if micromouse else "drawn walls", drawing.upright, drawing.level
    )
    reading.find = lambda symbols: _marked(among(grid, symbols), drawing)
    reading.starts, reading.goals = reading.find(START_MARKS), reading.find(GOAL_MARKS)
    reading.notes, reading.asides = [whereabouts(rows[0].number, rows[-1].number)], asides
    return with_contest_ends(reading) if micromouse else reading


def _as_ends(marks: str) -> list[Candidate]:
    """Return the starts and goals that one or two unknown marks may be."""
    if len(marks) == 1:
        return [Candidate(start=marks), Candidate(goal=marks)]
    return [Candidate(start=marks[0], goal=marks[1])] if len(marks) == 2 else []


def _plain_posts(text: str) -> str:
    """Without arrows, and with o for the dots that some micromouse files have as posts."""
    text = re.sub(
        "(?<!-)-+>|<-+|[<>^]|(?<![a-z])v(?![a-z])", lambda arrow: " " * len(arrow[0]), text
    )
    return text.replace(".", "o") if text.startswith(".") else text


def _with_posts(grid: Array, rows: list[Line]) -> _Drawing:
    posts, dashes, bars = (among(grid, symbols) for symbols in ("+o", "-", "|"))
    level_at = np.flatnonzero((posts | dashes).any(axis=1))
    top = np.flatnonzero(posts[level_at[0]]) if len(level_at) > 1 else level_at[:0]
    pitch = int(np.bincount(np.diff(top), minlength=1).argmax())
    if pitch < 2:
        raise InputError("the drawn walls enclose no cells; draw them as +--+ and |")
    upright_at = np.arange(top[0], top[-1] + 1, pitch)
    astray = posts | bars
    astray[:, upright_at] = False
    astray[:, : top[0]] |= dashes[:, : top[0]]
    astray[:, upright_at[-1] :] |= dashes[:, upright_at[-1] :]
    as_blocks = Candidate("+,-,|", purpose="to take each character as a block, or align it")
    refuse_any(
        astray, rows, "{} is out of line with the posts of the top wall", "align it", as_blocks
    )
    outside = bars.copy()
    outside[level_at[0] : level_at[-1] + 1] = False
    refuse_any(outside, rows, "this row has no outer wall", "draw one with + and -")
    for touching in level_at[1:][np.diff(level_at) == 1][:1]:
        raise fault(rows[touching].number, 0, "two rows of posts touch; part them")
    bars[level_at] = False
    upright = np.logical_or.reduceat(bars[: level_at[-1], upright_at], level_at[:-1], axis=0)
    return _Drawing(upright_at, level_at, upright, _level_walls(dashes, upright_at, level_at, rows))


def _with_boxes(grid: Array, rows: list[Line]) -> _Drawing:
    """These have no post along a straight wall, and perhaps no line between two of posts."""
    left, right, up, down = (among(grid, arms) for arms in (_LEFT, _RIGHT, _UP, _DOWN))
    level_at = _evenly(np.any(left | right | (up != down), axis=1))
    upright_at = _evenly(np.any(up | down | (left != right), axis=0))
    compact = level_at[1] == level_at[0] + 1
    upright_at = _finer(upright_at, left & right, level_at, finest=1 if compact else 2)
    if compact:
        upright = (down[level_at[:-1]] | up[level_at[1:]])[:, upright_at]
    else:
        upright = (up & down)[level_at[:-1] + 1][:, upright_at]
    if upright_at[1] == upright_at[0] + 1:
        level = (right[:, upright_at[:-1]] | left[:, upright_at[1:]])[level_at]
    else:
        level = _level_walls(left & right, upright_at, level_at, rows)
    return _Drawing(upright_at, level_at, upright, level)


def _with_underscores(grid: Array, rows: list[Line]) -> _Drawing:
    """An underscore is the wall below its own cell."""
    floors, bars = among(grid, "_"), among(grid, "|")
    if bars[0].any() or not floors[-1].any():
        raise fault(
            rows[0 if bars[0].any() else -1].number, 0, "an outer wall is missing; draw it with _"
        )
    level_at = _evenly(floors.any(axis=1))
    upright_at = _finer(_evenly(bars.any(axis=0)), floors, level_at, finest=2)
    narrow = upright_at[1] - upright_at[0] == 2
    if narrow:  # only wide cells are drawn more than a line high
        level_at = np.arange(level_at[0], level_at[-1] + 1)
    outside = floors.copy()
    outside[:, upright_at[0] : upright_at[-1] + 1] = False
    refuse_any(outside, rows, "{} lies outside the outer walls", "close them with |")
    marks = ~among(grid, "_|," + _EMPTY)
    hiding = np.zeros_like(marks)
    hiding[level_at[1:-1]] = marks[level_at[1:-1]]
    if narrow:
        refuse_any(
            hiding, rows, "{} may hide a wall", "remove it, and give --start X,Y and --goal X,Y"
        )
    beside_wall = np.roll(floors & ~np.isin(np.arange(grid.shape[1]), upright_at), 1, axis=1)
    beside_wall |= np.roll(beside_wall, -2, axis=1)
    level = _level_walls(floors | (marks & beside_wall), upright_at, level_at, rows)
    return _Drawing(upright_at, level_at, bars[level_at[1:]][:, upright_at], level)


def _evenly(used: ArrayLike) -> Array:
    """The widest even steps that meet every used place."""
    places = np.flatnonzero(used)
    if len(places) < 2:
        raise InputError("the drawn walls enclose no cells; draw all four outer walls")
    return np.arange(places[0], places[-1] + 1, math.gcd(*np.diff(places).tolist()))


def _finer(upright_at: Array, dashes: Array, level_at: Array, finest: int) -> Array:
    """With few upright walls the steps may be too wide: then a level wall ends between two."""
    first, last, pitch = upright_at[0], upright_at[-1], int(upright_at[1] - upright_at[0])
    if pitch < finest:
        raise InputError("two upright walls touch; leave room for the cell between them")
    for step in range(pitch, finest - 1, -1):
        if pitch % step == 0:
            finer = np.arange(first, last + 1, step)
            strokes = _strokes(dashes, finer, level_at)
            if step == 1 or (strokes.any(axis=2) == strokes.all(axis=2)).all():
                return finer
    return upright_at


def _strokes(dashes: Array, upright_at: Array, level_at: Array) -> Array:
    """For each level wall, the characters between its two ends."""
    between = upright_at[:-1, None] + np.arange(1, upright_at[1] - upright_at[0])
    return np.asarray(dashes[level_at][:, between])


def _level_walls(dashes: Array, upright_at: Array, level_at: Array, rows: list[Line]) -> Array:
    strokes = _strokes(dashes, upright_at, level_at)
    broken = np.zeros_like(dashes)
    broken[level_at[:, None], upright_at[:-1] + 1] = strokes.any(axis=2) != strokes.all(axis=2)
    refuse_any(broken, rows, "this wall is only partly drawn", "complete it or remove it")
    return np.asarray(strokes.all(axis=2))


def _marked(marks: Array, drawing: _Drawing) -> list[Point]:
    """The cell of each mark; for one in or beyond the border, the nearest."""
    rows, columns = np.nonzero(marks)
    x = np.searchsorted(drawing.upright_at[1:-1], columns)
    y = np.searchsorted(drawing.level_at[1:-1], rows)
    return list(dict.fromkeys(zip(x.tolist(), y.tolist(), strict=True)))
