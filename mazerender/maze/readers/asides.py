"""Parting a maze's rows from the lines round them, each of which must be plainly no part of it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.maze.readers.lines import Line, fault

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
_NAMED_END = re.compile(
    r"(?i)\b(?:(start|source|entry)|goal|end|finish|exit|target)\w*[\s\"':=(\[,;]+"
    r"(\d{1,9})[ ,;]+(\d{1,9})"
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


def account_for(asides: Sequence[Line], size: tuple[int, int]) -> list[Stated]:
    """Let titles, rules and sizes pass, and return the coordinates. Refuse anything else."""
    stated: list[Stated] = []
    prose, sized = 0, False
    for number, text in sorted(asides):
        if named := _NAMED_END.findall(text[:400]):
            for start, a, b in named:
                stated.append(Stated(number, (int(a), int(b)), "start" if start else "goal"))
        elif is_few_numbers(text):
            numbers = list(map(int, re.findall(r"\d+", text)))
            for pair in zip(numbers[::2], numbers[1::2], strict=False):
                if _is_size(pair, size) and not sized:
                    sized = True
                else:
                    stated.append(Stated(number, pair))
        elif _is_prose(text) or _DATE.fullmatch(text):
            prose += 1
        elif not _RULE.fullmatch(text):
            raise fault(number, 0, "this is neither a row of the maze nor a title; remove it")
    if prose > max(_MOST_PROSE, size[1]):
        raise InputError("most of it is text that is no maze; keep only the maze's rows")
    if stated[3:]:
        raise fault(stated[0].line, 0, "a list of numbers is no part of the grid; remove it")
    return stated


def _is_prose(text: str) -> bool:
    """Words, and not a label before a list of numbers."""
    return bool(_WORD.search(text)) and len(re.findall(r"\d+", text[:400])) <= 8


def _is_size(pair: tuple[int, int], size: tuple[int, int]) -> bool:
    """In either order, and counting blocks or the cells between them."""
    return sorted(size) in (sorted(pair), sorted(2 * side + 1 for side in pair))
