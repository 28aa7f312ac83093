"""The cells that the colours and letters of a picture mark."""

from typing import TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Candidate, Doubt
from mazerender.maze.readers.planes import (
    points,
)
from mazerender.maze.readers.reading import Reading
from mazerender.maze.readers.sense import plan
from mazerender.maze.readers.tones import Tones
from mazerender.maze.regions import pieces
from mazerender.spec.values import Point, as_text

Edges: TypeAlias = tuple[Array, Array]
"""Where the cells of a picture meet, across and down."""

USUAL_MARKS = {"green", "red"}
LIGHT_WALLS = Candidate("1", purpose="for light walls")
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution
_ROOM_FOR_A_LETTER = 12 * 12  # pixels
_SPECK = 0.05  # of a cell; JPEG leaves such specks of other colours round a mark


def add_marks(reading: Reading, tones: Tones, edges: Edges, light: bool) -> None:
    cell_area = np.diff(edges[0]).mean() * np.diff(edges[1]).mean()
    drawings, doubts = [], []
    for colour in tones.colours:
        counts = _pixels_in_cells(tones.hue == NAMES.index(colour), edges)
        counts *= plan(reading.maze)
        if np.count_nonzero(counts > 0.3 * counts.max()) > _MOST_MARKED_CELLS:
            drawings.append(colour)
            if colour in USUAL_MARKS and _are_scattered_blocks(reading, counts / cell_area):
                seen = f"{colour} fills cells in several places, which may be walls or floor"
                doubts.append(Doubt(seen, "paint them as the other walls or as the floor"))
        elif set(tones.colours) <= USUAL_MARKS or counts.max() >= _SPECK * cell_area:
            reading.colours[colour] = _fullest(counts, several=colour == "red")
    if len(reading.gaps) != 2 and cell_area >= _ROOM_FOR_A_LETTER:  # else an arrow points at a gap
        written = _written_in(tones.ink(light, 0.3), edges) & plan(reading.maze)
        written &= _pixels_in_cells(tones.marks, edges) == 0  # a coloured mark has a grey rim
        if 0 < written.sum() <= _MOST_MARKED_CELLS:
            reading.colours["drawn in"] = points(written)
            reading.wall_like = ["drawn in"]
    reading.find = lambda name: reading.colours.get(name.lower(), [])
    reading.notes += [f"a {colour} drawing left out" for colour in drawings]

    marked = [cell for cells in reading.colours.values() for cell in cells]
    hiding = USUAL_MARKS.intersection(drawings)
    if hiding and len(marked) == 1 and len(reading.gaps) != 2:
        seen = f"the {hiding.pop()} drawing may hide the start or the goal"
        doubts.append(Doubt(seen, GIVE_BOTH_ENDS, settled_by=("start", "goal")))
    for cell in marked:
        if _lies_on_ink(cell, tones, light, edges):
            seen = f"the mark at {as_text(cell)} lies on what was taken for a wall"
            doubts.append(Doubt(seen, "move it", [LIGHT_WALLS], settled_by=("wall",)))
    reading.unused = doubts


def _are_scattered_blocks(reading: Reading, shares: Array) -> bool:
    """Whether a colour fills whole cells that make no one path, as a solution would."""
    is_filled = shares.ravel() > 0.9
    return len(np.unique(pieces(reading.maze.grid, is_filled)[is_filled])) > 2


def _written_in(ink: Array, edges: Edges) -> Array:
    """Whether each cell has ink in its middle, such as a letter or a dot."""
    middles = []
    for lines, length in zip(edges, ink.shape[::-1], strict=True):
        place = np.interp(np.arange(length) + 0.5, lines, np.arange(len(lines)))
        middles.append(abs(place % 1 - 0.5) < 0.2)
    across, down = middles
    return _pixels_in_cells(ink & across & down[:, None], edges) > 2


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


def _lies_on_ink(cell: Point, tones: Tones, light: bool, edges: Edges) -> bool:
    """Whether a good part of the cell is left beside its mark, and has the tone of a wall."""
    x, y = cell
    rows = slice(round(edges[1][y]), round(edges[1][y + 1]))
    columns = slice(round(edges[0][x]), round(edges[0][x + 1]))
    is_left = ~tones.marks[rows, columns]
    return bool(is_left.mean() > 0.2 and tones.ink(light, 0.5)[rows, columns][is_left].mean() > 0.8)
