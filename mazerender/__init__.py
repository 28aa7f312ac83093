"""Side-by-side videos, GIFs and stills of maze generation and pathfinding.

>>> import mazerender as mr
>>> maze = mr.generate("backtracker:loops=0.15", size=(36, 24), seed=7)
>>> mr.gif(maze, algos=["astar", "bfs"]).save("race.gif")  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mazerender.errors import InputError, MazerenderError, RenderError, SolverError
from mazerender.version import __version__ as __version__

__all__ = [
    "Chapter",
    "Clip",
    "Comparison",
    "Explanation",
    "Graph",
    "Grid",
    "InputError",
    "Maze",
    "MazerenderError",
    "RenderError",
    "Report",
    "Result",
    "SolverError",
    "Still",
    "chase",
    "compare",
    "demo",
    "explain",
    "generate",
    "gif",
    "graph",
    "load",
    "render",
    "snapshot",
    "solve",
    "solver",
    "still",
    "streets",
    "video",
]

if TYPE_CHECKING:
    from mazerender.api.comparing import Comparison, compare
    from mazerender.api.mazes import Maze, generate, graph, load, solve, solver, streets
    from mazerender.api.pictures import (
        Clip,
        Explanation,
        Still,
        chase,
        explain,
        gif,
        snapshot,
        still,
        video,
    )
    from mazerender.api.storyboards import demo, render
    from mazerender.jobs.report import Report, Result
    from mazerender.timeline.chapters import Chapter
    from mazerender.trace.own.generator import Grid
    from mazerender.trace.own.offers.graph import Graph
else:
    _HOMES = {
        "api.comparing": ["Comparison", "compare"],
        "api.mazes": ["Maze", "generate", "graph", "load", "solve", "solver", "streets"],
        "api.pictures": [
            "Clip",
            "Explanation",
            "Still",
            "chase",
            "explain",
            "gif",
            "snapshot",
            "still",
            "video",
        ],
        "api.storyboards": ["demo", "render"],
        "jobs.report": ["Report", "Result"],
        "timeline.chapters": ["Chapter"],
        "trace.own.offers.graph": ["Graph"],
        "trace.own.generator": ["Grid"],
    }

    def __getattr__(name: str) -> object:
        """Load numpy and Pillow only once something needs them."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"mazerender.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
