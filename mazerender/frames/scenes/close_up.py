"""One maze, large, with its algorithm's name, its count and its verdict beside it or above it."""

from collections.abc import Sequence
from functools import partial

from mazerender.frames.layout.blocks import (
    Blank,
    Block,
    Changing,
    FirstThatFits,
    Responsive,
    Sized,
    either,
    only_when,
)
from mazerender.frames.layout.read_out import ReadOut
from mazerender.frames.layout.stacks import Column, Fill, IfRoom, Row, Squeezed, middle
from mazerender.frames.layout.words import Label, Name, aside, paragraph
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import RIGHT, Font, Style
from mazerender.text.counts import NO_COUNT
from mazerender.timeline.pace import Moment

_SIDEBAR_WIDTH = 440
_GAP_TO_SIDEBAR = 44
_NAME_SIZES = (96, 72)
_COUNT_SIZE = 96
_RULE_SIZE = 44
_LOWEST_SIDEBAR = 640
_HIGHEST_MAP, _HEADER_MAP, _SMALLEST_MAP = 320, 220, 100
_FEWEST_MAP_PIXELS = 40


def close_up(style: Style, panel: Panel, counted: Sequence[str]) -> Block:
    """Return one panel's maze with its words. `counted` says what its steps are, long to short."""
    picture = panel.picture(style)
    if not style.shows("sidebar"):
        return picture
    words = _PanelWords(style, panel)
    small_map = picture.small_map()
    sidebar_width, gap = style.px(_SIDEBAR_WIDTH), style.px(_GAP_TO_SIDEBAR)

    def build(room: Extent) -> Block:
        """Put the words beside the maze, unless the maze would be larger under them."""
        header = Column(words.header(), gap=2 * style.gap)
        room_beside = Extent(room.width - sidebar_width - gap, room.height)
        has_room = room.holds(Extent(2 * sidebar_width, style.px(_LOWEST_SIDEBAR)))
        if has_room and picture.cell_size(room_beside) >= picture.cell_size(header.left_over(room)):
            sidebar = words.sidebar(counted)
            map_room = sidebar.left_over(Extent(sidebar_width, room.height))
            map_room = Extent(sidebar_width, min(map_room.height, style.px(_HIGHEST_MAP)))
            sidebar = Column(sidebar, Fill(), _fitted(style, small_map, map_room))
            return Row(Fill(picture), Sized(sidebar, sidebar_width), gap=gap)
        map_room = Extent(room.width // 5, max(header.measure(room).height, style.px(_HEADER_MAP)))
        top = Row(Fill(middle(words.header())), _fitted(style, small_map, map_room), gap=style.gap)
        return Column(top, Fill(picture), gap=style.gap)

    return ReadOut(Responsive(build), partial(panel.passages, style))


def _fitted(style: Style, small_map: Block | None, room: Extent) -> Block | None:
    """Return the map at the size that it takes in this room, unless that is too small for one."""
    if small_map is None or min(room) < max(style.px(_SMALLEST_MAP), _FEWEST_MAP_PIXELS):
        return None
    size = small_map.measure(room)
    return Row(Sized(small_map, *size)) if room.holds(size) else None


class _PanelWords:
    """What is said of one panel, for a sidebar or for a header."""

    def __init__(self, style: Style, panel: Panel) -> None:
        self._style = style
        self._panel = panel
        self._result = panel.playback.status(style.language, panel.end)

    def sidebar(self, counted: Sequence[str]) -> Column:
        """Return the name and the rule, the count, and the verdict, from the top down."""
        style, panel = self._style, self._panel
        large_names = [Name(style, panel.name, style.font(size, bold=True)) for size in _NAME_SIZES]
        name = FirstThatFits(*large_names, paragraph(style, panel.name, style.lead))
        rule = paragraph(style, panel.rule, style.font(_RULE_SIZE), "muted")
        label = Label(style, counted, style.body, "muted")
        return Column(
            Column(name, IfRoom(rule)),
            Column(label, self._large_count(), self._note()),
            self._verdict_in_lines(),
            gap=3 * style.gap,
        )

    def header(self) -> Block:
        """Return a line with the name and the rule, and one with the count and the verdict."""
        style, panel, result = self._style, self._panel, self._result
        name = Squeezed(Name(style, panel.name, style.large))
        rule = aside(style, [panel.rule], beside=style.large, font=style.body)

        def count_at(moment: Moment) -> Block:
            return Label(style, panel.playback.status(style.language, moment).counts, style.figure)

        verdicts = list(result.verdict)
        if result.length:
            verdicts.insert(0, f"{result.length} · {result.verdict[0]}")
        verdict = Label(style, verdicts, style.lead, result.ink, RIGHT)
        ending = Row(Squeezed(count_at(panel.end)), Fill(verdict), gap=2 * style.gap)
        second_line = either(panel.has_verdict, ending, Changing(panel.stage, count_at))
        return Column(
            Row(name, rule, gap=2 * style.gap),
            Sized(second_line, height=style.lead.line),
            self._note(),
        )

    def _large_count(self) -> Block:
        """Return the number of steps so far, in type that also holds the last of them."""
        style, playback = self._style, self._panel.playback
        large = style.font(_COUNT_SIZE, bold=True)
        last_count = style.language.number(playback.steps)
        fits = style.width(last_count, large) <= style.px(_SIDEBAR_WIDTH)
        font: Font = large if fits else style.lead

        def count_at(moment: Moment) -> Block:
            count = style.language.number(moment.step) if playback.has_steps else NO_COUNT
            return Label(style, count, font)

        return Sized(Changing(self._panel.stage, count_at), height=font.line)

    def _note(self) -> Block:
        """Return the panel's warning or note, and a figure such as a limit if it has one."""
        style, panel = self._style, self._panel

        def figure_at(moment: Moment) -> Block:
            return Label(style, panel.playback.status(style.language, moment).note, style.body)

        note = figure = None
        if panel.note and panel.note != self._result.note:
            note = paragraph(style, panel.note[0], style.body, "warning" if panel.warns else "text")
        if self._result.note:
            figure = Sized(Changing(panel.stage, figure_at), height=style.body.line)
        return Column(figure, note)

    def _verdict_in_lines(self) -> Block:
        """Return the route's length above the verdict. They appear once the route is whole."""
        style, result = self._style, self._result
        length = Label(style, result.length, style.large, result.ink) if result.length else Blank()
        verdict = Column(length, Label(style, result.verdict, style.lead, result.ink))
        height = style.large.line + style.lead.line
        return Sized(only_when(self._panel.has_verdict, verdict), height=height)
