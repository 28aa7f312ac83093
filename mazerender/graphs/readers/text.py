"""A graph as text: an edge list, a line for each node, or a matrix."""

import re
from collections.abc import Sequence

from mazerender.errors import InputError
from mazerender.graphs.readers.lines import FileLine, lines_of
from mazerender.graphs.readers.listing import (
    Edge,
    Listing,
    check_costs_on_all_or_none,
    checked_edge,
    node_name,
    number_in,
)
from mazerender.graphs.readers.matrix import read_matrix

_MOST_LINES_ABOVE = 2  # a title and a header
_HEADER_WORD = re.compile(r"from|to|source|target|src|dst|dest\w*|origin|(node|city) ?_?[12ab]")
_ARROW = re.compile(r"\s*(<-+>|↔|-+>|→|<-+|←|-{2,}|\s[-–—]\s)\s*")
_NAME_AND_COST = re.compile(r"(.+?)[\s:=,;(]+(-?[\d.,]+)\)?")  # as in B 2, B: 2 or B (2)
_NETWORKX_DATA = re.compile(r"\{(?:'weight': ([^,{}]+))?\}")  # what write_edgelist puts last
_CODE = re.compile(r"[\[\]{}=]")
_EXAMPLES = "write an edge like A B 2, A,B,2 or A -> B 2, or put # before the line"


def read_text(text: str) -> Listing:
    """Return the graph of a text. A title or a header may stand above it, if it names no node."""
    lines = lines_of(text)
    errors = []
    for lines_above in range(min(_MOST_LINES_ABOVE + 1, len(lines))):
        try:
            listing = _read_lines(lines[lines_above:])
        except InputError as error:
            errors.append(error)
            continue
        if any(_names_a_node(line, listing) for line in lines[:lines_above]):
            break
        _check_first_is_no_title(listing.edges)
        remarks = [f"line {line.number} is a heading" for line in lines[:lines_above]]
        return listing._replace(remarks=remarks)
    raise _likeliest(errors, lines)


def _names_a_node(line: FileLine, listing: Listing) -> bool:
    words = {word.casefold() for word in (*line.fields, *_ARROW.split(line.text))}
    return not words.isdisjoint(name.casefold() for name in listing.names)


def _check_first_is_no_title(edges: Sequence[Edge]) -> None:
    """Refuse a first edge that touches no other, since "Exercise sheet 3" reads like an edge."""
    other_names = {name for edge in edges[1:] for name in (edge.tail, edge.head)}
    if len(edges) > 2 and other_names.isdisjoint([edges[0].tail, edges[0].head]):
        raise InputError(
            f"{edges[0].where} may be a title, since no other edge has its nodes; "
            "put # before it, or move it down"
        )


def _likeliest(errors: list[InputError], lines: Sequence[FileLine]) -> InputError:
    """Return the error of the whole text, or that of the lines under its header if it has one."""
    if not errors:
        return InputError("it has no edges; write one on each line, like A B 2")
    for index, line in enumerate(lines[: len(errors) - 1]):
        if _is_header(line):
            return errors[index + 1]
    return errors[0]


def _is_header(line: FileLine) -> bool:
    names = line.fields[:2]
    return len(names) == 2 and all(_HEADER_WORD.fullmatch(name.lower()) for name in names)


def _read_lines(lines: Sequence[FileLine]) -> Listing:
    """Return the graph of lines that are all part of it."""
    if listing := read_matrix(lines):
        return listing
    if _is_header(lines[0]):
        raise InputError(f"{lines[0].where} is a header; write the edges under it")
    if _has_a_line_for_each_node(lines):
        edges = [edge for line in lines for edge in _edges_of_node(line)]
        nodes = [node_name(_words(line)[0], line.where) for line in lines]
        listing = Listing("a line for each node", edges, nodes)
    else:
        listing = Listing("an edge list", [_edge(line) for line in lines])
        _check_no_table_of_values(listing.edges)
    check_costs_on_all_or_none(listing.edges)
    _check_letter_case(listing.edges)
    return listing


# An edge list


def _edge(line: FileLine) -> Edge:
    """Read `A B 2`, which runs both ways, or an edge with an arrow."""
    if _ARROW.search(line.text) and not _is_plain_edge(line):
        return _edge_with_arrow(line)
    fields = line.fields
    if data := _NETWORKX_DATA.fullmatch(" ".join(fields[2:])):
        fields = [*fields[:2], data[1]] if data[1] else fields[:2]
    if len(fields) not in (2, 3) or _CODE.search(" ".join(fields)):
        raise _unreadable(line)
    tail, head, *cost = fields
    return checked_edge(tail, head, cost[0] if cost else None, is_one_way=False, where=line.where)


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
    points_right = arrow.endswith((">", "→"))
    points_left = arrow.startswith(("<", "←"))
    tail, head = (right, left) if points_left and not points_right else (left, right)
    return checked_edge(tail, head, cost, points_left != points_right, line.where)


def _unreadable(line: FileLine) -> InputError:
    return InputError(f"{line.where}: cannot read {line.text!r:.50}; {_EXAMPLES}")


def _check_no_table_of_values(edges: Sequence[Edge]) -> None:
    """Refuse lines that each have a name and then only numbers, as estimates and positions do."""
    if all(number_in(edge.tail) is None and number_in(edge.head) is not None for edge in edges):
        raise InputError(
            "each line has one name and then numbers; give it as --estimates or --positions, "
            "or write an edge like A B 2"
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


def _has_a_line_for_each_node(lines: Sequence[FileLine]) -> bool:
    """Tell whether each line begins with another node, and some line is no single edge."""
    if any(_ARROW.search(line.text) or _CODE.search(line.text) for line in lines):
        return False
    rows = [_words(line) for line in lines]
    first_names = {row[0] for row in rows}
    if len(first_names) < len(rows) or (len(rows[0]) == 1 and rows[0][0] not in _neighbours(rows)):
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
            "its cost, like S A 2 B 5. Where a name has a space, part the fields with commas"
        )
    return [checked_edge(tail, head, None, True, line.where) for head in rest]
