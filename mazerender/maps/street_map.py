"""The kind of space whose cells are junctions, and whose costs are the metres of its streets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazerender import limits, words
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.graphs.network import Network
from mazerender.maps.earth import Projection, metres_between, projection_round
from mazerender.maps.lines import Lines, MapData, Streets, Water
from mazerender.maps.parts import largest_part
from mazerender.maps.snapping import as_typed, snap
from mazerender.maze.space import Description, Moves
from mazerender.spec.tables import Travel
from mazerender.spec.values import Corners, End

CUT_OFF = -1
"""The tail and the head of a street that no search can use."""

_PLACE = np.dtype([("latitude", float), ("longitude", float)])
_NUDGE_DEGREES = 1e-9  # a tenth of a millimetre
_NUDGE_METRES = 0.001  # junctions that are nearer than this lie one above another
_ROUNDING = 1e-9  # the share by which a distance may be off


@dataclass(frozen=True, eq=False)
class StreetMap(Network):
    """A map. A route leads from each of its junctions to each other.

    Streets that are cut off from those are kept too, but only to be drawn.
    """

    subject = "streets"
    is_in_metres = True

    degrees: Array  # of each junction, as longitude + i * latitude
    moves: Moves
    street_of_move: Array
    streets: Streets
    water: Water
    projection: Projection
    travel: Travel | None  # None if the streets were taken as stored
    junctions_cut_off: int
    is_from_osm: bool = False
    start: int = 0
    goals: tuple[int, ...] = (1,)

    def check_settings(self, given: Mapping[str, Any]) -> None:
        if "order" in given:
            raise InputError("order= is for grids, not for streets; leave it out", "algos")
        if given.get("tie") == "name":
            raise InputError("junctions have no names; choose another tie=", "algos")

    # Costs. They are lengths, so a best route is called the shortest.

    @property
    def given_costs(self) -> None:
        return None

    @property
    def weighted(self) -> bool:
        return True

    @property
    def moves_cost_alike(self) -> bool:
        return False

    # Drawing

    @cached_property
    def pieces(self) -> tuple[Array, Array, Array]:
        """These are the start, the end and the street of each straight piece, in flat metres."""
        return self._flat(self.streets.lines).pieces()

    @cached_property
    def usual_metres(self) -> float:
        """This is the median length of a street."""
        lengths = np.sort(self.moves.costs)  # `np.median` is slow to import its parts
        return max(1, float(lengths[len(lengths) // 2]))

    @cached_property
    def flat_water(self) -> Water:
        return Water(*map(self._flat, self.water))

    def _flat(self, lines: Lines) -> Lines:
        return lines._replace(points=self.projection.flat(lines.points).astype(np.complex64))

    def course_of(self, route: Array) -> Array:
        """Return the points that a route of junctions passes, bends included, in flat metres."""
        streets = self.street_of_move[self.move_indices(route[:-1], route[1:])]
        points = [self.degrees[route[:1]]]
        for street, junction in zip(streets.tolist(), route.tolist(), strict=False):
            line = self.streets.lines.line(street)
            from_junction = line if self.streets.tails[street] == junction else line[::-1]
            points.append(from_junction[1:])
        return self.projection.flat(np.concatenate(points))

    # Places

    @cached_property
    def floor(self) -> Array:
        return np.ones(len(self.degrees), bool)

    @cached_property
    def positions(self) -> Array:
        return self.projection.flat(self.degrees)

    def place_array(self, cells: Array) -> Array:
        places = np.empty(len(cells), _PLACE)
        places["latitude"] = self.degrees[cells].imag
        places["longitude"] = self.degrees[cells].real
        return places

    def cell_at(self, place: Any) -> int:
        try:
            return self._node_by_place[tuple(place)]
        except (KeyError, TypeError):
            raise InputError(
                f"{place!r:.60} is no junction; give its latitude and longitude unrounded"
            ) from None

    def attributes_of(self, place: Any) -> dict[str, float]:
        latitude, longitude = place
        return {"x": longitude, "y": latitude}  # as osmnx has them

    def cell_named(self, typed: End) -> int:
        return snap(self.degrees, typed, key=None).junction

    def cells_between(self, corners: Corners) -> Array:
        south, west, north, east = corners
        longitudes, latitudes = self.degrees.real, self.degrees.imag
        is_inside = (south <= latitudes) & (latitudes <= north)
        is_inside &= (west <= longitudes) & (longitudes <= east)
        is_an_area = -90 <= south < north <= 90 and -180 <= west < east <= 180
        if not (is_an_area and is_inside.any()):
            example = f"{self.name(self.start)},{self.name(self.goals[0])}"
            raise InputError(
                f"no junction lies there; give two corners as LAT,LON,LAT,LON, like {example}",
                "view",
            )
        return np.flatnonzero(is_inside)

    def name(self, cell: int) -> str:
        return as_typed(complex(self.degrees[cell]))

    # The estimate

    def estimate(self, goal: int) -> Array:
        """Return the great-circle distances, which no street can undercut."""
        return np.asarray(metres_between(self.degrees, self.degrees[goal]) * self.cost_of_distance)

    @cached_property
    def cost_of_distance(self) -> float:
        """This is a hair under 1, or less if a stored length is below that of the straight line."""
        return float(min(1, self._shares_of_straight_line.min())) * (1 - _ROUNDING)

    @property
    def most_shortened_move(self) -> tuple[int, int]:
        move = self._shares_of_straight_line.argmin()
        return int(self.moves.origins[move]), int(self.moves.ends[move])

    @property
    def _shares_of_straight_line(self) -> Array:
        """These are the moves' lengths over those of the straight lines, where there is a line."""
        origins, ends, costs = self.moves
        straight = metres_between(self.degrees[origins], self.degrees[ends])
        return np.asarray(
            np.divide(costs, straight, out=np.ones(len(costs)), where=straight > _NUDGE_METRES)
        )

    # What sentences say

    @cached_property
    def description(self) -> Description:
        street_count = int(np.count_nonzero(self.streets.tails != CUT_OFF))
        return Description("streets", nodes=self.count, edges=street_count, travel=self.travel)

    def formula_of(self, heuristic: str) -> str | None:
        return None


def street_map(data: MapData, travel: Travel) -> StreetMap:
    """Return the map of the largest part in which all can be reached. It has no ends yet."""
    streets = data.streets
    degrees, tails, heads = _junctions(streets)
    limits.check_map(len(degrees), limits.JUNCTIONS, "junctions")
    moves, _ = _moves(streets._replace(tails=tails, heads=heads))
    kept = largest_part(moves.origins, moves.ends, len(degrees))
    if len(kept) < 2:
        raise InputError(
            "no two of its junctions can be reached from each other; use a map of a larger area"
        )
    new_numbers = np.full(len(degrees), CUT_OFF)
    new_numbers[kept] = np.arange(len(kept))
    tails, heads = new_numbers[tails], new_numbers[heads]
    is_cut_off = (tails == CUT_OFF) | (heads == CUT_OFF)
    tails[is_cut_off] = heads[is_cut_off] = CUT_OFF
    streets = streets._replace(tails=tails, heads=heads)

    projection = projection_round(degrees[kept])
    _check_reach(degrees, projection)
    return StreetMap(
        _told_apart(degrees[kept]),
        *_moves(streets),
        streets,
        data.water,
        projection,
        travel if data.follows_rules else None,
        junctions_cut_off=len(degrees) - len(kept),
        is_from_osm=data.is_from_osm,
    )


def _check_reach(points: Array, projection: Projection) -> None:
    distances = metres_between(projection.centre, points)
    if distances.max() > 1000 * limits.MAP_REACH_KM:
        farthest = as_typed(complex(points[distances.argmax()]))
        raise InputError(
            f"its point {farthest} lies {words.length(distances.max())} from its middle, over the "
            f"limit of {limits.MAP_REACH_KM:,}; remove stray points, or cut out a smaller area"
        )


def _junctions(streets: Streets) -> tuple[Array, Array, Array]:
    """Number the streets' ends from 0. Return where each lies, and the new tails and heads.

    They are numbered from west to east, so that a search does not depend on the file's order.
    """
    points, bounds = streets.lines
    nodes = np.concatenate([streets.tails, streets.heads])
    spots = np.concatenate([points[bounds[:-1]], points[bounds[1:] - 1]])
    _, first_mentions, numbers = np.unique(nodes, return_index=True, return_inverse=True)
    degrees = spots[first_mentions]
    west_to_east = degrees.argsort(kind="stable")
    tails, heads = np.split(west_to_east.argsort()[numbers], 2)
    return degrees[west_to_east], tails, heads


def _moves(streets: Streets) -> tuple[Moves, Array]:
    """Return the moves in order, and the street of each: the shortest of those that there are."""
    forwards = np.flatnonzero(streets.tails != streets.heads)  # a loop leads nowhere
    backwards = forwards[~streets.is_one_way[forwards]]
    origins = np.concatenate([streets.tails[forwards], streets.heads[backwards]])
    ends = np.concatenate([streets.heads[forwards], streets.tails[backwards]])
    street_numbers = np.concatenate([forwards, backwards])
    costs = streets.metres[street_numbers]
    in_order = np.lexsort((costs, ends, origins))  # by origin, then by end, then by cost
    is_new_pair = np.diff(origins[in_order], prepend=-1) != 0
    is_new_pair |= np.diff(ends[in_order], prepend=-1) != 0
    kept = in_order[is_new_pair]
    return Moves(origins[kept], ends[kept], costs[kept]), street_numbers[kept]


def _told_apart(degrees: Array) -> Array:
    """Move junctions that lie one above another a little, since a place must name only one."""
    in_order = degrees.argsort()
    ranks = np.arange(len(degrees))
    earlier_twins = ranks - degrees[in_order].searchsorted(degrees[in_order])
    apart = degrees.copy()
    apart[in_order] += 1j * _NUDGE_DEGREES * earlier_twins
    return apart
