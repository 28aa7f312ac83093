"""Which node is the start, and which are the goals."""

from collections.abc import Iterable, Mapping, Sequence

from mazerender import limits
from mazerender.errors import InputError
from mazerender.graphs.names import NameFinder, some_of
from mazerender.graphs.readers.listing import Listing
from mazerender.spec.tables import MazeSpec


def given_start(spec: MazeSpec, finder: NameFinder) -> str | None:
    return finder.require(spec.start.name, "start") if spec.start else None


def given_goals(spec: MazeSpec, finder: NameFinder) -> list[str]:
    """Return the goals that the options name. Commas part them, unless a name has one."""
    goals = []
    for end in spec.goal or ():
        typed_names = [end.name] if finder.find(end.name) else end.name.split(",")
        goals += [finder.require(name.strip(), "goal") for name in typed_names]
    limits.check(len(goals), limits.GOALS, "goals", "name fewer")
    return list(dict.fromkeys(goals))


def usual_start(listing: Listing, finder: NameFinder) -> str | None:
    """Return the start that the file names, or the node called Start or S, or None."""
    return listing.start or finder.find("Start") or finder.find("S")


def usual_goals(
    listing: Listing, finder: NameFinder, estimates: Mapping[str, float] | None
) -> Sequence[str]:
    """Return the file's own goals, the node called Goal or G, or the one whose estimate is 0.

    Return none if there is no such node, or if G is only a letter: another node has the 0.
    """
    if listing.goals:
        return listing.goals
    if goal := finder.find("Goal"):
        return [goal]
    zeros = [name for name, h in (estimates or {}).items() if h == 0]
    if goal := finder.find("G"):
        return [goal] if goal in zeros or not zeros else []
    return zeros if len(zeros) == 1 else []


def question(missing: Sequence[str], names: Iterable[str]) -> InputError:
    """Return the error that asks for the `missing` ends, which are "start", "goal" or both."""
    flags = " and ".join(f"--{end} NAME" for end in missing)
    return InputError(
        f"the graph has no clear {' or '.join(missing)}; give {flags}, from {some_of(names)}"
    )
