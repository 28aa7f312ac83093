"""The dicts of a Python or JSON file. A Python file is parsed, and never run."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from mazerender.errors import InputError
from mazerender.graphs.readers.data import is_collection, read_data, read_mapping
from mazerender.graphs.readers.listing import Listing, number_in

Variables: TypeAlias = dict[str, Any]
"""The values that a file writes out in full, by their names."""

_NAME_OF_ESTIMATES = re.compile(r"h\d?|h_\w+|\w*(heur|estim|sld|straight)\w*", re.IGNORECASE)
_KEYS_OF_GRAPH = ("graph", "edges", "adjacency")
_NO_GRAPH = (
    "it has no dict of a graph; write one like {'S': {'A': 2}}, "
    "or build the graph in Python and pass it to mr.graph"
)


def python_variables(text: str) -> Variables:
    """Return the literal values that a script assigns. Names that it uses twice get their line."""
    try:
        with warnings.catch_warnings(action="ignore"):  # such as those about its escapes
            tree = _DictCalls().visit(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"it is not valid Python: {error}; mend that") from None
    variables: Variables = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr) and node.value:
            name = _target_name(node)
            if name in variables:
                name += f" (line {node.lineno})"
            with suppress(ValueError, TypeError, RecursionError):  # it is no literal
                variables[name] = ast.literal_eval(_without_wrapper(node.value))
    _check_graph_is_final(tree, variables)
    return variables


class _DictCalls(ast.NodeTransformer):
    """It turns dict(A=2) into {"A": 2}, and set(["A"]) into ["A"]."""

    def visit_Call(self, call: ast.Call) -> ast.expr:
        self.generic_visit(call)
        function = getattr(call.func, "id", "")
        if function == "dict" and not call.args:
            keys: list[ast.expr | None] = [ast.Constant(pair.arg) for pair in call.keywords]
            return ast.Dict(keys, [pair.value for pair in call.keywords])
        return call.args[0] if function == "set" and len(call.args) == 1 else call


def _target_name(statement: ast.Assign | ast.AnnAssign | ast.Expr) -> str:
    """Return the last part of the name that is assigned to: `graph` for `self.graph`."""
    if isinstance(statement, ast.Expr):
        return "graph"  # the file may be a dict and nothing else
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    return target.attr if isinstance(target, ast.Attribute) else ast.unparse(target)


def _without_wrapper(value: ast.expr) -> ast.expr:
    """Return the dict in a call such as Graph({...}), or else the value as it is."""
    if isinstance(value, ast.Call) and value.args and isinstance(value.args[0], ast.Dict):
        return value.args[0]
    return value


def _check_graph_is_final(tree: ast.AST, variables: Variables) -> None:
    """Refuse a script that goes on to change its graph, since only running it would show how."""
    graph_names = [name for name, value in variables.items() if _is_graph(value)]
    for statement in getattr(tree, "body", []):
        is_change = isinstance(statement, ast.Assign | ast.AugAssign | ast.Delete | ast.Expr)
        text = ast.unparse(statement).removeprefix("del ") if is_change else ""
        for name in graph_names:
            if text.startswith((f"{name}[", f"{name}.update(")):
                raise InputError(
                    f"line {statement.lineno} changes {name}, and the file is never run; "
                    "write the whole graph in one dict, or use mr.graph"
                )


def json_variables(text: str) -> Variables:
    """Return the members of an object that holds a graph, or else the whole value as `graph`."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}; mend that") from None
    if isinstance(value, dict) and any(key.lower() in _KEYS_OF_GRAPH for key in value):
        return value
    return {"graph": value}


def read_variables(variables: Variables, wants_estimates: bool, wants_positions: bool) -> Listing:
    """Return the graph among a file's values, with its ends, and its tables if they are wanted."""
    listing = _graph_among(variables)
    names = set(listing.names)
    lower_case = {name.lower(): value for name, value in variables.items()}
    start = str(lower_case.get("start"))
    goal = lower_case.get("goals", lower_case.get("goal"))
    goals = [str(name) for name in (goal if isinstance(goal, list | tuple) else [goal])]
    return listing._replace(
        estimates=estimates_among(variables, names) if wants_estimates else None,
        positions=positions_among(variables, names) if wants_positions else None,
        start=start if start in names else None,
        goals=goals if names.issuperset(goals) else (),
    )


def _graph_among(variables: Variables) -> Listing:
    """Return the graph of the one dict of neighbours, or else of a list called `edges`."""
    graphs = {name: value for name, value in variables.items() if _is_graph(value)}
    if len(graphs) > 1:  # a dict of positions looks like one of numbered neighbours
        graphs = {name: value for name, value in graphs.items() if not _all(_is_pair, value)}
    if len(graphs) > 1:
        raise InputError(f"it has several graphs ({', '.join(graphs)}); keep one")
    for name, graph in graphs.items():
        return read_mapping(graph, f"the dict {name}")
    for name in _KEYS_OF_GRAPH:
        if isinstance(variables.get(name), list) and variables[name]:
            return read_data(variables[name])
    raise InputError(_NO_GRAPH)


def estimates_among(variables: Variables, names: set[str]) -> Any:
    """Return the dict of numbers that is named like estimates, or has every node; or None."""
    tables = {name: value for name, value in variables.items() if _all(_is_number, value)}
    named = {name: table for name, table in tables.items() if _NAME_OF_ESTIMATES.fullmatch(name)}
    whole = {name: table for name, table in tables.items() if names <= set(map(str, table))}
    return _only_one(named or whole, "estimates")


def positions_among(variables: Variables, names: set[str]) -> Any:
    """Return the dict that has a pair of numbers for some nodes, and is not the graph; or None."""
    has_other_graph = any(_is_graph(v) and not _all(_is_pair, v) for v in variables.values())
    tables = {
        name: value
        for name, value in variables.items()
        if _all(_is_pair, value) and not names.isdisjoint(map(str, value))
    }
    return _only_one(tables, "positions") if has_other_graph or "edges" in variables else None


def _only_one(tables: Variables, what: str) -> Any:
    if len(tables) > 1:
        remedy = f"keep one, or give --{what} a file of its own"
        raise InputError(f"it has several dicts of {what} ({', '.join(tables)}); {remedy}")
    return next(iter(tables.values()), None)


def only_table(variables: Variables) -> Mapping[Any, Any] | None:
    """Return a file's dict if it has just one."""
    tables = [value for value in variables.values() if isinstance(value, dict) and value]
    return tables[0] if len(tables) == 1 else None


def _is_graph(value: Any) -> bool:
    has_neighbours = _all(lambda item: item is None or is_collection(item), value)
    return has_neighbours and any(value.values())


def _all(test: Callable[[Any], bool], value: Any) -> bool:
    """Tell whether the value is a dict that is not empty, all of whose values pass the test."""
    return isinstance(value, dict) and len(value) > 0 and all(map(test, value.values()))


def _is_number(value: Any) -> bool:
    return not isinstance(value, str) and number_in(value) is not None


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_number, value))
