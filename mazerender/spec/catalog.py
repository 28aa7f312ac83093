"""The generators and solvers on offer. To add one, write its function and add a line here.

Its name, rule and idea are phrases, in spec/languages.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from mazerender import limits
from mazerender.spec.values import (
    Code,
    compass_order,
    flag,
    number_within,
    one_of,
    short_text,
    whole_within,
)

Subject = Literal["maze", "graph", "streets"]


class Setting(NamedTuple):
    default: Any
    parse: Callable[[str], Any]
    meaning: str


class Algorithm(NamedTuple):
    code: str  # module:function, by name so that listing the catalog imports nothing
    settings: Mapping[str, Setting] = {}
    aliases: tuple[str, ...] = ()
    in_all: bool = True
    frontier: Literal["queue", "stack", "priority", "beam"] = "priority"  # of a solver
    deepens: bool = False  # whether a solver searches in rounds
    walks: bool = False  # whether a generator's time grows with the square of the longer side
    most_cells: int = limits.CELLS
    rectangular: bool = False  # whether a generator needs a whole square grid
    makes: Subject = "maze"  # of a generator

    @property
    def suits_any_grid(self) -> bool:
        return self.makes == "maze" and not self.rectangular


HEURISTICS = {
    "auto": "the closest estimate that never overestimates, or a graph's own table",
    "manhattan": "columns plus rows",
    "euclidean": "the straight line",
    "octile": "eight-way moves, diagonals at 1.414 (alias: diagonal)",
    "chebyshev": "the larger of columns and rows",
    "zero": "no estimate",
}


def _heuristic(text: str) -> str | Code:
    """Read a user's function, such as mine.py:h, or else the name of a built-in heuristic."""
    return Code.parse(text) or one_of(HEURISTICS, text, diagonal="octile")


_HEURISTIC = {"heuristic": Setting("auto", _heuristic, "the estimate, h; or yours, as mine.py:h")}
_BOTH_WAYS = {"bidirectional": Setting(False, flag, "search from the goal too")}
NAMED = {"name": Setting("", short_text, "the title on screen")}
OF_OWN_SOLVERS = NAMED | {
    "takes": Setting("", partial(one_of, ("graph", "grid", "problem", "networkx")), "its signature")
}
_CONVENTIONS = {
    "order": Setting("", compass_order, "of the neighbours, as in URDL; by default RDLU"),
    "tie": Setting(
        "",
        partial(one_of, ("h", "oldest", "newest", "name")),
        "h, oldest, newest or name; by default h, and on a graph name",
    ),
    **NAMED,
}
_DEPTH_FIRST = _CONVENTIONS | {
    "order": Setting("DRUL", compass_order, "preference among down, right, up and left")
}

SOLVERS = {
    "astar": Algorithm(
        "textbook:astar",
        {
            "g": Setting(1.0, partial(number_within, 0, 1000), "weight of the cost so far"),
            "h": Setting(1.0, partial(number_within, 0, 1000), "weight of the estimate"),
            **_HEURISTIC,
            **_BOTH_WAYS,
            "jump": Setting(False, flag, "jump point search, on uniform block grids"),
            "reopen": Setting(
                None, flag, "take a cell again if it gets cheaper; on for your h or table"
            ),
            **_CONVENTIONS,
        },
        aliases=("a*",),
    ),
    "best-first": Algorithm(
        "textbook:best_first",
        _HEURISTIC | _BOTH_WAYS | _CONVENTIONS,
        aliases=("greedy", "greedy-best-first", "gbfs"),
    ),
    "bfs": Algorithm(
        "textbook:breadth_first",
        _BOTH_WAYS | _CONVENTIONS,
        aliases=("breadth-first",),
        frontier="queue",
    ),
    "dfs": Algorithm(
        "textbook:depth_first", _DEPTH_FIRST, aliases=("depth-first",), frontier="stack"
    ),
    "dijkstra": Algorithm(
        "textbook:dijkstra", _BOTH_WAYS | _CONVENTIONS, aliases=("ucs", "uniform-cost", "dijkstras")
    ),
    "iddfs": Algorithm(
        "textbook:iterative_deepening",
        _DEPTH_FIRST,
        aliases=("ids", "iterative-deepening"),
        in_all=False,
        frontier="stack",
        deepens=True,
    ),
    "idastar": Algorithm(
        "textbook:ida_star",
        _HEURISTIC | _DEPTH_FIRST,
        aliases=("ida*",),
        in_all=False,
        frontier="stack",
        deepens=True,
    ),
    "beam": Algorithm(
        "textbook:beam",
        {
            "width": Setting(3, partial(whole_within, 1, limits.CELLS), "cells kept of each layer"),
            **_HEURISTIC,
            **_CONVENTIONS,
        },
        in_all=False,
        frontier="beam",
    ),
}

# Every generator has these settings.
OF_ANY_MAZE = {
    "loops": Setting(0.0, partial(number_within, 0, 1), "share of the remaining walls to open"),
    "terrain": Setting(False, flag, "as --terrain, for this maze alone"),
    "ends": Setting("corners", partial(one_of, ("corners", "inner")), "where start and goal lie"),
}

_SOLVABLE = {"solvable": Setting(True, flag, "generate again until there is a route")}

GENERATORS = {
    "backtracker": Algorithm(
        "growing:backtracker", OF_ANY_MAZE, aliases=("recursive-backtracker", "dfs")
    ),
    "random": Algorithm(
        "scatter:random_walls",
        {
            "chance": Setting(0.45, partial(number_within, 0, 1), "probability that a wall falls"),
            **_SOLVABLE,
            **OF_ANY_MAZE,
        },
    ),
    "kruskal": Algorithm("merging:kruskal", OF_ANY_MAZE, aliases=("kruskals",)),
    "prim": Algorithm("growing:prim", OF_ANY_MAZE, aliases=("prims",)),
    "wilson": Algorithm("walks:wilson", OF_ANY_MAZE, aliases=("wilsons",), walks=True),
    "aldous-broder": Algorithm(
        "walks:aldous_broder", OF_ANY_MAZE, walks=True, most_cells=limits.WALK_CELLS
    ),
    "hunt-and-kill": Algorithm("growing:hunt_and_kill", OF_ANY_MAZE),
    "growing-tree": Algorithm(
        "growing:growing_tree",
        {
            "newest": Setting(
                0.75, partial(number_within, 0, 1), "probability of taking the newest cell"
            ),
            **OF_ANY_MAZE,
        },
    ),
    "eller": Algorithm("merging:eller", OF_ANY_MAZE, aliases=("ellers",), rectangular=True),
    "sidewinder": Algorithm("rectangular:sidewinder", OF_ANY_MAZE, rectangular=True),
    "binary-tree": Algorithm("rectangular:binary_tree", OF_ANY_MAZE, rectangular=True),
    "division": Algorithm(
        "rectangular:division", OF_ANY_MAZE, aliases=("recursive-division",), rectangular=True
    ),
    "obstacles": Algorithm(
        "obstacles:obstacles",
        {
            **_SOLVABLE,
            "terrain": OF_ANY_MAZE["terrain"],
            "ends": OF_ANY_MAZE["ends"]._replace(default="inner"),
        },
        in_all=False,
    ),
    "graph": Algorithm(
        "graphs:telling_graph",
        {
            "nodes": Setting(8, partial(whole_within, 5, limits.GENERATED_NODES), "how many"),
            "chosen": Setting(True, flag, "try until best-first and BFS miss the best route"),
        },
        in_all=False,
        makes="graph",
    ),
    "town": Algorithm(
        "town:town",
        {
            "junctions": Setting(
                4000, partial(whole_within, 100, limits.TOWN_JUNCTIONS), "about how many"
            )
        },
        in_all=False,
        makes="streets",
    ),
}
