"""Excel workbooks: the cells' values, and the colours of cells that have none."""

import warnings
from collections import Counter
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.readers.lines import Line
from mazerender.maze.readers.reading import GOAL_MARKS, START_MARKS
from mazerender.maze.readers.sheets import Row

_WHITE = ("fill:FFFFFF", "fill:theme0", "fill:indexed1", "fill:indexed9")


def workbook_rows(data: bytes) -> tuple[list[Row], str]:
    """The rows and the name of the sheet that was open when the file was saved."""
    try:
        with warnings.catch_warnings(action="ignore"):
            cells, name = _cells(data)
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl raises many kinds on a damaged file
        raise InputError("this is not an .xlsx workbook; save the sheet as CSV or .xlsx") from None
    values = Counter(value for row in cells for value, _ in row if value)
    written = [v for v, uses in values.items() if uses > 1 and v not in START_MARKS + GOAL_MARKS]
    if len(written) == 1 and len({f for row in cells for v, f in row if v == written[0]}) > 1:
        # The same value under every colour says only which cells belong to the maze.
        cells = [[_colour_alone(cell, written[0]) for cell in row] for row in cells]
    bare = Counter(fill for row in cells for value, fill in row if fill and not value)
    under_values = {fill for row in cells for value, fill in row if value}
    meanings = {fill: sign for fill, sign in _meanings(bare).items() if fill not in under_values}
    rows = [[value or meanings.get(fill, fill) for value, fill in row] for row in cells]
    return [Row(Line(n, ",".join(row)), row) for n, row in enumerate(rows, 1)], name


def _colour_alone(cell: tuple[str, str], filler: str) -> tuple[str, str]:
    value, fill = cell
    if value != filler:
        return cell
    return ("", fill) if fill else (".", "")


def _cells(data: bytes) -> tuple[list[list[tuple[str, str]]], str]:
    from openpyxl import load_workbook  # slow to load, and most mazes are not workbooks

    with ZipFile(BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    limits.check(unpacked, limits.FILE_BYTES, "bytes in the unpacked workbook", "save it as CSV")
    sheet = load_workbook(BytesIO(data), read_only=True, data_only=True).active
    sheet.reset_dimensions()  # some programs state them wrongly
    cells: list[list[tuple[str, str]]] = []
    widest = 0
    for row in sheet.iter_rows():
        cells.append([("" if cell.value is None else str(cell.value), _fill(cell)) for cell in row])
        widest = max(widest, len(row))
        limits.check(len(cells), limits.LINES, "rows", "use a smaller maze")
        limits.check_cells(widest, len(cells))
    return [row + [("", "")] * (widest - len(row)) for row in cells], str(sheet.title)


def _fill(cell: Any) -> str:
    if not getattr(cell.fill, "patternType", None):
        return ""
    colour = cell.fill.fgColor
    name = (
        f"fill:{colour.rgb[-6:]}" if colour.type == "rgb" else f"fill:{colour.type}{colour.value}"
    )
    if colour.tint:
        name += f"t{round(colour.tint * 100) % 200}"
    return "" if name in _WHITE else name


def _meanings(fills: Counter[str]) -> dict[str, str]:
    """The one colour that fills many cells is the wall; a green and a red cell are the ends."""
    meanings = {fill: _mark(fill) for fill, uses in fills.items() if uses == 1}
    common = [fill for fill in fills if fill not in meanings]
    return meanings | {common[0]: "#"} if len(common) == 1 else meanings


def _mark(fill: str) -> str:
    try:
        red, green, blue = bytes.fromhex(fill.removeprefix("fill:"))
    except ValueError:  # a colour of the workbook's theme
        return fill
    if green > max(red, blue) + 30:
        return "S"
    return "G" if red > max(green, blue) + 50 else fill
