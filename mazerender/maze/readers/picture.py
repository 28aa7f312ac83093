"""Pictures of mazes."""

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

_MOST_WALLS = 0.7  # a perfect maze has about half of them up
_THICKEST_LINE = 8  # pixels
_SLIM_WALL = 0.5  # of the pitch


def read_picture(rgba: Array, spec: MazeSpec) -> Reading:
    """Return the reading of a picture, or raise if it has no grid.

    At first any colour may be a mark. A colour that turns out to mark nothing becomes wall or
    floor, by how dark it is, and the picture is read again.
    """
    if spec.wall not in (None, ("0",), ("1",), ("255",)):
        raise InputError("in a picture, give 0 for dark walls or 1 for light ones", "wall")
    not_marks: set[str] = set()
    fallback = None  # the last reading, if it was of thin walls
    while True:
        tones = Tones.of(rgba, may_mark=set(NAMES) - not_marks)
        reading = _read(tones, spec)
        idle_colours = _colours_that_mark_nothing(tones, reading)
        if not idle_colours:
            break
        not_marks.update(idle_colours)
        if reading:
            has_thin_walls = reading.maze.solid is None
            fallback = reading if has_thin_walls else None
    if reading:
        if not_marks:
            reading.notes.append(f"{'/'.join(sorted(not_marks))} as wall or floor by tone")
        return reading
    if fallback:  # a coloured line spoilt the grid as a wall, so it is only a drawing
        return fallback
    raise _no_grid(tones)


def _colours_that_mark_nothing(tones: Tones, reading: Reading | None) -> list[str]:
    """Return the unusual colours that mark no cell, or with no reading the commonest of them."""
    unusual = [colour for colour in tones.colours if colour not in USUAL_MARKS]
    if reading is None:
        return unusual[:1]
    return [colour for colour in unusual if colour not in reading.colours]


def _no_grid(tones: Tones) -> Doubt:
    """Return the doubt about a picture that has no grid, with what may still read it."""
    remedy = "give an upright maze of square cells with a wall all round"
    candidates = []
    if tones.has_few_flat_tones:
        remedy += ", or for a robot's map --wall 0 with --start X,Y and --goal X,Y in pixels"
    elif not tones.only_two:
        candidates = [LIGHT_WALLS]
    elif _commonest_thickness(tones.ink(light=False)) > _THICKEST_LINE:
        # Thin lines make a maze of pixels too, but its moves are not those of its cells.
        candidates = [Candidate("0", purpose="to take each dark pixel as a block")]
    return Doubt("no square grid was found", remedy, candidates)


def _commonest_thickness(ink: Array) -> int:
    """Return the commonest length of a stretch of ink, in pixels."""
    return int(run_lengths(ink).argmax())


def _read(tones: Tones, spec: MazeSpec) -> Reading | None:
    """Return the maze in the picture, or None if no grid fits. Walls are usually dark."""
    if spec.wall:
        return _read_given_walls(tones, light=spec.wall != ("0",))
    tones = inside_axes(tones) or tones
    dark_grid = walled_grid(tones, light=False)
    light_grid = _light_thin_walls(tones, dark_grid)
    if light_grid:
        return _reading(light_grid, tones, light=True)
    dark_grid = dark_grid or _open_grid(tones, light=False)
    if dark_grid is None:
        return None
    reading = _reading(dark_grid, tones, light=False)
    if not _has_slim_walls(dark_grid) and dark_grid.filled.any():
        reading.opposite = LIGHT_WALLS
    return reading


def _read_given_walls(tones: Tones, light: bool) -> Reading | None:
    """Read a picture whose walls are known. If its tones are flat, each pixel may be a block."""
    if tones.has_few_flat_tones:
        return _reading(by_pixels(tones.ink(light)), tones, light)
    tones = inside_axes(tones) or tones
    lattice = walled_grid(tones, light) or _open_grid(tones, light)
    if lattice is None and tones.only_two:
        lattice = by_pixels(tones.ink(light))
    return _reading(lattice, tones, light) if lattice else None


def _open_grid(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid that fills the whole picture, with or without an outer wall."""
    return find_lattice(tones.ink(light), bordered=False, exact=tones.only_two)


def _has_slim_walls(lattice: Lattice) -> bool:
    """Whether the walls are clearly thinner than the corridors."""
    return lattice.thin and lattice.wall_share < _SLIM_WALL


def _light_thin_walls(tones: Tones, dark: Lattice | None) -> Lattice | None:
    """Return a grid of thin light walls, or None if there is none or the `dark` grid is good."""
    if dark and dark.regular:
        is_of_blocks = not dark.thin
        if is_of_blocks or _has_slim_walls(dark):
            return None
    light = walled_grid(tones, light=True)
    if light is None or not _has_slim_walls(light):
        return None
    # The aisles of a warehouse also look like thin walls, but ones that close every cell.
    inner = interior(light.filled)
    walls = np.append(inner[::2, 1::2], inner[1::2, ::2])  # the upright and the level ones
    return light if walls.sum() < _MOST_WALLS * walls.size else None


def _reading(lattice: Lattice, tones: Tones, light: bool) -> Reading:
    """Return the maze that the lattice holds, with the picture's marks."""
    filled, edges = lattice.filled, lattice.edges
    if lattice.thin:
        reading = of_walls("a picture of thin walls", upright_walls(filled), level_walls(filled))
        # Cells meet in the middle of each wall, which is every other element.
        edges = Edges(midpoints(edges.across)[::2], midpoints(edges.down)[::2])
    else:
        reading = of_blocks("a picture of blocks", ~filled)
    pitch = (edges.across[-1] - edges.across[0]) / reading.maze.grid.columns
    reading.notes = [f"{pitch:.3g} px a cell"]
    if light:
        reading.notes.append("light walls")
    add_marks(reading, tones, edges, light)
    if not lattice.thin and not tones.only_two and tones.has_shades(edges):
        seen = "its cells have many shades, and costs are not read from a picture"
        remedy = "save the numbers as CSV, or paint only wall and floor"
        reading.unused = [Doubt(seen, remedy, settled_by=("wall",)), *reading.unused]
    return reading
