"""Pictures of mazes."""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.colours import NAMES
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lattice import Lattice, by_pixels, find_lattice, run_lengths
from mazerender.maze.readers.outline import inside_axes, walled_grid
from mazerender.maze.readers.reading import Point, Reading, of_blocks, of_walls, points
from mazerender.maze.readers.tones import Tones
from mazerender.spec.tables import MazeSpec

_USUAL_MARKS = {"green", "red"}
_MOST_WALLS = 0.7  # a perfect maze has about half of them up
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution
_SPECK = 0.05  # of a cell
_THICKEST_LINE = 8  # pixels
_LIGHT = Candidate("1", purpose="for light walls")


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
        marks = _USUAL_MARKS | set(reading.colours if reading else ())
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
        candidates = [_LIGHT]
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
        reading.opposite = _LIGHT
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
    drawings = []
    for colour in tones.colours:
        counts = _pixels_in_cells(tones.hue == NAMES.index(colour), edges)
        counts *= reading.maze.floor.reshape(counts.shape)
        if np.count_nonzero(counts > 0.3 * counts.max()) > _MOST_MARKED_CELLS:
            drawings.append(colour)
        elif set(tones.colours) <= _USUAL_MARKS or counts.max() >= _SPECK * pitch**2:
            reading.colours[colour] = _marked(counts, several=colour == "red")
    reading.find = lambda name: reading.colours.get(name.lower(), [])
    reading.notes += [f"a {colour} drawing left out" for colour in drawings]
    reading.unused = list(_doubts(reading, drawings, edges, tones, light))
    return reading


def _doubts(
    reading: Reading, drawings: list[str], edges: tuple[Array, Array], tones: Tones, light: bool
) -> Iterator[Doubt]:
    marked = [cell for cells in reading.colours.values() for cell in cells]
    hidden = _USUAL_MARKS.intersection(drawings)
    if hidden and len(marked) == 1 and len(reading.gaps) != 2:
        seen = f"the {hidden.pop()} drawing may hide the start or the goal"
        yield Doubt(seen, "give both --start X,Y and --goal X,Y", settled_by=("start", "goal"))
    ink = tones.ink(light, 0.5) if marked else tones.marks
    for x, y in marked:
        left, right, top, bottom = map(round, [*edges[0][x : x + 2], *edges[1][y : y + 2]])
        cell = np.s_[top:bottom, left:right]
        round_the_mark = ink[cell][~tones.marks[cell]]
        if 5 * round_the_mark.size > ink[cell].size and round_the_mark.mean() > 0.8:
            seen = f"the mark at {x},{y} lies on what was taken for a wall"
            yield Doubt(seen, "move it", [_LIGHT], settled_by=("wall",))


def _pixels_in_cells(pixels: Array, edges: tuple[Array, Array]) -> Array:
    """Count them for each cell. A pixel outside the maze counts for the nearest."""
    rows, columns = np.nonzero(pixels)
    counts = np.zeros((len(edges[1]) - 1, len(edges[0]) - 1), int)
    x = np.searchsorted(edges[0][1:-1], columns + 0.5)
    y = np.searchsorted(edges[1][1:-1], rows + 0.5)
    np.add.at(counts, (y, x), 1)
    return counts


def _marked(counts: Array, several: bool) -> list[Point]:
    """Return the fullest cells. Neighbours are one mark, unless there may be `several`."""
    cells = points(counts > 0.6 * counts.max())
    is_one = cells and not several and np.ptp(cells, axis=0).max() <= 1
    return cells[:1] if is_one else cells
