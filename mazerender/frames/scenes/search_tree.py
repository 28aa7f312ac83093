"""The search tree of a worked example. It is laid out whole, so no entry moves as it grows.

Lengths are in font sizes, unless they are pixels. A point or a size is a complex number, x + iy.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import corners_of
from mazerender.frames.graphs.looks import waiting_inks
from mazerender.frames.graphs.named import node_shapes
from mazerender.frames.graphs.tree_layout import tidy_tree
from mazerender.frames.shapes import Box, Extent, Line, Outline, Shape
from mazerender.frames.style import CENTRE, LEFT, RIGHT, Font, Style
from mazerender.text.steps import Slide, decimal_places
from mazerender.trace.search_tree import TreeEntry, search_trees
from mazerender.trace.worked import Worked

_LARGEST_SIZE, _SMALLEST_SIZE = 36, 11  # as in a 1080p frame
_SMALLEST_SIZE_WITH_WHOLE_NAMES = 14
_MOST_LETTERS = (limits.NODE_NAME, 8, 5, 3)  # of a name, tried in turn
_SMALLEST_FONT_PIXELS = 8
_TRIAL_SIZE = 40
_PADDING, _BETWEEN_TEXTS = 0.55, 0.4
_ONE_LINE, _TWO_LINES = 1.55, 2.6  # the height of an entry
_GAP_ACROSS, _LEAST_GAP_DOWN = 0.35, 0.85
_MOST_SPREAD = 1.6


class _Manner(Enum):
    """A way to draw the tree. Each later one needs less width than height."""

    DOWNWARDS = auto()
    VALUE_UNDER_NAME = auto()
    SIDEWAYS = auto()


# A later manner must allow so much larger type to be chosen.
_MERITS = {_Manner.DOWNWARDS: 1, _Manner.VALUE_UNDER_NAME: 0.9, _Manner.SIDEWAYS: 0.75}


class _TreePlan(NamedTuple):
    """One tree, in font sizes."""

    manner: _Manner
    centres: dict[TreeEntry, complex]
    sizes: dict[TreeEntry, complex]

    def font_size_in(self, room: Extent) -> float:
        corners = self.corners()
        span = corners[1] - corners[0]
        return min((room.width - 2) / span.real, (room.height - 2) / span.imag)

    def corners(self) -> tuple[complex, complex]:
        """Return the top left and the bottom right of all its entries."""
        firsts = [centre - self.sizes[entry] / 2 for entry, centre in self.centres.items()]
        lasts = [centre + self.sizes[entry] / 2 for entry, centre in self.centres.items()]
        return corners_of(np.array(firsts + lasts))

    def spread(self, across: float, down: float) -> "_TreePlan":
        """Return the plan with its entries so many times as far apart."""
        centres = {
            entry: complex(at.real * across, at.imag * down) for entry, at in self.centres.items()
        }
        return self._replace(centres=centres)


class SearchTree:
    """The trees of one example, one for each round, in the largest type that fits the room."""

    def __init__(self, style: Style, worked: Worked, room: Extent) -> None:
        self._style = style
        self._worked = worked
        self._room = room
        self._decimal_places = decimal_places(worked)
        self._root_at = search_trees(worked)  # by step
        for most_letters in _MOST_LETTERS:
            self._names = _shortened(worked, most_letters)
            self._plans, size = self._best_plans()
            self._size = int(size)
            if self._size >= style.px(_SMALLEST_SIZE_WITH_WHOLE_NAMES):
                break
        self._boxes: dict[TreeEntry, Box] = {}

    @property
    def is_readable(self) -> bool:
        return self._size >= max(_SMALLEST_FONT_PIXELS, _SMALLEST_SIZE * self._style.unit)

    def shapes(self, slide: Slide, box: Box) -> list[Shape]:
        """Return the tree as it stands on the slide: first its branches, and then its entries."""
        step = slide.step.number
        root = self._root_at[step]
        if root not in self._boxes:
            self._boxes |= self._fitted(self._plans[root])
        shown = [entry for entry in root.family() if entry.added_at <= step]
        boxes = {entry: self._boxes[entry].moved(box.x, box.y) for entry in shown}
        is_sideways = self._plans[root].manner == _Manner.SIDEWAYS
        on_route = self._on_route(slide, shown)
        shapes: list[Shape] = []
        for parent in shown:
            for child in parent.children:
                if child in boxes:
                    is_traced = parent in on_route and child in on_route
                    ends = _branch(boxes[parent], boxes[child], is_sideways)
                    shapes.append(self._line(ends, child.struck_at <= step, is_traced))
        for entry in shown:
            shapes += self._entry(entry, boxes[entry], slide, self._plans[root].manner)
        return shapes

    # Layout

    def _best_plans(self) -> tuple[dict[TreeEntry, _TreePlan], float]:
        """Return a plan for each root, all in the best manner, and the font size they allow."""
        largest = self._style.px(_LARGEST_SIZE)
        roots = dict.fromkeys(self._root_at)
        choices = []
        for manner, merit in _MERITS.items():
            plans = {root: self._plan(root, manner) for root in roots}
            size = min(largest, *(plan.font_size_in(self._room) for plan in plans.values()))
            choices.append((merit * size, plans, size))
        _, plans, size = max(choices, key=lambda choice: choice[0])
        return plans, size

    def _plan(self, root: TreeEntry, manner: _Manner) -> _TreePlan:
        sizes = {entry: self._entry_size(entry, manner) for entry in root.family()}
        if manner != _Manner.SIDEWAYS:
            places = tidy_tree(root, lambda entry: sizes[entry].real + _GAP_ACROSS)
            row = sizes[root].imag + _LEAST_GAP_DOWN
            centres = {entry: complex(at.across, at.depth * row) for entry, at in places.items()}
            return _TreePlan(manner, centres, sizes)

        places = tidy_tree(root, lambda entry: sizes[entry].imag + _GAP_ACROSS / 2)
        widths: dict[int, float] = {}  # of each depth's column
        for entry, at in places.items():
            widths[at.depth] = max(widths.get(at.depth, 0), sizes[entry].real)
        middles = [0.0]
        for before, depth in pairwise(sorted(widths)):
            middles.append(middles[-1] + (widths[before] + widths[depth]) / 2 + 1.2)
        centres = {entry: complex(middles[at.depth], at.across) for entry, at in places.items()}
        sizes = {entry: complex(widths[at.depth], _ONE_LINE) for entry, at in places.items()}
        return _TreePlan(manner, centres, sizes)

    def _entry_size(self, entry: TreeEntry, manner: _Manner) -> complex:
        name, value = self._texts(entry)
        name_width = self._style.width(name, Font(_TRIAL_SIZE, bold=True)) / _TRIAL_SIZE
        value_width = self._style.width(value, Font(_TRIAL_SIZE)) / _TRIAL_SIZE
        if value and manner == _Manner.VALUE_UNDER_NAME:
            return complex(max(name_width, value_width) + 2 * _PADDING, _TWO_LINES)
        width = name_width + (_BETWEEN_TEXTS + value_width if value else 0) + 2 * _PADDING
        return complex(max(width, _ONE_LINE), _ONE_LINE)

    def _fitted(self, plan: _TreePlan) -> dict[TreeEntry, Box]:
        """Return each entry's pixels: spread into spare room, at the top and midway across."""
        size, room = self._size, self._room
        top_left, bottom_right = plan.corners()
        span = (bottom_right - top_left) * size
        spreads = (room.width - 2) / span.real, (room.height - 2) / span.imag
        plan = plan.spread(*(min(spread, _MOST_SPREAD) for spread in spreads))
        top_left, bottom_right = plan.corners()
        margin = complex((room.width - (bottom_right - top_left).real * size) / 2, 1)
        boxes = {}
        for entry, centre in plan.centres.items():
            extent = plan.sizes[entry] * size
            corner = (centre - top_left) * size + margin - extent / 2
            boxes[entry] = Box(*map(round, (corner.real, corner.imag, extent.real, extent.imag)))
        return boxes

    # Drawing

    def _texts(self, entry: TreeEntry) -> tuple[str, str]:
        """Return an entry's name, and the number that the solver goes by, if it goes by one."""
        worked = self._worked
        name = self._names[entry.known.cell]
        if worked.measures == ("moves",):
            return name, ""
        value = worked.value(entry.known, worked.measures[0])
        return name, self._style.language.decimal(value, self._decimal_places)

    def _on_route(self, slide: Slide, shown: list[TreeEntry]) -> set[TreeEntry]:
        traced_cells = self._worked.end_of_route(slide.traced)
        standing = [entry for entry in shown if entry.struck_at > slide.step.number]
        return {entry for entry in standing if entry.known.cell in traced_cells}

    def _line(self, ends: tuple[complex, complex], is_struck: bool, is_traced: bool) -> Line:
        ink, width = "trail", 0.11
        if is_struck:
            ink, width = "faint", 0.06
        elif is_traced:
            ink, width = "route", 0.2
        return Line(ends, max(1, width * self._size), self._style.palette[ink])

    def _entry(self, entry: TreeEntry, box: Box, slide: Slide, manner: _Manner) -> list[Shape]:
        """Return an entry in the colours that its node has, or faint and struck out."""
        style, palette, step = self._style, self._style.palette, slide.step
        radius = round(_ONE_LINE * self._size / 2)
        if entry.struck_at <= step.number:
            outline = Outline(box, palette["faint"], radius, max(1, self._size // 20))
            return [outline, *self._writing(entry, box, manner, is_struck=True)]

        cell = entry.known.cell
        fill, rim = palette["taken"], None
        if entry.taken_at > step.number:
            fill, rim = (palette["reopened"], None) if cell in step.taken else waiting_inks(palette)
            upcoming = self._worked.next_after(step)
            if upcoming and upcoming.cell == cell:
                rim = palette["frontier"]
        elif entry.taken_at == step.number and not slide.traced:
            rim = palette["text"]
        shapes = node_shapes(style, box, radius, fill, rim, self._size)
        return [*shapes, *self._writing(entry, box, manner, is_struck=False)]

    def _writing(
        self, entry: TreeEntry, box: Box, manner: _Manner, is_struck: bool
    ) -> Iterator[Shape]:
        """Yield the entry's name and value, each with a line through it if it is struck out."""
        style, size = self._style, self._size
        name, value = self._texts(entry)
        inside = box.inset(round(_PADDING * size), 0)
        name_box, value_box = inside, inside
        name_align, value_align = (LEFT, RIGHT) if value else (CENTRE, CENTRE)
        if value and manner == _Manner.VALUE_UNDER_NAME:
            name_box, value_box = (
                inside.moved(0, -size * 11 // 20),
                inside.moved(0, size * 11 // 20),
            )
            name_align = value_align = CENTRE
        ink = "muted" if is_struck else "text"
        texts = [(name, name_box, Font(size, bold=True), name_align)]
        if value:
            texts.append((value, value_box, Font(size), value_align))
        for text, text_box, font, align in texts:
            shape = style.text(text, text_box, font, ink, align)
            yield shape
            if is_struck:
                left = complex(shape.x - size / 6, shape.baseline - 0.3 * size)
                right = left + style.width(text, font) + size / 3
                yield Line((left, right), max(1, size / 14), style.palette[ink])


def _shortened(worked: Worked, most_letters: int) -> dict[int, str]:
    """Return each cell's name, cut with "…" if it is longer and no other begins alike."""
    space = worked.run.space
    names = [space.name(cell) for cell in range(space.count)]
    beginnings = Counter(name[:most_letters] for name in names)
    shortened = {}
    for cell, name in enumerate(names):
        can_be_cut = len(name) > most_letters + 1 and beginnings[name[:most_letters]] == 1
        shortened[cell] = name[:most_letters].rstrip() + "…" if can_be_cut else name
    return shortened


def _branch(parent: Box, child: Box, is_sideways: bool) -> tuple[complex, complex]:
    """Return the ends of the line from a parent to its child."""
    if is_sideways:
        start = complex(parent.right, parent.y + parent.height / 2)
        return start, complex(child.x, child.y + child.height / 2)
    start = complex(parent.x + parent.width / 2, parent.bottom)
    return start, complex(child.x + child.width / 2, child.y)
