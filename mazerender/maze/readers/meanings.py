"""Which symbols of a table are wall, floor, mark and cost: as the options say, or by convention.

A symbol is the number, character or word in a cell, and a mark is a start or a goal. A doubt is an
error that offers candidates, which are other options to try. `ask` builds one.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazerender.maze.readers.asides import walls_in_legend
from mazerender.maze.readers.candidates import as_option, ask, name
from mazerender.maze.readers.costs import check_plainly_costs, costs_of
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import BY_ROWS, whereabouts
from mazerender.maze.readers.planes import points
from mazerender.maze.readers.reading import Reading, of_blocks
from mazerender.maze.readers.signs import DOTS, GOAL_SIGNS, START_SIGNS, WALL_SYMBOLS
from mazerender.maze.readers.table import CellSymbol, CellTable, TableKind, spell
from mazerender.maze.readers.wall_lists import read_masks
from mazerender.spec.tables import MazeSpec

_FLOORS = {*DOTS, " ", "-"}
_PAC_MAN: set[CellSymbol] = {"%", "P", " ", ".", "G", "o", 1, 2, 3, 4}  # with ghosts and capsules
_FEWEST_CELLS_TO_SWAP = 17
_MOST_CELLS_OF_A_MARK = 4  # a symbol that fills more may be wall or floor
_LARGEST_MARK_SHARE = 0.15  # of the cells, where something else is plainly the wall
_FLOORS_SHOWN = 9
_FEWEST_NUMBERS_IN_LONG_LINE = 9  # so many in one line may be a whole maze


class _Meanings(NamedTuple):
    walls: list[CellSymbol]
    starts: list[CellSymbol]
    goals: list[CellSymbol]
    marks: list[CellSymbol]  # those two, and what the options and colours mark
    has_costs: bool = False  # whether the other numbers are costs


def read_table(table: CellTable, spec: MazeSpec) -> Reading:
    """Return the maze in a table, with the walls that --wall names or else the usual ones.

    Without --wall, two special formats are tried first: wall bits and Pac-Man layouts. Walls that
    were only assumed come with the option that swaps them with the floor.
    """
    if not spec.wall:
        known_format_reading = _read_known_format(table, spec)
        if known_format_reading:
            return known_format_reading
    meanings = _meanings(table, spec)
    reading = _reading(table, meanings, spec)
    floors = _other_symbols(table, meanings.marks + meanings.walls)
    if not spec.wall:
        reading.opposite = _option_to_swap_walls(table, reading, meanings, floors)
    elif len(floors) > 1 and not meanings.has_costs:
        names = [name(floor) for floor in floors[:_FLOORS_SHOWN]]
        reading.notes.append(f"floor: {', '.join(names)}")
    return reading


def _read_known_format(table: CellTable, spec: MazeSpec) -> Reading | None:
    """Read numbers that have a bit for each wall, or a Pac-Man layout; or else return None."""
    reading = read_masks(table.numbers)
    if reading:
        return replace(reading, asides=table.asides, unused=table.unused)
    symbols = set(table.counts)
    # In a Pac-Man layout % is a wall, P is Pac-Man, and each dot is food to reach.
    if symbols.issuperset({"%", "P", "."}) and symbols.issubset(_PAC_MAN):
        meanings = _Meanings(walls=["%"], starts=["P"], goals=["."], marks=[])
        return _reading(replace(table, kind=TableKind.PAC_MAN), meanings, spec)
    return None


def _meanings(table: CellTable, spec: MazeSpec) -> _Meanings:
    """Return what the symbols mean: as the options say, or else by convention."""
    walls = _given_walls(table, spec) if spec.wall else []
    starts, goals = _usual_marks(table, walls, spec)
    # A symbol that --start or --goal names loses its usual meaning.
    named_by_options = [
        symbol for end in spec.ends if end.symbol for symbol in table.named(end.symbol)
    ]
    starts = [mark for mark in starts if mark not in named_by_options]
    goals = [mark for mark in goals if mark not in named_by_options]
    marks = [*starts, *goals, *named_by_options, *table.colours]
    other_symbols = _other_symbols(table, marks + walls)
    if walls:
        has_costs = _others_are_costs(table, walls, other_symbols)
    else:
        walls, has_costs = _usual_walls(table, other_symbols, spec)
    return _Meanings(walls, starts, goals, marks, has_costs)


def _other_symbols(table: CellTable, taken: list[CellSymbol]) -> list[CellSymbol]:
    """Return the table's symbols that are not taken, the commonest first."""
    return [symbol for symbol in table.counts if symbol not in taken]


def _option_to_swap_walls(
    table: CellTable, reading: Reading, meanings: _Meanings, floors: list[CellSymbol]
) -> Candidate | None:
    """Return the --wall option that makes the `floors` the walls, or None if it is no use.

    The walls were only assumed, so this option is tried if the maze turns out to make no sense.
    """
    is_marked = bool(meanings.starts or meanings.goals)
    if is_marked and table.numbers.size < _FEWEST_CELLS_TO_SWAP:
        return None  # in so small a grid, the swap may join the marks by chance
    if reading.maze.floor.all():
        return None  # there are no walls to become the floor
    if len(floors) not in (1, 2):
        return None  # no symbol could become the wall, or so many are costs or terrain
    return Candidate(wall=as_option(floors))


def _reading(table: CellTable, meanings: _Meanings, spec: MazeSpec) -> Reading:
    """Return the maze and the marks that the table holds under these meanings.

    Raise if every cell is a wall.
    """
    floor = ~table.where([*meanings.walls, np.inf])  # an infinite cost is always a wall
    if not floor.any():
        raise Doubt("every cell is a wall", "a maze needs floor", [Candidate(wall="0")])
    costs = costs_of(table, floor, meanings.marks, spec) if meanings.has_costs else None
    kind = table.kind if costs is None else "a cost grid"
    reading = of_blocks(kind + _note_on_unusual_walls(meanings.walls), floor, costs)
    reading.starts = points(table.where(meanings.starts))
    reading.goals = points(table.where(meanings.goals))
    reading.colours = {word: points(table.where([word]) & floor) for word in table.colours}
    reading.find = lambda text: points(table.where(table.named(text)))
    reading.asides = table.asides
    reading.unused = [*table.unused, *_doubts_from_legend(table, meanings.walls)]
    if table.lines:
        reading.notes = [whereabouts(table.lines[0], table.lines[-1]), *table.notes]
    if meanings.goals in (["X"], ["x"]):  # X is more often a wall, so tell the user
        reading.notes.append("its one X as the goal")
    return reading


def _note_on_unusual_walls(walls: list[CellSymbol]) -> str:
    """Return a note such as " (1 is a wall)", or nothing if the walls look like walls."""
    if set(walls) <= {"*", *WALL_SYMBOLS}:
        return ""
    names = " and ".join(name(wall) for wall in walls)
    return f" ({names} are walls)" if len(walls) > 1 else f" ({names} is a wall)"


def _doubts_from_legend(table: CellTable, walls: list[CellSymbol]) -> list[Doubt]:
    """Return a doubt if a legend beside the maze names other walls than these."""
    legend_walls = [
        symbol for text in walls_in_legend(table.asides) for symbol in table.named(text)
    ]
    if not legend_walls or any(symbol in walls for symbol in legend_walls):
        return []
    seen = f"its legend says that {name(legend_walls[0])} is a wall"
    by_legend = Candidate(wall=as_option(legend_walls))
    return [Doubt(seen, "correct the legend", [by_legend], settled_by=("wall",))]


def _usual_marks(
    table: CellTable, walls: list[CellSymbol], spec: MazeSpec
) -> tuple[list[CellSymbol], list[CellSymbol]]:
    """Return the symbols that by convention mark the start, and the goals.

    `walls` is empty unless --wall named them. Raise if different letters could each be the goal.
    """
    counts = table.counts
    # Many courses write 2 for the start and 3 for the goal among the 0s and 1s.
    has_one_2_and_one_3 = counts.get(2) == 1 and counts.get(3) == 1
    if walls == [1] and has_one_2_and_one_3 and len(table.values) <= 4:
        return [2], [3]
    rare = _rare_symbols(table, walls)
    starts = [symbol for symbol in rare if symbol in START_SIGNS]
    goals = [symbol for symbol in rare if symbol in GOAL_SIGNS]
    _refuse_rival_goals(table, goals, walls, spec)
    # Where # draws the walls, a single X is not a wall but the spot to reach.
    if "#" in counts and not goals and not walls:
        goals = [cross for cross in "Xx" if counts.get(cross) == 1]
    return starts, goals


def _rare_symbols(table: CellTable, walls: list[CellSymbol]) -> list[CellSymbol]:
    """Return the symbols that fill few enough cells to be marks.

    Where numbers or something else plainly make the walls, a larger table may have more marks.
    """
    most_cells: float = _MOST_CELLS_OF_A_MARK
    has_wall_symbol = any(symbol in table.counts for symbol in WALL_SYMBOLS)
    if walls or table.values or has_wall_symbol:
        most_cells = max(most_cells, _LARGEST_MARK_SHARE * table.numbers.size)
    others = _other_symbols(table, walls)
    if walls and others and table.counts[others[0]] > 1:  # the commonest is the floor
        others = others[1:]
    return [symbol for symbol in others if table.counts[symbol] <= most_cells]


def _refuse_rival_goals(
    table: CellTable, goals: list[CellSymbol], walls: list[CellSymbol], spec: MazeSpec
) -> None:
    """Raise if different letters, such as E and G, could each be the goal."""
    letters = [spell(goal) for goal in goals]
    if len({letter.upper() for letter in letters}) <= 1:
        return
    seen = f"{' and '.join(letters)} could each be the goal"
    if not walls:  # no --wall was given, so one of the letters may even be the wall
        raise ask(table, spec, seen)
    if not spec.goal:  # otherwise --goal has chosen between them
        raise Doubt(seen, "use one letter", [Candidate(goal=letter) for letter in letters])


def _is_only_0_and_255(table: CellTable) -> bool:
    """Whether the numbers are just 0 and 255, like the pixels of a black and white picture."""
    return set(table.values) == {0, 255}


def _given_walls(table: CellTable, spec: MazeSpec) -> list[CellSymbol]:
    """Return the symbols that --wall names. Raise if no cell holds any, save for 0, 1 and -1."""
    texts = spec.wall or ()
    if texts == ("1",) and _is_only_0_and_255(table):  # as in a picture, 1 is the light one
        return [255]
    walls = [symbol for text in texts for symbol in table.named(text)]
    if walls:
        return walls
    if table.values and set(texts) <= {"0", "1", "-1"}:  # a matrix may happen to have no wall
        return [float(text) for text in texts]
    raise ask(table, spec, f"no cell is {' or '.join(texts)}", key="wall")


def _others_are_costs(
    table: CellTable, walls: list[CellSymbol], other_symbols: list[CellSymbol]
) -> bool:
    """Whether the symbols that are neither walls nor marks are the costs of cells.

    They are if the wall is 0, or the commonest of them is a positive number. They are not in a
    black and white picture, or if a positive wall, such as 1, does not lie above several costs.
    """
    if _is_only_0_and_255(table):
        return False
    recurring_costs = [
        value for value in table.values if value in other_symbols and table.counts[value] > 1
    ]
    positive_walls = [wall for wall in walls if isinstance(wall, float) and wall > 0]
    if positive_walls:
        # Among costs, a wall is a number such as 99 that lies above several others.
        walls_top_costs = len(recurring_costs) > 2 and min(positive_walls) > max(recurring_costs)
        if not walls_top_costs:
            return False
    if walls == [0]:
        return True
    commonest = other_symbols[0] if other_symbols else None
    return isinstance(commonest, float) and commonest > 0


def _usual_walls(
    table: CellTable, other_symbols: list[CellSymbol], spec: MazeSpec
) -> tuple[list[CellSymbol], bool]:
    """Return the walls by convention, and whether the numbers are costs. Raise if it is unclear.

    `other_symbols` are those that are not marks. A sign such as # is the wall if there is one.
    Otherwise 0 is the wall among costs, and 1 is the wall among 0s and 1s.
    """
    words = [symbol for symbol in other_symbols if isinstance(symbol, str)]
    numbers = {value for value in table.values if value in other_symbols}
    walls, floors = _wall_and_floor_words(table, words, numbers)
    unknown = [word for word in words if word not in walls + floors]
    _refuse_unknown_words(table, unknown, spec)
    if numbers and floors == [""] and not walls:  # a sheet with only its walls filled in
        return [1], False
    if _is_ambiguous(walls, floors, numbers):
        raise ask(table, spec, "it is not plain which cells are walls")
    if not numbers:
        return walls, False
    _check_not_another_table(table, spec)
    has_more_than_0_and_1 = not numbers.issubset({0, 1})
    if has_more_than_0_and_1:
        check_plainly_costs(table, numbers, spec)
        return walls or [0], True
    infinity_is_the_wall = np.inf in other_symbols and numbers == {1}
    if walls or infinity_is_the_wall:
        return walls, False
    return [1], False


def _wall_and_floor_words(
    table: CellTable, words: list[str], numbers: set[float]
) -> tuple[list[CellSymbol], list[CellSymbol]]:
    """Return the words that by convention are walls, and those that are floor.

    A * is the wall only if it is common, and there is no usual wall and no number. An empty field
    is the floor only if there is no usual floor, and no number but 1.
    """
    walls: list[CellSymbol] = [word for word in words if len(word) == 1 and word in WALL_SYMBOLS]
    if not walls and not numbers and table.counts.get("*", 0) > _MOST_CELLS_OF_A_MARK:
        walls = ["*"]
    floors: list[CellSymbol] = [word for word in words if word in _FLOORS]
    if not floors and "" in words and numbers <= {1}:
        floors = [""]
    return walls, floors


def _refuse_unknown_words(table: CellTable, unknown: list[str], spec: MazeSpec) -> None:
    """Raise for the last of these words, if there are any. They come commonest first."""
    if not unknown:
        return
    rarest = unknown[-1]
    seen = f"{name(rarest)} is not a known wall, floor or mark" if rarest else "this cell is empty"
    raise ask(table, spec, f"{table.position(table.where([rarest]))}: {seen}")


def _is_ambiguous(walls: list[CellSymbol], floors: list[CellSymbol], numbers: set[float]) -> bool:
    """Whether more than one symbol could be the wall."""
    if len(walls) > 1 or {"-", " "} <= set(floors):  # beside spaces, dashes may be walls
        return True
    # Walls and floor are told apart by signs or by numbers, and not by some of each.
    if walls and floors:
        return bool(numbers)
    if walls:  # such as #, 0 and 1, where either number may be a wall too
        return 0 in numbers and len(numbers) > 1
    return 0 in numbers and bool(floors)  # such as . and 0, where 0 may be wall or floor


def _check_not_another_table(table: CellTable, spec: MazeSpec) -> None:
    """Raise if the numbers are one long line, or the adjacency matrix of a graph."""
    numbers = table.numbers
    is_one_long_line = min(numbers.shape) == 1 and numbers.size >= _FEWEST_NUMBERS_IN_LONG_LINE
    if is_one_long_line and not table.words and len(table.values) > 1:
        seen = (
            f"its {numbers.size:,} numbers stand in a single line, so the maze's width is unknown"
        )
        raise Doubt(seen, BY_ROWS)
    # An adjacency matrix equals its transpose, and has only zeros on its diagonal.
    is_symmetric = len(numbers) > 3 and np.array_equal(numbers, numbers.T)
    if is_symmetric and numbers.any() and not numbers.diagonal().any():
        raise ask(table, spec, "it looks like a graph's adjacency matrix, which --graph reads")
