"""Pictures of mazes."""

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lattice import Lattice, by_pixels, find_lattice, run_lengths
from mazerender.maze.readers.marks import LIGHT_WALLS, USUAL_MARKS, add_marks
from mazerender.maze.readers.outline import inside_axes, walled_grid
from mazerender.maze.readers.reading import Reading, of_blocks, of_walls
from mazerender.maze.readers.tones import Tones
from mazerender.spec.tables import MazeSpec

_MOST_WALLS = 0.7  # a perfect maze has about half of them up
_THICKEST_LINE = 8  # pixels


def read_picture(rgba: Array, spec: MazeSpec) -> Reading:
    """Any colour may be a mark. One that turns out to be none counts by its tone instead."""
    if spec.wall not in (None, ("0",), ("1",), ("255",)):
        raise InputError("in a picture, give 0 for dark walls or 1 for light ones", "wall")
    may_mark, found = set(NAMES), None
    while True:
        tones = Tones.of(rgba, may_mark)
        reading = _read(tones, spec)
        # Among thin walls, a line that gives no grid as a wall stays out as a drawing.
        found = reading or (found if found and found.maze.solid is None else None)
        marks = USUAL_MARKS | set(reading.colours if reading else ())
        others = [colour for colour in tones.colours if colour not in marks]
        if not others:
            break
        may_mark -= set(others if reading else others[:1])
    if found is None:
        raise _no_grid(tones)
    if reading and (by_tone := sorted(set(NAMES) - may_mark)):
        found.notes.append(f"{'/'.join(by_tone)} as wall or floor by tone")
    return found


def _no_grid(tones: Tones) -> Doubt:
    """Thin lines make a maze of pixels too, but its moves are not those of its cells."""
    remedy, candidates = "give an upright maze of square cells with a wall all round", []
    if tones.has_a_few:
        remedy += ", or for a robot's map --wall 0 with --start X,Y and --goal X,Y in pixels"
    elif not tones.only_two:
        candidates = [LIGHT_WALLS]
    elif run_lengths(tones.ink(False, 0.5)).argmax() > _THICKEST_LINE:
        candidates = [Candidate("0", purpose="to take each dark pixel as a block")]
    return Doubt("no square grid was found", remedy, candidates)


def _read(tones: Tones, spec: MazeSpec) -> Reading | None:
    light = spec.wall not in (None, ("0",))
    if spec.wall and tones.has_a_few:
        return _reading(by_pixels(tones.ink(light, 0.5)), tones, light)
    tones = inside_axes(tones) or tones
    found = walled_grid(tones, light)
    if not spec.wall and (inverse := _light_thin_walls(tones, found)):
        light, found = True, inverse
    ink = tones.ink(light, 0.5)
    found = found or find_lattice(ink, bordered=False, exact=tones.only_two)
    if not found and spec.wall and tones.only_two:
        found = by_pixels(ink)
    if not found:
        return None
    reading = _reading(found, tones, light)
    if not (spec.wall or (found.thin and found.wall_share < 0.5)) and found.filled.any():
        reading.opposite = LIGHT_WALLS
    return reading


def _light_thin_walls(tones: Tones, dark: Lattice | None) -> Lattice | None:
    """Return the grid of thin light walls, unless the `dark` ones are regular and no thicker."""
    if dark and dark.regular and not (dark.thin and dark.wall_share > 0.5):
        return None
    found = walled_grid(tones, light=True)
    if not (found and found.thin and found.wall_share < 0.5):
        return None
    # The aisles of a warehouse also look like thin walls, but ones that close every cell.
    inner = found.filled[1:-1, 1:-1]
    walls = np.append(inner[::2, 1::2], inner[1::2, ::2])
    return found if walls.sum() < _MOST_WALLS * walls.size else None


def _reading(found: Lattice, tones: Tones, light: bool) -> Reading:
    filled, edges = found.filled, found.edges
    if found.thin:
        reading = of_walls("a picture of thin walls", filled[1::2, ::2], filled[::2, 1::2])
        edges = (edges[0][::2] + edges[0][1::2]) / 2, (edges[1][::2] + edges[1][1::2]) / 2
    else:
        reading = of_blocks("a picture of blocks", ~filled)
    pitch = (edges[0][-1] - edges[0][0]) / (len(edges[0]) - 1)
    reading.notes = [f"{pitch:.3g} px a cell"]
    if light:
        reading.notes.append("light walls")
    add_marks(reading, tones, edges, light)
    if not (found.thin or tones.only_two) and tones.has_shades(edges):
        seen = "its cells have many shades, and costs are not read from a picture"
        remedy = "save the numbers as CSV, or paint only wall and floor"
        reading.unused = [Doubt(seen, remedy, settled_by=("wall",)), *reading.unused]
    return reading
