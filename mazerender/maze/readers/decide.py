"""The one place that accepts a reading of a file, or asks.

A reader turns options (a `MazeSpec`) into a `Reading`, or raises a `Doubt` with candidates: other
options to try. To ask is to raise an error that offers the sensible ones, which give a maze with
no flaw. The opposite of a reading has wall and floor swapped. The ends are the start and the goals.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from mazerender.errors import InputError
from mazerender.maze.placing import MisplacedEnd
from mazerender.maze.readers.asides import unused_lines
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.ends import with_ends
from mazerender.maze.readers.reading import Reader, Reading
from mazerender.maze.readers.sense import is_framed, is_walled, reach, what_is_amiss
from mazerender.spec.tables import MazeSpec

_MOST_OFFERS = 5
_NEARLY_ALL_FLOOR = 0.85


def decide(reader: Reader, spec: MazeSpec) -> Reading:
    """Return the reading under these options. A refusal offers only options that were tried."""
    try:
        reading = _completed(reader(spec), spec)
    except Doubt as doubt:
        raise _refusal(doubt, reader, spec) from None
    _refuse_if_opposite_is_better(reading, reader, spec)
    return reading


def _refusal(doubt: Doubt, reader: Reader, spec: MazeSpec) -> InputError:
    """Return an error that offers the doubt's sensible candidates, or else its own remedy."""
    offers = islice(_sensible_candidates(doubt.candidates, reader, spec), _MOST_OFFERS)
    options = ", or ".join(str(candidate) for candidate, _ in offers)
    reason = f"{doubt.seen}; give {options}" if options else doubt.reason
    return InputError(reason, doubt.key)


def _refuse_if_opposite_is_better(reading: Reading, reader: Reader, spec: MazeSpec) -> None:
    """Raise if wall and floor seem to be swapped. Otherwise a maze with no route is a result."""
    if reading.opposite is None:  # the file or the user said which is wall
        return
    flaw = what_is_amiss(reading.maze)
    if flaw is None:
        return
    for candidate, opposite in _sensible_candidates([reading.opposite], reader, spec):
        if _outweighs(opposite, reading):
            seen = f"read as {reading.kind}, it {flaw}, unlike the opposite reading"
            raise InputError(f"{seen}; give {candidate}")


def _completed(reading: Reading, spec: MazeSpec) -> Reading:
    """Return the reading with its ends. Raise if it leaves out something that could matter."""
    for doubt in [*reading.unused, *unused_lines(reading.asides, reading.maze.grid.size)]:
        if not doubt.is_settled(spec):
            raise doubt
    try:
        return with_ends(reading, spec)
    except MisplacedEnd as error:
        if reading.opposite is None:
            raise
        # The end may lie on floor that was taken for a wall.
        raise Doubt(error.seen, error.remedy, [reading.opposite], key=error.key) from None


def _sensible_candidates(
    candidates: Iterable[Candidate], reader: Reader, spec: MazeSpec
) -> Iterator[tuple[Candidate, Reading]]:
    """Yield each candidate under which the file reads as a maze with no flaw, and that reading.

    If a candidate names only the walls and leaves a doubt, the ends that the doubt offers are tried
    with it. A candidate that fails in another way is skipped.
    """
    for candidate in candidates:
        try:
            tried_spec = candidate.applied_to(spec)
            reading = _completed(reader(tried_spec), tried_spec)
        except Doubt as doubt:
            if not candidate.has_an_end:
                yield from _with_sensible_ends(candidate, doubt, reader, tried_spec)
        except InputError:
            continue
        else:
            if not what_is_amiss(reading.maze):
                yield candidate, reading


def _with_sensible_ends(
    walls: Candidate, doubt: Doubt, reader: Reader, spec: MazeSpec
) -> Iterator[tuple[Candidate, Reading]]:
    """Yield a choice of walls together with each choice of ends that settles the doubt it left."""
    choices_of_ends = (candidate for candidate in doubt.candidates if not candidate.wall)
    for ends, reading in _sensible_candidates(choices_of_ends, reader, spec):
        yield walls.with_ends_of(ends), reading


def _outweighs(opposite: Reading, usual: Reading) -> bool:
    """Whether the opposite reading, which has a route, is likelier meant than the usual one.

    It is not if its route only runs through a margin, or along the outer wall. Otherwise, where the
    file marks an end, it must reach nearly all of its floor. With no mark, its ends must lie far
    apart.
    """
    opposite_maze = opposite.maze
    takes_in_a_margin = opposite_maze.grid.columns > usual.maze.grid.columns + 2
    if takes_in_a_margin:
        return False
    # Where the usual border is wall, the opposite route can run along that outer wall.
    if is_walled(usual.maze.floor_plan) and is_framed(opposite_maze.floor_plan):
        return False
    if usual.starts or usual.goals:
        return reach(opposite_maze) >= _NEARLY_ALL_FLOOR
    end_cells = [opposite_maze.start, opposite_maze.goals[0]]
    (start_x, start_y), (goal_x, goal_y) = opposite_maze.grid.points(end_cells)
    distance = abs(goal_x - start_x) + abs(goal_y - start_y)
    return distance >= max(opposite_maze.grid.size) / 2
