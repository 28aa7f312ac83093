"""Rows and columns, and how their blocks share the room.

Ordinary blocks take what they need first. Then, in their order, those that are `Squeezed` or
shown only `IfRoom` take of what is left. The rest goes to those that `Fill`.
"""

from abc import abstractmethod
from typing import Self

from mazerender.frames.layout.blocks import NOTHING, Blank, Block, FirstThatFits, Layers
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import CENTRE


class Fill(Layers):
    claim = "rest"


class Squeezed(Layers):
    """A block that makes do with the room that is left, as text does by being cut."""

    claim = "later"

    def measure(self, room: Extent) -> Extent:
        width, height = super().measure(room)
        return Extent(min(width, max(0, room.width)), height)


class IfRoom(FirstThatFits):
    claim = "later"

    def __init__(self, block: Block) -> None:
        super().__init__(block, Blank())


class _Stack(Block):
    """Blocks one after another, each as thick as the stack. One of no length takes no gap.

    `align` says where the blocks go if none fills: 0 at the start, 1 in the middle, 2 at the end.
    """

    def __init__(self, *blocks: Block | None, gap: int = 0, align: int = 0) -> None:
        self._blocks = [block for block in blocks if block]
        self._gap = gap
        self._align = align

    @abstractmethod
    def _along(self, size: Extent) -> tuple[int, int]:
        """Return a size as its length along the stack, and its thickness."""

    @abstractmethod
    def _size(self, length: int, thickness: int) -> Extent: ...

    @abstractmethod
    def _slot(self, box: Box, start: int, length: int) -> Box: ...

    def measure(self, room: Extent) -> Extent:
        lengths, thickness = [], 0
        for block, size in zip(self._blocks, self._sizes(room), strict=True):
            needed = block.measure(size) if block.claim == "rest" else size
            length, thick = self._along(needed)
            lengths.append(length)
            thickness = max(thickness, thick)
        return self._size(self._total(lengths), thickness)

    def place(self, scene: Scene, box: Box) -> None:
        lengths = [self._along(size)[0] for size in self._sizes(box.extent)]
        whole, _ = self._along(box.extent)
        start = (whole - self._total(lengths)) * self._align // 2
        for block, length in zip(self._blocks, lengths, strict=True):
            block.place(scene, self._slot(box, start, length))
            if length:
                start += length + self._gap

    def left_over(self, room: Extent) -> Extent:
        """Return the room that one more block at its end would have."""
        whole, thickness = self._along(room)
        used, _ = self._along(self.measure(room))
        return self._size(whole - used - (self._gap if used else 0), thickness)

    def followed_by(self, block: Block) -> Self:
        return type(self)(*self._blocks, block, gap=self._gap, align=self._align)

    def _sizes(self, room: Extent) -> list[Extent]:
        """Return what each block needs, or for one that fills, what it gets."""
        left, thickness = self._along(room)
        sizes = [NOTHING] * len(self._blocks)
        for claim in "first", "later":
            for index, block in enumerate(self._blocks):
                if block.claim == claim:
                    sizes[index] = block.measure(self._size(left, thickness))
                    length, _ = self._along(sizes[index])
                    left -= length + self._gap if length else 0
        filling = [index for index, block in enumerate(self._blocks) if block.claim == "rest"]
        for index in filling:
            share = (left + self._gap) // len(filling) - self._gap
            sizes[index] = self._size(share, thickness)
        return sizes

    def _total(self, lengths: list[int]) -> int:
        gaps = max(0, len(lengths) - lengths.count(0) - 1)
        return sum(lengths) + gaps * self._gap


class Row(_Stack):
    def _along(self, size: Extent) -> tuple[int, int]:
        return size.width, size.height

    def _size(self, length: int, thickness: int) -> Extent:
        return Extent(length, thickness)

    def _slot(self, box: Box, start: int, length: int) -> Box:
        return Box(box.x + start, box.y, length, box.height)


class Column(_Stack):
    def _along(self, size: Extent) -> tuple[int, int]:
        return size.height, size.width

    def _size(self, length: int, thickness: int) -> Extent:
        return Extent(thickness, length)

    def _slot(self, box: Box, start: int, length: int) -> Box:
        return Box(box.x, box.y + start, box.width, length)


def centred(block: Block) -> Block:
    """Return the block midway between left and right."""
    return Row(block, align=CENTRE)


def middle(block: Block) -> Block:
    """Return the block midway between top and bottom."""
    return Column(block, align=CENTRE)
