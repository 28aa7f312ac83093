"""What the film of a chase shows."""

import numpy as np
import pytest
from oracles import scene_of

import mazerender as mr


@pytest.mark.parametrize("speed", [0.4, 0.8, 2.5])
def test_an_enemys_plan_starts_at_the_enemy(speed):
    (view,) = scene_of(mr.chase(mr.generate(seed=2), enemies=1, enemy_speed=speed)).views
    for frame in range(20, 120):
        moment, geometry = view.moment(frame), view.geometry
        (enemy, *_) = (i for i in view.look.markers(moment) if i.form == "triangle")
        plan = view.look.paintwork(moment).layers[-1].masks
        if plan.any():
            tips = geometry.centres(np.flatnonzero(np.bitwise_count(plan) == 1))
            assert abs(tips - complex(enemy.x, enemy.y)).min() <= 0.51 * geometry.pitch
