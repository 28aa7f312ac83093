"""The cells that the colours of a picture mark."""

from typing import TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.grid import Point
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Candidate, Doubt
from mazerender.maze.readers.reading import Reading, points
from mazerender.maze.readers.tones import Tones
from mazerender.spec.values import as_text

Edges: TypeAlias = tuple[Array, Array]
"""Where the cells of a picture meet, across and down."""

USUAL_MARKS = {"green", "red"}
LIGHT_WALLS = Candidate("1", purpose="for light walls")
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution
_SPECK = 0.05  # of a cell; JPEG leaves such specks of other colours round a mark


def add_marks(reading: Reading, tones: Tones, edges: Edges, light: bool) -> None:
    cell_area = np.diff(edges[0]).mean() * np.diff(edges[1]).mean()
    drawings = []
    for colour in tones.colours:
        counts = _pixels_in_cells(tones.hue == NAMES.index(colour), edges)
        counts *= reading.maze.floor.reshape(counts.shape)
        if np.count_nonzero(counts > 0.3 * counts.max()) > _MOST_MARKED_CELLS:
            drawings.append(colour)
        elif set(tones.colours) <= USUAL_MARKS or counts.max() >= _SPECK * cell_area:
            reading.colours[colour] = _fullest(counts, several=colour == "red")
    reading.find = lambda name: reading.colours.get(name.lower(), [])
    reading.notes += [f"a {colour} drawing left out" for colour in drawings]

    marked, doubts = [cell for cells in reading.colours.values() for cell in cells], []
    hiding = USUAL_MARKS.intersection(drawings)
    if hiding and len(marked) == 1 and len(reading.gaps) != 2:
        seen = f"the {hiding.pop()} drawing may hide the start or the goal"
        doubts.append(Doubt(seen, GIVE_BOTH_ENDS, settled_by=("start", "goal")))
    ink = tones.ink(light, 0.5)
    for cell in marked:
        if _lies_on_ink(cell, ink, tones.marks, edges):
            seen = f"the mark at {as_text(cell)} lies on what was taken for a wall"
            doubts.append(Doubt(seen, "move it", [LIGHT_WALLS], settled_by=("wall",)))
    reading.unused = doubts


def _pixels_in_cells(pixels: Array, edges: Edges) -> Array:
    """Count them for each cell. A pixel outside the maze counts for the nearest."""
    rows, columns = np.nonzero(pixels)
    counts = np.zeros((len(edges[1]) - 1, len(edges[0]) - 1), int)
    x = np.searchsorted(edges[0][1:-1], columns + 0.5)
    y = np.searchsorted(edges[1][1:-1], rows + 0.5)
    np.add.at(counts, (y, x), 1)
    return counts


def _fullest(counts: Array, several: bool) -> list[Point]:
    """Return the fullest cells. Neighbours are one mark, unless there may be `several`."""
    cells = points(counts > 0.6 * counts.max())
    is_one = cells and not several and np.ptp(cells, axis=0).max() <= 1
    return cells[:1] if is_one else cells


def _lies_on_ink(cell: Point, ink: Array, marks: Array, edges: Edges) -> bool:
    """Whether a good part of the cell is left beside its mark, and has the tone of a wall."""
    x, y = cell
    rows = slice(round(edges[1][y]), round(edges[1][y + 1]))
    columns = slice(round(edges[0][x]), round(edges[0][x + 1]))
    is_left = ~marks[rows, columns]
    return bool(is_left.mean() > 0.2 and ink[rows, columns][is_left].mean() > 0.8)
