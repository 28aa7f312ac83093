"""Which symbols of a table are wall, floor, mark and cost: as the options say, or by convention."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazerender.maze.readers.asides import walls_in_legend
from mazerender.maze.readers.candidates import as_option, ask, name
from mazerender.maze.readers.costs import check_plainly_costs, costs_of
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import BY_ROWS, whereabouts
from mazerender.maze.readers.reading import (
    DOTS,
    GOAL_SIGNS,
    START_SIGNS,
    WALL_SYMBOLS,
    Reading,
    of_blocks,
    points,
)
from mazerender.maze.readers.table import Symbol, Table, spell
from mazerender.maze.readers.wall_lists import read_masks
from mazerender.spec.tables import MazeSpec

_FLOORS = {*DOTS, " ", "-"}
_PAC_MAN: set[Symbol] = {"%", "P", " ", ".", "G", "o", 1, 2, 3, 4}  # with ghosts and capsules
_SMALLEST = 17  # cells; in a smaller marked grid the opposite reading may work by chance


class _Meanings(NamedTuple):
    walls: list[Symbol]
    starts: list[Symbol]
    goals: list[Symbol]
    marks: list[Symbol]  # those two, and what the options and colours mark
    costly: bool = False  # whether the other numbers are costs


def read_table(table: Table, spec: MazeSpec) -> Reading:
    if not spec.wall and (found := read_masks(table.numbers)):
        return replace(found, asides=table.asides, unused=table.unused)
    if not spec.wall and {"%", "P", "."} <= table.counts.keys() <= _PAC_MAN:
        pac_man = replace(table, kind="a Pac-Man layout")
        return _reading(pac_man, _Meanings(["%"], ["P"], ["."], []), spec)
    walls = _given_walls(table, spec) if spec.wall else []
    starts, goals = _usual_marks(table, walls, spec)
    named = [symbol for end in spec.ends if end.symbol for symbol in table.named(end.symbol)]
    starts, goals = ([mark for mark in usual if mark not in named] for usual in (starts, goals))
    marks = [*starts, *goals, *named, *table.colours]
    plain = [symbol for symbol in table.counts if symbol not in marks + walls]
    if walls:
        costly = _leaves_costs(table, walls, plain)
    else:
        walls, costly = _usual_walls(table, plain, spec)
    reading = _reading(table, _Meanings(walls, starts, goals, marks, costly), spec)

    floors = [symbol for symbol in plain if symbol not in walls]
    if spec.wall and len(floors) > 1 and not costly:
        reading.notes.append(f"floor: {', '.join(map(name, floors[:9]))}")
    is_tiny = (starts or goals) and table.numbers.size < _SMALLEST
    if not (spec.wall or is_tiny or reading.maze.floor.all()) and 0 < len(floors) <= 2:
        reading.opposite = Candidate(as_option(floors))
    return reading


def _reading(table: Table, meanings: _Meanings, spec: MazeSpec) -> Reading:
    walls = meanings.walls
    floor = ~table.where([*walls, np.inf])
    if not floor.any():
        raise Doubt("every cell is a wall", "a maze needs floor", [Candidate("0")])
    costs = costs_of(table, floor, meanings.marks, spec) if meanings.costly else None
    kind = table.kind if costs is None else "a cost grid"
    if not set(walls) <= {"*", *WALL_SYMBOLS}:
        kind += f" ({' and '.join(map(name, walls))} {'are walls' if walls[1:] else 'is a wall'})"
    reading = of_blocks(kind, floor, costs)
    reading.starts = points(table.where(meanings.starts))
    reading.goals = points(table.where(meanings.goals))
    reading.colours = {word: points(table.where([word]) & floor) for word in table.colours}
    reading.find = lambda text: points(table.where(table.named(text)))
    reading.asides, reading.unused = table.asides, list(table.unused)
    legend = [symbol for text in walls_in_legend(table.asides) for symbol in table.named(text)]
    if legend and set(legend).isdisjoint(walls):
        seen = f"its legend says that {name(legend[0])} is a wall"
        other = Candidate(as_option(legend))
        reading.unused.append(Doubt(seen, "correct the legend", [other], settled_by=("wall",)))
    if table.lines:
        reading.notes = [whereabouts(table.lines[0], table.lines[-1]), *table.notes]
    if meanings.goals in (["X"], ["x"]):
        reading.notes.append("its one X as the goal")
    return reading


def _usual_marks(
    table: Table, walls: list[Symbol], spec: MazeSpec
) -> tuple[list[Symbol], list[Symbol]]:
    """Return the symbols that by convention mark the start, and the goals."""
    counts = table.counts
    # Many courses write 2 for the start and 3 for the goal among the 0s and 1s.
    if walls == [1] and counts.get(2) == counts.get(3) == 1 and len(table.values) <= 4:
        return [2], [3]
    has_walls = bool(walls or table.values or counts.keys() & set(WALL_SYMBOLS))
    most = max(4, 0.15 * table.numbers.size) if has_walls else 4
    others = [symbol for symbol in counts if symbol not in walls]
    if walls and others and counts[others[0]] > 1:  # the commonest is the floor
        others = others[1:]
    letters = [s for s in others if isinstance(s, str) and counts[s] <= most]
    starts: list[Symbol] = [letter for letter in letters if letter in START_SIGNS]
    goals: list[Symbol] = [letter for letter in letters if letter in GOAL_SIGNS]
    if len({spell(goal).upper() for goal in goals}) > 1 and not (walls and spec.goal):
        seen = f"{' and '.join(map(spell, goals))} could each be the goal"
        each = [Candidate(goal=spell(goal)) for goal in goals]
        raise Doubt(seen, "use one letter", each) if walls else ask(table, spec, seen)
    if "#" in counts and not goals and not walls:
        goals = [cross for cross in "Xx" if counts.get(cross) == 1]
    return starts, goals


def _is_pixels(table: Table) -> bool:
    return set(table.values) == {0, 255}


def _given_walls(table: Table, spec: MazeSpec) -> list[Symbol]:
    texts = spec.wall or ()
    if texts == ("1",) and _is_pixels(table):  # as in a picture, 1 is the light one
        return [255]
    walls = [symbol for text in texts for symbol in table.named(text)]
    if not walls and not (table.values and set(texts) <= {"0", "1", "-1"}):
        raise ask(table, spec, f"no cell is {' or '.join(texts)}", "wall")
    return walls or [float(text) for text in texts]


def _leaves_costs(table: Table, walls: list[Symbol], plain: list[Symbol]) -> bool:
    """Whether the other numbers are costs: the walls lie beyond them, and the floor is not 0."""
    costs = [value for value in table.values if value in plain and table.counts[value] > 1]
    for wall in walls:
        if isinstance(wall, float) and wall > 0 and not (len(costs) > 2 and wall > max(costs)):
            return False
    if _is_pixels(table):
        return False
    return walls == [0] or (bool(plain) and isinstance(plain[0], float) and plain[0] > 0)


def _usual_walls(table: Table, plain: list[Symbol], spec: MazeSpec) -> tuple[list[Symbol], bool]:
    """Return the walls, and whether the numbers are costs, where convention leaves one reading."""
    words = [symbol for symbol in plain if isinstance(symbol, str)]
    numbers = {value for value in table.values if value in plain}
    walls: list[Symbol] = [word for word in words if len(word) == 1 and word in WALL_SYMBOLS]
    if not walls and not numbers and table.counts.get("*", 0) > 4:
        walls = ["*"]
    floors = [word for word in words if word in _FLOORS]
    if "" in words and numbers <= {1} and not floors:
        floors = [""]
    if unknown := [word for word in words if word not in walls + floors]:
        rarest = unknown[-1]
        seen = f"{name(rarest)} is not a known wall, floor or mark"
        where = table.position(table.where([rarest]))
        raise ask(table, spec, f"{where}: {seen if rarest else 'this cell is empty'}")

    if numbers and floors == [""] and not walls:  # a sheet with only its walls filled in
        return [1], False
    # Walls and floor are told apart by signs or by numbers, and not by some of each.
    is_mixed = (walls and floors) or (0 in numbers and (floors or (walls and len(numbers) > 1)))
    if len(walls) > 1 or {"-", " "} <= set(floors) or (numbers and is_mixed):
        raise ask(table, spec, "it is not plain which cells are walls")
    if not numbers:
        return walls, False
    _check_not_another_table(table, spec)
    if numbers - {0, 1}:
        check_plainly_costs(table, numbers, spec)
        return walls or [0], True
    return (walls, False) if walls or (np.inf in plain and numbers == {1}) else ([1], False)


def _check_not_another_table(table: Table, spec: MazeSpec) -> None:
    numbers = table.numbers
    if min(numbers.shape) == 1 and numbers.size >= 9 and not table.words and len(table.values) > 1:
        seen = (
            f"its {numbers.size:,} numbers stand in a single line, so the maze's width is unknown"
        )
        raise Doubt(seen, BY_ROWS)
    is_mirrored = len(numbers) > 3 and np.array_equal(numbers, numbers.T)
    if is_mirrored and numbers.any() and not numbers.diagonal().any():
        raise ask(table, spec, "it looks like a graph's adjacency matrix, which is not read")
