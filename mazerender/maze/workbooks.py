"""Decoding an Excel workbook into values, fills and borders, within the limits.

A fill is a cell's background colour. An .xlsx file is a zip archive of XML files, its parts.
"""

import colorsys
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice, product
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from mazerender import limits
from mazerender.errors import InputError
from mazerender.spec.values import Point

FillColour = tuple[int, int, int]
"""The red, green and blue of a cell's background."""

_TRY_CSV = "save the sheet as CSV"
_LAST_COLUMN = 2**14
_LAST_ROW = 2**20
_THEME_ORDER = [
    "lt1",
    "dk1",
    "lt2",
    "dk2",
    *(f"accent{n}" for n in range(1, 7)),
    "hlink",
    "folHlink",
]
_SIDES = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_INDEXED_COLOURS = 64
_LONGEST_MARK = 4  # in characters; longer words are titles
_SKIPPED_BY_OPENPYXL = re.compile(rb"mergeCell|customFormat| style=|[<:]f[ />]")


@dataclass
class Sheet:
    """What one sheet holds. Cells are by column and row, from 1."""

    name: str
    has_text_boxes: bool  # anywhere in its workbook
    values: dict[Point, str] = field(default_factory=dict)
    fills: dict[Point, FillColour] = field(default_factory=dict)
    borders: dict[Point, str] = field(default_factory=dict)  # their styles, by `edge_of`
    row_fills: dict[int, FillColour] = field(default_factory=dict)
    column_fills: dict[int, FillColour] = field(default_factory=dict)

    def ruled_cells(self) -> set[Point]:
        """Return the cells that have a border above and below."""
        # The top side of cell (x, y) has the key (2x, 2y - 1). Only horizontal sides have an odd y.
        horizontal_sides = [(key_x, key_y) for key_x, key_y in self.borders if key_y % 2 == 1]
        below_a_border = [(key_x // 2, (key_y + 1) // 2) for key_x, key_y in horizontal_sides]
        return {(x, y) for x, y in below_a_border if edge_of(x, y, "bottom") in self.borders}


def edge_of(x: int, y: int, side: str) -> Point:
    """Return the key of a cell's side, which is the same for both cells that share the side.

    The key is the sum of the two cells' coordinates.
    """
    across, down = _SIDES[side]
    return 2 * x + across, 2 * y + down


class _CellLook(NamedTuple):
    fill: FillColour | None
    borders: list[tuple[str, str]]  # the side and the style of each


def sheets_of(data: bytes) -> Iterator[Sheet]:
    """Yield the sheet that was open when the file was saved, and then the other visible ones."""
    from openpyxl import load_workbook  # slow to load, and most mazes are not workbooks

    with _with_plain_errors():
        has_text_boxes = _has_text_boxes(_parts_within_limits(data))
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    active_first = sorted(book.worksheets, key=lambda worksheet: worksheet is not book.active)
    for worksheet in active_first:
        if worksheet.sheet_state == "visible":
            with _with_plain_errors():
                sheet = Sheet(str(worksheet.title), has_text_boxes)
                palette = _BookColours(book)
                _add_cells(sheet, worksheet, palette)
                _add_what_openpyxl_skips(sheet, worksheet, palette)
            yield sheet


@contextmanager
def _with_plain_errors() -> Iterator[None]:
    """Silence openpyxl, and turn its errors into one that says what to do."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl raises many kinds on a damaged file
        raise InputError(f"this is not an .xlsx workbook; unpack it, or {_TRY_CSV}") from None


def _parts_within_limits(data: bytes) -> dict[str, bytes]:
    """Return the XML files of a workbook by name, or raise if they are too much for openpyxl.

    openpyxl spends time on each tag. It reads rows and shared strings one at a time, but holds
    all other tags in memory at once.
    """
    with ZipFile(BytesIO(data)) as archive:
        unpacked_bytes = sum(member.file_size for member in archive.infolist())
        limits.check(unpacked_bytes, limits.FILE_BYTES, "bytes in the unpacked workbook", _TRY_CSV)
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
    tag_count = sum(part.count(b"<") for part in parts.values())
    limits.check(tag_count, limits.WORKBOOK_TAGS, "tags in the workbook", _TRY_CSV)
    for part in parts.values():
        pieces = re.split(rb"(?:row|si)>", part)  # cut at each row and each shared string
        most_tags_at_once = max(piece.count(b"<") for piece in pieces)
        limits.check(
            most_tags_at_once,
            limits.WORKBOOK_TAGS_AT_ONCE,
            "tags in one row or list",
            _TRY_CSV,
        )
    return parts


def _has_text_boxes(parts: dict[str, bytes]) -> bool:
    drawings = [part for name, part in parts.items() if name.startswith("xl/drawings/")]
    return any(b"txBody>" in drawing for drawing in drawings)


def _theme_colours(book: Any) -> list[str]:
    """Return the hex digits of the theme's colours, in the order in which styles number them."""
    from openpyxl.writer.theme import theme_xml as default_theme

    theme = ElementTree.fromstring(book.loaded_theme or default_theme)
    colours = []
    for name in _THEME_ORDER:
        entry = theme.findall(f".//{{*}}clrScheme/{{*}}{name}/*")[0]  # {*} is any namespace
        # A system colour has its digits in "lastClr", and any other colour in "val".
        colours.append(entry.get("lastClr") or entry.attrib["val"])
    return colours


class _BookColours:
    """The colours of a workbook, which its styles name by digits, by theme or by index."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._theme = _theme_colours(book)
        system_colours = ["000000", "FFFFFF"]
        self._indexed = [*book._colors[:_INDEXED_COLOURS], *system_colours]

    def of_style(self, number: int) -> FillColour | None:
        """Return the fill of a cell style, if it has one. A gradient gives its first colour."""
        style = self._book._cell_styles[number]
        fill = self._book._fills[style.fillId]
        if not fill.fill_type:
            return None
        is_gradient = hasattr(fill, "stop")
        colour = fill.stop[0].color if is_gradient else fill.fgColor
        return _tinted(self._hex_digits(colour), colour.tint)

    def _hex_digits(self, colour: Any) -> str:
        """Return a colour as hex digits, looking it up if it is given by theme or by index."""
        if colour.type == "rgb":
            return str(colour.value)
        if colour.type == "auto":
            return "000000"
        listed = self._theme if colour.type == "theme" else self._indexed
        return str(listed[colour.value])


def _tinted(digits: str, tint: float) -> FillColour:
    """Return a colour darkened by a tint down to -1, or lightened by one up to 1."""
    red, green, blue = bytes.fromhex(digits[-6:])  # any digits before are its opacity
    hue, lightness, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    distance_to_limit = lightness if tint < 0 else 1 - lightness  # to black, or to white
    lightness += tint * distance_to_limit
    r, g, b = colorsys.hls_to_rgb(hue, lightness, saturation)
    return round(255 * r), round(255 * g), round(255 * b)


def _add_cells(sheet: Sheet, worksheet: Any, palette: _BookColours) -> None:
    """Add the value, the fill and the borders of each cell. Raise if the sheet is too large."""
    from openpyxl.cell.read_only import EMPTY_CELL

    look_of_style: dict[int, _CellLook] = {}  # kept, because openpyxl is slow to look one up
    content_size = 0  # the cells and the characters so far
    worksheet.reset_dimensions()  # some programs state them wrongly
    for row in islice(worksheet.iter_rows(), _LAST_ROW):
        content_size += len(row)
        for cell in row:
            if cell is EMPTY_CELL:
                continue
            style = cell._style_id
            if style not in look_of_style:
                look_of_style[style] = _CellLook(palette.of_style(style), _borders(cell.border))
            text = "" if cell.value is None else str(cell.value)
            _add_cell(sheet, cell.column, cell.row, text, look_of_style[style])
            content_size += len(text)
        limits.check(
            content_size,
            limits.WORKBOOK_CONTENT,
            "cells and characters in a sheet",
            _TRY_CSV,
        )


def _add_cell(sheet: Sheet, x: int, y: int, text: str, look: _CellLook) -> None:
    """Record a cell's text, fill and borders in the sheet, leaving out whatever is blank."""
    if text.strip():
        sheet.values[x, y] = text
    if look.fill:
        sheet.fills[x, y] = look.fill
    for side, style in look.borders:
        sheet.borders[edge_of(x, y, side)] = style


def _borders(border: Any) -> list[tuple[str, str]]:
    """Return each side that has a line, with its style."""
    lines = {side: getattr(border, side) for side in _SIDES}
    return [(side, line.style) for side, line in lines.items() if line is not None and line.style]


def _add_what_openpyxl_skips(sheet: Sheet, worksheet: Any, palette: _BookColours) -> None:
    """Add merged cells and the fills of whole rows and columns, from the XML of the sheet.

    Raise for a formula that has no value, or for too many merged cells.
    """
    with worksheet._get_source() as source:
        xml = source.read()
    if not _SKIPPED_BY_OPENPYXL.search(xml):
        return
    merged_cell_count = 0
    for _, element in ElementTree.iterparse(BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]  # without its namespace
        if tag == "c":  # a cell
            _refuse_formula_without_value(sheet, element)
        elif tag == "mergeCell":
            columns, rows = _merged_range(element)
            merged_cell_count += len(columns) * len(rows)
            limits.check(merged_cell_count, limits.WORKBOOK_TAGS_AT_ONCE, "merged cells", _TRY_CSV)
            _spread_over_merged_cells(sheet, list(product(columns, rows)))
        elif tag == "col":
            _add_column_fills(sheet, element, palette)
        elif tag == "row":
            _add_row_fill(sheet, element, palette)
            element.clear()  # to free its cells


def _merged_range(element: ElementTree.Element) -> tuple[range, range]:
    """Return the columns and the rows that are merged."""
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(element.attrib["ref"])
    return range(left, right + 1), range(top, bottom + 1)


def _add_column_fills(sheet: Sheet, columns: ElementTree.Element, palette: _BookColours) -> None:
    """Add the fill that a <col> element gives to its range of columns, if it gives one."""
    fill = palette.of_style(int(columns.get("style", 0)))
    if fill:
        first = int(columns.attrib["min"])
        last = min(int(columns.attrib["max"]), _LAST_COLUMN)
        sheet.column_fills |= dict.fromkeys(range(first, last + 1), fill)


def _add_row_fill(sheet: Sheet, row: ElementTree.Element, palette: _BookColours) -> None:
    """Add the fill that a <row> element gives to its whole row, if it gives one."""
    style_number = int(row.get("s", 0))
    fill = palette.of_style(style_number)
    if fill:
        row_number = int(row.get("r", 0))
        sheet.row_fills[row_number] = fill


def _refuse_formula_without_value(sheet: Sheet, cell: ElementTree.Element) -> None:
    """Raise for a formula that was never worked out. One that gives text may be empty."""
    # In the XML of a cell, <f> holds the formula, <v> the value, and the attribute t the type.
    is_formula = len(cell) > 0 and cell[0].tag.endswith("}f")
    if not is_formula:
        return
    gives_text = cell.get("t") == "str"
    value = cell.findtext("{*}v")
    if not gives_text and not value:
        raise InputError(
            f"sheet {sheet.name!r}, cell {cell.get('r')}: this formula has no value "
            "yet; open the workbook in a spreadsheet program, and save it"
        )


def is_title(text: str) -> bool:
    """Return whether the text is long enough to be a title, and has a letter in it."""
    return len(text) > _LONGEST_MARK and any(character.isalpha() for character in text)


def _spread_over_merged_cells(sheet: Sheet, cells: list[Point]) -> None:
    """Give merged cells the value and the fill of the first, unless that holds a title.

    The other cells lose their own fills in either case, because the sheet does not show them.
    """
    first, *others = cells
    for cell in others:
        sheet.fills.pop(cell, None)
    if is_title(sheet.values.get(first, "")):
        return
    if first in sheet.values:
        sheet.values |= dict.fromkeys(others, sheet.values[first])
    if first in sheet.fills:
        sheet.fills |= dict.fromkeys(others, sheet.fills[first])
