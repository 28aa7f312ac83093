"""The rule of a search, as the screen states it."""

import pytest
from oracles import texts_of

import mazerender as mr


@pytest.mark.parametrize(
    ("algo", "rule"),
    [
        ("astar:h=0:bidirectional", "lowest g"),
        ("astar:g=0:bidirectional", "lowest h"),
        ("astar:g=0:h=0", "oldest first"),
    ],
)
def test_the_rule_on_screen_follows_the_weights(algo, rule):
    assert rule in texts_of(mr.still(mr.generate(seed=7), algo, at=3)._drawing.scene)
