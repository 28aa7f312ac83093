"""Decoding an Excel workbook into values, fills and borders, within the limits."""

import colorsys
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice, product
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from mazerender import limits
from mazerender.errors import InputError
from mazerender.spec.values import Point

Colour = tuple[int, int, int]

_AS_CSV = "save the sheet as CSV"
_LAST_COLUMN, _LAST_ROW = 2**14, 2**20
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


class Sheet(NamedTuple):
    """Cells are by column and row, from 1."""

    name: str
    values: dict[Point, str]
    fills: dict[Point, Colour]
    borders: dict[Point, str]  # their styles, by the sum of the two cells that they part
    bands: dict[tuple[str, int], Colour]  # the fills of a whole "row" or "col"
    has_text_boxes: bool = False  # anywhere in its workbook


def sheets_of(data: bytes) -> Iterator[Sheet]:
    """Yield the sheet that was open when the file was saved, and then the other visible ones."""
    from openpyxl import load_workbook  # slow to load, and most mazes are not workbooks

    with _as_workbook():
        has_text_boxes = any(b"txBody>" in part for part in _drawings_within_limits(data))
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        if sheet.sheet_state == "visible":
            with _as_workbook():
                palette = _Palette(book)
                found = _cells(sheet, palette)
                _add_what_openpyxl_skips(sheet, palette, found)
            yield found._replace(has_text_boxes=has_text_boxes)


@contextmanager
def _as_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl raises many kinds on a damaged file
        raise InputError(f"this is not an .xlsx workbook; unpack it, or {_AS_CSV}") from None


def _drawings_within_limits(data: bytes) -> list[bytes]:
    """openpyxl spends time on each tag, and holds all but rows and shared strings at once."""
    with ZipFile(BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check(unpacked, limits.FILE_BYTES, "bytes in the unpacked workbook", _AS_CSV)
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
    tags = sum(part.count(b"<") for part in parts.values())
    limits.check(tags, limits.WORKBOOK_TAGS, "tags in the workbook", _AS_CSV)
    for part in parts.values():
        held = max(piece.count(b"<") for piece in re.split(rb"(?:row|si)>", part))
        limits.check(held, limits.WORKBOOK_TAGS_AT_ONCE, "tags in one row or list", _AS_CSV)
    return [part for name, part in parts.items() if name.startswith("xl/drawings/")]


class _Palette:
    def __init__(self, book: Any) -> None:
        from openpyxl.writer.theme import theme_xml

        theme = ElementTree.fromstring(book.loaded_theme or theme_xml)
        entries = [theme.findall(f".//{{*}}clrScheme/{{*}}{n}/*")[0] for n in _THEME_ORDER]
        self._theme = [entry.get("lastClr") or entry.attrib["val"] for entry in entries]
        self._book = book
        self._indexed = [*book._colors[:64], "000000", "FFFFFF"]  # the last two are the system's

    def of_style(self, number: int) -> Colour | None:
        fill = self._book._fills[self._book._cell_styles[number].fillId]
        if not fill.fill_type:
            return None
        colour = fill.stop[0].color if hasattr(fill, "stop") else fill.fgColor
        listed = {"theme": self._theme, "indexed": self._indexed, "auto": ["000000"] * 2}
        digits = colour.value if colour.type == "rgb" else listed[colour.type][colour.value]
        hue, light, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(digits[-6:])))
        light += colour.tint * (light if colour.tint < 0 else 1 - light)
        red, green, blue = (round(255 * c) for c in colorsys.hls_to_rgb(hue, light, saturation))
        return red, green, blue


def _cells(sheet: Any, palette: _Palette) -> Sheet:
    from openpyxl.cell.read_only import EMPTY_CELL

    found, spent = Sheet(str(sheet.title), {}, {}, {}, {}), 0
    styles: dict[int, tuple[Colour | None, dict[Point, str]]] = {}
    sheet.reset_dimensions()  # some programs state them wrongly
    for row in islice(sheet.iter_rows(), _LAST_ROW):
        spent += len(row)
        for cell in (cell for cell in row if cell is not EMPTY_CELL):
            x, y, text = cell.column, cell.row, "" if cell.value is None else str(cell.value)
            if cell._style_id not in styles:
                styles[cell._style_id] = palette.of_style(cell._style_id), _borders(cell.border)
            fill, borders = styles[cell._style_id]
            if text.strip():
                found.values[x, y] = text
            if fill:
                found.fills[x, y] = fill
            for (across, down), style in borders.items():
                found.borders[2 * x + across, 2 * y + down] = style
            spent += len(text)
        limits.check(spent, limits.WORKBOOK_CONTENT, "cells and characters in a sheet", _AS_CSV)
    return found


def _borders(border: Any) -> dict[Point, str]:
    styles = {way: getattr(getattr(border, side), "style", "") for side, way in _SIDES.items()}
    return {way: style for way, style in styles.items() if style}


def _add_what_openpyxl_skips(sheet: Any, palette: _Palette, found: Sheet) -> None:
    """Add merged cells and the fills of whole lines, and refuse a formula that has no value."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:
        xml = source.read()
    if not re.search(rb"mergeCell|customFormat| style=|[<:]f[ />]", xml):
        return
    merged = 0
    for _, element in ElementTree.iterparse(BytesIO(xml)):
        tag, given = element.tag.rpartition("}")[2], element.attrib
        if tag == "c" and _lacks_its_value(element):
            raise InputError(
                f"sheet {found.name!r}, cell {given.get('r')}: this formula has no value "
                "yet; open the workbook in a spreadsheet program, and save it"
            )
        if tag == "mergeCell":
            left, top, right, bottom = range_boundaries(given["ref"])
            merged += (right - left + 1) * (bottom - top + 1)
            limits.check(merged, limits.WORKBOOK_TAGS_AT_ONCE, "merged cells", _AS_CSV)
            _spread(found, list(product(range(left, right + 1), range(top, bottom + 1))))
        elif tag == "col" and (fill := palette.of_style(int(given.get("style", 0)))):
            last = min(int(given["max"]), _LAST_COLUMN)
            found.bands.update({(tag, x): fill for x in range(int(given["min"]), last + 1)})
        elif tag == "row":
            if fill := palette.of_style(int(given.get("s", 0))):
                found.bands[tag, int(given.get("r", 0))] = fill
            element.clear()


def _lacks_its_value(cell: ElementTree.Element) -> bool:
    is_formula = len(cell) > 0 and cell[0].tag.endswith("}f")
    return is_formula and cell.get("t") != "str" and not cell.findtext("{*}v")


def is_title(text: str) -> bool:
    return len(text) > 4 and any(map(str.isalpha, text))


def _spread(sheet: Sheet, cells: list[Point]) -> None:
    """Give merged cells the value and the fill of the first, unless that holds a title."""
    value, fill = sheet.values.get(cells[0], ""), sheet.fills.get(cells[0])
    for cell in cells[1:]:
        sheet.fills.pop(cell, None)
        if value and not is_title(value):
            sheet.values[cell] = value
        if fill and not is_title(value):
            sheet.fills[cell] = fill
