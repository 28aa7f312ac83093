"""A camera that opens on the first few cells of a record, and pulls back as that spreads.

It works in the pixels of the whole picture, as x + iy. A shot is a centre and a span, which is the
share of the view that it takes in: 1 for the whole, and 0.25 for a zoom of four.

Each frame has a tight shot round all the cells that have been worked on so far. The camera takes a
weighted mean of the shots of the next second or so. Each of those holds the present cells, and so
their mean does too: the move is smooth, and the head is never out of view.
"""

import math
from collections.abc import Iterable

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.shapes import Extent
from mazerender.frames.view import Window
from mazerender.timeline.pace import Pace

_FEWEST_CELLS = 6  # across the shorter side of a shot
_CELLS_OF_AIR = 1.6  # from the centre of the outermost cell to the edge: room for the frontier
_SHARE_OF_AIR = 0.06  # of a span, if that is more
_FIRST_STEPS = 7  # the first shot holds these, so that the camera rests while they are taken
_WIDEST_PART = 0.8  # a wider shot gives way to the whole
_EASING_SECONDS = 1.1
_EASING_SHARE = 0.15  # of the time until the whole is in view, if that is longer
_FASTEST_ZOOM = 6  # times a second
_RIM_PIXELS = 12  # that stay in view round the picture's edge


class Camera:
    """It knows the window of every frame. `size` is the whole picture's, and `room` the view's.

    `heads` has the steps from 0 at which the record moves on, and the point that each moves to.
    `pitch` is the pixels from one cell to the next, and `middle` is the centre of the last shot.
    """

    def __init__(
        self,
        pace: Pace,
        heads: tuple[Array, Array],
        pitch: float,
        size: Extent,
        room: Extent,
        middle: complex,
    ) -> None:
        self._pace = pace
        self._pitch = pitch
        self._size = complex(*size)
        self._room = complex(*room)
        self._middle = middle
        steps, _ = heads
        end_frame = max(0, pace.frame_of(int(steps[-1])))
        top_left, bottom_right = self._worked_on(heads, end_frame)
        spans = self._spans(top_left, bottom_right)
        centres = self._kept_on_picture((top_left + bottom_right) / 2, spans)
        self._centres, self._spans_by_frame = _eased(centres, spans, pace.fps)

    def window(self, frame: int) -> Window | None:
        """Return the frame's window, or None once all of the picture is in view."""
        frame = max(frame, 0)
        if frame >= len(self._spans_by_frame):
            return None
        return Window(complex(self._centres[frame]), zoom=1 / float(self._spans_by_frame[frame]))

    def _worked_on(self, heads: tuple[Array, Array], end_frame: int) -> tuple[Array, Array]:
        """Return for each frame up to the last step two corners round all the heads so far."""
        steps, points = heads
        taken = np.array([self._pace.moment(int(steps[-1]), n).step for n in range(end_frame + 1)])
        # A marker slides on to the next step's cell, so that counts too.
        latest = steps.searchsorted(taken + 1, side="right") - 1
        latest = np.maximum(latest, min(_FIRST_STEPS, len(steps) - 1))
        left = np.minimum.accumulate(points.real)[latest]
        top = np.minimum.accumulate(points.imag)[latest]
        right = np.maximum.accumulate(points.real)[latest]
        bottom = np.maximum.accumulate(points.imag)[latest]
        return left + 1j * top, right + 1j * bottom

    def _spans(self, top_left: Array, bottom_right: Array) -> Array:
        """Return for each frame the span that holds its corners. The last frame has the whole."""
        between = bottom_right - top_left
        with_frontier = self._span_of(between + 2 * _CELLS_OF_AIR * self._pitch * (1 + 1j))
        with_air = self._span_of(between * (1 + 2 * _SHARE_OF_AIR))
        closest = _FEWEST_CELLS * self._pitch / min(self._room.real, self._room.imag)
        spans = np.maximum(with_frontier, with_air).clip(min=closest)
        spans[spans > _WIDEST_PART] = 1
        spans[-1] = 1
        # Where the record outruns the fastest zoom, the camera sets off earlier.
        growth_a_frame = _FASTEST_ZOOM ** (1 / self._pace.fps)
        for frame in reversed(range(len(spans) - 1)):
            spans[frame] = max(spans[frame], spans[frame + 1] / growth_a_frame)
        return np.asarray(spans)

    def _span_of(self, sizes: Array) -> Array:
        return np.asarray(np.maximum(sizes.real / self._room.real, sizes.imag / self._room.imag))

    def _kept_on_picture(self, centres: Array, spans: Array) -> Array:
        """Return the centres, moved as little as lets each shot show no more void than it must."""
        half_shots = spans * (self._room / 2 - _RIM_PIXELS * (1 + 1j))
        leeway = self._size / 2 - half_shots
        across, down = leeway.real.clip(min=0), leeway.imag.clip(min=0)
        off_centre = centres - self._size / 2
        x = off_centre.real.clip(-across, across)
        y = off_centre.imag.clip(-down, down)
        return np.where(spans < 1, self._size / 2 + x + 1j * y, self._middle)


def heads_of(playback: Playback, also_shown: Iterable[tuple[int, int]]) -> tuple[Array, Array]:
    """Return the playback's steps and their cells, with these further pairs among them."""
    steps, cells = playback.heads()
    for step, cell in also_shown:
        place = steps.searchsorted(step)
        steps, cells = np.insert(steps, place, step), np.insert(cells, place, cell)
    return steps, cells


def _eased(centres: Array, spans: Array, fps: float) -> tuple[Array, Array]:
    """Return each frame's mean of the next shots, until the whole is in view."""
    first_whole = int(np.argmax(spans == 1))
    if first_whole == 0:
        return centres[:0], spans[:0]
    easing = math.ceil(max(_EASING_SECONDS * fps, _EASING_SHARE * first_whole))
    frames_ahead = np.arange(first_whole + easing - 1).clip(max=first_whole)
    centres, spans = centres[frames_ahead], spans[frames_ahead]
    bell = np.hanning(easing + 2)[1:-1]
    # The eye sees a zoom as a ratio. With these weights, a wide shot does not drown a close one.
    weights = 1 / np.sqrt(spans)
    totals = np.convolve(weights, bell, "valid")
    mean_centres = np.convolve(centres * weights, bell, "valid") / totals
    mean_spans = np.convolve(spans * weights, bell, "valid") / totals
    # Rounding lets a camera at rest give exactly the same window in every frame.
    return mean_centres.round(6), mean_spans.round(9)
