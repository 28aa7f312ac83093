"""A film's mazes and nothing else, but for their names where there are several."""

from collections.abc import Sequence

from mazerender.frames.layout.blocks import Block, Padded, Responsive, Sized, largest
from mazerender.frames.layout.stacks import Column, Fill, centred, middle
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.layout.words import Name
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import CENTRE, Font, Style

_SMALLEST_NAME = 12
_RIM = 2


def bare_block(style: Style, panels: Sequence[Panel]) -> Block:
    tiles = [_tile(style, panel, is_named=len(panels) > 1) for panel in panels]

    def build(room: Extent) -> Block:
        def tile_of(tiling: Tiling) -> Extent:
            return largest([tile.measure(tiling.tile_in(room)) for tile in tiles])

        tiling = best_tiling(
            len(tiles), style.gap, lambda tiling: (tile_of(tiling), -tiling.unused)
        )
        return middle(centred(Sized(Tiles(tiling, tiles), *tiling.whole_of(tile_of(tiling)))))

    return Responsive(build)


def _tile(style: Style, panel: Panel, is_named: bool) -> Block:
    font = Font(max(style.name.size, _SMALLEST_NAME), bold=True)
    name = Sized(Name(style, panel.name, font, align=CENTRE), width=0)  # the maze sets the width
    return Column(name if is_named else None, Fill(Padded(panel.picture(style), _RIM, _RIM)))
