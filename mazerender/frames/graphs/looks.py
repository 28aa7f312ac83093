"""The colours and the notes of a graph at each moment. A look knows no pixels.

An ink is an index of the palette. A node's note is the text beside it, such as "2 + 6 = 8".
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.legend_keys import (
    LegendKey,
    Sample,
    key_of_best_route,
    key_of_shades,
    keys_of_ends,
    keys_of_routes,
    legend_key,
)
from mazerender.frames.palette import Palette
from mazerender.frames.playbacks.playback import Playback, Spot
from mazerender.frames.playbacks.searching import SearchPlayback, SearchState
from mazerender.frames.playbacks.working import WorkedPlayback
from mazerender.frames.style import Style
from mazerender.graphs.named_graph import NamedGraph
from mazerender.timeline.pace import Moment

_NO_NODES = np.empty(0, int)


class GraphColouring(NamedTuple):
    fills: Array  # per node, an ink
    bold_rims: Mapping[int, int] = {}  # the ink of each node that has one
    crossed_out: Sequence[int] = ()
    notes: Mapping[int, str] = {}
    muted_notes: Sequence[int] = ()  # the nodes that the search has not reached
    reached_by: tuple[Array, Array] = (_NO_NODES, _NO_NODES)  # the tails and heads of bold edges
    route: Array = _NO_NODES
    better_way: Array = _NO_NODES


def waiting_inks(palette: Palette) -> tuple[int, int | None]:
    """Return the fill of a node that waits on a slide, and any bold rim that it needs in greys."""
    if palette.are_alike("waiting", "taken"):
        return palette["floor"], palette["faint"]
    return palette["waiting"], None


class GraphLook:
    """The look of a graph alone. Without `has_names`, its nodes are only dots."""

    needs_numbers = False  # whether it is of no use without its costs and its notes

    def __init__(self, playback: Playback, style: Style) -> None:
        assert isinstance(playback.space, NamedGraph)
        self.graph = playback.space
        self.style = style
        self.palette = style.palette

    def colouring(self, moment: Moment, has_names: bool) -> GraphColouring:
        return GraphColouring(self._plain_fills(has_names))

    def stage(self, moment: Moment) -> object:
        """Return a key that is equal for all moments of the same colouring."""
        return moment.step

    def all_notes(self) -> list[set[str]]:
        """Return all that each node's note ever says, or nothing if nodes have no notes."""
        return []

    def walker(self, moment: Moment) -> Spot | None:
        return None

    def misstep(self, moment: Moment) -> Spot | None:
        return None

    def legend(self, moment: Moment, has_names: bool) -> list[LegendKey]:
        return keys_of_ends(self.style)

    def _plain_fills(self, has_names: bool) -> Array:
        return np.full(self.graph.count, self.palette["floor" if has_names else "faint"], np.uint8)

    def _key(self, form: Sample, inks: str | Array, name: str) -> LegendKey:
        return legend_key(self.style, form, inks, name)


class GraphRouteLook(GraphLook):
    """It shows one route, and nothing of the search that found it."""

    def __init__(self, playback: SearchPlayback, style: Style) -> None:
        super().__init__(playback, style)
        self.playback = playback

    def colouring(self, moment: Moment, has_names: bool) -> GraphColouring:
        return GraphColouring(self._plain_fills(has_names), route=self.playback.route(moment))

    def stage(self, moment: Moment) -> object:
        return len(self.playback.route(moment))

    def legend(self, moment: Moment, has_names: bool) -> list[LegendKey]:
        keys = super().legend(moment, has_names)
        if self.playback.search.route is not None:
            keys.append(key_of_best_route(self.style, self.graph))
        return keys


class GraphSearchLook(GraphLook):
    def __init__(self, playback: SearchPlayback, style: Style) -> None:
        super().__init__(playback, style)
        self.playback = playback
        self.needs_numbers = playback.labelled
        self._search = playback.search

    def colouring(self, moment: Moment, has_names: bool) -> GraphColouring:
        playback = self.playback
        state = playback.state(moment.step)
        colouring = GraphColouring(
            self._fills(state, moment, has_names),
            route=playback.route(moment),
            better_way=playback.better_way(moment),
        )
        if not has_names:
            return colouring
        return colouring._replace(
            bold_rims=self._rims(state, moment),
            crossed_out=() if state.dropped is None else np.flatnonzero(state.dropped).tolist(),
            notes=self._notes(moment.step) if playback.labelled else {},
            reached_by=self._reached_by(state, moment.step),
        )

    def stage(self, moment: Moment) -> object:
        route_length = len(self.playback.route(moment))
        return moment.step, moment.has_finished, route_length, moment.has_whole_route

    def all_notes(self) -> list[set[str]]:
        if not self.playback.labelled:
            return []
        # A node's g only falls, so its first note and its last are the extremes.
        search = self._search
        steps = {*search.discovered.clip(max=search.steps).tolist(), search.steps}
        notes: list[set[str]] = [{""} for _ in range(self.graph.count)]
        for step in steps:
            for node, note in self._notes(step).items():
                notes[node].add(note)
        return notes

    def walker(self, moment: Moment) -> Spot | None:
        return self.playback.walker(moment)

    def misstep(self, moment: Moment) -> Spot | None:
        return self.playback.misstep(moment)

    def _fills(self, state: SearchState, moment: Moment, has_names: bool) -> Array:
        """Return each node's ink. Names need pale ones; dots take the shades of a maze."""
        palette = self.palette
        explored_fills = self._pale_fills if has_names else self._shaded_fills
        fills = np.where(state.explored, explored_fills, self._plain_fills(has_names))
        if state.earlier is not None:
            fills[state.earlier] = palette["uncarved" if has_names else "block"]
        if has_names:
            fills[state.frontier] = palette["waiting"]
        else:
            fills[state.frontier] = palette["spent" if moment.has_finished else "frontier"]
        if state.revisited is not None:
            fills[state.revisited] = palette["reopened" if has_names else "active"]
        return fills

    @cached_property
    def _pale_fills(self) -> Array:
        fills = np.full(self.graph.count, self.palette["taken"], np.uint8)
        if self._search.from_goal is not None:
            fills[self._search.from_goal] = self.palette["reopened"]
        return fills

    @cached_property
    def _shaded_fills(self) -> Array:
        return self.palette.shaded_by_side(self.playback.shade(), self._search.from_goal)

    def _rims(self, state: SearchState, moment: Moment) -> dict[int, int]:
        """Return the inks of the frontier's rims, the current node's and the wrong turn's."""
        rims = dict.fromkeys(np.flatnonzero(state.frontier).tolist(), self.palette["frontier"])
        if self.playback.head(moment):
            rims[int(self._search.order[moment.step - 1])] = self.palette["head"]
        for wrong_turn in self.playback.better_way(moment)[:1].tolist():
            rims[wrong_turn] = self.palette["enemy"]
        return rims

    def _reached_by(self, state: SearchState, step: int) -> tuple[Array, Array]:
        """Return the edges by which the explored nodes were reached, where those are known.

        The record has only each node's last parent, so a node that is yet to be reopened has none.
        """
        search = self._search
        if search.parent is None:
            return _NO_NODES, _NO_NODES
        has_last_parent = (search.parent >= 0) & (search.distance_at(step) == search.distance)
        nodes = np.flatnonzero(state.explored & has_last_parent)
        return search.parent[nodes], nodes

    def _notes(self, step: int) -> dict[int, str]:
        """Return the numbers that the solver goes by, for each node that has any."""
        goes_by = self._search.goes_by
        prefix = "#" if goes_by == "order" else f"{goes_by} "  # so that it is not read as a cost
        texts = self.playback.texts(self.style.language, step, np.arange(self.graph.count))
        return {
            node: f"{text.terms} = {text.main}" if text.terms else prefix + text.main
            for node, text in texts.items()
        }

    def legend(self, moment: Moment, has_names: bool) -> list[LegendKey]:
        state = self.playback.state(moment.step)
        keys = super().legend(moment, has_names)
        keys += self._keys_of_nodes(state, moment, has_names)
        if has_names:
            keys += self._keys_of_details(state, moment)
        if moment.has_finished:
            keys += keys_of_routes(self.style, self.playback.run)
        return keys

    def _keys_of_nodes(
        self, state: SearchState, moment: Moment, has_names: bool
    ) -> Iterator[LegendKey]:
        search, palette = self._search, self.palette
        if moment.step > 0 and has_names:
            key = self._key("ramp", "taken", "explored")
            yield key._replace(label=key.short)  # it has one shade, and not one for near and far
        elif moment.step > 0:
            yield key_of_shades(self.style, "explored")
        if state.frontier.any() and (has_names or moment.step > 0):
            yield self._key("ring" if has_names else "disc", "frontier", "frontier")
        if search.from_goal is not None and moment.step > 1:
            yield self._key("ramp", "reopened" if has_names else palette.second, "from_goal")
        if state.earlier is not None and state.earlier.any():
            yield self._key("ramp", "uncarved" if has_names else "block", "earlier")
        if state.revisited is not None and state.revisited.any():
            ink = "reopened" if has_names else "active"
            yield self._key("ramp", ink, "reopened" if search.reopens else "again")

    def _keys_of_details(self, state: SearchState, moment: Moment) -> Iterator[LegendKey]:
        if self.playback.head(moment):
            yield self._key("ring", "head", "current")
        if state.dropped is not None and state.dropped.any():
            yield self._key("cross", "enemy", "dropped")
        parents, _ = self._reached_by(state, moment.step)
        if len(parents) > 0:
            yield self._key("line", "trail", "reached_by")


class GraphWorkedLook(GraphLook):
    """The look of a worked example. A moment's step is the number of a slide."""

    needs_numbers = True

    def __init__(self, playback: WorkedPlayback, style: Style) -> None:
        super().__init__(playback, style)
        self.playback = playback
        self._estimates = playback.estimate_texts(style.language)
        self._sums = playback.sum_texts(style.language)

    def colouring(self, moment: Moment, has_names: bool) -> GraphColouring:
        state, palette = self.playback.state(moment.step), self.palette
        fills = self._plain_fills(has_names)
        fills[list(state.taken)] = palette["taken"]
        fills[list(state.waiting)], waiting_rim = waiting_inks(palette)
        fills[list(state.reopened)] = palette["reopened"]
        rims = {} if waiting_rim is None else dict.fromkeys(state.waiting, waiting_rim)
        rims |= dict.fromkeys(state.current, palette["text"])
        rims |= dict.fromkeys(state.upcoming, palette["frontier"])

        reached = state.numbers_by_cell.values()
        sums = {known.cell: self._sums[known] for known in reached if known in self._sums}
        with_parent = [known for known in reached if known.parent >= 0]
        parents = np.array([known.parent for known in with_parent], int)
        children = np.array([known.cell for known in with_parent], int)
        return GraphColouring(
            fills,
            rims,
            crossed_out=state.dropped,
            notes=self._estimates | sums,
            muted_notes=list(self._estimates.keys() - sums.keys()) if sums else (),
            reached_by=(parents, children),
            route=np.array(state.route, int),
        )

    def all_notes(self) -> list[set[str]]:
        if not self._estimates and not self._sums:
            return []
        notes = [{self._estimates.get(node, "")} for node in range(self.graph.count)]
        for known, text in self._sums.items():
            notes[known.cell].add(text)
        return notes
