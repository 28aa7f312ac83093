"""The close-up of one search."""

from itertools import pairwise

from oracles import scene_of
from samples import default_mazes

import mazerender as mr


def test_a_close_up_opens_slowly_and_its_marker_glides():
    (view,) = scene_of(mr.video(default_mazes(1)[0], "dfs"), 1).views
    steps = [view.moment(frame).step for frame in range(390)]
    assert 4 <= steps[90] <= 8 and steps[-1] == view.playback.steps

    def ring(frame):
        sprites = view.look.markers(view.moment(frame))
        return next(complex(icon.x, icon.y) for icon in sprites if icon.form == "ring")

    moves = [abs(ring(b) - ring(a)) / view.geometry.pitch for a, b in pairwise(range(30, 60))]
    assert 0 < max(moves) < 0.4 or 0 < sorted(moves)[-2] < 0.4
