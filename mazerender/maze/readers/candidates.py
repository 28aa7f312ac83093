"""The ways in which a table may be read, when convention does not settle it.

Each way is a `Candidate`: the --wall, --start and --goal that the user could give. A common symbol
fills several cells, and may be wall or floor. A lone symbol stands once, and may mark an end (the
start or a goal). In a cost grid, one symbol is the wall and the other numbers are costs.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from mazerender.arrays import Array
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.planes import interior
from mazerender.maze.readers.sense import is_framed, is_walled
from mazerender.maze.readers.signs import DOTS, GOAL_SIGNS, START_SIGNS
from mazerender.maze.readers.table import CellSymbol, CellTable, spell
from mazerender.spec.tables import MazeSpec

_WallSymbols = tuple[CellSymbol, ...]

_MOST_SYMBOLS_SHOWN = 6  # symbols in a message
_LEAST_WALL_SHARE = 0.05  # of the cells
# With more symbols than these, a table is no maze of walls and marks.
_MOST_COMMON_SYMBOLS = 5
_MOST_LONE_SYMBOLS = 3
_USUAL_FLOOR_SYMBOLS = {*DOTS, " ", ""}
_USUAL_WALL_SYMBOLS = {*"#|█⬛"}
_WALLS_BESIDE_BARS = {*"-+*"}  # beside |, these draw walls too
_ADVICE_TO_REWRITE = (
    "write walls as # (or draw them as +--+ and |), floor as . and the ends as S and G"
)


def ask(table: CellTable, spec: MazeSpec, seen: str, key: str | None = None) -> Doubt:
    """Return a doubt that says what the table holds, and has its other readings.

    `seen` says what is unclear, and `key` names the option to blame, if any.
    """
    rows, columns = table.numbers.shape
    commonest = islice(table.counts.items(), _MOST_SYMBOLS_SHOWN)
    symbol_counts = [f"{count:,} of {name(symbol)}" for symbol, count in commonest]
    and_more = " and more" if len(table.counts) > _MOST_SYMBOLS_SHOWN else ""
    census = f"its {columns}x{rows} cells are {', '.join(symbol_counts)}{and_more}"
    return Doubt(f"{seen}; {census}", _ADVICE_TO_REWRITE, _candidates(table, spec), key=key)


def name(symbol: CellSymbol) -> str:
    """Return a symbol as a message shows it."""
    if not isinstance(symbol, str):
        return spell(symbol)
    return f"{symbol!r:.20}" if symbol else "nothing"


def as_option(walls: Sequence[CellSymbol]) -> str:
    """Return the value of --wall that names these symbols."""
    return ",".join(sorted(spell(wall) or " " for wall in walls))


def _candidates(table: CellTable, spec: MazeSpec) -> Iterator[Candidate]:
    """Yield each likely set of walls with each likely pair of ends, and then the cost grids."""
    common, lone = _common_and_lone(table)
    cost_grid_walls = _walls_among_costs(table, common)
    wall_sets = _likely_walls(table, common, may_be_costs=bool(cost_grid_walls))
    for walls, ends in product(wall_sets, _likely_ends(table, spec, lone)):
        repeats_a_cost_grid = (
            len(walls) == 1 and walls[0] in cost_grid_walls and not ends.has_an_end
        )
        if not repeats_a_cost_grid:
            yield Candidate(as_option(walls)).with_ends_of(ends)
    for wall in cost_grid_walls:
        yield Candidate(as_option([wall]), purpose="for costs")


def _common_and_lone(table: CellTable) -> tuple[list[CellSymbol], list[CellSymbol]]:
    """Return the symbols that recur or are among the two commonest, and then the others.

    Words that name the colour of a mark are in neither list.
    """
    commonest_first = [symbol for symbol in table.counts if symbol not in table.colours]
    recurring = [symbol for symbol in commonest_first[2:] if table.counts[symbol] > 1]
    common = commonest_first[:2] + recurring
    lone = [symbol for symbol in commonest_first if symbol not in common]
    return common, lone


def _walls_among_costs(table: CellTable, common: list[CellSymbol]) -> list[CellSymbol]:
    """Return each symbol that may be the wall if the other numbers are costs.

    The list is empty if the table does not look like a cost grid.
    """
    words = [symbol for symbol in common if isinstance(symbol, str)]
    costs = set(table.values) - {-1, 0, 1}  # those three are usual codes for wall and floor
    is_black_and_white = costs == {255}  # as in a picture that was saved as numbers
    if len(words) > 1 or not costs or is_black_and_white:
        return []
    highest = max(costs)
    highest_is_outer_wall = len(common) > 3 and is_framed(table.where([highest]))  # such as 99
    if highest_is_outer_wall:
        return [highest]
    zero_or_below = min(0, *table.values)
    return [*words, zero_or_below]


def _likely_walls(
    table: CellTable, common: list[CellSymbol], may_be_costs: bool
) -> list[_WallSymbols]:
    """Return the sets of symbols that may be the walls, preferring those that enclose a maze.

    The list is empty if the table is better read as drawn lines, or as a cost grid.
    """
    usual_walls = _USUAL_WALL_SYMBOLS.intersection(common)
    if "|" in usual_walls:
        usual_walls |= _WALLS_BESIDE_BARS.intersection(common)
        if not _has_one_above_another(table.where(usual_walls)):
            return []  # thin lines that never join would, as blocks, let a route slip between them
    wall_sets = _possible_walls(table, common, usual_walls)
    enclosing_sets = [walls for walls in wall_sets if is_walled(~table.where(walls))]
    if enclosing_sets:
        with_inner_walls = [walls for walls in enclosing_sets if interior(table.where(walls)).any()]
        return with_inner_walls or enclosing_sets
    is_likelier_a_cost_grid = may_be_costs and len(common) > 3
    if is_likelier_a_cost_grid:
        return []
    return wall_sets


def _has_one_above_another(cells: Array) -> bool:
    """Whether any true cell has another just below it."""
    return bool((cells[1:] & cells[:-1]).any())


def _possible_walls(
    table: CellTable, common: list[CellSymbol], usual_walls: set[str]
) -> list[_WallSymbols]:
    """Return the sets of common symbols that leave floor, preferring those that look like walls.

    A set looks like walls if it has all of `usual_walls`, such as #, and no dot or space. A table
    with too many common symbols is no maze, and gives no sets.
    """
    if len(common) > _MOST_COMMON_SYMBOLS:
        return []
    if len(common) <= 2:
        return [(symbol,) for symbol in common]
    subsets = [walls for size in range(1, len(common)) for walls in combinations(common, size)]
    sets_with_enough_cells = [
        walls for walls in subsets if table.where(walls).mean() > _LEAST_WALL_SHARE
    ]
    wall_like_sets = [
        walls
        for walls in sets_with_enough_cells
        if usual_walls.issubset(walls) and _USUAL_FLOOR_SYMBOLS.isdisjoint(walls)
    ]
    return wall_like_sets or sets_with_enough_cells


def _likely_ends(table: CellTable, spec: MazeSpec, lone: list[CellSymbol]) -> list[Candidate]:
    """Return ways to use the lone symbols for the ends that no option or usual letter gives.

    If there is nothing to choose, the one way is a candidate with no ends. With too many unknown
    symbols, there is no way.
    """
    known_symbols = {*START_SIGNS, *GOAL_SIGNS, "", " ", *(end.symbol for end in spec.ends)}
    unknown_symbols = [symbol for symbol in lone if spell(symbol) not in known_symbols]
    if len(unknown_symbols) > _MOST_LONE_SYMBOLS:
        return []
    marks = _start_first(table, unknown_symbols)
    needs_start = not spec.start and START_SIGNS.isdisjoint(lone)
    needs_goal = not spec.goal and GOAL_SIGNS.isdisjoint(lone)
    if needs_start and needs_goal and len(marks) > 1:
        return [Candidate(start=start, goal=goal) for start, goal in combinations(marks, 2)]
    if needs_goal and marks:
        return [Candidate(goal=mark) for mark in marks]
    if needs_start and marks:
        return [Candidate(start=mark) for mark in marks]
    return [Candidate()]


def _start_first(table: CellTable, marks: list[CellSymbol]) -> list[str]:
    """Spell the marks, the likeliest start first: the lowest number, or else the earliest word."""
    numbers = sorted(mark for mark in marks if not isinstance(mark, str))
    words = [mark for mark in marks if isinstance(mark, str)]
    words.sort(key=lambda word: table.where([word]).argmax())  # by the first cell that holds it
    return [spell(number) for number in numbers] + words
