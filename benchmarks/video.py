"""MP4, against the scripts that people write and against the encoder alone."""

import json
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path

from imageio_ffmpeg import get_ffmpeg_exe
from measure import (
    HERE,
    LOOPS,
    film_of,
    luma_psnr,
    mazerender,
    megabytes,
    process,
    race_data,
    timed,
    times,
)

import mazerender as mr
from mazerender.files.video import TAGS, x264
from mazerender.files.yuv import Nv12
from mazerender.spec.commands import TELLING_MAZES


def race(options):
    """A 40 s race of five panels at 1080p.

    Whole processes. The scripts in benchmarks/baselines draw the same maze, steps and clock, with
    no glow, markers or standings, and are not charged for generating or solving. A matched run
    gives x264 our flags, which trade some size for speed; the others leave it at the library's
    defaults. PSNR is of the decoded luma against the drawn frames.
    """
    yield from _raced(
        options, 40, {"Pillow, repainting": "pillow_repaint", "Pillow, redrawing": "pillow_redraw"}
    )


def slow_tools(options):
    """An 8 s race, against animation libraries.

    The method is that of the 40 s race. This race is shorter, which counts start-up against us.
    """
    manim = {"Manim": "manim_scene"} if options.manim else {}
    yield from _raced(options, 8, {"Matplotlib": "matplotlib_animation", **manim})


def _raced(options, seconds, scripts):
    clip = mr.video(mr.generate(LOOPS, seed=options.seed), layout="race", duration=seconds)
    Path("race.json").write_text(json.dumps(race_data(clip)))
    line = f"video --layout race --duration {seconds} --generator {LOOPS} --seed {options.seed}"
    ours = mazerender(f"{line} -o ours.mp4", repeats=2)
    yield "", "seconds", "MB", "mazerender's speed"
    name = f"mazerender, {luma_psnr('ours.mp4', film_of(clip)):.1f} dB"
    yield name, f"{ours:.2f}", megabytes("ours.mp4"), ""
    for name, script in scripts.items():
        ways = {"matched": x264().split()[2:]} if name != "Manim" else {}
        for way, flags in {**ways, "library defaults": []}.items():
            program = options.manim if name == "Manim" else sys.executable
            output = Path(f"{script}.mp4").absolute()
            arguments = HERE / f"baselines/{script}.py", "race.json", output, *flags
            theirs = process(program, *arguments, repeats=1)
            yield f"{name}, {way}", f"{theirs:.1f}", megabytes(output), times(theirs / ours)


def film(options):
    """The default film.

    `mazerender video`, beside one ffmpeg with the same settings that is piped as many ready-made
    frames: 200 from the film's race, played to and fro.
    """
    ours = mazerender(f"video --seed {options.seed} -o film.mp4", repeats=1)
    film = film_of(
        mr.video([mr.generate(name, seed=options.seed) for name in TELLING_MAZES.split(",")])
    )
    picture, ready, first = (
        Nv12((1080, 1920), film.palette),
        [],
        film.timeline.spans[1].start,
    )
    for frame in film.frames(first, first + 200):
        if frame.changed:
            picture.apply(picture.delta_for(frame))
        ready.append(picture.buffer.tobytes())

    def encode():
        line = "-v error -y -f rawvideo -pix_fmt nv12 -s 1920x1080 -r 30 -i - "
        line += f"-vf {TAGS} {x264()} -g 600 alone.mp4"
        with subprocess.Popen(
            [get_ffmpeg_exe(), *line.split()], stdin=subprocess.PIPE, pipesize=1 << 20
        ) as ffmpeg:
            ffmpeg.stdin.writelines(islice(cycle(ready + ready[::-1]), film.timeline.frames))

    alone = timed(encode, repeats=1)
    yield "", "seconds", "frames a second", "MB", "mazerender's speed"
    yield (
        "mazerender",
        f"{ours:.1f}",
        f"{film.timeline.frames / ours:.0f}",
        megabytes("film.mp4"),
        "",
    )
    yield (
        "ffmpeg alone",
        f"{alone:.1f}",
        f"{film.timeline.frames / alone:.0f}",
        "",
        times(alone / ours),
    )


def kinds(options):
    """Other films.

    Each is 40 s at 1080p. Speed is that of the whole command, as a share of the first row's.
    """
    lines = [
        "video",
        "video --shape hex",
        "video --shape circle",
        "video --layout generation --generator backtracker,kruskal,prim,wilson",
        "video --labels --size 10x7 --algos astar,bfs",
        "video --labels --size 10x7 --algos astar,bfs --shape circle",
        "video --layout race --algos astar --generator random --size 1000",
        "video --layout race --generator graph:nodes=30",
        "video --layout race --algos astar --generator town",
        "video --sound",
        "video --audio music.mp3",
        "video -o a.html",
        "chase",
        "explain",
    ]
    noise = "-y -f lavfi -i anoisesrc=duration=60:color=pink -ac 2 music.mp3"
    process(get_ffmpeg_exe(), *noise.split(), repeats=1)
    yield "command", "seconds", "speed"
    seconds = []
    for line in lines:
        output = "" if " -o " in line else "-o a.mp4"
        seconds.append(
            mazerender(f"{line} --seed {options.seed} --duration 40 {output}", repeats=1)
        )
        yield f"`{line}`", f"{seconds[-1]:.2f}", times(seconds[0] / seconds[-1])
