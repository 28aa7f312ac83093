"""Blocks of one size in rows and columns, and the choice of how many columns."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mazerender.frames.layout.blocks import Block, largest
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent


class Tiling(NamedTuple):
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
        width = (room.width + self.gap) // self.columns - self.gap
        height = (room.height + self.gap) // self.rows - self.gap
        return Extent(width, height)

    def whole_of(self, tile: Extent) -> Extent:
        width = self.columns * (tile.width + self.gap) - self.gap
        height = self.rows * (tile.height + self.gap) - self.gap
        return Extent(width, height)

    def spare_in(self, room: Extent) -> Extent:
        """Return the size of the unused places together."""
        tile = self.tile_in(room)
        return Extent(self.unused * (tile.width + self.gap) - self.gap, tile.height)


def best_tiling(tiles: int, gap: int, merit: Callable[[Tiling], Any]) -> Tiling:
    """Try every number of columns, and return the first of the highest merit."""
    return max((Tiling(tiles, columns, gap) for columns in range(1, tiles + 1)), key=merit)


class Tiles(Block):
    """A short last row is moved to the middle, unless a `spare` block takes the unused places."""

    def __init__(self, tiling: Tiling, blocks: Sequence[Block], spare: Block | None = None) -> None:
        self._tiling = tiling
        self._blocks = blocks
        self._spare = spare

    def measure(self, room: Extent) -> Extent:
        tile = self._tiling.tile_in(room)
        return self._tiling.whole_of(largest([block.measure(tile) for block in self._blocks]))

    def place(self, scene: Scene, box: Box) -> None:
        tiling = self._tiling
        for index, block in enumerate(self._blocks):
            tile = self._box_of(index, box)
            if not self._spare and index // tiling.columns == tiling.rows - 1:
                tile = tile.moved(tiling.unused * (tile.width + tiling.gap) // 2, 0)
            block.place(scene, tile)
        if self._spare and tiling.unused:
            first = self._box_of(tiling.tiles, box)
            self._spare.place(scene, Box(first.x, first.y, *tiling.spare_in(box.extent)))

    def _box_of(self, index: int, box: Box) -> Box:
        tiling = self._tiling
        tile = tiling.tile_in(box.extent)
        row, column = divmod(index, tiling.columns)
        left = box.centred(tiling.whole_of(tile)).x
        x = left + column * (tile.width + tiling.gap)
        return Box(x, box.y + row * (tile.height + tiling.gap), *tile)
