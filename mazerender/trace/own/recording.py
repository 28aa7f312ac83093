"""A search that a program in any language wrote down, one JSON event a line."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from mazerender import inputs, limits
from mazerender.arrays import NEVER
from mazerender.errors import InputError
from mazerender.maze.space import Space
from mazerender.trace.account import Account
from mazerender.trace.own.offers.naming import Naming
from mazerender.trace.own.offers.offer import Route, step_limit
from mazerender.trace.own.offers.watched import Watched
from mazerender.trace.own.routes import checked
from mazerender.trace.search import Search

_EVENTS = '{"expand": [x, y]}, {"discover": [x, y]} or {"path": [[x, y], ...]}, or with names'


def recorded_search(path: Path, space: Space, goal: int) -> tuple[Search, Account]:
    """Read a file of events, one on each line, and return the search that they describe."""
    recording = _Recording(Watched(Naming(space), goal))
    for number, line in enumerate(inputs.read_text(path).splitlines(), 1):
        if not line.strip():
            continue
        try:
            recording.add(line)
        except InputError as error:
            raise InputError(f"{path} line {number}: {error}") from None
        except (ValueError, RecursionError):
            raise InputError(f"{path} line {number}: not JSON; expected {_EVENTS}") from None
    if not (recording.watched.order or recording.has_ended):
        raise InputError(f"{path} has no steps; write one event a line: {_EVENTS}")
    route = recording.route
    search, account = recording.watched.record(route)
    account = account._replace(error=route.error(path) if route else None)
    # Events that discover a cell are optional. Without any, they are worked out from the steps.
    if (recording.discovered != NEVER).any():
        discovered = np.minimum(recording.discovered, search.expanded)  # at the latest when taken
        discovered[space.start] = 0
        search = replace(search, discovered=discovered)
    return search, account


class _Recording:
    def __init__(self, watched: Watched) -> None:
        self.watched = watched
        self.discovered = np.full(watched.space.count, NEVER, np.int32)
        self.route: Route | None = None
        self.has_ended = False

    def add(self, line: str) -> None:
        """Take in the event on one line: a cell expanded, a cell discovered, or the final path."""
        space, order = self.watched.space, self.watched.order
        if self.has_ended:
            raise InputError("the path has ended the search; keep one search in a file")
        match json.loads(line):
            case {"expand": place}:
                order.append(space.cell_at(place))
                limits.check(len(order), step_limit(space), "steps", "record a shorter search")
            case {"discover": place}:
                cell = space.cell_at(place)
                self.discovered[cell] = min(self.discovered[cell], len(order))
            case {"path": list() | None as places}:
                self.route = checked(self.watched, places) if places else None
                self.has_ended = True
            case _:
                raise InputError(f"expected {_EVENTS}")
