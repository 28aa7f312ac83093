"""An adjacency matrix: a row for each node that edges leave, and a column for each they enter."""

from collections.abc import Sequence
from itertools import zip_longest

from mazerender.errors import InputError
from mazerender.graphs.readers.lines import FileLine
from mazerender.graphs.readers.listing import Listing, checked_edge, node_name, number_in

_MARKS_OF_NO_EDGE = ("", "-", "–", "inf", "infinity", "∞")
_WIDEST_EDGE_LIST = 3  # columns


def read_matrix(lines: Sequence[FileLine]) -> Listing | None:
    """Return the graph if the lines are a square of numbers, with or without names; else None."""
    if _is_square([line.fields for line in lines]):
        numbers = [str(number) for number in range(len(lines))]
        return _listing(lines, numbers, numbers, first_column=0)
    heading, *body = lines
    row_names = [line.fields[0] for line in body]
    column_names = heading.fields[-len(body) :]
    has_both_names = len(body) > 1 and sorted(row_names) == sorted(set(column_names))
    is_wide = any(len(line.fields) > _WIDEST_EDGE_LIST for line in lines)
    if has_both_names and (is_wide or _is_square([line.fields[1:] for line in body])):
        return _listing(body, row_names, column_names, first_column=1)
    if len(heading.fields) == len(body) and _is_square([line.fields for line in body]):
        return _listing(body, heading.fields, heading.fields, first_column=0)
    return None


def _is_square(rows: list[list[str]]) -> bool:
    """Tell whether each row has a number for each row, and there is no edge on the diagonal.

    The diagonal is what tells a matrix from a few edges between numbered nodes.
    """
    for row in rows:
        if len(row) != len(rows) or not all(_is_no_edge(text) or number_in(text) for text in row):
            return False
    return all(_is_no_edge(row[index]) for index, row in enumerate(rows))


def _is_no_edge(text: str) -> bool:
    return text.lower() in _MARKS_OF_NO_EDGE or number_in(text) == 0


def _listing(
    rows: Sequence[FileLine], row_names: list[str], column_names: list[str], first_column: int
) -> Listing:
    """Return an edge for each number above 0. A CSV row may leave out its last empty fields."""
    edges = []
    for row, tail in zip(rows, row_names, strict=True):
        costs = row.fields[first_column:]
        is_cut_short = len(costs) < len(column_names) and row.text.split() == row.fields
        if len(costs) > len(column_names) or is_cut_short:
            raise InputError(f"{row.where}: expected {len(column_names)} costs, with 0 for no edge")
        for head, cost in zip_longest(column_names, costs, fillvalue=""):
            if number_in(cost) == -1:
                raise InputError(f"{row.where}: a cost cannot be -1; write 0 for no edge")
            if not _is_no_edge(cost):
                edges.append(checked_edge(tail, head, cost, is_one_way=True, where=row.where))
    names = [node_name(name, row.where) for row, name in zip(rows, row_names, strict=True)]
    return Listing("an adjacency matrix", edges, nodes=names)
