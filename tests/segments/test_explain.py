"""The slides of a worked example."""

import math
import re
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from by_hand import cell_name, neighbours, rows_of
from eyes import contrast
from oracles import assert_tidy, reopening, shapes_of, texts_of, video_frames

import mazerender as mr
from mazerender.frames.shapes import Line, Text


def test_the_film_shows_each_slide_long_enough_to_read():
    example = mr.explain(mr.generate("random", size=(3, 2), seed=1), resolution="320x180", fps=4)
    (output,) = example.save("steps.mp4").outputs
    assert len(video_frames("steps.mp4")) == output.frames
    assert output.seconds >= sum(len(sentence.split()) for sentence in example.sentences) / 5


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
@pytest.mark.parametrize("resolution", ["1080p", "vertical"])
@pytest.mark.parametrize("algos", ["astar", "beam,ida*"])
def test_slides_are_tidy(language, resolution, algos):
    example = mr.explain(algos=algos, language=language, resolution=resolution)
    for slide in example._drawings[::9]:
        assert_tidy(slide.scene, slide.size, slide.style.typesetter, [slide.frame])


@pytest.mark.parametrize(
    "options, remedy",
    [
        ({"mazes": mr.generate(size=40, seed=1)}, "8x5"),
        ({"algos": "all"}, "two"),
        ({"algos": "bfs:bidirectional"}, "frontier"),
    ],
)
def test_what_cannot_be_explained_is_refused(options, remedy):
    with pytest.raises(mr.InputError, match=remedy):
        mr.explain(**options).save("slides.pdf")
    assert not Path("slides.pdf").exists()


def frontier_rows(slide):
    """The lines of a slide's frontier table, each as its texts from left to right."""
    lines = defaultdict(list)
    for shape in shapes_of(slide.scene, slide.frame):
        if isinstance(shape, Text) and shape.x > slide.scene.views[0].box.right:
            lines[shape.baseline].append(shape.text)
    return [texts for texts in lines.values() if re.fullmatch(r"[A-L]\d", texts[0])]


def test_a_slide_marks_what_is_new_better_and_reopened():
    seen = set()
    for seed in range(6):
        maze, algo = reopening(seed)
        example, graph = mr.explain(maze, algo), maze.to_graph()
        (result,) = mr.solve(maze, algo)
        g, taken = {maze.start: 0}, set()
        for number, cell in enumerate(result.order[:-1], 1):
            taken.add(cell)
            marks = {}
            for other in neighbours(graph, cell, "RDLU"):
                if g[cell] + graph[cell][other] < g.get(other, math.inf):
                    mark = "reopened" if other in taken else r"was [\d.]+" if other in g else "new"
                    marks[cell_name(other)], g[other] = mark, g[cell] + graph[cell][other]
                    taken.discard(other)
            slide, sentence = example._drawings[number], example.sentences[number]
            for place, (listed, *_, mark) in enumerate(frontier_rows(slide)):
                unmarked = r"[A-L]\d" if place else "next"
                assert re.fullmatch(marks.get(listed, unmarked), mark)
                seen.add(mark.split()[0])
            added = re.search(r"and added (.*?)\.|$", sentence)[1] or ""
            assert re.findall(r"[A-L]\d", added) == list(marks)
            again = re.search(r"\. ([^.]*) w\w+ taken before|$", sentence)[1] or ""
            assert re.findall(r"[A-L]\d", again) == [c for c in marks if marks[c] == "reopened"]

            view = slide.scene.views[0]
            fill = view.look.paintwork(view.moment(slide.frame)).fill
            coloured = np.flatnonzero(fill == slide.style.palette["reopened"])
            waiting_again = set(result.order[:number]) - taken
            assert set(map(tuple, view.playback.space.grid.points(coloured))) == waiting_again
    assert {"new", "was", "reopened", "next"} <= seen


@pytest.mark.parametrize("solver", ["bfs", "dfs", "iddfs"])
def test_cells_are_named_in_the_order_in_which_they_were_added(solver):
    arrows = dict(zip("RDLU", "→↓←↑", strict=True))
    for seed, order in enumerate(["RDLU", "ULDR", "DURL"]):
        maze = mr.generate("random:chance=0.8", size=(4, 3), seed=seed)
        example = mr.explain(maze, f"{solver}:order={order}")
        for row in rows_of(example):
            added = re.search(r"and added (.*?)\.|$", row["sentence"])[1] or ""
            added, frontier = re.findall(r"[A-L]\d", added), row["frontier"].split()
            by_age = frontier if solver == "bfs" else frontier[::-1]
            assert added == by_age[len(by_age) - len(added) :]
        words = "in the order" if solver == "bfs" else "in the reverse of"
        assert f"{words} {' '.join(map(arrows.get, order))}" in texts_of(example._drawings[0].scene)


def test_a_cell_shows_as_many_decimals_as_the_costs_have():
    example = mr.explain(mr.Maze.from_array(np.array([[0.25, 0.75, 0.25]]), wall=0), "dijkstra")
    slide = example._drawings[1]
    view = slide.scene.views[0]
    sprites = view.look.markers(view.moment(slide.frame))
    written = [shape.text for shape in sprites if isinstance(shape, Text)]
    assert written == ["0", "0.75", "0.25", "0.75", "0.25"]


def test_depth_first_calls_no_longer_way_better():
    maze = mr.generate("random:chance=1", size=(3, 3), seed=1, start=(1, 1), goal=(0, 0))
    example = mr.explain(maze, "dfs:order=RDLU")
    # B2 C2 C3, which meets B3 at depth 3 while it waits at depth 1.
    assert frontier_rows(example._drawings[3])[0] == ["B3", "3", "C3", "moved"]
    assert not any("better" in sentence for sentence in example.sentences)


def test_the_last_round_raises_no_limit():
    example = mr.explain(mr.Maze.from_array([[0, 0, 1, 0]], wall=1), "iddfs")

    def lit(slide):
        taken = slide.style.palette["taken"]
        return sum(getattr(s, "ink", None) == taken for s in shapes_of(slide.scene, slide.frame))

    assert "start again" in example.sentences[1] and "no route" in example.sentences[-1]
    assert (lit(example._drawings[1]), lit(example._drawings[-1])) == (3, 2)


@pytest.mark.parametrize("theme", ["light", "dark", "print", "classic"])
def test_the_route_is_one_line_traced_in_two_slides_under_readable_numbers(theme):
    maze = mr.generate("obstacles", size=(8, 5), seed=7, diagonal=theme == "dark")
    (result,), example = mr.solve(maze, "astar"), mr.explain(maze, theme=theme)
    assert len(example) == 1 + result.expanded + 2
    for slide, path in zip(
        example._drawings[-3:], ([], result.path[-2:], result.path), strict=True
    ):
        (view,), pixels = slide.scene.views, np.asarray(slide.image())
        centres = [view.geometry.centre(8 * y + x) for x, y in path]
        markers = view.look.markers(view.moment(slide.frame))
        lines = [s for s in markers if isinstance(s, Line) and s.width > view.geometry.pitch / 4]
        assert [list(line.points) for line in lines] == ([centres] if path else [])
        for here, there in pairwise(centres):  # it has no gap, not even at a cell's edge
            along = here + (there - here) * np.linspace(0, 1, 30) + view.box.corner
            beside = along + 0.2j * (there - here) / abs(there - here) * view.geometry.pitch
            inks = pixels[beside.imag.astype(int), beside.real.astype(int)]
            assert inks[15] == lines[0].ink and np.mean(inks == lines[0].ink) > 0.4
    texts = [shape for shape in markers if isinstance(shape, Text)]
    assert markers.index(lines[0]) < markers.index(texts[0])
    colours = slide.style.palette.rgba[[texts[0].ink, lines[0].ink], :3]
    assert contrast(*("#" + colour.tobytes().hex() for colour in colours), "normal") >= 4.5


@pytest.mark.parametrize("base", ["dark", "light"])
@pytest.mark.parametrize("route", ["#1d5fc4", "#3050ff", "#6080f0", "#00ff00", "#808080"])
def test_a_route_of_any_colour_is_opaque_and_stands_out_from_the_cells(base, route):
    Path("mine.toml").write_text(f'base = "{base}"\nroute = "{route}"')
    slide = mr.explain(theme="mine.toml", transparent=True)._drawings[-1]
    (view,), palette = slide.scene.views, slide.style.palette
    line = view.look.markers(view.moment(slide.frame))[0]
    ink, taken, text = palette.rgba[[line.ink, palette["taken"], palette["text"]]]
    assert ink[3] == 255 and math.dist(ink.tolist(), taken.tolist()) > 45
    assert contrast(*("#" + colour[:3].tobytes().hex() for colour in (ink, text)), "normal") >= 4.5
    wanted = list(bytes.fromhex(route[1:]))
    assert max(wanted) == min(wanted) or np.argmax(ink[:3]) == np.argmax(wanted)
    assert max(wanted) == min(wanted) or np.ptp(ink[:3]) > 50  # it has not turned grey


def test_the_costs_of_the_routes_cells_can_be_read_on_its_line():
    maze = mr.generate("obstacles", size=(8, 5), seed=3, terrain=True)
    slide = mr.explain(maze)._drawings[-1]
    (view,), palette = slide.scene.views, slide.style.palette
    markers = view.look.markers(view.moment(slide.frame))
    pitch, route = view.geometry.pitch, np.array(markers[0].points)
    texts = [shape for shape in markers if isinstance(shape, Text)]
    on_route = [t for t in texts if abs(complex(t.x, t.baseline) - route).min() < 0.45 * pitch]
    assert len(on_route) > 2 * len(route)  # each cell has two numbers, and some have a cost
    assert {text.ink for text in on_route} == {palette["text"]}


def test_a_route_of_one_move_takes_one_slide():
    example = mr.explain(mr.generate(size=(2, 1), seed=1))
    assert len(example) == 4 and "The route: 1 move" in example.sentences[-1]
