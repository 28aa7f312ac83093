"""Tables with a row for each node: its estimate, or its position."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from mazerender import limits
from mazerender.errors import InputError
from mazerender.graphs.names import NameFinder, some_of
from mazerender.graphs.readers.data import is_collection
from mazerender.graphs.readers.lines import MOST_LINES_ABOVE, FileLine, lines_of
from mazerender.graphs.readers.listing import amount_in, number_in

T = TypeVar("T")

_FUNCTION_OF_NODE = re.compile(r"^h\((.*)\)")  # as in h(A) = 5
_MARKS = re.compile(r"[:=]\s*\(?|^\(|\)$")  # as in A: 5 or A = (1, 2)
_HEADINGS_OF_Y = ("y", "lat", "latitude")


class NodeValues(NamedTuple):
    name: str
    values: Sequence[Any]
    where: str


def rows_of_mapping(table: Any) -> Iterator[NodeValues]:
    if not isinstance(table, Mapping):
        raise InputError(f"expected a file, or a mapping by node, not {table!r:.40}")
    for name, value in table.items():
        values = list(value) if is_collection(value) else [value]
        yield NodeValues(str(name), values, f"at {name!r:.40}")


def rows_of_text(text: str, finder: NameFinder, value_count: int) -> list[NodeValues]:
    """Return a row for each line, under any title and header. If that puts y first, so do they."""
    lines = lines_of(text)
    rows = [_row(line, value_count, finder) for line in lines]
    is_y_first = False
    for _ in range(MOST_LINES_ABOVE):
        if rows and _is_heading(rows[0], finder):
            is_y_first = str(rows.pop(0).values[0]).lower() in _HEADINGS_OF_Y
    return [row._replace(values=row.values[::-1]) for row in rows] if is_y_first else rows


def _row(line: FileLine, value_count: int, finder: NameFinder) -> NodeValues:
    """Take a line's last fields as its values, and all before them as the name."""
    parts = [part for field in line.fields for part in _without_marks(field)] or [line.text]
    name_length = max(1, len(parts) - value_count)
    if finder.find(parts[0]) and not finder.find(" ".join(parts[:name_length])):
        name_length = 1  # the line has too many values
    return NodeValues(" ".join(parts[:name_length]), parts[name_length:] or [""], line.where)


def _without_marks(field: str) -> list[str]:
    """Split a field at marks such as the colon of `A:5`, unless it is a name in brackets."""
    field = _FUNCTION_OF_NODE.sub(r"\1", field)
    if "(" in field and field.endswith(")") and not re.search("[:=]", field):
        return [field]
    return [part.strip(" ,") for part in _MARKS.split(field) if part.strip(" ,")]


def _is_heading(row: NodeValues, finder: NameFinder) -> bool:
    has_only_numbers = all(number_in(value) is not None for value in row.values)
    return finder.find(row.name) is None and not has_only_numbers


def checked_estimates(rows: Iterable[NodeValues], finder: NameFinder) -> dict[str, float]:
    """Return each node's estimate. Every node must have one."""
    estimates = []
    for name, values, where in rows:
        if len(values) != 1:
            raise InputError(
                f"{where}: expected one number for {name}; an x and a y are --positions"
            )
        estimates.append((name, amount_in(values[0], f"the estimate of {name}", where), where))
    return _by_node(estimates, finder, "estimate")


def checked_positions(rows: Iterable[NodeValues], finder: NameFinder) -> dict[str, complex]:
    """Return each node's position, as x + iy. Every node must have one."""
    positions = []
    for name, values, where in rows:
        numbers = [number_in(value) for value in values]
        usable = [number for number in numbers if number is not None and abs(number) <= limits.COST]
        if len(numbers) != 2 or len(usable) != 2:
            raise InputError(f"{where}: cannot read the position of {name}; write it like A 3 4.5")
        positions.append((name, complex(*usable), where))
    return _by_node(positions, finder, "position")


def _by_node(rows: list[tuple[str, T, str]], finder: NameFinder, what: str) -> dict[str, T]:
    """Return the values by the graph's own names. Each row is a name, a value and its line."""
    by_node: dict[str, T] = {}
    for typed, value, where in rows:
        try:
            name = finder.require(typed)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        if by_node.setdefault(name, value) != value:
            raise InputError(f"{where}: {name} has another {what} already; keep one")
    missing = [name for name in finder.names if name not in by_node]
    if missing:
        raise InputError(f"there is no {what} for {some_of(missing)}; give one for every node")
    return by_node
