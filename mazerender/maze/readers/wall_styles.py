"""The ways to draw walls: with + - and |, with box-drawing characters, or with _ and |.

`grid` holds the code of each character, as [row, column] of the text. Masks such as `dashes`,
`bars` and `posts` have the same shape; a post is a corner, such as +. `wall_rows` are the rows of
the text in which horizontal walls may lie, and `wall_columns` are the columns in which vertical
ones may stand. The pitch is the step between them. `rows` serve to place an error.
"""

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
_POSTS_AND_DASHES = re.compile(r"[+o]-+[+o]|^(\.-{2,}){2}")
_JOINED_BOX_SIGNS = re.compile(f"[{_RIGHT}][{_LEFT}]")
_BAR_THEN_UNDERSCORE = re.compile(r" *\|.*_")


class DrawnWalls(NamedTuple):
    upright_at: Array  # the columns of the text in which vertical walls may stand
    level_at: Array  # the rows of the text in which horizontal walls may lie
    upright: Array  # whether each vertical wall is drawn
    level: Array  # whether each horizontal wall is drawn


class WallStyle(NamedTuple):
    strokes: str  # the characters that draw its walls
    find_walls: Callable[[Array, list[TextLine]], DrawnWalls]  # in the code points of these rows


def style_of(texts: list[str]) -> WallStyle | None:
    """Return the style in which these lines draw walls, if they do."""
    if any("|" in text for text in texts) and any(_POSTS_AND_DASHES.search(text) for text in texts):
        return POSTS
    if any(_JOINED_BOX_SIGNS.search(text) for text in texts):
        return BOXES
    if any(_BAR_THEN_UNDERSCORE.match(text) for text in texts):
        return UNDERSCORES
    return None


def _find_walls_with_posts(grid: Array, rows: list[TextLine]) -> DrawnWalls:
    """Find the walls of a drawing like +--+ and |. Raise unless it lines up with its top wall."""
    posts = among(grid, "+o")
    dashes = among(grid, "-")
    bars = among(grid, "|")
    wall_rows = np.flatnonzero((posts | dashes).any(axis=1))
    wall_columns = _post_columns(posts, wall_rows)
    _refuse_out_of_line(posts | bars, dashes, wall_columns, rows)
    _check_rows_of_posts(bars, wall_rows, rows)
    bars[wall_rows] = False  # in a row of posts, a bar stands for a post
    vertical_walls = _vertical_walls(bars, wall_rows, wall_columns)
    horizontal_walls = _horizontal_walls(dashes, wall_columns, wall_rows, rows)
    return DrawnWalls(wall_columns, wall_rows, vertical_walls, horizontal_walls)


def _vertical_walls(bars: Array, wall_rows: Array, wall_columns: Array) -> Array:
    """Return whether each column of posts has a bar between each row of posts and the next.

    The result is [row of cells, column of posts].
    """
    in_columns = bars[: wall_rows[-1], wall_columns]
    # reduceat joins with "or" the lines from each row of posts up to the next:
    # the column [0, 1, 0, 0, 0, 0], cut at [0, 3], gives [True, False].
    return np.asarray(np.logical_or.reduceat(in_columns, wall_rows[:-1], axis=0))


def _post_columns(posts: Array, wall_rows: Array) -> Array:
    """Return evenly spaced columns, at the commonest distance between the top wall's posts.

    Raise if no cell fits: there is only one row of posts, or the posts have no room between them.
    """
    if len(wall_rows) > 1:
        top_posts = np.flatnonzero(posts[wall_rows[0]])
        distances = np.diff(top_posts)
        count_of_distance = np.bincount(distances, minlength=1)  # [3, 3, 2] gives [0, 0, 1, 2]
        pitch = int(count_of_distance.argmax())
        if pitch >= 2:
            return np.arange(top_posts[0], top_posts[-1] + 1, pitch)
    raise InputError("the drawn walls enclose no cells; draw them as +--+ and |")


def _refuse_out_of_line(
    posts_and_bars: Array, dashes: Array, wall_columns: Array, rows: list[TextLine]
) -> None:
    """Raise for a post or a bar between the columns of posts, or a dash outside them."""
    left, right = wall_columns[0], wall_columns[-1]
    astray = posts_and_bars.copy()
    astray[:, wall_columns] = False
    astray[:, :left] |= dashes[:, :left]
    astray[:, right:] |= dashes[:, right:]
    seen = "{} is out of line with the posts of the top wall"
    as_blocks = Candidate("+,-,|", purpose="to take each character as a block, or align it")
    refuse_any(astray, rows, seen, "align it", as_blocks)


def _check_rows_of_posts(bars: Array, wall_rows: Array, rows: list[TextLine]) -> None:
    """Raise unless rows of posts enclose all of the bars, and have room between them."""
    outside = bars.copy()
    outside[wall_rows[0] : wall_rows[-1] + 1] = False
    refuse_any(outside, rows, "this row has no outer wall", "draw one with + and -")
    touches_the_one_above = np.diff(wall_rows) == 1
    touching = wall_rows[1:][touches_the_one_above]
    if len(touching):
        raise fault(rows[touching[0]].number, 0, "two rows of posts touch; part them")


def _find_walls_with_boxes(grid: Array, rows: list[TextLine]) -> DrawnWalls:
    """Find the walls of box-drawing characters, from their arms: ┌ has one right and one down.

    `left`, `right`, `up` and `down` say whether each character has that arm. A wall is read from
    the characters between two corners, or from the corners' own arms where they touch.
    """
    left, right = among(grid, _LEFT), among(grid, _RIGHT)
    up, down = among(grid, _UP), among(grid, _DOWN)
    dashes, bars = left & right, up & down
    # A row may hold horizontal walls if it has a sideways arm, or if a vertical wall ends in it,
    # which `up != down` shows. The same goes for columns, turned round.
    wall_rows = _evenly_spaced(np.any(left | right | (up != down), axis=1))
    wall_columns = _evenly_spaced(np.any(up | down | (left != right), axis=0))
    rows_touch = _pitch(wall_rows) == 1
    wall_columns = _refined_columns(
        wall_columns, dashes, wall_rows, least_pitch=1 if rows_touch else 2
    )
    columns_touch = _pitch(wall_columns) == 1
    if rows_touch:
        vertical_walls = _joined_by_arms(down, up, wall_rows)[:, wall_columns]
    else:
        below_corners = wall_rows[:-1] + 1
        vertical_walls = bars[below_corners][:, wall_columns]
    if columns_touch:
        horizontal_walls = _joined_by_arms(right.T, left.T, wall_columns).T[wall_rows]
    else:
        horizontal_walls = _horizontal_walls(dashes, wall_columns, wall_rows, rows)
    return DrawnWalls(wall_columns, wall_rows, vertical_walls, horizontal_walls)


def _joined_by_arms(down: Array, up: Array, corner_rows: Array) -> Array:
    """Return whether each corner has an arm down, or the corner just below it an arm up."""
    return np.asarray(down[corner_rows[:-1]] | up[corner_rows[1:]])


def _find_walls_with_underscores(grid: Array, rows: list[TextLine]) -> DrawnWalls:
    """Find the walls where an underscore is the wall below its own cell.

    A mark, such as S, takes the place of an underscore. It counts as wall if an underscore of the
    same wall is next to it. Raise if it leaves no way to tell.
    """
    underscores, bars = among(grid, "_"), among(grid, "|")
    marks = ~among(grid, UNDERSCORES.strokes + EMPTY)
    _check_top_and_bottom(underscores, bars, rows)
    wall_rows = _evenly_spaced(underscores.any(axis=1))
    bar_columns = _evenly_spaced(bars.any(axis=0))
    wall_columns = _refined_columns(bar_columns, underscores, wall_rows, least_pitch=2)
    _refuse_outside(underscores, wall_columns, rows)
    if _pitch(wall_columns) == 2:
        # Cells that are one character wide are one line high, so every row may hold walls.
        wall_rows = np.arange(wall_rows[0], wall_rows[-1] + 1)
        _refuse_marks_on_walls(marks, wall_rows, rows)
    marks_in_walls = marks & _beside_a_wall(underscores, wall_columns)
    dashes = underscores | marks_in_walls
    # A cell's side walls are on the same line as the wall below it.
    vertical_walls = bars[wall_rows[1:]][:, wall_columns]
    horizontal_walls = _horizontal_walls(dashes, wall_columns, wall_rows, rows)
    return DrawnWalls(wall_columns, wall_rows, vertical_walls, horizontal_walls)


def _refuse_outside(underscores: Array, wall_columns: Array, rows: list[TextLine]) -> None:
    """Raise for an underscore to the left or right of the outer walls."""
    outside = underscores.copy()
    outside[:, wall_columns[0] : wall_columns[-1] + 1] = False
    refuse_any(outside, rows, "{} lies outside the outer walls", "close them with |")


def _check_top_and_bottom(underscores: Array, bars: Array, rows: list[TextLine]) -> None:
    """Raise unless the first and the last row draw outer walls."""
    missing = "an outer wall is missing; draw it with _"
    if bars[0].any():
        raise fault(rows[0].number, 0, missing)
    if not underscores[-1].any():
        raise fault(rows[-1].number, 0, missing)


def _refuse_marks_on_walls(marks: Array, wall_rows: Array, rows: list[TextLine]) -> None:
    """Raise for a mark that takes the only place where an inner wall could be drawn."""
    inner = wall_rows[1:-1]
    hiding = np.zeros_like(marks)
    hiding[inner] = marks[inner]
    refuse_any(hiding, rows, "{} may hide a wall", "remove it, and give --start X,Y and --goal X,Y")


def _beside_a_wall(underscores: Array, wall_columns: Array) -> Array:
    """Return whether each character has an underscore of a horizontal wall to its left or right."""
    in_cells = underscores.copy()
    in_cells[:, wall_columns] = False
    # roll moves each row one character to the right, or with -1 to the left.
    return np.asarray(np.roll(in_cells, 1, axis=1) | np.roll(in_cells, -1, axis=1))


POSTS = WallStyle("+o-|", _find_walls_with_posts)
BOXES = WallStyle(_BOX, _find_walls_with_boxes)
UNDERSCORES = WallStyle("_|,", _find_walls_with_underscores)


def _pitch(places: Array) -> int:
    """Return the step between evenly spaced places."""
    return int(places[1] - places[0])


def _evenly_spaced(is_used: ArrayLike) -> Array:
    """Return evenly spaced indices, as far apart as can be, that include every true one.

    If 0, 4 and 6 are true, that is 0, 2, 4, 6. Raise if fewer than two are true.
    """
    places = np.flatnonzero(is_used)
    if len(places) < 2:
        raise InputError("the drawn walls enclose no cells; draw all four outer walls")
    step = math.gcd(*np.diff(places).tolist())
    return np.arange(places[0], places[-1] + 1, step)


def _refined_columns(
    wall_columns: Array, dashes: Array, wall_rows: Array, least_pitch: int
) -> Array:
    """Return the columns at the widest steps that leave no horizontal wall partly drawn.

    With few vertical walls the steps may be too wide, and then a horizontal wall ends between two.
    If no step down to `least_pitch` mends that, the columns are returned as they were.
    """
    pitch = _pitch(wall_columns)
    if pitch < least_pitch:
        raise InputError("two upright walls touch; leave room for the cell between them")
    divisors = [step for step in range(pitch, least_pitch - 1, -1) if pitch % step == 0]
    for step in divisors:
        finer_columns = np.arange(wall_columns[0], wall_columns[-1] + 1, step)
        if step == 1:  # no character lies between two corners, so none can be missing
            return finer_columns
        wall_dashes = _dashes_of_each_wall(dashes, finer_columns, wall_rows)
        if not _partly_drawn(wall_dashes).any():
            return finer_columns
    return wall_columns


def _dashes_of_each_wall(dashes: Array, wall_columns: Array, wall_rows: Array) -> Array:
    """Return, for each horizontal wall, whether each character between its two ends is a dash.

    The result is [wall row, column of cells, character along the wall].
    """
    left_ends = wall_columns[:-1, None]
    # Wall columns [0, 3, 6] give the text columns [[1, 2], [4, 5]], as [wall, character].
    text_columns = left_ends + np.arange(1, _pitch(wall_columns))
    return np.asarray(dashes[wall_rows][:, text_columns])


def _partly_drawn(wall_dashes: Array) -> Array:
    """Return whether each horizontal wall has some of its dashes, but not all."""
    return np.asarray(wall_dashes.any(axis=2) & ~wall_dashes.all(axis=2))


def _horizontal_walls(
    dashes: Array, wall_columns: Array, wall_rows: Array, rows: list[TextLine]
) -> Array:
    """Return whether each horizontal wall is drawn, as [wall row, column of cells].

    A wall is drawn if every character between its two ends is a dash. Raise if only some are.
    """
    # This is [wall row, column of cells, character along the wall].
    wall_dashes = _dashes_of_each_wall(dashes, wall_columns, wall_rows)
    # An error points into the text, so flag each partly drawn wall at its first character.
    first_columns = wall_columns[:-1] + 1
    starts_a_broken_wall = np.zeros_like(dashes)  # [row, column] of the text
    # np.ix_ selects every crossing of these rows with these columns.
    starts_a_broken_wall[np.ix_(wall_rows, first_columns)] = _partly_drawn(wall_dashes)
    refuse_any(
        starts_a_broken_wall, rows, "this wall is only partly drawn", "complete it or remove it"
    )
    return np.asarray(wall_dashes.all(axis=2))
