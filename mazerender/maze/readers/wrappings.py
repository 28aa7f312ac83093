"""Taking off what source code and exercises wrap round a maze: brackets, quotes and numbers.

A literal is a bracketed list of rows in source code, such as [[0, 1], [1, 0]].
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mazerender.maze.readers.lines import TextLine, fault, lines_of

_BRACKET = re.compile(r"[][{}()]")
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_LOOK_BACK = 100  # characters before a bracket
_MULTILINE_QUOTE = re.compile(r"""(?m)^[^=\n]{1,60}= *r?("{3}|'{3}|`)\\?|("{3}|'{3}|`);?$""")
_ROW_COMMENT = re.compile(r"(?<=[]}],) *(//|#).*")
_BEFORE_LITERAL = re.compile(r"\s*([^=]{1,60}=\s*)?[\w.(]*")
_INNER_LIST = re.compile(r"[\[{(]([^][{}()]*)[\]})]")
_STRING = re.compile(r"""(["'])([^"'\n]{2,})\1""")
_QUOTED_CHARACTER = re.compile(r"""(["']).\1""")
_MATLAB_ROW = re.compile(r"%.*|((?:\.\.\. *\n|[^;\n%])+)")
_WRAPPED_LINE = re.compile(r"""\s*(?:[\[{(](?=.*\w)([^][{}()]*)[\]})]|"([^"]{2,})")[,;]?""")
_NUMBERED = re.compile(
    r"""\ *(\d{1,5})(?:
    :[\ \t]  # "3: " before any row
    | (?::|[.)](?=\ ))?[\ \t]?(?=.*[#%█|])(?=[^\d,;\t]*$)  # others only before a drawing
    )""",
    re.VERBOSE,
)


class _Literal(NamedTuple):
    """A bracketed list of rows, and where it starts and ends in the text."""

    start: int
    end: int
    rows: list[TextLine]


def bare_lines(text: str) -> list[TextLine]:
    """Return the lines without brackets, quotes and row numbers, with each row on its own line.

    Raise if the text has more than one list of rows.
    """
    if any(quote in text for quote in ('"""', "'''", "`")):
        text = _MULTILINE_QUOTE.sub("", text)
    literals = list(islice(_literals(text), 2))
    if not literals:
        return _unnumbered([_unwrapped(line) for line in lines_of(text)])
    if len(literals) > 1:
        second = literals[1].rows[0]
        raise fault(second.number, 0, "a second list starts here; keep only the maze's")
    return _lines_with_rows(text, literals[0])


def _lines_with_rows(text: str, literal: _Literal) -> list[TextLine]:
    """Return the text's lines, with the literal's rows in place of the lines that it spans."""
    start_of_first_line = text.rfind("\n", 0, literal.start) + 1
    before = lines_of(text[:start_of_first_line])
    last_line = _line_number(text, literal.end)
    _rest_of_last_line, *after = lines_of(text[literal.end :], first=last_line)
    return [*before, *literal.rows, *after]


def _line_number(text: str, index: int) -> int:
    return 1 + text.count("\n", 0, index)


def _literals(text: str) -> Iterator[_Literal]:
    """Yield each list of rows that starts a line, is assigned, or is passed to a function."""
    for opening, closing in _outer_brackets(text):
        inside = text[opening + 1 : closing]
        if not inside or not _BEFORE_LITERAL.fullmatch(_line_before(text, opening)):
            continue
        rows = _rows_in_brackets(inside)
        is_nested = inside.lstrip().startswith("[")
        # A single row is just a list of values, unless it is nested like [[0, 1]].
        if len(rows) > 1 or (rows and is_nested):
            first_line = _line_number(text, opening)
            lines = [TextLine(first_line + lines_above, row) for lines_above, row in rows]
            yield _Literal(opening, closing + 1, lines)


def _line_before(text: str, index: int) -> str:
    """Return what stands just before the index, on the same line."""
    before = text[max(0, index - _LOOK_BACK) : index]
    return before.split("\n")[-1]


def _outer_brackets(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each outermost pair of brackets opens and closes.

    Round brackets count only after an equals sign, so that those of a call are looked into.
    Within a pair, only brackets of its own kind are counted.
    """
    depth = 0
    opening = 0
    for bracket in _BRACKET.finditer(text):
        sign, at = bracket.group(), bracket.start()
        if depth == 0:
            opens_a_tuple = sign == "(" and text.endswith(("=", "= "), 0, at)
            if sign in "[{" or opens_a_tuple:
                depth = 1
                opening = at
        elif sign == text[opening]:
            depth += 1
        elif sign == _CLOSING[text[opening]]:
            depth -= 1
            if depth == 0:
                yield opening, at


def _rows_in_brackets(inside: str) -> list[tuple[int, str]]:
    """Return the rows inside a pair of brackets, each with the number of lines above it."""
    inside = _ROW_COMMENT.sub("", inside)
    rows = []
    lines_above = 0
    counted_to = 0
    for start, row in _row_texts(inside):
        lines_above += inside.count("\n", counted_to, start)
        counted_to = start
        if row:
            rows.append((lines_above, row))
    return rows


def _row_texts(inside: str) -> list[tuple[int, str]]:
    """Return each row inside a pair of brackets, with the index at which it starts.

    Rows are inner lists like [0, 1], or else strings like "#.#", or else MATLAB's 0 1; 1 0.
    """
    inner = _INNER_LIST.search(inside)
    if inner and not _STRING.fullmatch(inner[1]):  # list("#.#") is a string
        return [(row.start(), _on_one_line(row[1])) for row in _INNER_LIST.finditer(inside)]
    # Quoted single characters are cells, and the text between two of them only looks quoted.
    if _STRING.search(inside) and not _QUOTED_CHARACTER.search(inside):
        return [(row.start(), row[2].rstrip()) for row in _STRING.finditer(inside)]
    rows = [row for row in _MATLAB_ROW.finditer(inside) if row[1]]  # the others are comments
    # In MATLAB, three dots continue a row on the next line.
    return [(row.start(), _on_one_line(row[1].replace("...", " "))) for row in rows]


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _unwrapped(line: TextLine) -> TextLine:
    """Take the brackets off a row that was printed as a list, or the quotes off a quoted one."""
    wrapped = _WRAPPED_LINE.fullmatch(line.text)
    if not wrapped:
        return line
    in_brackets, in_quotes = wrapped.groups()
    return TextLine(line.number, (in_brackets or in_quotes).rstrip())


def _unnumbered(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines without their row numbers, and blank any column numbers above them.

    Numbers beside a matrix stay unless a colon follows them, because they may be cells.
    Nothing changes unless the numbers count up. Lines with no number lose as wide an indent.
    """
    labels = [_NUMBERED.match(line.text) for line in lines]
    row_numbers = [int(label[1]) for label in labels if label]
    if not _count_up(row_numbers):
        return lines
    margin = " " * max(label.end() for label in labels if label)
    stripped_lines = []
    is_above_the_rows = True
    for (number, text), label in zip(lines, labels, strict=True):
        if label:
            is_above_the_rows = False
            stripped_lines.append(TextLine(number, text[label.end() :]))
        elif is_above_the_rows and text.replace(" ", "").isdecimal():  # the columns' numbers
            stripped_lines.append(TextLine(number, ""))
        else:
            stripped_lines.append(TextLine(number, text.removeprefix(margin)))
    return stripped_lines


def _count_up(numbers: list[int]) -> bool:
    """Whether there are three numbers or more, and they count up from 0 or from 1."""
    if len(numbers) < 3 or numbers[0] > 1:
        return False
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))
