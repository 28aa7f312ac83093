"""Telling what kind of source a graph or a table has, and handing it to its reader."""

import warnings
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Literal

from mazerender import inputs
from mazerender.errors import InputError
from mazerender.graphs.names import NameFinder
from mazerender.graphs.readers import scripts
from mazerender.graphs.readers.data import read_data, read_networkx
from mazerender.graphs.readers.listing import Listing
from mazerender.graphs.readers.text import read_text
from mazerender.graphs.readers.values import NodeValues, rows_of_mapping, rows_of_text
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Source, SourceData

TableName = Literal["estimates", "positions"]

_SUFFIXES_OF_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def listing_of(spec: MazeSpec) -> Listing:
    """Return what the spec's file or data lists."""
    if isinstance(spec.graph, SourceData):
        return read_data(spec.graph.data)
    path = Path(str(spec.graph))
    if path.suffix.lower() in (".graphml", ".xml"):
        return _read_graphml(path)
    text = _text_of(path)
    variables = _variables_of(path, text)
    if variables is None:
        return read_text(text)
    return scripts.read_variables(variables, not spec.estimates, not spec.positions)


def rows_of(source: Source, what: TableName, finder: NameFinder) -> Iterable[NodeValues]:
    """Return the rows of a table of estimates or positions, for the nodes that `finder` knows."""
    if isinstance(source, SourceData):
        return rows_of_mapping(source.data)
    path = Path(str(source))
    text = _text_of(path)
    variables = _variables_of(path, text)
    if variables is None:
        return rows_of_text(text, finder, value_count=1 if what == "estimates" else 2)
    among = scripts.estimates_among if what == "estimates" else scripts.positions_among
    table = scripts.only_table(variables) or among(variables, set(finder.names))
    if table is None:
        raise InputError(f"it has no dict of {what}; write one, with a key for each node")
    return rows_of_mapping(table)


def _text_of(path: Path) -> str:
    if path.suffix.lower() in _SUFFIXES_OF_WORKBOOKS:
        raise InputError("a graph is not read from a workbook; save the sheet as CSV")
    return inputs.read_text(path)


def _variables_of(path: Path, text: str) -> scripts.Variables | None:
    """Return the values of a Python or JSON file, or None if the file is neither."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        return scripts.json_variables(text)
    opening = text.lstrip()[:100].partition("{")
    is_a_dict = opening[1] and (not opening[0] or opening[0].rstrip().endswith("="))
    return scripts.python_variables(text) if suffix == ".py" or is_a_dict else None


def _read_graphml(path: Path) -> Listing:
    import networkx

    data = inputs.read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # about attributes that have no type
            graph = networkx.read_graphml(BytesIO(data))
    except Exception as error:  # networkx and its XML parser raise many kinds
        raise InputError(f"it is not GraphML that networkx reads: {error}; save it again") from None
    return read_networkx(graph, "GraphML", is_named_by_labels=True)
