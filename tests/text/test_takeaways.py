"""Every closing sentence is true of the results beside it, and of what its viewer has seen.

Each phrase of the catalogue has its condition here, worked out from the report and networkx.
"""

import re
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, lowest_cost, said_in, scene_of, texts_of
from samples import default_mazes

import mazerender as mr
from mazerender.spec.language import load_language

PHRASES = load_language("en").phrases
NAMES = {
    "astar": "A*",
    "best-first": "Best-first",
    "bfs": "Breadth-first",
    "dfs": "Depth-first",
    "dijkstra": "Dijkstra",
    "dijkstra:tie=newest": "Dijkstra ties to newest",
    "dijkstra:order=ULDR": "Dijkstra ULDR",
    "dijkstra:bidirectional=true": "Dijkstra bidirectional",
    "astar:h=2": "A* h×2",
    "astar:h=2:reopen=true": "A* h×2 reopening",
    "astar:g=0:h=0:tie=newest": "A* g×0 h×0 ties to newest",
    "astar:jump=true": "A* jump",
    "iddfs": "Iterative deepening",
    "idastar": "IDA*",
    "beam:width=1": "Beam width 1",
    "beam:width=99": "Beam width 99",
    "quitter:takes=graph": "quitter",
    "wanderer": "wanderer",
    "reader:takes=grid": "reader",
}
PARTS = {"shortest", "cheapest", "searches", "fewer_cells", "fewer_steps", "everywhere"}
APART = r"failed|wrong_(wall|move|start|end)|\w+_(met|missed)"  # tests/trace/own has these
PARTS |= {"where_routed", "scans", "caught", "escaped", "out_of_time"}


def quitter(graph, start, goal):
    graph.neighbors(start)


def depth_first(neighbours, start, goal):
    stack, seen = [[start]], {start}
    while stack and stack[-1][-1] != goal:
        path = stack.pop()
        stack += [[*path, other] for other in neighbours(path[-1]) if other not in seen]
        seen.update(way[-1] for way in stack)
    return stack[-1] if stack else None


def wanderer(graph, start, goal):
    return depth_first(graph.neighbors, start, goal)


def reader(grid, start, goal):
    def neighbours(cell):
        around = [(cell[0] + dr, cell[1] + dc) for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))]
        inside = [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
        return [(r, c) for r, c in inside if not grid[r][c]]

    return depth_first(neighbours, start, goal)


OWN = {
    "quitter:takes=graph": mr.solver(quitter, takes="graph"),
    "wanderer": wanderer,
    "reader:takes=grid": mr.solver(reader, takes="grid"),
}


def parsed(sentence, group):
    """The key of the phrase that a sentence was made from, and its placeholders' values."""
    found = []
    for key, forms in PHRASES.items():
        if key.startswith(group) and key.partition(".")[2] not in PARTS:
            for form in [forms[0]] if isinstance(forms[0], str) else forms[0].values():
                pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(form))
                if match := re.fullmatch(pattern, sentence):
                    fixed_words = len(re.sub(r"\{\w+\}", "", form))
                    found.append((fixed_words, key.partition(".")[2], match.groupdict()))
    return max(found, key=lambda option: option[0])[1:]


def number_in(text):
    return float(re.search(r"\d[\d,]*(\.\d+)?", text)[0].replace(",", ""))


def assert_names(text, algorithms):
    if len(algorithms) > 3:
        assert text == f"{PHRASES['number.words'][0].split()[len(algorithms)].title()} searches"
    else:
        assert re.split(", | and ", text) == [NAMES[name] for name in algorithms]


def without_scan(sentence, subjects):
    """A search that jumps is never praised without the cells that it scans."""
    sentence, _, scan = sentence.partition(" A* jump scans ")
    assert (number_in(scan) if scan else 0) == sum(result.scanned or 0 for result in subjects)
    return sentence


class Facts:
    """What is so on one maze."""

    def __init__(self, maze, results):
        self.maze, self.results, self.graph = maze, results, digraph(maze)
        self.lowest = lowest_cost(self.graph, maze.start, maze.goals)
        self.best = [r for r in results if r.found and r.cost == pytest.approx(self.lowest)]
        ranked = [r for r in self.best if r.counts == "expansions"]
        self.won = [r for r in ranked if r.expanded == min(other.expanded for other in ranked)]
        self.move_costs = {round(cost, 6) for *_, cost in self.graph.edges(data="weight")}

    def routes(self):
        """How many there are, up to two."""
        graph = self.graph.copy()
        graph.remove_edges_from(list(graph.out_edges(self.maze.goals)))
        graph.add_edges_from((goal, "end") for goal in self.maze.goals)
        return len(list(islice(nx.shortest_simple_paths(graph, self.maze.start, "end"), 2)))

    def named(self, name):
        return next(result for result in self.results if NAMES[result.algorithm] == name)

    def is_sure(self, result):
        solver = result.algorithm.partition(":")[0]
        if solver in ("bfs", "iddfs"):
            return len(self.move_costs) <= 1
        if result.may_overestimate or "g=0" in result.algorithm:
            return False
        if result.inconsistent:
            return "reopen=true" in result.algorithm
        return solver in ("astar", "dijkstra", "idastar")

    def check_values(self, values, result, beside):
        in_steps = any(r.counts != "reads" and (r.repeats or r.scanned) for r in beside)
        unit = "read" if result.counts == "reads" else "step" if in_steps else "cell"
        if "work" in values:
            assert number_in(values["work"]) == result.expanded and unit in values["work"]
        if "worse" in values:
            excess = 100 * (result.cost / self.lowest - 1) if self.lowest else None
            assert result not in self.best
            assert not excess or number_in(values["worse"]) == pytest.approx(excess, abs=1)
        if "saving" in values:
            other = self.named(values["other"])
            saved = 100 * (1 - result.expanded / other.expanded)
            assert number_in(values["saving"]) == pytest.approx(saved, abs=1) and saved > 0
            assert unit in values["saving"] and other in beside


def check_race(sentence, facts):
    results, best, won = facts.results, facts.best, facts.won
    is_contest = sum(result.counts == "expansions" for result in results) > 1
    key, values = parsed(without_scan(sentence, won if is_contest else []), "takeaway")
    routed = sorted((r for r in results if r.found), key=lambda r: r.cost)
    conditions = {
        "no_route": lambda: facts.lowest is None,
        "all_gave_up": lambda: facts.lowest is not None and not routed,
        "none_best": lambda: not best,
        "found": lambda: not (won and is_contest),
        "tie": lambda: len(won) > 1,
        "wins_by_luck": lambda: not facts.is_sure(won[0]) and facts.routes() > 1,
        "only_best": lambda: len(best) == 1,
        "wins_alone": lambda: len(won) == 1,
        "wins": lambda: all(
            r.expanded >= facts.named(values["other"]).expanded
            for r in best
            if r not in won and r.counts == "expansions"
        ),
    }
    assert conditions[key](), sentence
    if subjects := {"found": best, "none_best": routed[:1]}.get(key, won):
        facts.check_values(values, subjects[0], results)
    if names := values.get("names", values.get("name")):
        assert_names(names, [result.algorithm for result in subjects])
    if key in ("wins", "wins_alone", "only_best") and won[0].algorithm not in OWN:
        assert facts.is_sure(won[0]) or facts.routes() == 1, "a lucky win is not called one"
    return key


def check_close_up(sentence, facts, result, earlier):
    sentence = without_scan(sentence, [result] if facts.lowest is not None else [])
    key, values = parsed(sentence, "takeaway")
    solver, is_best = result.algorithm.partition(":")[0], result in facts.best
    graph, start = facts.graph, facts.maze.start

    def leaves_every_best_route():
        place = [str(cell) for cell in result.path].index(values["cell"].replace("\xa0", " "))
        left = [lowest_cost(graph, cell, facts.maze.goals) for cell in result.path]
        spent = [nx.path_weight(graph, result.path[: n + 1], "weight") for n in (place, place + 1)]
        return spent[0] + left[place] < facts.lowest + 1e-6 < spent[1] + left[place + 1]

    def rounds():
        return result.order.count(start)

    conditions = {
        "no_route": lambda: facts.lowest is None,
        "gave_up": lambda: facts.lowest is not None and not result.found,
        "beam_gave_up": lambda: facts.lowest is not None and not result.found and solver == "beam",
        "wrong_turn": leaves_every_best_route,
        "worse_overestimates": lambda: result.may_overestimate,
        "worse_inconsistent": lambda: result.inconsistent and not result.repeats,
        "worse_moves": lambda: result.moves == lowest_cost(graph, start, facts.maze.goals, None),
        "worse_h": lambda: solver in ("best-first", "beam"),
        "worse_dfs": lambda: solver == "dfs",
        "worse_beam": lambda: result.algorithm == "beam:width=1",
        "worse_plain": lambda: result.found,
        "lucky": lambda: is_best and not facts.is_sure(result) and facts.routes() > 1,
        "only_route": lambda: is_best and facts.routes() == 1,
        "rounds": lambda: is_best and number_in(values["n"]) == rounds(),
        "reopens": lambda: is_best and 0 < number_in(values["n"]) <= result.reopened,
        "best": lambda: is_best,
        "like_bfs": lambda: (
            facts.move_costs <= {1}
            and any(r.order == result.order for r in earlier if r.algorithm in ("bfs", "iddfs"))
        ),
        "guided": lambda: is_best and solver == "astar" and "Dijkstra" in values["other"],
        "spreads": lambda: facts.is_sure(result) and len(facts.move_costs) <= 1,
        "counts_cost": lambda: facts.is_sure(result),
    }
    assert conditions[key](), sentence
    assert values.get("name", NAMES[result.algorithm]) == NAMES[result.algorithm]
    facts.check_values(values, result, [result, *earlier] if key == "guided" else [result])
    return key


def check_conclusion(sentence, mazes):
    rows = list(zip(*(facts.results for facts in mazes), strict=True))
    always = [
        row
        for row in rows
        if all(r in facts.best or facts.lowest is None for r, facts in zip(row, mazes, strict=True))
    ]
    by_total = sorted(always, key=lambda row: sum(result.expanded for result in row))
    sentence = without_scan(sentence, by_total[0] if "the least" in sentence else [])
    key, values = parsed(sentence, "takeaway")
    routed = [facts.lowest is not None for facts in mazes]
    if key == "found":  # the same words as "always"
        key, values = "always", {**values, "where": values["best"].removeprefix("a best route ")}
    assert (key == "no_route") == (not any(routed)) and (key == "never") == (not always)
    if key != "no_route":
        assert values["where"] == ("on every maze" if all(routed) else "wherever there is one")
    if "names" in values:
        assert_names(values["names"], [row[0].algorithm for row in always])
    if key == "conclusion":
        first, second = (sum(result.expanded for result in row) for row in by_total[:2])
        assert first < second and values["name"] == NAMES[by_total[0][0].algorithm]
        assert "of these" in sentence and "reader" not in values["names"]
    return key


def random_maze(random, seed, of_blocks):
    size = random.choice([(1, 1), (4, 1), (3, 3), (6, 5), (6, 5), (9, 7), (9, 7)])
    goals = [(random.randrange(size[0]), size[1] - 1) for _ in range(random.choice([1, 1, 3]))]
    options = {"goal": goals, "diagonal": random.random() < 0.2}
    if of_blocks:
        costs = (np.random.default_rng(seed).random(size[::-1]) > 0.25) * random.choice([1, 2])
        for x, y in [(0, 0), *goals]:
            costs[y, x] = max(1, costs.max())
        return mr.Maze.from_array(costs, wall=0, **options)
    kinds = ["backtracker", "prim:loops=0.3", "random:terrain", "random:chance=0.25:solvable=no"]
    return mr.generate(random.choice(kinds), size=size, seed=seed, **options)


def checked_job(seed):
    """The phrases that the film used."""
    random = Random(seed)
    of_blocks = seed % 4 == 0
    mazes = [random_maze(random, seed + 1000 * n, of_blocks) for n in range(2)]
    choices = [name for name in NAMES if of_blocks or "jump" not in name]
    if any(maze._study.space.weighted for maze in mazes):  # it would be judged on its own terms
        choices.remove("reader:takes=grid")
    names = random.sample(choices, random.choice([1, 2, 2, 3, 4, 7]))
    layout = random.choice(["tour", "sequence"])
    clip = mr.video(mazes, [OWN.get(name, name) for name in names], layout=layout)
    report = clip.save("film.vtt", dry_run=True)
    sentences = iter(c.takeaway for c in report.outputs[0].chapters if "Generation" not in c.title)
    every = [Facts(maze, shown.results) for maze, shown in zip(mazes, report.mazes, strict=True)]
    used, has_race = set(), layout == "tour" and len(names) > 1
    for facts in every:
        if has_race:
            used.add(check_race(next(sentences), facts))
        for index, result in enumerate(facts.results):
            earlier = facts.results if has_race else facts.results[:index]
            used.add(check_close_up(next(sentences), facts, result, earlier))
    return used | {check_conclusion(next(sentences), every)}


def takeaways(clip):
    return [chapter.takeaway for chapter in clip.save("a.vtt", dry_run=True).outputs[0].chapters]


def checked_race(maze, names):
    algos = [OWN.get(name, name) for name in names]
    (sentence,) = takeaways(mr.video(maze, algos, layout="race"))
    return check_race(sentence, Facts(maze, mr.solve(maze, algos)))


def test_every_sentence_is_true_and_every_phrase_is_tried():
    used = set().union(*map(checked_job, range(110)))
    perfect = mr.generate("prim", size=9, seed=1)
    used.add(checked_race(perfect, ["quitter:takes=graph", "beam:width=1"]))
    used.add(checked_race(perfect, ["quitter:takes=graph", "astar", "reader:takes=grid"]))
    used.add(checked_race(perfect, ["quitter:takes=graph", "reader:takes=grid"]))
    catalogue = {key.partition(".")[2] for key in PHRASES if key.startswith("takeaway.")}
    catalogue = {key for key in catalogue if not re.fullmatch(APART, key)}
    assert catalogue - PARTS - used <= {"reopens", "worse_inconsistent"}  # the next test has these


def test_what_is_said_of_an_inconsistent_estimate():
    Path("mine.py").write_text("h = lambda cell, goal: 6 * (cell == (1, 0))")
    maze = mr.Maze.from_array([[1, 1, 0], [2, 1, 9]], wall=0)
    clip = mr.video(maze, "astar:heuristic=mine.py:h", layout="race")
    words = said_in(scene_of(clip))
    assert takeaways(clip) == ["A* h() reopens 1 cell, and finds a cheapest route after 6 steps."]
    assert "h is inconsistent" in words and "overestimate" not in words
    assert "From (1, 0) to (1, 1) its estimate falls by 6, but the move costs 1." in words
    maze = mr.Maze.from_array([[1, 1, 1, 1], [1, 5, 5, 1], [0, 0, 0, 99]], wall=0, start=(0, 1))
    assert takeaways(mr.video(maze, "astar:h=9", layout="race")) == [
        "A* h×9 has an inconsistent estimate and reopens no cell, so its route is 6% costlier."
    ]


def test_a_close_up_speaks_only_of_what_its_viewer_has_seen():
    Path("a.toml").write_text(
        """version = 1
        mazes = [{ size = "12x8", seed = 1 }, { name = "unseen" }]
        segments = [
          { name = "title", kind = "title" },
          { name = "bfs", kind = "close-up", algos = "bfs" },
          { name = "dijkstra", kind = "close-up", algos = "dijkstra" },
          { name = "astar", kind = "close-up", algos = "astar" },
          { name = "end", kind = "scoreboard", maze = "backtracker" },
        ]
        outputs = [
          { path = "all.vtt" },
          { path = "part.vtt", segments = ["title", "astar", "dijkstra", "end"] },
        ]"""
    )
    whole, part = (output.chapters for output in mr.render("a.toml", dry_run=True).outputs)
    assert "is breadth-first" in whole[2].takeaway and "than Dijkstra" in whole[3].takeaway
    assert not re.search("(?i)breadth|same|Dijkstra", part[1].takeaway)
    assert not re.search("(?i)breadth|same", part[2].takeaway + part[3].takeaway)

    clip = mr.video(mr.generate(seed=1), "bfs,dfs,astar", layout="sequence")
    assert not re.search(r"Depth|A\*", said_in(scene_of(clip, 1)))
    assert "Dijkstra" in said_in(scene_of(mr.video(default_mazes(7)[0], "dijkstra,astar"), 3))


def test_a_chase_mentions_a_detour_only_if_there_is_one():
    seen = set()
    for seed in range(1, 13):
        maze = mr.generate(size=(14, 9), seed=seed)
        clip = mr.chase(maze, enemies=1, enemy_speed=0.3)
        chase = clip.save(dry_run=True).mazes[0].chase
        left = nx.single_source_shortest_path_length(digraph(maze), maze.goals[0])
        moves = sum(a != b for a, b in zip(chase.hero, chase.hero[1:], strict=False))
        detours = moves > left[chase.hero[0]] - left[chase.hero[-1]]
        said = said_in(scene_of(mr.chase(maze, enemies=1, enemy_speed=0.3, duration=20)))
        assert ("leaves the shortest route" in said) == detours
        assert chase.outcome.replace("escaped", "escapes") in takeaways(clip)[0]
        seen.add(detours)
    assert seen == {True, False}


@pytest.mark.parametrize("seed", range(24))
def test_the_sentence_under_a_chart_has_the_charts_own_figures(seed):
    random = Random(seed)
    kinds = ["obstacles"] if seed % 3 == 0 else ["prim", "random", "random:chance=0.3:solvable=no"]
    generators = random.sample(kinds, min(len(kinds), random.choice([1, 2])))
    choices = ["astar", "bfs", "dfs", "dijkstra", "beam:width=1", "best-first"]
    algos = random.sample(choices, random.choice([1, 2, 3])) + ["astar:jump=true"] * (seed % 3 == 0)
    comparison = mr.compare(",".join(generators), algos, size=7, runs=5, seed=seed)
    rows, texts = comparison.rows(), texts_of(comparison._drawing.scene)
    board = comparison._board
    whole = board.segments[0].takeaway(comparison._records, load_language("en"))[0]
    sentence, _, unrouted = whole.partition(" In ")
    sentence, _, scans = sentence.partition(" It scans ")
    key, values = parsed(sentence, "survey")

    def column(algo, name, maze=None):
        return [r[name] for r in rows if r["algorithm"] == algo and maze in (None, r["maze"])]

    mazes = [(spec, seed + n) for spec in generators for n in range(5)]
    routed = sum(mr.solve(mr.generate(g, size=7, seed=s), "bfs")[0].found for g, s in mazes)
    assert (key == "no_route") == (not routed)
    if not routed:
        return
    assert (number_in(unrouted) if unrouted else 0) == len(mazes) - routed or key == "never"
    shares = {algo: column(algo, "optimal").count(True) / routed for algo in algos}
    surest = [algo for algo in algos if shares[algo] == max(shares.values())]
    assert (key in ("never", "most_often")) == (max(shares.values()) < 1)
    if key.startswith("quickest"):
        (winner,) = (algo for algo in surest if NAMES[algo] == values["name"])
        for maze in {row["maze"] for row in rows}:
            medians = [median(column(algo, "expanded", maze)) for algo in surest]
            assert sorted(medians)[0] == medians[surest.index(winner)] < sorted(medians)[1]
        assert ("n" in values) == (len(generators) == 1) and bool(scans) == ("jump" in winner)
        assert "n" not in values or any(text.split(" ")[0] == values["n"] for text in texts)
    elif key != "never":
        assert_names(values["name"], surest)
    if key == "most_often":
        assert number_in(values["percent"]) == pytest.approx(100 * shares[surest[0]], abs=1)
    gave_up = any(0 < len(mazes) - column(algo, "cost").count(None) < routed for algo in algos)
    assert any("gave up" in text for text in texts) == gave_up
