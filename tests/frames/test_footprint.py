"""Lines cover the pixels that they should, at any width and place."""

import numpy as np
import pytest

from mazerender.frames.footprint import footprint_of
from mazerender.frames.shapes import Extent
from mazerender.frames.strokes import Strokes


@pytest.mark.parametrize("width", [0.4, 1, 2.5, 9])
def test_a_pixel_is_covered_by_its_distance_from_the_nearest_line(width):
    random = np.random.default_rng(1)
    starts, ends = random.uniform(-20, 80, (2, 12, 2)) @ [1, 1j]
    ends[0] = starts[0] = 30.2 + 20.7j
    footprint = footprint_of([(Strokes(starts, ends, width), np.arange(12))], Extent(60, 40))
    centres = (np.arange(60) + 0.5 + 1j * (np.arange(40)[:, None] + 0.5)).ravel()
    moves = (ends - starts)[:, None]
    shares = ((centres - starts[:, None]) / (moves + 1e-12)).real.clip(0, 1)
    distances = abs(starts[:, None] + shares * moves - centres)  # by [line, pixel]
    wanted = 8 * (width / 2 + 0.5 - distances).clip(0, min(1, width))
    drawn = np.zeros(len(centres))
    drawn[footprint.pixels] = footprint.coverage
    assert abs(drawn - wanted.max(axis=0)).max() < 0.51
    assert abs(wanted[footprint.parts, footprint.pixels] - footprint.coverage).max() < 0.51
