"""Parting a maze's rows from the lines round them, each of which must be plainly no part of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Doubt
from mazerender.maze.readers.lines import LINE_HEAD, TextLine, fault, position, sample_of
from mazerender.maze.readers.signs import GOAL_WORDS, START_WORDS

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
_MOST_NUMBERS_IN_A_TITLE = 8
_MOST_PLACES = 3  # more lines or pairs than that are a list, and not the ends
_ROUND_A_LABEL = ",; \t"
_BANNER_LINES = 12
_BANNER_WIDTH = 200  # characters
_LONGEST_NAMED_END = 100  # characters
_LONGEST_FEW_NUMBERS = 60  # characters


class Stated(NamedTuple):
    """Two numbers beside a maze that may place its start or its goal."""

    line: int
    pair: tuple[int, int]
    role: str = ""  # "start" or "goal", where the line says which


def part(
    lines: Sequence[TextLine], is_row: Callable[[str], object]
) -> tuple[list[TextLine], list[TextLine]]:
    """Return the longest run of rows, with any empty lines inside it, and all the other lines."""
    runs: list[list[int]] = [[]]
    for index, line in enumerate(lines):
        if not line.text:
            continue
        if is_row(line.text) and not _is_note(line.text):
            runs[-1].append(index)
        elif runs[-1]:
            runs.append([])
    longest = max(runs, key=lambda run: sum(len(lines[index].text) for index in run))
    if not longest:
        return [], list(lines)
    first, end = longest[0], longest[-1] + 1
    return list(lines[first:end]), [*lines[:first], *lines[end:]]


def without_banner(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines without a framed title at the top, whose frame could pass for walls."""
    top = "".join(line.text.strip()[:_BANNER_WIDTH] + "\n" for line in lines[:_BANNER_LINES])
    banner = _BANNER.match(top)
    if not banner:
        return lines
    below_the_banner = top[banner.end() :]
    if not below_the_banner.strip():
        return lines
    height = banner.group().count("\n")
    joins_the_maze = len(lines[height].text) == len(lines[height - 1].text)
    return lines if joins_the_maze else lines[height:]


def names_an_end(text: str) -> bool:
    """Whether the text is like "start: 1, 2" or "goal (3, 4)"."""
    return len(text) < _LONGEST_NAMED_END and bool(_NAMED_END.search(text))


def _is_note(text: str) -> bool:
    return names_an_end(text) or bool(_DATE.fullmatch(text))


def is_few_numbers(text: str) -> bool:
    """Whether the text is one to four whole numbers, such as a size or a point."""
    return len(text) < _LONGEST_FEW_NUMBERS and bool(_NUMBERS.fullmatch(text))


def refuse_stray_rows(
    asides: Sequence[TextLine], rows: Sequence[TextLine], cells_of: Callable[[str], Sequence[str]]
) -> None:
    """Raise for a line that is as wide as the rows, and has their symbols in it."""
    sample = [cells_of(row.text) for row in sample_of(rows)]
    width = max(len(cells) for cells in sample)
    symbols = set().union(*sample) - {" ", ""}
    for number, text in asides:
        cells = cells_of(text)
        is_like_a_row = len(cells) == width and _shares_symbols(cells, symbols)
        if is_like_a_row and not _is_understood(text) and not _is_legend(text):
            remedy = "keep only one maze, with the same symbols in all of its rows"
            raise fault(number, 0, f"this is as wide as the maze, and may be a row of it; {remedy}")


def _shares_symbols(cells: Sequence[str], symbols: set[str]) -> bool:
    """Whether a fifth of the filled cells, and at least two, hold one of the symbols."""
    filled = [cell for cell in cells if cell.strip()]
    shared = sum(cell in symbols for cell in filled)
    return shared >= max(2, len(filled) / 5)


def _is_legend(text: str) -> bool:
    """Whether the text says which symbol is the wall."""
    return bool(_WALL_IN_A_LEGEND.search(text[:LINE_HEAD]))


def _is_understood(text: str) -> bool:
    """Whether the text is a named end, a date, a few numbers or a rule."""
    return _is_note(text) or is_few_numbers(text) or bool(_RULE.fullmatch(text))


def unused_lines(asides: Sequence[TextLine], size: tuple[int, int]) -> Iterator[Doubt]:
    """Yield a doubt about each line that is no title, rule, date, size or plain coordinates."""
    prose = [line for line in sorted(asides) if not _is_understood(line.text)]
    for number, text in prose:
        if not _may_be_a_title(text):
            seen = f"{position(number)}: this is neither a row of the maze nor a title"
            yield Doubt(seen, "remove it")
    _, rows = size
    if len(prose) > max(_MOST_PROSE, rows):
        yield Doubt("most of it is text that is no maze", "keep only the maze's rows")
    yield from _doubts_about_places(asides, prose, size)


def _doubts_about_places(
    asides: Sequence[TextLine], prose: list[TextLine], size: tuple[int, int]
) -> Iterator[Doubt]:
    """Yield a doubt about a long list of places, and about each line of prose that may give one."""
    placing = _lines_that_may_place_something(prose, size)
    line_numbers = placing + [item.line for item in stated_ends(asides, size)]
    if len(line_numbers) > _MOST_PLACES:
        seen = f"{position(min(line_numbers))}: a list of numbers is no part of the grid"
        yield Doubt(seen, "remove it")
    for number in placing:
        seen = f"{position(number)}: this may place the start, the goal or a wall"
        yield Doubt(seen, f"remove the line, or {GIVE_BOTH_ENDS}", settled_by=("start", "goal"))


def _may_be_a_title(text: str) -> bool:
    """Whether the text has a word in it, and not many numbers."""
    numbers = re.findall(r"\d+", text[:LINE_HEAD])
    return bool(_WORD.search(text)) and len(numbers) <= _MOST_NUMBERS_IN_A_TITLE


def _lines_that_may_place_something(prose: list[TextLine], size: tuple[int, int]) -> list[int]:
    """Return the numbers of the lines that may say where an end or a wall is."""
    placing = [number for number, text in prose if _may_place_something(text[:LINE_HEAD], size)]
    labels = [line for line in prose if line.text.strip(_ROUND_A_LABEL) in START_WORDS + GOAL_WORDS]
    start_is_below = len(labels) == 2 and labels[1].text.strip(_ROUND_A_LABEL) in START_WORDS
    if start_is_below:  # by default the start would be at the top
        placing.append(labels[1].number)
    return placing


def stated_ends(asides: Sequence[TextLine], size: tuple[int, int]) -> list[Stated]:
    """Return the pairs of numbers that are named as an end, or stand alone and are not the size."""
    stated: list[Stated] = []
    for number, text in sorted(asides):
        if names_an_end(text):
            for start_word, first, second in _NAMED_END.findall(text):
                role = "start" if start_word else "goal"
                stated.append(Stated(number, (int(first), int(second)), role))
        elif is_few_numbers(text):
            stated += [Stated(number, pair) for pair in _pairs_in(text)]
    sizes = [item for item in stated if not item.role and _is_size(item.pair, size)]
    if sizes:
        stated.remove(sizes[0])  # a second such pair is a cell
    return stated


def _pairs_in(text: str) -> list[tuple[int, int]]:
    """Return the numbers of a text, two by two."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def walls_in_legend(asides: Sequence[TextLine]) -> list[str]:
    """Return the symbols of a legend such as "0 = wall" or "walls: X"."""
    symbols = []
    for line in asides:
        for before_the_word, after_the_word in _WALL_IN_A_LEGEND.findall(line.text[:LINE_HEAD]):
            symbols.append(before_the_word or after_the_word)
    return symbols


def _may_place_something(text: str, size: tuple[int, int]) -> bool:
    """Whether the text may name a cell, number an end, or say that red is the start."""
    pairs = [(int(a), int(b)) for a, b in _PAIR.findall(text)]
    could_be_a_cell = any(max(pair) <= max(size) and not _is_size(pair, size) for pair in pairs)
    return could_be_a_cell or bool(_END_WITH_A_NUMBER.search(text) or _SWAPPED_COLOURS.search(text))


def _is_size(pair: tuple[int, int], size: tuple[int, int]) -> bool:
    """Whether a pair is the size, in either order, counting blocks or the cells between them."""
    in_blocks = [2 * side + 1 for side in pair]
    return sorted(size) in (sorted(pair), sorted(in_blocks))
