"""Side-by-side videos, GIFs and stills of maze generation and pathfinding.

>>> import mazerender as mr
>>> maze = mr.generate("backtracker:loops=0.15", size=(36, 24), seed=7)
>>> mr.gif(maze, algos=["astar", "bfs"]).save("race.gif")  # doctest: +SKIP
"""

from typing import TYPE_CHECKING

from mazerender.errors import InputError, MazerenderError, RenderError, SolverError

__version__ = "0.1.0"
__all__ = [
    "Chapter",
    "Clip",
    "Graph",
    "InputError",
    "Maze",
    "MazerenderError",
    "RenderError",
    "Report",
    "Result",
    "SolverError",
    "Still",
    "chase",
    "demo",
    "generate",
    "gif",
    "load",
    "render",
    "snapshot",
    "solve",
    "still",
    "video",
]

if TYPE_CHECKING:
    from mazerender.api.names import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Load numpy and Pillow only once something needs them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from mazerender.api import names

        return getattr(names, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
