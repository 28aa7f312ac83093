"""The cells that the colours and letters of a picture mark.

Ink is the pixels that have the tone of a wall, which is dark unless `light` is true. `edges` are
where the cells meet, in pixels. Arrays are [y, x], by pixel or by cell. A colour in a few cells is
a mark; in more it is a drawing, such as a solution.
"""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Candidate, Doubt
from mazerender.maze.readers.fitting import Edges
from mazerender.maze.readers.planes import points
from mazerender.maze.readers.reading import Reading
from mazerender.maze.readers.tones import FAINT_INK, Tones
from mazerender.maze.regions import pieces
from mazerender.spec.values import Point, as_text

USUAL_MARKS = {"green", "red"}
LIGHT_WALLS = Candidate("1", purpose="for light walls")
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution
_ROOM_FOR_A_LETTER = 12 * 12  # pixels
_SPECK_SHARE_OF_CELL = 0.05  # JPEG leaves such specks of other colours round a mark
_DRAWN_IN = "drawn in"  # what a letter or a dot has in place of a colour

# These are shares of the pixels that a colour has in its fullest cell.
_TOUCHED_SHARE = 0.3
_NEARLY_AS_FULL_SHARE = 0.6

# These are shares of a cell.
_WHOLE_CELL = 0.9
_NEAR_THE_MIDDLE = 0.2
_LEAST_UNMARKED_SHARE = 0.2
_MOSTLY_INK = 0.8


def add_marks(reading: Reading, tones: Tones, edges: Edges, light: bool) -> None:
    """Add to the reading the cells that are marked, and any doubts about them."""
    drawings = _add_colour_marks(reading, tones, edges)
    # Two gaps in the outer wall already give both ends, so any writing only points at them.
    has_two_gaps = len(reading.gaps) == 2
    if not has_two_gaps and _cell_area(edges) >= _ROOM_FOR_A_LETTER:
        _add_writing(reading, tones, edges, light)
    reading.find = lambda name: reading.colours.get(name.lower(), [])  # as for --start green
    reading.notes += [f"a {colour} drawing left out" for colour in drawings]

    marked_cells = [cell for cells in reading.colours.values() for cell in cells]
    # With just one end marked, the other may lie under a drawn solution.
    may_hide_an_end = len(marked_cells) == 1 and not has_two_gaps
    doubts = _doubts_about_drawings(reading, drawings, may_hide_an_end)
    for cell in marked_cells:
        if _lies_on_ink(cell, tones, light, edges):
            doubts.append(_mark_on_a_wall(cell))
    reading.unused = doubts  # the user is asked about these, unless an option settles them


def _mark_on_a_wall(cell: Point) -> Doubt:
    """Return the doubt about a mark on a dark cell, which suggests that the walls are light."""
    seen = f"the mark at {as_text(cell)} lies on what was taken for a wall"
    return Doubt(seen, "move it", [LIGHT_WALLS], settled_by=("wall",))


def _cell_area(edges: Edges) -> float:
    return float(np.diff(edges.across).mean() * np.diff(edges.down).mean())


def _add_colour_marks(reading: Reading, tones: Tones, edges: Edges) -> dict[str, Array]:
    """Add to the reading each colour that marks a few cells, and return the drawings.

    A drawing is a colour in many cells. It maps to the share of each cell that it covers. Mere
    specks are ignored, unless the picture has no colours but green and red.
    """
    cell_area = _cell_area(edges)
    has_only_green_and_red = set(tones.colours) <= USUAL_MARKS
    is_floor = reading.maze.floor_plan
    drawings = {}
    for colour in tones.colours:
        has_colour = tones.hue == NAMES.index(colour)
        pixels_per_cell = _pixels_in_cells(has_colour, edges) * is_floor
        touched_cells = np.count_nonzero(pixels_per_cell > _TOUCHED_SHARE * pixels_per_cell.max())
        if touched_cells > _MOST_MARKED_CELLS:
            drawings[colour] = pixels_per_cell / cell_area
        elif has_only_green_and_red or pixels_per_cell.max() >= _SPECK_SHARE_OF_CELL * cell_area:
            marks_goals = colour == "red"
            reading.colours[colour] = _fullest_cells(pixels_per_cell, may_be_several=marks_goals)
    return drawings


def _add_writing(reading: Reading, tones: Tones, edges: Edges, light: bool) -> None:
    """Add the cells that hold a letter or a dot in the ink of the walls, if only a few do."""
    has_writing = _has_ink_in_middle(tones.ink(light, FAINT_INK), edges) & reading.maze.floor_plan
    has_writing &= _pixels_in_cells(tones.marks, edges) == 0  # a coloured mark has a grey rim
    if 0 < has_writing.sum() <= _MOST_MARKED_CELLS:
        reading.colours[_DRAWN_IN] = points(has_writing)
        reading.wall_like = [_DRAWN_IN]


def _doubts_about_drawings(
    reading: Reading, drawings: dict[str, Array], may_hide_an_end: bool
) -> list[Doubt]:
    """Return a doubt for each green or red drawing that may be more than a solution."""
    doubts = []
    green_or_red = [colour for colour in drawings if colour in USUAL_MARKS]
    for colour in green_or_red:
        if _are_scattered_blocks(reading, drawings[colour]):
            seen = f"{colour} fills cells in several places, which may be walls or floor"
            doubts.append(Doubt(seen, "paint them as the other walls or as the floor"))
    if green_or_red and may_hide_an_end:
        seen = f"the {green_or_red[0]} drawing may hide the start or the goal"
        doubts.append(Doubt(seen, GIVE_BOTH_ENDS, settled_by=("start", "goal")))
    return doubts


def _are_scattered_blocks(reading: Reading, share_of_each_cell: Array) -> bool:
    """Whether a colour fills whole cells in more than two places. A solution would be joined."""
    is_filled = share_of_each_cell.ravel() > _WHOLE_CELL
    piece_of_each = pieces(reading.maze.grid, is_filled)[is_filled]
    return len(np.unique(piece_of_each)) > 2


def _has_ink_in_middle(ink: Array, edges: Edges) -> Array:
    """Return whether each cell has over two pixels of ink in its middle, as a letter or dot has."""
    height, width = ink.shape
    middle_columns = _near_a_middle(edges.across, width)
    middle_rows = _near_a_middle(edges.down, height)
    ink_in_middles = ink & middle_columns & middle_rows[:, None]
    return _pixels_in_cells(ink_in_middles, edges) > 2


def _near_a_middle(edges: Array, length: int) -> Array:
    """Return whether each pixel along an axis lies near the middle of its cell."""
    pixel_centres = np.arange(length) + 0.5
    # Measure in cells: with edges [0, 10, 20], 15 pixels become 1.5, the middle of cell 1.
    in_cells = np.interp(pixel_centres, edges, np.arange(len(edges)))
    from_the_middle = abs(in_cells % 1 - 0.5)
    return np.asarray(from_the_middle < _NEAR_THE_MIDDLE)


def _pixels_in_cells(pixels: Array, edges: Edges) -> Array:
    """Count the true pixels in each cell, as [row, column].

    A pixel outside the maze counts for the nearest cell.
    """
    pixel_ys, pixel_xs = np.nonzero(pixels)
    counts = np.zeros((len(edges.down) - 1, len(edges.across) - 1), int)
    # A pixel's cell is the number of inner edges that come before the pixel's centre.
    cell_xs = np.searchsorted(edges.across[1:-1], pixel_xs + 0.5)
    cell_ys = np.searchsorted(edges.down[1:-1], pixel_ys + 0.5)
    np.add.at(counts, (cell_ys, cell_xs), 1)  # unlike +=, this counts a repeated cell each time
    return counts


def _fullest_cells(pixels_per_cell: Array, may_be_several: bool) -> list[Point]:
    """Return the cells that have the most pixels of a colour, or nearly as many.

    Cells within one 2x2 square are one mark that spills over, so only the first is returned, unless
    there `may_be_several` marks.
    """
    cells = points(pixels_per_cell > _NEARLY_AS_FULL_SHARE * pixels_per_cell.max())
    if may_be_several or not cells:
        return cells
    spread = np.ptp(cells, axis=0)  # the highest less the lowest, in x and in y
    are_neighbours = spread.max() <= 1
    return cells[:1] if are_neighbours else cells


def _lies_on_ink(cell: Point, tones: Tones, light: bool, edges: Edges) -> bool:
    """Whether the part of the cell that its mark leaves uncovered has the tone of a wall.

    If the mark covers nearly all of the cell, there is too little to judge by, and this is false.
    """
    x, y = cell
    rows = slice(round(edges.down[y]), round(edges.down[y + 1]))
    columns = slice(round(edges.across[x]), round(edges.across[x + 1]))
    unmarked = ~tones.marks[rows, columns]
    if unmarked.size == 0 or unmarked.mean() <= _LEAST_UNMARKED_SHARE:
        return False
    ink = tones.ink(light)[rows, columns]
    return bool(ink[unmarked].mean() > _MOSTLY_INK)
