"""Fitting evenly spaced lines to the edges in a picture's ink.

`ink[y, x]` says whether a pixel is wall, and an edge is where ink meets floor. The pitch is the
distance from one line to the next, in pixels. A profile counts the edges at each pixel along one
axis: rising into ink, and falling out of it. `profiles` holds two, across the picture and then down
it. The faces are the two inner sides of the outer wall, along one axis.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array, interleave
from mazerender.maze.readers.planes import stretches

_FINEST_PITCH = 2.5  # below this, a pitch must be exact to be told from its neighbours
_MOST_OBLONG = 1.1  # the most that a cell's one side may be of its other
_LEAST_FACE_SHARE = 0.3  # of the longest edge; a shorter one is not the face of the outer wall
_EXACT_SLACK = 0.55  # pixels, which allows for rounding alone
# The least share of the edges that must be in line. The ends of thin walls may be cut or rounded.
_LEAST_WALL_SHARE_IN_LINE = 0.62
_BLOCKS_IN_LINE = 0.985
_EXACT_BLOCKS_IN_LINE = 0.9999
_LINES_SAMPLED = 400  # rows, and as many columns
# Edges fit a pitch that is this fine, and no whole number, by chance unless most lines have one.
_FINE_PITCH = 4
_LEAST_BANDS_PER_BLOCK = 0.6
# To try a block between each two edges, there must be so many, and so wide on average.
_FEWEST_BANDS = 12
_NARROWEST_BAND = 1.15  # pixels
# How far a smoothed edge may lie from its line.
_SLACK_SHARE = 0.2  # of the pitch
_LEAST_SLACK = 0.75  # pixels
_MOST_SLACK = 1.6  # pixels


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
    """Count, for each column, the rows in which ink begins there and those in which ink ends.

    The single row [0, 1, 1, 0] gives rising [0, 1, 0, 0] and falling [0, 0, 0, 1].
    """
    before, after = ink[:, :-1], ink[:, 1:]
    rising = (after > before).sum(axis=0)
    falling = (after < before).sum(axis=0)
    return Profile(np.append(0, rising), np.append(0, falling))


def run_lengths(ink: Array) -> Array:
    """Return `counts[length]`: how many stretches of ink are so long, in some rows and columns."""
    lengths = np.concatenate([_stretches_in_rows(ink), _stretches_in_rows(ink.T)])
    return np.bincount(lengths, minlength=3)


def _stretches_in_rows(ink: Array) -> Array:
    """Return the length of each stretch of ink in a sample of the rows."""
    step = len(ink) // _LINES_SAMPLED
    if step % 2 == 0:  # only an odd step meets both walls and corridors
        step += 1
    rows = np.pad(ink[::step], ((0, 0), (0, 1)))  # a blank parts each row from the next
    starts, ends = stretches(rows.ravel())
    return ends - starts


def wall_fits(ink: Array, profiles: Sequence[Profile]) -> Iterator[tuple[Edges, float]]:
    """Yield the grids of walls and cells that explain the edges, the coarsest first.

    With each comes the share of the pitch that a wall takes. Yield nothing if the picture lacks
    edges on an axis, or has no ink inside its outer wall.
    """
    if not all(profile.rising.any() and profile.falling.any() for profile in profiles):
        return
    left, right = _inner_faces(profiles[0])
    top, bottom = _inner_faces(profiles[1])
    stretch_counts = run_lengths(ink[top:bottom, left:right])
    if not stretch_counts.any():
        return
    thickness = _usual_length(stretch_counts)  # most stretches of ink cut across a wall
    faces = [_Faces(left, right), _Faces(top, bottom)]
    inner_profiles = [
        _without_faces(profile, pair) for profile, pair in zip(profiles, faces, strict=True)
    ]
    yield from _even_walls(inner_profiles, faces, thickness)
    # A bold outer wall may also be centred on its line, and reach into the cells.
    outer_wall_is_bold = min(left, top) > thickness + 1
    if outer_wall_is_bold:
        centred_faces = [
            _centred_faces(pair, profile.length, thickness)
            for pair, profile in zip(faces, profiles, strict=True)
        ]
        yield from _even_walls(inner_profiles, centred_faces, thickness)


def _centred_faces(faces: _Faces, length: int, thickness: float) -> _Faces:
    """Return the faces of a wall of this thickness that runs along the middle of the outer wall.

    The outer wall runs from 0 to `faces.first`, and from `faces.last` to `length`.
    """
    first = (faces.first + thickness) / 2
    last = (faces.last + length - thickness) / 2
    return _Faces(first, last)


def _inner_faces(profile: Profile) -> tuple[int, int]:
    """Return the outer wall's faces: the first long edge out of ink, and the last one into it."""
    out_of_wall = np.flatnonzero(profile.falling >= _LEAST_FACE_SHARE * profile.falling.max())
    into_wall = np.flatnonzero(profile.rising >= _LEAST_FACE_SHARE * profile.rising.max())
    return int(out_of_wall[0]), int(into_wall[-1])


def _usual_length(stretch_counts: Array) -> float:
    """Return the mean length of the stretches that are within a pixel of the commonest.

    `stretch_counts[length]` is the number of stretches of ink that have that length.
    """
    lengths = np.arange(len(stretch_counts))
    commonest_length = stretch_counts.argmax()
    near_lengths = lengths[abs(lengths - commonest_length) <= 1]
    return float(np.average(near_lengths, weights=stretch_counts[near_lengths]))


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
    """Yield each even grid of walls that most edges agree with, and a wall's share of its pitch.

    Every list here has two items: one across the picture, and one down it. Each number of cells
    along the longer side is tried, the lowest first.
    """
    # A span is a whole number of pitches: the room inside the outer wall, plus one wall.
    spans = [last - first + thickness for first, last in faces]
    finest_pitch = max(3, thickness + 1)
    most_cells = int(max(spans) / finest_pitch)
    for cells_on_long_side in range(2, most_cells + 1):
        cell_counts, pitches = _cell_counts_and_pitches(spans, cells_on_long_side)
        if not _is_square(pitches) or not all(map(_walls_are_in_line, profiles, faces, pitches)):
            continue
        x_edges = _wall_edges(faces[0].first, pitches[0], cell_counts[0], thickness)
        y_edges = _wall_edges(faces[1].first, pitches[1], cell_counts[1], thickness)
        width, height = profiles[0].length, profiles[1].length
        wall_share = thickness / pitches[0]
        yield Edges(x_edges.clip(0, width), y_edges.clip(0, height)), wall_share


def _walls_are_in_line(profile: Profile, faces: _Faces, pitch: float) -> bool:
    """Whether most walls begin and end a whole number of pitches from the outer wall's faces."""
    slack = _slack(pitch)
    return (
        _share_in_line(profile.falling, faces.first, pitch, slack) > _LEAST_WALL_SHARE_IN_LINE
        and _share_in_line(profile.rising, faces.last, pitch, slack) > _LEAST_WALL_SHARE_IN_LINE
    )


def _wall_edges(first_face: float, pitch: float, cells: int, thickness: float) -> Array:
    """Return where each wall starts and ends, in turn."""
    ends = first_face + pitch * np.arange(cells + 1)
    return interleave(ends - thickness, ends)


def block_fits(profiles: Sequence[Profile], exact: bool) -> Iterator[Edges]:
    """Yield the grids of equal blocks that explain every edge, the coarsest first.

    An `exact` picture has no smoothed edges, so they must fit more closely.
    """
    edge_counts = [profile.rising + profile.falling for profile in profiles]
    lengths = [profile.length for profile in profiles]
    places_with_edges = max(np.count_nonzero(counts) for counts in edge_counts)
    bands = int(places_with_edges) + 1  # the edges cut the picture into so many strips
    for blocks_on_long_side in _block_counts(max(lengths), bands):
        block_counts, pitches = _cell_counts_and_pitches(lengths, blocks_on_long_side)
        if _may_fit_by_chance(min(pitches), bands, blocks_on_long_side):
            continue
        if _is_square(pitches) and _blocks_are_in_line(edge_counts, pitches, exact):
            x_edges = pitches[0] * np.arange(block_counts[0] + 1)
            y_edges = pitches[1] * np.arange(block_counts[1] + 1)
            yield Edges(x_edges, y_edges)


def _may_fit_by_chance(pitch: float, bands: int, blocks: int) -> bool:
    """Whether the pitch is fine and uneven, and there are far fewer bands than blocks."""
    is_fine_and_uneven = pitch < _FINE_PITCH and pitch % 1 != 0
    return is_fine_and_uneven and bands < _LEAST_BANDS_PER_BLOCK * blocks


def _block_counts(length: int, bands: int) -> list[int]:
    """Return the numbers of blocks worth trying along so many pixels, the lowest first.

    `bands` is the number of strips that the edges cut the picture into. Two counts are tried even
    if their pitch is finer than is usually allowed.
    """
    counts = set(range(2, int(length / _FINEST_PITCH) + 1))
    if length % 2 == 0:  # two pixels a block
        counts.add(length // 2)
    if _FEWEST_BANDS <= bands <= length / _NARROWEST_BAND:  # a block between each two edges
        counts.add(bands)
    return sorted(counts - {0})


def _blocks_are_in_line(edge_counts: list[Array], pitches: list[float], exact: bool) -> bool:
    """Whether nearly all edges, across and down, lie on the lines of a grid of these pitches."""
    finest_pitch = min(pitches)
    # The slack is how many pixels an edge may lie from its line.
    slack = _EXACT_SLACK if exact or finest_pitch < _FINEST_PITCH else _slack(finest_pitch)
    share_needed = _EXACT_BLOCKS_IN_LINE if exact else _BLOCKS_IN_LINE
    for edges_at_pixel, pitch in zip(edge_counts, pitches, strict=True):
        if _share_in_line(edges_at_pixel, 0, pitch, slack) <= share_needed:
            return False
        # Under two pixels nearly any edge is near a line, but a true grid loses none of them.
        if pitch < 2 and _two_edges_share_a_line(edges_at_pixel, pitch):
            return False
    return True


def _two_edges_share_a_line(edges_at_pixel: Array, pitch: float) -> bool:
    """Whether two places with edges are nearest to the same line of the grid."""
    nearest_lines = np.round(np.flatnonzero(edges_at_pixel) / pitch)
    return bool((np.diff(nearest_lines) == 0).any())


def _cell_counts_and_pitches(spans: Sequence[float], count: int) -> tuple[list[int], list[float]]:
    """Return each span's number of cells and their pitch, if the longest has `count` cells."""
    counts = [max(1, round(span * count / max(spans))) for span in spans]
    pitches = [span / cells for span, cells in zip(spans, counts, strict=True)]
    return counts, pitches


def _is_square(pitches: list[float]) -> bool:
    return max(pitches) <= _MOST_OBLONG * min(pitches)


def _share_in_line(edges_at_pixel: Array, origin: float, pitch: float, slack: float) -> float:
    """Return the share of the edges that lie within `slack` pixels of a line of the grid.

    The lines are `pitch` apart, and one runs through `origin`. `edges_at_pixel` counts the edges at
    each pixel along one axis. With no edges, the share is 1.
    """
    places = np.flatnonzero(edges_at_pixel)
    if len(places) == 0:
        return 1
    half_pitch = pitch / 2
    past_nearest_line = (places - origin + half_pitch) % pitch - half_pitch  # negative if before
    places_in_line = places[abs(past_nearest_line) <= slack]
    return float(edges_at_pixel[places_in_line].sum() / edges_at_pixel.sum())


def _slack(pitch: float) -> float:
    """Return how many pixels a smoothed edge may lie from its line."""
    return min(max(_SLACK_SHARE * pitch, _LEAST_SLACK), _MOST_SLACK)
