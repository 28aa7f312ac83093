"""What a reader finds in a file, and the checks of a single name or number."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import NamedTuple

from mazerender import limits
from mazerender.errors import InputError

_DECIMAL_COMMA = re.compile(r"-?\d+,(\d{1,2}|\d{4,})")  # 1,234 could be either of two numbers


class Edge(NamedTuple):
    tail: str
    head: str
    cost: float | None
    is_one_way: bool
    where: str  # for a message, such as "line 3"


class Listing(NamedTuple):
    """A graph as its source lists it. The options may still change its direction and its ends."""

    form: str  # for the summary, such as "an edge list"
    edges: Sequence[Edge]
    nodes: Sequence[str] = ()  # it may leave out those that have an edge
    estimates: Mapping[object, object] | None = None
    positions: Mapping[object, object] | None = None
    start: str | None = None
    goals: Sequence[str] = ()
    remarks: Sequence[str] = ()  # for the summary

    @property
    def names(self) -> list[str]:
        ends = [name for edge in self.edges for name in (edge.tail, edge.head)]
        return list(dict.fromkeys([*self.nodes, *ends]))


def node_name(value: object, where: str) -> str:
    """Return a value as the name of a node. Refuse one that is empty, too long or not text."""
    name = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if not name:
        raise InputError(f"{where}: a node has no name; give it one")
    if len(name) > limits.NODE_NAME or not name.isprintable():
        remedy = f"use up to {limits.NODE_NAME} printable characters"
        raise InputError(f"{where}: {name!r:.30} cannot name a node; {remedy}")
    return name


def number_in(value: object) -> float | None:
    """Return the number that a value is or spells, or None. A comma may stand for the point."""
    if isinstance(value, str):
        value = value.replace("\N{MINUS SIGN}", "-")
        if _DECIMAL_COMMA.fullmatch(value):
            value = value.replace(",", ".")
    elif isinstance(value, bool) or not isinstance(value, Real):
        return None
    try:
        return float(value)
    except ValueError:
        return None
    except OverflowError:
        return math.inf


def amount_in(value: object, what: str, where: str) -> float:
    """Return a cost or an estimate. Refuse what is no number, is negative or is too large."""
    amount = number_in(value)
    if amount is None or math.isnan(amount):
        raise InputError(f"{where}: {what} is {value!r:.30}; write a number such as 2 or 2.5")
    if amount < 0:
        raise InputError(f"{where}: {what} is {amount:g}; these searches need 0 or more")
    if amount > limits.COST or 0 < amount < 1 / limits.COST:
        remedy = f"write a number from {1 / limits.COST:g} to {limits.COST:g}"
        raise InputError(f"{where}: {what} is {amount:g}; {remedy}")
    return amount


def checked_edge(tail: object, head: object, cost: object, is_one_way: bool, where: str) -> Edge:
    """Return an edge of checked names and a checked cost. A cost of None is none."""
    tail_name = node_name(tail, where)
    head_name = node_name(head, where)
    what = f"the cost from {tail_name} to {head_name}"
    amount = None if cost is None else amount_in(cost, what, where)
    return Edge(tail_name, head_name, amount, is_one_way, where)


def check_costs_on_all_or_none(edges: Sequence[Edge]) -> None:
    """Refuse an edge without a cost if another has one."""
    if all(edge.cost is None for edge in edges):
        return
    for tail, head, cost, _, where in edges:
        if cost is None:
            raise InputError(f"{where}: the edge from {tail} to {head} has no cost; give it one")
