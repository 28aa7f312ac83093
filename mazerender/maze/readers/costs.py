"""Whether a table's numbers are the costs of its cells, and what each cell then costs."""

from collections.abc import Collection

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.maze.readers.candidates import ask
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import BY_ROWS
from mazerender.maze.readers.sense import is_framed, is_inside_out
from mazerender.maze.readers.table import Symbol, Table
from mazerender.spec.tables import MazeSpec

_TINY = 20  # cells, among which any number may well stand only once
_RARE = 0.02  # of the cells; a number that fills fewer may be a mark
_FEW = 5  # fields of a record, or different costs


def check_plainly_costs(table: Table, numbers: Collection[float], spec: MazeSpec) -> None:
    """Raise unless the numbers can only be costs. An end that the user put on one says they are."""
    rows, columns = table.numbers.shape
    ends = (end.point for end in spec.ends if end.point)
    trodden = {table.numbers[y, x] for x, y in ends if x < columns and y < rows}
    if not trodden and _is_list(table):
        as_costs = Candidate("0", purpose="if they are the costs of cells")
        raise Doubt(
            f"its {columns}x{rows} numbers look like a list of points or records, "
            "which is not read",
            BY_ROWS,
            [as_costs] if min(rows, columns) > 2 else [],
        )
    if _are_codes(table, numbers, trodden):
        raise ask(table, spec, "its numbers may be costs, or codes for walls and marks")


def costs_of(table: Table, floor: Array, marks: list[Symbol], spec: MazeSpec) -> Array | None:
    """Return None if all are 1. A cell without a number of its own has the lowest cost."""
    numbers = table.numbers
    priced = floor & ~np.isnan(numbers) & ~table.where(m for m in marks if m not in table.colours)
    # No route pays for its start, so a 0 may stand there.
    if not any(table.where([mark]).any() for mark in marks):
        first = np.unravel_index(floor.argmax(), floor.shape)[::-1]
        x, y = spec.start.point if spec.start and spec.start.point else first
        priced[y : y + 1, x : x + 1] &= numbers[y : y + 1, x : x + 1] != 0
    wrong = priced & ((numbers < 1 / limits.COST) | (numbers > limits.COST))
    if wrong.any():
        seen = f"{numbers[wrong][0]:g} is no cost, which runs from {1 / limits.COST:g} to "
        raise ask(table, spec, f"{table.position(wrong)}: {seen}{limits.COST:g}")
    if (numbers[priced] == 1).all():
        return None
    return np.where(priced, numbers, numbers[priced].min())


def _are_codes(table: Table, numbers: Collection[float], trodden: set[float]) -> bool:
    """Whether there are two tones with a few marks or other codes, or a frame of one number."""
    cells = table.numbers.size
    rare = {n for n in numbers if n and table.counts[n] <= max(1, _RARE * cells)}
    tones, marks = set(numbers) - rare, sum(table.counts[n] for n in rare)
    if set(numbers) == {0, 255}:
        return True
    is_two_tone = len(tones) <= 2 and marks <= max(3, _RARE * cells) and not any(trodden & tones)
    is_coded = {0, 1} <= set(numbers) <= set(range(_FEW)) and not any(trodden)
    if is_coded and table.counts[0] + table.counts[1] > 0.75 * cells > 6:
        return True
    if is_two_tone and (cells > 6 if 0 in tones else len(tones) == 2 and marks and cells >= _TINY):
        return True
    lowest = min(n for n in numbers if n)
    frames = {n: table.where([n]) for n in tones - trodden if n and is_framed(table.where([n]))}
    # A frame of the lowest cost is a meadow round a swamp, unless it is thin and holds a maze.
    return any(
        n > lowest or (is_inside_out(frame) and not is_framed(frame[1:-1, 1:-1]))
        for n, frame in frames.items()
    )


def _is_list(table: Table) -> bool:
    """Whether it has the shape of a few records or of short ones, with numbers as varied."""
    rows, columns = table.numbers.shape
    if table.words or table.kind != "a matrix":
        return False
    if columns <= 2 or rows == 1:
        return max(rows, columns) > 2 and len(table.values) > 2
    low, high = table.numbers.min(axis=0), table.numbers.max(axis=0)
    apart = (low[1:] > high[:-1]) | (high[1:] < low[:-1])  # as ages are from heights
    have_own_ranges = apart.any() if rows >= _FEW else apart.all()
    is_narrow = columns <= _FEW and (rows > columns or rows <= 3 < columns)
    return len(table.values) >= _FEW and bool(is_narrow or have_own_ranges)
