"""A worked example, a step at a time: the maze, the frontier, the pseudocode and a sentence."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from mazerender.errors import InputError
from mazerender.frames.mazes.working import WorkedPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.frontier_table import frontier_table
from mazerender.frames.scenes.panels import tiles
from mazerender.frames.scenes.style import CENTRE, RIGHT, Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.maze.graph import column_name, grid_maze
from mazerender.text.names import solver_name
from mazerender.text.rules import pseudocode
from mazerender.text.steps import CodePart, Slide, decimal_places, slides
from mazerender.timeline.pace import Moment
from mazerender.trace.worked import Worked

_SMALLEST_NUMBER = 11  # in 1080p
_SIDE = 640


def add_slides(
    style: Style, scene: Scene, box: Box, examples: Sequence[Worked], slide_at: Callable[[int], int]
) -> None:
    """Examples side by side go in step; one that has ended stays on its last slide."""
    count, wide = len(examples), box.width >= box.height
    style = style.in_smaller_type() if count > 1 and box.width < 1.5 * box.height else style
    boxes = tiles(box, count, 1, 3 * style.gap) if wide else tiles(box, 1, count, 2 * style.gap)
    for worked, room in zip(examples, boxes, strict=True):
        _Example(style, room, worked, slide_at).add(scene)


def worked_playback(style: Style, worked: Worked, shown: Sequence[Slide]) -> WorkedPlayback:
    smallest = max(7, _SMALLEST_NUMBER * style.unit)
    return WorkedPlayback(worked, shown, style.palette, style.language, style.typesetter, smallest)


def add_coordinates(
    style: Style, scene: Scene, box: Box, playback: WorkedPlayback, moment: Callable[[int], Moment]
) -> Box:
    """The maze, under its columns' letters and beside its rows' numbers. Return the room below."""
    font, grid = style.small, playback.maze.grid
    inner = box.cut_top(font.line)[1].cut_left(font.size * 3 // 2)[1]
    inner = inner._replace(height=min(inner.height, style.fitted(playback.maze, inner).height + 2))
    view = style.view(playback, inner, moment)
    scene.views.append(view)
    geometry = view.geometry
    share = playback.text_sizes(geometry)[0] / playback.smallest_text
    share = min(share, geometry.pitch / (1.2 * font.line))
    if share < 1:
        columns, rows = (max(1, int(side * max(share, 0.01) * 0.8)) for side in grid.size)
        raise InputError(
            f"cells of {geometry.pitch:.0f} pixels are too small to read; "
            f"use a maze of about {columns}x{rows} (--size {columns}x{rows}), or a larger picture"
        )
    for x, centre in enumerate(geometry.centres(np.arange(grid.columns))):
        place = Box(
            view.box.x + int(centre.real) - font.size,
            view.box.y - font.line,
            2 * font.size,
            font.line,
        )
        scene.fixed.append(style.text(column_name(x), place, font, "muted", CENTRE))
    for y, centre in enumerate(geometry.centres(grid.row_starts()[:-1]), 1):
        place = Box(
            view.box.x - font.size * 3 // 2,
            view.box.y + int(centre.imag) - font.line // 2,
            font.size * 6 // 5,
            font.line,
        )
        scene.fixed.append(style.text(str(y), place, font, "muted", RIGHT))
    return box.cut_top(inner.bottom - box.y, style.gap)[1]


class _Example:
    def __init__(
        self, style: Style, box: Box, worked: Worked, slide_at: Callable[[int], int]
    ) -> None:
        self._style, self._worked, self._slide_at = style, worked, slide_at
        self._slides, self._code = (
            slides(style.language, worked),
            pseudocode(style.language, worked),
        )
        roomy, gap = box.width > style.px(1400), style.gap
        self._fonts = (
            (style.name, style.body) if roomy else (style.small._replace(bold=True), style.small)
        )
        lines = max(sum(map(len, self._sentences(slide, box.width))) for slide in self._slides)
        box, self._sentence = box.cut_bottom(lines * self._fonts[0].line, gap)
        code = len(self._code) * style.small.line + 2 * gap
        if roomy:
            left, right = box.cut_left(box.width - style.px(_SIDE) - 2 * gap, 2 * gap)
            self._heading, self._maze = left.cut_top(style.large.line)
            self._frontier, self._listing = right.cut_bottom(code, gap)
        else:
            self._heading, box = box.cut_top(style.title.line)
            needed = (
                style.fitted(grid_maze(worked.run.space, "a picture"), box).height
                + style.small.line
            )
            self._maze, cards = box.cut_bottom(
                max(code + 2 * style.small.line, box.height - needed - gap), gap
            )
            self._frontier, self._listing = cards.cut_left(cards.width * 9 // 20, gap)

    def add(self, scene: Scene) -> None:
        style, last = self._style, len(self._slides) - 1
        playback = worked_playback(style, self._worked, self._slides)
        add_coordinates(
            style,
            scene,
            self._maze,
            playback,
            lambda frame: Moment(min(self._slide_at(frame), last)),
        )
        scene.fixed += [style.card(self._frontier), style.card(self._listing)]
        shapes = lru_cache(1)(lambda index: list(self._shapes(self._slides[index])))
        scene.live.append(lambda frame: shapes(min(self._slide_at(frame), last)))

    def _sentences(self, slide: Slide, room: int) -> list[list[str]]:
        return [
            self._style.wrap(text, room, font)
            for text, font in zip((slide.done, slide.why), self._fonts, strict=True)
        ]

    def _shapes(self, slide: Slide) -> Iterator[Shape]:
        style, worked, step = self._style, self._worked, slide.step
        language, font = (
            style.language,
            style.large if self._heading.height == style.large.line else style.title,
        )
        name = style.fit_name(
            solver_name(language, worked.run.entry), self._heading.width // 2, font
        )
        facts = [language("step.number", n=step.number)]
        if step.limit is not None:
            limit = language.decimal(step.limit, decimal_places(worked))
            facts.append(language("search.limit", limit=limit))
        yield style.text(name, self._heading, font, "text")
        rest = self._heading.cut_left(style.width(name, font) + font.size // 2)[1]
        yield style.text(
            style.fit([" · ".join(facts)], rest.width, style.body),
            rest,
            style.body,
            "muted",
            level=font,
        )
        names = [worked.run.space.name(entry.cell) for entry in step.frontier]
        yield from frontier_table(
            style, self._frontier.inset(style.px(18), style.px(8)), worked, step, names
        )
        yield from self._listing_shapes(slide)
        box = self._sentence
        for lines, font, ink in zip(
            self._sentences(slide, box.width), self._fonts, ("text", "muted"), strict=True
        ):
            yield from style.lines(lines, box, font, ink)
            box = box.cut_top(len(lines) * font.line)[1]

    def _listing_shapes(self, slide: Slide) -> Iterator[Shape]:
        style, box = self._style, self._listing.inset(self._style.px(18), self._style.gap)
        for font in style.small, style.in_smaller_type().small, style.font(18):
            wrapped = [
                style.wrap(text, box.width - indent * font.size, font)
                for _, indent, text in self._code
            ]
            if sum(map(len, wrapped)) * font.line <= box.height:
                break
        texts: list[Shape] = []
        places: dict[CodePart, Box] = {}
        for (part, indent, _), lines in zip(self._code, wrapped, strict=True):
            row, box = box.cut_top(len(lines) * font.line)
            texts += style.lines(lines, row.cut_left(indent * font.size)[1], font, "text")
            first = places.get(part, row)
            places[part] = first._replace(height=row.bottom - first.y)
        for part in slide.lit:
            lit = places[part].inset(-style.px(8), 0)
            yield Rectangle(lit, style.palette["taken"], style.px(6))
        yield from texts
