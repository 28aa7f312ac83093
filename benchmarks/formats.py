"""The other formats, against Pillow's and imageio's own ways of writing them."""

import shutil
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import imageio.v2 as imageio
import imageio.v3 as iio
import numpy as np
from measure import LOOPS, film_of, mazerender, timed, times

import mazerender as mr
from mazerender.files.encoding import Encoding
from mazerender.files.formats import format_of
from mazerender.files.video import vp9 as vp9_flags
from mazerender.files.webp import SETTINGS as WEBP
from mazerender.progress import silent


def default_gif(options, **more):
    return mr.gif(mr.generate(LOOPS, seed=options.seed), **more)


def kilobytes(pattern):
    return sum(path.stat().st_size for path in Path().glob(pattern)) / 1000


def save_all(images, name, **options):
    images[0].save(name, save_all=True, append_images=images[1:], duration=40, loop=0, **options)


def formats(options):
    """Animations and frames.

    The default GIF's frames, already drawn, so that only the writers are timed. A matched row gets
    palette frames and our effort or encoder flags; the other gets RGB frames and no settings. Ours
    use every core and keep a few frames, while `save_all` needs them all. The last column is the
    whole command, which also starts Python, generates, solves and draws.
    """
    film = film_of(default_gif(options))
    frames = [frame._replace(pixels=frame.pixels.copy()) for frame in film.frames()]
    indexed = [film.image(frame.pixels) for frame in frames]
    rgb = [image.convert("RGB") for image in indexed]
    arrays = list(map(np.asarray, rgb))
    drawn = SimpleNamespace(
        timeline=film.timeline,
        size=film.size,
        palette=film.palette,
        frames=lambda first=0, end=None: _from(frames[first:end]),
    )

    def each(images):
        for number, image in enumerate(images):
            image.save(f"theirs/{number}.png")

    def vp9(**settings):
        common = {"fps": 25, "macro_block_size": 2, "ffmpeg_log_level": "error"}
        imageio.mimwrite("theirs/a.webm", arrays, codec="libvpx-vp9", **common, **settings)

    ways = {
        "a.gif": (
            lambda: save_all(indexed, "theirs/a.gif"),
            lambda: iio.imwrite("theirs/a.gif", arrays, duration=40, loop=0),
        ),
        "a.webp": (
            lambda: save_all(indexed, "theirs/a.webp", **WEBP),
            lambda: save_all(rgb, "theirs/a.webp", lossless=True),
        ),
        "a.apng": (
            lambda: save_all(indexed, "theirs/a.apng"),
            lambda: save_all(rgb, "theirs/a.apng"),
        ),
        "%03d.png": (lambda: each(indexed), lambda: each(rgb)),
        "a.webm": (lambda: vp9(quality=None, output_params=vp9_flags().split()[2:]), vp9),
    }
    yield "format", "by", "seconds", "kB", "our speed", "command, seconds"
    for name, writers in ways.items():
        encoding = Encoding(drawn, empty("ours") / name, None, silent)
        ours = timed(partial(format_of(Path(name)).write, encoding), repeats=2)
        size = kilobytes(f"ours/*{Path(name).suffix}")
        command = mazerender(f"gif --seed {options.seed} -o {empty('ours') / name}", repeats=2)
        yield f"`{name}`", "mazerender", f"{ours:.2f}", f"{size:.0f}", "", f"{command:.2f}"
        for way, write in zip(("matched", "library defaults"), writers, strict=True):
            empty("theirs")
            theirs = timed(write, repeats=1)
            yield "", way, f"{theirs:.2f}", f"{kilobytes('theirs/*'):.0f}", times(theirs / ours), ""


def _from(frames):
    """The first of a part is new throughout."""
    yield frames[0]._replace(rows=np.arange(len(frames[0].pixels)))
    yield from frames[1:]


def empty(folder):
    shutil.rmtree(folder, ignore_errors=True)
    Path(folder).mkdir()
    return Path(folder)


def budget(options):
    """Size budgets.

    The default GIF's frames under budgets of 80%, 50% and 25% of the plain size.
    """
    yield "format", "share of each budget used", "longest time, in plain exports"
    for suffix in "gif", "webp", "apng", "mp4", "webm":
        path = Path(f"budget.{suffix}")

        def save(path=path, **more):
            return timed(
                lambda: default_gif(options, **more).save(path), repeats=1
            ), path.stat().st_size

        plain, size = save()
        tries = {share: save(max_size=int(size * share)) for share in (0.8, 0.5, 0.25)}
        used = ", ".join(f"{written / size / share:.0%}" for share, (_, written) in tries.items())
        yield suffix, used, times(max(seconds for seconds, _ in tries.values()) / plain)
