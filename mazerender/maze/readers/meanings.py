"""Which symbols of a table are wall, floor, mark and cost: as the options say, or by convention."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers import candidates
from mazerender.maze.readers.lines import whereabouts
from mazerender.maze.readers.reading import (
    DOTS,
    GOAL_MARKS,
    START_MARKS,
    WALL_SYMBOLS,
    Inverse,
    Reading,
    of_blocks,
    points,
)
from mazerender.maze.readers.table import Symbol, Table, spell
from mazerender.spec.tables import MazeSpec

_FLOORS = {*DOTS, " ", "-"}
_PAC_MAN: set[Symbol] = {"%", "P", " ", ".", "G", "o", 1, 2, 3, 4}  # with ghosts and capsules


class _Meanings(NamedTuple):
    walls: list[Symbol]
    starts: list[Symbol]
    goals: list[Symbol]
    costly: bool = False  # whether the other numbers are costs


def read_table(table: Table, spec: MazeSpec) -> Reading:
    if not spec.wall and {"%", "P", "."} <= table.counts.keys() <= _PAC_MAN:
        return _reading(replace(table, kind="a Pac-Man layout"), _Meanings(["%"], ["P"], ["."]), [])
    walls = _given_walls(table, spec.wall) if spec.wall else []
    starts, goals = _marks(table, walls, spec)
    ends = (end.symbol for end in spec.ends if end.symbol)
    marks = [*starts, *goals, *(symbol for end in ends for symbol in table.named(end))]
    if walls:
        costly = spec.wall == ("0",) and not _is_pixels(table)
        return _reading(table, _Meanings(walls, starts, goals, costly), marks)

    plain = [symbol for symbol in table.counts if symbol not in marks]
    walls, costly = _usual_walls(table, plain, spec)
    reading = _reading(table, _Meanings(walls, starts, goals, costly), marks)
    others = [symbol for symbol in plain if symbol not in walls]
    if 0 < len(others) < 9 and not reading.maze.floor.all():
        question = candidates.either_way(table, walls, others, costly)
        reading.inverse = Inverse(~table.where(others), question)
    return reading


def _reading(table: Table, meanings: _Meanings, marks: list[Symbol]) -> Reading:
    floor = ~table.where([*meanings.walls, np.inf])
    if not floor.any():
        remedy = "give --wall 0 if 1 is floor" if meanings.walls == [1] else "a maze needs floor"
        raise InputError(f"every cell is a wall; {remedy}")
    costs = _costs(table, floor, marks) if meanings.costly else None
    kind = table.kind if costs is None else "a cost grid"
    if not set(meanings.walls) <= {"*", *WALL_SYMBOLS}:
        kind += f" ({candidates.as_walls(meanings.walls)})"
    reading = of_blocks(kind, floor, costs)
    reading.starts = points(table.where(meanings.starts))
    reading.goals = points(table.where(meanings.goals))
    reading.find = lambda text: points(table.where(table.named(text)))
    reading.asides = table.asides
    if table.lines:
        reading.notes = [whereabouts(table.lines[0], table.lines[-1]), *table.notes]
    if meanings.goals in (["X"], ["x"]):
        reading.notes.append("its one X as the goal")
    return reading


def _marks(table: Table, walls: list[Symbol], spec: MazeSpec) -> tuple[list[Symbol], list[Symbol]]:
    """The symbols that by convention mark the start, and the goals."""
    counts = table.counts
    # Many courses write 2 for the start and 3 for the goal among the 0s and 1s.
    if walls == [1] and counts.get(2) == counts.get(3) == 1 and len(table.values) <= 4:
        return [2], [3]
    has_walls = bool(walls or table.values or counts.keys() & set(WALL_SYMBOLS))
    most = max(4, 0.15 * table.numbers.size) if has_walls else 4
    others = [symbol for symbol in counts if symbol not in walls]
    if walls and others and counts[others[0]] > 1:  # the commonest is the floor
        others = others[1:]
    letters = [s for s in others if isinstance(s, str) and len(s) == 1 and counts[s] <= most]
    starts: list[Symbol] = [letter for letter in letters if letter in START_MARKS]
    goals: list[Symbol] = [letter for letter in letters if letter in GOAL_MARKS]
    if len({spell(goal).upper() for goal in goals}) > 1 and not (walls and spec.goal):
        either = " and ".join(map(spell, goals))
        remedy = "name one with --goal" if walls else candidates.choices(table)
        raise InputError(f"{either} could each be the goal; {remedy}")
    if "#" in counts and not goals and not walls:
        goals = [cross for cross in "Xx" if counts.get(cross) == 1]
    return starts, goals


def _is_pixels(table: Table) -> bool:
    return set(table.values) == {0, 255}


def _given_walls(table: Table, texts: Sequence[str]) -> list[Symbol]:
    if tuple(texts) == ("1",) and _is_pixels(table):  # as in a picture, 1 is the light one
        return [255]
    walls = [symbol for text in texts for symbol in table.named(text)]
    if not walls and not (table.values and set(texts) <= {"0", "1"}):
        raise InputError(f"no cell is {' or '.join(texts)}; {candidates.choices(table)}", "wall")
    return walls or [float(text) for text in texts]


def _usual_walls(table: Table, plain: list[Symbol], spec: MazeSpec) -> tuple[list[Symbol], bool]:
    """The walls, and whether the numbers are costs, where convention leaves one reading."""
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
        seen = (
            f"{rarest!r:.40} is not a known wall, floor or mark" if rarest else "this cell is empty"
        )
        raise table.fault(table.where([rarest]), f"{seen}; {candidates.choices(table)}")

    if len(walls) > 1 or {"-", " "} <= set(floors):
        raise _not_plain(table)
    if not numbers:
        return walls, False
    if floors == [""] and not walls:  # a sheet with only its walls filled in
        return [1], False
    # Walls and floor are told apart by signs or by numbers, and not by some of each.
    if (walls and floors) or (0 in numbers and (floors or (walls and len(numbers) > 1))):
        raise _not_plain(table)
    candidates.check_not_a_graph(table)
    if numbers - {0, 1}:
        candidates.check_costs(table, numbers, spec)
        return walls or [0], True
    return (walls, False) if walls or (np.inf in plain and numbers == {1}) else ([1], False)


def _not_plain(table: Table) -> InputError:
    return InputError(f"it is not plain which cells are walls; {candidates.choices(table)}")


def _costs(table: Table, floor: Array, marks: list[Symbol]) -> Array | None:
    """A cell without a number of its own has the lowest cost."""
    numbers = table.numbers
    priced = floor & ~np.isnan(numbers) & ~table.where(marks)
    wrong = priced & ((numbers < 1 / limits.COST) | (numbers > limits.COST))
    if wrong.any():
        raise table.fault(
            wrong,
            f"{numbers[wrong][0]:g} is no cost, which runs from {1 / limits.COST:g} to "
            f"{limits.COST:g}; {candidates.choices(table)}",
        )
    if (numbers[priced] == 1).all():
        return None
    return np.where(priced, numbers, numbers[priced].min())
