"""What a user's function refers to: its helpers, its constants and its global variables."""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from mazerender.trace.own.running.blame import is_users_file

_CHANGEABLE = list, set, dict, deque
_MOST_OBJECTS = 100_000
_MOST_ITEMS_OF_A_CONSTANT = 6  # as in WALLS = {"#", "X"}; a longer one is data


class Surroundings:
    """It notes all that a function can reach in the user's code, as it stands now.

    `constants` are the numbers and texts there, one of which may be its symbol for a wall.
    """

    def __init__(self, function: object) -> None:
        self.constants: list[str | float] = []
        self._variables: list[tuple[dict[str, Any], str, Any]] = []  # namespace, name and value
        self._containers: list[tuple[Any, Any]] = []  # each with a copy of it
        seen: dict[int, object] = {}  # it keeps the objects, so that no id is used twice
        waiting = deque([function])
        while waiting and len(seen) < _MOST_OBJECTS:
            value = waiting.popleft()
            if isinstance(value, str | int | float):
                self.constants.append(value)
            elif id(value) not in seen:
                seen[id(value)] = value
                waiting.extend(self._visit(value))

    def restore(self) -> None:
        """Put back what calls have changed, such as a global `visited` or a default `path=[]`."""
        for namespace, name, value in self._variables:
            namespace[name] = value
        for container, copy in self._containers:
            container.clear()
            refill = container.extend if isinstance(container, list | deque) else container.update
            refill(copy)

    def _visit(self, value: Any) -> Iterable[Any]:
        """Note a value if it can change, and return the values that it refers to."""
        if isinstance(value, _CHANGEABLE):
            self._containers.append((value, value.copy()))
        if isinstance(value, (*_CHANGEABLE, tuple, frozenset)):
            return _items_of(value)
        if isinstance(value, FunctionType) and is_users_file(value.__code__.co_filename):
            return self._used_by(value)
        if isinstance(value, MethodType):
            return value.__func__, value.__self__
        if isinstance(value, partial):
            return value.func, value.args, value.keywords
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, type):
            return _members_of(value) if _is_users_class(value) else []
        if _is_users_class(type(value)):
            return type(value), getattr(value, "__dict__", None)
        return []

    def _used_by(self, function: FunctionType) -> list[Any]:
        """Return a function's constants, defaults and free variables, and note its globals."""
        used: list[Any] = []
        for code in _with_inner_code(function.__code__):
            used += code.co_consts
            variables = self._noted(function.__globals__, code.co_names)
            used += variables
            for module in filter(_is_users_module, variables):  # as in `util.visited`
                used += self._noted(vars(module), code.co_names)
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                used.append(cell.cell_contents)
        return [*used, function.__defaults__, function.__kwdefaults__]

    def _noted(self, namespace: dict[str, Any], names: Iterable[str]) -> list[Any]:
        """Note the variables that have these names, and return their values."""
        variables = [(namespace, name, namespace[name]) for name in names if name in namespace]
        self._variables += variables
        return [value for _, _, value in variables]


def _items_of(container: Any) -> list[Any]:
    """Return what a container holds. Of a long one, the plain numbers and texts are left out."""
    items = container.values() if isinstance(container, dict) else container
    if len(container) <= _MOST_ITEMS_OF_A_CONSTANT:
        return list(items)
    first_items = islice(items, _MOST_OBJECTS)
    return [item for item in first_items if not isinstance(item, str | int | float)]


def _with_inner_code(code: CodeType) -> list[CodeType]:
    """Return the code, and that of each function or comprehension within it."""
    codes = [code]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            codes += _with_inner_code(constant)
    return codes


def _is_users_module(value: object) -> bool:
    if not isinstance(value, ModuleType):
        return False
    filename = vars(value).get("__file__")
    return is_users_file(filename) if filename else value.__name__ == "__main__"


def _is_users_class(kind: type) -> bool:
    return _is_users_module(sys.modules.get(kind.__module__))


def _members_of(kind: type) -> list[Any]:
    members = [value for name, value in vars(kind).items() if callable(value) or name[:2] != "__"]
    return [*members, *kind.__bases__]
