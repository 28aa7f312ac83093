"""Redraw every frame with Pillow, and write it with imageio."""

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


def draw_panel(draw, index, panel, step):
    left, top = origin(index)
    step = min(step, len(panel["order"]))
    draw.text((left, top - 44), panel["title"], "white", FONT)
    draw.text((left + COLUMNS * CELL, top - 44), f"{step} explored", "white", FONT, anchor="ra")
    for cell in range(COLUMNS * ROWS):
        x, y = left + cell % COLUMNS * CELL, top + cell // COLUMNS * CELL
        explored = panel["expanded"][cell] <= step
        draw.rectangle((x, y, x + CELL, y + CELL), shade(panel, cell) if explored else FLOOR)
        if not explored and panel["discovered"][cell] <= step:
            draw.rectangle((x + 5, y + 5, x + 12, y + 12), FRONTIER)
    for x1, y1, x2, y2 in WALLS:
        draw.line((left + x1 * CELL, top + y1 * CELL, left + x2 * CELL, top + y2 * CELL), INK, WALL)
    if step == len(panel["order"]):
        draw.line([(left + x * CELL + 8, top + y * CELL + 8) for x, y in panel["path"]], ROUTE, 6)


with imageio.get_writer(OUTPUT, fps=FPS, **IMAGEIO) as writer:
    for step in STEPS:
        image = Image.new("RGB", SIZE, PAGE)
        for index, panel in enumerate(PANELS):
            draw_panel(ImageDraw.Draw(image), index, panel, step)
        writer.append_data(np.asarray(image))
