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
from mazerender.frames.layout.picture import Picture
from mazerender.frames.layout.stacks import Column, Fill, IfRoom, Row
from mazerender.frames.layout.words import Label, Name, paragraph
from mazerender.frames.scenes.frontier_head import FrontierHead, Opening
from mazerender.frames.scenes.headings import Headings
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment

_NARROWEST_SIDEBAR, _WIDEST_SIDEBAR = 470, 760
_LEAST_FOR_THE_MAZE = 0.75  # of the height, under the words


class Readout(NamedTuple):
    label: Sequence[str]  # from long to short
    value: Callable[[Moment], float]
    places: int = 1  # the most decimals that it is shown with


class Sidebar(NamedTuple):
    idea: str
    remarks: Sequence[str]  # the most telling first; those that find no room are left out
    readouts: Sequence[Readout]
    rest: Callable[[Extent], Block | None]  # fills the room that is left, if it can
    opening: Opening | None = None  # whose frontier stands there at first, if that is beside


def close_up(style: Style, panel: Panel, sidebar: Sidebar) -> Block:
    return Responsive(_CloseUpLayout(style, panel, sidebar).in_room)


class _CloseUpLayout:
    def __init__(self, style: Style, panel: Panel, sidebar: Sidebar) -> None:
        self._style = style
        self._panel = panel
        self._sidebar = sidebar
        self._picture = panel.picture(style)
        self._padding = style.px(10)

    def in_room(self, room: Extent) -> Block:
        """Put the words beside the maze, unless that makes it smaller than it is under them."""
        style, picture = self._style, self._picture
        inner = room.inset(self._padding, self._padding)
        words = self._words_above(room)
        under = words.left_over(inner)
        beside = Extent(inner.width - style.px(_NARROWEST_SIDEBAR) - style.gap, inner.height)
        has_room = room.holds(Extent(2 * style.px(_NARROWEST_SIDEBAR), 8 * style.name.line))
        if has_room and picture.cell_size(beside) >= picture.cell_size(under):
            return self._beside(room, beside)
        return self._under(words, under)

    def _beside(self, room: Extent, for_maze: Extent) -> Block:
        style, padding = self._style, self._padding
        snug = self._picture.measure(for_maze).width + 2 * padding + 2
        width = max(snug, room.width - style.px(_WIDEST_SIDEBAR) - style.gap)
        for_maze = Extent(width, room.height).inset(padding, padding)
        across, down = style.px(22), style.px(12)
        for_words = Extent(room.width - width - style.gap, room.height).inset(across, down)
        words = self._words_beside()
        rest, picture = self._rest(words.left_over(for_words), for_maze)
        sidebar = card(style, Column(words, Fill(rest)), across, down)
        maze = Sized(card(style, picture, padding, padding), width)
        return Row(maze, Fill(sidebar), gap=style.gap)

    def _under(self, words: Block, room: Extent) -> Block:
        """What room the maze leaves below itself takes the remarks and the rest."""
        style, gap, picture = self._style, self._style.gap, self._picture
        height = picture.measure(room).height + 2
        below = Extent(room.width - 2 * gap, room.height - height - gap)
        remarks = Column(*(self._note(remark, "text") for remark in self._sidebar.remarks))
        rest = self._sidebar.rest(remarks.left_over(below))
        if rest or remarks.measure(below).height:
            extras = Padded(Column(remarks, Fill(rest)), gap, gap, 0)
            body = Column(words, Sized(picture, height=height), Fill(extras))
        else:
            body = Column(words, Fill(picture))
        return card(style, body, self._padding, self._padding)

    def _rest(self, room: Extent, for_maze: Extent) -> tuple[Block | None, Picture]:
        """Return what fills the room that is left, and the picture that goes with it."""
        later, opening = self._sidebar.rest(room), self._sidebar.opening
        if opening:
            head = FrontierHead(self._style, self._panel, opening, room)
            if head.can_show(self._picture.cell_size(for_maze)):
                return head.block(later), replace(self._picture, numbered=head.numbered)
        return later, self._picture

    def _words_above(self, room: Extent) -> Column:
        style, gap = self._style, self._style.gap
        width = room.width - 2 * self._padding - 2 * gap
        heading = Headings(style, [self._panel], counted=True).fitted(width).of(self._panel)
        with_idea = Column(heading, paragraph(style, self._sidebar.idea, style.small, "muted"))
        has_room = with_idea.fits(Extent(width, int((1 - _LEAST_FOR_THE_MAZE) * room.height)))
        return Column(Padded(with_idea if has_room else heading, gap, 0, gap))

    def _words_beside(self) -> Column:
        style, panel, sidebar = self._style, self._panel, self._sidebar
        final = panel.playback.status(style.language, panel.end)
        note = None
        if panel.warns:
            note = self._note(panel.note[0], "warning")
        elif panel.note and not final.note:  # one that changes has a readout
            note = self._note(panel.note[0], "text")
        verdicts = [f"{final.length} · {final.verdict[0]}"] if final.length else []
        verdict = Label(style, [*verdicts, *final.verdict], style.name, final.ink)
        readouts = [Fill(self._readout(readout)) for readout in sidebar.readouts]
        return Column(
            FirstThatFits(
                Name(style, panel.name, style.large), Name(style, panel.name, style.name)
            ),
            note,
            self._note(sidebar.idea, "muted"),
            *(self._note(remark, "text") for remark in sidebar.remarks),
            Row(*readouts, gap=style.px(6)),
            Sized(only_when(panel.has_finished, verdict), height=style.name.line),
            Blank(height=style.gap),
        )

    def _note(self, text: str, ink: str) -> Block:
        style = self._style
        return IfRoom(Padded(paragraph(style, text, style.small, ink), bottom=style.gap))

    def _readout(self, readout: Readout) -> Block:
        style = self._style

        def number_at(moment: Moment) -> Block:
            number = style.language.decimal(float(readout.value(moment)), readout.places)
            return FirstThatFits(
                Label(style, number, style.title), Label(style, number, style.small)
            )

        value = Sized(Changing(self._panel.stage, number_at), height=style.title.line)
        return Column(Label(style, readout.label, style.small, "muted"), value)
