import csv
import json
import math
import re
import shutil
import subprocess
from collections import defaultdict
from itertools import count, pairwise, product
from pathlib import Path

import numpy as np
import pytest
from oracles import (
    assert_tidy,
    digraph,
    lowest_cost,
    reopening,
    scene_of,
    shapes_of,
    texts_of,
    video_frames,
)

import mazerender as mr
from mazerender.frames.shapes import Text

MOVES = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


def name(cell):
    return f"{'ABCDEFGHIJKL'[cell[0]]}{cell[1] + 1}"


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def neighbours(graph, cell, order):
    around = [(cell[0] + MOVES[letter][0], cell[1] + MOVES[letter][1]) for letter in order]
    return [other for other in around if other in graph[cell]]


def plain_search(maze, solver, order, tie):
    """A list that is sorted at every step. Yields (cell, its numbers, frontier, why the next)."""
    graph, (goal,), clock = maze.to_graph(), maze.goals, count(1)
    cheapest = min(cost for exits in graph.values() for cost in exits.values())
    g, age, taken = {maze.start: 0}, {maze.start: 0}, set()

    def h(cell):
        return 0 if solver == "dijkstra" else cheapest * distance(cell, goal)

    def key(cell):
        if solver in ("bfs", "dfs"):
            return 0, 0, age[cell] if solver == "bfs" else -age[cell]
        priority = h(cell) + (0 if solver == "best-first" else g[cell])
        return priority, h(cell) if tie == "h" else 0, -age[cell] if tie == "newest" else age[cell]

    waiting = [maze.start]
    while waiting and goal not in taken:
        cell = waiting[0]
        taken.add(cell)
        for other in neighbours(graph, cell, order[::-1] if solver == "dfs" else order):
            through = g[cell] + (1 if solver in ("bfs", "dfs") else graph[cell][other])
            better = solver == "dfs" or (solver != "bfs" and through < g.get(other, 0))
            if cell != goal and other not in taken and (other not in g or better):
                # Best-first keeps a waiting cell's place, since its priority has not changed.
                if not (solver == "best-first" and other in g and tie != "newest"):
                    age[other] = next(clock)
                g[other] = through
        waiting = sorted(set(g) - taken, key=key)
        if cell == goal or not waiting:
            why = "it is the goal" if cell == goal else "no route"
        elif not waiting[1:]:
            why = "the only cell"
        elif solver in ("bfs", "dfs"):
            why = "waited longest" if solver == "bfs" else "added last"
        elif key(waiting[0])[0] < key(waiting[1])[0]:
            why = f"of {key(waiting[0])[0]:g} is the lowest"
        else:
            by_age = "was added later" if tie == "newest" else "has waited longer"
            by_h = key(waiting[0])[1] < key(waiting[1])[1]
            why = f"ties with {name(waiting[1])} on .*{'has the lower h' if by_h else by_age}"
        yield cell, {"g": g[cell], "moves": g[cell], "h": h(cell)}, waiting, why


def rows_of(example):
    example.save("steps.csv")
    return list(csv.DictReader(Path("steps.csv").read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("solver", ["astar", "best-first", "bfs", "dfs", "dijkstra"])
def test_each_step_agrees_with_a_plain_search(solver):
    cases = product(["RDLU", "URDL", "LURD"], ["h", "oldest", "newest"], [False, True], range(2))
    for seed, (order, tie, terrain, _) in enumerate(cases):
        generator = "random:chance=0.55:solvable=false" if seed % 2 else "backtracker:loops=0.4"
        maze = mr.generate(generator, size=(6, 5), seed=seed, terrain=terrain)
        rows = rows_of(mr.explain(maze, f"{solver}:order={order}:tie={tie}"))
        for row, step in zip(rows, plain_search(maze, solver, order, tie), strict=True):
            cell, numbers, waiting, why = step
            assert (row["took"], row["frontier"].split()) == (name(cell), list(map(name, waiting)))
            numbers["f"] = numbers["g"] + numbers["h"]
            shown = {key: float(row[key]) for key in numbers if row.get(key)}
            assert shown and shown == {key: numbers[key] for key in shown}
            assert f"Took {name(cell)}" in row["sentence"] and re.search(why, row["sentence"])
            if waiting and cell not in maze.goals:
                assert f"Next is {name(waiting[0])}" in row["sentence"]


def plain_deepening(maze, informed):
    """The cells taken and the limit at each. On a tree, so that no cell has two ways in."""
    graph, (goal,) = maze.to_graph(), maze.goals
    steps, over = [], []

    def visit(cell, parent, g):
        f = g + informed * distance(cell, goal)
        if f > limit:
            over.append(f)
            return False
        steps.append((name(cell), limit))
        onward = [other for other in neighbours(graph, cell, "ULDR") if other != parent]
        return cell == goal or any(visit(other, cell, g + 1) for other in onward)

    limit = informed * distance(maze.start, goal)
    while not visit(maze.start, None, 0):
        limit, over = min(over), []
    return steps


@pytest.mark.parametrize("solver", ["iddfs", "ida*"])
def test_deepening_restarts_as_the_recursive_form_does(solver):
    for seed in range(10):
        maze = mr.generate("kruskal", size=4, seed=seed)
        rows = rows_of(mr.explain(maze, f"{solver}:order=ULDR"))
        taken = [(row["took"], float(row["limit"])) for row in rows]
        assert taken == plain_deepening(maze, solver == "ida*")
        for row, following in pairwise(rows):
            restarts = row["limit"] != following["limit"]
            assert restarts == (f"a limit of {following['limit']}." in row["sentence"])


def test_deepening_finds_what_networkx_does():
    for seed, diagonal in product(range(10), [False, True]):
        generator = "random:chance=0.45:solvable=false"
        maze = mr.generate(generator, size=7, seed=seed, terrain=True, diagonal=diagonal)
        ends, (iddfs, ida) = (digraph(maze), maze.start, maze.goals), mr.solve(maze, "iddfs,ida*")
        assert iddfs.moves == lowest_cost(*ends, weight=None)
        assert ida.cost == pytest.approx(lowest_cost(*ends))


def test_a_beam_keeps_the_best_of_each_layer():
    for seed, width in product(range(10), [1, 2, 3]):
        maze = mr.generate("random:chance=0.5", size=(7, 6), seed=seed)
        graph, (goal,) = maze.to_graph(), maze.goals
        layer, seen, taken, dropped = [maze.start], {maze.start}, [], []
        while layer and goal not in layer:
            taken += layer
            around = (other for cell in layer for other in neighbours(graph, cell, "RDLU"))
            new = [cell for cell in dict.fromkeys(around) if cell not in seen]
            seen.update(new)
            new.sort(key=lambda cell: distance(cell, goal))
            layer, dropped = new[:width], dropped + new[width:]
        rows = rows_of(mr.explain(maze, f"beam:width={width}"))
        assert [row["took"] for row in rows] == list(map(name, taken + layer[:1]))
        assert {c for row in rows for c in row["dropped"].split()} == set(map(name, dropped))
        assert ("gives up" in rows[-1]["sentence"]) == (not layer)


def test_deepening_has_a_limit(monkeypatch):
    monkeypatch.setattr("mazerender.limits.SEARCH_STEPS", 5000)
    with pytest.raises(mr.InputError, match="limit of 5,000 steps"):
        mr.solve(mr.generate(size=60, seed=1), "iddfs")


def pages_of(path):
    done = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True)
    return [" ".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


@needs_poppler
def test_a_slide_is_a_page_with_its_sentence_and_frontier_as_text():
    example = mr.explain()
    rows = rows_of(example)
    example.save("slides.pdf")
    pages = pages_of("slides.pdf")
    assert len(pages) == len(example) == 1 + len(rows) + 11  # the start, and 11 moves back
    for page, sentence in zip(pages, example.sentences, strict=True):
        assert " ".join(sentence.split()) in page
    for page, row in zip(pages[1:], rows, strict=False):
        listed = re.findall(r"([A-H]\d) (\d+) (\d+) (\d+) [A-H]\d", page)
        assert [entry[0] for entry in listed] == row["frontier"].split()
        assert all(int(f) == int(g) + int(h) for _, f, g, h in listed)
    assert b"/Subtype /Image" not in Path("slides.pdf").read_bytes()


@needs_poppler
def test_a_worksheet_keeps_the_answers_for_its_key(cli):
    keys = set()
    for seed in 7, 3:
        cli(f"explain --algos astar:order=ULDR --worksheet --seed {seed} -o sheet.pdf")
        exercise, key = pages_of("sheet.pdf")
        (result,) = mr.solve(mr.generate("obstacles", size=(8, 5), seed=seed), "astar:order=ULDR")
        route = " ".join(map(name, result.path))
        assert route in key and route not in exercise and "↑ ← ↓ →" in exercise
        assert all(f" {n} {name(cell)} " in key for n, cell in enumerate(result.order, 1))
        keys.add(route)
    assert len(keys) == 2


@needs_poppler
def test_a_snapshot_can_be_a_pdf():
    mr.still(mr.generate(size=8, seed=1), "bfs:name=Wave (mine)").save("still.pdf")
    assert "Wave (mine)" in pages_of("still.pdf")[0]


def test_the_report_holds_the_steps():
    example = mr.explain(algos="dijkstra")
    steps = json.loads(example.save("step%02d.svg").to_json())["mazes"][0]["results"][0]["steps"]
    plain = plain_search(mr.generate("obstacles", size=(8, 5), seed=7), "dijkstra", "RDLU", "h")
    assert steps == [{"took": [*c], "frontier": [[*w] for w in ws]} for c, _, ws, _ in plain]
    assert len(list(Path().glob("step*.svg"))) == len(example)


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


def test_a_close_up_opens_on_the_head_of_the_frontier():
    maze = mr.generate("random:chance=1", size=(12, 12), seed=2)
    clip = mr.video(maze, "astar", layout="sequence")
    span = next(i for i, chapter in enumerate(clip.chapters) if chapter.title.startswith("A*"))
    scene, plain = scene_of(clip, span), list(plain_search(maze, "astar", "RDLU", "h"))
    frame = next(n for n in count() if scene.views[0].moment(n).step == 3)
    words = " ".join(texts_of(scene, frame))
    _, _, waiting, _ = plain[2]
    for place, cell in enumerate(waiting[:3], 1):
        g, h = distance(cell, maze.start), distance(cell, maze.goals[0])
        assert f"{place} {g + h} {g} {h}" in words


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
                    mark = "reopened" if other in taken else "update" if other in g else "new"
                    marks[name(other)], g[other] = mark, g[cell] + graph[cell][other]
                    taken.discard(other)
            slide, sentence = example._drawings[number], example.sentences[number]
            for place, (listed, *_, mark) in enumerate(frontier_rows(slide)):
                unmarked = r"[A-L]\d" if place else "next"
                assert re.fullmatch(marks.get(listed, unmarked), mark)
                seen.add(mark)
            added = re.search(r"and added (.*?)\.|$", sentence)[1] or ""
            assert re.findall(r"[A-L]\d", added) == list(marks)
            again = re.search(r"\. ([^.]*) w\w+ taken before|$", sentence)[1] or ""
            assert re.findall(r"[A-L]\d", again) == [c for c in marks if marks[c] == "reopened"]

            view = slide.scene.views[0]
            fill = view.playback.look(view.geometry, view.moment(slide.frame)).fill
            coloured = np.flatnonzero(fill == slide.style.palette["reopened"])
            waiting_again = set(result.order[:number]) - taken
            assert set(map(tuple, view.playback.maze.grid.points(coloured))) == waiting_again
    assert {"new", "update", "reopened", "next"} <= seen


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
    sprites = view.playback.sprites(view.geometry, view.moment(slide.frame))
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
