"""The corners of a view, as people type them."""

import pytest

from mazerender.errors import InputError
from mazerender.spec.values import Corners


@pytest.mark.parametrize(
    ("typed", "corners"),
    [
        ("51.5,-.13,51.52,-.1", (51.5, -0.13, 51.52, -0.1)),
        ("(.5, -78.5); (-0.25, -78)", (-0.25, -78.5, 0.5, -78)),
        ("9 5 0 0", (0, 0, 9, 5)),
    ],
)
def test_each_number_is_read_whole(typed, corners):
    assert Corners.parse(typed) == corners


@pytest.mark.parametrize("typed", ["0-0-9-5", "1.2.3,4,5", "0,0,9,5,-", "0,0,--9,5"])
def test_a_stray_point_or_minus_is_refused(typed):
    with pytest.raises(InputError, match="two corners"):
        Corners.parse(typed)
