"""Draw only the streets that have just been reached, and write each frame with imageio."""

from collections import defaultdict

import imageio.v2 as imageio
import numpy as np
from city import (
    CLOCK,
    HEIGHT,
    IMAGEIO,
    LINES,
    LIT,
    OUTPUT,
    PAGE,
    PANELS,
    PLAIN,
    ROUTE,
    WIDTH,
    WIDTHS,
    heading,
)
from PIL import Image, ImageDraw, ImageFont

FONT = ImageFont.load_default(44)
image = Image.new("RGB", (1920, 1080), PAGE)
words = ImageDraw.Draw(image)

for panel in PANELS:
    panel["map"] = Image.new("RGB", (WIDTH, HEIGHT), PAGE)
    panel["draw"] = ImageDraw.Draw(panel["map"])
    panel["new"] = defaultdict(list)
    for line, width, step in zip(LINES, WIDTHS, panel["lit_at"], strict=True):
        panel["draw"].line(line, PLAIN, round(width))
        panel["new"][step].append((line, round(width)))


def advance(panel, before, step):
    for turn in range(before + 1, step + 1):
        for line, width in panel["new"][turn]:
            panel["draw"].line(line, LIT, width)
    if step == panel["steps"]:
        panel["draw"].line(panel["route"], ROUTE, 5)
    x, y = panel["corner"]
    image.paste(panel["map"], (x, y))
    words.rectangle((x, y - 60, x + WIDTH, y - 1), PAGE)
    words.text((x, y - 56), heading(panel, step), "white", FONT)


with imageio.get_writer(OUTPUT, **IMAGEIO) as writer:
    for before, step in zip([-1, *CLOCK], CLOCK, strict=False):
        for panel in PANELS:
            if before < min(step, panel["steps"]):
                advance(panel, before, min(step, panel["steps"]))
        writer.append_data(np.asarray(image))
