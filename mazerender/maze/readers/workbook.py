"""A maze in a workbook: which sheet holds it, how far it reaches, and what its borders say.

A sheet's cells are (x, y), counted from 1. Its board is the cells that have borders or a fill. A
doubt is an error that may offer other options to try.
"""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Doubt
from mazerender.maze.readers.fills import WHITE, Colouring, colouring_of, look_alike, with_colours
from mazerender.maze.readers.lines import TextLine
from mazerender.maze.readers.meanings import read_table
from mazerender.maze.readers.reading import NO_MAZE, Reader, Reading
from mazerender.maze.readers.rows import FieldRow
from mazerender.maze.readers.rulers import without_rulers
from mazerender.maze.readers.sense import is_framed
from mazerender.maze.readers.sheets import sheet_table
from mazerender.maze.readers.signs import START_WORDS
from mazerender.maze.readers.table import CellTable
from mazerender.maze.workbooks import Sheet, edge_of, sheets_of
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point, Walls

_BORDERS = "borders of cells draw walls, which are not read"
_FILL_INSTEAD = "fill whole cells with one colour or with # for the walls"


def workbook_reader(data: bytes) -> Reader:
    """Return a reader of the sheet that was open, or else of the only one with a grid.

    Raise if no sheet has a grid, or if several do and none of them was open.
    """
    readers: dict[str, Reader] = {}
    for index, sheet in enumerate(sheets_of(data)):
        reader = _sheet_reader(sheet)
        if reader is None:
            continue
        if index == 0:  # the open sheet comes first
            return reader
        readers[sheet.name] = reader
    if len(readers) > 1:
        names = " and ".join(repr(name) for name in readers)
        raise InputError(f"the sheets {names} each hold a grid; save it with one of them open")
    if not readers:
        raise InputError(NO_MAZE)
    return next(iter(readers.values()))


def _sheet_reader(sheet: Sheet) -> Reader | None:
    """Return a reader of the sheet, or None if it holds no grid.

    Raise if it has no grid but many borders, which then seem to draw the maze.
    """
    colouring = colouring_of(sheet)
    table = _table(sheet, colouring)
    # A single row or column counts only if it is alone. Among other text it is just a list.
    if table and (min(table.numbers.shape) > 1 or not table.asides):
        return partial(_read, sheet, colouring, _widened_to_board(sheet, colouring, table))
    if len(sheet.borders) > 4 * len(sheet.values):  # more than a box round each value
        raise InputError(f"in sheet {sheet.name!r}, {_BORDERS}; {_FILL_INSTEAD}")
    return None


def _table(sheet: Sheet, colouring: Colouring, board: Iterable[Point] = ()) -> CellTable | None:
    """Return the sheet's table, if it has one."""
    texts = _cell_texts(sheet, colouring, board)
    if not texts:
        return None
    width = max(x for x, _ in texts)
    height = max(y for _, y in texts)
    remedy = f"clear the cells of sheet {sheet.name!r} that lie far from the maze"
    limits.check(height, limits.LINES, "rows", remedy)
    limits.check(width * height, limits.CELLS, "cells", remedy)
    rows = []
    for y in range(1, height + 1):
        fields = [texts.get((x, y), "") for x in range(1, width + 1)]
        rows.append(FieldRow(TextLine(y, ",".join(fields)), fields))
    return sheet_table(rows)


def _cell_texts(sheet: Sheet, colouring: Colouring, board: Iterable[Point]) -> dict[Point, str]:
    """Return each cell's value, or else its colour (# for the wall's), or else . on the board."""
    texts = dict.fromkeys(board, ".")
    for cell, colour in colouring.of_cell.items():
        texts[cell] = "#" if colour == colouring.wall else colour
    texts |= sheet.values
    return texts


def _sheet_cells_of(table: CellTable) -> list[Point]:
    """Return the place in the sheet of each cell of the table."""
    first = table.left + 1
    columns = range(first, first + table.numbers.shape[1])
    return [(x, y) for y in table.lines for x in columns]


def _widened_to_board(sheet: Sheet, colouring: Colouring, table: CellTable) -> CellTable:
    """Return the table, widened to the ruled or filled cells that it lies on.

    Empty cells at the edge of a maze are floor that only such a board shows. The table stays as it
    is if it has no empty cell, has an outer wall, or does not lie wholly on the board.
    """
    if "" not in table.words or is_framed(~table.words[""]):  # "" is an empty cell
        return table
    board = sheet.ruled_cells() | set(sheet.fills)
    if not board.issuperset(_sheet_cells_of(table)):
        return table
    return _table(sheet, colouring, board) or table


def _read(sheet: Sheet, colouring: Colouring, table: CellTable, spec: MazeSpec) -> Reading:
    """Return the reading of a sheet's table, with what its colours and borders add."""
    if spec.wall and "#" in table.words:  # the table has # in place of the wall's colour
        walls = Walls("#" if name == colouring.wall else name for name in spec.wall)
        spec = replace(spec, wall=walls)
    table = without_rulers(table, spec.wall)
    _refuse_filled_lines(sheet, table)
    cells = _sheet_cells_of(table) if colouring.of_cell or sheet.borders else []
    if colouring.of_cell:
        table = with_colours(table, sheet, colouring.of_cell, cells)
    reading = read_table(table, spec)
    reading.wall_like = colouring.wall_like
    reading.notes.insert(0, f"sheet {sheet.name!r}")
    _add_doubts(reading, sheet, colouring, cells)
    return reading


def _add_doubts(reading: Reading, sheet: Sheet, colouring: Colouring, cells: list[Point]) -> None:
    """Add a doubt if borders may draw walls, and one if something unread may mark an end."""
    if sheet.borders and _borders_draw_walls(sheet, cells, reading):
        reading.unused = [Doubt(_BORDERS, _FILL_INSTEAD), *reading.unused]
    seen = _unread_hint_about_ends(sheet, colouring, reading)
    if seen:
        remedy = f"write S and G in their cells, or {GIVE_BOTH_ENDS}"
        reading.unused = [*reading.unused, Doubt(seen, remedy, settled_by=("start", "goal"))]


def _refuse_filled_lines(sheet: Sheet, table: CellTable) -> None:
    """Raise if a whole row or column has a colour, which may show in the table's empty cells."""
    rows = {y for y, fill in sheet.row_fills.items() if not look_alike(fill, WHITE)}
    columns = {x for x, fill in sheet.column_fills.items() if not look_alike(fill, WHITE)}
    if "" not in table.words or not (rows or columns):
        return
    if any(x in columns or y in rows for x, y in _sheet_cells_of(table)):
        raise InputError("whole rows or columns are filled, which is not read; fill only cells")


def _unread_hint_about_ends(sheet: Sheet, colouring: Colouring, reading: Reading) -> str:
    """Describe what else in the sheet may place the start or the goal, or return ""."""
    if reading.starts and reading.goals:
        return ""
    start_labels = [cell for cell, text in sheet.values.items() if text in START_WORDS]
    if any(colouring.of_cell.get(cell) == "red" for cell in start_labels):
        return "its legend has the start in red, which usually marks the goal"
    if sheet.has_text_boxes and len(reading.colours) < 2:
        return "a text box may mark the start or the goal, and is not read"
    return ""


def _borders_draw_walls(sheet: Sheet, cells: list[Point], reading: Reading) -> bool:
    """Whether the sheet's borders seem to be walls, and not just a grid ruled over every cell.

    A ruled grid has the same style, or none, between all neighbouring floor cells. `cells` has the
    place in the sheet of each cell of the maze.
    """
    maze = reading.maze
    # With no wall, no cost and only a few values, such as S and G, the borders must be the maze.
    if maze.floor.all() and maze.costs is None and len(sheet.values) < 5:
        return True
    floor = {cell for cell, is_open in zip(cells, maze.floor, strict=False) if is_open}
    edges = [edge_of(x, y, "right") for x, y in floor if (x + 1, y) in floor]
    edges += [edge_of(x, y, "bottom") for x, y in floor if (x, y + 1) in floor]
    styles = {sheet.borders.get(edge) for edge in edges}
    return len(styles) > 1
