"""The other formats, against Pillow's and imageio's own ways of writing them."""

import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import imageio.v2 as imageio
import imageio.v3 as iio
import numpy as np
from measure import LOOPS, film_of, judged, mazerender, timed

import mazerender as mr
from mazerender.files.encoding import Encoding
from mazerender.files.gif import write_gif
from mazerender.progress import silent


def default_gif(options, **more):
    return mr.gif(mr.generate(LOOPS, seed=options.seed), **more)


def kilobytes(pattern):
    return sum(path.stat().st_size for path in Path().glob(pattern)) / 1000


def save_all(images, name, **options):
    images[0].save(name, save_all=True, append_images=images[1:], duration=40, loop=0, **options)


def gif(options):
    """The default GIF.

    350 frames of 960 x 540. The libraries and the writer alone are given frames that are already
    drawn; the command also starts Python, generates, solves and draws.
    """
    film = film_of(default_gif(options))
    frames = [frame._replace(pixels=frame.pixels.copy()) for frame in film.frames()]
    images = [film.image(frame.pixels) for frame in frames]
    arrays = [np.asarray(image.convert("RGB")) for image in images]
    drawn = SimpleNamespace(
        timeline=film.timeline, size=film.size, palette=film.palette, frames=frames.__iter__
    )

    command = mazerender(f"gif --seed {options.seed} -o ours.gif")
    writer = timed(lambda: write_gif(Encoding(drawn, Path("writer.gif"), None, silent)))
    theirs = timed(lambda: iio.imwrite("imageio.gif", arrays, duration=40, loop=0), repeats=1)
    pillow = timed(lambda: save_all(images, "pillow.gif"))
    yield "", "seconds", "kB", "ratio"
    yield "`mazerender gif`", f"{command:.2f}", f"{kilobytes('ours.gif'):.0f}", ""
    yield "its writer alone", f"{writer:.2f}", "", ""
    yield (
        "imageio, from RGB",
        f"{theirs:.2f}",
        f"{kilobytes('imageio.gif'):.0f}",
        f"the command's speed: {judged(theirs / command, 15)}",
    )
    yield (
        "Pillow `save_all`, from palette frames",
        f"{pillow:.2f}",
        f"{kilobytes('pillow.gif'):.0f}",
        f"the writer's speed: {judged(pillow / writer, 3)}",
    )
    if shutil.which("gifsicle"):
        subprocess.run(["gifsicle", "-O3", "ours.gif", "-o", "small.gif"], check=True)
        yield (
            "`gifsicle -O3` afterwards",
            "",
            f"{kilobytes('small.gif'):.0f}",
            f"our size: {judged(kilobytes('ours.gif') / kilobytes('small.gif'), at_most=1.15)}",
        )


def others(options):
    """Other formats.

    The default GIF's frames. mazerender's time is `clip.save`, solving and drawing included; the
    library is given RGB frames that are already drawn.
    """
    images = list(default_gif(options).frames())
    arrays = list(map(np.asarray, images))

    def with_imageio(name, **settings):
        imageio.mimwrite(
            name, arrays, fps=25, macro_block_size=2, ffmpeg_log_level="error", **settings
        )

    ways = {
        "webp": ("Pillow, lossless", lambda: save_all(images, "theirs.webp", lossless=True)),
        "apng": ("Pillow", lambda: save_all(images, "theirs.apng")),
        "%03d.png": (
            "Pillow",
            lambda: [image.save(f"theirs.{n}.png") for n, image in enumerate(images)],
        ),
        "webm": ("imageio, VP9", lambda: with_imageio("theirs.webm", codec="libvpx-vp9")),
    }
    yield "format", "against", "seconds", "theirs", "kB", "theirs", "speed", "size"
    for ending, (library, write) in ways.items():
        ours = timed(lambda ending=ending: default_gif(options).save(f"ours.{ending}"), repeats=2)
        theirs, suffix = timed(write, repeats=1), ending.rpartition(".")[2]
        size, their_size = (kilobytes(f"{who}*.{suffix}") for who in ("ours", "theirs"))
        figures = f"{ours:.2f}", f"{theirs:.2f}", f"{size:.0f}", f"{their_size:.0f}"
        yield (
            f"`{ending}`",
            library,
            *figures,
            judged(theirs / ours, 2),
            judged(size / their_size, at_most=1),
        )


def budget(options):
    """Size budgets.

    The default GIF's frames under budgets of 80%, 50% and 25% of the plain size.
    """
    yield "format", "share of each budget used", "longest time, in plain exports"
    for suffix in "gif", "webp", "apng", "mp4", "webm":
        path = Path(f"budget.{suffix}")

        def save(path=path, **more):
            return timed(
                lambda: default_gif(options, **more).save(path), repeats=2
            ), path.stat().st_size

        plain, size = save()
        tries = {share: save(max_size=int(size * share)) for share in (0.8, 0.5, 0.25)}
        used = ", ".join(f"{written / size / share:.0%}" for share, (_, written) in tries.items())
        yield suffix, used, judged(max(seconds for seconds, _ in tries.values()) / plain, at_most=3)
