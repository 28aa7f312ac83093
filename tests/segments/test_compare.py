"""The chart that compares solvers over many mazes."""

import re
from pathlib import Path

import course
import pytest
from oracles import assert_tidy, shapes_of, texts_of

import mazerender as mr
from mazerender.frames.shapes import Rectangle


@pytest.mark.parametrize("resolution", ["1080p", "vertical", "square"])
@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_the_chart_is_tidy(resolution, language):
    options = {"resolution": resolution, "language": language, "size": 5, "runs": 4, "seed": 1}
    drawing = mr.compare("prim,random", ["all", course.lists], **options)._drawing
    assert_tidy(drawing.scene, drawing.size, drawing.style.typesetter, [0])


def test_the_chart_states_the_figures():
    comparison = mr.compare(algos="astar,best-first,bfs", size=10, runs=21, seed=2)
    scene, palette = comparison._drawing.scene, comparison._drawing.style.palette
    texts, solvers = texts_of(scene), comparison.solvers
    boxes = {
        ink: [s.box for s in shapes_of(scene) if isinstance(s, Rectangle) and s.ink == palette[ink]]
        for ink in ("text", "faint", "good", "warning")
    }
    axis = next(box for box in boxes["faint"] if box.width > 200)
    top = max(row["expanded"] for row in comparison.rows())
    medians = [box for box in boxes["text"] if box.x < axis.right]
    for solver, line in zip(solvers, medians, strict=True):
        assert {f"{solver.expanded.median}", f"{solver.optimal_share:.0%}"} <= set(texts)
        assert (line.x - axis.x) / axis.width == pytest.approx(solver.expanded.median / top, 0.03)
    shown = boxes["warning"][0].width / boxes["good"][0].width
    assert shown == pytest.approx(solvers[1].optimal_share, abs=0.01) and len(boxes["good"]) == 2
    assert f"A* took the fewest steps: a median of {solvers[0].expanded.median}." in " ".join(texts)


def test_a_film_can_end_on_it():
    Path("a.toml").write_text(
        "version = 1\n[[mazes]]\nsize = '5'\n[[segments]]\nkind = 'race'\n"
        "[[segments]]\nkind = 'compare'\nruns = 6\n[[outputs]]\npath = 'a.gif'\nfps = 1"
    )
    last = mr.render("a.toml").outputs[0].chapters[-1]
    assert last.title == "Over 6 mazes" and "best route" in last.takeaway


def test_a_chart_keeps_the_half_of_a_median():
    comparison = mr.compare("backtracker", "best-first,dfs", runs=6, seed=10, size=8)
    assert [solver.expanded.median for solver in comparison.solvers] == [44.5, 43.5]
    comparison.save("chart.svg")
    assert {"44.5", "43.5"} <= set(re.findall(r">([\d.]+)<", Path("chart.svg").read_text()))
