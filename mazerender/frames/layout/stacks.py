"""Rows and columns, and how their blocks share the room.

Ordinary blocks take what they need first. Then, in their order, those that are `Squeezed` or
shown only `IfRoom` take of what is left. The rest goes to those that `Fill`.
"""

from abc import abstractmethod
from typing import Self

from mazerender.frames.layout.blocks import NOTHING, Blank, Block, Claim, FirstThatFits, Layers
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import CENTRE


class Fill(Layers):
    """A block that takes the room left by the others. Several of them share it equally."""

    claim = "rest"


class Squeezed(Layers):
    """A block that makes do with the room that is left, as text does by being cut."""

    claim = "later"

    def measure(self, room: Extent) -> Extent:
        width, height = super().measure(room)
        return Extent(min(width, max(0, room.width)), height)


class IfRoom(FirstThatFits):
    """A block that is left out if it does not fit in the room that the others leave."""

    claim = "later"

    def __init__(self, block: Block) -> None:
        super().__init__(block, Blank())


class _Stack(Block):
    """Blocks one after another, with gaps between them. An empty block gets no gap.

    A length is measured along the stack and a thickness across it. `align` says where the blocks
    go if none fills: 0 at the start, 1 in the middle, 2 at the end.
    """

    def __init__(self, *blocks: Block | None, gap: int = 0, align: int = 0) -> None:
        self._blocks = [block for block in blocks if block]
        self._gap = gap
        self._align = align

    @abstractmethod
    def _length_and_thickness(self, size: Extent) -> tuple[int, int]:
        """Return a size as its length along the stack, and its thickness."""

    @abstractmethod
    def _size(self, length: int, thickness: int) -> Extent:
        """Return a length and a thickness as a width and a height."""

    @abstractmethod
    def _slot(self, box: Box, start: int, length: int) -> Box:
        """Return the part of the box that begins at `start` and has this length."""

    def measure(self, room: Extent) -> Extent:
        """Return the length of all the blocks with their gaps, and the greatest thickness."""
        lengths = []
        thickest = 0
        for block, size in zip(self._blocks, self._sizes(room), strict=True):
            # A block that fills may need less than it gets, or more.
            fills = block.claim == "rest"
            needed = block.measure(size) if fills else size
            length, thickness = self._length_and_thickness(needed)
            lengths.append(length)
            thickest = max(thickest, thickness)
        return self._size(self._total_length(lengths), thickest)

    def place(self, scene: Scene, box: Box) -> None:
        lengths = [self._length(size) for size in self._sizes(box.extent)]
        spare_length = self._length(box.extent) - self._total_length(lengths)
        start = spare_length * self._align // 2  # none of it, half, or all
        for block, length in zip(self._blocks, lengths, strict=True):
            block.place(scene, self._slot(box, start, length))
            start += self._with_gap(length)

    def left_over(self, room: Extent) -> Extent:
        """Return the room that one more block would have at the end of the stack."""
        length, thickness = self._length_and_thickness(room)
        used = self._length(self.measure(room))
        return self._size(length - self._with_gap(used), thickness)

    def followed_by(self, block: Block) -> Self:
        """Return a copy of the stack with one more block at its end."""
        return type(self)(*self._blocks, block, gap=self._gap, align=self._align)

    def _sizes(self, room: Extent) -> list[Extent]:
        """Return the size that each block needs, or for one that fills, the size that it gets.

        A block's claim is its turn: "first" for an ordinary block, "later" for one that makes do
        with what is left, and "rest" for one that fills.
        """
        length_left, thickness = self._length_and_thickness(room)
        sizes = [NOTHING] * len(self._blocks)
        for index in self._indices_of("first") + self._indices_of("later"):
            sizes[index] = self._blocks[index].measure(self._size(length_left, thickness))
            length_left -= self._with_gap(self._length(sizes[index]))
        filling_indices = self._indices_of("rest")
        for index in filling_indices:
            gaps = (len(filling_indices) - 1) * self._gap
            length_each = (length_left - gaps) // len(filling_indices)
            sizes[index] = self._size(length_each, thickness)
        return sizes

    def _indices_of(self, claim: Claim) -> list[int]:
        return [index for index, block in enumerate(self._blocks) if block.claim == claim]

    def _length(self, size: Extent) -> int:
        length, _ = self._length_and_thickness(size)
        return length

    def _with_gap(self, length: int) -> int:
        """Return a block's length with the gap that follows it. An empty block gets no gap."""
        return length + self._gap if length else 0

    def _total_length(self, lengths: list[int]) -> int:
        """Return the sum of the lengths, and of the gaps between those that are not 0."""
        not_empty = len(lengths) - lengths.count(0)
        gap_count = max(0, not_empty - 1)
        return sum(lengths) + gap_count * self._gap


class Row(_Stack):
    """Blocks from left to right."""

    def _length_and_thickness(self, size: Extent) -> tuple[int, int]:
        return size.width, size.height

    def _size(self, length: int, thickness: int) -> Extent:
        return Extent(length, thickness)

    def _slot(self, box: Box, start: int, length: int) -> Box:
        return Box(box.x + start, box.y, length, box.height)


class Column(_Stack):
    """Blocks from top to bottom."""

    def _length_and_thickness(self, size: Extent) -> tuple[int, int]:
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
