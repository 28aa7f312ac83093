"""MP4, against the scripts that people write and against the encoder alone."""

import json
import subprocess
from itertools import cycle, islice
from pathlib import Path

from imageio_ffmpeg import get_ffmpeg_exe
from measure import (
    COMMAND,
    HERE,
    LOOPS,
    film_of,
    judged,
    luma_psnr,
    mazerender,
    megabytes,
    process,
    python,
    race_data,
    timed,
)

import mazerender as mr
from mazerender.files.video import TAGS, x264
from mazerender.files.yuv import Nv12


def race(options):
    """A 40 s race of five panels at 1080p.

    Whole processes. The scripts in benchmarks/baselines draw the same maze, steps and clock, with
    no glow, markers or standings, and are not charged for generating or solving. PSNR is of the
    decoded luma against the drawn frames.
    """
    clip = mr.video(mr.generate(LOOPS, seed=options.seed), layout="race", duration=40)
    film = film_of(clip)
    Path("race.json").write_text(json.dumps(race_data(clip)))
    ours = mazerender(
        f"video --layout race --duration 40 --generator {LOOPS} --seed {options.seed} -o ours.mp4"
    )
    yield "", "seconds", "MB", "mazerender's speed", "mazerender's size"
    yield (
        f"mazerender ({luma_psnr('ours.mp4', film):.1f} dB; target 45)",
        f"{ours:.2f}",
        megabytes("ours.mp4"),
        "",
        "",
    )
    scripts = [
        ("Pillow, redrawing each frame", "pillow_redraw", 8),
        ("Pillow, repainting changed cells", "pillow_repaint", 5),
        ("Matplotlib `FuncAnimation`", "matplotlib_animation", 25),
        *[("Manim", "manim_scene", 12)] * bool(options.manim),
    ]
    for name, script, target in scripts:
        arguments = HERE / f"baselines/{script}.py", "race.json", Path(f"{script}.mp4").absolute()
        seconds = (
            process(options.manim, *arguments, repeats=1)
            if name == "Manim"
            else python(*arguments, repeats=1)
        )
        size = Path("ours.mp4").stat().st_size / arguments[-1].stat().st_size
        sizes = judged(size, at_most=1.5) if script == "pillow_repaint" else f"{size:.2f}x"
        yield (
            name,
            f"{seconds:.1f}",
            megabytes(arguments[-1]),
            judged(seconds / ours, target),
            sizes,
        )


def film(options):
    """The default film.

    `mazerender video`, beside one ffmpeg with the same settings that is piped as many ready-made
    frames: 200 from the film's race, played to and fro.
    """
    ours = mazerender(f"video --seed {options.seed} -o film.mp4", repeats=2)
    film = film_of(
        mr.video([mr.generate(name, seed=options.seed) for name in ("backtracker", "random")])
    )
    picture, ready, first = (
        Nv12((1080, 1920), film.palette.rgba[:, :3]),
        [],
        film.timeline.spans[1].start,
    )
    for frame in film.frames(first, first + 200):
        picture.update(frame)
        ready.append(picture.buffer.tobytes())

    def encode():
        line = "-v error -y -f rawvideo -pix_fmt nv12 -s 1920x1080 -r 30 -i - "
        line += f"-vf {TAGS} {x264()} -g 600 alone.mp4"
        with subprocess.Popen(
            [get_ffmpeg_exe(), *line.split()], stdin=subprocess.PIPE, pipesize=1 << 20
        ) as ffmpeg:
            ffmpeg.stdin.writelines(islice(cycle(ready + ready[::-1]), film.timeline.frames))

    alone = timed(encode, repeats=2)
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
        judged(alone / ours, 0.9),
    )


def kinds(options):
    """Other films.

    Frames a second of the whole command at 1080p, as a share of the default film's.
    """
    seeded = f"--seed {options.seed}"
    lines = [
        f"video {seeded}",
        *(
            f"video {seeded} {more}"
            for more in ("--terrain", "--diagonal", "--shape hex", "--shape circle")
        ),
        f"video {seeded} --labels --size 10x7 --algos astar,bfs",
        f"video {seeded} --layout sequence",
        f"video {seeded} --layout generation --generator backtracker,kruskal,prim,wilson",
        f"chase {seeded}",
        *(f"demo {name}" for name in ("original", "weights", "heuristics", "terrain", "dfs-order")),
    ]
    yield "command", "frames", "frames a second", "share"
    rates = []
    for line in lines:
        plan = subprocess.check_output([*COMMAND, *line.split(), "--dry-run", "--json", "-q"])
        frames = json.loads(plan)["outputs"][0]["frames"]
        rates.append(frames / mazerender(f"{line} -o kind.mp4", repeats=1 if frames > 1000 else 3))
        share = judged(rates[-1] / rates[0], 0.8) if rates[1:] else ""
        yield f"`{line.replace(f' {seeded}', '')}`", frames, f"{rates[-1]:.0f}", share
