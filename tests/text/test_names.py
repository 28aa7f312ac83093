"""How a maze is described."""

import pytest

import mazerender as mr


def test_a_maze_too_small_for_its_loops_is_not_said_to_have_any():
    assert "loops" not in repr(mr.generate(size=2)) and "with loops" in repr(mr.generate(size=9))


@pytest.mark.parametrize("name", ["streets", "graph"])
def test_a_maze_keeps_a_name_that_is_the_word_for_another_subject(cli, name):
    cli(f"generate --size 5x5 -o {name}.txt")
    assert f"Breadth-first · {name}" in cli(f"video --maze {name}.txt --algos bfs --dry-run").err
