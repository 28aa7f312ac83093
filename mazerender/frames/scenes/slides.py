"""A worked example, a step at a time: the maze, the frontier, the pseudocode and a sentence."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby

from mazerender.frames.layout.blocks import (
    ENDLESS,
    Blank,
    Block,
    ByWidth,
    Changing,
    Drawn,
    FirstThatFits,
    Layers,
    Responsive,
    Sized,
    card,
    highlight,
)
from mazerender.frames.layout.read_out import ReadBackwards, ReadOut, ShownApart, read_as
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.tiles import Tiles, Tiling
from mazerender.frames.layout.words import Label, Name, aside, paragraph
from mazerender.frames.passages import (
    Details,
    Heading,
    ListedLine,
    Pseudocode,
    Sentence,
    TextPassage,
    TextTable,
)
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.working import WorkedPlayback
from mazerender.frames.scenes.frontier_table import FrontierTable, height_for
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Font, Style
from mazerender.maze.space import Space
from mazerender.spec.language import capitalised
from mazerender.text import estimates
from mazerender.text.names import solver_name
from mazerender.text.rules import CodeLine, pseudocode
from mazerender.text.steps import Slide, decimal_places, neighbour_rows, slides
from mazerender.timeline.pace import Moment
from mazerender.trace.worked import Worked

_ROOMY_WIDTH = 1400  # the width above which the cards stand beside the maze
_CARDS_WIDTH_BESIDE = 640  # and their width there
_CARD_PADDING = Extent(18, 8)
_ROWS_UNDER_A_TREE = (6, 3)  # of the frontier; the fewer only if the tree needs the room
_WIDE_ASPECT = 1.5  # in a narrower room, several examples take smaller type


def slides_block(style: Style, examples: Sequence[Worked], slide_at: Callable[[int], int]) -> Block:
    """Return the examples together, each on the slide that `slide_at` gives for a frame.

    They stand side by side in a wide room, and one under another in a tall one. An example that
    has ended stays on its last slide.
    """
    count = len(examples)

    def build(room: Extent) -> Block:
        has_long_rows = examples[0].run.space.subject == "graph"  # with the names of nodes
        is_cramped = count > 1 and (has_long_rows or room.width < _WIDE_ASPECT * room.height)
        example_style = style.in_smaller_type() if is_cramped else style
        layouts = [_Example(example_style, worked, slide_at) for worked in examples]
        blocks = [Responsive(layout.in_room) for layout in layouts]
        if room.width >= room.height:
            return Tiles(Tiling(count, columns=count, gap=3 * style.gap), blocks)
        return Tiles(Tiling(count, columns=1, gap=2 * style.gap), blocks)

    @cache  # only a page asks for it
    def neighbours() -> TextTable:
        return _neighbours_as_text(style, examples[0].run.space)

    return Layers(Responsive(build), ReadOut(Blank(), lambda frame: [neighbours()]))


def _neighbours_as_text(style: Style, space: Space) -> TextTable:
    """Return the maze or the graph as a table, for those who cannot see it or read its costs."""
    language = style.language
    goals = ", ".join(space.name(goal) for goal in space.goals)
    caption = language("frontier.neighbours", start=space.name(space.start), goals=goals)
    rows = neighbour_rows(language, space)
    return TextTable(caption, (), rows, is_only_spoken=space.subject == "maze")


class _Example:
    """The layout of one worked example. Its cards hold the frontier, and the code or the tree."""

    def __init__(self, style: Style, worked: Worked, slide_at: Callable[[int], int]) -> None:
        self._style = style
        self._worked = worked
        self._slides = slides(style.language, worked)
        self._code = pseudocode(style.language, worked)
        self._slide_at = slide_at
        playback = WorkedPlayback(worked, self._slides)
        self._picture = picture_of(
            style, playback, lambda frame: Moment(self._slide_number_at(frame))
        )
        # In a maze, the arrows show the tree.
        self._has_tree = worked.run.space.subject == "graph" and style.shows("tree")
        self._code_height = len(self._code) * style.small.line + 2 * style.gap

    def in_room(self, room: Extent) -> Block:
        if not self._style.shows("sidebar"):
            return self._maze_alone(room)
        if room.width > self._style.px(_ROOMY_WIDTH):
            return self._cards_beside_maze(room)
        return self._cards_under_maze(room)

    def _maze_alone(self, room: Extent) -> Block:
        style = self._style
        maze = Column(self._heading(style.large), Fill(self._named_picture()))
        return Column(
            Fill(maze), self._sentences(room.width, style.name, style.body), gap=style.gap
        )

    def _cards_beside_maze(self, room: Extent) -> Block:
        """Return the maze with the cards beside it, above the sentences."""
        style, gap = self._style, self._style.gap
        maze = Column(self._heading(style.large), Fill(self._named_picture()))
        cards = Sized(Responsive(self._stacked_cards), width=style.px(_CARDS_WIDTH_BESIDE))
        sentences = self._sentences(room.width, style.name, style.body)
        maze_and_cards = Row(Fill(maze), cards, gap=2 * gap)
        return Column(Fill(maze_and_cards), sentences, gap=gap)

    def _stacked_cards(self, room: Extent) -> Block:
        """Return the search tree above the frontier, or else the frontier above the pseudocode."""
        style, gap = self._style, self._style.gap
        most_waiting = max(len(step.frontier) for step in self._worked.steps)
        for rows in _ROWS_UNDER_A_TREE:
            height = height_for(style, min(rows, most_waiting)) + 2 * style.px(_CARD_PADDING.height)
            tree = self._tree(Extent(room.width, room.height - height - gap))
            if tree:
                frontier = Sized(self._frontier(), height=height)
                return ReadBackwards(Column(Fill(tree), frontier, gap=gap))
        code = Sized(self._pseudocode(), height=self._code_height)
        return Column(Fill(self._frontier()), code, gap=gap)

    def _cards_under_maze(self, room: Extent) -> Block:
        """Return the maze above the cards, and those above the sentences."""
        style, gap = self._style, self._style.gap
        heading = self._heading(style.title)
        sentences = self._sentences(room.width, style.small_bold, style.small)
        room_for_maze_and_cards = Column(heading, Blank(height=gap), sentences).left_over(room)
        frontier = Sized(self._frontier(), width=room.width * 9 // 20)  # a little under half
        tree_or_code = Responsive(lambda room: self._tree(room) or self._pseudocode())
        cards = Row(frontier, Fill(tree_or_code), gap=gap)
        maze = Column(heading, Fill(self._named_picture()))
        cards_height = self._cards_height(room_for_maze_and_cards)
        return Column(Fill(maze), Sized(cards, height=cards_height), sentences, gap=gap)

    def _cards_height(self, room: Extent) -> int:
        """Return the height that the maze leaves in this room, or more if the code needs it."""
        line_height = self._style.small.line
        # The extra line is for the names of the maze's columns.
        maze_height = self._picture.measure(room).height + line_height
        height_under_maze = room.height - maze_height - self._style.gap
        height_for_code = self._code_height + 2 * line_height  # some of its lines may wrap
        height_for_tree = room.height * 2 // 5 if self._has_tree else 0
        return max(height_under_maze, height_for_code, height_for_tree)

    def _slide_number_at(self, frame: int) -> int:
        """Return the number of the slide that this frame shows."""
        return min(self._slide_at(frame), len(self._slides) - 1)

    def _slide_in(self, frame: int) -> Slide:
        return self._slides[self._slide_number_at(frame)]

    def _on_each_slide(self, build: Callable[[Slide], Block]) -> Block:
        """Return a block that is built again for each slide."""
        return Changing(self._slide_number_at, lambda number: build(self._slides[number]))

    def _read_out(self, block: Block, passage_of: Callable[[Slide], TextPassage]) -> Block:
        """Return the block, with a passage that gives its words on each slide."""
        return ReadOut(block, lambda frame: [passage_of(self._slide_in(frame))])

    def _named_picture(self) -> Block:
        """Return the picture with its cells' names. As text, the step's sentences follow it."""

        def sentences_in(frame: int) -> list[TextPassage]:
            is_shown = self._style.shows("sentences")
            return [Sentence(self._slide_in(frame).text)] if is_shown else []

        names_reach = 2 * self._style.small.size
        picture = ShownApart(self._picture.with_cell_names(), names_reach)
        return Layers(picture, ReadOut(Blank(), sentences_in))

    def _heading(self, font: Font) -> Block:
        """Return the solver's name, in half the width at most, and then the step's number."""
        style = self._style
        solver = solver_name(style.language, self._worked.run.entry)
        name = Squeezed(Name(style, solver, font))

        def step_label(slide: Slide) -> Block:
            return Label(style, self._step_text(slide), style.body, "muted", in_line_with=font)

        def build(width: int) -> Block:
            name_width = name.measure(Extent(width // 2, ENDLESS)).width
            step = self._on_each_slide(step_label)
            return Row(Sized(name, name_width), Fill(step), gap=font.size // 2)

        def as_text(slide: Slide) -> Heading:
            return Heading(f"{solver} · {self._step_text(slide)}")

        return Column(self._read_out(ByWidth(build), as_text), self._remark_on_h())

    def _remark_on_h(self) -> Block | None:
        """Return a line that says where h is wrong or that there is none, if that is so."""
        style, run = self._style, self._worked.run
        wordings = estimates.warning(style.language, run)
        if not wordings:
            return None
        wordings = [*estimates.worst_fault(style.language, run), *map(capitalised, wordings)]
        return read_as(Label(style, wordings, style.small, "warning"), Details("", wordings[:1]))

    def _step_text(self, slide: Slide) -> str:
        """Return the step's number, and the search's current limit if it has one."""
        language = self._style.language
        text = language("step.number", n=slide.step.number)
        if slide.step.limit is not None:
            limit = language.decimal(slide.step.limit, decimal_places(self._worked))
            text += f" · {language('search.limit', limit=limit)}"
        return text

    def _sentences(self, width: int, done_font: Font, why_font: Font) -> Block:
        """Return the sentences on what a step did and why a cell is next.

        The block is as tall as the longest slide needs, so that the layout stands still.
        """
        style = self._style
        if not style.shows("sentences"):
            return Blank()

        def build(slide: Slide) -> Block:
            done = paragraph(style, slide.done, done_font)
            why = paragraph(style, slide.why, why_font, "muted")
            return Column(done, why)

        room = Extent(width, ENDLESS)
        height = max(build(slide).measure(room).height for slide in self._slides)
        return Sized(self._on_each_slide(build), height=height)

    def _frontier(self) -> Block:
        """Return a card with the table of the frontier on each slide."""
        style = self._style

        def in_room(room: Extent) -> Block:
            table = FrontierTable(style, self._worked, room)
            drawn = self._on_each_slide(lambda slide: table.at(slide.step))
            return self._read_out(drawn, lambda slide: table.as_text(slide.step))

        return card(style, Responsive(in_room), *map(style.px, _CARD_PADDING))

    def _tree(self, room: Extent) -> Block | None:
        """Return a card with the search tree, or None if there is none that could be read."""
        if not self._has_tree:
            return None
        from mazerender.frames.scenes.search_tree import SearchTree

        style = self._style
        measure = self._worked.measures[0]
        meaning = {"f": "f = g + h", "moves": ""}.get(measure, measure)
        title = Row(
            Squeezed(Label(style, style.language("frontier.tree"), style.name)),
            aside(style, [meaning], beside=style.name),
            gap=style.gap,
        )
        across, down = style.px(_CARD_PADDING.width), style.gap
        body = Column(title, gap=style.gap // 2)
        tree = SearchTree(style, self._worked, body.left_over(room.inset(across, down)))
        if not tree.is_readable:
            return None
        growing = self._on_each_slide(lambda slide: Drawn(partial(tree.shapes, slide)))
        return ShownApart(card(style, body.followed_by(Fill(growing)), across, down))

    def _pseudocode(self) -> Block:
        """Return a card with the pseudocode, in the largest font that fits."""
        style = self._style
        fonts = style.small, style.in_smaller_type().small, style.font(18)
        listings = FirstThatFits(*(self._listing(font) for font in fonts))
        code = self._read_out(listings, self._code_as_text)
        return card(style, code, across=style.px(18), down=style.gap)

    def _code_as_text(self, slide: Slide) -> Pseudocode:
        lines = [ListedLine(line.text, line.indent, line.part in slide.lit) for line in self._code]
        return Pseudocode(lines)

    def _listing(self, font: Font) -> Block:
        """Return the pseudocode, with a highlight on the parts that each slide carries out."""
        block_by_part = self._code_parts(font)
        backlight = highlight(self._style, "taken", radius=self._style.px(6))

        def lit_parts_in(frame: int) -> Sequence[str]:
            return self._slide_in(frame).lit

        def build(lit_parts: Sequence[str]) -> Block:
            blocks = []
            for name, lines in block_by_part.items():
                blocks.append(Layers(backlight, lines) if name in lit_parts else lines)
            return Column(*blocks)

        def in_room(room: Extent) -> Block:
            # A changing block asks for no room, so it is given the size of the unlit code.
            size = build(lit_parts=()).measure(room)
            return Sized(Changing(lit_parts_in, build), size.width, size.height)

        return Responsive(in_room)

    def _code_parts(self, font: Font) -> dict[str, Block]:
        """Return the lines of each part of the pseudocode, by the part's name."""
        parts: dict[str, Block] = {}
        for name, lines in groupby(self._code, key=lambda line: line.part):
            parts[name] = Column(*(self._code_line(font, line) for line in lines))
        return parts

    def _code_line(self, font: Font, line: CodeLine) -> Block:
        indent = Blank(width=line.indent * font.size)
        return Row(indent, Fill(paragraph(self._style, line.text, font)))
