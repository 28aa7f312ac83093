"""What the benchmarks share: timing whole processes, and getting at a clip's insides."""

import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe

from mazerender.text.names import solver_name

HERE = Path(__file__).parent
COMMAND = sys.executable, "-m", "mazerender"
LOOPS = "backtracker:loops=0.15"
# Reports the Python process's own peak. Unlike ru_maxrss, Linux's VmHWM starts afresh at exec.
_PEAK = (
    "import atexit, runpy, sys;"
    "atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr));"
    "runpy.run_module('mazerender', run_name='__main__')"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def timed(function, repeats=3):
    """The shortest of a few runs, in seconds."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        function()
        times.append(time.perf_counter() - began)
    return min(times)


def process(*command, repeats=3):
    """The seconds that a whole process takes."""
    return timed(lambda: subprocess.run(command, check=True, capture_output=True), repeats)


def python(*arguments, repeats=3):
    return process(sys.executable, *arguments, repeats=repeats)


def mazerender(line, repeats=3):
    return process(*COMMAND, *line.split(), repeats=repeats)


def judged(ratio, at_least=None, at_most=None):
    met = ratio >= at_least if at_most is None else ratio <= at_most
    target = f"target {at_least:g}" if at_most is None else f"limit {at_most:g}"
    return f"{ratio:.{1 if ratio >= 10 else 2}f}x ({target}{'' if met else ', **missed**'})"


def megabytes(path):
    return f"{Path(path).stat().st_size / 1e6:.2f}"


def with_memory(line):
    """One run's seconds, and the peak memory of its Python process where Linux tells it."""
    if not Path("/proc/self/status").exists():
        return Cost(mazerender(line, repeats=1))
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _PEAK, *line.split()], check=True, capture_output=True
    )
    return Cost(
        time.perf_counter() - began, int(re.search(rb"VmHWM:\s*(\d+)", done.stderr)[1]) / 977
    )


def film_of(clip):
    return clip._film


def luma_psnr(path, film):
    """Of the decoded file against the drawn frames, over the mean squared error of them all."""
    width, height = film.size
    luma = 16 + film.palette.rgba[:, :3] @ np.array([0.2126, 0.7152, 0.0722]) * 219 / 255
    luma = luma.astype(np.float32)
    command = [
        get_ffmpeg_exe(),
        "-v",
        "error",
        "-i",
        path,
        "-f",
        "rawvideo",
        "-pix_fmt",
        "yuv420p",
        "-",
    ]
    errors = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        for frame in film.frames():
            decoded = np.frombuffer(decoder.stdout.read(width * height * 3 // 2), np.uint8)
            if frame.changed:
                drawn = luma.take(frame.pixels[:height, :width]).ravel()
            difference = drawn - decoded[: width * height]
            errors.append(float(difference @ difference) / (width * height))
    return 10 * np.log10(255**2 / np.mean(errors))


def race_data(clip):
    """The race's maze, searches and clock, for the baseline scripts to draw."""
    film = clip._film
    (span,) = film.timeline.spans
    runs = clip._board.segments[0].runs(clip._records)
    maze = runs[0].maze
    walls = []
    for cell, (x, y) in enumerate(maze.grid.points(range(maze.grid.count))):
        sides = (
            (x + 1, y, x + 1, y + 1),
            (x, y + 1, x + 1, y + 1),
            (x, y, x, y + 1),
            (x, y, x + 1, y),
        )
        walls += [side for bit, side in enumerate(sides) if not maze.passages[cell] >> bit & 1]
    return {
        "columns": maze.grid.columns,
        "rows": maze.grid.rows,
        "walls": sorted(set(walls)),
        "fps": float(film.timeline.fps),
        "steps": [span.pace.moment(span.timing.steps, frame).step for frame in range(span.end)],
        "farthest": runs[0].lowest * 1.1,
        "panels": [
            {
                "title": solver_name(film.language, run.entry),
                "order": run.search.order.tolist(),
                "expanded": run.search.expanded.tolist(),
                "discovered": run.search.discovered.tolist(),
                "distance": np.nan_to_num(run.search.distance, posinf=0).tolist(),
                "path": maze.grid.points(run.search.route),
            }
            for run in runs
        ],
    }
