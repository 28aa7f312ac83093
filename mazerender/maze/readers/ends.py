"""Settling the start and the goals, and saying where they came from.

The start and the goals are the ends, and an end's role is "start" or "goal". The functions named
`_add_...` fill in `ends`, which holds by role the ends that are known so far. A way, or a way to
count, is one reading of the coordinates in a file: from 0 or from 1, and row or column first.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.placing import MisplacedEnd, place
from mazerender.maze.readers.asides import Stated, stated_ends
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Candidate, Doubt
from mazerender.maze.readers.lines import position
from mazerender.maze.readers.reading import Reading
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import End, Point, as_text

_ROLES = "start", "goal"
_MOST_POINTS_SHOWN = 4  # points in a message


class _FoundEnd(NamedTuple):
    """The cells of the start or of the goals, and where they came from."""

    cells: Sequence[Point]
    source: str


_StartAndGoals = dict[str, _FoundEnd]
"""What is known so far of the "start" and of the "goal"."""


_Placing = dict[str, Point]
"""A point for the "start", for the "goal", or for both."""


def with_ends(reading: Reading, spec: MazeSpec) -> Reading:
    """Return the reading with its start and goals placed, and a note of where they came from.

    Each end comes from the first of these that gives it: an option, a mark, a colour, coordinates
    beside the grid, a gap in the border, or the first or last open cell.
    """
    given = _given_ends(reading, spec)
    ends = _marked_ends(reading) | given  # an option overrides a mark
    options_give_both = len(given) == 2
    if not options_give_both:
        _add_colours(reading, ends)
        _add_coordinates(reading, ends, given)
    _add_default_ends(reading, ends)

    start, goal = ends["start"], ends["goal"]
    maze = _placed(reading.maze, start.cells, goal.cells)
    goal_word = "goals" if len(goal.cells) > 1 else "goal"
    whence = (
        f"start {_listed(start.cells)} ({start.source}), "
        f"{goal_word} {_listed(goal.cells)} ({goal.source})"
    )
    return replace(reading, maze=maze, whence=whence)


def _placed(maze: GridMaze, starts: Sequence[Point], goals: Sequence[Point]) -> GridMaze:
    """Return the maze with these ends, which must be one start and not too many goals."""
    if len(starts) > 1:
        seen = f"{_listed(starts)} are all marked as the start"
        raise InputError(f"{seen}; keep one, or give --start X,Y")
    limits.check_goals(len(goals), maze.grid.count, "mark fewer, or give --goal X,Y")
    return replace(
        maze,
        start=place(maze.grid, maze.floor, starts[0], "start"),
        goals=tuple(place(maze.grid, maze.floor, point, "goal") for point in goals),
    )


def _marked_ends(reading: Reading) -> _StartAndGoals:
    """Return the start and the goals that the file marks, leaving out any that it does not."""
    marked = {"start": reading.starts, "goal": reading.goals}
    return {role: _FoundEnd(cells, reading.marked_by) for role, cells in marked.items() if cells}


def _given_ends(reading: Reading, spec: MazeSpec) -> _StartAndGoals:
    """Return the ends that --start and --goal give."""
    given: _StartAndGoals = {}
    if spec.start:
        given["start"] = _cells_of_option(reading, [spec.start], "start")
    if spec.goal:
        given["goal"] = _cells_of_option(reading, spec.goal, "goal")
    return given


def _cells_of_option(reading: Reading, ends: Sequence[End], role: str) -> _FoundEnd:
    """Return the cells that --start or --goal names, as points or as marks of the file."""
    cells: list[Point] = []
    for end in ends:
        if end.point:
            cells.append(end.point)
        else:
            cells += _cells_marked(reading, end, role)
    sources = ["as given" if end.point else f"marked {end}" for end in ends]
    distinct_cells = list(dict.fromkeys(cells))
    distinct_sources = dict.fromkeys(sources)
    return _FoundEnd(distinct_cells, ", ".join(distinct_sources))


def _cells_marked(reading: Reading, end: End, role: str) -> list[Point]:
    """Return the cells that hold the end's symbol. Raise if there are none."""
    marked = reading.find(end.symbol) if reading.find else []
    if not marked:
        remedy = "name a mark of the file, or a cell like 3,0"
        raise MisplacedEnd(f"no cell is marked {end}", remedy, role)
    return marked


def _add_colours(reading: Reading, ends: _StartAndGoals) -> None:
    """Take green as the start, red as the goal, and one mark of another hue as the end left.

    Raise if other hues are left that do not plainly mark that one end.
    """
    cells_by_colour = _free_colours(reading, ends)
    for role, colour in [("start", "green"), ("goal", "red")]:
        cells = cells_by_colour.pop(colour, [])
        if cells and role not in ends:
            ends[role] = _FoundEnd(cells, f"marked {colour}")
    other_colour_by_cell = {
        cell: colour for colour, cells in cells_by_colour.items() for cell in cells
    }
    if not other_colour_by_cell:
        return
    cell, colour = next(iter(other_colour_by_cell.items()))
    is_one_mark_for_one_end = len(other_colour_by_cell) == 1 and len(ends) == 1
    if not is_one_mark_for_one_end or colour in reading.wall_like:
        raise _doubt_about_colours(other_colour_by_cell, ends)
    role = "goal" if "start" in ends else "start"
    ends[role] = _FoundEnd([cell], f"marked {colour}")


def _free_colours(reading: Reading, ends: _StartAndGoals) -> dict[str, list[Point]]:
    """Return the cells of each colour, without those that are already an end."""
    taken = {cell for found in ends.values() for cell in found.cells}
    return {
        colour: [cell for cell in cells if cell not in taken]
        for colour, cells in reading.colours.items()
    }


def _doubt_about_colours(colour_by_cell: dict[Point, str], ends: _StartAndGoals) -> Doubt:
    """Return a doubt that offers these coloured cells for the ends that are not yet known."""
    description = " and ".join(
        f"{as_text(cell)} is {colour}" for cell, colour in colour_by_cell.items()
    )
    starts = ends["start"].cells if "start" in ends else list(colour_by_cell)
    goals = ends["goal"].cells if "goal" in ends else list(colour_by_cell)
    pairs = [(start, goal) for start in starts for goal in goals if start != goal]
    return Doubt(
        f"{description}, which may mark the start or the goal, or be wall",
        f"paint the start green and the goal red, or {GIVE_BOTH_ENDS}",
        [Candidate(start=as_text(start), goal=as_text(goal)) for start, goal in pairs],
    )


def _add_coordinates(reading: Reading, ends: _StartAndGoals, given: _StartAndGoals) -> None:
    """Fill in the missing ends from numbers beside the grid. Raise unless they fit just one way."""
    stated_pairs = stated_ends(reading.asides, reading.maze.grid.size)
    is_any_named = any(item.role for item in stated_pairs)
    # Once both ends are known, bare numbers are ignored, but "start: 1, 2" must still agree.
    if not stated_pairs or (len(ends) == 2 and not is_any_named):
        return
    pair_by_role = _by_role(stated_pairs)
    ways = [
        way for way in _ways_to_count(reading.maze, pair_by_role) if _fits_marks(way, ends, given)
    ]
    missing_roles = [role for role in pair_by_role if role not in ends]
    line = stated_pairs[0].line
    has_spare_pairs = len(stated_pairs) > len(pair_by_role)
    if has_spare_pairs or not _agree_on(missing_roles, ways):
        raise _doubt_about_coordinates(line, ways, missing_roles)
    for role in missing_roles:
        ends[role] = _FoundEnd([ways[0][role]], f"stated on line {line}")


def _agree_on(roles: list[str], ways: list[_Placing]) -> bool:
    """Whether there is a way to count, and all ways give these roles the same cells."""
    if not ways:
        return False
    return all(way[role] == ways[0][role] for way in ways for role in roles)


def _by_role(stated: list[Stated]) -> _Placing:
    """Return the first two pairs by their roles. Unless they are named, the start comes first."""
    pairs = {}
    for item, usual_role in zip(stated, _ROLES, strict=False):
        pairs[item.role or usual_role] = item.pair
    return pairs


def _ways_to_count(maze: GridMaze, pairs: _Placing) -> list[_Placing]:
    """Return each way to read the pairs that puts them all on floor.

    A pair may have the column or the row first, and may count from 0 or from 1.
    """
    ways = []
    for first_index in 0, 1:
        column_first = {role: (x - first_index, y - first_index) for role, (x, y) in pairs.items()}
        row_first = {role: (x - first_index, y - first_index) for role, (y, x) in pairs.items()}
        for way in column_first, row_first:
            if way not in ways and all(_is_floor(maze, point) for point in way.values()):
                ways.append(way)
    return ways


def _is_floor(maze: GridMaze, point: Point) -> bool:
    cell = maze.grid.cell(*point)
    return cell is not None and bool(maze.floor[cell])


def _fits_marks(way: _Placing, ends: _StartAndGoals, given: _StartAndGoals) -> bool:
    """Whether these points agree with the ends that the file marks, and start on no goal.

    The ends in `given` came from options, which override the file, so a point may differ there.
    """
    if "goal" in ends and way.get("start") in ends["goal"].cells:
        return False
    marked_roles = [role for role in way if role in ends and role not in given]
    return all(way[role] in ends[role].cells for role in marked_roles)


def _doubt_about_coordinates(line: int, ways: list[_Placing], missing: list[str]) -> Doubt:
    """Return a doubt that offers each way to count, for the ends that are missing."""
    options = [{role: as_text(way[role]) for role in missing} for way in ways]
    return Doubt(
        f"{position(line)}: these numbers may place the start or the goal, "
        "but do not fit the grid and its marks in one plain way",
        GIVE_BOTH_ENDS,
        [Candidate(**option) for option in options if option],
    )


def _add_default_ends(reading: Reading, ends: _StartAndGoals) -> None:
    """Fill in each missing end with a gap in the border, or else the first or last open cell.

    The start falls back on the first open cell and the goal on the last, unless the other end is
    already there.
    """
    first_open, last_open = _outermost_cells(reading.maze)
    gaps = reading.gaps
    if len(gaps) == 1 and not ends:  # a lone gap counts only beside a known end
        gaps = []
    if "start" not in ends:
        goals = ends["goal"].cells if "goal" in ends else []
        fallback = last_open if first_open.cells[0] in goals else first_open
        ends["start"] = _gap_away_from(goals, gaps) or fallback
    if "goal" not in ends:
        starts = ends["start"].cells
        fallback = first_open if last_open.cells[0] in starts else last_open
        ends["goal"] = _gap_away_from(starts, gaps) or fallback


def _outermost_cells(maze: GridMaze) -> tuple[_FoundEnd, _FoundEnd]:
    """Return the first open cell and the last, in reading order."""
    first_cell = int(maze.floor.argmax())  # argmax finds the first True
    last_cell = maze.floor.size - 1 - int(maze.floor[::-1].argmax())
    first, last = maze.grid.points([first_cell, last_cell])
    return _FoundEnd([first], "the first open cell"), _FoundEnd([last], "the last open cell")


def _gap_away_from(other_end: Sequence[Point], gaps: Sequence[Point]) -> _FoundEnd | None:
    """Return the farther of two gaps, or a lone gap that is not next to the other end.

    Return None in any other case: with no gap, with more than two, or with one beside that end.
    """
    is_lone_and_apart = len(gaps) == 1 and _distance(gaps[0], other_end) > 1
    if len(gaps) != 2 and not is_lone_and_apart:
        return None
    farthest = max(gaps, key=lambda gap: _distance(gap, other_end))
    return _FoundEnd([farthest], "a gap in the border")


def _distance(point: Point, others: Sequence[Point]) -> int:
    """Return the number of steps to the nearest of the others, or 0 if there are none."""
    return min((abs(point[0] - x) + abs(point[1] - y) for x, y in others), default=0)


def _listed(cells: Sequence[Point]) -> str:
    """Return the first few cells as text, and how many more there are."""
    shown = " and ".join(as_text(cell) for cell in cells[:_MOST_POINTS_SHOWN])
    return (
        f"{shown} and {len(cells) - _MOST_POINTS_SHOWN} more"
        if len(cells) > _MOST_POINTS_SHOWN
        else shown
    )
