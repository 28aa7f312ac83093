"""Finding a spot for each cost and each node's note, where it covers nothing.

Each label has a few spots to choose from. Arrays of spots are by [label, spot], the best first.
"""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.graphs.boxes import Boxes, joined
from mazerender.frames.graphs.curves import Curves
from mazerender.frames.shapes import Extent

# A cost lies at one of these shares of its edge's visible part.
_SHARES = 0.5 + np.array([0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7]) * 0.055
# A note lies on one of these sides of its node. 1j is below, and 1 is to the right.
_MAIN_SIDES = (1j, -1j, 1, -1)
_NEAR_MIDDLES = (0.5 + 1j, -0.5 + 1j, 0.5 - 1j, -0.5 - 1j)
_NEAR_CORNERS = (1 + 0.6j, -1 + 0.6j, 1 - 0.6j, -1 - 0.6j, 0.9 + 1j, -0.9 - 1j)
_SIDES = np.array([*_MAIN_SIDES, *_NEAR_MIDDLES, *_NEAR_CORNERS])
# What a spot loses for each thing that is wrong with it.
_COVERS = 1000.0
_CUTS_AN_EDGE = 10.0
_IS_NEAR_ANOTHER_NODE = 4.0
_IS_NEXT_CHOICE = 0.05
_PASSES = 4


class LabelPlaces(NamedTuple):
    boxes: Boxes  # those of the costs, and then those of the notes
    covering: int  # how many labels cover a node, an arrow or another label
    cutting: int  # how many lie on an edge that is not their own
    doubtful: int  # how many notes lie close to a second node


def spots_of_costs(curves: Curves, visible: Array, halves: Array) -> Boxes:
    """Return spots along each edge. `visible` has the shares at which it begins and ends."""
    begin, end = visible[:, :1], visible[:, 1:]
    centres = curves.at(begin + (end - begin) * _SHARES)
    return Boxes(centres, np.broadcast_to(halves[:, None], centres.shape))


def spots_of_notes(nodes: Boxes, halves: Array, gap: float) -> Boxes:
    """Return spots round each node. A node in the upper half would rather have its note above."""
    reach = (nodes.halves + halves + complex(gap, gap))[:, None]
    middle = nodes.centres.imag.sum() / max(1, len(nodes.centres))
    is_high = nodes.centres.imag < middle - gap
    down = np.where(is_high, -1, 1)[:, None] * _SIDES.imag
    centres = nodes.centres[:, None] + reach.real * _SIDES.real + 1j * reach.imag * down
    return Boxes(centres, np.broadcast_to(halves[:, None], centres.shape))


def placed(
    costs: Boxes, notes: Boxes, nodes: Boxes, arrows: Boxes, lines: Array, room: Extent
) -> LabelPlaces:
    """Choose among the spots of the costs and the notes. `lines` follow the edges."""
    spots = joined(costs, notes)
    covers = spots.overlap(joined(nodes, arrows)).any(axis=-1) | spots.leave(room)
    cuts = spots.crossed_by(lines)  # by [label, spot, edge]
    own_edges = np.arange(len(costs.centres))
    cuts[own_edges, :, own_edges] = False
    losses = _COVERS * covers + _CUTS_AN_EDGE * cuts.sum(axis=-1)
    losses += _IS_NEXT_CHOICE * np.arange(len(_SHARES))
    is_doubtful = np.zeros(losses.shape, bool)
    if len(notes.centres) > 0:
        near_nodes = notes.overlap(nodes.grown(notes.halves[0, 0].imag * 1.2)).sum(axis=-1)
        is_doubtful[len(costs.centres) :] = near_nodes > 1
    losses += _IS_NEAR_ANOTHER_NODE * is_doubtful

    choices = _best_choices(spots, losses)
    chosen = np.arange(len(choices)), choices
    boxes = Boxes(spots.centres[chosen], spots.halves[chosen])
    covering = np.count_nonzero(covers[chosen] | boxes.overlap_another())
    cutting = np.count_nonzero(cuts[chosen].any(axis=-1))
    return LabelPlaces(boxes, int(covering), int(cutting), int(is_doubtful[chosen].sum()))


def _best_choices(spots: Boxes, losses: Array) -> Array:
    """Give each label its best spot by itself. Then let each in turn move off the others."""
    choices: Array = losses.argmin(axis=1)
    labels = np.arange(len(choices))
    chosen = Boxes(spots.centres[labels, choices], spots.halves[:, 0])
    for _ in range(_PASSES):
        for label in np.flatnonzero(chosen.overlap_another()):
            overlaps = Boxes(spots.centres[label], spots.halves[label]).overlap(chosen)
            overlaps[:, label] = False
            choices[label] = (losses[label] + _COVERS * overlaps.sum(axis=1)).argmin()
            chosen.centres[label] = spots.centres[label, choices[label]]
    return choices
