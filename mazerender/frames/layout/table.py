"""A table of blocks, and a bar that its cells can hold."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mazerender.frames.layout.blocks import ENDLESS, Block
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent, Rectangle
from mazerender.frames.style import Style

_SHORTEST_BAR = 2  # pixels, so that the smallest value can still be seen


class Track(NamedTuple):
    """One column of a table."""

    width: int | None = None  # without one, that of its widest cell
    share: float = 0  # its weight when spare width, or a lack of width, is shared out
    gap: int = 0  # before it


class TableRow(NamedTuple):
    cells: Sequence[Block | None]  # it may end early
    height: int
    behind: Block | None = None  # as wide as the table


class Table(Block):
    """Blocks in rows and columns. Each track describes one column."""

    def __init__(self, tracks: Sequence[Track], rows: Sequence[TableRow]) -> None:
        self._tracks = tracks
        self._rows = rows

    @cached_property
    def needed_widths(self) -> list[int]:
        """The width that each column needs."""
        return [
            self._widest_cell(index) if track.width is None else track.width
            for index, track in enumerate(self._tracks)
        ]

    def spare(self, width: int) -> int:
        """Return what the columns and their gaps leave of a width. It may be negative."""
        return width - sum(self.needed_widths) - sum(track.gap for track in self._tracks)

    def widths(self, width: int) -> list[int]:
        """Return each column's width: what it needs, and its share of the spare width."""
        all_shares = sum(track.share for track in self._tracks)
        width_per_share = self.spare(width) / all_shares if all_shares else 0
        return [
            needed + int(track.share * width_per_share)
            for needed, track in zip(self.needed_widths, self._tracks, strict=True)
        ]

    def measure(self, room: Extent) -> Extent:
        width = room.width - self.spare(room.width)
        height = sum(row.height for row in self._rows)
        return Extent(width, height)

    def place(self, scene: Scene, box: Box) -> None:
        widths = self.widths(box.width)
        y = box.y
        for row in self._rows:
            self._place_row(scene, row, Box(box.x, y, box.width, row.height), widths)
            y += row.height

    def _place_row(self, scene: Scene, row: TableRow, box: Box, widths: list[int]) -> None:
        """Place the row's background, and then its cells from left to right. It may end early."""
        if row.behind:
            row.behind.place(scene, box)
        x = box.x
        for cell, track, width in zip(row.cells, self._tracks, widths, strict=False):
            x += track.gap
            if cell:
                cell.place(scene, Box(x, box.y, width, box.height))
            x += width

    def _widest_cell(self, column: int) -> int:
        widest = 0
        for row in self._rows:
            cell = row.cells[column] if column < len(row.cells) else None
            if cell:
                widest = max(widest, cell.measure(Extent(ENDLESS, row.height)).width)
        return widest


class Bar(Block):
    """A bar from the left of its box, and a label after it."""

    def __init__(self, style: Style, size: Extent, ink: str, label: Block | None = None) -> None:
        self._style = style
        self._size = Extent(max(_SHORTEST_BAR, size.width), size.height)
        self._ink = ink
        self._label = label

    def measure(self, room: Extent) -> Extent:
        """Return the size of the label alone, since bars are scaled to what the labels leave."""
        return self._label.measure(room) if self._label else Extent(0, self._size.height)

    def place(self, scene: Scene, box: Box) -> None:
        """Draw the bar midway between top and bottom, and give the label the width after it."""
        style = self._style
        bar = Box(box.x, box.centred(self._size).y, *self._size)
        scene.fixed.append(Rectangle(bar, style.palette[self._ink], style.px(5)))
        if self._label:
            x = bar.right + style.gap
            self._label.place(scene, Box(x, box.y, box.right - x, box.height))
