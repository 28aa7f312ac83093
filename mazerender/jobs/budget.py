"""Writing a film within a number of bytes, giving up what hurts least first.

The qualities to try form a ladder. A rung is one quality, and its place is its index: 0 is the top,
which is the plain export, and each rung below should give a smaller file. A rung's stride is the
number of frames for which each picture is held.
"""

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

_SMALLEST_AREA_PIXELS = 480 * 270  # below this, a panel's heading cannot be read
_SHARE_AIMED_AT = 0.93  # the share of the budget that a try aims at
_NEAR_ENOUGH_SHARE = 0.8  # a result that fills this share of the budget is not improved on
_MOST_EFFORT = 2.8  # all tries together may take about as long as so many plain exports
_COARSEST = 8
_STRIDE_GROWTH = 1.12  # from one rung to the next
_SCALE_SHRINKAGE = 0.95
_FAIR_PICTURES_A_SECOND = 10
_FAIR_SCALE = 2 / 3
_FEWEST_PICTURES_A_SECOND = 4

# These guess at a rung's size. Each is the share of the size that is left after a step down.
_LEFT_WHEN_COARSER = 0.93
_LEFT_WITHOUT_GLOW = 0.87
# The size is guessed to go with the pictures a second, and with the scale, to these powers.
_LOSSY_MOTION_POWER = 0.25
_LOSSLESS_MOTION_POWER = 0.6
_LOSSY_SCALE_POWER = 0.8
_LOSSLESS_SCALE_POWER = 1.1
# A measured saving is believed only between these multiples of the guessed one.
_LEAST_SAVING_RATIO = 0.3
_GREATEST_SAVING_RATIO = 1.2

# These guess at a rung's time, in shares of a plain export's.
_TIME_AT_ANY_SCALE = 0.2
_TIME_FOR_PIXELS = 0.8
_TIME_OF_A_LOWER_RUNG = 0.9  # while it still has every frame
_VIDEO_TIME_AT_ANY_STRIDE = 0.6  # a video encoder works on held frames too
_LOOP_TIME_AT_ANY_STRIDE = 0.15


class _Rung(NamedTuple):
    """One step down in quality, with a guess at its share of the plain size."""

    size_share: float = 1
    glow: bool = True
    coarseness: int = 0
    stride: float = 1  # the frames for which each picture is held
    scale: float = 1

    def coarser(self) -> "_Rung":
        return self._replace(
            size_share=self.size_share * _LEFT_WHEN_COARSER, coarseness=self.coarseness + 1
        )

    def without_glow(self) -> "_Rung":
        return self._replace(size_share=self.size_share * _LEFT_WITHOUT_GLOW, glow=False)

    def jerkier(self, longest_stride: float, is_lossy: bool) -> "_Rung":
        """Return the next rung down, which holds each picture for longer."""
        stride = min(self.stride * _STRIDE_GROWTH, longest_stride)
        power = _LOSSY_MOTION_POWER if is_lossy else _LOSSLESS_MOTION_POWER
        size_left = (self.stride / stride) ** power
        return self._replace(size_share=self.size_share * size_left, stride=stride)

    def smaller(self, least_scale: float, is_lossy: bool) -> "_Rung":
        """Return the next rung down, which has a lower resolution."""
        scale = max(self.scale * _SCALE_SHRINKAGE, least_scale)
        power = _LOSSY_SCALE_POWER if is_lossy else _LOSSLESS_SCALE_POWER
        size_left = (scale / self.scale) ** power
        return self._replace(size_share=self.size_share * size_left, scale=scale)


def write_within(budget: int, encoding: Encoding, format: Format) -> tuple[Film, list[str]]:
    """Write the film in at most `budget` bytes. Return it as written, and what was given up."""
    ladder = [rung for rung in _ladder(encoding.film, format) if _can_draw(encoding.film, rung)]
    rung = _write_best_fit(ladder, budget, encoding, format)
    return _film_at(encoding.film, rung), list(_losses(encoding.film, rung))


def _write_best_fit(ladder: list[_Rung], budget: int, encoding: Encoding, format: Format) -> _Rung:
    """Try rungs until one fits well enough. Leave its file in place, and return it.

    If even the lowest rung is too large, raise an InputError.
    """
    best_file = encoding.path.with_name("kept")
    bytes_by_place: dict[int, int] = {}  # of each rung that was tried
    best_place = None  # the place of the highest rung that is known to fit
    place: int | None = 0
    while place is not None:
        bytes_by_place[place] = _write_rung(ladder[place], encoding, format)
        if bytes_by_place[place] <= budget:
            encoding.path.replace(best_file)  # out of the way of the next try
            best_place = place
        place = _next_place(ladder, bytes_by_place, best_place, budget, format)
    if best_place is None:
        lowest_rung = len(ladder) - 1
        raise _nothing_fits(budget, smallest=bytes_by_place[lowest_rung])
    best_file.replace(encoding.path)
    return ladder[best_place]


def _next_place(
    ladder: list[_Rung],
    bytes_by_place: dict[int, int],
    best_place: int | None,
    budget: int,
    format: Format,
) -> int | None:
    """Return the place of the rung to try next, or None if another try is not worth its time.

    `best_place` is that of the highest rung that is known to fit, if any does.
    """
    untried = _places_worth_trying(ladder, bytes_by_place, best_place, budget)
    if not untried:
        return None
    place = _likeliest_fit(ladder, bytes_by_place, budget, untried)
    if best_place is None:  # nothing fits yet, so time is no object
        return place
    effort_with_next = sum(_effort(ladder[tried], format) for tried in [*bytes_by_place, place])
    is_near_enough = bytes_by_place[best_place] >= _NEAR_ENOUGH_SHARE * budget
    return None if is_near_enough or effort_with_next > _MOST_EFFORT else place


def _places_worth_trying(
    ladder: list[_Rung], bytes_by_place: dict[int, int], best_place: int | None, budget: int
) -> range:
    """Return the places below every rung that was too large, and above the best that fits."""
    too_large = [place for place, size in bytes_by_place.items() if size > budget]
    first = max(too_large) + 1 if too_large else 0
    end = len(ladder) if best_place is None else best_place
    return range(first, end)


def _write_rung(rung: _Rung, encoding: Encoding, format: Format) -> int:
    """Write the film at a rung's quality, and return its size."""
    format.write(encoding._replace(film=_film_at(encoding.film, rung), coarseness=rung.coarseness))
    return encoding.path.stat().st_size


def _nothing_fits(budget: int, smallest: int) -> InputError:
    return InputError(
        f"no readable result fits in {words.file_size(budget)}; "
        f"{math.ceil(smallest / 1000)}kB would do, or show fewer solvers or a shorter film",
        "max_size",
    )


def _likeliest_fit(
    ladder: list[_Rung], bytes_by_place: dict[int, int], budget: int, untried: range
) -> int:
    """Return the highest untried rung that should fit, or else the lowest."""
    expected_log_sizes = _expected_log_sizes(ladder, bytes_by_place)
    for place in untried:
        if expected_log_sizes[place] <= math.log(_SHARE_AIMED_AT * budget):
            return place
    return untried[-1]


def _expected_log_sizes(ladder: list[_Rung], bytes_by_place: dict[int, int]) -> Array:
    """Estimate the logarithm of each rung's size in bytes, as an array by place.

    A saving is how far that logarithm falls from the top rung's. Between rungs that were tried, the
    measured sizes are interpolated. Below the lowest try, the guessed savings are used, corrected
    by how well they have held so far.
    """
    guessed_savings = -np.log([rung.size_share for rung in ladder])
    tried_places = sorted(bytes_by_place)
    measured_log_sizes = np.log([bytes_by_place[place] for place in tried_places])
    # Past the lowest try, `interp` repeats that try's size.
    between_tries = np.interp(guessed_savings, guessed_savings[tried_places], measured_log_sizes)

    lowest_saving = guessed_savings[tried_places[-1]]
    beyond_tries = np.maximum(guessed_savings - lowest_saving, 0)
    correction = _real_per_guessed_saving(measured_log_sizes, lowest_saving)
    expected: Array = between_tries - correction * beyond_tries
    return expected


def _real_per_guessed_saving(log_sizes: Array, guessed_saving: float) -> float:
    """Return how many times the guessed saving was really saved, from the top try to the lowest."""
    if len(log_sizes) == 1:  # there is nothing to compare yet, so the guess stands
        return 1
    real_saving = log_sizes[0] - log_sizes[-1]
    return float(np.clip(real_saving / guessed_saving, _LEAST_SAVING_RATIO, _GREATEST_SAVING_RATIO))


def _ladder(film: Film, format: Format) -> list[_Rung]:
    """Return ever lower qualities: less sharpness, no glow, then motion and resolution by turns."""
    is_lossy = format.kind == "video"
    ladder = [_Rung()]
    while is_lossy and ladder[-1].coarseness < _COARSEST:
        ladder.append(ladder[-1].coarser())
    ladder.append(ladder[-1].without_glow())

    fps = float(film.timeline.fps)
    width, height = film.size
    least_scale = math.sqrt(_SMALLEST_AREA_PIXELS / (width * height))
    # Both fall to a fair quality first, and only then to the least that can be followed.
    _extend_ladder(ladder, fps / _FAIR_PICTURES_A_SECOND, max(_FAIR_SCALE, least_scale), is_lossy)
    _extend_ladder(ladder, fps / _FEWEST_PICTURES_A_SECOND, least_scale, is_lossy)
    return ladder


def _extend_ladder(
    ladder: list[_Rung], longest_stride: float, least_scale: float, is_lossy: bool
) -> None:
    """Add ever jerkier rungs down to a stride, and then ever smaller ones down to a scale."""
    while ladder[-1].stride < longest_stride:
        ladder.append(ladder[-1].jerkier(longest_stride, is_lossy))
    while ladder[-1].scale > least_scale:
        ladder.append(ladder[-1].smaller(least_scale, is_lossy))


def _film_at(film: Film, rung: _Rung) -> Film:
    """Return the film at a rung's quality. Sides that shrink are kept even."""
    width, height = film.size
    if rung.scale < 1:
        width = _nearest_even(width * rung.scale)
        height = _nearest_even(height * rung.scale)
    return replace(film, size=(width, height), glow=film.glow and rung.glow, stride=rung.stride)


def _nearest_even(length: float) -> int:
    return 2 * round(length / 2)


def _can_draw(film: Film, rung: _Rung) -> bool:
    """Tell whether the film can be drawn at a rung: shrunk cells may be too small for numbers."""
    if rung.scale < 1 and film.labelled:
        try:
            _film_at(film, rung).check()
        except InputError:
            return False
    return True


def _effort(rung: _Rung, format: Format) -> float:
    """Estimate the time that a rung takes, as a share of a plain export's."""
    is_plain_export = rung == _Rung()
    if is_plain_export:
        return 1
    pixels_factor = _TIME_AT_ANY_SCALE + _TIME_FOR_PIXELS * rung.scale**2
    is_video = format.kind == "video"
    time_at_any_stride = _VIDEO_TIME_AT_ANY_STRIDE if is_video else _LOOP_TIME_AT_ANY_STRIDE
    frames_factor = time_at_any_stride + (_TIME_OF_A_LOWER_RUNG - time_at_any_stride) / rung.stride
    return pixels_factor * frames_factor


def _losses(film: Film, rung: _Rung) -> Iterator[str]:
    """Yield in words each thing that a rung gives up."""
    if rung.coarseness:
        yield "some sharpness"
    if not rung.glow:
        yield "the glow of fresh cells"
    if rung.stride > 1:
        yield f"smooth motion ({float(film.timeline.fps) / rung.stride:.0f} pictures a second)"
    if rung.scale < 1:
        width, height = _film_at(film, rung).size
        yield f"resolution ({width}x{height})"
