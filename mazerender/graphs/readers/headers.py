"""The lines that may stand above an edge list: one that names its columns, or one that counts."""

import re
from collections.abc import Sequence

from mazerender.errors import InputError
from mazerender.graphs.readers.lines import FileLine
from mazerender.graphs.readers.listing import number_in

_TAIL = re.compile(r"from|source|src|origin|von|start|u|(node|city)[ _]?[1a]")
_HEAD = re.compile(r"to|target|dst|dest\w*|nach|end|goal|v|(node|city)[ _]?[2b]")
_COST = re.compile(r"\w*(cost|weight|dist|length).*")
_ROW_NUMBER = re.compile(r"|id|index|no\.?|nr\.?")
_ALSO_NAMES_OF_NODES = {"start", "end", "goal", "u", "v"}


def columns_in(header: FileLine, rows: Sequence[FileLine]) -> list[int] | None:
    """Return which fields hold an edge's tail, its head and any cost; None if this is no header."""
    words = [field.lower() for field in header.fields]
    tails, heads, costs = (_matching(pattern, words) for pattern in (_TAIL, _HEAD, _COST))
    has_numbers = any(number_in(word) is not None for word in words)
    could_be_an_edge = len(words) == 2 and _ALSO_NAMES_OF_NODES.issuperset(words)
    if len(tails) != 1 or len(heads) != 1 or has_numbers or could_be_an_edge:
        return None
    known = {*tails, *heads, *_matching(_ROW_NUMBER, words)}
    first_fields = rows[0].fields[: len(words)] if rows else []
    numbered = [column for column, text in enumerate(first_fields) if re.match(r"-?\.?\d", text)]
    costs = costs or [column for column in numbered if column not in known]
    if len(costs) > 1:
        names = ", ".join(header.fields[column] for column in costs)
        raise InputError(f"{header.where}: which of {names} is the cost? Keep one of these columns")
    return [*tails, *heads, *costs]


def _matching(pattern: re.Pattern[str], words: list[str]) -> list[int]:
    return [column for column, word in enumerate(words) if pattern.fullmatch(word)]


def in_columns(line: FileLine, header: FileLine, columns: list[int]) -> FileLine:
    """Return the line with the fields of these columns. One with too many is left unreadable."""
    if len(line.fields) > len(header.fields):
        return line._replace(fields=[line.text])
    fields = [line.fields[column] for column in columns if column < len(line.fields)]
    return FileLine(line.number, line.text, fields)


def is_count(first: FileLine, others: Sequence[FileLine]) -> bool:
    """Tell whether the first line only says how many nodes or lines follow, or both."""
    names = {name for line in others for name in line.fields[:2]}
    nodes, lines = str(len(names)), str(len(others))
    if first.fields == [nodes, lines] and all(len(line.fields) == 2 for line in others):
        raise InputError(
            f"{first.where} may be an edge, or count the nodes and the edges; "
            "move an edge down, or put # before a count"
        )
    return len(others) > 0 and first.fields in ([nodes], [lines], [nodes, lines])
