"""What a picture states in words, places and colours agrees with the results."""

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, pixels_of, scene_of, shapes_of

import mazerender as mr
from mazerender.frames.shapes import Rectangle, Text
from mazerender.spec.theme import load_theme

DARK = load_theme("dark")
NAMES = ["A*", "Best-first", "Breadth-first", "Depth-first", "Dijkstra"]


def colour(clip, shape):
    return "#" + clip._film.palette.rgba[shape.ink, :3].tobytes().hex()


def looped(seed):
    return mr.generate("backtracker:loops=0.3", size=(16, 10), seed=seed, start=(2, 5))


@pytest.mark.parametrize("seed", range(4))
def test_the_standings_put_each_solver_in_its_place(seed):
    results, clip = mr.solve(looped(seed)), mr.video(looped(seed), layout="race")
    shapes = [s for s in shapes_of(scene_of(clip), len(clip) - 1) if _in_last_tile(s)]
    _, *rows = sorted((s for s in shapes if isinstance(s, Text)), key=lambda t: (t.baseline, t.x))
    bars = [s for s in shapes if isinstance(s, Rectangle) and s.box.height < 40]
    ranked = sorted(zip(NAMES, results, strict=True), key=lambda pair: pair[1].expanded)
    assert [t.text for t in rows] == [x for name, r in ranked for x in (name, str(r.expanded))]
    for bar, (_, result) in zip(bars, ranked, strict=True):
        share = result.expanded / ranked[-1][1].expanded
        assert bar.box.width == pytest.approx(share * bars[-1].box.width, abs=1)
        assert colour(clip, bar) == (DARK.good if result.optimal else DARK.warning)


def _in_last_tile(shape):
    x, y = (shape.x, shape.baseline) if isinstance(shape, Text) else shape.box[:2]
    return x > 1280 and 490 < y < 970


@pytest.mark.parametrize("layout", ["race", "sequence"])
def test_a_verdict_has_the_colour_of_its_result(layout):
    clip, seen = mr.video(looped(1), layout=layout), set()
    for index in range(len(clip.chapters)):
        for shape in shapes_of(scene_of(clip, index), 10**6):
            for word, ink in ("shortest", DARK.good), ("longer", DARK.warning):
                if getattr(shape, "text", "").endswith(word):
                    assert colour(clip, shape) == ink
                    seen.add(word)
    assert seen == {"shortest", "longer"}


def test_labels_put_f_above_and_g_left_of_h():
    maze = mr.generate("random", size=(6, 4), seed=1)
    clip = mr.video(maze, "astar", layout="race", labels=True)
    (view,) = scene_of(clip).views
    look = view.playback.look(view.geometry, view.moment(len(clip) - 1))
    moves = nx.single_source_shortest_path_length(digraph(maze), maze.start)
    for x, y in mr.solve(maze, "astar")[0].path:
        written = view.playback.writing(view.geometry, look, np.array([6 * y + x]))
        texts = [shape for shape in written if isinstance(shape, Text)]
        f, *below = sorted(texts, key=lambda text: text.baseline)
        g, h = sorted(below, key=lambda text: text.x)
        assert (int(g.text), int(h.text)) == (moves[x, y], 5 - x + 3 - y)
        assert int(f.text) == int(g.text) + int(h.text)


@pytest.mark.parametrize("at", ["30%", "70%"])
def test_a_flood_covers_the_share_that_was_explored(at):
    maze = mr.generate("random:chance=0.7", size=300, seed=1)
    image = mr.snapshot(maze, "bfs", at=at, bare=True, resolution="200x200")
    bare = pixels_of(image, DARK.floor)[10:-10, 10:-10]
    assert 1 - bare.mean() == pytest.approx(int(at[:2]) / 100, abs=0.08)
    assert not bare[:20, :20].any() and bare[-20:-12, -20:-12].all()


def test_the_chart_grows_with_the_steps_to_the_peak_of_its_number():
    clip = mr.video(mr.generate("backtracker", size=(12, 8), seed=1), layout="generation")
    scene, ink = scene_of(clip), DARK.second[1]

    def heights(frame):
        shapes = (shape for source in scene.live for shape in source(frame))
        return [s.box.height for s in shapes if isinstance(s, Rectangle) and colour(clip, s) == ink]

    depth = nx.eccentricity(digraph(mr.generate("backtracker", size=(12, 8), seed=1)), (0, 0)) + 1
    assert 0 < len(heights(len(clip) * 6 // 10)) < len(heights(len(clip) - 1)) > 30
    assert any(getattr(shape, "text", "").endswith(f"up to {depth}") for shape in scene.fixed)
    assert max(heights(len(clip) - 1)) > 5 * heights(len(clip) - 1)[0]
