"""The start and the goals of a map: the junctions nearest to given points, or chosen by a seed."""

from random import Random

import numpy as np

from mazerender import limits, words
from mazerender.maps.snapping import Snap, snap
from mazerender.maps.street_map import StreetMap
from mazerender.spec.tables import MazeSpec

_CANDIDATES = 60  # for each end that the seed picks
_CORE_SHARE = 0.6  # of the junctions: those nearest the middle, from which it picks
_LONGER_THAN_SHARE = 0.95  # of the candidates' pairs


def with_ends(city: StreetMap, spec: MazeSpec, needs_ends: bool) -> tuple[StreetMap, list[str]]:
    """Return the map with its ends, and lines that say how they came about.

    Without `needs_ends`, trips will be drawn on it, and only goals that are given matter.
    """
    limits.check_goals(len(spec.goal or ()), city.count, "name fewer")
    starts = [snap(city.degrees, spec.start, "start")] if spec.start and needs_ends else []
    goals = [snap(city.degrees, goal, "goal") for goal in spec.goal or ()]
    start, goal = _good_race(city, starts, goals, Random(spec.seed))
    distinct_goals = tuple(dict.fromkeys(given.junction for given in goals)) or (goal,)
    accounts = [_account(city, "start", starts, start)] if needs_ends else []
    if needs_ends or goals:
        accounts.append(_account(city, "goal", goals, goal))
    if needs_ends and start in distinct_goals:
        accounts.append("that is the start's junction too, so there is no way to go")
    return city.between(start, distinct_goals), accounts


def _good_race(
    city: StreetMap, starts: list[Snap], goals: list[Snap], random: Random
) -> tuple[int, int]:
    """Return a start and a goal, and pick whichever is not given.

    They lie far apart, but not at the map's edge, so that a search has room to spread all round.
    """
    if starts and goals:
        return starts[0].junction, goals[0].junction
    positions = city.positions
    # Each axis is scaled by its own spread, so that the core of a long town is long too.
    away = positions - positions.mean()
    spread = complex(away.real.std(), away.imag.std()) + (1 + 1j)
    outwardness = np.hypot(away.real / spread.real, away.imag / spread.imag)
    by_nearness = outwardness.argsort(kind="stable")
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
    moves = [
        f"{words.length(given.metres)} to the junction at {city.name(given.junction)}"
        for given in snaps
    ]
    return f"the {role}{'s' if len(snaps) > 1 else ''} moved {', '.join(moves)}"
