"""Reading walls that are drawn between cells: which lines hold them, and what marks them.

A drawing has one of three styles: posts (+--+ and |), box-drawing characters, or underscores. A
mark is a letter for the start or a goal. A `grid` holds the text's code points, by row and column.
"""

import re
from collections.abc import Sequence

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.asides import part
from mazerender.maze.readers.doubts import Candidate
from mazerender.maze.readers.lines import (
    LINE_HEAD,
    TextLine,
    among,
    characters,
    refuse_any,
    whereabouts,
)
from mazerender.maze.readers.reading import Reading, of_walls, with_contest_ends
from mazerender.maze.readers.signs import GOAL_MARKS, MARKS, START_MARKS
from mazerender.maze.readers.wall_styles import (
    EMPTY,
    POSTS,
    UNDERSCORES,
    DrawnWalls,
    WallStyle,
    style_of,
)
from mazerender.spec.values import Point

_MOST_SLIP_SHARE = 0.3  # of a row's characters
_LINES_TESTED = 40
_ARROW = re.compile("(?<!-)-+>|<-+|[<>^]|(?<![a-z])v(?![a-z])")


def read_drawn(lines: Sequence[TextLine], own_marks: str) -> Reading | None:
    """Return the reading of the walls that the lines draw, or None if they draw none.

    `own_marks` are the characters that the user gave as --start and --goal. Raise for a character
    that is neither drawing nor mark.
    """
    style = style_of([line.text[:LINE_HEAD] for line in lines[:_LINES_TESTED]])
    if style is None:
        return None
    if style is POSTS:
        lines = [TextLine(number, _plain_posts(text)) for number, text in lines]
    marks = MARKS + own_marks
    rows, asides = _find_rows(lines, style, marks)
    if not rows:
        return None
    grid = characters(rows, filler=" ", per_cell=8)
    _refuse_unknown(grid, rows, known=style.strokes + EMPTY + marks)
    # The files of micromouse contests, for maze-solving robots, draw their posts as o.
    is_micromouse = style is POSTS and among(grid, "o").any()
    kind = "a micromouse maze" if is_micromouse else "drawn walls"
    reading = _reading(kind, grid, style.find_walls(grid, rows))
    reading.notes = [whereabouts(rows[0].number, rows[-1].number)]
    reading.asides = asides
    return with_contest_ends(reading) if is_micromouse else reading


def _plain_posts(text: str) -> str:
    """Blank out arrows, and write o for the dots that some micromouse files have as posts."""
    text = _ARROW.sub(lambda arrow: " " * len(arrow.group()), text)
    return text.replace(".", "o") if text.startswith(".") else text


def _find_rows(
    lines: Sequence[TextLine], style: WallStyle, marks: str
) -> tuple[list[TextLine], list[TextLine]]:
    """Return the rows of the drawing, and the lines round it."""
    erase_drawing = str.maketrans("", "", style.strokes + EMPTY)

    def is_row(text: str) -> bool:
        """Whether the text is a row. One with a typing slip counts, so that it is reported."""
        other_characters = text.translate(erase_drawing)
        visible_count = len(text) - text.count(" ")
        is_mostly_drawing = len(other_characters) <= _MOST_SLIP_SHARE * visible_count
        # A mark may stand on a line of its own, beside a gap in the border.
        is_only_marks = len(other_characters) <= 2 and not other_characters.strip(marks)
        return is_mostly_drawing or is_only_marks or text.lstrip().startswith("|")

    rows, asides = part(lines, is_row)
    if style is not UNDERSCORES:  # in that style, the top wall itself looks like an underline
        rows = _without_rules(rows)
    is_double_spaced = len(rows) > 3 and not any(row.text for row in rows[1::2])
    if is_double_spaced:
        rows = rows[::2]
    return rows, asides


def _without_rules(rows: list[TextLine]) -> list[TextLine]:
    """Return the rows without a title's underline above them, or a footnote's rule below."""
    drawing_indices = [index for index, row in enumerate(rows) if row.text.strip("-_ ")]
    return rows[drawing_indices[0] : drawing_indices[-1] + 1] if drawing_indices else []


def _refuse_unknown(grid: Array, rows: list[TextLine], known: str) -> None:
    """Raise if the grid has a character that is not among the `known` characters.

    If there are only one or two, the error suggests that they mark the start and the goal.
    """
    is_unknown = ~among(grid, known)
    first_unknowns = [chr(code) for code in grid[is_unknown][:3]]
    end_candidates = []
    if len(first_unknowns) == 1:
        end_candidates = [Candidate(start=first_unknowns[0]), Candidate(goal=first_unknowns[0])]
    elif len(first_unknowns) == 2:
        end_candidates = [Candidate(start=first_unknowns[0], goal=first_unknowns[1])]
    refuse_any(is_unknown, rows, "{} is not a wall or a mark (S, G)", "remove it", *end_candidates)


def _reading(kind: str, grid: Array, walls: DrawnWalls) -> Reading:
    """Return the reading of these walls, with the start and goals that the grid marks."""
    reading = of_walls(kind, walls.upright, walls.level)
    reading.find = lambda symbols: _marked_cells(among(grid, symbols), walls)
    reading.starts = reading.find(START_MARKS)
    reading.goals = reading.find(GOAL_MARKS)
    return reading


def _marked_cells(is_mark: Array, walls: DrawnWalls) -> list[Point]:
    """Return the cell of each mark; for one in or beyond the border, the nearest cell.

    `is_mark` has a flag for each character of the text, by row and column.
    """
    text_rows, text_columns = np.nonzero(is_mark)
    # A cell's x is the number of inner wall lines to its left, and its y the number above it.
    # With wall lines at [0, 3, 6, 9], the text columns [1, 4, 9] give x = [0, 1, 2].
    x = np.searchsorted(walls.upright_at[1:-1], text_columns)
    y = np.searchsorted(walls.level_at[1:-1], text_rows)
    cells = zip(x.tolist(), y.tolist(), strict=True)
    return list(dict.fromkeys(cells))  # each once, in order
