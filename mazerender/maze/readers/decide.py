"""The one place that accepts a reading of a file, or asks."""

from collections.abc import Iterable, Iterator
from itertools import islice

from mazerender.errors import InputError
from mazerender.maze.readers.asides import unused_lines
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.ends import with_ends
from mazerender.maze.readers.reading import Reader, Reading
from mazerender.maze.readers.sense import is_framed, is_walled, plan, reach, what_is_amiss
from mazerender.spec.tables import MazeSpec

_MOST_OFFERS = 5
_NEARLY_ALL = 0.85


def decide(reader: Reader, spec: MazeSpec) -> Reading:
    """Return the reading under these options. A refusal offers only options that were tried."""
    try:
        reading = _whole(reader(spec), spec)
    except Doubt as doubt:
        offers = islice(_sensible(doubt.candidates, reader, spec), _MOST_OFFERS)
        options = ", or ".join(str(candidate) for candidate, _ in offers)
        reason = f"{doubt.seen}; give {options}" if options else doubt.reason
        raise InputError(reason, doubt.key) from None

    # A maze with no route is a result, unless wall and floor have been mistaken for each other.
    if reading.opposite and (flaw := what_is_amiss(reading.maze)):
        for candidate, other in _sensible([reading.opposite], reader, spec):
            if _outweighs(other, reading):
                seen = f"read as {reading.kind}, it {flaw}, unlike the opposite reading"
                raise InputError(f"{seen}; give {candidate}")
    return reading


def _whole(reading: Reading, spec: MazeSpec) -> Reading:
    """Return the reading with its ends, unless it leaves out something that could matter."""
    for doubt in [*reading.unused, *unused_lines(reading.asides, reading.maze.grid.size)]:
        if not doubt.is_settled(spec):
            raise doubt
    try:
        return with_ends(reading, spec)
    except InputError as error:
        if not (error.key and reading.opposite):
            raise
        seen, _, remedy = error.reason.partition("; ")  # an end on what was taken for a wall
        raise Doubt(seen, remedy, [reading.opposite], key=error.key) from None


def _sensible(
    candidates: Iterable[Candidate], reader: Reader, spec: MazeSpec
) -> Iterator[tuple[Candidate, Reading]]:
    """Yield the candidates under which the file reads as a maze with no flaw."""
    for candidate in candidates:
        try:
            tried = candidate.applied_to(spec)
            reading = _whole(reader(tried), tried)
        except Doubt as doubt:
            # Naming the walls may leave the ends open; then the two answers go together.
            if not (candidate.start or candidate.goal):
                of_ends = (further for further in doubt.candidates if not further.wall)
                for further, reading in _sensible(of_ends, reader, tried):
                    yield candidate.together_with(further), reading
        except InputError:
            continue
        else:
            if not what_is_amiss(reading.maze):
                yield candidate, reading


def _outweighs(opposite: Reading, usual: Reading) -> bool:
    """Whether it is a maze, and not a route that a margin, one obstacle or the marks have made."""
    maze, grid = opposite.maze, opposite.maze.grid
    if grid.columns > usual.maze.grid.columns + 2:
        return False
    if is_walled(plan(usual.maze)) and is_framed(plan(maze)):
        return False
    if usual.starts or usual.goals:
        return reach(maze) >= _NEARLY_ALL
    (start_x, start_y), (goal_x, goal_y) = grid.points([maze.start, maze.goals[0]])
    return abs(goal_x - start_x) + abs(goal_y - start_y) >= max(grid.size) / 2
