"""A graph as text: an edge list, a line for each node, or a matrix."""

import re
from collections.abc import Sequence

from mazerender.errors import InputError
from mazerender.graphs.readers.headers import columns_in, in_columns, is_count
from mazerender.graphs.readers.lines import MOST_LINES_ABOVE, FileLine, lines_of
from mazerender.graphs.readers.listing import (
    Edge,
    Listing,
    check_costs_on_all_or_none,
    checked_edge,
    node_name,
    number_in,
)
from mazerender.graphs.readers.matrix import read_matrix

_ARROW = re.compile(r"\s*(<-+>|↔|-+>|→|<-+|←|-{2,}|\s[-–—]\s)\s*")
_PART_OF_ARROW = re.compile("[-–—←→↔]")
_NAME_AND_COST = re.compile(r"(.+?)[\s:=,;(]+(-?[\d.,]+)\)?")  # as in B 2, B: 2 or B (2)
_NETWORKX_DATA = re.compile(r"\{(?:'weight': ([^,{}]+))?\}")  # what write_edgelist puts last
_CODE = re.compile(r"[\[\]{}=]")
_MARKS_OF_NO_NEIGHBOUR = ("-", "none", "null")
_EXAMPLES = "write an edge like A B 2, A,B,2 or A -> B 2, or put # before the line"


def read_text(text: str) -> Listing:
    """Return the graph of a text. A title, a header or a count may stand above it."""
    lines = lines_of(text)
    if not lines:
        raise InputError("it has no edges; write one on each line, like A B 2")
    first_error = None
    for lines_above in range(min(MOST_LINES_ABOVE + 1, len(lines))):
        titles, first, rest = lines[:lines_above], lines[lines_above], lines[lines_above + 1 :]
        if columns := columns_in(first, rest):
            listing = _edge_list([in_columns(line, first, columns) for line in rest])
            return _under(titles, [first], listing, first_error)
        if is_count(first, rest):
            return _under(titles, [first], _read_lines(rest), first_error)
        try:
            listing = _read_lines([first, *rest])
        except InputError as error:
            first_error = first_error or error
        else:
            _check_first_is_no_title(listing.edges)
            return _under(titles, [], listing, first_error)
    assert first_error
    raise first_error


def _under(
    titles: Sequence[FileLine], headers: list[FileLine], listing: Listing, error: InputError | None
) -> Listing:
    """Note the lines above the graph. If a title names a node, raise the error that it gave."""
    if error and any(_names_a_node(title, listing) for title in titles):
        raise error
    remarks = [f"line {line.number} is a heading" for line in (*titles, *headers)]
    return listing._replace(remarks=remarks)


def _names_a_node(line: FileLine, listing: Listing) -> bool:
    words = {word.casefold() for word in (*line.fields, *_ARROW.split(line.text))}
    return not words.isdisjoint(name.casefold() for name in listing.names)


def _check_first_is_no_title(edges: Sequence[Edge]) -> None:
    """Refuse a first edge that touches no other, since "Exercise sheet 3" reads like an edge."""
    other_names = {name for edge in edges[1:] for name in (edge.tail, edge.head)}
    if len(edges) > 2 and other_names.isdisjoint([edges[0].tail, edges[0].head]):
        raise InputError(
            f"{edges[0].where} may be a title, since no other edge has its nodes; "
            "put # before a title, or move an edge down"
        )


def _read_lines(lines: Sequence[FileLine]) -> Listing:
    """Return the graph of lines that are all part of it."""
    if listing := read_matrix(lines):
        return listing
    return _node_list(lines) if _has_a_line_for_each_node(lines) else _edge_list(lines)


# An edge list


def _edge_list(lines: Sequence[FileLine]) -> Listing:
    edges = [_edge(line) for line in lines]
    _check_no_table_of_values(edges)
    check_costs_on_all_or_none(edges)
    _check_letter_case(edges)
    return Listing("an edge list", edges)


def _edge(line: FileLine) -> Edge:
    """Read `A B 2`, which runs both ways, or an edge with an arrow."""
    if _has_arrow(line) and not _is_plain_edge(line):
        return _edge_with_arrow(line)
    fields = line.fields
    if data := _NETWORKX_DATA.fullmatch(" ".join(fields[2:])):
        fields = [*fields[:2], data[1]] if data[1] else fields[:2]
    if len(fields) not in (2, 3) or _CODE.search(" ".join(fields)):
        raise _unreadable(line)
    tail, head, *cost = fields
    return checked_edge(tail, head, cost[0] if cost else None, is_one_way=False, where=line.where)


def _has_arrow(line: FileLine) -> bool:
    # Most lines have no part of one, which is far quicker to find out.
    return bool(_PART_OF_ARROW.search(line.text) and _ARROW.search(line.text))


def _is_plain_edge(line: FileLine) -> bool:
    """Tell whether a line is two names and a number, though a name may hold a dash."""
    has_cost = len(line.fields) == 3 and number_in(line.fields[2]) is not None
    return has_cost and not _ARROW.fullmatch(line.fields[1])


def _edge_with_arrow(line: FileLine) -> Edge:
    """Read `A -> B 2` or `B <- A 2`, which run one way, or `A -- B 2`, which runs both ways."""
    parts = _ARROW.split(line.text)
    if len(parts) != 3 or _CODE.search(line.text.replace(" = ", " ")):
        raise _unreadable(line)
    left, arrow, right = (part.strip(' \t,;"') for part in parts)
    cost = None
    if name_and_cost := _NAME_AND_COST.fullmatch(right):
        right, cost = name_and_cost[1].strip('"'), name_and_cost[2]
    if "," in right and '"' not in line.text:  # a list of neighbours
        raise _unreadable(line)
    points_right = arrow.endswith((">", "→"))
    points_left = arrow.startswith(("<", "←"))
    tail, head = (right, left) if points_left and not points_right else (left, right)
    return checked_edge(tail, head, cost, points_left != points_right, line.where)


def _unreadable(line: FileLine) -> InputError:
    return InputError(f"{line.where}: cannot read {line.text!r:.50}; {_EXAMPLES}")


def _check_no_table_of_values(edges: Sequence[Edge]) -> None:
    """Refuse edges from names to mere numbers, which are most likely estimates or positions."""
    names = {edge.tail for edge in edges} | {edge.head for edge in edges}
    numbers = {name for name in names if number_in(name) is not None}
    if any(edge.tail in numbers for edge in edges):  # its nodes may well be numbers
        return
    for edge in edges:
        if edge.head in numbers:
            raise InputError(
                f"{edge.where}: {edge.head} is a number and no name; write an edge like A B 2, "
                "and give --estimates and --positions files of their own"
            )


def _check_letter_case(edges: Sequence[Edge]) -> None:
    """Refuse two names that differ only in their capitals, which are most likely one node."""
    spellings: dict[str, str] = {}
    for edge in edges:
        for name in edge.tail, edge.head:
            first_spelling = spellings.setdefault(name.casefold(), name)
            if name != first_spelling:
                raise InputError(
                    f"{edge.where}: {name} is also spelled {first_spelling}; "
                    "spell it one way, or rename one"
                )


# A line for each node


def _node_list(lines: Sequence[FileLine]) -> Listing:
    nodes = [node_name(_words(line)[0], line.where) for line in lines]
    edges = [edge for line in lines for edge in _edges_of_node(line)]
    if not any(number_in(node) is not None for node in nodes):
        _check_no_table_of_values(edges)
    check_costs_on_all_or_none(edges)
    _check_letter_case(edges)
    if edges and all(edge.cost is not None and f"{edge.cost:g}" in nodes for edge in edges):
        raise InputError(
            "its numbers could be costs or more neighbours; write neighbours like 0: 1 2, "
            "or an edge with its cost on each line, like 0 -> 1 2"
        )
    heads = {edge.head for edge in edges}
    for edge in edges:
        if edge.tail.lower() in ("goal", "target") and edge.tail not in heads:
            remedy = "give the ends as --start and --goal, and put # before their lines"
            raise InputError(f"{edge.where} seems to name the goal; {remedy}")
    return Listing("a line for each node", edges, nodes)


def _has_a_line_for_each_node(lines: Sequence[FileLine]) -> bool:
    """Tell whether each line begins with another node, and some line is no single edge."""
    rows = []
    first_names = set()
    for line in lines:
        row = _words(line)
        if row[0] in first_names or _has_arrow(line) or _CODE.search(line.text):
            return False
        rows.append(row)
        first_names.add(row[0])
    if len(rows[0]) == 1 and rows[0][0] not in _neighbours(rows):
        return False
    has_colons = all(":" in line.text for line in lines)
    return has_colons or any(not _could_be_an_edge(row) for row in rows)


def _neighbours(rows: list[list[str]]) -> set[str]:
    return {word for row in rows for word in row[1:]}


def _could_be_an_edge(row: list[str]) -> bool:
    return len(row) == 2 or (len(row) == 3 and _looks_like_a_number(row[2]))


def _looks_like_a_number(word: str) -> bool:
    """Tell whether a word is a number, or was meant as one, as 2km was."""
    return word[0].isdigit() or number_in(word) is not None


def _words(line: FileLine) -> list[str]:
    """Return a node's name and the words after it. The line may be like `S: A 2, B 5`."""
    name, colon, rest = line.text.partition(":")
    if colon:
        return [name.strip(), *re.findall(r"[^\s,;:()]+", rest)]
    return [field for field in line.fields if field] or [line.text]


def _edges_of_node(line: FileLine) -> list[Edge]:
    """Read `S A 2 B 5`, in which a cost follows each neighbour, or `S A B`, which has none."""
    tail, *rest = _words(line)
    if len(rest) == 1 and rest[0].lower() in _MARKS_OF_NO_NEIGHBOUR:
        return []
    heads, costs = rest[0::2], rest[1::2]
    has_named_neighbours = all(number_in(head) is None for head in heads)
    is_number = [number_in(cost) is not None for cost in costs]
    is_paired = len(heads) == len(costs) and all(is_number)
    if is_paired and (has_named_neighbours or ":" not in line.text):
        pairs = zip(heads, costs, strict=True)
        return [checked_edge(tail, head, cost, True, line.where) for head, cost in pairs]
    if not _looks_like_a_number(tail) and any(map(_looks_like_a_number, rest)):
        raise InputError(
            f"{line.where}: cannot read {line.text!r:.50}; write a node and each neighbour with "
            "its cost, like S A 2 B 5, with no h; or use commas if a name has a space"
        )
    return [checked_edge(tail, head, None, True, line.where) for head in rest]
