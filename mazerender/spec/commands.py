"""The defaults of each command that draws, which its twin in the API shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

DEFAULT_GENERATOR = "backtracker:loops=0.15"
# Loops let the routes differ, terrain parts breadth-first from Dijkstra, and ends that lie inside
# show the shape of each search.
TELLING_MAZES = "backtracker:loops=0.15:ends=inner,random:terrain:ends=inner"
VIDEO = {"resolution": (1920, 1080), "fps": 30}
LOOP = {"resolution": (960, 540), "fps": 25}


class Command(NamedTuple):
    file: str  # the default name, in which {layout} stands for the layout
    defaults: Mapping[str, Any]
    generator: str = DEFAULT_GENERATOR

    @property
    def is_still(self) -> bool:
        return "at" in self.defaults


COMMANDS = {
    "video": Command("{layout}.mp4", {"layout": "tour", **VIDEO}, TELLING_MAZES),
    "gif": Command("{layout}.gif", {"layout": "race", **LOOP}),
    "chase": Command("chase.mp4", {"layout": "chase", **VIDEO}),
    "snapshot": Command("snapshot.png", {"layout": "race", "at": "end"}),
}


def size_for(resolution: tuple[int, int] | None) -> tuple[int, int]:
    """The default maze stands upright in an upright frame."""
    return (24, 36) if resolution and resolution[1] > resolution[0] else (36, 24)
