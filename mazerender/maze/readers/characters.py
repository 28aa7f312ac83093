"""Grids of characters: one for each block."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise

import numpy as np

from mazerender.errors import InputError
from mazerender.maze.readers.asides import is_few_numbers, names_an_end, part, refuse_stray_rows
from mazerender.maze.readers.lines import (
    BY_ROWS,
    EMPTY_ROW,
    Line,
    among,
    characters,
    fault,
    refuse_uneven,
)
from mazerender.maze.readers.reading import DOTS, GOAL_MARKS, START_MARKS, WALL_SYMBOLS
from mazerender.maze.readers.table import NUMBER, Table

_USUAL = WALL_SYMBOLS + DOTS + "*-|"
_MARKS = START_MARKS + GOAL_MARKS
_DIGITS = "0123456789"
_WORD = re.compile(r"[^\W\d_]{3}")
_MOSTLY = 0.6


def character_table(lines: Sequence[Line]) -> Table | None:
    width, alphabet = _look_over([line for line in lines if not names_an_end(line.text)] or lines)
    blanked = dict.fromkeys(map(ord, alphabet), " ")

    def is_row(text: str) -> bool:
        """Also one with a slip in it, so that it is asked about and not skipped."""
        if is_few_numbers(text) and not text.isdecimal():
            return len(text) == width and "0" in alphabet and " " in alphabet
        if text.strip().isdecimal() and len(text) in (1, 2) and width > 3:
            return False
        fits, strange = len(text) == width, text.translate(blanked)
        ink, foreign = text.replace(" ", ""), strange.replace(" ", "")
        if fits and ink == text and (text.isdecimal() or any(sign in text for sign in "#.")):
            return True
        unknown = len(foreign) - sum(map(foreign.count, _MARKS))
        if (unknown and _WORD.search(strange)) or len(foreign) == len(ink) > 2:
            return False
        return unknown <= (1 - _MOSTLY) * (width if fits else len(ink))

    rows, asides = part(lines, is_row)
    if not rows:
        return None
    for _ in "top", "bottom":
        rows = _without_rule(rows)
        if _is_header(rows):
            asides.append(rows.pop(0))
        rows.reverse()
    return _table(_without_blanks(rows), asides)


def _look_over(lines: Sequence[Line]) -> tuple[int, str]:
    """The width of most rows, and the usual symbols together with those that fill such rows."""
    widths = Counter(len(line.text) for line in lines)
    width = max(widths, key=lambda width: (width * (widths[width] - 1), width))
    like = [line.text[:2000] for line in lines if len(line.text) == width]
    sample = "".join(like[:: len(like) // 40 + 1])
    common = Counter(sample).most_common(4)
    own = "".join(symbol for symbol, count in common if count > 1)
    if sum(map(sample.count, _DIGITS)) > _MOSTLY * len(sample):
        own += _DIGITS
    elif sum(count for _, count in common) < 0.8 * len(sample) or not like[1:]:
        own = ""  # prose has more letters than that
    if own.strip(_DIGITS) != own:
        own += _DIGITS
    return width, _USUAL + own


def _without_rule(rows: list[Line]) -> list[Line]:
    """Without a first row of one symbol, if it stands apart or that is no symbol of the maze."""
    first, *others = rows
    symbol = first.text[0]
    if not others or len(first.text) < 3 or first.text.strip(symbol) or symbol not in "-=*#":
        return rows
    if others[0].text:
        is_rule = symbol != "#" and not any(symbol in row.text for row in others)
    else:
        is_rule = bool(others[-2].text)  # in double spacing, every row stands apart
    return list(dropwhile(lambda row: not row.text, others)) if is_rule else rows


def _is_header(rows: list[Line]) -> bool:
    """Whether the first row has three symbols that no other has, and is no row of digits."""
    others = set(_MARKS).union(*(row.text for row in rows[1:100]))
    return len(rows) > 3 and len(set(rows[0].text) - others) >= 3 and not rows[0].text.isdecimal()


def _table(rows: list[Line], asides: list[Line]) -> Table:
    refuse_stray_rows(asides, rows, str)
    indent = min(len(row.text) - len(row.text.lstrip(" ")) for row in rows)
    rows = [Line(number, text[indent:]) for number, text in rows]
    text = "".join(row.text for row in rows)
    wall = next((symbol for symbol in WALL_SYMBOLS if symbol in text), None)
    if any(row.text.startswith("-") for row in rows) and all(NUMBER.fullmatch(t) for _, t in rows):
        raise InputError(f"each line holds one number, so the maze's width is unknown; {BY_ROWS}")
    if wall is None and " " not in text:
        refuse_uneven({row.number: len(row.text) for row in rows})
    # Where spaces are floor, an editor has trimmed them; elsewhere a short row ends in nothing.
    dotted = " " not in text and any(symbol in text for symbol in DOTS + "-")
    grid = characters(rows, wall if wall and dotted else " ", per_cell=4)
    notes = [f"indented by {indent}"] if indent else []
    spacing = np.gcd.reduce(np.flatnonzero((grid != ord(" ")).any(axis=0)))
    if spacing == 2 or (spacing > 2 and not among(grid[:, ::spacing], " ").any()):
        grid = grid[:, ::spacing]
        notes.append("spaced out")
    elif "█" in text and np.array_equal(among(grid[:, ::2], "█"), among(grid[:, 1::2], "█")):
        grid = np.maximum(grid[:, ::2], grid[:, 1::2])  # a mark outranks a space
        notes.append("two characters a block")
    used = np.flatnonzero(np.bincount(grid.ravel())).tolist()
    return Table.of_codes(
        grid,
        {code: chr(code) for code in used},
        kind="a character grid",
        lines=[row.number for row in rows],
        left=indent,
        asides=asides,
        notes=notes,
    )


def _without_blanks(rows: list[Line]) -> list[Line]:
    filled = [row for row in rows if row.text]
    breaks = [(a, b) for a, b in pairwise(filled) if b.number > a.number + 1]
    if len(filled) == len(rows) or len(breaks) == len(filled) - 1 > 1:  # double spacing
        return filled
    walled = sum(row.text.lstrip()[0] in WALL_SYMBOLS for row in filled)
    for above, below in breaks:
        if _is_border(above.text) and _is_border(below.text):
            raise fault(below.number, 0, "a second maze starts here; keep one maze in a file")
        if walled < max(len(filled) - 2, 0.75 * len(filled)) and any(" " in r.text for r in filled):
            raise fault(above.number + 1, 0, EMPTY_ROW)
    return filled


def _is_border(text: str) -> bool:
    ((symbol, count),) = Counter(text).most_common(1)
    return symbol in WALL_SYMBOLS + "1*" and count >= max(len(text) - 2, 0.7 * len(text), 3)
