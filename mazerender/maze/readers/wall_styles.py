"""The ways to draw walls: with + - and |, with box-drawing characters, or with _ and |."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import Candidate
from mazerender.maze.readers.lines import TextLine, among, fault, refuse_any

EMPTY = " .*"  # dots and stars are a drawn solution

_DIAGONALS = range(0x2571, 0x2574)
_BOX = "".join(chr(code) for code in range(0x2500, 0x2580) if code not in _DIAGONALS)


def _with_arm(*words: str) -> str:
    """Return the box-drawing characters that have one of these words in their Unicode name."""
    found = ""
    for sign in _BOX:
        name = unicodedata.name(sign).split()
        if any(word in name for word in words):
            found += sign
    return found


_LEFT = _with_arm("LEFT", "HORIZONTAL")
_RIGHT = _with_arm("RIGHT", "HORIZONTAL")
_UP = _with_arm("UP", "VERTICAL")
_DOWN = _with_arm("DOWN", "VERTICAL")
_POSTED = re.compile(r"[+o]-+[+o]|^(\.-{2,}){2}")
_BOXED = re.compile(f"[{_RIGHT}][{_LEFT}]")
_UNDERSCORED = re.compile(r" *\|.*_")


class DrawnWalls(NamedTuple):
    upright_at: Array  # the columns of the text in which upright walls may stand
    level_at: Array  # the rows of the text in which level walls may lie
    upright: Array  # whether each upright wall is drawn
    level: Array  # whether each level wall is drawn


class WallStyle(NamedTuple):
    strokes: str  # the characters that draw its walls
    find_walls: Callable[[Array, list[TextLine]], DrawnWalls]  # in the code points of these rows


def style_of(texts: list[str]) -> WallStyle | None:
    """Return the style in which these lines draw walls, if they do."""
    if any("|" in text for text in texts) and any(_POSTED.search(text) for text in texts):
        return POSTS
    if any(_BOXED.search(text) for text in texts):
        return BOXES
    if any(_UNDERSCORED.match(text) for text in texts):
        return UNDERSCORES
    return None


def _with_posts(grid: Array, rows: list[TextLine]) -> DrawnWalls:
    """Find the walls between posts, which must line up with those of the top wall."""
    posts = among(grid, "+o")
    dashes = among(grid, "-")
    bars = among(grid, "|")
    level_at = np.flatnonzero((posts | dashes).any(axis=1))
    upright_at = _post_columns(posts, level_at)
    _refuse_out_of_line(posts | bars, dashes, upright_at, rows)
    _check_rows_of_posts(bars, level_at, rows)
    bars[level_at] = False
    upright = _any_between_rows(bars, level_at, upright_at)
    level = _level_walls(dashes, upright_at, level_at, rows)
    return DrawnWalls(upright_at, level_at, upright, level)


def _any_between_rows(bars: Array, level_at: Array, upright_at: Array) -> Array:
    """Return whether each column of posts has a bar between each row of posts and the next."""
    in_columns = bars[: level_at[-1], upright_at]
    # reduceat joins with "or" the lines from each row of posts up to the next.
    return np.asarray(np.logical_or.reduceat(in_columns, level_at[:-1], axis=0))


def _post_columns(posts: Array, level_at: Array) -> Array:
    """Return evenly spaced columns, at the commonest distance between the top wall's posts."""
    if len(level_at) > 1:
        top_posts = np.flatnonzero(posts[level_at[0]])
        distances = np.diff(top_posts)
        pitch = int(np.bincount(distances, minlength=1).argmax())
        if pitch >= 2:
            return np.arange(top_posts[0], top_posts[-1] + 1, pitch)
    raise InputError("the drawn walls enclose no cells; draw them as +--+ and |")


def _refuse_out_of_line(
    uprights: Array, dashes: Array, upright_at: Array, rows: list[TextLine]
) -> None:
    """Raise for a post or a bar between the columns of posts, or a dash outside them."""
    left, right = upright_at[0], upright_at[-1]
    astray = uprights.copy()
    astray[:, upright_at] = False
    astray[:, :left] |= dashes[:, :left]
    astray[:, right:] |= dashes[:, right:]
    seen = "{} is out of line with the posts of the top wall"
    as_blocks = Candidate("+,-,|", purpose="to take each character as a block, or align it")
    refuse_any(astray, rows, seen, "align it", as_blocks)


def _check_rows_of_posts(bars: Array, level_at: Array, rows: list[TextLine]) -> None:
    """Raise unless rows of posts enclose all of the bars, and have room between them."""
    outside = bars.copy()
    outside[level_at[0] : level_at[-1] + 1] = False
    refuse_any(outside, rows, "this row has no outer wall", "draw one with + and -")
    touches_the_one_above = np.diff(level_at) == 1
    touching = level_at[1:][touches_the_one_above]
    if len(touching):
        raise fault(rows[touching[0]].number, 0, "two rows of posts touch; part them")


def _with_boxes(grid: Array, rows: list[TextLine]) -> DrawnWalls:
    """Find the walls of box-drawing characters, from their arms: ┌ has one right and one down."""
    left, right = among(grid, _LEFT), among(grid, _RIGHT)
    up, down = among(grid, _UP), among(grid, _DOWN)
    dashes, bars = left & right, up & down
    # A straight wall has no posts, so the end of a wall also shows where a crossing one may run.
    level_at = _evenly(np.any(left | right | (up != down), axis=1))
    upright_at = _evenly(np.any(up | down | (left != right), axis=0))
    rows_touch = _pitch(level_at) == 1
    upright_at = _finer(upright_at, dashes, level_at, finest=1 if rows_touch else 2)
    columns_touch = _pitch(upright_at) == 1
    if rows_touch:
        upright = _joined_by_arms(down, up, level_at)[:, upright_at]
    else:
        below_corners = level_at[:-1] + 1
        upright = bars[below_corners][:, upright_at]
    if columns_touch:
        level = _joined_by_arms(right.T, left.T, upright_at).T[level_at]
    else:
        level = _level_walls(dashes, upright_at, level_at, rows)
    return DrawnWalls(upright_at, level_at, upright, level)


def _joined_by_arms(down: Array, up: Array, corner_rows: Array) -> Array:
    """Return whether each corner has an arm down, or the corner just below it an arm up."""
    return np.asarray(down[corner_rows[:-1]] | up[corner_rows[1:]])


def _with_underscores(grid: Array, rows: list[TextLine]) -> DrawnWalls:
    """Find the walls where an underscore is the wall below its own cell."""
    underscores, bars = among(grid, "_"), among(grid, "|")
    marks = ~among(grid, UNDERSCORES.strokes + EMPTY)
    _check_top_and_bottom(underscores, bars, rows)
    level_at = _evenly(underscores.any(axis=1))
    upright_at = _finer(_evenly(bars.any(axis=0)), underscores, level_at, finest=2)
    _refuse_outside(underscores, upright_at, rows)
    if _pitch(upright_at) == 2:  # only wider cells are drawn more than a line high
        level_at = np.arange(level_at[0], level_at[-1] + 1)
        _refuse_marks_on_walls(marks, level_at, rows)
    marks_in_walls = marks & _beside_a_wall(underscores, upright_at)
    dashes = underscores | marks_in_walls
    upright = bars[level_at[1:]][:, upright_at]
    level = _level_walls(dashes, upright_at, level_at, rows)
    return DrawnWalls(upright_at, level_at, upright, level)


def _refuse_outside(underscores: Array, upright_at: Array, rows: list[TextLine]) -> None:
    """Raise for an underscore to the left or right of the outer walls."""
    outside = underscores.copy()
    outside[:, upright_at[0] : upright_at[-1] + 1] = False
    refuse_any(outside, rows, "{} lies outside the outer walls", "close them with |")


def _check_top_and_bottom(underscores: Array, bars: Array, rows: list[TextLine]) -> None:
    """Raise unless the first and the last row draw outer walls."""
    missing = "an outer wall is missing; draw it with _"
    if bars[0].any():
        raise fault(rows[0].number, 0, missing)
    if not underscores[-1].any():
        raise fault(rows[-1].number, 0, missing)


def _refuse_marks_on_walls(marks: Array, level_at: Array, rows: list[TextLine]) -> None:
    """Raise for a mark that takes the only place where an inner wall could be drawn."""
    inner = level_at[1:-1]
    hiding = np.zeros_like(marks)
    hiding[inner] = marks[inner]
    refuse_any(hiding, rows, "{} may hide a wall", "remove it, and give --start X,Y and --goal X,Y")


def _beside_a_wall(underscores: Array, upright_at: Array) -> Array:
    """Return whether each character has an underscore of a level wall to its left or right."""
    in_cells = underscores.copy()
    in_cells[:, upright_at] = False
    return np.asarray(np.roll(in_cells, 1, axis=1) | np.roll(in_cells, -1, axis=1))


POSTS = WallStyle("+o-|", _with_posts)
BOXES = WallStyle(_BOX, _with_boxes)
UNDERSCORES = WallStyle("_|,", _with_underscores)


def _pitch(places: Array) -> int:
    """Return the step between evenly spaced places."""
    return int(places[1] - places[0])


def _evenly(is_used: ArrayLike) -> Array:
    """Return the places, at the widest even steps, that include every used one."""
    places = np.flatnonzero(is_used)
    if len(places) < 2:
        raise InputError("the drawn walls enclose no cells; draw all four outer walls")
    step = math.gcd(*np.diff(places).tolist())
    return np.arange(places[0], places[-1] + 1, step)


def _finer(upright_at: Array, dashes: Array, level_at: Array, finest: int) -> Array:
    """Return the columns at the widest steps that leave no level wall partly drawn.

    With few upright walls the steps may be too wide, and then a level wall ends between two.
    """
    pitch = _pitch(upright_at)
    if pitch < finest:
        raise InputError("two upright walls touch; leave room for the cell between them")
    divisors = [step for step in range(pitch, finest - 1, -1) if pitch % step == 0]
    for step in divisors:
        finer = np.arange(upright_at[0], upright_at[-1] + 1, step)
        if step == 1 or not _partly_drawn(_strokes(dashes, finer, level_at)).any():
            return finer
    return upright_at


def _strokes(dashes: Array, upright_at: Array, level_at: Array) -> Array:
    """Return, for each level wall, whether each character between its two ends is a dash."""
    left_ends = upright_at[:-1, None]
    between = left_ends + np.arange(1, _pitch(upright_at))  # a row of columns for each wall
    return np.asarray(dashes[level_at][:, between])


def _partly_drawn(strokes: Array) -> Array:
    """Return whether each level wall has some of its dashes, but not all."""
    return np.asarray(strokes.any(axis=2) & ~strokes.all(axis=2))


def _level_walls(dashes: Array, upright_at: Array, level_at: Array, rows: list[TextLine]) -> Array:
    """Return whether each level wall is drawn. Raise for one that is only partly drawn."""
    strokes = _strokes(dashes, upright_at, level_at)
    first_columns = upright_at[:-1] + 1  # an error points at the first character of its wall
    broken = np.zeros_like(dashes)
    broken[np.ix_(level_at, first_columns)] = _partly_drawn(strokes)
    refuse_any(broken, rows, "this wall is only partly drawn", "complete it or remove it")
    return np.asarray(strokes.all(axis=2))
