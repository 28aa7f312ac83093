"""The source keeps its nouns apart, and the grid out of what should not know it."""

import ast
from collections import Counter

import pytest
from oracles import ROOT

SOURCES = sorted((ROOT / "mazerender").rglob("*.py"))
OF_ANY_SPACE = (
    *("text/*.py", "frames/layout/*.py", "frames/scenes/*.py"),
    *("graphs/*.py", "frames/graphs/*.py"),
    *("jobs/report.py", "jobs/reporting.py"),
    *(f"trace/{name}.py" for name in ("search", "run", "contest", "diagnosis", "worked")),
    *(f"trace/solvers/{name}.py" for name in ("front", "bidirectional", "deepening", "textbook")),
    *(f"frames/playbacks/{name}.py" for name in ("playback", "searching", "working")),
)


def type_names(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        match node:
            case ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if name.lstrip("_")[:1].isupper() and not name.isupper():
                    yield name


def test_no_two_types_share_a_name():
    counts = Counter(name.lstrip("_") for path in SOURCES for name in type_names(path))
    assert len(counts) > 200
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("pattern", OF_ANY_SPACE)
def test_what_serves_any_space_asks_for_no_grid(pattern):
    paths = list((ROOT / "mazerender").glob(pattern))
    assert paths
    for path in paths:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        assert "grid" not in {node.attr for node in nodes if isinstance(node, ast.Attribute)}, path
        modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        assert not modules & {"mazerender.maze.grid_maze", "mazerender.maze.grid"}, path
