"""A search that a program in any language wrote down, one JSON event a line."""

import json
from pathlib import Path

import numpy as np

from mazerender import inputs, limits
from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.space import Space
from mazerender.trace.own.witness import checked_route, step_limit, witnessed
from mazerender.trace.search import Search

_EVENTS = '{"expand": [x, y]}, {"discover": [x, y]} or {"path": [[x, y], ...]}, or with names'


def recorded_search(path: Path, space: Space) -> Search:
    """Read a file of events, one on each line, and return the search that they describe."""
    recording = _Recording(space, path.name)
    for number, line in enumerate(inputs.read_text(path).splitlines(), 1):
        if not line.strip():
            continue
        try:
            recording.add(line)
        except InputError as error:
            raise InputError(f"{path} line {number}: {error}") from None
        except (ValueError, RecursionError):
            raise InputError(f"{path} line {number}: not JSON; expected {_EVENTS}") from None
    if not (recording.order or recording.has_ended):
        raise InputError(f"{path} has no steps; write one event a line: {_EVENTS}")
    # Events that discover a cell are optional. Without any, they are worked out from the steps.
    has_discoveries = (recording.discovered != NEVER).any()
    discovered = recording.discovered if has_discoveries else None
    return witnessed(space, recording.order, recording.route, discovered)


class _Recording:
    def __init__(self, space: Space, name: str) -> None:
        self._space = space
        self._name = name
        self.order: list[int] = []
        self.discovered = np.full(space.count, NEVER, np.int32)
        self.route: Array | None = None
        self.has_ended = False

    def add(self, line: str) -> None:
        """Take in the event on one line: a cell expanded, a cell discovered, or the final path."""
        space = self._space
        if self.has_ended:
            raise InputError("the path has ended the search; keep one search in a file")
        match json.loads(line):
            case {"expand": place}:
                self.order.append(space.cell_at(place))
                limits.check(len(self.order), step_limit(space), "steps", "record a shorter search")
            case {"discover": place}:
                cell = space.cell_at(place)
                self.discovered[cell] = min(self.discovered[cell], len(self.order))
            case {"path": places}:
                self.route = checked_route(space, places, self._name)
                self.has_ended = True
            case _:
                raise InputError(f"expected {_EVENTS}")
