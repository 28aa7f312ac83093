"""Mazes side by side, each with its heading, as large as the room allows."""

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
from mazerender.frames.layout.stacks import Column, Fill, Row, centred, middle
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.scenes.headings import FittedHeadings, Headings
from mazerender.frames.scenes.panel import Panel, all_finished
from mazerender.frames.scenes.standings import standings_card
from mazerender.frames.shapes import Box, Extent, Outline
from mazerender.frames.style import Style

_MOST_IN_LARGE_TYPE = 6
_ROOMY_ENOUGH = 0.5  # of the room, covered by mazes; below it, margins give way
_WORTH_THE_MARGINS = 1.08  # how much larger the mazes must get for that
_HEADING_BESIDE = 7  # the most width that it takes, in sizes of its type
_MARGIN = 10
_SLACK = 24  # the most that a tile is made taller than it needs
_STANDINGS_ROW = 90  # the most, below the panels


class Arrangement(NamedTuple):
    tiling: Tiling
    headings: FittedHeadings
    beside: bool  # whether a heading stands left of its maze, and not above it
    padding: int
    maze: Extent = NOTHING  # the room that the largest takes; nothing if one does not fit
    drawn: Extent = NOTHING  # how much of that room it covers

    @property
    def furniture(self) -> Extent:
        """This is the room that a tile needs besides its maze."""
        heading, padding = self.headings.size, self.padding
        if self.beside:
            return Extent(heading.width + 2 * self.tiling.gap + 2 * padding, 2 * padding)
        return Extent(2 * padding, heading.height + padding)

    @property
    def size(self) -> Extent:
        """This is the least size of all tiles together."""
        heading, furniture = self.headings.size, self.furniture
        if self.beside:
            maze = Extent(self.maze.width, max(self.maze.height, heading.height))
        else:
            maze = Extent(max(self.maze.width, heading.width), self.maze.height)
        tile = Extent(maze.width + furniture.width, maze.height + furniture.height)
        return self.tiling.whole_of(tile)

    @property
    def fits(self) -> bool:
        return self.headings.fits and self.maze != NOTHING

    @property
    def appeal(self) -> float:
        """This is a maze's area. It counts a little less beside its heading, which reads worse."""
        area = self.drawn.width * self.drawn.height
        return 0.95 * area if self.beside else area

    def merit(self) -> tuple[bool, float, int]:
        """Rank arrangements: one that fits, then the larger mazes, then the fewer empty tiles."""
        return self.fits, self.appeal, -self.tiling.unused


def panels_block(
    style: Style, panels: Sequence[Panel], standings: bool = False, columns: int = 0
) -> Block:
    """Return the panels as tiles. With `standings`, the counts get a card where room is left."""
    if len(panels) > _MOST_IN_LARGE_TYPE and not columns:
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
    heading = plan.headings.of(panel)
    picture = Fill(panel.picture(style))
    if not plan.beside:
        return card(style, Padded(Column(centred(heading), picture), plan.padding, 0, plan.padding))
    # A card without padding still keeps its words off its edge.
    indent = 0 if plan.padding else style.px(8)
    heading = Row(Blank(width=indent), heading)
    inside = Row(heading, picture, gap=2 * plan.tiling.gap - indent)
    return card(style, inside, plan.padding, plan.padding)


def _ring(style: Style, plan: Arrangement) -> Block:
    thickness = min(style.px(4), max(1, plan.tiling.gap // 2))
    ink, radius = style.palette["good"], style.px(12) + thickness
    return Drawn(lambda box: [Outline(box.inset(-thickness), ink, radius, thickness)])


def _panels_in(
    style: Style, panels: Sequence[Panel], standings: bool, columns: int, room: Extent
) -> Block:
    """Lay the panels out in this room. Without standings, each heading has its own count."""
    if standings:
        plan, reach = _Planner(style, panels, columns, counted=False).best(room)
        with_margins = Extent(room.width + 2 * reach, room.height)
        block = _with_standings(style, plan, panels, with_margins)
        if block:
            return Padded(block, -reach)
    plan, reach = _Planner(style, panels, columns, counted=True).best(room)
    tiles = Sized(panel_tiles(style, plan, panels), height=_snug(style, plan, room).height)
    return Padded(middle(tiles), -reach)


def _with_standings(
    style: Style, plan: Arrangement, panels: Sequence[Panel], room: Extent
) -> Block | None:
    """Put the standings in the unused tiles, or else below. Return None if they fit nowhere."""
    snug = _snug(style, plan, room)
    standings = standings_card(style, panels, plan.tiling.spare_in(snug))
    if standings:
        return middle(Sized(panel_tiles(style, plan, panels, standings), height=snug.height))
    left_below = room.height - plan.size.height - plan.tiling.gap
    height = min(left_below, style.px(_STANDINGS_ROW) * (len(panels) + 1))
    standings = standings_card(style, panels, Extent(room.width, height))
    if not standings:
        return None
    tiles = Sized(panel_tiles(style, plan, panels), height=plan.size.height)
    return middle(Column(tiles, Sized(standings, height=height), gap=plan.tiling.gap))


def _snug(style: Style, plan: Arrangement, room: Extent) -> Extent:
    """Return the room without the height that would only be empty card."""
    ample = plan.size.height + plan.tiling.rows * style.px(_SLACK)
    return Extent(room.width, min(room.height, ample))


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
        """Return the arrangement with the largest mazes, and how far it reaches into the margin."""
        style = self._style
        margin = style.px(_MARGIN)
        roomy = self._best_with(room, padding=margin, gap=style.gap)
        covered = self._count * roomy.maze.width * roomy.maze.height
        if covered >= _ROOMY_ENOUGH * room.width * room.height:
            return roomy, 0
        wider = Extent(room.width + 2 * margin, room.height)
        tight = self._best_with(wider, padding=0, gap=style.px(6))
        is_much_larger = tight.appeal > _WORTH_THE_MARGINS * roomy.appeal
        is_better = is_much_larger if tight.fits == roomy.fits else tight.fits
        if is_better:
            return tight, margin
        return roomy, 0

    def _best_with(self, room: Extent, padding: int, gap: int) -> Arrangement:
        def plan(tiling: Tiling) -> Arrangement:
            above = self._arranged(tiling, room, padding, beside=False)
            beside = self._arranged(tiling, room, padding, beside=True)
            return max(above, beside, key=Arrangement.merit)

        if self._columns:
            return plan(Tiling(self._count, self._columns, gap))
        return plan(best_tiling(self._count, gap, lambda tiling: plan(tiling).merit()))

    def _arranged(self, tiling: Tiling, room: Extent, padding: int, beside: bool) -> Arrangement:
        """Fit the heading into a tile, and give the mazes what is left of it."""
        style, tile = self._style, tiling.tile_in(room)
        if beside:
            width = min(style.name.size * _HEADING_BESIDE, tile.width // 2 - padding)
        else:
            width = tile.width - 2 * style.px(_MARGIN)
        plan = Arrangement(tiling, self._headings.fitted(width, stacked=beside), beside, padding)
        for_maze = Extent(tile.width - plan.furniture.width, tile.height - plan.furniture.height)
        maze = largest([picture.measure(for_maze) for picture in self._pictures])
        is_too_tall = beside and plan.headings.size.height > for_maze.height
        if is_too_tall or not for_maze.holds(maze):
            return plan
        views = [picture.view(Box(0, 0, *for_maze)) for picture in self._pictures]
        return plan._replace(maze=maze, drawn=largest([view.box.extent for view in views]))
