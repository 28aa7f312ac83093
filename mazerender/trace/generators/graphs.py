"""Random graphs to teach with: no edges cross, the estimates are consistent, the solvers differ."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise
from random import Random
from string import ascii_uppercase

from mazerender.graphs.named_graph import Adjacency, NamedGraph, named_graph
from mazerender.graphs.names import NameFinder
from mazerender.graphs.readers.ends import given_goals, given_start
from mazerender.spec.entries import Solvers
from mazerender.spec.tables import MazeSpec
from mazerender.trace.diagnosis import CostsToGoal
from mazerender.trace.study import Study

_SOLVERS = Solvers.parse("astar,dijkstra,best-first,bfs,dfs")
_MOST_TRIES = 400
_MOST_NODES_TRIED = 20_000  # over all tries
_ASPECT = 1.5  # columns for each row
_TAPER = 3  # the most rows that a column has beyond the one before
_PICTURE_ASPECT = 2
_HIGHEST_COST = 9
_CHANCE_OF_UPRIGHT_EDGE = 0.6
_CHANCE_OF_SKIPPING_AN_EDGE = 0.25
_JITTER = 0.1  # of a position, in columns


def telling_graph(spec: MazeSpec, nodes: int, chosen: bool) -> NamedGraph:
    """Return the first graph of the seed that teaches every lesson, or else the best of many.

    Unless it is to be `chosen`, return the very first, which is fair to all the solvers.
    """
    random = Random(spec.seed)
    if not chosen:
        return _random_graph(random, nodes, spec)
    best_graph, most_lessons = None, -1
    for _ in range(min(_MOST_TRIES, _MOST_NODES_TRIED // nodes)):
        graph = _random_graph(random, nodes, spec)
        lessons = _lessons(Study(spec, graph))
        if all(lessons):
            return graph
        if sum(lessons) > most_lessons:
            best_graph, most_lessons = graph, sum(lessons)
    assert best_graph
    return best_graph


def _lessons(study: Study) -> list[bool]:
    """Return, for each thing that a course would like to show, whether this graph shows it."""
    runs = [study.run(solver, frontiers=0) for solver in _SOLVERS]
    astar, dijkstra, best_first, bfs, _ = runs
    orders = {tuple(run.search.order.tolist()) for run in runs}
    return [
        len(astar.search.revisions) > 0,  # it finds a better way to a node that waits
        len(dijkstra.search.revisions) > 0,
        astar.search.steps < dijkstra.search.steps,
        not best_first.optimal,
        not bfs.optimal,
        len(orders) == len(runs),
    ]


def _random_graph(random: Random, node_count: int, spec: MazeSpec) -> NamedGraph:
    """Return a graph whose nodes stand in columns, from S on the left to G on the right."""
    columns = _columns(random, node_count)
    costs: dict[str, dict[str, float]] = {name: {} for column in columns for name in column}
    for tail, head in _edges(random, columns):
        costs[tail][head] = random.randint(1, _HIGHEST_COST)
        if not spec.directed:
            costs[head][tail] = costs[tail][head]

    finder = NameFinder(costs)
    start = given_start(spec, finder) or "S"
    goals = given_goals(spec, finder) or ["G"]
    graph = named_graph(costs, start, goals, positions=_positions(random, columns))
    # True costs are consistent estimates for any graph whose edges cost at least as much.
    cheaper_graph = named_graph(_discounted(random, costs), start, goals)
    estimates = CostsToGoal(cheaper_graph).costs()
    estimates[estimates == math.inf] = _HIGHEST_COST * node_count  # no way leads from there
    return replace(graph, given_estimates=estimates)


def _discounted(random: Random, costs: Adjacency) -> Adjacency:
    """Return the same moves, each at a random cost from 1 up to its own."""
    return {
        tail: {head: random.randint(1, int(cost)) for head, cost in neighbours.items()}
        for tail, neighbours in costs.items()
    }


def _columns(random: Random, node_count: int) -> list[list[str]]:
    """Return the names of the nodes in each column. S and G have one to themselves."""
    names = _inner_names()
    inner_columns = [list(islice(names, height)) for height in _heights(random, node_count - 2)]
    return [["S"], *inner_columns, ["G"]]


def _heights(random: Random, node_count: int) -> list[int]:
    """Share the nodes out over columns, which get shorter towards both ends."""
    most_rows = max(2, round(math.sqrt(node_count / _ASPECT))) + random.randint(0, 1)
    heights: list[int] = []
    while sum(heights) < node_count or len(heights) < 2:
        columns = len(heights) + 1
        heights = [min(most_rows, _TAPER * (i + 1), _TAPER * (columns - i)) for i in range(columns)]
    while sum(heights) > node_count:
        tallest = [i for i, height in enumerate(heights) if height == max(heights)]
        heights[random.choice(tallest)] -= 1
    return heights


def _inner_names() -> Iterator[str]:
    """Yield the letters but S and G, and then A2, B2 and so on."""
    letters = [letter for letter in ascii_uppercase if letter not in "SG"]
    yield from letters
    for number in count(2):
        yield from (f"{letter}{number}" for letter in letters)


def _edges(random: Random, columns: list[list[str]]) -> Iterator[tuple[str, str]]:
    """Yield edges from each column to the next, and some between neighbours in a column."""
    for left, right in pairwise(columns):
        yield from _edges_between(random, left, right)
    for column in columns:
        for upper, lower in pairwise(column):
            if random.random() < _CHANCE_OF_UPRIGHT_EDGE:
                yield random.choice([(upper, lower), (lower, upper)])


def _edges_between(
    random: Random, left: Sequence[str], right: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """Join two columns from top to bottom, as a zip does. Each node gets an edge; none cross."""
    i = j = 0
    yield left[i], right[j]
    while i + 1 < len(left) or j + 1 < len(right):
        # The side that is further from its end moves on. If the two are level, chance decides.
        lead_of_left = (i + 0.5) / len(left) - (j + 0.5) / len(right)
        left_can_move, right_can_move = i + 1 < len(left), j + 1 < len(right)
        left_is_due = lead_of_left < 0 or (lead_of_left == 0 and random.random() < 0.5)
        if left_can_move and right_can_move and random.random() < _CHANCE_OF_SKIPPING_AN_EDGE:
            i += 1
            j += 1
        elif left_can_move and (left_is_due or not right_can_move):
            i += 1
        else:
            j += 1
        yield left[i], right[j]


def _positions(random: Random, columns: list[list[str]]) -> dict[str, complex]:
    """Return a position for each node, a little off its place in its column."""
    most_rows = max(map(len, columns))
    row_height = (len(columns) - 1) / (most_rows - 1) / _PICTURE_ASPECT
    positions = {}
    for x, column in enumerate(columns):
        for row, name in enumerate(column):
            y = ((len(column) - 1) / 2 - row) * row_height
            jitter = complex(random.uniform(-1, 1), random.uniform(-1, 1)) * _JITTER
            positions[name] = complex(x, y) + jitter
    return positions
