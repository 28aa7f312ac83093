"""A student who has only the exercise must arrive at the key."""

import math
import re
from collections import defaultdict
from itertools import count, product
from pathlib import Path

import numpy as np
import pytest
from by_hand import cell_name
from oracles import assert_tidy, reopening, tabled, texts_of

import mazerender as mr
from mazerender.frames.shapes import Text
from mazerender.spec.language import language_names

SQUARE = {"→": (1, 0), "↓": (0, 1), "←": (-1, 0), "↑": (0, -1), "E": (1, 0), "S": (0, 1)}
SQUARE |= {"W": (-1, 0), "N": (0, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1), "NE": (1, -1)}
HEX = {"E": 0, "SE": 60, "SW": 120, "W": 180, "NW": -120, "NE": -60}
FORMULAS = {
    "the columns plus the rows to the goal": lambda x, y: x + y,
    "the straight line to the goal": math.hypot,
    "the larger of the columns and the rows to the goal": max,
    "the distance to the goal with diagonals of √2 and no walls": (
        lambda x, y: abs(x - y) + math.sqrt(2) * min(x, y)
    ),
    "always 0": lambda x, y: 0,
}


def cell_named(text):
    return "ABCDEFGHIJKL".index(text[0]), int(text[1:]) - 1


class Student:
    """Knows the printed words and numbers, and which moves the walls allow. Nothing else."""

    def __init__(self, pages, maze):
        self.text = " ".join(text for page in pages for text in texts_of(page.scene))
        self.open = {cell: set(exits) for cell, exits in maze.to_graph().items()}
        view = pages[0].scene.views[0]
        cells = maze._study.maze.grid.points(np.arange(maze._study.maze.grid.count))
        self.centre = {tuple(cell): view.geometry.centre(i) for i, cell in enumerate(cells)}
        self.pitch, self.middle, self.corner = view.geometry.pitch, {}, {}
        for shape in view.look.markers(view.moment(0)):
            if isinstance(shape, Text):
                width = pages[0].style.typesetter.width(shape.text, shape.size, shape.bold)
                at = complex(shape.x + width / 2, shape.baseline)
                cell = min(self.centre, key=lambda cell: abs(self.centre[cell] - at))
                (self.middle if shape.bold else self.corner)[cell] = float(shape.text)
        self.start = cell_named(self.read(r"The start is (\w+)"))
        self.goals = list(map(cell_named, re.findall(r"[A-L]\d", self.read(r"goals? \w+ (.*?)\."))))
        self.clock, self.seen = count(), defaultdict(list)
        self.margin = float(self.read(r"differ by less than (\S+) are equal|$") or 1e-7)
        assert "Stop as soon as a goal is taken" in self.text

    def read(self, pattern):
        return re.search(pattern, self.text)[1]

    def chooses(self, **wordings):
        """Which of several rules is printed. Exactly one must be."""
        (found,) = (key for key, words in wordings.items() if words in self.text)
        return found

    def neighbours(self, cell):
        points = self.read(r"neighbours in the order ((?:(?:[→↓←↑]|[NESW]{1,2}\b) ?)+)").split()
        if self.chooses(plain="Examine the", reverse="add them in reverse") == "reverse":
            points.reverse()
        found = []
        for point, other in product(points, self.open[cell]):
            way = self.centre[other] - self.centre[cell]
            if len(points) == 6:
                is_there = abs(math.degrees(np.angle(way)) - HEX[point]) < 10
            else:
                is_there = (other[0] - cell[0], other[1] - cell[1]) == SQUARE[point]
            if is_there:
                found.append(other)
        assert len(found) == len(self.open[cell])
        return found

    def cost(self, cell, other):
        rule = self.chooses(
            one="Every move counts 1",
            ignored="counts every move as 1",
            straight="A straight move costs 1",
            corner="costs the number in the corner",
        )
        if rule in ("one", "ignored"):
            return 1
        cost = self.corner.get(other, 1) if rule == "corner" else 1
        if abs(self.centre[other] - self.centre[cell]) > 1.2 * self.pitch:
            assert "A diagonal move costs √2 times" in self.text
            return cost * math.sqrt(2)
        return cost

    def h(self, cell):
        formula = self.read(r"The estimate h is (.*?)\.(?: |$)")
        if formula == "the number in the middle of each cell":
            return self.middle[cell]
        factor = 1
        if scaled := re.fullmatch(r"(\S+) × \((.*)\)", formula):
            factor, formula = float(scaled[1]), scaled[2]
        if len(self.goals) > 1 and formula != "always 0":
            assert "the goal that gives the lowest h" in self.text
        return factor * min(self.distance(formula, cell, goal) for goal in self.goals)

    def distance(self, formula, cell, goal):
        if formula != "the fewest moves to the goal if there were no walls":
            return FORMULAS[formula](abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
        across = abs((self.centre[cell] - self.centre[goal]).real) / self.pitch
        rows = abs(cell[1] - goal[1])
        return rows + max(0, round(across - rows / 2))

    def value(self, measure, cell, cost):
        if measure == "moves":
            return cost
        if measure == "h":
            return self.evened(measure, self.h(cell))
        weight = float(self.read(r"g is (?:(\S+) × )?the cost so far") or 1)
        if measure == "g":
            return self.evened(measure, weight * cost)
        assert "f\xa0=\xa0g\xa0+\xa0h" in self.text
        return self.evened(measure, weight * cost + self.h(cell))

    def evened(self, measure, value):
        """An earlier value that counts as equal, or else this one."""
        for earlier in self.seen[measure]:
            if abs(earlier - value) < self.margin:
                return earlier
        self.seen[measure].append(value)
        return value

    def in_order(self, rule, cells):
        def key(cell):
            terms = []
            for measure, age in re.findall(r"lowest (\w)|(oldest|newest)", rule):
                if measure:
                    terms.append(self.value(measure, cell, self.g[cell]))
                else:
                    terms.append(self.age[cell] if age == "oldest" else -self.age[cell])
            return terms

        assert "oldest" in rule or "newest" in rule
        return sorted(cells, key=key)

    def begin(self):
        self.g, self.age = {self.start: 0}, {self.start: next(self.clock)}
        self.parent, self.waiting = {self.start: None}, [self.start]

    def add(self, cell, parent, cost, keeps_age=False):
        self.g[cell], self.parent[cell] = cost, parent
        if not keeps_age:
            self.age[cell] = next(self.clock)
        if cell not in self.waiting:
            self.waiting.append(cell)

    def meet(self, other, cell):
        cost = self.g[cell] + self.cost(cell, other)
        is_better = cost < self.g.get(other, math.inf) - 1e-7
        rule = self.chooses(
            once="is added only once",
            stack="that is met again moves to the top",
            renews="counts as newly added",
            keeps="keeps its age",
            limit="if it is within the limit",
        )
        if rule == "limit":
            value = self.value(self.read(r"The limit is on (\w+)"), other, cost)
            if value > self.limit:
                self.refused.append((value, other))
            elif is_better:
                self.add(other, cell, cost)
        elif other not in self.g or (rule == "stack" and other in self.waiting):
            self.add(other, cell, cost)
        elif rule in ("renews", "keeps") and is_better:
            if other in self.waiting:
                self.add(other, cell, cost, keeps_age=rule == "keeps")
            elif self.chooses(yes="reopens it", no="never added again") == "yes":
                self.add(other, cell, cost)

    def work(self):
        """The rows of the table, and the route."""
        rule, rows, layer = self.read(r"frontier in this order: (.*?)\."), [], []
        self.begin()
        self.refused = []
        if "The limit is on" in self.text:
            self.limit = self.value(self.read(r"The limit is on (\w+)"), self.start, 0)
        while self.waiting:
            cell = self.waiting.pop(0)
            for other in [] if cell in self.goals else self.neighbours(cell):
                self.meet(other, cell)
            if rule.startswith("layer by layer"):
                layer = layer[1:]
                rest = set(self.waiting) - set(layer)
                rest = self.in_order(self.read(r"sort the next \((.*?)\)"), rest)
                if not layer and cell not in self.goals:
                    layer, rest = rest[: int(self.read(r"keep its first (\d+)"))], []
                self.waiting = layer + rest
            else:
                self.waiting = self.in_order(rule, self.waiting)
            rows.append((cell_name(cell), list(map(cell_name, self.waiting))))
            if cell in self.goals:
                return rows, self.route_to(cell)
            beyond = [value for value, other in self.refused if other not in self.g]
            if not self.waiting and beyond:
                assert "refused and never added in the last round" in self.text
                self.limit, self.refused = min(beyond), []
                self.begin()
        return rows, None

    def route_to(self, cell):
        return [*self.route_to(self.parent[cell]), cell_name(cell)] if cell else []


def exercise_and_key(maze, algo, **options):
    pages = mr.explain(maze, algo, worksheet=True, **options)._drawings
    first = next(i for i, page in enumerate(pages) if i and page.scene.views)
    return pages[:first], pages[first:]


def answers(key):
    """The key's rows and its route, read off its pages."""
    rows, route, left = [], None, None
    for page in key:
        in_table = False
        for text in (shape for shape in page.scene.fixed if isinstance(shape, Text)):
            if text.text == "Step":
                in_table, left = True, text.x
            elif in_table and text.x == left:
                rows.append([])
            elif in_table and not text.bold:
                rows[-1] += re.findall(r"[A-L]\d", text.text)
    if found := re.search(r"Route: (.*?) \(", " ".join(texts_of(key[0].scene))):
        route = found[1].split()
    return [(took, waiting) for took, *waiting in rows], route


def random_maze(random, small):
    columns, rows = (4, 3) if small else (5, 4)
    kind = random.choice(["plain", "costs", "decimals", "hex"])
    goals = [(columns - 1, rows - 1), (columns - 1, 0)][: 1 + (random.random() < 0.3)]
    diagonal = bool(kind != "hex" and random.random() < 0.3)
    if kind in ("plain", "hex"):
        shape = "hex" if kind == "hex" else "square"
        return mr.generate(
            "random:chance=0.65:solvable=false",
            size=(columns, rows),
            seed=int(random.integers(1000)),
            shape=shape,
            diagonal=diagonal,
            goal=goals,
        )
    costs = random.integers(1, 4, (rows, columns)) / (1 if kind == "costs" else 20)
    return mr.Maze.from_array(costs, wall=0, start=(0, 0), goal=goals, diagonal=diagonal)


@pytest.mark.parametrize(
    "solver",
    [
        *["astar", "best-first", "bfs", "dfs", "dijkstra", "iddfs", "idastar", "beam:width=2"],
        *["astar:h=2.5:reopen", "astar:g=0.25", "astar:g=3:h=0", "astar:heuristic=euclidean"],
        *["astar:heuristic=OWN", "astar:heuristic=OWN:reopen=false", "idastar:heuristic=OWN"],
    ],
)
def test_the_printed_rules_fix_the_key(solver):
    for seed in range(12):
        random = np.random.default_rng([seed, *solver.encode()])
        maze = random_maze(random, small=solver.startswith("id"))
        own = tabled({cell: random.integers(8) for cell in maze.to_graph()})
        order = random.choice(["", ":order=URDL", ":order=LURD"])
        algo = f"{solver.replace('OWN', own)}{order}:tie={['h', 'oldest', 'newest'][seed % 3]}"
        exercise, key = exercise_and_key(maze, algo)
        assert Student(exercise, maze).work() == answers(key), (seed, algo)


@pytest.mark.parametrize("formula", ["abs(x - y) + 2**0.5 * min(x, y)", "(x * x + y * y) ** 0.5"])
@pytest.mark.parametrize("solver", ["astar", "idastar"])
def test_an_estimate_that_is_printed_rounded_still_fixes_the_key(solver, formula):
    Path("mine.py").write_text(
        f"def h(a, b):\n    x, y = abs(a[0] - b[0]), abs(a[1] - b[1])\n    return {formula}"
    )
    for seed in range(8):
        size = (8, 5) if solver == "astar" else (5, 4)
        maze = mr.generate("obstacles", size=size, seed=seed, diagonal=True)
        exercise, key = exercise_and_key(maze, f"{solver}:heuristic=mine.py:h")
        assert Student(exercise, maze).work() == answers(key), seed


def test_best_first_keeps_a_cells_age_and_astar_renews_it():
    maze = mr.generate("random:chance=1", size=(3, 3), seed=1, terrain=True)
    for algo, words in ("astar", "counts as newly added"), ("best-first", "keeps its age"):
        assert words in Student(exercise_and_key(maze, algo)[0], maze).text


def test_a_reopened_cell_is_in_the_rules_and_the_key():
    maze, algo = reopening(1, size=(5, 4))
    exercise, key = exercise_and_key(maze, algo)
    rows, route = Student(exercise, maze).work()
    assert (rows, route) == answers(key)
    assert len(dict(rows)) < len(rows)


def test_the_rules_speak_only_of_moves_that_there_are():
    for terrain, diagonal in product([False, True], repeat=2):
        maze = mr.generate("obstacles", size=(8, 5), seed=3, terrain=terrain, diagonal=diagonal)
        text = Student(exercise_and_key(maze, "astar")[0], maze).text
        assert ("diagonal" in text, "number in the corner" in text) == (diagonal, terrain)


def test_only_the_key_has_the_seed():
    exercise, key = exercise_and_key(mr.generate("obstacles", size=(8, 5), seed=4711), "astar")
    assert not any("4711" in text for page in exercise for text in texts_of(page.scene))
    assert any("seed 4711" in text for text in texts_of(key[0].scene))


def test_a_keys_numbers_stay_whole_and_differ_where_they_differ():
    maze = mr.Maze.from_array(np.full((4, 5), 125.25), wall=0, diagonal=True)
    _, key = exercise_and_key(maze, "astar")
    assert f"{125.25 * (1 + 3 * math.sqrt(2)):.2f}" in texts_of(key[0].scene)

    close = tabled({(1, 0): 1.0004, (0, 1): 1.0001})
    example = mr.explain(mr.Maze.from_array(np.ones((2, 2)), wall=0), f"astar:heuristic={close}")
    assert "Next is A2: its f of 2.0001 is the lowest" in example.sentences[1]
    slide = example._drawings[1]
    view = slide.scene.views[0]
    in_cells = view.look.markers(view.moment(slide.frame))
    for texts in texts_of(slide.scene, 1), [getattr(shape, "text", "") for shape in in_cells]:
        assert {"2.0001", "2.0004"} <= set(texts)


@pytest.mark.parametrize("language", language_names())
@pytest.mark.parametrize("options", [{"shape": "hex"}, {"diagonal": True, "terrain": True}])
def test_worksheets_are_tidy_with_slanted_moves(language, options):
    maze = mr.generate("random:chance=0.7", size=(5, 4), seed=2, **options)
    for page in mr.explain(maze, "astar,beam", worksheet=True, language=language)._drawings:
        assert_tidy(page.scene, page.size, page.style.typesetter, [0])
