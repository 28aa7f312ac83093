"""The scene of a still, sized to what it shows."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender import limits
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
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import Style
from mazerender.spec.values import Instant
from mazerender.text.moments import moment_name
from mazerender.timeline.pace import Moment

_MARGIN = Extent(20, 14)
_NARROWEST_TILE = 400
_LEAST_FOR_A_LEGEND = 14  # lines of small text
_FINE_CELL = 20  # pixels, under which a marker in an outermost cell reaches past the maze's edge


class StillContent(NamedTuple):
    panels: Sequence[Panel]
    columns: int  # 0 leaves them to the layout
    title: str
    caption: str
    facts: Sequence[str]

    @property
    def is_race(self) -> bool:
        is_searching = isinstance(self.panels[0].playback, SearchPlayback)
        return is_searching and len(self.panels) > 1 and not self.columns


def still_scene(style: Style, content: StillContent, size: Extent | None) -> tuple[Scene, Extent]:
    """Return the scene and its size. Without a size, it takes what its mazes need."""
    if size:
        return _sized_scene(style, content, size), size
    mazes, needed = _natural_panels(style, content)
    width = needed.width + 2 * style.px(_MARGIN.width)
    legend = _legend(style, _natural_keys(style, content.panels))
    page = _page(style, content, width, Sized(mazes, *needed), legend)
    size = Extent(width, page.measure(Extent(width, ENDLESS)).height)
    _check(size)
    return page.scene(Box(0, 0, *size)), size


def _sized_scene(style: Style, content: StillContent, size: Extent) -> Scene:
    """Fit the still into a given size. A low one goes without its legend."""
    _check(size)
    mazes = panels_block(style, content.panels, content.is_race, content.columns)

    def scene_with(legend: Block | None) -> Scene:
        return _page(style, content, size.width, mazes, legend).scene(Box(0, 0, *size))

    for_words = _page(style, content, size.width, Blank()).measure(size).height
    if size.height - for_words < _LEAST_FOR_A_LEGEND * style.small.line:
        return scene_with(None)

    # Small cells show less than large ones, so only a first layout tells which keys are needed.
    guessed_keys = _natural_keys(style, content.panels)
    guessed = _legend(style, guessed_keys)
    draft = scene_with(guessed)
    keys = keys_of(draft.views, frames=[0])
    if keys == guessed_keys:
        return draft
    legend = _legend(style, keys)
    room = Extent(size.width - 2 * style.px(_MARGIN.width), ENDLESS)
    height = max(guessed.measure(room).height, legend.measure(room).height)
    return scene_with(Sized(legend, height=height))  # never lower, or the cells would grow


def _legend(style: Style, keys: Sequence[LegendKey]) -> Block:
    rest_of_gap = style.gap - style.gap // 2  # the page leaves half a gap above it
    return Padded(legend_block(style, keys), top=rest_of_gap, bottom=0)


def _page(
    style: Style, content: StillContent, width: int, mazes: Block, legend: Block | None = None
) -> Block:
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
    """Return the panels with their mazes at the natural size, and the room that they need."""
    panels = content.panels
    largest_maze = _natural_size(style, panels)
    maze = Extent(largest_maze.width + PICTURE_SLACK, largest_maze.height + PICTURE_SLACK)
    width = max(maze.width, style.px(_NARROWEST_TILE))
    headings = Headings(style, panels, counted=True).fitted(width)
    tiling = _tiling(style, content, style.gap)
    plan = Arrangement(tiling, headings, beside=False, padding=style.px(12), maze=maze)
    standings = None
    if content.is_race:
        standings = standings_card(style, panels, tiling.spare_in(plan.size))
    return panel_tiles(style, plan, panels, spare=standings or Blank()), plan.size


def bare_scene(style: Style, content: StillContent, size: Extent | None) -> tuple[Scene, Extent]:
    """Return the mazes alone, tightly cropped, and their size."""
    pictures = [panel.picture(style) for panel in content.panels]
    tiling = _tiling(style, content, gap=_even_below(style.gap))
    finest = min(picture.cell_size(picture.natural_size(len(pictures))) for picture in pictures)
    rim = _even_below(style.px(6)) if finest < _FINE_CELL else 0
    if size is None:
        width, height = _natural_size(style, content.panels)
        tile = Extent(_even_above(width) + 2 * rim, _even_above(height) + 2 * rim)
        whole = tiling.whole_of(tile)
        size = Extent(whole.width, whole.height + logo_height(style, whole))
    _check(size)
    tiles = Tiles(tiling, [Padded(picture, rim, rim) for picture in pictures], spare=Blank())
    return above_logo(style, size.width, tiles).scene(Box(0, 0, *size)), size


def _even_below(pixels: int) -> int:
    return pixels - pixels % 2


def _even_above(pixels: int) -> int:
    return pixels + pixels % 2


def panels_at(
    style: Style,
    make: Callable[[Clock], list[Panel]],
    longest: int,
    at: Sequence[Instant],
    maze: str,
) -> list[Panel]:
    """Return each panel at each instant, as a filmstrip with a row for each panel.

    `maze` is the maze's name, which is added to the panels' names.
    """

    def clock(instant: Instant, steps: int, frame: int) -> Moment:
        step = instant.step(longest)
        return Moment.at_end(steps) if step >= steps else Moment(step)

    def at_instant(panel: Panel, instant: Instant) -> Panel:
        if maze:
            panel = panel._replace(name=f"{panel.name} · {maze}")
        if len(at) == 1:
            return panel
        when = moment_name(style.language, instant)
        note = f"{when}, {panel.note[-1]}" if panel.warns else when
        return panel._replace(note=[note], wins=False)

    columns = []
    for instant in at:
        columns.append([at_instant(panel, instant) for panel in make(partial(clock, instant))])
    return [panel for row in zip(*columns, strict=True) for panel in row]


def _natural_size(style: Style, panels: Sequence[Panel]) -> Extent:
    return largest([panel.picture(style).natural_size(len(panels)) for panel in panels])


def _tiling(style: Style, content: StillContent, gap: int) -> Tiling:
    """Choose the columns that leave the fewest gaps, and come nearest to the shape of a page."""
    count = len(content.panels)
    if content.columns:
        return Tiling(count, content.columns, gap)
    maze = content.panels[0].picture(style).natural_size(count)

    def merit(tiling: Tiling) -> float:
        with_headings = tiling.rows * maze.height * 1.15
        aspect = tiling.columns * maze.width / with_headings
        misshapen = abs(math.log(aspect / 2))  # 0 when it is twice as wide as high
        return -misshapen - 0.4 * tiling.unused

    return best_tiling(count, gap, merit)


def _check(size: Extent) -> None:
    pixels = size.width * size.height
    limits.check(pixels, limits.PICTURE_PIXELS, "pixels", "lower the scale or show less")
