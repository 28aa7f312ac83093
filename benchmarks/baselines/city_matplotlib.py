"""Matplotlib's FuncAnimation, which recolours one collection of lines for each panel."""

import imageio_ffmpeg
import matplotlib
import numpy as np
from city import (
    CLOCK,
    HEIGHT,
    LINES,
    LIT,
    OUTPUT,
    PAGE,
    PANELS,
    PLAIN,
    ROUTE,
    WIDTH,
    WIDTHS,
    X264,
    heading,
)
from matplotlib.animation import FuncAnimation
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

COLOURS = to_rgba_array([PLAIN, LIT])
matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
figure = Figure(figsize=(19.2, 10.8), dpi=100, facecolor=PAGE)
figure.subplots_adjust(0.03, 0.14, 0.97, 0.92, 0.03)
for panel, ax in zip(PANELS, figure.subplots(1, 2), strict=True):
    ax.set(xlim=(0, WIDTH), ylim=(HEIGHT, 0))
    ax.set_axis_off()
    panel["ax"], panel["lit_at"] = ax, np.array(panel["lit_at"])
    panel["streets"] = ax.add_collection(LineCollection(LINES, linewidths=np.multiply(WIDTHS, 0.7)))
    (panel["line"],) = ax.plot(*np.transpose(panel["route"]), color=ROUTE, linewidth=3.5)


def update(step):
    for panel in PANELS:
        panel["streets"].set_color(COLOURS[(panel["lit_at"] <= step).astype(int)])
        panel["line"].set_visible(step >= panel["steps"])
        panel["ax"].set_title(heading(panel, step), color="white", size=32)


FuncAnimation(figure, update, CLOCK).save(OUTPUT, fps=30, extra_args=X264)
