"""The dicts of a Python or JSON file. A Python file is parsed, and never run."""

import ast
import json
import math
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from mazerender.errors import InputError
from mazerender.graphs.readers.data import is_collection, is_matrix, read_data, read_mapping
from mazerender.graphs.readers.listing import Edge, Listing, checked_edge, number_in

Variables: TypeAlias = dict[str, Any]
"""The values that a file writes out in full, by their names."""

_NAME_OF_ESTIMATES = re.compile(r"h\d?|h_\w+|\w*(heur|estim|sld|straight)\w*", re.IGNORECASE)
_NAME_OF_START = re.compile(r"(start|source|initial)(_?(node|state|city))?", re.IGNORECASE)
_NAME_OF_GOALS = re.compile(r"(goal|target|end)(_?(node|state|city))?s?", re.IGNORECASE)
_KEYS_OF_GRAPH = ("graph", "edges", "adjacency")
_NO_GRAPH = (
    "it has no dict or matrix of plain values; write one like {'S': {'A': 2}}, "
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
            for name, value in _assignments(node, node.value):
                if name in variables:
                    name += f" (line {node.lineno})"
                with suppress(ValueError, TypeError, RecursionError):  # it is no literal
                    variables[name] = ast.literal_eval(_without_wrapper(value))
                    if _function_name(value) == "UndirectedGraph":  # as aima-python has it
                        variables["directed"] = False
    _check_graph_is_final(tree, variables)
    return variables


class _DictCalls(ast.NodeTransformer):
    """It turns dict(A=2) into {"A": 2}, set(["A"]) into ["A"], and infinity into a number."""

    def visit_Attribute(self, attribute: ast.Attribute) -> ast.expr:
        return ast.Constant(math.inf) if attribute.attr == "inf" else attribute

    def visit_Call(self, call: ast.Call) -> ast.expr:
        self.generic_visit(call)
        function = _function_name(call)
        if function == "float" and "inf" in ast.unparse(call):
            return ast.Constant(math.inf)
        if function == "dict" and not call.args:
            keys: list[ast.expr | None] = [ast.Constant(pair.arg) for pair in call.keywords]
            return ast.Dict(keys, [pair.value for pair in call.keywords])
        return call.args[0] if function == "set" and len(call.args) == 1 else call


def _function_name(value: ast.expr) -> str:
    return getattr(value.func, "id", "") if isinstance(value, ast.Call) else ""


def _assignments(
    statement: ast.Assign | ast.AnnAssign | ast.Expr, value: ast.expr
) -> list[tuple[str, ast.expr]]:
    """Return each name that a statement assigns, with its value. `self.graph` counts as `graph`."""
    if isinstance(statement, ast.Expr):
        return [("graph", value)]  # the file may be a dict and nothing else
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    pairs = [(target, value)]
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        pairs = list(zip(target.elts, value.elts, strict=False))
    return [(ast.unparse(name).removeprefix("self."), item) for name, item in pairs]


def _without_wrapper(value: ast.expr) -> ast.expr:
    """Return the dict in a call such as Graph({...}), or else the value as it is."""
    if not isinstance(value, ast.Call):
        return value
    arguments = [*value.args, *(keyword.value for keyword in value.keywords)]
    return arguments[0] if arguments and isinstance(arguments[0], ast.Dict) else value


def _check_graph_is_final(tree: ast.AST, variables: Variables) -> None:
    """Refuse a script that later changes its graph or h, since only running it would show how."""
    graph_names = [
        name
        for name, value in variables.items()
        if _is_graph(value) or _NAME_OF_ESTIMATES.fullmatch(name)
    ]
    for statement in _statements_outside_definitions(tree):
        is_change = isinstance(statement, ast.Assign | ast.AugAssign | ast.Delete | ast.Expr)
        text = ast.unparse(statement).removeprefix("del ") if is_change else ""
        for name in graph_names:
            if text.startswith((f"{name}[", f"{name}.update(", f"{name}.setdefault(")):
                raise InputError(
                    f"line {statement.lineno} changes {name}, and the file is never run; "
                    "write all of it in one dict, or use mr.graph"
                )


def _statements_outside_definitions(node: ast.AST) -> Iterator[ast.stmt]:
    """Yield a script's statements, with those in its loops and branches."""
    for child in ast.iter_child_nodes(node):
        is_definition = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        if isinstance(child, ast.stmt) and not is_definition:
            yield child
            yield from _statements_outside_definitions(child)


def json_variables(text: str) -> Variables:
    """Return the members of an object that holds a graph, or else the whole value as `graph`."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}; mend that") from None
    nodes = value.get("nodes") if isinstance(value, dict) else None
    if isinstance(nodes, list) and any(isinstance(node, dict) for node in nodes):
        raise InputError("it lists nodes and links; load it with networkx, and use mr.graph")
    if isinstance(value, dict) and any(key.lower() in _KEYS_OF_GRAPH for key in value):
        return value
    return {"graph": value}


def read_variables(variables: Variables, wants_estimates: bool, wants_positions: bool) -> Listing:
    """Return the graph among a file's values, with its ends, and its tables if they are wanted."""
    listing = _graph_among(variables)
    names = set(listing.names)
    edges = _with_costs_by_pair(listing.edges, variables)
    if variables.get("directed") is False:
        edges = [edge._replace(is_one_way=False) for edge in edges]
    starts = _nodes_in(variables, _NAME_OF_START, names)
    return listing._replace(
        edges=edges,
        estimates=estimates_among(variables, names) if wants_estimates else None,
        positions=positions_among(variables, names) if wants_positions else None,
        start=starts[0] if starts else None,
        goals=_nodes_in(variables, _NAME_OF_GOALS, names),
    )


def _nodes_in(variables: Variables, pattern: re.Pattern[str], names: set[str]) -> list[str]:
    """Return the node, or the nodes, that the first variable of such a name holds; or none."""
    for name, value in variables.items():
        nodes = value if is_collection(value) and str(value) not in names else [value]
        if pattern.fullmatch(name) and nodes and names.issuperset(map(str, nodes)):
            return list(dict.fromkeys(map(str, nodes)))
    return []


def _with_costs_by_pair(edges: Sequence[Edge], variables: Variables) -> Sequence[Edge]:
    """Give edges that have no costs those of a dict such as {("S", "A"): 2}, if there is one."""
    moves = {(edge.tail, edge.head) for edge in edges if edge.cost is None}
    for table in variables.values():
        if _all(_is_number, table) and all(isinstance(key, tuple) for key in table):
            costs = {tuple(map(str, key)): cost for key, cost in table.items()}
            if not moves.isdisjoint(costs):
                costs = {key[::-1]: cost for key, cost in costs.items()} | costs
                return list(_priced(edges, costs))
    return edges


def _priced(edges: Sequence[Edge], costs: Mapping[tuple[str, ...], Any]) -> Iterator[Edge]:
    """Yield the edges with their costs. One whose two ways differ in cost becomes two edges."""
    for tail, head, _, is_one_way, where in edges:
        cost, cost_back = costs.get((tail, head)), costs.get((head, tail))
        if is_one_way or cost == cost_back:
            yield checked_edge(tail, head, cost, is_one_way, where)
        else:
            yield checked_edge(tail, head, cost, is_one_way=True, where=where)
            yield checked_edge(head, tail, cost_back, is_one_way=True, where=where)


def _graph_among(variables: Variables) -> Listing:
    """Return the graph of the one dict of neighbours, or else of a list of edges or a matrix."""
    pairs = _dicts_of_pairs_beside_a_graph(variables)
    names = [name for name, value in variables.items() if _is_graph(value) and name not in pairs]
    if len(names) > 1:
        raise InputError(f"it has several graphs ({', '.join(names)}); keep one")
    if names:
        return read_mapping(variables[names[0]], f"the dict {names[0]}")
    if rows := _edge_list_or_matrix(variables):
        return read_data(rows)
    raise InputError(_NO_GRAPH)


def _edge_list_or_matrix(variables: Variables) -> list[Any]:
    """Return the list that is named like a graph, or else the only matrix, or an empty list."""
    lists = {name.lower(): value for name, value in variables.items() if _is_list(value)}
    named = [lists[name] for name in _KEYS_OF_GRAPH if name in lists]
    if named:
        return list(named[0])
    matrices = [rows for rows in variables.values() if _is_list(rows) and is_matrix(rows)]
    return matrices[0] if len(matrices) == 1 else []


def _dicts_of_pairs_beside_a_graph(variables: Variables) -> Variables:
    """Return the dicts that may be positions. Alone, such a dict is one of numbered neighbours."""
    pairs = {
        name: value
        for name, value in variables.items()
        if _all(_is_pair, value) and name.lower() not in _KEYS_OF_GRAPH
    }
    has_other_dict = any(_is_graph(variables[name]) for name in variables if name not in pairs)
    return pairs if has_other_dict or _edge_list_or_matrix(variables) else {}


def estimates_among(variables: Variables, names: set[str]) -> Any:
    """Return the dict of numbers that is named like estimates, or has every node; or None."""
    tables = {name: value for name, value in variables.items() if _all(_is_number, value)}
    named = {name: table for name, table in tables.items() if _NAME_OF_ESTIMATES.fullmatch(name)}
    whole = {name: table for name, table in tables.items() if names <= set(map(str, table))}
    return _only_one(named or whole, "estimates")


def positions_among(variables: Variables, names: set[str]) -> Any:
    """Return the dict that has a pair of numbers for some nodes, and is not the graph; or None."""
    tables = {
        name: table
        for name, table in _dicts_of_pairs_beside_a_graph(variables).items()
        if not names.isdisjoint(map(str, table))
    }
    return _only_one(tables, "positions")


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


def _is_list(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 0


def _is_number(value: Any) -> bool:
    return not isinstance(value, str) and number_in(value) is not None


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_number, value))
