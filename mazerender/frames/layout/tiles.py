"""Blocks of one size in rows and columns, and the choice of how many columns."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mazerender.frames.layout.blocks import Block, largest
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent


class Tiling(NamedTuple):
    """A number of equal tiles, set in so many columns with gaps between them."""

    tiles: int
    columns: int
    gap: int

    @property
    def rows(self) -> int:
        return math.ceil(self.tiles / self.columns)

    @property
    def unused(self) -> int:
        """The number of places that its last row leaves empty."""
        return self.columns * self.rows - self.tiles

    def tile_in(self, room: Extent) -> Extent:
        """Return the size of one tile when the tiles fill this room."""
        width = (room.width + self.gap) // self.columns - self.gap
        height = (room.height + self.gap) // self.rows - self.gap
        return Extent(width, height)

    def whole_of(self, tile: Extent) -> Extent:
        """Return the size of all the tiles together, given the size of one."""
        width = self.columns * (tile.width + self.gap) - self.gap
        height = self.rows * (tile.height + self.gap) - self.gap
        return Extent(width, height)

    def spare_in(self, room: Extent) -> Extent:
        """Return the size of the unused places together."""
        tile = self.tile_in(room)
        return Extent(self.unused * (tile.width + self.gap) - self.gap, tile.height)


def best_tiling(tiles: int, gap: int, merit: Callable[[Tiling], Any]) -> Tiling:
    """Return the tiling of the highest merit. A tie goes to the one with fewer columns."""
    tilings = [Tiling(tiles, columns, gap) for columns in range(1, tiles + 1)]
    return max(tilings, key=merit)


class Tiles(Block):
    """Blocks in the tiles of a tiling.

    A short last row is centred, unless a `spare` block takes the unused places.
    """

    def __init__(self, tiling: Tiling, blocks: Sequence[Block], spare: Block | None = None) -> None:
        self._tiling = tiling
        self._blocks = blocks
        self._spare = spare

    def measure(self, room: Extent) -> Extent:
        tile = self._tiling.tile_in(room)
        needed = largest([block.measure(tile) for block in self._blocks])
        return self._tiling.whole_of(needed)

    def place(self, scene: Scene, box: Box) -> None:
        """Place the blocks row by row. Centre a short last row, or fill it up with `spare`."""
        tiling = self._tiling
        for index, block in enumerate(self._blocks):
            tile = self._box_of(index, box)
            is_in_last_row = index // tiling.columns == tiling.rows - 1
            if is_in_last_row and not self._spare:
                unused_width = tiling.unused * (tile.width + tiling.gap)
                tile = tile.moved(unused_width // 2, 0)
            block.place(scene, tile)
        if self._spare and tiling.unused:
            first_unused = self._box_of(tiling.tiles, box)
            spare_box = Box(first_unused.x, first_unused.y, *tiling.spare_in(box.extent))
            self._spare.place(scene, spare_box)

    def _box_of(self, index: int, box: Box) -> Box:
        """Return the box of the tile with this index, counting row by row."""
        tiling = self._tiling
        tile = tiling.tile_in(box.extent)
        row, column = divmod(index, tiling.columns)
        left = box.centred(tiling.whole_of(tile)).x
        x = left + column * (tile.width + tiling.gap)
        y = box.y + row * (tile.height + tiling.gap)
        return Box(x, y, *tile)
