"""Parting a maze's rows from the lines round them, each of which must be plainly no part of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Doubt
from mazerender.maze.readers.lines import Line, fault, position
from mazerender.maze.readers.reading import GOAL_WORDS, START_WORDS

_WORD = re.compile(r"[^\W\d_]{2}")
_RULE = re.compile(r"""\s*+(([-=_*~#/])\2*|[][(){}"'`,;\s]*)""")  # an underline, or brackets
_DATE = re.compile(r"\s*+\d{4}-\d\d-\d\d")
_BANNER = re.compile(
    r"""\n*[^\w\s]{5,}\n  # the top of the frame
    (?:[^\w\s]\ (?=.*[^\W\d_]{3}).*\n)+  # words between its sides
    [^\w\s]{5,}\n""",
    re.VERBOSE,
)
_NUMBERS = re.compile(r"[\s(\[]*\d{1,9}([\s,;x×()\[\]]+\d{1,9}){0,3}[\s,;)\]]*")
_END = r"\b(?:(start|source|entry|entrance)|goal|end|finish|exit|target)"
_NAMED_END = re.compile(_END + r"""\w*[\s"':=(\[,;]+(\d{1,9})[ "',;]+(\d{1,9})""", re.IGNORECASE)
_AXIS = r"(?:x|y|row|col|column|cell|square|node|point|pos|position)"
_END_WITH_A_NUMBER = re.compile(_END + rf"(?:[\W_]*{_AXIS})*[\s:=(\[]+[a-z]?\d", re.IGNORECASE)
_SWAPPED_COLOURS = re.compile(r"(?i)\bred\W+(?:is\W+)?(?:the\W+)?start|start *[=:] *red")
_PAIR = re.compile(rf"""\b(\d{{1,9}})[\s"',;]+(?:{_AXIS}\W+)?(\d{{1,9}})\b""", re.IGNORECASE)
_MEANS = (
    r"(?:\ *[=:]\ *|\ (?:is|are|means?|represents?|denotes?|marks?|for|-|->)\ )(?:an?\ |the\ )?"
)
_WALL_IN_A_LEGEND = re.compile(
    rf"""(?ix) ([^\s,;("']+)["']? {_MEANS} (?:wall|obstacle|blocked)
    | (?:wall|obstacle)s? {_MEANS} ["']? ([^\s,;)"']+)"""
)
_MOST_PROSE = 10  # lines, or as many as the maze has


class Stated(NamedTuple):
    """Two numbers beside a maze that may place its start or its goal."""

    line: int
    pair: tuple[int, int]
    role: str = ""  # "start" or "goal", where the line says which


def part(lines: Sequence[Line], is_row: Callable[[str], object]) -> tuple[list[Line], list[Line]]:
    """The longest run of rows, with any empty lines inside it, and all the other lines."""
    runs: list[list[int]] = [[]]
    for index, line in enumerate(lines):
        if line.text and is_row(line.text) and not _is_note(line.text):
            runs[-1].append(index)
        elif line.text and runs[-1]:
            runs.append([])
    run = max(runs, key=lambda run: sum(len(lines[index].text) for index in run))
    if not run:
        return [], list(lines)
    first, end = run[0], run[-1] + 1
    return list(lines[first:end]), [*lines[:first], *lines[end:]]


def without_banner(lines: list[Line]) -> list[Line]:
    """Without a title in a frame at the top, whose frame could pass for walls."""
    top = "".join(f"{line.text.strip()[:200]}\n" for line in lines[:12])
    found = _BANNER.match(top)
    if not found or not top[found.end() :].strip():
        return lines
    count = found[0].count("\n")
    joins_the_maze = len(lines[count].text) == len(lines[count - 1].text)
    return lines if joins_the_maze else lines[count:]


def names_an_end(text: str) -> bool:
    return len(text) < 100 and bool(_NAMED_END.search(text))


def _is_note(text: str) -> bool:
    return names_an_end(text) or bool(_DATE.fullmatch(text))


def is_few_numbers(text: str) -> bool:
    return len(text) < 60 and bool(_NUMBERS.fullmatch(text))


def refuse_stray_rows(
    asides: Sequence[Line], rows: Sequence[Line], cells_of: Callable[[str], Sequence[str]]
) -> None:
    """Raise for a line that is as wide as the rows, and has their symbols in it."""
    sample = [cells_of(row.text) for row in rows[:: len(rows) // 60 + 1]]
    width, symbols = max(map(len, sample)), set().union(*sample) - {" ", ""}
    for number, text in asides:
        cells = cells_of(text)
        ink = [cell for cell in cells if cell.strip()]
        shared = sum(cell in symbols for cell in ink)
        is_like_a_row = len(cells) == width and shared >= max(2, len(ink) / 5)
        if is_like_a_row and not (_is_understood(text) or _WALL_IN_A_LEGEND.search(text[:400])):
            remedy = "keep only one maze, with the same symbols in all of its rows"
            raise fault(number, 0, f"this is as wide as the maze, and may be a row of it; {remedy}")


def _is_understood(text: str) -> bool:
    return _is_note(text) or is_few_numbers(text) or bool(_RULE.fullmatch(text))


def unused_lines(asides: Sequence[Line], size: tuple[int, int]) -> Iterator[Doubt]:
    """Yield a doubt about each line that is no title, rule, date, size or plain coordinates."""
    prose = [line for line in sorted(asides) if not _is_understood(line.text)]
    for number, text in prose:
        if not _WORD.search(text) or len(re.findall(r"\d+", text[:400])) > 8:
            seen = f"{position(number)}: this is neither a row of the maze nor a title"
            yield Doubt(seen, "remove it")
    if len(prose) > max(_MOST_PROSE, size[1]):
        yield Doubt("most of it is text that is no maze", "keep only the maze's rows")
    placing = [line for line in prose if _may_place_something(line.text[:400], size)]
    labels = [line for line in prose if line.text.strip(",; \t") in START_WORDS + GOAL_WORDS]
    if len(labels) == 2 and labels[1].text.strip(",; \t") in START_WORDS:  # the start is below
        placing.append(labels[1])
    pairs = stated_ends(asides, size)
    if len(placing) + len(pairs) > 3:
        first = min([line.number for line in placing] + [item.line for item in pairs])
        yield Doubt(f"{position(first)}: a list of numbers is no part of the grid", "remove it")
    for number, _ in placing:
        yield Doubt(
            f"{position(number)}: this may place the start, the goal or a wall",
            f"remove the line, or {GIVE_BOTH_ENDS}",
            settled_by=("start", "goal"),
        )


def stated_ends(asides: Sequence[Line], size: tuple[int, int]) -> list[Stated]:
    """Return the pairs of numbers that are named as an end, or stand alone and are not the size."""
    stated: list[Stated] = []
    sized = False
    for number, text in sorted(asides):
        if names_an_end(text):
            for start, a, b in _NAMED_END.findall(text):
                stated.append(Stated(number, (int(a), int(b)), "start" if start else "goal"))
        elif is_few_numbers(text):
            numbers = list(map(int, re.findall(r"\d+", text)))
            for pair in zip(numbers[::2], numbers[1::2], strict=False):
                if _is_size(pair, size) and not sized:
                    sized = True
                else:
                    stated.append(Stated(number, pair))
    return stated


def walls_in_legend(asides: Sequence[Line]) -> list[str]:
    """Return the symbols of a legend such as "0 = wall" or "walls: X"."""
    found = (match for line in asides for match in _WALL_IN_A_LEGEND.finditer(line.text[:400]))
    return [match[1] or match[2] for match in found]


def _may_place_something(text: str, size: tuple[int, int]) -> bool:
    pairs = [(int(a), int(b)) for a, b in _PAIR.findall(text)]
    could_be_a_cell = any(max(pair) <= max(size) and not _is_size(pair, size) for pair in pairs)
    return could_be_a_cell or bool(_END_WITH_A_NUMBER.search(text) or _SWAPPED_COLOURS.search(text))


def _is_size(pair: tuple[int, int], size: tuple[int, int]) -> bool:
    """In either order, and counting blocks or the cells between them."""
    return sorted(size) in (sorted(pair), sorted(2 * side + 1 for side in pair))
