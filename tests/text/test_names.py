"""How a maze is described."""

import mazerender as mr


def test_a_maze_too_small_for_its_loops_is_not_said_to_have_any():
    assert "loops" not in repr(mr.generate(size=2)) and "with loops" in repr(mr.generate(size=9))
