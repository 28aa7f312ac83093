"""Parting a maze's rows from the lines round them, each of which must be plainly no part of it.

Those other lines are the asides: titles, legends, rules (lines such as -----), sizes and
coordinates. An end is the start or a goal. A `size` is the maze's columns and rows.
"""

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
_RED_AS_START = re.compile(r"(?i)\bred\W+(?:is\W+)?(?:the\W+)?start|start *[=:] *red")
_NUMBER_PAIR = re.compile(rf"""\b(\d{{1,9}})[\s"',;]+(?:{_AXIS}\W+)?(\d{{1,9}})\b""", re.IGNORECASE)
_MEANS = (
    r"(?:\ *[=:]\ *|\ (?:is|are|means?|represents?|denotes?|marks?|for|-|->)\ )(?:an?\ |the\ )?"
)
_WALL_IN_A_LEGEND = re.compile(
    rf"""(?ix) ([^\s,;("']+)["']? {_MEANS} (?:wall|obstacle|blocked)
    | (?:wall|obstacle)s? {_MEANS} ["']? ([^\s,;)"']+)"""
)
_MOST_PROSE_LINES = 10  # or as many as the maze has rows
_MOST_NUMBERS_IN_A_TITLE = 8
_MOST_PLACES = 3  # more lines or pairs than that are a list, and not the ends
_LABEL_PADDING = ",; \t"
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
    """Return the longest run of rows, with any empty lines inside it, and all the other lines.

    A run is a series of rows with no other text between them, and the longest is the one with most
    characters. If no line is a row, the first list is empty.
    """
    runs: list[list[int]] = [[]]  # each holds indices into `lines`
    for index, line in enumerate(lines):
        if not line.text:
            continue
        if is_row(line.text) and not _is_end_or_date(line.text):
            runs[-1].append(index)
        elif runs[-1]:  # other text ends the run
            runs.append([])
    longest_run = max(runs, key=lambda run: sum(len(lines[index].text) for index in run))
    if not longest_run:
        return [], list(lines)
    first, end = longest_run[0], longest_run[-1] + 1
    return list(lines[first:end]), [*lines[:first], *lines[end:]]


def without_banner(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines without a framed title at the top, whose frame could pass for walls.

    All lines are kept if there is no such banner, or if it may be the maze itself: when nothing
    follows it, or the next line is just as wide.
    """
    top_text = "".join(line.text.strip()[:_BANNER_WIDTH] + "\n" for line in lines[:_BANNER_LINES])
    banner = _BANNER.match(top_text)
    if not banner:
        return lines
    below_the_banner = top_text[banner.end() :]
    if not below_the_banner.strip():
        return lines
    banner_height = banner.group().count("\n")
    joins_the_maze = len(lines[banner_height].text) == len(lines[banner_height - 1].text)
    return lines if joins_the_maze else lines[banner_height:]


def names_an_end(text: str) -> bool:
    """Whether the text is like "start: 1, 2" or "goal (3, 4)"."""
    return len(text) < _LONGEST_NAMED_END and bool(_NAMED_END.search(text))


def _is_end_or_date(text: str) -> bool:
    return names_an_end(text) or bool(_DATE.fullmatch(text))


def is_few_numbers(text: str) -> bool:
    """Whether the text is one to four whole numbers, such as a size or a point."""
    return len(text) < _LONGEST_FEW_NUMBERS and bool(_NUMBERS.fullmatch(text))


def refuse_stray_rows(
    asides: Sequence[TextLine], rows: Sequence[TextLine], cells_of: Callable[[str], Sequence[str]]
) -> None:
    """Raise for an aside that is as wide as the rows, and has their symbols in it.

    It may be a row that was cut off from the maze. `cells_of` splits a line into its cells.
    """
    sampled_rows = [cells_of(row.text) for row in sample_of(rows)]
    maze_width = max(len(cells) for cells in sampled_rows)
    maze_symbols = set().union(*sampled_rows) - {" ", ""}
    for number, text in asides:
        cells = cells_of(text)
        is_like_a_row = len(cells) == maze_width and _shares_symbols(cells, maze_symbols)
        if is_like_a_row and not _is_end_date_numbers_or_rule(text) and not _is_legend(text):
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


def _is_end_date_numbers_or_rule(text: str) -> bool:
    """Whether the text is a named end, a date, a few numbers or a rule."""
    return _is_end_or_date(text) or is_few_numbers(text) or bool(_RULE.fullmatch(text))


def unused_lines(asides: Sequence[TextLine], size: tuple[int, int]) -> Iterator[Doubt]:
    """Yield a doubt about each line that is no title, rule, date, size or plain coordinates.

    Also yield one if there is more prose than maze, and for lines that may say where an end or a
    wall is.
    """
    prose = [line for line in sorted(asides) if not _is_end_date_numbers_or_rule(line.text)]
    for number, text in prose:
        if not _may_be_a_title(text):
            seen = f"{position(number)}: this is neither a row of the maze nor a title"
            yield Doubt(seen, "remove it")
    _, rows = size
    if len(prose) > max(_MOST_PROSE_LINES, rows):
        yield Doubt("most of it is text that is no maze", "keep only the maze's rows")
    yield from _doubts_about_places(asides, prose, size)


def _doubts_about_places(
    asides: Sequence[TextLine], prose: list[TextLine], size: tuple[int, int]
) -> Iterator[Doubt]:
    """Yield a doubt if too many places are given, and one for each line that may give a place.

    `prose` holds the asides that are not just an end, a date, a few numbers or a rule.
    """
    prose_line_numbers = _lines_that_may_place_something(prose, size)
    line_of_each_place = prose_line_numbers + [item.line for item in stated_ends(asides, size)]
    if len(line_of_each_place) > _MOST_PLACES:
        seen = f"{position(min(line_of_each_place))}: a list of numbers is no part of the grid"
        yield Doubt(seen, "remove it")
    for number in prose_line_numbers:
        seen = f"{position(number)}: this may place the start, the goal or a wall"
        yield Doubt(seen, f"remove the line, or {GIVE_BOTH_ENDS}", settled_by=("start", "goal"))


def _may_be_a_title(text: str) -> bool:
    """Whether the text has a word in it, and not many numbers."""
    if not _WORD.search(text):
        return False
    numbers = re.findall(r"\d+", text[:LINE_HEAD])
    return len(numbers) <= _MOST_NUMBERS_IN_A_TITLE


def _lines_that_may_place_something(prose: list[TextLine], size: tuple[int, int]) -> list[int]:
    """Return the numbers of the lines that may say where an end or a wall is."""
    line_numbers = [
        number for number, text in prose if _may_place_something(text[:LINE_HEAD], size)
    ]
    # An end label is a line that says only "start", "goal" or the like.
    end_labels = [
        line for line in prose if line.text.strip(_LABEL_PADDING) in START_WORDS + GOAL_WORDS
    ]
    start_is_below = (
        len(end_labels) == 2 and end_labels[1].text.strip(_LABEL_PADDING) in START_WORDS
    )
    if start_is_below:  # by default the start would be at the top
        line_numbers.append(end_labels[1].number)
    return line_numbers


def stated_ends(asides: Sequence[TextLine], size: tuple[int, int]) -> list[Stated]:
    """Return the pairs of numbers in the asides that may place the start or a goal.

    A pair is either named, as in "start: 1, 2", or stands alone, as in "1 2". The first unnamed
    pair that equals the size is taken for the size, and left out.
    """
    stated: list[Stated] = []
    for number, text in sorted(asides):
        if names_an_end(text):
            for start_word, first, second in _NAMED_END.findall(text):
                role = "start" if start_word else "goal"
                stated.append(Stated(number, (int(first), int(second)), role))
        elif is_few_numbers(text):
            stated += [Stated(number, pair) for pair in _pairs_in(text)]
    size_pairs = [item for item in stated if not item.role and _is_size(item.pair, size)]
    if size_pairs:
        stated.remove(size_pairs[0])  # a second such pair is a cell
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
    pairs = [(int(a), int(b)) for a, b in _NUMBER_PAIR.findall(text)]
    could_be_a_cell = any(max(pair) <= max(size) and not _is_size(pair, size) for pair in pairs)
    return could_be_a_cell or bool(_END_WITH_A_NUMBER.search(text) or _RED_AS_START.search(text))


def _is_size(pair: tuple[int, int], size: tuple[int, int]) -> bool:
    """Whether a pair is the size, in either order, counting blocks or the cells between them."""
    in_blocks = [2 * side + 1 for side in pair]
    return sorted(size) in (sorted(pair), sorted(in_blocks))
