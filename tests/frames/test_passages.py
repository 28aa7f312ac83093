"""All that a picture writes round its mazes is also there as text, and nothing else is."""

import re
from html import unescape
from pathlib import Path

import pytest
from course_graphs import romania
from street_maps import town_of_osm

import mazerender as mr
from mazerender.files.markup import Markup
from mazerender.files.svg_text import Lettering
from mazerender.frames.passages import Cutout
from mazerender.frames.shapes import Text


def rough():
    return mr.generate("random", size=(12, 8), seed=3, terrain=True)


def films():
    return {
        "tour": lambda: mr.video(rough(), "astar:h=3,bfs,idastar", title="Week 3"),
        "caption": lambda: mr.video(rough(), "dfs,bfs", layout="race", caption="Who wins?"),
        "generation": lambda: mr.video([rough(), mr.generate(size=5, seed=1)], layout="generation"),
        "chase": lambda: mr.chase(rough()),
        "graph": lambda: mr.video(romania(), "astar,dijkstra"),
        "streets": lambda: mr.video(mr.streets(town_of_osm(), seed=1), "astar,dijkstra"),
    }


def words_of(text):
    return set(re.findall(r"\w+", text.lower()))


def as_text(film, scene, frame):
    html = Markup(film.palette, Lettering(film.typesetter)).of(scene.passages_in(frame))
    return unescape(re.sub(r"<[^>]*>", " ", html))


def written_round_pictures(scene, frame):
    """The texts of a frame, without those in a part that a page shows as a picture."""
    boxes = [passage.box for passage in scene.passages_in(frame) if isinstance(passage, Cutout)]
    texts = [shape for shape in scene.shapes(frame) if isinstance(shape, Text)]
    return " ".join(
        text.text
        for text in texts
        if not any(b.x <= text.x <= b.right and b.y <= text.baseline <= b.bottom for b in boxes)
    )


@pytest.mark.parametrize("kind", films())
def test_each_word_and_number_of_a_film_is_in_its_text(kind):
    film = films()[kind]()._film
    # The film's own words for what the text says in other ways, and the chapter's time.
    headings = words_of("steps taken cells nodes junctions explored moves made")
    for scene, span in zip(film.scenes(), film.timeline.spans, strict=True):
        for frame in range(span.pace.frames - 1, span.pace.title, -span.pace.frames // 7):
            written = re.sub(r"\d+:\d\d", "", written_round_pictures(scene, frame))
            text = as_text(film, scene, frame)
            assert words_of(written) - headings <= words_of(text), (span.title, frame)


def test_a_count_in_the_text_is_that_of_the_frame_and_no_verdict_comes_early():
    maze = rough()
    film = mr.video(maze, "bfs", layout="race", steps_per_frame=1)._film
    (scene,), (span,) = film.scenes(), film.timeline.spans
    (result,) = mr.solve(maze, "bfs")
    for step in 1, 10, result.expanded - 1:
        text = as_text(film, scene, span.pace.wait + step - 1)
        assert f" {step} explored" in text and "cheapest" not in text
    assert "· cheapest" in as_text(film, scene, span.pace.frames - 1)


@pytest.mark.parametrize("solvers", ["astar", "dfs,idastar"])
@pytest.mark.parametrize("space", [lambda: mr.generate(size=(4, 3), seed=2), romania])
def test_each_word_and_number_of_a_slide_is_in_its_text(space, solvers):
    for drawing in mr.explain(space(), solvers, at="0,1,3,end")._drawings:
        written = written_round_pictures(drawing.scene, drawing.frame)
        text = as_text(drawing.style, drawing.scene, drawing.frame)
        assert words_of(re.sub(r"and \d+ more", "", written)) <= words_of(text)


def test_a_part_that_is_hidden_is_not_in_the_text_either():
    film = mr.video(rough(), "astar,bfs,dfs", layout="race", hide="legend,sentences")._film
    (scene,), (span,) = film.scenes(), film.timeline.spans
    text = as_text(film, scene, span.pace.frames - 1)
    assert "Depth-first" in text and "near to far" not in text and "." not in text


def test_a_chases_page_says_how_it_ended():
    report = mr.chase(mr.generate(size=5, seed=1), fps=1, resolution="320x180").save("chase.html")
    assert f"at move {report.mazes[0].chase.moves}" in Path("chase.html").read_text("utf-8")
