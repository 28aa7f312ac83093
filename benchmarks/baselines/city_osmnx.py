"""The usual script: osmnx's `plot_graph` for each frame. It draws ten, and notes their time."""

import time
from pathlib import Path

import imageio.v2 as imageio
import networkx
import numpy as np
import osmnx
from city import CLOCK, HEIGHT, IMAGEIO, LINES, LIT, OUTPUT, PAGE, PANELS, PLAIN, WIDTH, heading
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from shapely import LineString

# It has one edge for each street, where osmnx's own graphs have two for a two-way street.
graph = networkx.MultiDiGraph(crs="epsg:3857")
for number, line in enumerate(LINES):
    for x, y in line[0], line[-1]:
        graph.add_node((x, y), x=x, y=y)
    graph.add_edge(tuple(line[0]), tuple(line[-1]), geometry=LineString(line), number=number)
numbers = [number for _, _, number in graph.edges(data="number")]

steps = CLOCK[:: len(CLOCK) // 10]
with imageio.get_writer(OUTPUT, **IMAGEIO) as writer:
    began = time.perf_counter()
    for step in steps:
        canvas = FigureCanvasAgg(Figure(figsize=(19.2, 10.8), dpi=100, facecolor=PAGE))
        for panel, ax in zip(PANELS, canvas.figure.subplots(1, 2), strict=True):
            colours = [LIT if panel["lit_at"][number] <= step else PLAIN for number in numbers]
            osmnx.plot_graph(
                graph,
                ax=ax,
                edge_color=colours,
                node_size=0,
                bbox=(0, 0, WIDTH, HEIGHT),
                show=False,
            )
            ax.set_title(heading(panel, step), color="white", size=32)
        canvas.draw()
        writer.append_data(np.asarray(canvas.buffer_rgba())[..., :3])
    Path("seconds-a-frame.txt").write_text(str((time.perf_counter() - began) / len(steps)))
