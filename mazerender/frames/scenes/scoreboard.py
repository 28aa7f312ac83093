"""The closing scoreboard: solvers compared on each maze, or the mazes compared."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.frames.layout.blocks import NOTHING, Blank, Block, Changing, Responsive, Sized, card
from mazerender.frames.layout.picture import Picture
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.searching import RoutePlayback
from mazerender.frames.scenes.header import title_line
from mazerender.frames.scenes.score_table import Scores, ScoreTable
from mazerender.frames.scenes.scores import mazes_compared, results_on_all, results_on_one_maze
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.text.names import maze_facts, maze_heading, shared_facts
from mazerender.timeline.pace import Moment, Pace
from mazerender.trace.run import Run
from mazerender.trace.study import Study

_TABLE_BESIDE = 800  # the width that a maze leaves to its table
_SMALLEST_MAZE = 160


def scoreboard(
    style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]], pace: Pace
) -> Block:
    """Return a card for each maze if those fit, and else one table of them all."""

    def build(room: Extent) -> Block:
        cards = _cards(style, studies, runs, partial(_grown, pace), room) if all(runs) else None
        if cards:
            return cards
        scores = (
            results_on_all(style, studies, runs) if any(runs) else mazes_compared(style, studies)
        )
        pages = Responsive(partial(_turning_pages, style, scores, pace))
        return card(style, pages, style.px(28), style.px(12))

    return Responsive(build)


def _grown(pace: Pace, frame: int) -> float:
    """Return how far the bars and the routes have grown: quickly at first, and then gently."""
    frames = max(1, min(3 * pace.glow[-1], pace.frames // 4))
    left = 1 - min(1, (frame + 1) / frames)
    return 1 - left**3


def _longest_bar(tables: Sequence[ScoreTable]) -> int:
    return min((table.bar_room for table in tables if table.bar_room), default=0)


class _Results(NamedTuple):
    """What the card of one maze shows."""

    title: Block
    picture: Picture
    scores: Scores


class _Card:
    """One maze's results in a tile. The maze goes beside its table or above, where it is larger."""

    def __init__(self, style: Style, results: _Results, tile: Extent) -> None:
        self._style = style
        self._results = results
        self._padding = style.px(24), style.px(10)
        room = Column(results.title, gap=style.gap // 2).left_over(tile.inset(*self._padding))
        self._body = self._maze_in(room)
        self.shows_maze = self._body.measure(room) != NOTHING
        self.table = ScoreTable(style, results.scores, self._body.left_over(room))

    def block(self, grown: Callable[[int], float], longest_bar: int) -> Block:
        table = Changing(grown, lambda share: self.table.block(share * longest_bar))
        body = self._body.followed_by(Fill(table))
        inside = Column(self._results.title, Fill(body), gap=self._style.gap // 2)
        return card(self._style, inside, *self._padding)

    def _maze_in(self, room: Extent) -> Row | Column:
        style, picture = self._style, self._results.picture
        table_height = round(1.1 * style.body.line) * len(self._results.scores)
        beside = Extent(room.width - style.px(_TABLE_BESIDE), room.height)
        above = Extent(room.width, room.height - table_height - style.gap)
        if self._cell_size(beside) > self._cell_size(above):
            width = max(picture.measure(beside).width + 2, min(beside.width, room.width // 4))
            return Row(Sized(picture, width=width), gap=3 * style.gap)
        if self._cell_size(above):
            return Column(Sized(picture, height=picture.measure(above).height + 2), gap=style.gap)
        return Column()

    def _cell_size(self, room: Extent) -> float:
        """Return 0 for a room that is too small to show a maze in."""
        is_enough = min(room) > self._style.px(_SMALLEST_MAZE)
        return self._results.picture.cell_size(room) if is_enough else 0


def _cards(
    style: Style,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    grown: Callable[[int], float],
    room: Extent,
) -> Block | None:
    """Of the tilings in which every table fits, take the squarest that shows mazes and bars."""
    results = _results(style, studies, runs, grown)

    def cards_in(tiling: Tiling) -> list[_Card]:
        return [_Card(style, one, tiling.tile_in(room)) for one in results]

    def merit(tiling: Tiling) -> tuple[bool, bool, bool, float]:
        cards = cards_in(tiling)
        aspect = room.width / room.height * tiling.tiles / tiling.columns**2
        return (
            all(one.table.is_whole for one in cards),
            all(one.shows_maze for one in cards),
            all(one.table.bar_room for one in cards),
            -abs(math.log(aspect)),
        )

    if min(room) <= 0:
        return None
    tiling = best_tiling(len(results), style.gap, merit)
    cards = cards_in(tiling)
    if not all(one.table.is_whole for one in cards):
        return None
    longest = _longest_bar([one.table for one in cards])
    return Tiles(tiling, [one.block(grown, longest) for one in cards], spare=Blank())


def _results(
    style: Style,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    grown: Callable[[int], float],
) -> list[_Results]:
    language = style.language
    all_runs = [run for on_maze in runs for run in on_maze]
    in_footer = shared_facts(language, studies)
    results = []
    for study, on_maze in zip(studies, runs, strict=True):
        name = style.drawable(maze_heading(language, study), language("maze.unnamed"))
        facts = [fact for fact in maze_facts(language, study)[1:] if fact not in in_footer]
        route = RoutePlayback(study.best())
        picture = picture_of(style, route, lambda frame: Moment(0, route=grown(frame)))
        scores = results_on_one_maze(language, on_maze, all_runs)
        results.append(_Results(title_line(style, name, style.title, facts), picture, scores))
    return results


def _turning_pages(style: Style, scores: Scores, pace: Pace, room: Extent) -> Block:
    pages = _pages(style, scores, room)
    if len(pages) > pace.frames:
        raise InputError(
            "the scoreboard does not fit; use a larger picture, or fewer solvers or mazes"
        )
    longest = _longest_bar(pages)

    def page_and_bar(frame: int) -> tuple[int, float]:
        page = min(frame * len(pages) // pace.frames, len(pages) - 1)
        return page, _grown(pace, frame) * longest

    def build(key: tuple[int, float]) -> Block:
        page, bar = key
        return pages[page].block(bar)

    return Changing(page_and_bar, build)


def _pages(style: Style, scores: Scores, room: Extent) -> list[ScoreTable]:
    """Return as few pages as hold every row and column."""
    most_rows = min(len(scores), room.height // style.small.line) - 1
    for rows in range(most_rows, 0, -1):
        for columns in range(len(scores[0]) - 1, 0, -1):
            pages = [ScoreTable(style, part, room) for part in _parts(scores, rows, columns)]
            if all(page.is_whole or (columns == 1 and page.fits) for page in pages):
                return pages
    raise InputError(
        "the scoreboard does not fit; use a larger picture, or a shorter title or caption"
    )


def _parts(scores: Scores, rows: int, columns: int) -> list[Scores]:
    """Cut a table into parts of so many rows and columns. Each keeps the headings and the names."""
    headings, *body = scores
    parts: list[Scores] = []
    for top in range(0, len(body), rows):
        strip = [headings, *body[top : top + rows]]
        for left in range(1, len(headings), columns):
            parts.append([[row[0], *row[left : left + columns]] for row in strip])
    return parts
