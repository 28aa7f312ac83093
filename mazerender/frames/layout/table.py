"""The one table, and the bar that many of its cells hold."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mazerender.frames.layout.blocks import ENDLESS, Block
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent, Rectangle
from mazerender.frames.style import Style


class Track(NamedTuple):
    """One column of a table."""

    width: int | None = None  # without one, that of its widest cell
    share: float = 0  # of the width that is left over; it gives up as much if there is too little
    gap: int = 0  # before it


class TableRow(NamedTuple):
    cells: Sequence[Block | None]  # it may end early
    height: int
    behind: Block | None = None  # as wide as the table


class Table(Block):
    def __init__(self, tracks: Sequence[Track], rows: Sequence[TableRow]) -> None:
        self._tracks = tracks
        self._rows = rows

    @cached_property
    def needs(self) -> list[int]:
        """The width that each column needs."""
        return [
            self._widest_cell(index) if track.width is None else track.width
            for index, track in enumerate(self._tracks)
        ]

    def spare(self, width: int) -> int:
        return width - sum(self.needs) - sum(track.gap for track in self._tracks)

    def widths(self, width: int) -> list[int]:
        all_shares = sum(track.share for track in self._tracks)
        for_a_share = self.spare(width) / all_shares if all_shares else 0
        pairs = zip(self.needs, self._tracks, strict=True)
        return [need + int(track.share * for_a_share) for need, track in pairs]

    def measure(self, room: Extent) -> Extent:
        return Extent(room.width - self.spare(room.width), sum(row.height for row in self._rows))

    def place(self, scene: Scene, box: Box) -> None:
        widths = self.widths(box.width)
        y = box.y
        for row in self._rows:
            if row.behind:
                row.behind.place(scene, Box(box.x, y, box.width, row.height))
            x = box.x
            for cell, track, width in zip(row.cells, self._tracks, widths, strict=False):
                x += track.gap
                if cell:
                    cell.place(scene, Box(x, y, width, row.height))
                x += width
            y += row.height

    def _widest_cell(self, index: int) -> int:
        widest = 0
        for row in self._rows:
            cell = row.cells[index] if index < len(row.cells) else None
            if cell:
                widest = max(widest, cell.measure(Extent(ENDLESS, row.height)).width)
        return widest


class Bar(Block):
    """A bar from the left of its box, and a label after it."""

    def __init__(self, style: Style, size: Extent, ink: str, label: Block | None = None) -> None:
        self._style = style
        self._size = Extent(max(2, size.width), size.height)  # so that the least can be seen
        self._ink = ink
        self._label = label

    def measure(self, room: Extent) -> Extent:
        """Only the label counts, since a bar is drawn to the room that the labels leave."""
        return self._label.measure(room) if self._label else Extent(0, self._size.height)

    def place(self, scene: Scene, box: Box) -> None:
        style = self._style
        bar = Box(box.x, box.centred(self._size).y, *self._size)
        scene.fixed.append(Rectangle(bar, style.palette[self._ink], style.px(5)))
        if self._label:
            x = bar.right + style.gap
            self._label.place(scene, Box(x, box.y, box.right - x, box.height))
