"""Taking off what source code and exercises wrap round a maze: brackets, quotes and numbers."""

import re
from collections.abc import Iterator
from itertools import islice

from mazerender.maze.readers.lines import Line, fault, lines_of

_BRACKET = re.compile(r"[][{}()]")
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_LONG_QUOTE = re.compile(r"""(?m)^[^=\n]{1,60}= *r?("{3}|'{3}|`)\\?|("{3}|'{3}|`);?$""")
_ROW_COMMENT = re.compile(r"(?<=[]}],) *(//|#).*")
_BEFORE_LITERAL = re.compile(r"\s*([^=]{1,60}=\s*)?[\w.(]*")
_INNER_LIST = re.compile(r"[\[{(]([^][{}()]*)[\]})]")
_STRING = re.compile(r"""(["'])([^"'\n]{2,})\1""")
_MATLAB_ROW = re.compile(r"%.*|((?:\.\.\. *\n|[^;\n%])+)")
_WRAPPED_LINE = re.compile(r"""\s*(?:[\[{(](?=.*\w)([^][{}()]*)[\]})]|"([^"]{2,})")[,;]?""")
_NUMBERED = re.compile(
    r"""\ *(\d{1,5})(?:
    :[\ \t]  # "3: " before any row
    | (?::|[.)](?=\ ))?[\ \t]?(?=.*[#%█|])(?=[^\d,;\t]*$)  # others only before a drawing
    )""",
    re.VERBOSE,
)


def bare_lines(text: str) -> list[Line]:
    """Each row on a line of its own, under the number of the line on which it began."""
    if any(quote in text for quote in ('"""', "'''", "`")):
        text = _LONG_QUOTE.sub("", text)
    literals = list(islice(_literals(text), 2))
    if literals[1:]:
        raise fault(literals[1][2][0].number, 0, "a second list starts here; keep only the maze's")
    if not literals:
        return _unnumbered([_unwrapped(line) for line in lines_of(text)])
    first, end, rows = literals[0]
    before = lines_of(text[: text.rfind("\n", 0, first) + 1])
    after = lines_of(text[end:], 1 + text.count("\n", 0, end))[1:]
    return [*before, *rows, *after]


def _literals(text: str) -> Iterator[tuple[int, int, list[Line]]]:
    """Where each bracketed list of rows starts and ends, and its rows."""
    for first, last in _outer_brackets(text):
        inside = text[first + 1 : last]
        before = text[max(0, first - 100) : first].rpartition("\n")[2]
        rows = _rows(inside) if inside and _BEFORE_LITERAL.fullmatch(before) else []
        if rows[1:] or (rows and inside.lstrip().startswith("[")):
            top = 1 + text.count("\n", 0, first)
            yield first, last + 1, [Line(top + below, row) for below, row in rows]


def _outer_brackets(text: str) -> Iterator[tuple[int, int]]:
    """Where each pair opens and closes. Round ones count only as a tuple that is assigned."""
    depth = first = 0
    for bracket in _BRACKET.finditer(text):
        sign, at = bracket[0], bracket.start()
        if not depth:
            if sign in "[{" or (sign == "(" and text.endswith(("=", "= "), 0, at)):
                depth, first = 1, at
        elif sign == text[first]:
            depth += 1
        elif sign == _CLOSING[text[first]]:
            depth -= 1
            if not depth:
                yield first, at


def _rows(inside: str) -> list[tuple[int, str]]:
    """Inner lists, strings or MATLAB's rows, each with the number of lines above it."""
    inside = _ROW_COMMENT.sub("", inside)
    inner = _INNER_LIST.search(inside)
    if inner and not _STRING.fullmatch(inner[1]):  # list("#.#") is a string
        found = [(row.start(), " ".join(row[1].split())) for row in _INNER_LIST.finditer(inside)]
    elif _STRING.search(inside) and not re.search(r"""(["']).\1""", inside):
        found = [(row.start(), row[2].rstrip()) for row in _STRING.finditer(inside)]
    else:
        rows = (row for row in _MATLAB_ROW.finditer(inside) if row[1])
        found = [(row.start(), " ".join(row[1].replace("...", " ").split())) for row in rows]
    numbered, below, at = [], 0, 0
    for start, row in found:
        below, at = below + inside.count("\n", at, start), start
        if row:
            numbered.append((below, row))
    return numbered


def _unwrapped(line: Line) -> Line:
    """A row that was printed as a list, or saved as one quoted field."""
    found = line.text.lstrip()[:1] in ("[", "{", "(", '"') and _WRAPPED_LINE.fullmatch(line.text)
    return line._replace(text=(found[1] or found[2]).rstrip()) if found else line


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Without row numbers. Those beside a matrix, with no colon, are cells until it is read."""
    found = {i: match for i, line in enumerate(lines) if (match := _NUMBERED.match(line.text))}
    numbers = [int(match[1]) for match in found.values()]
    if len(numbers) < 3 or numbers not in (list(range(n, n + len(numbers))) for n in (0, 1)):
        return lines
    margin = max(match.end() for match in found.values())

    def bare(index: int, text: str) -> str:
        if index in found:
            return text[found[index].end() :]
        is_ruler = index < min(found) and text.replace(" ", "").isdecimal()
        return "" if is_ruler else text.removeprefix(" " * margin)

    return [Line(number, bare(index, text)) for index, (number, text) in enumerate(lines)]
