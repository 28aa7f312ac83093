"""A graph as JSON, in the form that `--graph` reads."""

import json
from pathlib import Path
from typing import Any

from mazerender.graphs.named_graph import NamedGraph
from mazerender.words import whole_if_possible


def write_graph(graph: NamedGraph, path: Path) -> None:
    data: dict[str, Any] = {
        "graph": graph.adjacency(),
        "start": graph.name(graph.start),
        "goals": graph.places(graph.goals),
    }
    if graph.given_estimates is not None:
        estimates = map(whole_if_possible, graph.given_estimates.tolist())
        data["estimates"] = dict(zip(graph.names, estimates, strict=True))
    if graph.given_positions is not None:
        pairs = [[at.real, -at.imag] for at in graph.given_positions.tolist()]  # y runs up in files
        data["positions"] = dict(zip(graph.names, pairs, strict=True))
    path.write_bytes(json.dumps(data, ensure_ascii=False, indent=1).encode() + b"\n")
