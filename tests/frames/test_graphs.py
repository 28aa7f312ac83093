"""What the picture of a graph states is true, and nothing in it covers anything else."""

import os
import re
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import networkx as nx
import numpy as np
import pytest
from course_graphs import CS188, SMALL, SMALL_H, road_map, romania
from oracles import assert_plays_as, assert_tidy, overlap, texts_of

import mazerender as mr
from mazerender.frames.shapes import Box, Icon, Line, Outline, Rectangle, Text
from mazerender.spec.language import language_names


class Seen:
    """The first graph of a drawing, as a viewer would take it from its shapes."""

    def __init__(self, drawing):
        self.view = view = drawing.scene.views[0]
        self.palette = drawing.style.palette
        self.shapes = list(view.drawing.shapes(view.colouring(view.moment(drawing.frame))))
        self.texts = [(ink_box(drawing, text), text.text) for text in self.of(Text)]
        self.nodes = {
            " ".join(text for box, text in self.texts if holds(node.box, box)): node
            for node in self.of(Rectangle)
        }
        inside = [node.box for node in self.nodes.values()]
        self.labels = [(b, t) for b, t in self.texts if not any(holds(n, b) for n in inside)]

    def of(self, kind):
        return [shape for shape in self.shapes if isinstance(shape, kind)]

    def nearest(self, point):
        return min(self.nodes, key=lambda name: distance(self.nodes[name].box, point))

    def filled(self, ink):
        return {name for name, node in self.nodes.items() if node.ink == self.palette[ink]}

    def ringed(self, ink):
        boxes = [rim.box for rim in self.of(Outline) if rim.ink == self.palette[ink]]
        return {name for name, node in self.nodes.items() if node.box in boxes}

    def edges(self):
        """Each edge of a graph whose costs break each line once: tail, head, cost and ink."""
        lines = self.of(Line)
        for before, after in zip(lines[::2], lines[1::2], strict=True):
            gap = (before.points[-1] + after.points[0]) / 2
            _, cost = min(self.labels, key=lambda label: distance(label[0], gap))
            yield self.nearest(before.points[0]), self.nearest(after.points[-1]), cost, before.ink

    def bold(self, ink):
        return {(tail, head) for tail, head, _, drawn in self.edges() if drawn == self.palette[ink]}


def ink_box(drawing, text):
    coverage, left, top = drawing.style.typesetter.glyphs(text.text, text.size, text.bold)
    rows, columns = np.nonzero(coverage)
    corner = text.x + left + columns.min(), text.baseline + top + rows.min()
    return Box(*corner, np.ptp(columns) + 1, np.ptp(rows) + 1)


def holds(outer, inner):
    return outer.overlap(inner) == inner


def distance(box, point):
    across = max(box.x - point.real, point.real - box.right, 0)
    return abs(complex(across, max(box.y - point.imag, point.imag - box.bottom, 0)))


def small():
    return mr.graph(SMALL, estimates=SMALL_H)


@pytest.mark.parametrize(("seed", "node_count"), [(0, 5), (1, 12), (2, 20), (3, 30), (12, 30)])
def test_no_label_covers_a_node_or_another_label(seed, node_count):
    graph = road_map(seed, node_count)
    slide = mr.explain(graph)._drawings[-1]
    seen = Seen(slide)
    assert seen.nodes.keys() == graph.to_graph().keys()
    assert len(seen.labels) == node_count + graph._study.space.description.edges
    boxes = [node.box for node in seen.nodes.values()] + [box for box, _ in seen.labels]
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert all(holds(seen.view.box, box) for box in boxes)
    assert "Search tree" in texts_of(slide.scene, slide.frame)
    assert_tidy(slide.scene, slide.size, slide.style.typesetter, [slide.frame])


def test_a_slide_shows_the_edges_the_states_and_the_numbers():
    seen = Seen(mr.explain(small())._drawings[3])
    drawn = {(tail, head): int(cost) for tail, head, cost, _ in seen.edges()}
    assert drawn == {(a, b): cost for a in SMALL for b, cost in SMALL[a].items()}
    tips = [icon.corners[-1] for icon in seen.of(Icon) if icon.form == "triangle"]
    assert sorted(map(seen.nearest, tips)) == sorted(head for _, head in drawn)
    assert seen.bold("trail") == {("S", "A"), ("A", "B"), ("B", "C")}
    assert (seen.filled("taken"), seen.filled("waiting")) == ({"S", "A", "B"}, {"C"})
    assert (seen.ringed("text"), seen.ringed("frontier")) == ({"B"}, {"C"})
    notes = {
        seen.nearest(complex(box.x + box.width / 2, box.y + box.height / 2)): text
        for box, text in seen.labels
        if not text.isdigit()
    }
    sums = {"S": "0 + 8 = 8", "A": "2 + 6 = 8", "B": "3 + 5 = 8", "C": "5 + 4 = 9"}
    assert notes == sums | {"G": "h 0"}
    ends = {i.form: seen.nearest(complex(i.x, i.y)) for i in seen.of(Icon) if i.form != "triangle"}
    assert ends == {"disc": "S", "diamond": "G"}


@pytest.mark.parametrize("algo", ["astar", "bfs", "dfs", "dijkstra:bidirectional"])
def test_a_race_shows_what_was_explored_and_the_route(algo):
    (result,) = mr.solve(small(), algo)
    early = Seen(mr.still(small(), algo, at=1)._drawing)
    assert (early.filled("taken"), early.ringed("head")) == ({"S"}, {"S"})
    assert early.filled("waiting") - {"G"} == {"A", "B"}
    last = Seen(mr.still(small(), algo)._drawing)
    assert last.filled("taken") | last.filled("reopened") == set(result.order)
    assert last.bold("route") == set(pairwise(result.path))


def test_given_positions_are_kept_and_a_line_goes_round_a_node():
    seen = Seen(mr.explain(romania())._drawings[0])
    space = romania()._study.space
    boxes = [seen.nodes[name].box for name in space.names]
    drawn = [complex(box.x + box.width / 2, box.y + box.height / 2) for box in boxes]
    (scale, _), errors, *_ = np.linalg.lstsq(np.c_[space.positions, np.ones(20)], drawn)
    assert scale.real > 1 and abs(scale.imag) < 0.03 and (errors[0] / 20) ** 0.5 < 12

    at = {"S": (0, 0), "A": (1, 0), "G": (2, 0)}
    row = Seen(mr.explain(mr.graph({"S": ["A", "G"], "A": ["G"]}, positions=at))._drawings[0])
    (arc,) = [line for line in row.of(Line) if len(line.points) > 2]
    assert min(distance(row.nodes["A"].box, point) for point in arc.points) > 0


@pytest.mark.parametrize("graph", [CS188, SMALL, romania().to_graph()])
def test_a_layout_has_the_start_on_the_left_and_no_crossing(graph):
    ends = {"start": "Arad", "goal": "Bucharest"} if "Arad" in graph else {}
    space = mr.graph(graph, **ends)._study.space
    at = space.positions
    shuffled = dict(reversed(graph.items()))
    assert np.array_equal(mr.graph(shuffled, **ends)._study.space.positions, at)
    assert at[space.start].real < min(at[space.goals[0]].real, np.median(at.real))

    def side(a, b, c):
        return np.sign(((at[b] - at[a]).conjugate() * (at[c] - at[a])).imag)

    for (a, b), (c, d) in combinations(space.neighbour_pairs.tolist(), 2):
        if len({a, b, c, d}) == 4:
            assert side(a, b, c) == side(a, b, d) or side(c, d, a) == side(c, d, b)


def tree_of(slide):
    """The tree's entries by their boxes: their text, and whether they are struck out."""
    shapes = slide.scene.shapes(slide.frame)
    texts = [(ink_box(slide, s), s.text) for s in shapes if isinstance(s, Text)]
    level = [s for s in shapes if isinstance(s, Line) and s.points[0].imag == s.points[1].imag]
    return {
        rim.box: (
            " ".join(text for box, text in texts if holds(rim.box, box)),
            any(distance(rim.box.inset(2), line.points[0]) == 0 for line in level),
        )
        for rim in shapes
        if isinstance(rim, Outline)
    }


def test_the_tree_grows_in_place_and_strikes_out_what_is_superseded():
    trees = [tree_of(slide) for slide in mr.explain(small())._drawings]
    assert sorted(trees[1].values()) == [("A 8", False), ("B 10", False), ("S 8", False)]
    assert sorted(text for text, is_struck in trees[3].values() if is_struck) == ["B 10", "C 12"]
    assert len(trees[-1]) == 7
    for before, after in pairwise(trees):
        assert all(after[box][0] == text for box, (text, _) in before.items())
    depths = {text: box.y for box, (text, _) in trees[-1].items()}
    assert depths["S 8"] < depths["A 8"] == depths["B 10"] < depths["B 8"] < depths["C 9"]
    assert not any(overlap(a, b) for a, b in combinations(trees[-1], 2))


@pytest.mark.parametrize("algo", ["astar", "dfs", "idastar", "beam:width=1", "best-first"])
def test_the_trees_waiting_leaves_are_the_frontier(algo):
    # The estimate of A is too high for B, which is taken too early and then reopened.
    example = mr.explain(mr.graph(SMALL, estimates={**SMALL_H, "B": 0, "C": 4, "A": 7}), algo)
    (result,) = example.save("a.pdf", dry_run=True).mazes[0].results
    for step, slide in zip(result.steps, example._drawings[1:], strict=False):
        tree, palette = tree_of(slide), slide.style.palette
        fills = [s for s in slide.scene.shapes(slide.frame) if isinstance(s, Rectangle)]
        inks = palette["waiting"], palette["reopened"]
        waiting = [tree[s.box][0][0] for s in fills if s.box in tree and s.ink in inks]
        assert sorted(waiting) == sorted(step.frontier)


def test_a_large_graph_drops_its_labels_and_still_races():
    graph = mr.graph(nx.grid_2d_graph(20, 20), start=(0, 0), goal=(19, 19))
    still = mr.still(graph, "bfs", at=150)
    drawing = still._drawing
    (view,) = drawing.scene.views
    assert not [vector for vector in view.vectors(0) if isinstance(vector, Text)]
    pixels, palette = np.asarray(drawing.image()), drawing.style.palette
    centres = view.drawing._dots.centres + view.box.corner
    inks = pixels[centres.imag.astype(int), centres.real.astype(int)]
    explored = set(graph._study.space.places(np.flatnonzero(np.isin(inks, palette.explored))))
    assert explored == set(mr.solve(graph, "bfs")[0].order[1:150])  # the start has its marker
    with pytest.raises(mr.InputError, match="too small to read"):
        mr.snapshot(graph, "bfs", labels=True)


@pytest.mark.parametrize("nodes", [8, 300])
def test_a_film_plays_as_its_frames_are_drawn(nodes):
    graph = mr.generate(f"graph:nodes={nodes}", seed=1)
    clip = mr.video(graph, "astar,bfs:bidirectional", resolution="640x360", duration=8, fps=5)
    clip.save("a.apng")
    assert_plays_as("a.apng", clip)
    for number, frame in enumerate(clip.frames()):
        assert number % 5 or frame == clip.frame(number)


@pytest.mark.parametrize("suffix", ["svg", "pdf", "html"])
def test_a_name_stays_text_in_every_format(suffix):
    graph = mr.graph({"S": {"<b>&": 1}, "<b>&": {"G": 1}})
    example = mr.explain(graph, at=1) if suffix == "svg" else mr.explain(graph)
    example.save(f"a.{suffix}")
    assert b"<b>&" not in Path(f"a.{suffix}").read_bytes()


WORDS_OF_MAZES = {
    "en": r"\b(cells?|mazes?|moves|walls?)\b",
    "de": r"zelle|labyrinth|\bzug\b|züge",
    "es": r"celda|laberinto|movim",
    "fr": r"\bcases?\b|labyrinthe",
}


@pytest.mark.parametrize("code", language_names())
def test_the_words_are_those_of_graphs(code):
    graph, said = mr.generate("graph", seed=1), []
    film = mr.video(graph, "all,beam,iddfs", language=code)._film
    for scene, span in zip(film.scenes(), film.timeline.spans, strict=True):
        said += [span.title.text, *texts_of(scene, 40), *texts_of(scene, span.pace.frames - 1)]
    for algos, worksheet in ("astar,dfs", False), ("bfs,idastar", True), ("beam,ucs", True):
        for page in mr.explain(graph, algos, worksheet=worksheet, language=code)._drawings:
            said += texts_of(page.scene, page.frame)
    chart = mr.compare("graph", runs=2, language=code)
    said += [*texts_of(chart._drawing.scene), mr.still(graph, language=code).alt]
    text = " ".join(said).lower().replace("moves to the top", "")
    assert re.findall(WORDS_OF_MAZES[code], text) == []
    assert {"en": "node", "de": "knoten", "es": "nodo", "fr": "nœud"}[code] in text


def test_a_film_of_a_maze_and_a_graph_has_the_words_of_each(maze):
    film = mr.video([maze, small()], "astar,bfs", layout="race")._film
    of_maze, of_graph = (texts_of(scene, 100) for scene in film.scenes())
    sentences = [content.script.takeaway[0] for content in film.contents]
    assert "cell" in " ".join([*of_maze, sentences[0]]).lower()
    assert "cell" not in " ".join([*of_graph, sentences[1]]).lower()


def test_a_weighted_h_is_not_described_by_its_unweighted_figures():
    graph = mr.graph(SMALL, estimates={**SMALL_H, "B": 0})
    plain, weighted = (mr.explain(graph, algo)._drawings[0] for algo in ("astar", "astar:h=3"))
    assert any("falls by 6, but the edge costs 1" in text for text in texts_of(plain.scene))
    assert "Can overestimate" in texts_of(weighted.scene)


def test_in_greys_a_waiting_node_has_a_rim_of_its_own():
    seen = Seen(mr.explain(small(), theme="print")._drawings[1])
    assert (seen.ringed("faint"), seen.filled("taken")) == ({"B"}, {"S"})


def test_a_dense_worksheet_lists_its_edges():
    costs = {a: {b: ord(a) % 7 + ord(b) % 5 for b in "SABG" if a != b} for a in "SABG"}
    page = mr.explain(mr.graph(costs), worksheet=True)._drawings[0]
    text = " ".join(" ".join(texts_of(page.scene)).split())
    listed = {(a, b): int(cost) for a, b, cost in re.findall(r"(\w) → (\w) (\d+)", text)}
    assert listed == {(a, b): costs[a][b] for a in costs for b in costs[a]}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MAZERENDER_FUZZ", 12))))
def test_any_small_graph_is_drawn_or_refused_in_one_line(seed):
    random = Random(seed)
    graph = nx.gnp_random_graph(random.randint(2, 14), random.random() ** 2, seed, seed % 2 == 0)
    graph.add_edge(0, 1)
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = random.choice([0, 1, 2.5, 1000]) if seed % 3 else 1
    spots = {node: (random.randint(0, 2), random.randint(0, seed % 3)) for node in graph}
    maze = mr.graph(
        graph,
        start=0,
        goal=random.choice([0, 1, len(graph) - 1]),
        estimates=random.choice([None, {node: random.randint(0, 5) for node in graph}]),
        positions=random.choice([None, spots]),  # many lie on one spot, or in one line
    )
    algo = random.choice(["astar", "dfs", "idastar", "iddfs", "beam:width=1", "best-first"])
    look = {"resolution": random.choice(["640x360", "720p", "vertical"])}
    assert mr.video(maze, [algo, "bfs:bidirectional"], **look).frame(-500)
    try:
        assert mr.explain(maze, algo, **look).image(-1)
        assert mr.snapshot(maze, algo, labels=True, at="50%")
    except mr.InputError as error:
        assert "too small to read" in str(error)


def test_the_rounded_terms_of_a_weighted_label_add_up():
    edges = {"S": {"A": 1.5}, "A": {"G": 2.5}}
    graph = mr.graph(edges, start="S", goal="G", estimates={"S": 0, "A": 2.5, "G": 0})
    labels = Seen(mr.still(graph, "astar:h=1.5", labels=True)._drawing).labels
    sums = [re.fullmatch(r"(\S+) \+ (\S+) = (\S+)", text) for _, text in labels]
    terms = [[float(number) for number in found.groups()] for found in sums if found]
    assert len(terms) == 3 and all(g + h == pytest.approx(f) for g, h, f in terms)
