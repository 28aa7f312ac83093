"""A worked example, a step at a time: the maze, the frontier, the pseudocode and a sentence."""

from collections.abc import Callable, Sequence
from itertools import groupby

from mazerender.frames.layout.blocks import (
    ENDLESS,
    Blank,
    Block,
    ByWidth,
    Changing,
    FirstThatFits,
    Layers,
    Padded,
    Responsive,
    Sized,
    card,
    plate,
)
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.tiles import Tiles, Tiling
from mazerender.frames.layout.words import Label, Name, paragraph
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.working import WorkedPlayback
from mazerender.frames.scenes.frontier_table import FrontierTable
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Font, Style
from mazerender.text.names import solver_name
from mazerender.text.rules import CodeLine, pseudocode
from mazerender.text.steps import Slide, decimal_places, slides
from mazerender.timeline.pace import Moment
from mazerender.trace.worked import Worked

_ROOMY = 1400  # the width above which the cards stand beside the maze
_SIDE = 640  # and their width there


def slides_block(style: Style, examples: Sequence[Worked], slide_at: Callable[[int], int]) -> Block:
    """Examples side by side go in step; one that has ended stays on its last slide."""
    count = len(examples)

    def build(room: Extent) -> Block:
        is_cramped = count > 1 and room.width < 1.5 * room.height
        sized = style.in_smaller_type() if is_cramped else style
        blocks = [Responsive(_Example(sized, worked, slide_at).in_room) for worked in examples]
        if room.width >= room.height:
            return Tiles(Tiling(count, columns=count, gap=3 * style.gap), blocks)
        return Tiles(Tiling(count, columns=1, gap=2 * style.gap), blocks)

    return Responsive(build)


class _Example:
    def __init__(self, style: Style, worked: Worked, slide_at: Callable[[int], int]) -> None:
        self._style = style
        self._worked = worked
        self._slides = slides(style.language, worked)
        self._code = pseudocode(style.language, worked)
        self._slide_at = slide_at
        playback = WorkedPlayback(worked, self._slides)
        self._picture = picture_of(style, playback, lambda frame: Moment(self._number_at(frame)))
        self._code_height = len(self._code) * style.small.line + 2 * style.gap

    def in_room(self, room: Extent) -> Block:
        return self._roomy(room) if room.width > self._style.px(_ROOMY) else self._narrow(room)

    def _roomy(self, room: Extent) -> Block:
        style, gap = self._style, self._style.gap
        maze = Column(self._heading(style.large), Fill(self._picture.with_cell_names()))
        code = Sized(self._pseudocode(), height=self._code_height)
        cards = Sized(Column(Fill(self._frontier()), code, gap=gap), width=style.px(_SIDE))
        sentences = self._sentences(room.width, style.name, style.body)
        return Column(Fill(Row(Fill(maze), cards, gap=2 * gap)), sentences, gap=gap)

    def _narrow(self, room: Extent) -> Block:
        """The cards go under the maze, and take the height that it leaves."""
        style, gap = self._style, self._style.gap
        heading = self._heading(style.title)
        sentences = self._sentences(room.width, style.small_bold, style.small)
        between = Column(heading, Blank(height=gap), sentences).left_over(room)
        under_maze = between.height - self._picture.measure(between).height - style.small.line - gap
        height = max(under_maze, self._code_height + 2 * style.small.line)
        frontier = Sized(self._frontier(), width=room.width * 9 // 20)
        cards = Sized(Row(frontier, Fill(self._pseudocode()), gap=gap), height=height)
        maze = Column(heading, Fill(self._picture.with_cell_names()))
        return Column(Fill(maze), cards, sentences, gap=gap)

    def _number_at(self, frame: int) -> int:
        return min(self._slide_at(frame), len(self._slides) - 1)

    def _on_each_slide(self, build: Callable[[Slide], Block]) -> Block:
        return Changing(self._number_at, lambda number: build(self._slides[number]))

    def _heading(self, font: Font) -> Block:
        style, language = self._style, self._style.language
        name = Squeezed(Name(style, solver_name(language, self._worked.run.entry), font))

        def facts(slide: Slide) -> Block:
            text = language("step.number", n=slide.step.number)
            if slide.step.limit is not None:
                limit = language.decimal(slide.step.limit, decimal_places(self._worked))
                text += f" · {language('search.limit', limit=limit)}"
            return Label(style, text, style.body, "muted", level=font)

        def build(width: int) -> Block:
            half_at_most = Sized(name, name.measure(Extent(width // 2, ENDLESS)).width)
            return Row(half_at_most, Fill(self._on_each_slide(facts)), gap=font.size // 2)

        return ByWidth(build)

    def _sentences(self, width: int, done: Font, why: Font) -> Block:
        """Return what the step did and why the next is next, in room for the longest slide."""
        style = self._style

        def build(slide: Slide) -> Block:
            return Column(
                paragraph(style, slide.done, done), paragraph(style, slide.why, why, "muted")
            )

        height = max(build(slide).measure(Extent(width, ENDLESS)).height for slide in self._slides)
        return Sized(self._on_each_slide(build), height=height)

    def _frontier(self) -> Block:
        style, space = self._style, self._worked.run.space

        def in_room(room: Extent) -> Block:
            table = FrontierTable(style, self._worked, room)

            def build(slide: Slide) -> Block:
                names = [space.name(entry.cell) for entry in slide.step.frontier]
                return table.at(slide.step, names)

            return self._on_each_slide(build)

        return card(style, Responsive(in_room), style.px(18), style.px(8))

    def _pseudocode(self) -> Block:
        style = self._style
        fonts = style.small, style.in_smaller_type().small, style.font(18)
        listings = FirstThatFits(*(self._listing(font) for font in fonts))
        return card(style, listings, style.px(18), style.gap)

    def _listing(self, font: Font) -> Block:
        """Return the pseudocode, with the parts lit that a slide carries out."""
        style = self._style
        light = Padded(plate(style.palette["taken"], style.px(6)), -style.px(8))
        parts = {
            part: Column(*(self._code_line(font, line) for line in lines))
            for part, lines in groupby(self._code, key=lambda line: line.part)
        }

        def build(lit: Sequence[str]) -> Block:
            return Column(*(Layers(light if part in lit else None, parts[part]) for part in parts))

        changing = Changing(lambda frame: self._slides[self._number_at(frame)].lit, build)
        return Responsive(lambda room: Sized(changing, *build(()).measure(room)))

    def _code_line(self, font: Font, line: CodeLine) -> Block:
        indent = Blank(width=line.indent * font.size)
        return Row(indent, Fill(paragraph(self._style, line.text, font)))
