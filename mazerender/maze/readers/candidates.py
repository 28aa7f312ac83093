"""The ways in which a table may be read, when convention does not settle it."""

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

_SHOWN = 6  # symbols in a message
_FEWEST_WALLS = 0.05  # of the cells
# With more symbols than these, a table is no maze of walls and marks.
_MOST_COMMON = 5
_MOST_LONE = 3
_LIKE_FLOOR = {*DOTS, " ", ""}
_LIKE_WALL = {*"#|█⬛"}
_WITH_BARS = {*"-+*"}  # beside |, these draw walls too
_REWRITE = "write walls as # (or draw them as +--+ and |), floor as . and the ends as S and G"


def ask(table: CellTable, spec: MazeSpec, seen: str, key: str | None = None) -> Doubt:
    """Return a doubt that says what the table holds, and has its other readings."""
    rows, columns = table.numbers.shape
    commonest = islice(table.counts.items(), _SHOWN)
    shown = [f"{count:,} of {name(symbol)}" for symbol, count in commonest]
    more = " and more" if len(table.counts) > _SHOWN else ""
    census = f"its {columns}x{rows} cells are {', '.join(shown)}{more}"
    return Doubt(f"{seen}; {census}", _REWRITE, _candidates(table, spec), key=key)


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
    among_costs = _walls_among_costs(table, common)
    wall_sets = _likely_walls(table, common, may_be_costs=bool(among_costs))
    for walls, ends in product(wall_sets, _likely_ends(table, spec, lone)):
        repeats_a_cost_grid = len(walls) == 1 and walls[0] in among_costs and not ends.has_an_end
        if not repeats_a_cost_grid:
            yield Candidate(as_option(walls)).with_ends_of(ends)
    for wall in among_costs:
        yield Candidate(as_option([wall]), purpose="for costs")


def _common_and_lone(table: CellTable) -> tuple[list[CellSymbol], list[CellSymbol]]:
    """Return the symbols that recur or are among the two commonest, and then the others."""
    symbols = [symbol for symbol in table.counts if symbol not in table.colours]
    common = symbols[:2] + [symbol for symbol in symbols[2:] if table.counts[symbol] > 1]
    lone = [symbol for symbol in symbols if symbol not in common]
    return common, lone


def _walls_among_costs(table: CellTable, common: list[CellSymbol]) -> list[CellSymbol]:
    """Return each symbol that may be the wall if the other numbers are costs."""
    words = [symbol for symbol in common if isinstance(symbol, str)]
    costs = set(table.values) - {-1, 0, 1}
    if len(words) > 1 or not costs or costs == {255}:
        return []
    highest = max(costs)
    if len(common) > 3 and is_framed(table.where([highest])):
        return [highest]
    zero_or_below = min(0, *table.values)
    return [*words, zero_or_below]


def _likely_walls(
    table: CellTable, common: list[CellSymbol], may_be_costs: bool
) -> list[_WallSymbols]:
    """Return the sets of symbols that may be the walls, preferring those that enclose a maze."""
    usual = _LIKE_WALL.intersection(common)
    if "|" in usual:
        usual |= _WITH_BARS.intersection(common)
        if not _has_one_above_another(table.where(usual)):
            return []  # as blocks, lines with no posts let a route by
    sets = _possible_walls(table, common, usual)
    walled = [walls for walls in sets if is_walled(~table.where(walls))]
    if walled:
        with_inner_walls = [walls for walls in walled if interior(table.where(walls)).any()]
        return with_inner_walls or walled
    if may_be_costs and len(common) > 3:
        return []
    return sets


def _has_one_above_another(cells: Array) -> bool:
    """Whether any true cell has another just below it."""
    return bool((cells[1:] & cells[:-1]).any())


def _possible_walls(
    table: CellTable, common: list[CellSymbol], usual: set[str]
) -> list[_WallSymbols]:
    """Return the sets of common symbols that leave floor, preferring those that look like walls."""
    if len(common) > _MOST_COMMON:
        return []
    if len(common) <= 2:
        return [(symbol,) for symbol in common]
    subsets = [walls for size in range(1, len(common)) for walls in combinations(common, size)]
    large_enough = [walls for walls in subsets if table.where(walls).mean() > _FEWEST_WALLS]
    like_walls = [
        walls for walls in large_enough if usual.issubset(walls) and _LIKE_FLOOR.isdisjoint(walls)
    ]
    return like_walls or large_enough


def _likely_ends(table: CellTable, spec: MazeSpec, lone: list[CellSymbol]) -> list[Candidate]:
    """Return ways to use the symbols that stand once, for the ends that no usual letter marks."""
    known = {*START_SIGNS, *GOAL_SIGNS, "", " ", *(end.symbol for end in spec.ends)}
    unknown = [symbol for symbol in lone if spell(symbol) not in known]
    if len(unknown) > _MOST_LONE:
        return []
    marks = _start_first(table, unknown)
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
