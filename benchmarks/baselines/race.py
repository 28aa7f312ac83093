"""The race that every baseline draws: the same maze and the same steps as mazerender's."""

import json
import sys
from pathlib import Path

RACE = json.loads(Path(sys.argv[1]).read_text())
OUTPUT = sys.argv[2]
X264 = sys.argv[3:]  # mazerender's own flags, for a matched run
IMAGEIO = {"quality": None, "macro_block_size": 2, "output_params": X264} if X264 else {}
COLUMNS, ROWS, WALLS, PANELS = (RACE[key] for key in ("columns", "rows", "walls", "panels"))
FPS, FRAMES, STEPS = RACE["fps"], len(RACE["steps"]), RACE["steps"]
SIZE, CELL, WALL = (1920, 1080), 16, 2
PAGE, FLOOR, INK, FRONTIER, ROUTE = "#0a0d14", "#0e121c", "#939dbb", "#ff9f2e", "#fff06b"


def origin(index):
    return 36 + index % 3 * 632, 150 + index // 3 * 490


def shade(panel, cell):
    share = min(1, panel["distance"][cell] / RACE["farthest"])
    return int(63 - 57 * share), int(38 + 74 * share), int(150 - 39 * share)
