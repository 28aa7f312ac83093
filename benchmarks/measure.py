"""What the benchmarks share: timing whole processes, and getting at a clip's insides."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from imageio_ffmpeg import get_ffmpeg_exe

from mazerender.text.names import solver_name

HERE = Path(__file__).parent
COMMAND = sys.executable, "-m", "mazerender"
LOOPS = "backtracker:loops=0.15"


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


def times(ratio):
    return f"{ratio:.{1 if ratio >= 10 else 2}f}x"


def megabytes(path):
    return f"{Path(path).stat().st_size / 1e6:.2f}"


def peak_megabytes(line):
    """Of the command with its ffmpegs and workers, sampled every 10 ms."""
    peak = 0
    with psutil.Popen([*COMMAND, *line.split(), "-q"], stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = command, *command.children(recursive=True)
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
    assert command.returncode == 0
    return peak / 1e6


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
    maze = runs[0].space
    longest, walls = max(run.search.steps for run in runs), []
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
        "steps": [span.pace.moment(longest, frame).step for frame in range(span.end)],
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
