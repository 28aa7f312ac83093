"""Writing a film within a number of bytes, giving up what hurts least first."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazerender import words
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.files.encoding import Encoding
from mazerender.files.formats import Format
from mazerender.frames.film import Film

_SMALLEST_AREA = 480 * 270  # below this, a panel's heading cannot be read
_AIM = 0.93  # the share of the budget that a try aims at
_NEAR_ENOUGH = 0.8  # a result that fills this share of the budget is not improved on
_MOST_EFFORT = 2.8  # in plain exports
_COARSEST = 8
_STRIDE_GROWTH = 1.12  # from one rung to the next
_SCALE_SHRINKAGE = 0.95


class _Rung(NamedTuple):
    """One step down in quality, with a guess at its share of the plain size."""

    share: float = 1
    glow: bool = True
    coarseness: int = 0
    stride: float = 1  # the frames for which each picture is held
    scale: float = 1

    def coarser(self) -> "_Rung":
        return self._replace(share=self.share * 0.93, coarseness=self.coarseness + 1)

    def without_glow(self) -> "_Rung":
        return self._replace(share=self.share * 0.87, glow=False)

    def jerkier(self, longest_stride: float, is_lossy: bool) -> "_Rung":
        stride = min(self.stride * _STRIDE_GROWTH, longest_stride)
        saving = (self.stride / stride) ** (0.25 if is_lossy else 0.6)
        return self._replace(share=self.share * saving, stride=stride)

    def smaller(self, least_scale: float, is_lossy: bool) -> "_Rung":
        scale = max(self.scale * _SCALE_SHRINKAGE, least_scale)
        saving = (scale / self.scale) ** (0.8 if is_lossy else 1.1)
        return self._replace(share=self.share * saving, scale=scale)


def write_within(budget: int, encoding: Encoding, format: Format) -> tuple[Film, list[str]]:
    """Return the film that was written, and what was given up."""
    ladder = [rung for rung in _ladder(encoding.film, format) if _can_draw(encoding.film, rung)]
    rung = _write_best_fit(ladder, budget, encoding, format)
    return _film(encoding.film, rung), list(_losses(encoding.film, rung))


def _write_best_fit(ladder: list[_Rung], budget: int, encoding: Encoding, format: Format) -> _Rung:
    """Try rungs until one fits well enough. Leave its file in place, and return it."""
    kept = encoding.path.with_name("kept")
    sizes: dict[int, int] = {}  # of the rungs that were tried, by their places on the ladder
    best = None  # the place of the highest rung that is known to fit
    untried = range(len(ladder))  # the places that could still do better
    place = 0
    effort = 0.0
    while True:
        sizes[place] = _write(ladder[place], encoding, format)
        effort += _effort(ladder[place], format)
        if sizes[place] <= budget:
            encoding.path.replace(kept)
            best = place
            untried = range(untried.start, place)
        else:
            untried = range(place + 1, untried.stop)
        if not untried:
            break
        place = _next_try(ladder, sizes, budget, untried)
        too_slow = effort + _effort(ladder[place], format) > _MOST_EFFORT
        if best is not None and (too_slow or sizes[best] >= _NEAR_ENOUGH * budget):
            break
    if best is None:
        raise _nothing_fits(budget, smallest=sizes[place])
    kept.replace(encoding.path)
    return ladder[best]


def _write(rung: _Rung, encoding: Encoding, format: Format) -> int:
    """Write the film at a rung's quality, and return its size."""
    format.write(encoding._replace(film=_film(encoding.film, rung), coarseness=rung.coarseness))
    return encoding.path.stat().st_size


def _nothing_fits(budget: int, smallest: int) -> InputError:
    return InputError(
        f"no readable result fits in {words.file_size(budget)}; "
        f"{math.ceil(smallest / 1000)}kB would do, or show fewer solvers or a shorter film",
        "max_size",
    )


def _next_try(ladder: list[_Rung], sizes: dict[int, int], budget: int, untried: range) -> int:
    """Return the highest untried rung that should fit, or else the lowest."""
    expected = _expected_log_sizes(ladder, sizes)
    for place in untried:
        if expected[place] <= math.log(_AIM * budget):
            return place
    return untried[-1]


def _expected_log_sizes(ladder: list[_Rung], sizes: dict[int, int]) -> Array:
    """Estimate the logarithm of each rung's size: the guesses, bent to meet what was measured."""
    savings = -np.log([rung.share for rung in ladder])  # as guessed; the top rung's is 0
    tried = sorted(sizes)
    measured = np.log([sizes[place] for place in tried])
    between_tries = np.interp(savings, savings[tried], measured)
    # Past the lowest try, go on at the slope seen so far, or at first at the guessed one.
    lowest = savings[tried[-1]]
    slope = (measured[0] - measured[-1]) / lowest if len(tried) > 1 else 1
    beyond_tries = np.maximum(savings - lowest, 0)
    expected: Array = between_tries - np.clip(slope, 0.3, 1.2) * beyond_tries
    return expected


def _ladder(film: Film, format: Format) -> Iterator[_Rung]:
    """Yield ever lower qualities: less sharpness, no glow, then motion and resolution by turns."""
    is_lossy = format.kind == "video"
    rung = _Rung()
    yield rung
    while is_lossy and rung.coarseness < _COARSEST:
        rung = rung.coarser()
        yield rung
    rung = rung.without_glow()
    yield rung
    width, height = film.size
    smallest = math.sqrt(_SMALLEST_AREA / (width * height))
    for pictures_a_second, least_scale in (10, max(2 / 3, smallest)), (4, smallest):
        longest_stride = float(film.timeline.fps) / pictures_a_second
        while rung.stride < longest_stride:
            rung = rung.jerkier(longest_stride, is_lossy)
            yield rung
        while rung.scale > least_scale:
            rung = rung.smaller(least_scale, is_lossy)
            yield rung


def _film(film: Film, rung: _Rung) -> Film:
    """Return the film at a rung's quality. Sides that shrink are kept even."""
    width, height = film.size
    if rung.scale < 1:
        width = 2 * round(width * rung.scale / 2)
        height = 2 * round(height * rung.scale / 2)
    return replace(film, size=(width, height), glow=film.glow and rung.glow, stride=rung.stride)


def _can_draw(film: Film, rung: _Rung) -> bool:
    """Tell whether any numbers in the cells still have room."""
    if rung.scale < 1 and film.labelled:
        try:
            _film(film, rung).check()
        except InputError:
            return False
    return True


def _effort(rung: _Rung, format: Format) -> float:
    """Estimate the time that a rung takes, as a share of a plain export's."""
    if rung == _Rung():
        return 1
    for_pixels = 0.2 + 0.8 * rung.scale**2
    steady = 0.6 if format.kind == "video" else 0.15  # a video encoder works on held frames too
    for_frames = steady + (0.9 - steady) / rung.stride
    return for_pixels * for_frames


def _losses(film: Film, rung: _Rung) -> Iterator[str]:
    if rung.coarseness:
        yield "some sharpness"
    if not rung.glow:
        yield "the glow of fresh cells"
    if rung.stride > 1:
        yield f"smooth motion ({float(film.timeline.fps) / rung.stride:.0f} pictures a second)"
    if rung.scale < 1:
        width, height = _film(film, rung).size
        yield f"resolution ({width}x{height})"
