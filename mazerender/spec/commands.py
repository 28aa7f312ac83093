"""The defaults of each command that draws, which its twin in the API shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

DEFAULT_GENERATOR = "backtracker:loops=0.15"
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
    "video": Command("{layout}.mp4", {"layout": "tour", **VIDEO}, "backtracker,random"),
    "gif": Command("{layout}.gif", {"layout": "race", **LOOP}),
    "chase": Command("chase.mp4", {"layout": "chase", **VIDEO}),
    "snapshot": Command("snapshot.png", {"layout": "race", "at": "end"}),
}
