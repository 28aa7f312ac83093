"""Repaint only the cells that changed, and write each frame with imageio."""

from collections import defaultdict

import imageio.v2 as imageio
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from race import (
    CELL,
    COLUMNS,
    FLOOR,
    FPS,
    FRONTIER,
    IMAGEIO,
    INK,
    OUTPUT,
    PAGE,
    PANELS,
    ROUTE,
    ROWS,
    SIZE,
    STEPS,
    WALL,
    WALLS,
    origin,
    shade,
)

FONT = ImageFont.load_default(26)
image = Image.new("RGB", SIZE, PAGE)
draw = ImageDraw.Draw(image)
sides = defaultdict(list)
for x1, y1, x2, y2 in WALLS:
    for corner in {
        (x - dx, y - dy) for x, y in ((x1, y1), (x2, y2)) for dx in (0, 1) for dy in (0, 1)
    }:
        sides[corner].append((x1, y1, x2, y2))


def paint(index, cell, colour, inset=0):
    (left, top), column, row = origin(index), cell % COLUMNS, cell // COLUMNS
    x, y = left + column * CELL, top + row * CELL
    draw.rectangle((x + inset, y + inset, x + CELL - inset, y + CELL - inset), colour)
    for x1, y1, x2, y2 in sides[column, row]:
        draw.line((left + x1 * CELL, top + y1 * CELL, left + x2 * CELL, top + y2 * CELL), INK, WALL)


def advance(index, panel, before, step):
    left, top = origin(index)
    for turn in range(before + 1, step + 1):
        cell = panel["order"][turn - 1]
        paint(index, cell, shade(panel, cell))
        for found in panel["found"][turn]:
            paint(index, found, FRONTIER, inset=5)
    draw.rectangle((left + 300, top - 48, left + COLUMNS * CELL, top - 8), PAGE)
    draw.text((left + COLUMNS * CELL, top - 44), f"{step} explored", "white", FONT, anchor="ra")
    if step == len(panel["order"]):
        draw.line([(left + x * CELL + 8, top + y * CELL + 8) for x, y in panel["path"]], ROUTE, 6)


for index, panel in enumerate(PANELS):
    draw.text((origin(index)[0], origin(index)[1] - 44), panel["title"], "white", FONT)
    panel["found"] = defaultdict(list)
    for cell in range(COLUMNS * ROWS):
        paint(index, cell, FLOOR)
        panel["found"][panel["discovered"][cell]].append(cell)

with imageio.get_writer(OUTPUT, fps=FPS, **IMAGEIO) as writer:
    for before, step in zip([0, *STEPS], STEPS, strict=False):
        for index, panel in enumerate(PANELS):
            if before < min(step, len(panel["order"])):
                advance(index, panel, before, min(step, len(panel["order"])))
        writer.append_data(np.asarray(image))
