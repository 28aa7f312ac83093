"""The search tree of a worked example: an entry for each time that a cell joins the frontier."""

from dataclasses import dataclass, field

from mazerender.arrays import NEVER
from mazerender.trace.worked import Known, Step, Worked


@dataclass(eq=False)
class TreeEntry:
    known: Known
    added_at: int  # a step, as are the next two
    taken_at: int = NEVER
    struck_at: int = NEVER  # when another way to its cell took its place, or a beam dropped it
    children: "list[TreeEntry]" = field(default_factory=list)

    def family(self) -> "list[TreeEntry]":
        """Return this entry and all below it, each before its children."""
        return [self, *(entry for child in self.children for entry in child.family())]


def search_trees(worked: Worked) -> list[TreeEntry]:
    """Return the root of the tree at each step. Each round of a search has a tree of its own."""
    opening = worked.steps[0]
    (start,) = opening.frontier
    roots = [TreeEntry(start, added_at=0)]
    latest = {start.cell: roots[0]}  # each cell's entry that is not superseded
    for previous, step in zip(worked.steps, worked.steps[1:], strict=False):
        root = roots[-1]
        if not previous.frontier:  # a new round begins
            root = TreeEntry(start, added_at=previous.number)
            latest = {start.cell: root}
        _grow(latest, step)
        roots.append(root)
    return roots


def _grow(latest: dict[int, TreeEntry], step: Step) -> None:
    """Give the entry that the step took its children, and strike out those that they supersede."""
    assert step.took
    parent = latest[step.took.cell]
    parent.taken_at = step.number
    for cell in sorted(step.changes):
        if cell in latest:
            latest[cell].struck_at = step.number
        latest[cell] = TreeEntry(step.known[cell], added_at=step.number)
        parent.children.append(latest[cell])
    for cell in step.dropped:
        latest[cell].struck_at = step.number
