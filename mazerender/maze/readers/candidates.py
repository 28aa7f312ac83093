"""The ways in which a table may be read, when convention does not settle it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.reading import (
    DOTS,
    GOAL_SIGNS,
    START_SIGNS,
)
from mazerender.maze.readers.sense import is_framed, is_walled
from mazerender.maze.readers.table import Symbol, Table, spell
from mazerender.spec.tables import MazeSpec

_Walls = tuple[Symbol, ...]

_SHOWN = 6
_FEWEST_WALLS = 0.05  # of the cells
_MOST_COMMON, _MOST_LONE = 5, 3  # symbols, past which a table is no maze of walls and marks
_LIKE_FLOOR, _LIKE_WALL = {*DOTS, " ", ""}, {*"#|█⬛"}
_WITH_BARS = {*"-+*"}  # beside |, these draw walls too
_REWRITE = "write walls as # (or draw them as +--+ and |), floor as . and the ends as S and G"


def ask(table: Table, spec: MazeSpec, seen: str, key: str | None = None) -> Doubt:
    """Return a doubt that says what the table holds, and has its other readings."""
    rows, columns = table.numbers.shape
    shown = [f"{count:,} of {name(s)}" for s, count in islice(table.counts.items(), _SHOWN)]
    more = " and more" if len(table.counts) > _SHOWN else ""
    census = f"its {columns}x{rows} cells are {', '.join(shown)}{more}"
    return Doubt(f"{seen}; {census}", _REWRITE, _candidates(table, spec), key=key)


def name(symbol: Symbol) -> str:
    if isinstance(symbol, str):
        return f"{symbol!r:.20}" if symbol else "nothing"
    return spell(symbol)


def as_option(walls: Sequence[Symbol]) -> str:
    return ",".join(sorted(spell(wall) or " " for wall in walls))


def _candidates(table: Table, spec: MazeSpec) -> Iterator[Candidate]:
    symbols = [symbol for symbol in table.counts if symbol not in table.colours]
    common = symbols[:2] + [symbol for symbol in symbols[2:] if table.counts[symbol] > 1]
    lone = [symbol for symbol in symbols if symbol not in common]
    among_costs = _walls_among_costs(table, common)
    wall_sets = _likely_walls(table, common, may_be_costs=bool(among_costs))
    for walls, ends in product(wall_sets, _likely_ends(table, spec, lone)):
        if ends or len(walls) > 1 or walls[0] not in among_costs:
            yield Candidate(as_option(walls), **ends)
    for wall in among_costs:
        yield Candidate(as_option([wall]), purpose="for costs")


def _walls_among_costs(table: Table, common: list[Symbol]) -> list[Symbol]:
    """Return each symbol that may be the wall if the other numbers are costs."""
    words = [symbol for symbol in common if isinstance(symbol, str)]
    costs = set(table.values) - {-1, 0, 1}
    if len(words) > 1 or not costs or costs == {255}:
        return []
    if len(common) > 3 and is_framed(table.where([max(costs)])):
        return [max(costs)]
    return [*words, min(0, *table.values)]


def _likely_walls(table: Table, common: list[Symbol], may_be_costs: bool) -> list[_Walls]:
    """Return sets of symbols, narrowed down by each sign of walls that any of them has."""
    usual = _LIKE_WALL.intersection(common)
    if "|" in usual:
        usual |= _WITH_BARS.intersection(common)
        lines = table.where(usual)
        if not (lines[1:] & lines[:-1]).any():  # as blocks, lines with no posts let a route by
            return []
    sizes = range(1, max(2, len(common))) if len(common) <= _MOST_COMMON else ()
    sets = [walls for size in sizes for walls in combinations(common, size)]
    if len(common) > 2:
        sets = [walls for walls in sets if table.where(walls).mean() > _FEWEST_WALLS]
        sets = [w for w in sets if usual <= set(w) and _LIKE_FLOOR.isdisjoint(w)] or sets
    walled = [walls for walls in sets if is_walled(~table.where(walls))]
    if may_be_costs and len(common) > 3:
        sets = []
    return [walls for walls in walled if table.where(walls)[1:-1, 1:-1].any()] or walled or sets


def _likely_ends(table: Table, spec: MazeSpec, lone: list[Symbol]) -> list[dict[str, str]]:
    """Return ways to use the symbols that stand once, for the ends that no usual letter marks."""
    usual = {"start": START_SIGNS, "goal": GOAL_SIGNS}
    roles = [role for role in usual if not getattr(spec, role) and usual[role].isdisjoint(lone)]
    known = {*START_SIGNS, *GOAL_SIGNS, "", " ", *(end.symbol for end in spec.ends)}
    marks = [symbol for symbol in lone if spell(symbol) not in known]
    if len(marks) > _MOST_LONE:
        return []
    # The lower number, or else the earlier mark, is the start.
    marks.sort(key=lambda s: (0, s) if isinstance(s, float) else (1, table.where([s]).argmax()))
    roles = roles[max(0, len(roles) - len(marks)) :]
    chosen = combinations(map(spell, marks), len(roles))
    return [dict(zip(roles, symbols, strict=True)) for symbols in chosen]
