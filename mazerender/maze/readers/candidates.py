"""Where a table has two readings: what it holds, and the exact options for each."""

import shlex
from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from mazerender.errors import InputError
from mazerender.maze.readers.reading import DOTS, GOAL_MARKS, START_MARKS
from mazerender.maze.readers.sense import could_be_floor, is_framed, is_walled_maze
from mazerender.maze.readers.table import Symbol, Table, spell
from mazerender.spec.tables import MazeSpec

_SHOWN = 6
_TINY = 20  # cells, among which any number may well stand only once


def census(table: Table) -> str:
    rows, columns = table.numbers.shape
    shown = [f"{count:,} of {_name(s)}" for s, count in islice(table.counts.items(), _SHOWN)]
    more = " and more" if len(table.counts) > _SHOWN else ""
    return f"its {columns}x{rows} cells are {', '.join(shown)}{more}"


def as_walls(walls: Sequence[Symbol]) -> str:
    return f"{' and '.join(map(_name, walls))} {'are walls' if walls[1:] else 'is a wall'}"


def choices(table: Table) -> str:
    """What the table holds, and the options for its likeliest readings."""
    lone = [symbol for symbol, count in table.counts.items() if count == 1]
    common = list(table.counts)[: max(2, min(4, len(table.counts) - len(lone)))]
    ends = _end_options(table, [symbol for symbol in lone if symbol not in common])
    readings = _likely_walls(table, common)
    offers = list(dict.fromkeys(f"{_wall_option(walls)}{ends}" for walls in readings))[:4]
    if _could_be_costs(table):
        offers = [offer for offer in offers if offer != "--wall 0"] + ["--wall 0 for costs"]
    return f"{census(table)}; say which are walls: give {', or '.join(offers) or '--wall'}"


def _likely_walls(table: Table, common: list[Symbol]) -> list[list[Symbol]]:
    """One symbol, or all but one. The likeliest make a frame, have no sign of floor, or are few."""
    readings = [[symbol] for symbol in common]
    if common[2:]:
        readings += [[s for s in common if s not in (floor, "")] for floor in common]
    readings.sort(key=lambda walls: sum(table.counts[wall] for wall in walls))
    solid = [walls for walls in readings if {*DOTS, " ", ""}.isdisjoint(walls)]
    framed = [walls for walls in solid if is_framed(table.where(walls))]
    if framed and common[2:]:
        return framed
    return [*framed, *solid, *readings]


def either_way(
    table: Table, walls: Sequence[Symbol], others: Sequence[Symbol], costly: bool
) -> str:
    offers = f"{_wall_option(others)}, or {_wall_option(walls)}"
    if costly:
        return f"{choices(table)}, or {_wall_option(others)}"
    return f"{census(table)}; say which are walls: give {offers}"


def check_costs(table: Table, numbers: Collection[float], spec: MazeSpec) -> None:
    """Raise unless the numbers are plainly costs."""
    rows, columns = table.numbers.shape
    ends = (end.point for end in spec.ends if end.point)
    trodden = {table.numbers[y, x] for x, y in ends if x < columns and y < rows}
    if not trodden and _is_list(table):
        raise InputError(
            f"its {rows} rows of {columns} numbers look like a list of points or records, which is "
            "not read; draw the maze as a grid, or give --wall 0 if they are the costs of cells"
        )
    if _are_codes(table, numbers, trodden):
        raise InputError(
            f"its numbers may be costs, or codes for walls and marks; {choices(table)}"
        )


def check_not_a_graph(table: Table) -> None:
    numbers = table.numbers
    mirrored = len(numbers) > 3 and np.array_equal(numbers, numbers.T)
    if mirrored and numbers.any() and not numbers.diagonal().any():
        raise InputError(
            f"it looks like a graph's adjacency matrix, which is not read; {choices(table)}"
        )


def _are_codes(table: Table, numbers: Collection[float], trodden: set[float]) -> bool:
    """`trodden` are the numbers on which the user has put the start or the goal."""
    counts, cells = table.counts, table.numbers.size
    common = {n for n in numbers if counts[n] > max(1, 0.02 * cells) or n == 0}
    rare = set(numbers) - common
    marks = sum(counts[n] for n in rare)
    if set(numbers) == {0, 255}:
        return True
    two_tone = len(common) <= 2 and marks <= max(3, 0.03 * cells)
    if two_tone and not trodden & (common - {0}):
        if 0 in numbers and cells > 6 and could_be_floor(table.where({0, *rare})):
            return True
        if len(common) == 2 and 0 < marks <= 2 and cells >= _TINY:
            return True
    frames = [n for n in common - trodden if n and is_framed(table.where([n]))]
    lowest = min(n for n in numbers if n)
    return any(n > lowest or is_walled_maze(~table.where([n])) for n in frames)


def _is_list(table: Table) -> bool:
    """Few columns, no row twice, and numbers as varied as coordinates or measurements."""
    numbers, variety = table.numbers, len(table.values)
    rows, columns = numbers.shape
    if table.words or table.kind != "a matrix" or not 2 <= columns <= 12 or rows < 3:
        return False
    if len(np.unique(numbers, axis=0)) < 0.7 * rows:
        return False
    if columns == 2:
        return variety > 2 and rows > 3
    low, high = numbers.min(axis=0), numbers.max(axis=0)
    own_ranges = rows > 4 and bool(((low[1:] > high[:-1]) | (high[1:] < low[:-1])).any())
    narrow = (
        columns <= 4
        and rows > columns
        and (rows >= 2 * columns or high.max() > 9 or low.min() == 0)
    )
    return variety > 4 and (narrow or own_ranges)


def _could_be_costs(table: Table) -> bool:
    values = table.values
    return (
        bool(set(values) - {0, 1})
        and min(values) >= 0
        and len(table.words) <= 2
        and set(values) != {0, 255}
    )


def _end_options(table: Table, lone: list[Symbol]) -> str:
    """For one or two symbols that stand once each. The lower or earlier one is the start."""

    def rank(symbol: Symbol) -> tuple[int, float]:
        if not isinstance(symbol, str):
            return 0, symbol
        return (symbol in GOAL_MARKS) - (symbol in START_MARKS), int(table.words[symbol].argmax())

    ends = sorted((symbol for symbol in lone if spell(symbol).strip()), key=rank)
    if not 1 <= len(ends) <= 2:
        return ""
    names = ["start", "goal"] if ends[1:] or rank(ends[0])[0] < 0 else ["goal"]
    return "".join(f" --{n} {_quoted(spell(s))}" for n, s in zip(names, ends, strict=False))


def _wall_option(walls: Sequence[Symbol]) -> str:
    return f"--wall {_quoted(','.join(sorted(spell(wall) or ' ' for wall in walls)))}"


def _quoted(text: str) -> str:
    """For a shell. Double quotes work on Windows too."""
    if shlex.quote(text) == text or (
        not any(map(str.isascii, text.replace(",", ""))) and text != ","
    ):
        return text
    return shlex.quote(text) if set(text) & set('"$`\\!') else f'"{text}"'


def _name(symbol: Symbol) -> str:
    if isinstance(symbol, str):
        return f"{symbol!r:.20}" if symbol else "nothing"
    return spell(symbol)
