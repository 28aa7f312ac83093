"""A panel as an array with a pixel for each cell and wall, for tools that show images."""

import numpy as np
from PIL.ImageColor import getrgb
from race import (
    COLUMNS,
    FLOOR,
    FRONTIER,
    INK,
    PANELS,
    ROUTE,
    ROWS,
    WALLS,
    shade,
)

_EMPTY = np.full((2 * ROWS + 1, 2 * COLUMNS + 1, 3), getrgb(FLOOR), np.uint8)
_WALLS = np.zeros(_EMPTY.shape[:2], bool)
for x1, y1, x2, y2 in WALLS:
    _WALLS[2 * y1 : 2 * y2 + 1, 2 * x1 : 2 * x2 + 1] = True
for panel in PANELS:
    panel["shades"] = np.array([shade(panel, cell) for cell in range(COLUMNS * ROWS)], np.uint8)
    panel["expanded"], panel["discovered"] = np.array([panel["expanded"], panel["discovered"]])


def block_picture(panel, step):
    cells = np.where((panel["discovered"] <= step)[:, None], getrgb(FRONTIER), getrgb(FLOOR))
    cells = np.where((panel["expanded"] <= step)[:, None], panel["shades"], cells)
    if step >= len(panel["order"]):
        cells[[y * COLUMNS + x for x, y in panel["path"]]] = getrgb(ROUTE)
    picture = _EMPTY.copy()
    picture[1:, 1:] = cells.reshape(ROWS, COLUMNS, 3).repeat(2, 0).repeat(2, 1)
    picture[_WALLS] = getrgb(INK)
    return picture
