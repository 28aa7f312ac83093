"""Independent answers: networkx for routes, and real decoders for files."""

import math
import re
import subprocess
from itertools import combinations, pairwise
from pathlib import Path

import networkx as nx
import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe
from PIL import Image, ImageSequence

import mazerender as mr
from mazerender.frames.shapes import Box, Text

ROOT = Path(__file__).parents[1]


def digraph(maze):
    graph = nx.DiGraph()
    graph.add_nodes_from(moves := maze.to_graph())
    graph.add_weighted_edges_from((a, b, cost) for a in moves for b, cost in moves[a].items())
    return graph


def block_digraph(costs, diagonal):
    """Built from the matrix alone. 0 is a wall."""
    cells = {(x, y): cost for (y, x), cost in np.ndenumerate(costs) if cost}
    graph = nx.DiGraph()
    graph.add_nodes_from(cells)
    for x, y in cells:
        for dx, dy in np.ndindex(3, 3):
            to = x + dx - 1, y + dy - 1
            length = math.dist((x, y), to)
            clear = {to, (to[0], y), (x, to[1])} <= cells.keys()
            if clear and (length == 1 or (diagonal and length)):
                graph.add_edge((x, y), to, weight=length * cells[to])
    return graph


def lowest_cost(graph, start, goals, weight="weight"):
    costs = nx.single_source_dijkstra_path_length(graph, start, weight=weight)
    return min((costs[goal] for goal in goals if goal in costs), default=None)


def route_cost(graph, path):
    return sum(graph[a][b]["weight"] for a, b in pairwise(map(tuple, path)))


def tabled(estimates):
    """The setting's value for a heuristic that looks its cell up."""
    table = {cell: float(h) for cell, h in estimates.items()}
    Path("table.py").write_text(f"TABLE = {table}\nh = lambda cell, goal: TABLE.get(cell, 0)")
    return "table.py:h"


def reopening(seed, size=(6, 5)):
    """A maze, and an A* whose estimate is admissible but makes it reopen cells there."""
    random = np.random.default_rng(seed)
    while True:
        maze = mr.Maze.from_array(random.integers(1, 10, size[::-1]), wall=0)
        true = nx.single_source_dijkstra_path_length(digraph(maze).reverse(), maze.goals[0])
        algo = f"astar:heuristic={tabled({c: true[c] * random.integers(2) for c in true})}"
        if mr.solve(maze, algo)[0].repeats:
            return maze, algo


def ffmpeg(path, *arguments):
    command = [get_ffmpeg_exe(), "-i", f"file:{Path(path).absolute()}", *arguments]
    return subprocess.run(command, capture_output=True, check=bool(arguments))


def stream_line(path):
    return re.search(r"Video: .*", ffmpeg(path).stderr.decode())[0]


def video_frames(path):
    """As a player shows them, in RGB."""
    width, height = map(int, re.search(r", (\d+)x(\d+)", stream_line(path)).groups())
    raw = ffmpeg(
        path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"
    ).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 3)


def frame_times(path):
    log = ffmpeg(path, "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    return [float(time) for time in re.findall(r"pts_time:(\S+)", log)]


def video_chapters(path):
    log = ffmpeg(path).stderr.decode()
    found = re.findall(r"Chapter #.*start (\S+), end (\S+)\s+Metadata:\s+title +: ([^\r\n]*)", log)
    return [(title, round(float(start), 2), round(float(end), 2)) for start, end, title in found]


def animation(path):
    """Each frame of a GIF, WebP or APNG in RGB, with its milliseconds."""
    with Image.open(path) as image:
        return [
            (np.asarray(f.convert("RGB")), f.info["duration"])
            for f in ImageSequence.Iterator(image)
        ]


def assert_plays_as(path, clip):
    """At the middle of every frame's time the file shows that frame, pixel for pixel."""
    decoded, step = animation(path), 1000 * clip.seconds / len(clip)
    ends = np.cumsum([milliseconds for _, milliseconds in decoded])
    assert abs(ends[-1] - 1000 * clip.seconds) <= 5
    for number, drawn in enumerate(clip.frames()):
        shown, _ = decoded[np.searchsorted(ends, (number + 0.5) * step)]
        assert np.array_equal(shown, drawn), number


def whole(maze):
    return maze.to_graph(), maze.start, maze.goals


def picture(path):
    with Image.open(path) as image:
        return image.copy()


def pixels_of(image, colour):
    """Where a picture has exactly a theme's colour."""
    return (np.asarray(image)[..., :3] == tuple(bytes.fromhex(colour[1:]))).all(axis=-1)


def scene_of(clip, span=0):
    return list(clip._film.scenes())[span]


def search_of(maze, algo):
    from mazerender.spec.entries import Solvers

    return maze._study.run(Solvers.parse(algo)[0]).search


def shapes_of(scene, frame=0):
    return scene.shapes(frame)


def texts_of(scene, frame=0):
    return [shape.text for shape in shapes_of(scene, frame) if isinstance(shape, Text)]


def said_in(scene):
    """All the sentences that a chapter shows, one after another."""
    shown = [" ".join(texts_of(scene, cue.frames[0])) for cue in scene.cues if cue.frames]
    return " ".join(shown).replace("\xa0", " ")


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def assert_tidy(scene, size, typesetter, frames):
    for frame in frames:
        shapes = shapes_of(scene, frame)
        boxes = [(view.box, "maze") for view in scene.views]
        for text in (shape for shape in shapes if isinstance(shape, Text) and shape.text):
            coverage, left, top = typesetter.glyphs(text.text, text.size, text.bold)
            rows, columns = np.nonzero(coverage)
            box = Box(
                text.x + left + columns.min(),
                text.baseline + top + rows.min(),
                np.ptp(columns) + 1,
                np.ptp(rows) + 1,
            )
            boxes.append((box, text.text))
        for box, name in boxes:
            assert box.x >= 0 and box.y >= 0 and box.right <= size[0] and box.bottom <= size[1], (
                name
            )
        for (a, first), (b, second) in combinations(boxes, 2):
            assert not overlap(a, b), (first, second)


def passages(maze):
    return digraph(maze).to_undirected()


def colour_of_shape(clip, shape):
    return "#" + clip._film.palette.rgba[shape.ink, :3].tobytes().hex()


def tree():
    return {str(p): p.is_file() and p.read_bytes() for p in Path().rglob("*")}
