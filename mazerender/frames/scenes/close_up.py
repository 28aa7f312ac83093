"""One maze, large, with what its algorithm does and its counts beside it or above it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazerender.frames.layout.blocks import (
    Blank,
    Block,
    Changing,
    FirstThatFits,
    Padded,
    Responsive,
    Sized,
    card,
    only_when,
)
from mazerender.frames.layout.picture import PICTURE_SLACK, Picture
from mazerender.frames.layout.stacks import Column, Fill, IfRoom, Row
from mazerender.frames.layout.words import Label, Name, paragraph
from mazerender.frames.playbacks.playback import Status
from mazerender.frames.scenes.frontier_head import FrontierHead, Opening
from mazerender.frames.scenes.headings import Headings
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment

_NARROWEST_SIDEBAR, _WIDEST_SIDEBAR = 470, 760
_FEWEST_SIDEBAR_LINES = 8
_LEAST_MAZE_HEIGHT_SHARE = 0.75  # when it stands under the words


class Readout(NamedTuple):
    """A labelled number that changes as the steps play."""

    label: Sequence[str]  # from long to short
    value: Callable[[Moment], float]
    places: int = 1  # the most decimals that it is shown with


class Sidebar(NamedTuple):
    """All that is shown with the maze of a close-up."""

    idea: str
    remarks: Sequence[str]  # the most telling first; those that find no room are left out
    readouts: Sequence[Readout]
    rest: Callable[[Extent], Block | None]  # fills the room that is left, if it can
    opening: Opening | None = None  # beside the maze, its frontier is shown before `rest`


def close_up(style: Style, panel: Panel, sidebar: Sidebar) -> Block:
    """Return one panel's maze, as large as it can be, with its sidebar."""
    return Responsive(_CloseUpLayout(style, panel, sidebar).in_room)


class _CloseUpLayout:
    def __init__(self, style: Style, panel: Panel, sidebar: Sidebar) -> None:
        self._style = style
        self._panel = panel
        self._sidebar = sidebar
        self._picture = panel.picture(style)
        self._padding = style.px(10)

    def in_room(self, room: Extent) -> Block:
        """Put the words beside the maze, or above it if the room is small or that enlarges it."""
        style, picture = self._style, self._picture
        inner = room.inset(self._padding, self._padding)
        sidebar_width = style.px(_NARROWEST_SIDEBAR)
        words = self._words_above(room)
        maze_room_under = words.left_over(inner)
        maze_room_beside = Extent(inner.width - sidebar_width - style.gap, inner.height)
        least_room_for_sidebar = Extent(2 * sidebar_width, _FEWEST_SIDEBAR_LINES * style.name.line)
        has_room = room.holds(least_room_for_sidebar)
        if has_room and picture.cell_size(maze_room_beside) >= picture.cell_size(maze_room_under):
            return self._maze_beside_words(room, maze_room_beside)
        return self._maze_under_words(words, maze_room_under)

    def _maze_beside_words(self, room: Extent, largest_maze_room: Extent) -> Block:
        """Return the maze on one card and the sidebar on another, side by side."""
        style, padding = self._style, self._padding
        maze_width = self._maze_card_width(room, largest_maze_room)
        sidebar_width = room.width - maze_width - style.gap
        across, down = style.px(22), style.px(12)
        maze_room = Extent(maze_width, room.height).inset(padding, padding)
        words_room = Extent(sidebar_width, room.height).inset(across, down)
        words = self._words_beside()
        sidebar_end, picture = self._sidebar_end_and_picture(words.left_over(words_room), maze_room)
        sidebar = card(style, Column(words, Fill(sidebar_end)), across, down)
        maze = Sized(card(style, picture, padding, padding), maze_width)
        return Row(maze, Fill(sidebar), gap=style.gap)

    def _maze_card_width(self, room: Extent, largest_maze_room: Extent) -> int:
        """Return the width that the maze needs, or more if the sidebar would be too wide."""
        maze_width = self._picture.measure(largest_maze_room).width
        needed_width = maze_width + PICTURE_SLACK + 2 * self._padding
        beside_widest_sidebar = room.width - self._style.px(_WIDEST_SIDEBAR) - self._style.gap
        return max(needed_width, beside_widest_sidebar)

    def _maze_under_words(self, words: Block, room: Extent) -> Block:
        """Return one card with the words, the maze, and whatever else fits below the maze."""
        gap, picture = self._style.gap, self._picture
        maze_height = picture.measure(room).height + PICTURE_SLACK
        room_below_maze = Extent(room.width - 2 * gap, room.height - maze_height - gap)
        remarks = Column(*self._remarks())
        last_block = self._sidebar.rest(remarks.left_over(room_below_maze))
        # A remark that finds no room has no height.
        if last_block or remarks.measure(room_below_maze).height > 0:
            extras = Padded(Column(remarks, Fill(last_block)), across=gap, top=gap, bottom=0)
            body = Column(words, Sized(picture, height=maze_height), Fill(extras))
        else:
            body = Column(words, Fill(picture))
        return card(self._style, body, self._padding, self._padding)

    def _sidebar_end_and_picture(
        self, room: Extent, maze_room: Extent
    ) -> tuple[Block | None, Picture]:
        """Return the block for the bottom of the sidebar, and the maze's picture to go with it.

        A search may have an opening: first steps that are played slowly. If there is room, a table
        of the cells to be taken next stands here during it, and the picture numbers those cells.
        """
        usual_block = self._sidebar.rest(room)
        opening = self._sidebar.opening
        if opening:
            frontier_head = FrontierHead(self._style, self._panel, opening, room)
            if frontier_head.can_show(self._picture.cell_size(maze_room)):
                return frontier_head.block(later=usual_block), replace(
                    self._picture, numbered=frontier_head.numbered
                )
        return usual_block, self._picture

    def _words_above(self, room: Extent) -> Column:
        """Return the heading, and the algorithm's idea too if that leaves the maze its room."""
        style, gap = self._style, self._style.gap
        width = room.width - 2 * self._padding - 2 * gap
        most_height = int((1 - _LEAST_MAZE_HEIGHT_SHARE) * room.height)
        headings = Headings(style, [self._panel], counted=True).fitted(width)
        heading = headings.of(self._panel)
        with_idea = Column(heading, paragraph(style, self._sidebar.idea, style.small, "muted"))
        words = with_idea if with_idea.fits(Extent(width, most_height)) else heading
        return Column(Padded(words, across=gap, bottom=gap))

    def _words_beside(self) -> Column:
        """Return the sidebar's words, from the name at the top down to the verdict."""
        style, panel, sidebar = self._style, self._panel, self._sidebar
        final_status = panel.playback.status(style.language, panel.end)
        large_name = Name(style, panel.name, style.large)
        smaller_name = Name(style, panel.name, style.name)
        readouts = [Fill(self._readout(readout)) for readout in sidebar.readouts]
        return Column(
            FirstThatFits(large_name, smaller_name),
            self._panel_note(final_status),
            self._note(sidebar.idea, "muted"),
            *self._remarks(),
            Row(*readouts, gap=style.px(6)),
            self._verdict(final_status),
            Blank(height=style.gap),
        )

    def _panel_note(self, final_status: Status) -> Block | None:
        """Return the panel's warning, or else its note, or None.

        If the playback has a note of its own, that changes with the steps and is shown as a
        readout. The panel's note is then left out.
        """
        panel = self._panel
        if panel.warns:
            return self._note(panel.note[0], "warning")
        if panel.note and not final_status.note:
            return self._note(panel.note[0], "text")
        return None

    def _verdict(self, final_status: Status) -> Block:
        """Return a line that shows the verdict at the end, after the route's length if it fits."""
        style = self._style
        wordings = list(final_status.verdict)
        if final_status.length:
            wordings.insert(0, f"{final_status.length} · {final_status.verdict[0]}")
        label = Label(style, wordings, style.name, final_status.ink)
        return Sized(only_when(self._panel.has_finished, label), height=style.name.line)

    def _remarks(self) -> list[Block]:
        return [self._note(remark, "text") for remark in self._sidebar.remarks]

    def _note(self, text: str, ink: str) -> Block:
        """Return a paragraph that is left out if there is no room for it."""
        style = self._style
        return IfRoom(Padded(paragraph(style, text, style.small, ink), bottom=style.gap))

    def _readout(self, readout: Readout) -> Block:
        """Return a readout's label above its number, which follows the steps."""
        style = self._style

        def number_at(moment: Moment) -> Block:
            number = style.language.decimal(float(readout.value(moment)), readout.places)
            return FirstThatFits(
                Label(style, number, style.title), Label(style, number, style.small)
            )

        value = Sized(Changing(self._panel.stage, number_at), height=style.title.line)
        return Column(Label(style, readout.label, style.small, "muted"), value)
