"""The cells that the colours and letters of a picture mark."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Candidate, Doubt
from mazerender.maze.readers.fitting import Edges
from mazerender.maze.readers.planes import (
    points,
)
from mazerender.maze.readers.reading import Reading
from mazerender.maze.readers.sense import plan
from mazerender.maze.readers.tones import Tones
from mazerender.maze.regions import pieces
from mazerender.spec.values import Point, as_text

USUAL_MARKS = {"green", "red"}
LIGHT_WALLS = Candidate("1", purpose="for light walls")
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution
_ROOM_FOR_A_LETTER = 12 * 12  # pixels
_SPECK = 0.05  # of a cell; JPEG leaves such specks of other colours round a mark
_DRAWN_IN = "drawn in"  # what a letter or a dot has in place of a colour


def add_marks(reading: Reading, tones: Tones, edges: Edges, light: bool) -> None:
    """Add to the reading the cells that are marked, and any doubts about them."""
    drawings = _add_colours(reading, tones, edges)
    has_two_gaps = len(reading.gaps) == 2  # then any writing is an arrow that points at one
    if not has_two_gaps and _cell_area(edges) >= _ROOM_FOR_A_LETTER:
        _add_writing(reading, tones, edges, light)
    reading.find = lambda name: reading.colours.get(name.lower(), [])
    reading.notes += [f"a {colour} drawing left out" for colour in drawings]
    marked = [cell for cells in reading.colours.values() for cell in cells]
    may_hide_an_end = len(marked) == 1 and not has_two_gaps
    doubts = _doubts_about_drawings(reading, drawings, may_hide_an_end)
    for cell in marked:
        if _lies_on_ink(cell, tones, light, edges):
            seen = f"the mark at {as_text(cell)} lies on what was taken for a wall"
            doubts.append(Doubt(seen, "move it", [LIGHT_WALLS], settled_by=("wall",)))
    reading.unused = doubts


def _cell_area(edges: Edges) -> float:
    return float(np.diff(edges.across).mean() * np.diff(edges.down).mean())


def _add_colours(reading: Reading, tones: Tones, edges: Edges) -> dict[str, Array]:
    """Add the colours that mark a few cells. Return the others, with their share of each cell."""
    cell_area = _cell_area(edges)
    has_only_usual = set(tones.colours) <= USUAL_MARKS
    drawings = {}
    for colour in tones.colours:
        counts = _pixels_in_cells(tones.hue == NAMES.index(colour), edges) * plan(reading.maze)
        if np.count_nonzero(counts > 0.3 * counts.max()) > _MOST_MARKED_CELLS:
            drawings[colour] = counts / cell_area
        elif has_only_usual or counts.max() >= _SPECK * cell_area:
            reading.colours[colour] = _fullest(counts, several=colour == "red")
    return drawings


def _add_writing(reading: Reading, tones: Tones, edges: Edges, light: bool) -> None:
    """Add the cells that hold a letter or a dot in the ink of the walls, if only a few do."""
    written = _written_in(tones.ink(light, 0.3), edges) & plan(reading.maze)
    written &= _pixels_in_cells(tones.marks, edges) == 0  # a coloured mark has a grey rim
    if 0 < written.sum() <= _MOST_MARKED_CELLS:
        reading.colours[_DRAWN_IN] = points(written)
        reading.wall_like = [_DRAWN_IN]


def _doubts_about_drawings(
    reading: Reading, drawings: dict[str, Array], may_hide_an_end: bool
) -> list[Doubt]:
    """Return a doubt for each green or red drawing that may be more than a solution."""
    doubts = []
    usual = [colour for colour in drawings if colour in USUAL_MARKS]
    for colour in usual:
        if _are_scattered_blocks(reading, drawings[colour]):
            seen = f"{colour} fills cells in several places, which may be walls or floor"
            doubts.append(Doubt(seen, "paint them as the other walls or as the floor"))
    if usual and may_hide_an_end:
        seen = f"the {usual[0]} drawing may hide the start or the goal"
        doubts.append(Doubt(seen, GIVE_BOTH_ENDS, settled_by=("start", "goal")))
    return doubts


def _are_scattered_blocks(reading: Reading, shares: Array) -> bool:
    """Whether a colour fills whole cells that make no one path, as a solution would."""
    is_filled = shares.ravel() > 0.9
    piece_of_each = pieces(reading.maze.grid, is_filled)[is_filled]
    return len(np.unique(piece_of_each)) > 2


def _written_in(ink: Array, edges: Edges) -> Array:
    """Return whether each cell has ink in its middle, such as a letter or a dot."""
    height, width = ink.shape
    middle_columns = _near_a_middle(edges.across, width)
    middle_rows = _near_a_middle(edges.down, height)
    return _pixels_in_cells(ink & middle_columns & middle_rows[:, None], edges) > 2


def _near_a_middle(edges: Array, length: int) -> Array:
    """Return whether each pixel along an axis lies near the middle of its cell."""
    in_cells = np.interp(np.arange(length) + 0.5, edges, np.arange(len(edges)))
    return np.asarray(abs(in_cells % 1 - 0.5) < 0.2)


def _pixels_in_cells(pixels: Array, edges: Edges) -> Array:
    """Count these pixels in each cell. A pixel outside the maze counts for the nearest."""
    rows, columns = np.nonzero(pixels)
    counts = np.zeros((len(edges.down) - 1, len(edges.across) - 1), int)
    x = np.searchsorted(edges.across[1:-1], columns + 0.5)
    y = np.searchsorted(edges.down[1:-1], rows + 0.5)
    np.add.at(counts, (y, x), 1)
    return counts


def _fullest(counts: Array, several: bool) -> list[Point]:
    """Return the fullest cells. Neighbours are one mark, unless there may be `several`."""
    cells = points(counts > 0.6 * counts.max())
    if several or not cells:
        return cells
    are_neighbours = np.ptp(cells, axis=0).max() <= 1
    return cells[:1] if are_neighbours else cells


def _lies_on_ink(cell: Point, tones: Tones, light: bool, edges: Edges) -> bool:
    """Whether a good part of the cell is left beside its mark, and has the tone of a wall."""
    x, y = cell
    rows = slice(round(edges.down[y]), round(edges.down[y + 1]))
    columns = slice(round(edges.across[x]), round(edges.across[x + 1]))
    unmarked = ~tones.marks[rows, columns]
    if unmarked.size == 0 or unmarked.mean() <= 0.2:
        return False
    ink = tones.ink(light)[rows, columns]
    return bool(ink[unmarked].mean() > 0.8)
