"""From a source and the options to the graph, with an account of how it was understood."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from mazerender import limits, words
from mazerender.errors import InputError, reading
from mazerender.graphs.named_graph import Adjacency, NamedGraph, named_graph
from mazerender.graphs.names import NameFinder, from_a_to_z
from mazerender.graphs.readers import ends
from mazerender.graphs.readers.files import TableName, listing_of, rows_of
from mazerender.graphs.readers.listing import Edge, Listing, check_costs_on_all_or_none
from mazerender.graphs.readers.values import (
    NodeValues,
    checked_estimates,
    checked_positions,
    rows_of_mapping,
)
from mazerender.spec.tables import MazeSpec

T = TypeVar("T")


class ReadGraph(NamedTuple):
    graph: NamedGraph
    account: str


def read_graph(spec: MazeSpec, needs_ends: bool) -> ReadGraph:
    """Read the spec's graph. Unless it `needs_ends`, any node will do for an unclear end."""
    with reading(spec.graph, "graph"):
        listing = listing_of(spec)
        adjacency = _adjacency(listing, spec.directed)
    finder = NameFinder(adjacency)
    estimates = _table(spec, listing, finder, "estimates", checked_estimates)
    positions = _table(spec, listing, finder, "positions", checked_positions)
    start, goals = _ends(spec, listing, finder, estimates, needs_ends)
    graph = named_graph(adjacency, start, goals, estimates, positions)
    return ReadGraph(graph, "; ".join(_account(spec, listing, graph, needs_ends)))


def _adjacency(listing: Listing, directed: bool | None) -> Adjacency:
    """Return the moves of the listed edges. `directed` overrides their own direction."""
    limits.check(len(listing.edges), limits.GRAPH_EDGES, "edges", "use a smaller graph")
    check_costs_on_all_or_none(listing.edges)
    edge_by_move: dict[tuple[str, str], Edge] = {}
    for edge in listing.edges:
        is_one_way = edge.is_one_way if directed is None else directed
        moves = [(edge.tail, edge.head)]
        if not is_one_way:
            moves.append((edge.head, edge.tail))
        for move in moves:
            _check_agrees(edge, edge_by_move.setdefault(move, edge))

    adjacency: dict[str, dict[str, float]] = {name: {} for name in listing.names}
    limits.check(len(adjacency), limits.GRAPH_NODES, "nodes", "use a smaller graph")
    for (tail, head), edge in edge_by_move.items():
        if tail != head:  # no search can gain by staying where it is
            adjacency[tail][head] = 1 if edge.cost is None else edge.cost
    if not any(adjacency.values()):
        raise InputError("it has no edge between two nodes; give at least one")
    return adjacency


def _check_agrees(edge: Edge, earlier: Edge) -> None:
    """Refuse an edge that gives a move another cost than an earlier edge gave it."""
    if edge.cost == earlier.cost or edge.tail == edge.head:
        return
    is_way_back = edge.tail == earlier.head
    remedy = "take each edge one way with --directed, or keep one" if is_way_back else "keep one"
    raise InputError(
        f"{edge.where}: {edge.tail} to {edge.head} costs {edge.cost:g}, but "
        f"{earlier.tail} to {earlier.head} costs {earlier.cost:g} ({earlier.where}); {remedy}"
    )


def _table(
    spec: MazeSpec,
    listing: Listing,
    finder: NameFinder,
    what: TableName,
    checked: Callable[[Iterable[NodeValues], NameFinder], T],
) -> T | None:
    """Return the estimates or the positions: of their option, or of the graph's file, or None."""
    if source := getattr(spec, what):
        with reading(source, what):
            return checked(rows_of(source, what, finder), finder)
    if mapping := getattr(listing, what):
        with reading(spec.graph, "graph"):
            return checked(rows_of_mapping(mapping), finder)
    return None


def _ends(
    spec: MazeSpec,
    listing: Listing,
    finder: NameFinder,
    estimates: Mapping[str, float] | None,
    needs_ends: bool,
) -> tuple[str, Sequence[str]]:
    """Return the start and the goals: those of the options, or else the usual ones."""
    start = ends.given_start(spec, finder) or ends.usual_start(listing, finder)
    goals = ends.given_goals(spec, finder) or ends.usual_goals(listing, finder, estimates)
    missing = ["start"] if needs_ends and not start else []
    if not goals and (needs_ends or estimates):  # estimates hold for one goal only
        missing.append("goal")
    if missing:
        raise ends.question(missing, finder.names)
    if start and goals:
        return start, goals
    in_order = from_a_to_z(finder.names)
    return start or in_order[0], goals or [in_order[-1]]


# The account


def _account(spec: MazeSpec, listing: Listing, graph: NamedGraph, has_ends: bool) -> Iterator[str]:
    yield f"read as {listing.form}"
    yield from listing.remarks
    yield _direction(listing, spec.directed)
    if loops := sum(edge.tail == edge.head for edge in listing.edges):
        yield f"left out {words.count(loops, 'edge')} from a node to itself"
    if has_ends:
        goals = " or ".join(graph.name(goal) for goal in graph.goals)
        yield f"from {graph.name(graph.start)} to {goals}"
    yield _source_of_h(graph)


def _direction(listing: Listing, directed: bool | None) -> str:
    """Say how the edges were taken, and which option would take them otherwise."""
    if directed is not None:
        return f"edges run {'one way' if directed else 'both ways'}, as asked"
    one_way = sum(edge.is_one_way for edge in listing.edges)
    both_ways = len(listing.edges) - one_way
    if not one_way:
        return "edges run both ways (--directed for one way)"
    if not both_ways:
        return "edges run one way, as written (--undirected for both ways)"
    return f"edges run as written: {one_way:,} one way and {both_ways:,} both ways"


def _source_of_h(graph: NamedGraph) -> str:
    if graph.given_estimates is not None:
        return "the default h is from the table of estimates"
    if graph.given_positions is None:
        return "the default h is 0, without estimates or positions"
    move = graph.edge_under_its_length
    if move is None:
        return "the default h is the straight line to the goal, rounded down"
    tail, head = graph.moves.origins[move], graph.moves.ends[move]
    length = abs(graph.positions[head] - graph.positions[tail])
    return (
        f"the default h is 0, since a straight line could overestimate: {graph.name(tail)} and "
        f"{graph.name(head)} lie {length:g} apart, and the edge costs {graph.moves.costs[move]:g}"
    )
