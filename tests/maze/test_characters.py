"""Grids of characters."""

import pytest

import mazerender as mr


def test_headers_with_only_empty_lines_between_are_no_maze(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("#.*#\n\n\n\n@-%@\n")
    with pytest.raises(mr.InputError, match="no maze was found"):
        mr.load(path)
