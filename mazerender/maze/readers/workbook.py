"""A maze in a workbook: which sheet holds it, how far it reaches, and what its borders say."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Doubt
from mazerender.maze.readers.fills import WHITE, look_alike, named_fills, wall_colour, with_colours
from mazerender.maze.readers.lines import Line
from mazerender.maze.readers.meanings import read_table
from mazerender.maze.readers.reading import NO_MAZE, START_WORDS, Reader, Reading
from mazerender.maze.readers.rulers import without_rulers
from mazerender.maze.readers.sense import is_framed
from mazerender.maze.readers.sheets import Row, sheet_table
from mazerender.maze.readers.table import Table
from mazerender.maze.workbooks import Sheet, sheets_of
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point, Walls

_BORDERS = "borders of cells draw walls, which are not read"
_FILL_INSTEAD = "fill whole cells with one colour or with # for the walls"


def workbook_reader(data: bytes) -> Reader:
    """Take the sheet that was open or, if that holds only notes, the one that holds a grid."""
    found: dict[str, Reader] = {}
    for place, sheet in enumerate(sheets_of(data)):
        colours = named_fills(sheet.fills)
        table = _table(sheet, colours)
        if table and (min(table.numbers.shape) > 1 or not table.asides):
            found[sheet.name] = partial(_read, sheet, colours, _on_its_board(sheet, colours, table))
            if place == 0:
                break
        elif len(sheet.borders) > 4 * len(sheet.values):
            raise InputError(f"in sheet {sheet.name!r}, {_BORDERS}; {_FILL_INSTEAD}")
    if len(found) > 1:
        names = " and ".join(map(repr, found))
        raise InputError(f"the sheets {names} each hold a grid; save it with one of them open")
    if not found:
        raise InputError(NO_MAZE)
    return found.popitem()[1]


def _table(sheet: Sheet, colours: dict[Point, str], board: Iterable[Point] = ()) -> Table | None:
    """An empty cell holds the name of its colour, # for the wall's, or a dot on the board."""
    wall = wall_colour(sheet, colours)
    texts = dict.fromkeys(board, ".")
    texts |= {cell: "#" if name == wall else name for cell, name in colours.items()}
    texts |= sheet.values
    if not texts:
        return None
    width, height = max(x for x, _ in texts), max(y for _, y in texts)
    remedy = f"clear the cells of sheet {sheet.name!r} that lie far from the maze"
    limits.check(height, limits.LINES, "rows", remedy)
    limits.check(width * height, limits.CELLS, "cells", remedy)
    rows = [[texts.get((x, y), "") for x in range(1, width + 1)] for y in range(1, height + 1)]
    return sheet_table([Row(Line(n, ",".join(row)), row) for n, row in enumerate(rows, 1)])


def _cells_of(table: Table) -> list[Point]:
    columns = range(table.left + 1, table.left + 1 + table.numbers.shape[1])
    return [(x, y) for y in table.lines for x in columns]


def _on_its_board(sheet: Sheet, colours: dict[Point, str], table: Table) -> Table:
    """An open field reaches as far as the ruled or white cells that it lies on."""
    if "" not in table.words or is_framed(~table.words[""]):
        return table
    above = [(x // 2, (y + 1) // 2) for x, y in sheet.borders if y % 2]
    board = {(x, y) for x, y in above if (2 * x, 2 * y + 1) in sheet.borders} | set(sheet.fills)
    lies_on_it = board.issuperset(_cells_of(table))
    return (lies_on_it and _table(sheet, colours, board)) or table


def _read(sheet: Sheet, colours: dict[Point, str], table: Table, spec: MazeSpec) -> Reading:
    if spec.wall and "#" in table.words:
        wall = wall_colour(sheet, colours)
        spec = replace(spec, wall=Walls("#" if name == wall else name for name in spec.wall))
    table = without_rulers(table, spec.wall)
    cells = _cells_of(table) if colours or sheet.borders or sheet.bands else []
    bands = {band for band, fill in sheet.bands.items() if not look_alike(fill, WHITE)}
    if "" in table.words and any({("col", x), ("row", y)} & bands for x, y in cells):
        raise InputError("whole rows or columns are filled, which is not read; fill only cells")
    reading = read_table(with_colours(table, sheet, colours, cells) if colours else table, spec)
    reading.notes.insert(0, f"sheet {sheet.name!r}")
    if sheet.borders and _borders_draw_walls(sheet, cells, reading):
        reading.unused = [Doubt(_BORDERS, _FILL_INSTEAD), *reading.unused]
    if seen := _other_word_on_the_ends(sheet, colours, reading):
        remedy = f"write S and G in their cells, or {GIVE_BOTH_ENDS}"
        reading.unused = [*reading.unused, Doubt(seen, remedy, settled_by=("start", "goal"))]
    return reading


def _other_word_on_the_ends(sheet: Sheet, colours: dict[Point, str], reading: Reading) -> str:
    """Say what may place the start or the goal otherwise than the reading would."""
    if reading.starts and reading.goals:
        return ""
    if any(
        colours.get(cell) == "red" for cell, text in sheet.values.items() if text in START_WORDS
    ):
        return "its legend has the start in red, which usually marks the goal"
    if sheet.has_text_boxes and len(reading.colours) < 2:
        return "a text box may mark the start or the goal, and is not read"
    return ""


def _borders_draw_walls(sheet: Sheet, cells: list[Point], reading: Reading) -> bool:
    """Whether open neighbours are parted by borders of more than one style, or of some and none."""
    floor = {cell for cell, is_open in zip(cells, reading.maze.floor, strict=False) if is_open}
    edges = [(2 * x + 1, 2 * y) for x, y in floor if (x + 1, y) in floor]
    edges += [(2 * x, 2 * y + 1) for x, y in floor if (x, y + 1) in floor]
    # With no wall and no cost, the maze may be the borders alone, and reach beyond its marks.
    is_bare = reading.maze.floor.all() and reading.maze.costs is None and len(sheet.values) < 5
    return is_bare or len({sheet.borders.get(edge) for edge in edges}) > 1
