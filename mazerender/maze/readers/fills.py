"""What the fills of a sheet's cells say: which are wall, and which mark something."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from mazerender import limits
from mazerender.maze.readers.colours import NAMES, hues
from mazerender.maze.readers.table import Table
from mazerender.maze.workbooks import Colour, Sheet, is_title
from mazerender.spec.values import Point

WHITE = 255, 255, 255
_ALIKE = 32  # the difference in a channel that the eye passes over
_DARK = 110  # below this, navy and brown are more likely wall than mark
_MOST_COLOURS = 64


def look_alike(first: Colour, second: Colour) -> bool:
    return all(abs(a - b) < _ALIKE for a, b in zip(first, second, strict=True))


def named_fills(fills: dict[Point, Colour]) -> dict[Point, str]:
    """Give the colours that look the same one name, and leave out white."""
    names, models = dict[Colour, str](), {WHITE: ""}
    for colour, _ in Counter(fills.values()).most_common():
        alike = [model for model in models if look_alike(model, colour)]
        if not alike:
            limits.check(len(models), _MOST_COLOURS, "colours", "save the sheet as CSV")
            name = NAMES[hues(np.array([colour], np.uint8))[0]]
            if max(colour) < 2 * _ALIKE:
                name = "black"
            elif max(colour) < _DARK and name not in ("grey", "green", "red"):
                name = f"dark{name}"
            earlier = sum(other.rstrip("0123456789") == name for other in models.values())
            models[colour] = f"{name}{earlier + 1}" if earlier else name
        names[colour] = models[alike[0] if alike else colour]
    return {cell: names[colour] for cell, colour in fills.items() if names[colour]}


def wall_colour(sheet: Sheet, colours: dict[Point, str]) -> str | None:
    """Return the one colour that fills many cells, all of them empty."""
    bare = Counter(name for cell, name in colours.items() if cell not in sheet.values)
    common = [name for name, uses in bare.items() if uses > 1]
    under_values = {colours.get(cell) for cell, text in sheet.values.items() if not is_title(text)}
    return common[0] if len(common) == 1 and common[0] not in under_values else None


def with_colours(
    table: Table, sheet: Sheet, colours: dict[Point, str], cells: list[Point]
) -> Table:
    """Add as words the colours that say more than the values on them."""
    colour_of = [colours.get(cell, "") for cell in cells]
    under: dict[str, set[str]] = defaultdict(set)  # for each value, the colours under it
    for cell, colour in zip(cells, colour_of, strict=True):
        under[sheet.values.get(cell, "")].add(colour)
    is_heat_map = "" not in under and all(len(c) == 1 and "" not in c for c in under.values())
    if is_heat_map:
        return table

    uses = Counter(filter(None, colour_of))
    marks = [colour for colour in uses if uses[colour] == 1]
    telling = set()
    for value, shades in under.items():
        is_black_cost = shades == {"black"} and value.isdecimal() and len(value) > 1  # such as 99
        if value and (len(shades) > 1 or is_black_cost):
            telling |= {colour for colour in shades if uses[colour] > 1}
    plane = np.array(colour_of).reshape(table.numbers.shape)
    words = {colour: plane == colour for colour in [*marks, *sorted(telling)]}
    # One value under two colours says only which cells belong to the maze.
    if len(telling) == 1 and sum(count > 1 for count in table.counts.values()) == 1:
        words["#"] = words.pop(telling.pop())
    return replace(table, words=table.words | words, colours=marks)
