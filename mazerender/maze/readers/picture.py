"""Reading a picture of a maze.

Walls are solid blocks or thin lines. Ink is the pixels that have the tone of a wall: usually dark,
but light with `--wall 1`. A mark is a patch of colour, such as a green start. A lattice is the grid
that was found, and a doubt is an error that offers other options to try.
"""

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.fitting import Edges, run_lengths
from mazerender.maze.readers.lattice import Lattice, by_pixels, find_lattice
from mazerender.maze.readers.marks import LIGHT_WALLS, USUAL_MARKS, add_marks
from mazerender.maze.readers.outline import inside_axes, walled_grid
from mazerender.maze.readers.planes import interior, level_walls, midpoints, upright_walls
from mazerender.maze.readers.reading import Reading, of_blocks, of_walls
from mazerender.maze.readers.tones import Tones
from mazerender.spec.tables import MazeSpec

_MOST_WALLS_DRAWN_SHARE = 0.7  # a perfect maze has about half of them up
_THICKEST_LINE_PIXELS = 8
_SLIM_WALL_SHARE = 0.5  # of the pitch


def read_picture(rgba: Array, spec: MazeSpec) -> Reading:
    """Return the reading of a picture, or raise if it has no grid.

    At first any colour may be a mark. A colour that turns out to mark nothing becomes wall or
    floor, by how dark it is, and the picture is read again.
    """
    if spec.wall not in (None, ("0",), ("1",), ("255",)):
        raise InputError("in a picture, give 0 for dark walls or 1 for light ones", "wall")
    colours_read_by_tone: set[str] = set()
    thin_wall_reading = None  # from an earlier pass, in case the last pass finds no grid
    while True:
        tones = Tones.of(rgba, may_mark=set(NAMES) - colours_read_by_tone)
        reading = _read_tones(tones, spec)
        non_marking_colours = _colours_that_mark_nothing(tones, reading)
        if not non_marking_colours:
            break
        colours_read_by_tone.update(non_marking_colours)
        if reading:
            has_thin_walls = reading.maze.solid is None
            thin_wall_reading = reading if has_thin_walls else None
    if reading:
        if colours_read_by_tone:
            reading.notes.append(
                f"{'/'.join(sorted(colours_read_by_tone))} as wall or floor by tone"
            )
        return reading
    if thin_wall_reading:
        # Taking a coloured line for a wall spoilt the grid, so that line is only a drawing.
        return thin_wall_reading
    raise _doubt_about_no_grid(tones)


def _colours_that_mark_nothing(tones: Tones, reading: Reading | None) -> list[str]:
    """Return the colours, other than green and red, that mark no cell.

    If no grid was found, return just the commonest of them, which may be that of the walls.
    """
    unusual = [colour for colour in tones.colours if colour not in USUAL_MARKS]
    if reading is None:
        return unusual[:1]
    return [colour for colour in unusual if colour not in reading.colours]


def _doubt_about_no_grid(tones: Tones) -> Doubt:
    """Return the error for a picture in which no grid was found.

    Its candidates are values of --wall, which are offered to the user if they give a maze.
    """
    remedy = "give an upright maze of square cells with a wall all round"
    candidates = []
    if tones.has_few_flat_tones:
        # A few plain greys: a robot's map of free, blocked and unknown pixels.
        remedy += ", or for a robot's map --wall 0 with --start X,Y and --goal X,Y in pixels"
    elif not tones.has_two_tones:
        # Many greys: a smoothed drawing, whose walls may be the light part.
        candidates = [LIGHT_WALLS]
    elif _commonest_thickness(tones.ink(light=False)) > _THICKEST_LINE_PIXELS:
        # Two tones, with thick dark shapes: a map of obstacles. Thin lines get no such offer,
        # because a route would step from pixel to pixel, and not from cell to cell.
        candidates = [Candidate(wall="0", purpose="to take each dark pixel as a block")]
    return Doubt("no square grid was found", remedy, candidates)


def _commonest_thickness(ink: Array) -> int:
    """Return the commonest length of a stretch of ink, in pixels."""
    return int(run_lengths(ink).argmax())


def _read_tones(tones: Tones, spec: MazeSpec) -> Reading | None:
    """Return the maze in the picture, or None if no grid fits.

    Without --wall, walls are dark, unless thin light walls fit and dark ones fit badly or not at
    all. A dark grid with an outer wall is preferred to one that just fills the picture.
    """
    if spec.wall:
        return _read_given_walls(tones, light=spec.wall != ("0",))
    tones = inside_axes(tones) or tones
    dark_grid = walled_grid(tones, light=False)
    light_grid = _light_thin_walls(tones, dark_grid)
    if light_grid:
        return _reading_of_lattice(light_grid, tones, light=True)
    dark_grid = dark_grid or _grid_of_whole_picture(tones, light=False)
    if dark_grid is None:
        return None
    reading = _reading_of_lattice(dark_grid, tones, light=False)
    # Thick dark walls could as well be the corridors between light ones.
    if not _has_slim_walls(dark_grid) and dark_grid.filled.any():
        reading.opposite = LIGHT_WALLS
    return reading


def _read_given_walls(tones: Tones, light: bool) -> Reading | None:
    """Return the maze whose walls --wall says are dark or `light`, or None if no grid fits.

    Each pixel is a block in a robot's map, which has a few plain greys, and in a picture of two
    tones that has no coarser grid.
    """
    if tones.has_few_flat_tones:
        return _reading_of_lattice(by_pixels(tones.ink(light)), tones, light)
    tones = inside_axes(tones) or tones
    lattice = walled_grid(tones, light) or _grid_of_whole_picture(tones, light)
    if lattice is None and tones.has_two_tones:
        lattice = by_pixels(tones.ink(light))
    return _reading_of_lattice(lattice, tones, light) if lattice else None


def _grid_of_whole_picture(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid that fills the whole picture, with or without an outer wall."""
    return find_lattice(tones.ink(light), bordered=False, exact=tones.has_two_tones)


def _has_slim_walls(lattice: Lattice) -> bool:
    """Whether the walls are clearly thinner than the corridors."""
    return lattice.thin and lattice.wall_share < _SLIM_WALL_SHARE


def _light_thin_walls(tones: Tones, dark_grid: Lattice | None) -> Lattice | None:
    """Return a grid of thin light walls, or None if there is none or `dark_grid` is good."""
    if dark_grid and dark_grid.regular:  # its walls and cells alternate
        is_of_blocks = not dark_grid.thin
        if is_of_blocks or _has_slim_walls(dark_grid):
            return None
    light_grid = walled_grid(tones, light=True)
    if light_grid is None or not _has_slim_walls(light_grid):
        return None
    # The aisles of a warehouse also look like thin walls, but ones that close every cell.
    inner_elements = interior(light_grid.filled)
    # Without the border, cells are at even rows and columns. Walls lie beside and below them.
    is_wall_drawn = np.append(inner_elements[::2, 1::2], inner_elements[1::2, ::2])
    has_enough_openings = is_wall_drawn.sum() < _MOST_WALLS_DRAWN_SHARE * is_wall_drawn.size
    return light_grid if has_enough_openings else None


def _reading_of_lattice(lattice: Lattice, tones: Tones, light: bool) -> Reading:
    """Return the maze that the lattice holds, with the picture's marks.

    If the cells have many shades, as in a heat map, the reading carries a doubt about them.
    """
    filled, edges = lattice.filled, lattice.edges
    if lattice.thin:
        reading = of_walls("a picture of thin walls", upright_walls(filled), level_walls(filled))
        # Cells meet in the middle of each wall, which is every other element.
        edges = Edges(midpoints(edges.across)[::2], midpoints(edges.down)[::2])
    else:
        reading = of_blocks("a picture of blocks", ~filled)
    cell_pixels = (edges.across[-1] - edges.across[0]) / reading.maze.grid.columns
    reading.notes = [f"{cell_pixels:.3g} px a cell"]
    if light:
        reading.notes.append("light walls")
    add_marks(reading, tones, edges, light)
    if not lattice.thin and not tones.has_two_tones and tones.has_shades(edges):
        seen = "its cells have many shades, and costs are not read from a picture"
        remedy = "save the numbers as CSV, or paint only wall and floor"
        reading.unused = [Doubt(seen, remedy, settled_by=("wall",)), *reading.unused]
    return reading
