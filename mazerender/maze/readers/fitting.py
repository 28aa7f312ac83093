"""Fitting evenly spaced lines to the edges in a picture's ink.

The pitch is the distance from one line to the next, in pixels.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array

_FINEST_PITCH = 2.5  # below this, a pitch must be exact to be told from its neighbours
_MOST_OBLONG = 1.1  # the most that a cell's one side may be of its other
_OUTER_FACE = 0.3  # of the longest edge; a shorter one is not the face of the outer wall
_EXACT_SLACK = 0.55  # pixels, which allows for rounding alone
# The least share of the edges that must be in line. The ends of thin walls may be cut or rounded.
_WALLS_IN_LINE = 0.62
_BLOCKS_IN_LINE = 0.985
_EXACT_BLOCKS_IN_LINE = 0.9999


class Edges(NamedTuple):
    """Where the elements of a picture meet, in pixels."""

    across: Array
    down: Array


class Profile(NamedTuple):
    """How many lines of pixels turn into ink, and out of it, at each place along one axis."""

    rising: Array
    falling: Array

    @property
    def length(self) -> int:
        return len(self.rising)


class _Faces(NamedTuple):
    """Where the outer wall ends and where it starts again, along one axis."""

    first: float
    last: float


def profile_across(ink: Array) -> Profile:
    before, after = ink[:, :-1], ink[:, 1:]
    rising = (after > before).sum(axis=0)
    falling = (after < before).sum(axis=0)
    return Profile(np.append(0, rising), np.append(0, falling))


def run_lengths(ink: Array) -> Array:
    """Count the stretches of ink of each length, along a sample of rows and columns."""
    lengths = []
    for plane in ink, ink.T:
        step = max(1, len(plane) // 400) | 1  # an odd step meets both walls and corridors
        lines = np.pad(plane[::step], ((0, 0), (1, 1)))
        changes = np.flatnonzero(np.diff(lines.ravel()))
        starts, ends = changes[::2], changes[1::2]
        lengths.append(ends - starts)
    return np.bincount(np.concatenate(lengths), minlength=3)


def wall_fits(ink: Array, profiles: Sequence[Profile]) -> Iterator[tuple[Edges, float]]:
    """Yield the grids of walls and cells that explain the edges, the coarsest first.

    With each comes the share of the pitch that a wall takes.
    """
    if not all(profile.rising.any() and profile.falling.any() for profile in profiles):
        return
    left, right = _inner_faces(profiles[0])
    top, bottom = _inner_faces(profiles[1])
    runs = run_lengths(ink[top:bottom, left:right])
    if not runs.any():
        return
    thickness = _usual_length(runs)
    faces = [_Faces(left, right), _Faces(top, bottom)]
    inner = [_without_faces(profile, pair) for profile, pair in zip(profiles, faces, strict=True)]
    yield from _even_walls(inner, faces, thickness)
    # A bold outer wall may also be centred on its line, and reach into the cells.
    if min(left, top) > thickness + 1:
        centred = [
            _Faces((first + thickness) / 2, (last + profile.length - thickness) / 2)
            for (first, last), profile in zip(faces, profiles, strict=True)
        ]
        yield from _even_walls(inner, centred, thickness)


def _inner_faces(profile: Profile) -> tuple[int, int]:
    """Return the first long edge out of ink, and the last long edge into it."""
    out_of_wall = np.flatnonzero(profile.falling >= _OUTER_FACE * profile.falling.max())
    into_wall = np.flatnonzero(profile.rising >= _OUTER_FACE * profile.rising.max())
    return int(out_of_wall[0]), int(into_wall[-1])


def _usual_length(runs: Array) -> float:
    """Return the mean length of the stretches that are within a pixel of the commonest."""
    lengths = np.arange(len(runs))
    near = lengths[abs(lengths - runs.argmax()) <= 1]
    return float(np.average(near, weights=runs[near]))


def _without_faces(profile: Profile, faces: _Faces) -> Profile:
    """Return the profile without the outer wall's own edges, which would fit any pitch."""
    places = np.arange(profile.length)
    return Profile(
        rising=np.where(abs(places - faces.last) > 1, profile.rising, 0),
        falling=np.where(abs(places - faces.first) > 1, profile.falling, 0),
    )


def _even_walls(
    profiles: Sequence[Profile], faces: Sequence[_Faces], thickness: float
) -> Iterator[tuple[Edges, float]]:
    """Yield each even spacing of walls between these faces that most edges agree with."""
    spans = [last - first + thickness for first, last in faces]
    finest_pitch = max(3, thickness + 1)
    for count in range(2, int(max(spans) / finest_pitch) + 1):
        counts, pitches = _divided(spans, count)
        if _is_square(pitches) and all(map(_walls_are_in_line, profiles, faces, pitches)):
            across = _wall_edges(faces[0].first, pitches[0], counts[0], thickness)
            down = _wall_edges(faces[1].first, pitches[1], counts[1], thickness)
            edges = Edges(across.clip(0, profiles[0].length), down.clip(0, profiles[1].length))
            yield edges, thickness / pitches[0]


def _walls_are_in_line(profile: Profile, faces: _Faces, pitch: float) -> bool:
    slack = _slack(pitch)
    return (
        _share_in_line(profile.falling, faces.first, pitch, slack) > _WALLS_IN_LINE
        and _share_in_line(profile.rising, faces.last, pitch, slack) > _WALLS_IN_LINE
    )


def _wall_edges(first_face: float, pitch: float, cells: int, thickness: float) -> Array:
    """Return where each wall starts and ends, in turn."""
    ends = first_face + pitch * np.arange(cells + 1)
    return np.column_stack([ends - thickness, ends]).ravel()


def block_fits(profiles: Sequence[Profile], exact: bool) -> Iterator[Edges]:
    """Yield the grids of equal blocks that explain every edge, the coarsest first."""
    turns = [profile.rising + profile.falling for profile in profiles]
    lengths = [profile.length for profile in profiles]
    bands = int(max(np.count_nonzero(turn) for turn in turns)) + 1  # between edges
    for count in _block_counts(max(lengths), bands):
        counts, pitches = _divided(lengths, count)
        is_fine_and_uneven = min(pitches) < 4 and min(pitches) % 1 != 0
        if is_fine_and_uneven and bands < 0.6 * count:  # so few edges would fit it by chance
            continue
        if _is_square(pitches) and _blocks_are_in_line(turns, pitches, exact):
            across = pitches[0] * np.arange(counts[0] + 1)
            down = pitches[1] * np.arange(counts[1] + 1)
            yield Edges(across, down)


def _block_counts(length: int, bands: int) -> list[int]:
    """Return the numbers of blocks worth trying along so many pixels, the lowest first."""
    counts = set(range(2, int(length / _FINEST_PITCH) + 1))
    if length % 2 == 0:  # two pixels a block
        counts.add(length // 2)
    if 12 <= bands <= length / 1.15:  # an edge on every line
        counts.add(bands)
    return sorted(counts - {0})


def _blocks_are_in_line(turns: list[Array], pitches: list[float], exact: bool) -> bool:
    finest = min(pitches)
    slack = _EXACT_SLACK if exact or finest < _FINEST_PITCH else _slack(finest)
    needed = _EXACT_BLOCKS_IN_LINE if exact else _BLOCKS_IN_LINE
    for weights, pitch in zip(turns, pitches, strict=True):
        if _share_in_line(weights, 0, pitch, slack) <= needed:
            return False
        # Under two pixels nearly any edge is near a line, but a true grid loses none of them.
        if pitch < 2 and _two_edges_share_a_line(weights, pitch):
            return False
    return True


def _two_edges_share_a_line(weights: Array, pitch: float) -> bool:
    nearest_lines = np.round(np.flatnonzero(weights) / pitch)
    return bool((np.diff(nearest_lines) == 0).any())


def _divided(spans: Sequence[float], count: int) -> tuple[list[int], list[float]]:
    """Return each span's number of cells and their pitch, if the longest has `count` cells."""
    counts = [max(1, round(span * count / max(spans))) for span in spans]
    pitches = [span / cells for span, cells in zip(spans, counts, strict=True)]
    return counts, pitches


def _is_square(pitches: list[float]) -> bool:
    return max(pitches) <= _MOST_OBLONG * min(pitches)


def _share_in_line(weights: Array, origin: float, pitch: float, slack: float) -> float:
    """Return the share of the weight that lies within `slack` of a line through the origin."""
    places = np.flatnonzero(weights)
    if len(places) == 0:
        return 1
    to_nearest_line = abs((places - origin + pitch / 2) % pitch - pitch / 2)
    in_line = places[to_nearest_line <= slack]
    return float(weights[in_line].sum() / weights.sum())


def _slack(pitch: float) -> float:
    """Return how many pixels a smoothed edge may lie from its line."""
    return min(max(0.2 * pitch, 0.75), 1.6)
