"""The start and the goals of a map: the junctions nearest to given points, or chosen by a seed."""

import re
from random import Random
from typing import NamedTuple

import numpy as np

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import End
from mazerender.streets.earth import is_on_earth, metres_between
from mazerender.streets.street_map import StreetMap

_DEGREES = r"([-+]?(?:\d{1,3}(?:\.\d*)?|\.\d+)(?:e-\d+)?)\s*°?\s*"
_POINT = rf"[(\[]?\s*{_DEGREES}([ns]?)[,;/\s]+{_DEGREES}([ew]?)\s*[)\]]?"
_SIGNS = {"s": -1, "w": -1}
_ALWAYS_NEAR_METRES = 1000
_NEAR_SHARE = 0.1  # of the map's diagonal
_CANDIDATES = 60  # for each end that the seed picks
_CORE_SHARE = 0.8  # of the junctions: those nearest the middle, from which it picks
_LONGER_THAN_SHARE = 0.9  # of the candidates' pairs


class Snap(NamedTuple):
    junction: int
    metres: float  # from the given point


def with_ends(city: StreetMap, spec: MazeSpec) -> tuple[StreetMap, str]:
    """Return the map with the spec's ends, or its seed's, and a sentence on how they came about."""
    limits.check_goals(len(spec.goal or ()), city.count, "name fewer")
    starts = [snap(city, spec.start, "start")] if spec.start else []
    goals = [snap(city, goal, "goal") for goal in spec.goal or ()]
    start, goal = _good_race(city, starts, goals, Random(spec.seed))
    distinct_goals = tuple(dict.fromkeys(given.junction for given in goals)) or (goal,)
    accounts = [_account(city, "start", starts, start), _account(city, "goal", goals, goal)]
    return city.between(start, distinct_goals), "; ".join(accounts)


def snap(city: StreetMap, end: End, key: str) -> Snap:
    """Return the junction that is nearest to a point. Refuse a point that is far from all."""
    point = _degrees_of(end, key)
    nearest = _near_junction(city, point)
    if nearest:
        return nearest
    if _near_junction(city, complex(point.imag, point.real)):
        remedy = f"latitude comes first, so try {point.real:.10g},{point.imag:.10g}"
        raise InputError(f"{end} is far outside the map, but not if it is swapped; {remedy}", key)
    where = "is not on the Earth"
    if is_on_earth(point):
        distance = words.length(float(metres_between(city.degrees, point).min()))
        where = f"lies {distance} from the nearest junction that a route can use"
    middle = city.name(int(abs(city.positions).argmin()))
    raise InputError(f"{end} {where}; give a point on the map, whose middle is {middle}", key)


def _degrees_of(end: End, key: str) -> complex:
    """Read a point such as 43.73,7.42 or 43.73° N, 7.42° E."""
    found = re.fullmatch(_POINT, end.name.lower().replace("\N{MINUS SIGN}", "-"))
    if not found:
        raise InputError(
            f"cannot read {end.name!r}; write it like 43.7314,7.4159 (latitude and longitude)", key
        )
    latitude, north_or_south, longitude, east_or_west = found.groups()
    return complex(
        float(longitude) * _SIGNS.get(east_or_west, 1),
        float(latitude) * _SIGNS.get(north_or_south, 1),
    )


def _near_junction(city: StreetMap, point: complex) -> Snap | None:
    """Return the junction that is nearest to a point, unless even that one is far away."""
    distances = metres_between(city.degrees, point)
    nearest = int(distances.argmin())
    diagonal = np.hypot(np.ptp(city.positions.real), np.ptp(city.positions.imag))
    is_near = distances[nearest] <= max(_ALWAYS_NEAR_METRES, _NEAR_SHARE * diagonal)
    return Snap(nearest, float(distances[nearest])) if is_near and is_on_earth(point) else None


def _good_race(
    city: StreetMap, starts: list[Snap], goals: list[Snap], random: Random
) -> tuple[int, int]:
    """Return a start and a goal, and pick whichever is not given.

    They lie far apart, but not at the map's edge, so that a search has room to spread all round.
    """
    positions = city.positions
    by_nearness = abs(positions - positions.mean()).argsort(kind="stable")
    core = by_nearness[: max(2, round(_CORE_SHARE * city.count))].tolist()
    candidates = random.sample(core, min(len(core), _CANDIDATES))
    possible_starts = [starts[0].junction] if starts else candidates
    possible_goals = [goals[0].junction] if goals else candidates
    pairs = [(start, goal) for start in possible_starts for goal in possible_goals]
    pairs.sort(key=lambda pair: abs(positions[pair[0]] - positions[pair[1]]))
    return pairs[int(_LONGER_THAN_SHARE * len(pairs))]


def _account(city: StreetMap, role: str, snaps: list[Snap], picked: int) -> str:
    if not snaps:
        return f"the seed picked the {role} {city.name(picked)}"
    moves = [f"{words.length(given.metres)} to {city.name(given.junction)}" for given in snaps]
    return f"the {role}{'s' if len(snaps) > 1 else ''} moved {', '.join(moves)}"
