"""Whether a table's numbers are the costs of its cells, and what each cell then costs."""

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.maze.readers.candidates import ask
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import BY_ROWS
from mazerender.maze.readers.planes import first_point, interior
from mazerender.maze.readers.sense import is_framed, is_inside_out
from mazerender.maze.readers.table import CellSymbol, CellTable, TableKind
from mazerender.spec.tables import MazeSpec

_TINY = 20  # cells, among which any number may well stand only once
_RARE = 0.02  # of the cells; a number that fills fewer may be a mark
_FEW = 5  # fields of a record, or different costs
_TOO_FEW_TO_TELL = 6  # cells
_SMALL_CODES = {0, 1, 2, 3, 4}


def check_plainly_costs(table: CellTable, numbers: set[float], spec: MazeSpec) -> None:
    """Raise if the numbers may be a list of records, or codes, and not the costs of cells.

    A start or goal that the user put on a number is evidence that the number is floor.
    """
    rows, columns = table.numbers.shape
    ends = [end.point for end in spec.ends if end.point]
    under_ends = {table.numbers[y, x] for x, y in ends if x < columns and y < rows}
    if not under_ends and _is_list(table):
        seen = (
            f"its {columns}x{rows} numbers look like a list of points or records, which is not read"
        )
        as_costs = Candidate("0", purpose="if they are the costs of cells")
        may_be_a_grid = min(rows, columns) > 2
        raise Doubt(seen, BY_ROWS, [as_costs] if may_be_a_grid else [])
    if _may_be_codes(table, numbers, under_ends):
        raise ask(table, spec, "its numbers may be costs, or codes for walls and marks")


def costs_of(
    table: CellTable, floor: Array, marks: list[CellSymbol], spec: MazeSpec
) -> Array | None:
    """Return each cell's cost, or None if all are 1. A cell without a number has the lowest."""
    numbers = table.numbers
    priced = _priced_cells(table, floor, marks, spec)
    lowest, highest = 1 / limits.COST, limits.COST
    wrong = priced & ((numbers < lowest) | (numbers > highest))
    if wrong.any():
        seen = f"{numbers[wrong][0]:g} is no cost, which runs from {lowest:g} to {highest:g}"
        raise ask(table, spec, f"{table.position(wrong)}: {seen}")
    if (numbers[priced] == 1).all():
        return None
    return np.where(priced, numbers, numbers[priced].min())


def _priced_cells(table: CellTable, floor: Array, marks: list[CellSymbol], spec: MazeSpec) -> Array:
    """Return whether each cell is floor with a number that is its cost."""
    written_marks = [mark for mark in marks if mark not in table.colours]
    priced: Array = floor & ~np.isnan(table.numbers) & ~table.where(written_marks)
    if not table.where(marks).any():
        # No route pays for its start, so a 0 may stand there.
        given_start = spec.start.point if spec.start else None
        x, y = given_start or first_point(floor)
        rows, columns = floor.shape
        if x < columns and y < rows and table.numbers[y, x] == 0:
            priced[y, x] = False
    return priced


def _may_be_codes(table: CellTable, numbers: set[float], under_ends: set[float]) -> bool:
    """Whether the numbers may stand for walls, floor and marks, and not for costs.

    `under_ends` holds the numbers in the cells that the user gave as the start and the goals.
    """
    if numbers == {0, 255}:
        return True
    most_of_a_mark = max(1, _RARE * table.numbers.size)
    rare = {number for number in numbers if number != 0 and table.counts[number] <= most_of_a_mark}
    common = numbers - rare
    known_floor = under_ends - {0}  # a 0 under an end says nothing, as the start is free
    if not known_floor and _is_mostly_0_and_1(table, numbers):
        return True
    if known_floor.isdisjoint(common) and _is_two_tones_and_marks(table, common, rare):
        return True
    lowest_cost = min(numbers - {0})
    possible_walls = common - under_ends - {0}
    return any(_is_outer_wall(table, number, lowest_cost) for number in possible_walls)


def _is_mostly_0_and_1(table: CellTable, numbers: set[float]) -> bool:
    """Whether 0 and 1 fill three quarters of the table, and a few small codes the rest."""
    if not numbers.issuperset({0, 1}) or not numbers.issubset(_SMALL_CODES):
        return False
    three_quarters = 0.75 * table.numbers.size
    if three_quarters <= _TOO_FEW_TO_TELL:
        return False
    return table.counts[0] + table.counts[1] > three_quarters


def _is_two_tones_and_marks(table: CellTable, tones: set[float], marks: set[float]) -> bool:
    """Whether one or two numbers, the `tones`, fill all of the table but a few `marks`."""
    cells = table.numbers.size
    marked_cells = sum(table.counts[mark] for mark in marks)
    if len(tones) > 2 or marked_cells > max(3, _RARE * cells):
        return False
    if 0 in tones:
        return cells > _TOO_FEW_TO_TELL
    return len(tones) == 2 and marked_cells > 0 and cells >= _TINY


def _is_outer_wall(table: CellTable, number: float, lowest_cost: float) -> bool:
    """Whether a number frames the table as a wall would."""
    cells = table.where([number])
    if not is_framed(cells):
        return False
    if number > lowest_cost:
        return True
    # A frame of the lowest cost is a meadow round a swamp, unless it is thin and holds a maze.
    return is_inside_out(cells) and not is_framed(interior(cells))


def _is_list(table: CellTable) -> bool:
    """Whether the table looks like a list of points or records, by its shape and varied numbers."""
    rows, columns = table.numbers.shape
    if table.words or table.kind is not TableKind.MATRIX:
        return False
    different_numbers = len(table.values)
    if columns <= 2 or rows == 1:
        return max(rows, columns) > 2 and different_numbers > 2
    if different_numbers < _FEW:
        return False
    is_tall = rows > columns
    is_flat = rows <= 3 and columns > 3
    if columns <= _FEW and (is_tall or is_flat):
        return True
    return _columns_have_own_ranges(table.numbers)


def _columns_have_own_ranges(numbers: Array) -> bool:
    """Whether a column's numbers lie apart from the next one's, as ages do from heights."""
    low, high = numbers.min(axis=0), numbers.max(axis=0)
    apart = (low[1:] > high[:-1]) | (high[1:] < low[:-1])
    if len(numbers) < _FEW:  # in so few rows, one such pair may be chance
        return bool(apart.all())
    return bool(apart.any())
