"""Whether a table's numbers are the costs of its cells, and what each cell then costs.

The numbers may instead be codes, such as 1 for a wall and 2 for the start, or a list of records.
A mark is a symbol for the start or a goal. Arrays have a value for each cell, by row and column.
"""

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

_TINY_TABLE_CELLS = 20  # cells, among which any number may well stand only once
_RARE_SHARE = 0.02  # of the cells; a number that fills fewer may be a mark
_MOST_RECORD_FIELDS = 5
_LEAST_VARIED_NUMBERS = 5  # fewer different numbers than this are not records
_LEAST_ROWS_FOR_A_RANGE = 5
_TOO_FEW_CELLS_TO_TELL = 6  # cells
_SMALL_CODES = {0, 1, 2, 3, 4}


def check_plainly_costs(table: CellTable, numbers: set[float], spec: MazeSpec) -> None:
    """Raise if the numbers may be a list of records, or codes, and not the costs of cells.

    `numbers` are the different numbers in the table. A start or goal that the user put on one of
    them is evidence that it is floor.
    """
    rows, columns = table.numbers.shape
    ends = [end.point for end in spec.ends if end.point]
    numbers_under_ends = {table.numbers[y, x] for x, y in ends if x < columns and y < rows}
    if not numbers_under_ends and _is_list_of_records(table):
        seen = (
            f"its {columns}x{rows} numbers look like a list of points or records, which is not read"
        )
        as_costs = Candidate("0", purpose="if they are the costs of cells")
        may_be_a_grid = min(rows, columns) > 2
        raise Doubt(seen, BY_ROWS, [as_costs] if may_be_a_grid else [])
    if _may_be_codes(table, numbers, numbers_under_ends):
        raise ask(table, spec, "its numbers may be costs, or codes for walls and marks")


def costs_of(
    table: CellTable, floor: Array, marks: list[CellSymbol], spec: MazeSpec
) -> Array | None:
    """Return each cell's cost, or None if all are 1. A cell without a number has the lowest.

    Raise if a cost is outside the limits.
    """
    numbers = table.numbers
    is_priced = _priced_cells(table, floor, marks, spec)
    lowest, highest = 1 / limits.COST, limits.COST
    is_out_of_range = is_priced & ((numbers < lowest) | (numbers > highest))
    if is_out_of_range.any():
        seen = (
            f"{numbers[is_out_of_range][0]:g} is no cost, which runs from {lowest:g} to {highest:g}"
        )
        raise ask(table, spec, f"{table.position(is_out_of_range)}: {seen}")
    if (numbers[is_priced] == 1).all():
        return None
    return np.where(is_priced, numbers, numbers[is_priced].min())


def _priced_cells(table: CellTable, floor: Array, marks: list[CellSymbol], spec: MazeSpec) -> Array:
    """Return whether each cell is floor with a number that is its cost.

    A mark written as a number is no cost. In a table with no marks, nor is a 0 under the start.
    """
    written_marks = [mark for mark in marks if mark not in table.colours]  # not by colour
    is_priced: Array = floor & ~np.isnan(table.numbers) & ~table.where(written_marks)
    if not table.where(marks).any():
        # No route pays for its start, so a 0 may stand there.
        given_start = spec.start.point if spec.start else None
        x, y = given_start or first_point(floor)
        rows, columns = floor.shape
        if x < columns and y < rows and table.numbers[y, x] == 0:
            is_priced[y, x] = False
    return is_priced


def _may_be_codes(table: CellTable, numbers: set[float], numbers_under_ends: set[float]) -> bool:
    """Whether the numbers may stand for walls, floor and marks, and not for costs.

    `numbers_under_ends` are in the cells that the user gave as the start and the goals.
    """
    is_black_and_white = numbers == {0, 255}  # a picture that was saved as numbers
    if is_black_and_white:
        return True
    most_cells_of_a_mark = max(1, _RARE_SHARE * table.numbers.size)
    rare_numbers = {
        number for number in numbers if number != 0 and table.counts[number] <= most_cells_of_a_mark
    }
    common_numbers = numbers - rare_numbers
    floor_numbers = numbers_under_ends - {0}  # a 0 under an end says nothing, as the start is free
    if not floor_numbers and _is_mostly_0_and_1(table, numbers):
        return True
    ends_avoid_common = floor_numbers.isdisjoint(common_numbers)
    if ends_avoid_common and _is_wall_floor_and_marks(table, common_numbers, rare_numbers):
        return True
    # Among varied numbers, one that frames the table may still be a code for the wall, such as 99.
    lowest_cost = min(numbers - {0})
    possible_walls = common_numbers - numbers_under_ends - {0}
    return any(_is_outer_wall(table, number, lowest_cost) for number in possible_walls)


def _is_mostly_0_and_1(table: CellTable, numbers: set[float]) -> bool:
    """Whether 0 and 1 fill three quarters of the table, and a few small codes the rest."""
    if not numbers.issuperset({0, 1}) or not numbers.issubset(_SMALL_CODES):
        return False
    three_quarters = 0.75 * table.numbers.size
    if three_quarters <= _TOO_FEW_CELLS_TO_TELL:
        return False
    return table.counts[0] + table.counts[1] > three_quarters


def _is_wall_floor_and_marks(
    table: CellTable, common_numbers: set[float], marks: set[float]
) -> bool:
    """Whether one or two numbers, as wall and floor, fill all of the table but a few `marks`."""
    cell_count = table.numbers.size
    marked_cells = sum(table.counts[mark] for mark in marks)
    if len(common_numbers) > 2 or marked_cells > max(3, _RARE_SHARE * cell_count):
        return False
    if 0 in common_numbers:  # 0 is no cost, so it is likely a code
        return cell_count > _TOO_FEW_CELLS_TO_TELL
    # Two other numbers may well be costs. Only marks in a table of some size suggest codes.
    return len(common_numbers) == 2 and marked_cells > 0 and cell_count >= _TINY_TABLE_CELLS


def _is_outer_wall(table: CellTable, number: float, lowest_cost: float) -> bool:
    """Whether a number frames the table as a wall would."""
    holds_number = table.where([number])
    if not is_framed(holds_number):
        return False
    if number > lowest_cost:
        return True
    # A frame of the lowest cost is just cheap ground, unless it is thin and holds a maze.
    encloses_corridors = is_inside_out(holds_number)
    return encloses_corridors and not is_framed(interior(holds_number))


def _is_list_of_records(table: CellTable) -> bool:
    """Whether the table looks like a list of points or records, by its shape and varied numbers."""
    rows, columns = table.numbers.shape
    if table.words or table.kind is not TableKind.MATRIX:
        return False
    different_numbers = len(table.values)
    is_too_thin_for_a_maze = columns <= 2 or rows == 1  # such as an x and a y on each line
    if is_too_thin_for_a_maze:
        return max(rows, columns) > 2 and different_numbers > 2
    if different_numbers < _LEAST_VARIED_NUMBERS:
        return False
    is_tall = rows > columns  # many short records
    is_flat = rows <= 3 and columns > 3  # only two or three records
    if columns <= _MOST_RECORD_FIELDS and (is_tall or is_flat):
        return True
    return _columns_have_own_ranges(table.numbers)


def _columns_have_own_ranges(numbers: Array) -> bool:
    """Whether a column's numbers lie apart from the next one's, as ages do from heights."""
    lowest, highest = numbers.min(axis=0), numbers.max(axis=0)  # of each column
    is_apart_from_next = (lowest[1:] > highest[:-1]) | (highest[1:] < lowest[:-1])
    if len(numbers) < _LEAST_ROWS_FOR_A_RANGE:  # in so few rows, one such pair may be chance
        return bool(is_apart_from_next.all())
    return bool(is_apart_from_next.any())
