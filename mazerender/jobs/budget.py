"""Writing a film within a number of bytes, giving up what hurts least first."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazerender import words
from mazerender.errors import InputError
from mazerender.files.encoding import Encoding
from mazerender.files.formats import Format
from mazerender.frames.film import Film

_SMALLEST_AREA = 480 * 270  # below this, a panel's heading cannot be read
_AIM, _NEAR_ENOUGH = 0.93, 0.8  # shares of the budget
_MOST_EFFORT = 2.8  # in plain exports


class _Rung(NamedTuple):
    """One step down in quality, with a guess at its share of the plain size."""

    share: float = 1
    glow: bool = True
    coarseness: int = 0
    stride: float = 1
    scale: float = 1


def write_within(budget: int, encoding: Encoding, format: Format) -> tuple[Film, list[str]]:
    """Return the film that was written, and what was given up."""
    ladder = [rung for rung in _ladder(encoding.film, format) if _can_draw(encoding.film, rung)]
    sizes: dict[int, int] = {}
    kept, index, effort = encoding.path.with_name("kept"), 0, 0.0
    while True:
        rung = ladder[index]
        format.write(encoding._replace(film=_film(encoding.film, rung), coarseness=rung.coarseness))
        sizes[index], effort = encoding.path.stat().st_size, effort + _effort(rung, format)
        if sizes[index] <= budget:
            encoding.path.replace(kept)
        fitting = min((i for i, size in sizes.items() if size <= budget), default=len(ladder))
        too_large = max((i for i in sizes if i < fitting), default=-1)
        if too_large == len(ladder) - 1:
            enough = math.ceil(sizes[too_large] / 1000)
            raise InputError(
                f"no readable result fits in {words.file_size(budget)}; {enough}kB would do, "
                "or show fewer solvers or a shorter film",
                "max_size",
            )
        index = _next_try(ladder, sizes, budget, range(too_large + 1, fitting))
        if fitting < len(ladder) and (
            index in sizes
            or sizes[fitting] >= _NEAR_ENOUGH * budget
            or effort + _effort(ladder[index], format) > _MOST_EFFORT
        ):
            kept.replace(encoding.path)
            return _film(encoding.film, ladder[fitting]), list(
                _losses(encoding.film, ladder[fitting])
            )


def _next_try(ladder: list[_Rung], sizes: dict[int, int], budget: int, untried: range) -> int:
    """The best untried rung that should fit, by the guesses bent to meet what was measured."""
    guesses, tried = -np.log([rung.share for rung in ladder]), sorted(sizes)
    measured = np.log([sizes[index] for index in tried])
    # Past the last try, go on at the slope seen so far, or at first at the guessed one.
    slope = (measured[0] - measured[-1]) / guesses[tried[-1]] if tried[1:] else 1
    expected = np.interp(guesses, guesses[tried], measured)
    expected -= np.clip(slope, 0.3, 1.2) * np.maximum(guesses - guesses[tried[-1]], 0)
    fits = (index for index in untried if expected[index] <= math.log(_AIM * budget))
    return next(fits, untried[-1] if untried else tried[0])


def _ladder(film: Film, format: Format) -> Iterator[_Rung]:
    """Sharpness or glow goes first, then smooth motion and resolution by turns."""
    fps, lossy = float(film.timeline.fps), format.kind == "video"
    smallest = math.sqrt(_SMALLEST_AREA / (film.size[0] * film.size[1]))
    yield (rung := _Rung())
    for coarseness in range(1, 9) if lossy else ():
        yield (rung := rung._replace(share=rung.share * 0.93, coarseness=coarseness))
    yield (rung := rung._replace(share=rung.share * 0.87, glow=False))
    for pictures_a_second, scale in (10, max(2 / 3, smallest)), (4, smallest):
        while rung.stride < fps / pictures_a_second:
            stride = min(rung.stride * 1.12, fps / pictures_a_second)
            saving = (rung.stride / stride) ** (0.25 if lossy else 0.6)
            yield (rung := rung._replace(share=rung.share * saving, stride=stride))
        while rung.scale > scale:
            smaller = max(rung.scale * 0.95, scale)
            saving = (smaller / rung.scale) ** (0.8 if lossy else 1.1)
            yield (rung := rung._replace(share=rung.share * saving, scale=smaller))


def _film(film: Film, rung: _Rung) -> Film:
    width, height = (
        2 * round(side * rung.scale / 2) if rung.scale < 1 else side for side in film.size
    )
    return replace(film, size=(width, height), glow=film.glow and rung.glow, stride=rung.stride)


def _can_draw(film: Film, rung: _Rung) -> bool:
    """Numbers in cells need a certain size."""
    if rung.scale < 1 and film.labelled:
        try:
            _film(film, rung).check()
        except InputError:
            return False
    return True


def _effort(rung: _Rung, format: Format) -> float:
    """Roughly the share of a plain export's time. A video encoder is paid for held frames too."""
    steady = 0.6 if format.kind == "video" else 0.15
    return (
        (0.2 + 0.8 * rung.scale**2) * (steady + (0.9 - steady) / rung.stride)
        if rung != _Rung()
        else 1
    )


def _losses(film: Film, rung: _Rung) -> Iterator[str]:
    if rung.coarseness:
        yield "some sharpness"
    if not rung.glow:
        yield "the glow of fresh cells"
    if rung.stride > 1:
        yield f"smooth motion ({float(film.timeline.fps) / rung.stride:.0f} pictures a second)"
    if rung.scale < 1:
        yield "resolution ({}x{})".format(*_film(film, rung).size)
