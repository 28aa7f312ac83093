"""Mazes side by side, each with its heading, as large as the room allows.

A panel is one maze with its heading, and a tile is the place that it gets. The standings are a card
that compares the solvers.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mazerender.frames.layout.blocks import (
    NOTHING,
    Blank,
    Block,
    Drawn,
    Layers,
    Padded,
    Responsive,
    Sized,
    card,
    largest,
    only_when,
)
from mazerender.frames.layout.read_out import ReadOut
from mazerender.frames.layout.stacks import Column, Fill, Row, centred, middle
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.scenes.headings import FittedHeadings, Headings
from mazerender.frames.scenes.panel import Panel, all_finished
from mazerender.frames.scenes.standings import standings_card
from mazerender.frames.shapes import Box, Extent, Outline
from mazerender.frames.style import Style

_MOST_PANELS_IN_LARGE_TYPE = 6
_ENOUGH_COVERED_SHARE = 0.5  # of the room, covered by mazes; below it, margins give way
_GAIN_WORTH_THE_MARGINS = 1.08  # how much larger the mazes must get for that
_WIDEST_HEADING_BESIDE_IN_EMS = 7  # an em is the font's size
_MARGIN = 10
_MOST_EXTRA_TILE_HEIGHT = 24  # beyond what it needs
_TALLEST_STANDINGS_ROW = 160  # below the panels


class Arrangement(NamedTuple):
    tiling: Tiling
    headings: FittedHeadings
    beside: bool  # whether a heading stands left of its maze, and not above it
    padding: int
    maze: Extent = NOTHING  # the room that the largest takes; nothing if one does not fit
    weighted_area: float = 0  # of what it draws there; that counts less beside its heading

    @property
    def size_without_maze(self) -> Extent:
        """This is the width and height that a tile's heading and spacing add to its maze."""
        heading = self.headings.size
        padding_on_both_sides = 2 * self.padding
        if self.beside:  # the heading stands left of the maze, not above it
            gap_after_heading = 2 * self.tiling.gap
            width = heading.width + gap_after_heading + padding_on_both_sides
            return Extent(width, padding_on_both_sides)
        padding_below_maze = self.padding  # there is none above the heading
        return Extent(padding_on_both_sides, heading.height + padding_below_maze)

    @property
    def size(self) -> Extent:
        """This is the least size of all tiles together."""
        heading, size_without_maze = self.headings.size, self.size_without_maze
        if self.beside:
            maze = Extent(self.maze.width, max(self.maze.height, heading.height))
        else:
            maze = Extent(max(self.maze.width, heading.width), self.maze.height)
        tile = Extent(maze.width + size_without_maze.width, maze.height + size_without_maze.height)
        return self.tiling.whole_of(tile)

    @property
    def fits(self) -> bool:
        return self.headings.fits and self.maze != NOTHING

    def merit(self) -> tuple[bool, float, int]:
        """Rank arrangements: one that fits, then the larger mazes, then the fewer empty tiles."""
        return self.fits, self.weighted_area, -self.tiling.unused


def panels_block(
    style: Style, panels: Sequence[Panel], standings: bool = False, columns: int = 0
) -> Block:
    """Return the panels as tiles. With `standings`, the counts get a card where room is left."""
    if len(panels) > _MOST_PANELS_IN_LARGE_TYPE and not columns:
        style = style.in_smaller_type()
    return Responsive(partial(_panels_in, style, panels, standings, columns))


def panel_tiles(
    style: Style, plan: Arrangement, panels: Sequence[Panel], spare: Block | None = None
) -> Block:
    """Return a tile for each panel. A winner's tile gets a ring once all have finished."""
    ring_at_end = only_when(partial(all_finished, panels), _ring(style, plan))
    tiles = []
    for panel in panels:
        ring = ring_at_end if panel.wins else None
        tiles.append(Layers(_tile(style, plan, panel), ring))
    return Tiles(plan.tiling, tiles, spare)


def _tile(style: Style, plan: Arrangement, panel: Panel) -> Block:
    """Return a card with the panel's heading above its maze, or beside it if the plan says so."""
    heading: Block = ReadOut(plan.headings.of(panel), partial(panel.passages, style))
    picture = Fill(panel.picture(style))
    if not plan.beside:
        inside: Block = Column(centred(heading), picture)
        return card(style, Padded(inside, across=plan.padding, top=0, bottom=plan.padding))
    # A card without padding still keeps its words off its edge.
    indent = 0 if plan.padding else style.px(8)
    heading = Row(Blank(width=indent), heading)
    inside = Row(heading, picture, gap=2 * plan.tiling.gap - indent)
    return card(style, inside, across=plan.padding, down=plan.padding)


def _ring(style: Style, plan: Arrangement) -> Block:
    """Return the outline that marks a winner. It lies in the gap round the tile."""
    thickness = min(style.px(4), max(1, plan.tiling.gap // 2))
    ink, radius = style.palette["good"], style.px(12) + thickness
    return Drawn(lambda box: [Outline(box.inset(-thickness), ink, radius, thickness)])


def _panels_in(
    style: Style, panels: Sequence[Panel], wants_standings: bool, columns: int, room: Extent
) -> Block:
    """Lay the panels out in this room, with a card of standings if that is wanted and fits.

    Otherwise each heading shows its own count. A negative padding lets the tiles reach into the
    page's side margins.
    """
    if wants_standings and style.shows("standings"):
        plan, reach_into_margin = _Planner(style, panels, columns, counted=False).best(room)
        with_margins = Extent(room.width + 2 * reach_into_margin, room.height)
        block = _with_standings(style, plan, panels, with_margins)
        if block:
            return Padded(block, across=-reach_into_margin)
    plan, reach_into_margin = _Planner(style, panels, columns, counted=True).best(room)
    tiles = Sized(panel_tiles(style, plan, panels), height=_snug_room(style, plan, room).height)
    return Padded(middle(tiles), across=-reach_into_margin)


def _with_standings(
    style: Style, plan: Arrangement, panels: Sequence[Panel], room: Extent
) -> Block | None:
    """Put the standings in the unused tiles, or else below. Return None if they fit nowhere."""
    snug_room = _snug_room(style, plan, room)
    standings = standings_card(style, panels, plan.tiling.spare_in(snug_room))
    if standings:
        return middle(Sized(panel_tiles(style, plan, panels, standings), height=snug_room.height))
    height_left_below = room.height - plan.size.height - plan.tiling.gap
    height = min(height_left_below, style.px(_TALLEST_STANDINGS_ROW) * (len(panels) + 1))
    standings = standings_card(style, panels, Extent(room.width, height))
    if not standings:
        return None
    tiles = Sized(panel_tiles(style, plan, panels), height=plan.size.height)
    return middle(Column(tiles, Sized(standings, height=height), gap=plan.tiling.gap))


def _snug_room(style: Style, plan: Arrangement, room: Extent) -> Extent:
    """Return the room without the height that would only be empty card."""
    ample_height = plan.size.height + plan.tiling.rows * style.px(_MOST_EXTRA_TILE_HEIGHT)
    return Extent(room.width, min(room.height, ample_height))


class _Planner:
    """Tries each way to arrange the panels. With `counted`, the headings hold the counts."""

    def __init__(self, style: Style, panels: Sequence[Panel], columns: int, counted: bool) -> None:
        self._style = style
        self._count = len(panels)
        self._columns = columns
        self._headings = Headings(style, panels, counted)
        by_space = {panel.playback.space: panel for panel in panels}
        self._pictures = [panel.picture(style) for panel in by_space.values()]

    def best(self, room: Extent) -> tuple[Arrangement, int]:
        """Return the arrangement with the largest mazes, and how far it reaches into the margin.

        Roomy spacing stays if the mazes cover enough of the room. Otherwise tight spacing is tried.
        It wins if it alone fits, or if the two fit alike and its mazes are much larger.
        """
        style = self._style
        margin = style.px(_MARGIN)
        roomy = self._best_with_spacing(room, padding=margin, gap=style.gap)
        covered_area = self._count * roomy.maze.width * roomy.maze.height
        if covered_area >= _ENOUGH_COVERED_SHARE * room.width * room.height:
            return roomy, 0
        wider = Extent(room.width + 2 * margin, room.height)
        tight = self._best_with_spacing(wider, padding=0, gap=style.px(6))
        is_much_larger = tight.weighted_area > _GAIN_WORTH_THE_MARGINS * roomy.weighted_area
        is_better = is_much_larger if tight.fits == roomy.fits else tight.fits
        if is_better:
            return tight, margin
        return roomy, 0

    def _best_with_spacing(self, room: Extent, padding: int, gap: int) -> Arrangement:
        """Return the best arrangement, of any number of columns unless that was given.

        Each is tried with the headings above the mazes, and beside them.
        """

        def plan(tiling: Tiling) -> Arrangement:
            above = self._arranged(tiling, room, padding, beside=False)
            beside = self._arranged(tiling, room, padding, beside=True)
            return max(above, beside, key=Arrangement.merit)

        if self._columns:
            return plan(Tiling(self._count, self._columns, gap))
        return plan(best_tiling(self._count, gap, lambda tiling: plan(tiling).merit()))

    def _arranged(self, tiling: Tiling, room: Extent, padding: int, beside: bool) -> Arrangement:
        """Fit the heading into a tile, and give the mazes what is left of it.

        If something does not fit, the plan comes back without a maze's size, which marks it as
        unfit.
        """
        style, tile = self._style, tiling.tile_in(room)
        if beside:
            heading_width = min(
                style.lead.size * _WIDEST_HEADING_BESIDE_IN_EMS, tile.width // 2 - padding
            )
        else:
            heading_width = tile.width - 2 * style.px(_MARGIN)
        plan = Arrangement(
            tiling, self._headings.fitted(heading_width, stacked=beside), beside, padding
        )
        maze_room = Extent(
            tile.width - plan.size_without_maze.width, tile.height - plan.size_without_maze.height
        )
        maze_size = largest([picture.measure(maze_room) for picture in self._pictures])
        heading_is_too_tall = beside and plan.headings.size.height > maze_room.height
        if heading_is_too_tall or not maze_room.holds(maze_size):
            return plan
        views = [picture.view(Box(0, 0, *maze_room)) for picture in self._pictures]
        drawn = largest([view.drawn for view in views])
        worth = min(picture.worth_beside_words for picture in self._pictures) if beside else 1
        return plan._replace(maze=maze_size, weighted_area=worth * drawn.width * drawn.height)
