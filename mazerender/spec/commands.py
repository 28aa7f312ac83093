"""The defaults of each command that draws, which its twin in the API shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mazerender.spec.defaults import EXPLAINED_SOLVER, SIZE, SOLVERS

DEFAULT_GENERATOR = "backtracker:loops=0.15"
# Loops let the routes differ, terrain parts breadth-first from Dijkstra, and ends that lie inside
# show the shape of each search.
TELLING_MAZES = "backtracker:loops=0.15:ends=inner,random:terrain:ends=inner"
VIDEO = {"resolution": (1920, 1080), "fps": 30}
LOOP = {"resolution": (960, 540), "fps": 25}
FILM_KINDS = ("video", "loop", "frames", "text")


class Command(NamedTuple):
    file: str  # the default name, in which {layout} stands for the layout
    defaults: Mapping[str, Any]
    kinds: tuple[str, ...] = FILM_KINDS  # of format
    generator: str = DEFAULT_GENERATOR
    size: tuple[int, int] = SIZE
    seed: int | None = None  # of its own generator, where the default maze is always the same
    solvers: str = SOLVERS  # what its layout runs where none are named


COMMANDS = {
    "video": Command("{layout}.mp4", {"layout": "tour", **VIDEO}, generator=TELLING_MAZES),
    "gif": Command("{layout}.gif", {"layout": "race", **LOOP}),
    "chase": Command("chase.mp4", {"layout": "chase", **VIDEO}),
    "snapshot": Command("snapshot.png", {"layout": "race", "at": "end"}, ("still",)),
    "compare": Command("compare.png", {"layout": "compare"}, ("still", "sheet")),
    "explain": Command(
        "explain.pdf",
        {"layout": "explain", "theme": "light"},
        kinds=(*FILM_KINDS, "still", "sheet"),
        generator="obstacles",
        size=(8, 5),
        seed=7,
        solvers=EXPLAINED_SOLVER,
    ),
}
