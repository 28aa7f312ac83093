"""A film's mazes alone. They are named only if there are several."""

from collections.abc import Sequence

from mazerender.frames.layout.blocks import Block, Padded, Responsive, Sized, largest
from mazerender.frames.layout.stacks import Column, Fill, centred, middle
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.layout.words import Name
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import CENTRE, Font, Style

_SMALLEST_FONT_PIXELS = 12
_RIM_PIXELS = 2  # round each maze


def bare_block(style: Style, panels: Sequence[Panel]) -> Block:
    """Return the panels' mazes in tiles, as large as they can be, in the middle of the room."""
    tiles = [_tile(style, panel, is_named=len(panels) > 1) for panel in panels]

    def build(room: Extent) -> Block:
        def tile_size(tiling: Tiling) -> Extent:
            return largest([tile.measure(tiling.tile_in(room)) for tile in tiles])

        def merit(tiling: Tiling) -> tuple[Extent, int]:
            """Prefer larger tiles, and then fewer unused places."""
            return tile_size(tiling), -tiling.unused

        tiling = best_tiling(len(tiles), style.gap, merit)
        whole_size = tiling.whole_of(tile_size(tiling))
        return middle(centred(Sized(Tiles(tiling, tiles), whole_size.width, whole_size.height)))

    return Responsive(build)


def _tile(style: Style, panel: Panel, is_named: bool) -> Block:
    """Return a panel's maze, under its name if `is_named`."""
    font = Font(max(style.lead.size, _SMALLEST_FONT_PIXELS), bold=True)
    name = Sized(Name(style, panel.name, font, align=CENTRE), width=0)  # the maze sets the width
    maze = Padded(panel.picture(style), across=_RIM_PIXELS, top=_RIM_PIXELS)
    return Column(name if is_named else None, Fill(maze))
