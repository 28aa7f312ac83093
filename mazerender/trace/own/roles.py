"""What each of a solver's parameters may stand for, as far as its signature tells."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from inspect import Parameter
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from mazerender.trace.own.offers.blocks import Blocks
from mazerender.trace.own.offers.offer import Offer

Roles: TypeAlias = dict[int, str]
"""The role of each parameter that gets an argument, by the parameter's index."""

_OF_A_CELL = r"(_?(node|pos|position|point|cell|state|vertex|city))?"
_MAIN_ROLES = {
    "maze": r"\w*(maze|grid|graph|matrix|board|problem)|adj\w*",
    "start": rf"(start|source|src|begin|init|initial|origin|root){_OF_A_CELL}",
    "goal": rf"(goal|end|target|dest|destination|dst|finish|stop){_OF_A_CELL}",
}
# The orders in which solvers take the main things. "start 0" is the first of two coordinates.
_ORDERS = [
    ("maze", "start", "goal"),
    ("start", "goal", "maze"),
    ("start", "maze", "goal"),
    ("maze", "start 0", "start 1", "goal 0", "goal 1"),
    ("start 0", "start 1", "goal 0", "goal 1", "maze"),
    ("maze", "start 0", "start 1", "goal"),
    ("maze",),
    ("maze", "start"),
    ("maze", "goal"),
    ("start", "maze"),
    ("maze", "start 0", "start 1"),
    ("start 0", "start 1", "maze"),
]
# What else a parameter may ask for, by its name.
_EXTRA_ROLES = {
    r"h|h_\w+|\w*(heur|estim)\w*": ["h"],
    r"(n_?|num_)?rows|height": ["rows"],
    r"(n_?|num_)?col(umn)?s|width": ["columns"],
    r"n|m|v|\w*(size|len|length)|dim\w*": ["rows", "columns"],
    r"visited|seen|explored|closed": ["set", "list", "table"],
    r"path|route": ["list"],
    r"(max_?)?depth|\w*limit": ["depth"],
}
_ANY_EXTRA = ["h", "list", "set"]


def possible_roles(parameters: Sequence[Parameter]) -> list[Roles]:
    """Return each way to fill the parameters that their names allow, the likeliest first."""
    all_extras = dict(enumerate(map(_extra_roles, parameters)))
    extras = {index: roles for index, roles in all_extras.items() if roles}
    # If nothing fits, a name such as `rows` may be the maze's after all.
    return list(_with_extras(parameters, extras)) or list(_with_extras(parameters, extras={}))


def _with_extras(parameters: Sequence[Parameter], extras: dict[int, list[str]]) -> Iterator[Roles]:
    """Yield the roles of all parameters, where those in `extras` have one of the given roles."""
    others = [index for index in range(len(parameters)) if index not in extras]
    required = [index for index in others if _is_required(parameters[index])]
    named = {index: role for index in others if (role := _main_role(parameters[index]))}
    for main_roles in _main_roles(others, named):
        left_over = [index for index in required if index not in main_roles]
        if len(left_over) <= 1:
            choices = extras | dict.fromkeys(left_over, _ANY_EXTRA)
            for chosen in product(*choices.values()):
                yield main_roles | dict(zip(choices, chosen, strict=True))


def _main_roles(indices: list[int], named: Roles) -> Iterator[Roles]:
    """Yield each order of the maze and its ends that agrees with the `named` parameters."""
    if sorted(named.values()) == ["goal", "maze", "start"]:
        yield named
        return
    for order in _ORDERS:
        roles = dict(zip(indices, order, strict=False))
        if len(order) <= len(indices) and named.items() <= roles.items():
            yield roles


def _main_role(parameter: Parameter) -> str | None:
    for role, names in _MAIN_ROLES.items():
        if re.fullmatch(names, parameter.name, re.IGNORECASE):
            return role
    return None


def _extra_roles(parameter: Parameter) -> list[str]:
    """Return what a parameter may be by its name. One with a default keeps it, as a rule."""
    for names, roles in _EXTRA_ROLES.items():
        if re.fullmatch(names, parameter.name, re.IGNORECASE):
            is_wanted = _is_required(parameter) or _stands_in_for_h(parameter.default)
            return roles if is_wanted else []
    return []


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is Parameter.empty


def _stands_in_for_h(default: Any) -> bool:
    """Tell whether a default is like CS188's nullHeuristic, which gives 0 for any state."""
    with suppress(Exception):  # a real heuristic fails without a problem
        return callable(default) and bool(default((7, 11), None) == 0)
    return False


def arguments_for(roles: Roles, offer: Offer) -> dict[int, Any]:
    return {index: _argument(role, offer) for index, role in roles.items()}


def _argument(role: str, offer: Offer) -> Any:
    rows, columns = offer.size
    match role.split():
        case ["start" | "goal"] if offer.has_lists_for_places:
            return list(getattr(offer, role))
        case ["maze" | "start" | "goal"]:
            return getattr(offer, role)
        case [end, axis]:
            return getattr(offer, end)[int(axis)]
        case ["h"]:
            return _Estimates(offer)
        case ["table"]:
            return np.zeros(offer.size if isinstance(offer, Blocks) else rows, bool).tolist()
    depth = offer.space.floor_count * 2  # a move between thin walls takes two blocks
    return {"rows": rows, "columns": columns, "depth": depth, "set": set(), "list": []}[role]


class _Estimates:
    """It gives a cell's estimate as `h[cell]`, `h.get(cell)`, `h(cell)` or `h(node)`."""

    def __init__(self, offer: Offer) -> None:
        self._offer = offer

    def __call__(self, cell: Any, unused: object = None) -> float:
        return self._offer.estimate(getattr(cell, "state", cell))

    get = __getitem__ = __call__
