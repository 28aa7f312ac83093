"""Grids of characters: one for each block."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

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
from mazerender.maze.readers.sketch import (
    GOAL_MARKS,
    START_MARKS,
    WALL_SYMBOLS,
    Sketch,
    of_blocks,
    points,
)

_DOTS = ".·░□⬜"
_ALPHABET = f" {_DOTS}{WALL_SYMBOLS}{START_MARKS}{GOAL_MARKS}"
_PAC_MAN_EXTRAS = "o1234"  # capsules and ghosts
_WORD = re.compile(r"(?![Xx])[^\W\d_]{2}")


def is_character_row(text: str) -> bool:
    """Mostly walls and floor, so that a row with a slip in it is refused and not skipped."""
    ink = text.replace(" ", "")
    plain = len(ink) - len(ink.translate(dict.fromkeys(map(ord, WALL_SYMBOLS + _DOTS))))
    if _WORD.search(text):
        return (plain >= 2 and plain > 0.6 * len(ink)) or (
            plain >= 1 and not text.strip(_ALPHABET) and len(ink) - plain == 2
        )
    return bool(ink) and (not text.strip(_ALPHABET) or plain >= 0.6 * len(ink))


def with_usual_symbols(lines: Sequence[Line]) -> list[Line]:
    """Stars are walls where nothing else is, and dashes are floor where nothing else is."""
    counts = Counter("".join(line.text for line in lines[len(lines) // 2 :][:50]))
    stars = counts["*"] > 4 * sum(counts[symbol] for symbol in WALL_SYMBOLS) + 4
    dashes = counts["-"] > 4 * (counts[" "] + counts["."]) + 4
    table = str.maketrans("*" * stars + "-" * dashes, "#" * stars + " " * dashes)
    return [line._replace(text=line.text.translate(table)) for line in lines]


def read_characters(lines: Sequence[Line]) -> Sketch:
    rows = _without_blanks(_without_heading(span(lines, is_character_row)))
    text = "".join(row.text for row in rows)
    pac_man = "%" in text and "P" in text and "." in text
    indent = min(len(row.text) - len(row.text.lstrip(" ")) for row in rows)
    spaces = any(" " in row.text[indent:] for row in rows)
    # Where spaces are floor, an editor has trimmed them; elsewhere a short row ends in nothing.
    grid = characters(rows, " " if spaces or not any(dot in text for dot in _DOTS) else "#")
    known = _ALPHABET + _PAC_MAN_EXTRAS * pac_man
    refuse_any(
        ~among(grid, known),
        rows,
        "{} is not a wall (#), floor (space or dot) or mark (S, G); replace it",
    )
    grid, notes = grid[:, indent:], [whereabouts(rows)]
    if grid.shape[1] > 2 and among(grid[:, 1::2], " ").all():
        grid = grid[:, ::2]
        notes.append("spaced out")
    elif "█" in text and np.array_equal(among(grid[:, ::2], "█"), among(grid[:, 1::2], "█")):
        grid = np.maximum(grid[:, ::2], grid[:, 1::2])  # a mark outranks a space
        notes.append("two characters a block")
    crosses = among(grid, "Xx")
    if crosses.sum() == 1 and "#" in text and not (pac_man or among(grid, GOAL_MARKS).any()):
        grid = np.where(crosses, ord("G"), grid)
        notes.append("its one X as the goal")
    sketch = of_blocks(
        "a Pac-Man layout" if pac_man else "a character grid", ~among(grid, WALL_SYMBOLS)
    )
    sketch.starts = points(among(grid, START_MARKS))
    sketch.goals = points(among(grid, "." if pac_man else GOAL_MARKS))
    if not (pac_man or among(grid, WALL_SYMBOLS).any()) and len(sketch.goals) > max(
        8, grid.size / 5
    ):
        raise InputError(
            "so many goal marks and no walls suggest that they are walls; write those as #"
        )
    sketch.notes = notes + [f"indented by {indent}"] * bool(indent)
    return sketch


def _is_border(text: str) -> bool:
    return len(text) > 2 and sum(map(text.count, WALL_SYMBOLS)) >= max(
        len(text) - 2, 0.7 * len(text)
    )


def _without_heading(rows: list[Line]) -> list[Line]:
    """Drop a banner of wall symbols, or a comment, that stands above the maze's top wall."""
    width = max(len(row.text) for row in rows[len(rows) // 2 :])
    for index, row in enumerate(rows[: min(len(rows) // 2, 8)]):
        below = next((other for other in rows[index + 1 :] if other.text), row)
        if not (_is_border(below.text) and len(below.text) == width):
            continue
        above = [other.text for other in rows[: index + 1]]
        comment = index == 0 and len(row.text) < width and re.match(r"[#%]+( |$)", row.text)
        if comment or any(text.strip(_ALPHABET) and _WORD.search(text) for text in above):
            return rows[rows.index(below) :]
    return rows


def _without_blanks(rows: list[Line]) -> list[Line]:
    filled = [row for row in rows if row.text]
    breaks = [(a, b) for a, b in pairwise(filled) if b.number > a.number + 1]
    if len(breaks) == len(filled) - 1 > 1:  # double spacing
        return filled
    walled = sum(row.text.lstrip()[0] in WALL_SYMBOLS for row in filled) >= max(
        len(filled) - 2, 0.75 * len(filled)
    )
    for above, below in breaks:
        if _is_border(above.text) and _is_border(below.text):
            raise fault(below, 0, "a second maze starts here; keep one maze in a file")
        if not walled and any(" " in row.text for row in filled):
            blank = Line(above.number + 1, "")
            raise fault(
                blank, 0, "this empty line may be a row of floor; remove it, or fill it with dots"
            )
    return filled
