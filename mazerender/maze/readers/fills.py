"""What the fills of a sheet's cells say: which are wall, and which mark something.

A fill is the background colour of a cell, as red, green and blue from 0 to 255.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.maze.readers.colours import NAMES, hues
from mazerender.maze.readers.table import CellTable
from mazerender.maze.workbooks import FillColour, Sheet, is_title
from mazerender.spec.values import Point

WHITE = 255, 255, 255
_UNSEEN_DIFFERENCE = 32  # the difference in a channel that the eye passes over
_DARK_CHANNEL = 110  # below this, navy and brown are more likely wall than mark
_MOST_COLOURS = 64


class Colouring(NamedTuple):
    """The colours of a sheet's cells, by name."""

    of_cell: dict[Point, str]  # white cells are left out
    wall: str | None  # the one colour that fills many cells, all of them empty
    wall_like: set[str]  # the names of the grey and dark colours


def look_alike(first: FillColour, second: FillColour) -> bool:
    """Whether two colours are so close that the eye takes them for one."""
    return all(abs(a - b) < _UNSEEN_DIFFERENCE for a, b in zip(first, second, strict=True))


def colouring_of(sheet: Sheet) -> Colouring:
    """Return the name of each cell's colour, and which colours may be wall.

    Fills that look alike share the name of one representative. White has no name, and is left out.
    """
    representative_of_fill = _representatives(sheet.fills.values())
    name_of_representative, wall_like = _names(representative_of_fill.values())
    name_of_fill = {
        fill: name_of_representative[representative]
        for fill, representative in representative_of_fill.items()
    }
    name_of_cell = {
        cell: name_of_fill[fill] for cell, fill in sheet.fills.items() if name_of_fill[fill]
    }
    return Colouring(name_of_cell, _wall_colour(sheet, name_of_cell), wall_like)


def _names(colours: Iterable[FillColour]) -> tuple[dict[FillColour, str], set[str]]:
    """Return a name for each colour, such as red or red2, and the names that look like walls."""
    names = {WHITE: ""}
    wall_like_names = set()
    name_counts: Counter[str] = Counter()
    for colour in colours:
        if colour in names:
            continue
        name, is_wall_like = _describe(colour)
        name_counts[name] += 1
        names[colour] = name if name_counts[name] == 1 else f"{name}{name_counts[name]}"
        if is_wall_like:
            wall_like_names.add(names[colour])
    return names, wall_like_names


def _representatives(fills: Iterable[FillColour]) -> dict[FillColour, FillColour]:
    """Map each fill to the colour that stands for it, so that near shades count as one.

    That is white or a commoner fill that looks the same, or else the fill itself. Raise if there
    are too many different colours.
    """
    representatives = [WHITE]
    representative_of_fill = {}
    for fill, _ in Counter(fills).most_common():
        look_alikes = [colour for colour in representatives if look_alike(colour, fill)]
        if not look_alikes:
            limits.check(len(representatives), _MOST_COLOURS, "colours", "save the sheet as CSV")
            representatives.append(fill)
        representative_of_fill[fill] = look_alikes[0] if look_alikes else fill
    return representative_of_fill


def _describe(fill: FillColour) -> tuple[str, bool]:
    """Return the name of a colour, and whether it looks like a wall."""
    one_pixel = np.array([fill], np.uint8)
    hue = NAMES[hues(one_pixel)[0]]
    brightest_channel = max(fill)
    if brightest_channel < 2 * _UNSEEN_DIFFERENCE:
        return "black", True
    # Dark green and dark red keep their names, because they mark the start and the goal.
    if brightest_channel < _DARK_CHANNEL and hue not in ("grey", "green", "red"):
        return f"dark{hue}", True
    return hue, hue == "grey"


def _wall_colour(sheet: Sheet, colour_of_cell: dict[Point, str]) -> str | None:
    """Return the name of the wall's colour, or None if no colour is plainly the wall.

    It must be the only colour that fills several empty cells, and lie under no value but a title.
    """
    empty_cell_counts = Counter(
        name for cell, name in colour_of_cell.items() if cell not in sheet.values
    )
    recurring_colours = [name for name, count in empty_cell_counts.items() if count > 1]
    if len(recurring_colours) != 1:
        return None
    colours_under_values = {
        colour_of_cell.get(cell) for cell, text in sheet.values.items() if not is_title(text)
    }
    return None if recurring_colours[0] in colours_under_values else recurring_colours[0]


def with_colours(
    table: CellTable, sheet: Sheet, colour_of_cell: dict[Point, str], cells: list[Point]
) -> CellTable:
    """Return the table with the name of each colour that matters added as a word in its cells.

    A colour matters if it marks a single cell, or tells apart cells of the same value. The colours
    of a heat map only repeat the values, so none is added. `cells` has the sheet's cell for each of
    the table's, in reading order.
    """
    cell_colours = [colour_of_cell.get(cell, "") for cell in cells]
    colours_by_value = _colours_under_values(sheet, cells, cell_colours)
    if _is_heat_map(colours_by_value):
        return table
    cell_counts = Counter(colour for colour in cell_colours if colour)
    mark_colours = [colour for colour in cell_counts if cell_counts[colour] == 1]
    area_colours = sorted(
        colour for colour in _meaningful_colours(colours_by_value) if cell_counts[colour] > 1
    )
    colour_grid = np.array(cell_colours).reshape(table.numbers.shape)
    cells_of_word = {colour: colour_grid == colour for colour in mark_colours + area_colours}
    # If nearly all cells hold the same value, the one colour that parts them is the wall.
    common_symbols = [symbol for symbol, count in table.counts.items() if count > 1]
    if len(area_colours) == 1 and len(common_symbols) == 1:
        cells_of_word["#"] = cells_of_word.pop(area_colours[0])
    return replace(table, words=table.words | cells_of_word, colours=mark_colours)


def _colours_under_values(
    sheet: Sheet, cells: list[Point], cell_colours: list[str]
) -> dict[str, set[str]]:
    """Return, for each value in these cells, the colours of the cells that hold it."""
    colours_by_value: dict[str, set[str]] = defaultdict(set)
    for cell, colour in zip(cells, cell_colours, strict=True):
        colours_by_value[sheet.values.get(cell, "")].add(colour)
    return colours_by_value


def _is_heat_map(colours_by_value: dict[str, set[str]]) -> bool:
    """Whether every cell has a value and a colour, and each value always has the same colour.

    "" stands for an empty cell as a key, and for no colour in a set.
    """
    if "" in colours_by_value:
        return False
    return all(len(colours) == 1 and "" not in colours for colours in colours_by_value.values())


def _meaningful_colours(colours_by_value: dict[str, set[str]]) -> set[str]:
    """Return the colours that say more than the values in their cells do.

    These are the colours of a value that comes in several, and black under a high cost, which
    suggests a wall. Empty cells do not count.
    """
    meaningful_colours = set()
    for value, colours in colours_by_value.items():
        is_black_cost = colours == {"black"} and value.isdecimal() and len(value) > 1  # such as 99
        if value and (len(colours) > 1 or is_black_cost):
            meaningful_colours |= colours
    return meaningful_colours
