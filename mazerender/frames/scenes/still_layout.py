"""The scene of a still, sized to what it shows.

A still is a single picture. A maze's natural size is the one that it takes when the user gives no
resolution.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender import limits
from mazerender.frames.drawing import fit_in_vectors
from mazerender.frames.layout.blocks import (
    ENDLESS,
    Blank,
    Block,
    Padded,
    Sized,
    largest,
)
from mazerender.frames.layout.picture import PICTURE_SLACK
from mazerender.frames.layout.stacks import Column, Fill
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import (
    above_logo,
    caption_block,
    logo_block,
    logo_height,
    title_block,
)
from mazerender.frames.scenes.headings import Headings
from mazerender.frames.scenes.legend import keys_of, legend_block
from mazerender.frames.scenes.panel import Clock, Panel
from mazerender.frames.scenes.panels import Arrangement, panel_tiles, panels_block
from mazerender.frames.scenes.standings import standings_card
from mazerender.frames.shapes import Box, Extent, down_to_even, up_to_even
from mazerender.frames.style import Style
from mazerender.spec.values import Instant
from mazerender.text.moments import moment_name
from mazerender.timeline.pace import Moment

_MARGIN = Extent(20, 14)
_NARROWEST_TILE = 400
_FEWEST_LINES_FOR_A_LEGEND = 14  # of small text
_FINE_CELL_PIXELS = 20


class StillContent(NamedTuple):
    panels: Sequence[Panel]
    columns: int  # 0 leaves them to the layout
    title: str
    caption: str
    facts: Sequence[str]
    in_vectors: bool  # whether its format holds vectors

    @property
    def is_race(self) -> bool:
        is_searching = isinstance(self.panels[0].playback, SearchPlayback)
        return is_searching and len(self.panels) > 1 and not self.columns


def still_scene(style: Style, content: StillContent, size: Extent | None) -> tuple[Scene, Extent]:
    """Return the scene and its size. Without a size, it takes what its mazes need."""
    if size:
        return _sized_scene(style, content, size), size
    mazes, mazes_size = _natural_panels(style, content)
    width = mazes_size.width + 2 * style.px(_MARGIN.width)
    legend = _legend(style, _natural_keys(style, content.panels)) if style.shows("legend") else None
    page = _page(style, content, width, Sized(mazes, *mazes_size), legend)
    size = Extent(width, page.measure(Extent(width, ENDLESS)).height)
    _check_pixel_limit(size)
    return page.scene(Box(0, 0, *size)), size


def _sized_scene(style: Style, content: StillContent, size: Extent) -> Scene:
    """Fit the still into a given size. If little height is left for mazes, it has no legend.

    The legend has a key for each kind of mark that is drawn. The marks depend on the cells' size,
    which depends on the legend's height. So a draft is laid out with guessed keys, and again if
    those prove wrong.
    """
    _check_pixel_limit(size)
    mazes = panels_block(style, content.panels, content.is_race, content.columns)

    def scene_with(legend: Block | None) -> Scene:
        return _page(style, content, size.width, mazes, legend).scene(Box(0, 0, *size))

    words_height = _page(style, content, size.width, Blank()).measure(size).height
    has_room = size.height - words_height >= _FEWEST_LINES_FOR_A_LEGEND * style.small.line
    if not (has_room and style.shows("legend")):
        return scene_with(None)

    guessed_keys = _natural_keys(style, content.panels)
    guessed_legend = _legend(style, guessed_keys)
    draft = scene_with(guessed_legend)
    if content.in_vectors and fit_in_vectors(draft.views):  # cells keep their marks, however small
        return draft
    needed_keys = keys_of(draft.views, frames=[0])
    if needed_keys == guessed_keys:
        return draft
    legend = _legend(style, needed_keys)
    room = Extent(size.width - 2 * style.px(_MARGIN.width), ENDLESS)
    height = max(guessed_legend.measure(room).height, legend.measure(room).height)
    # A lower legend than the draft's would let the cells grow, and change the keys again.
    return scene_with(Sized(legend, height=height))


def _legend(style: Style, keys: Sequence[LegendKey]) -> Block:
    rest_of_gap = style.gap - style.gap // 2  # the page leaves half a gap above it
    return Padded(legend_block(style, keys), top=rest_of_gap, bottom=0)


def _page(
    style: Style, content: StillContent, width: int, mazes: Block, legend: Block | None = None
) -> Block:
    """Return the title, mazes, legend, caption and logo from top to bottom, within margins."""
    across, down = style.px(_MARGIN.width), style.px(_MARGIN.height)
    page = Column(
        title_block(style, content.title, content.facts),
        Fill(mazes),
        legend,
        caption_block(style, content.caption),
        logo_block(style, width - 2 * across),
        gap=style.gap // 2,
    )
    return Padded(page, across, down)


def _natural_keys(style: Style, panels: Sequence[Panel]) -> list[LegendKey]:
    """Return the legend's keys for the mazes at their natural size."""
    pictures = [panel.picture(style) for panel in panels]
    views = [picture.view(Box(0, 0, *picture.natural_size(len(panels)))) for picture in pictures]
    return keys_of(views, frames=[0])


def _natural_panels(style: Style, content: StillContent) -> tuple[Block, Extent]:
    """Return the panels with their mazes at the natural size, and the room that they need.

    In a race, a card of standings takes any places that the last row leaves empty, if it fits.
    """
    panels = content.panels
    largest_maze = _largest_natural_size(style, panels)
    maze = Extent(largest_maze.width + PICTURE_SLACK, largest_maze.height + PICTURE_SLACK)
    width = max(maze.width, style.px(_NARROWEST_TILE))
    headings = Headings(style, panels, counted=True).fitted(width)
    tiling = _tiling(style, content, style.gap)
    plan = Arrangement(tiling, headings, beside=False, padding=style.px(12), maze=maze)
    standings = None
    if content.is_race and style.shows("standings"):
        standings = standings_card(style, panels, tiling.spare_in(plan.size))
    return panel_tiles(style, plan, panels, spare=standings or Blank()), plan.size


def bare_scene(style: Style, content: StillContent, size: Extent | None) -> tuple[Scene, Extent]:
    """Return a scene of the mazes alone, and its size. Without a size, it is cropped tightly."""
    pictures = [panel.picture(style) for panel in content.panels]
    tiling = _tiling(style, content, gap=down_to_even(style.gap))
    smallest_cell_pixels = min(
        picture.cell_size(picture.natural_size(len(pictures))) for picture in pictures
    )
    # In small cells a marker at the maze's edge reaches past it, and needs a rim.
    rim = down_to_even(style.px(6)) if smallest_cell_pixels < _FINE_CELL_PIXELS else 0
    if size is None:
        width, height = _largest_natural_size(style, content.panels)
        tile = Extent(up_to_even(width) + 2 * rim, up_to_even(height) + 2 * rim)
        all_tiles = tiling.whole_of(tile)
        size = Extent(all_tiles.width, all_tiles.height + logo_height(style, all_tiles))
    _check_pixel_limit(size)
    tiles = Tiles(
        tiling, [Padded(picture, across=rim, top=rim) for picture in pictures], spare=Blank()
    )
    return above_logo(style, size.width, tiles).scene(Box(0, 0, *size)), size


def panels_at(
    style: Style,
    make_panels: Callable[[Clock], list[Panel]],
    most_steps: int,
    at: Sequence[Instant],
    maze_name: str,
) -> list[Panel]:
    """Return each panel at each instant in `at`, row by row, with a row for each panel.

    An instant is a step, or a percentage of `most_steps`. `make_panels` is given a clock that
    stands still at one instant. With several instants, each panel's note names its own, and no
    winner is marked. `maze_name`, unless it is empty, is added to the panels' names.
    """

    def clock(instant: Instant, steps: int, frame: int) -> Moment:
        step = instant.step(most_steps)
        return Moment.at_end(steps) if step >= steps else Moment(step)

    def at_instant(panel: Panel, instant: Instant) -> Panel:
        if maze_name:
            panel = panel._replace(name=f"{panel.name} · {maze_name}")
        if len(at) == 1:
            return panel
        instant_name = moment_name(style.language, instant)
        note = f"{instant_name}, {panel.note[-1]}" if panel.warns else instant_name
        return panel._replace(note=[note], wins=False)

    columns = []
    for instant in at:
        columns.append(
            [at_instant(panel, instant) for panel in make_panels(partial(clock, instant))]
        )
    return [panel for row in zip(*columns, strict=True) for panel in row]


def _largest_natural_size(style: Style, panels: Sequence[Panel]) -> Extent:
    return largest([panel.picture(style).natural_size(len(panels)) for panel in panels])


def _tiling(style: Style, content: StillContent, gap: int) -> Tiling:
    """Return the tiling with the given columns, or else choose their number.

    The choice favours a whole that is twice as wide as high, and few empty places.
    """
    count = len(content.panels)
    if content.columns:
        return Tiling(count, content.columns, gap)
    maze_size = content.panels[0].picture(style).natural_size(count)

    def merit(tiling: Tiling) -> float:
        height_with_headings = tiling.rows * maze_size.height * 1.15
        aspect = tiling.columns * maze_size.width / height_with_headings
        shape_penalty = abs(math.log(aspect / 2))  # 0 when it is twice as wide as high
        return -shape_penalty - 0.4 * tiling.unused

    return best_tiling(count, gap, merit)


def _check_pixel_limit(size: Extent) -> None:
    pixels = size.width * size.height
    limits.check(pixels, limits.PICTURE_PIXELS, "pixels", "lower the scale or show less")
