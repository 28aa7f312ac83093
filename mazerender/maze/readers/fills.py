"""What the fills of a sheet's cells say: which are wall, and which mark something."""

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
_ALIKE = 32  # the difference in a channel that the eye passes over
_DARK = 110  # below this, navy and brown are more likely wall than mark
_MOST_COLOURS = 64


class Colouring(NamedTuple):
    """The colours of a sheet's cells, by name."""

    of_cell: dict[Point, str]  # white cells are left out
    wall: str | None  # the one colour that fills many cells, all of them empty
    wall_like: set[str]  # the names of the grey and dark colours


def look_alike(first: FillColour, second: FillColour) -> bool:
    """Whether two colours are so close that the eye takes them for one."""
    return all(abs(a - b) < _ALIKE for a, b in zip(first, second, strict=True))


def colouring_of(sheet: Sheet) -> Colouring:
    """Return the name of each cell's colour, and which colours may be wall."""
    model_of = _models(sheet.fills.values())
    name_of_model, wall_like = _names(model_of.values())
    name_of = {fill: name_of_model[model] for fill, model in model_of.items()}
    of_cell = {cell: name_of[fill] for cell, fill in sheet.fills.items() if name_of[fill]}
    return Colouring(of_cell, _wall_colour(sheet, of_cell), wall_like)


def _names(colours: Iterable[FillColour]) -> tuple[dict[FillColour, str], set[str]]:
    """Return a name for each colour, such as red or red2, and the names that look like walls."""
    names = {WHITE: ""}
    wall_like = set()
    uses: Counter[str] = Counter()
    for colour in colours:
        if colour in names:
            continue
        name, is_wall_like = _describe(colour)
        uses[name] += 1
        names[colour] = name if uses[name] == 1 else f"{name}{uses[name]}"
        if is_wall_like:
            wall_like.add(names[colour])
    return names, wall_like


def _models(fills: Iterable[FillColour]) -> dict[FillColour, FillColour]:
    """Return for each fill its model: white or a commoner fill that looks the same, or itself."""
    models = [WHITE]
    model_of = {}
    for fill, _ in Counter(fills).most_common():
        alike = [model for model in models if look_alike(model, fill)]
        if not alike:
            limits.check(len(models), _MOST_COLOURS, "colours", "save the sheet as CSV")
            models.append(fill)
        model_of[fill] = alike[0] if alike else fill
    return model_of


def _describe(fill: FillColour) -> tuple[str, bool]:
    """Return the name of a colour, and whether it looks like a wall."""
    one_pixel = np.array([fill], np.uint8)
    hue = NAMES[hues(one_pixel)[0]]
    if max(fill) < 2 * _ALIKE:
        return "black", True
    if max(fill) < _DARK and hue not in ("grey", "green", "red"):
        return f"dark{hue}", True
    return hue, hue == "grey"


def _wall_colour(sheet: Sheet, colours: dict[Point, str]) -> str | None:
    """Return the one colour that fills many cells, all of them empty."""
    empty_cells = Counter(name for cell, name in colours.items() if cell not in sheet.values)
    common = [name for name, uses in empty_cells.items() if uses > 1]
    if len(common) != 1:
        return None
    under_values = {colours.get(cell) for cell, text in sheet.values.items() if not is_title(text)}
    return None if common[0] in under_values else common[0]


def with_colours(
    table: CellTable, sheet: Sheet, colours: dict[Point, str], cells: list[Point]
) -> CellTable:
    """Return the table with a word for each colour that marks one cell or tells cells apart."""
    cell_colours = [colours.get(cell, "") for cell in cells]
    under = _colours_under_values(sheet, cells, cell_colours)
    if _is_heat_map(under):
        return table
    uses = Counter(colour for colour in cell_colours if colour)
    marks = [colour for colour in uses if uses[colour] == 1]
    telling = sorted(colour for colour in _telling_colours(under) if uses[colour] > 1)
    plane = np.array(cell_colours).reshape(table.numbers.shape)
    words = {colour: plane == colour for colour in marks + telling}
    # If nearly all cells hold the same value, the one colour that parts them is the wall.
    common_symbols = [symbol for symbol, count in table.counts.items() if count > 1]
    if len(telling) == 1 and len(common_symbols) == 1:
        words["#"] = words.pop(telling[0])
    return replace(table, words=table.words | words, colours=marks)


def _colours_under_values(
    sheet: Sheet, cells: list[Point], cell_colours: list[str]
) -> dict[str, set[str]]:
    """Return, for each value in these cells, the colours of the cells that hold it."""
    under: dict[str, set[str]] = defaultdict(set)
    for cell, colour in zip(cells, cell_colours, strict=True):
        under[sheet.values.get(cell, "")].add(colour)
    return under


def _is_heat_map(under: dict[str, set[str]]) -> bool:
    """Whether every cell has a value and a colour, and each value always has the same colour."""
    if "" in under:
        return False
    return all(len(colours) == 1 and "" not in colours for colours in under.values())


def _telling_colours(under: dict[str, set[str]]) -> set[str]:
    """Return the colours that part cells of the same value, and black under a high cost."""
    telling = set()
    for value, colours in under.items():
        is_black_cost = colours == {"black"} and value.isdecimal() and len(value) > 1  # such as 99
        if value and (len(colours) > 1 or is_black_cost):
            telling |= colours
    return telling
