"""The generators and solvers on offer. To add one, write its function and add a line here."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mazerender.spec.values import compass_order, flag, number_within, one_of


class Setting(NamedTuple):
    default: Any
    parse: Callable[[str], Any]
    meaning: str


class Algorithm(NamedTuple):
    title: str
    rule: str  # a few words, for a panel's heading
    idea: str  # a sentence, for a close-up
    code: str  # module:function, by name so that listing the catalog imports nothing
    settings: Mapping[str, Setting] = {}
    aliases: tuple[str, ...] = ()
    active: str = ""  # what a generator's highlighted cells are
    rectangular: bool = False  # whether a generator needs a whole square grid


HEURISTICS = {
    "auto": "the closest estimate that never overestimates on the maze at hand",
    "manhattan": "columns plus rows",
    "euclidean": "the straight line",
    "octile": "eight-way moves, diagonals at 1.414 (alias: diagonal)",
    "chebyshev": "the larger of columns and rows",
    "zero": "no estimate",
}

_HEURISTIC = {
    "heuristic": Setting("auto", one_of(HEURISTICS, diagonal="octile"), "the estimate, h")
}
_BOTH_WAYS = {"bidirectional": Setting(False, flag, "search from the goal too")}

SOLVERS = {
    "astar": Algorithm(
        "A*",
        "lowest g + h",
        "Takes the cell with the lowest cost so far (g) plus estimate to the goal (h).",
        "textbook:astar",
        {
            "g": Setting(1.0, number_within(0, 1000), "weight of the cost so far"),
            "h": Setting(1.0, number_within(0, 1000), "weight of the estimate"),
            **_HEURISTIC,
            **_BOTH_WAYS,
            "jump": Setting(False, flag, "jump point search, on uniform block grids"),
        },
        aliases=("a*",),
    ),
    "best-first": Algorithm(
        "Best-first",
        "lowest h",
        "Takes the cell that looks nearest to the goal (h), whatever it cost to get there.",
        "textbook:best_first",
        {**_HEURISTIC, **_BOTH_WAYS},
        aliases=("greedy", "greedy-best-first", "gbfs"),
    ),
    "bfs": Algorithm(
        "Breadth-first",
        "oldest first",
        "Takes the cell that has waited longest, so it spreads one move at a time.",
        "textbook:breadth_first",
        _BOTH_WAYS,
        aliases=("breadth-first",),
    ),
    "dfs": Algorithm(
        "Depth-first",
        "newest first",
        "Takes the cell it found last, and backs up only at a dead end.",
        "textbook:depth_first",
        {"order": Setting("DRUL", compass_order, "preference among down, right, up and left")},
        aliases=("depth-first",),
    ),
    "dijkstra": Algorithm(
        "Dijkstra",
        "lowest g",
        "Takes the cell with the lowest cost so far (g), and has no idea where the goal is.",
        "textbook:dijkstra",
        _BOTH_WAYS,
        aliases=("ucs", "uniform-cost", "dijkstras"),
    ),
}

_LOOPS = {"loops": Setting(0.0, number_within(0, 1), "share of the remaining walls to open")}

GENERATORS = {
    "backtracker": Algorithm(
        "Backtracker",
        "dig on, back up",
        "Knocks through to a random unvisited neighbour, and backs up at a dead end.",
        "growing:backtracker",
        _LOOPS,
        aliases=("recursive-backtracker", "dfs"),
        active="stack",
    ),
    "random": Algorithm(
        "Random",
        "walls fall by chance",
        "Visits the cells in reading order, and lets each of their walls fall by chance.",
        "scatter:random_walls",
        {
            "chance": Setting(0.45, number_within(0, 1), "probability that a wall falls"),
            "solvable": Setting(True, flag, "generate again until there is a route"),
            **_LOOPS,
        },
    ),
    "kruskal": Algorithm(
        "Kruskal",
        "sets merge",
        "Takes the walls in random order, and opens each one that parts two sets.",
        "merging:kruskal",
        _LOOPS,
        aliases=("kruskals",),
    ),
    "prim": Algorithm(
        "Prim",
        "any frontier cell",
        "Joins a random cell of the frontier to the maze.",
        "growing:prim",
        _LOOPS,
        aliases=("prims",),
    ),
    "wilson": Algorithm(
        "Wilson",
        "loop-erased walks",
        "Walks at random until it meets the maze, and erases every loop that it makes.",
        "walks:wilson",
        _LOOPS,
        aliases=("wilsons",),
        active="walk",
    ),
    "aldous-broder": Algorithm(
        "Aldous-Broder",
        "one long walk",
        "Wanders at random, and opens a wall whenever it enters a new cell.",
        "walks:aldous_broder",
        _LOOPS,
    ),
    "hunt-and-kill": Algorithm(
        "Hunt-and-kill",
        "walk, then scan",
        "Walks until it is stuck, then scans the rows for a new cell beside the maze.",
        "growing:hunt_and_kill",
        _LOOPS,
        active="walk",
    ),
    "growing-tree": Algorithm(
        "Growing tree",
        "newest or any",
        "Grows from the newest live cell, or now and then from a random one.",
        "growing:growing_tree",
        {
            "newest": Setting(0.75, number_within(0, 1), "probability of taking the newest cell"),
            **_LOOPS,
        },
        active="live cells",
    ),
    "eller": Algorithm(
        "Eller",
        "row by row",
        "Merges sets along one row, then carries each of them down into the next.",
        "merging:eller",
        _LOOPS,
        aliases=("ellers",),
        rectangular=True,
    ),
    "sidewinder": Algorithm(
        "Sidewinder",
        "east, then north",
        "Runs east for a while, then opens one cell of the run to the north.",
        "rectangular:sidewinder",
        _LOOPS,
        active="run",
        rectangular=True,
    ),
    "binary-tree": Algorithm(
        "Binary tree",
        "north or west",
        "Lets each cell open its wall to the north or to the west.",
        "rectangular:binary_tree",
        _LOOPS,
        rectangular=True,
    ),
    "division": Algorithm(
        "Division",
        "walls go up",
        "Builds a wall with one door across a room, then does the same in both halves.",
        "rectangular:division",
        _LOOPS,
        aliases=("recursive-division",),
        rectangular=True,
    ),
}
