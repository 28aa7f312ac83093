"""A tidy tree: each parent midway above its children, and the subtrees as close as they can be."""

from collections.abc import Callable
from typing import NamedTuple

from mazerender.trace.search_tree import TreeEntry


class TreePlace(NamedTuple):
    across: float  # from the root
    depth: int


class _Subtree(NamedTuple):
    places: dict[TreeEntry, TreePlace]
    lefts: list[float]  # by depth, how far it reaches
    rights: list[float]

    def moved(self, across: float, down: int = 0) -> "_Subtree":
        places = {
            entry: TreePlace(place.across + across, place.depth + down)
            for entry, place in self.places.items()
        }
        lefts = [left + across for left in self.lefts]
        return _Subtree(places, lefts, [right + across for right in self.rights])


def tidy_tree(root: TreeEntry, breadth: Callable[[TreeEntry], float]) -> dict[TreeEntry, TreePlace]:
    """Return the place of each entry's middle. `breadth` is the room it needs, with its gap."""
    return _subtree(root, breadth).places


def _subtree(entry: TreeEntry, breadth: Callable[[TreeEntry], float]) -> _Subtree:
    half = breadth(entry) / 2
    places = {entry: TreePlace(0, 0)}
    if not entry.children:
        return _Subtree(places, [-half], [half])
    row = _subtree(entry.children[0], breadth)
    for child in entry.children[1:]:
        row = _side_by_side(row, _subtree(child, breadth))
    middle = row.places[entry.children[-1]].across / 2  # the first child is at 0
    row = row.moved(-middle, down=1)
    return _Subtree(places | row.places, [-half, *row.lefts], [half, *row.rights])


def _side_by_side(first: _Subtree, second: _Subtree) -> _Subtree:
    """Join two, with the second moved right until they touch at some depth."""
    overlaps = (right - left for right, left in zip(first.rights, second.lefts, strict=False))
    second = second.moved(max(overlaps))
    lefts = first.lefts + second.lefts[len(first.lefts) :]
    rights = second.rights + first.rights[len(second.rights) :]
    return _Subtree(first.places | second.places, lefts, rights)
