"""The race on a city that every baseline draws: the same streets and steps as mazerender's."""

import json
import sys
from pathlib import Path

RACE = json.loads(Path(sys.argv[1]).read_text())
OUTPUT, X264 = sys.argv[2], sys.argv[3:]
LINES, WIDTHS, CLOCK, PANELS = (RACE[key] for key in ("lines", "widths", "clock", "panels"))
WIDTH, HEIGHT = RACE["room"]
IMAGEIO = {"fps": 30, "quality": None, "macro_block_size": 2, "output_params": X264}
PAGE, PLAIN, LIT, ROUTE = "#0a0d14", "#434858", "#4a8cf0", "#fff06b"


def heading(panel, step):
    return f"{panel['title']}: {min(step, panel['steps'])} junctions"
