"""The closing scoreboard: solvers compared on each maze, or the mazes compared."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.frames.layout.blocks import NOTHING, Blank, Block, Changing, Responsive, Sized, card
from mazerender.frames.layout.picture import PICTURE_SLACK, Picture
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
_TABLE_ROW = 1.1  # lines of text, that a maze leaves to each row of a table under it
_SMALLEST_MAZE = 160
_GLOWS_TO_GROW = 3  # the bars grow for this many times as long as a cell glows


def scoreboard(
    style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]], pace: Pace
) -> Block:
    """Return a card for each maze if those fit, or else one table of them all.

    `runs` holds a list of runs for each study.
    """

    def build(room: Extent) -> Block:
        every_maze_has_runs = all(runs)
        if every_maze_has_runs:
            cards = _cards(style, studies, runs, partial(_grown, pace), room)
            if cards:
                return cards
        return _one_table(style, studies, runs, pace)

    return Responsive(build)


def _one_table(
    style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]], pace: Pace
) -> Block:
    """Return a card with a table of all the runs, or of the mazes if nothing was run."""
    scores = results_on_all(style, studies, runs) if any(runs) else mazes_compared(style, studies)
    pages = Responsive(partial(_turning_pages, style, scores, pace))
    return card(style, pages, style.px(28), style.px(12))


def _grown(pace: Pace, frame: int) -> float:
    """Return how far the bars and the routes have grown, from 0 to 1. They slow as they grow."""
    glow_frames = pace.glow[-1]
    growing_frames = max(1, min(_GLOWS_TO_GROW * glow_frames, pace.frames // 4))
    time_left = 1 - min(1, (frame + 1) / growing_frames)
    return 1 - time_left**3


def _longest_bar(tables: Sequence[ScoreTable]) -> int:
    """Return the longest bar that fits every table with bars, so that all can share one scale."""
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
        inside = tile.inset(*self._padding)
        room = Column(results.title, gap=style.gap // 2).left_over(inside)
        self._body = self._stack_with_maze(room)
        self.shows_maze = self._body.measure(room) != NOTHING
        self.table = ScoreTable(style, results.scores, self._body.left_over(room))

    def block(self, grown: Callable[[int], float], longest_bar: int) -> Block:
        """Return the card. `grown` gives the share of their length that bars have in a frame."""
        table = Changing(grown, lambda share: self.table.block(share * longest_bar))
        body = self._body.followed_by(Fill(table))
        inside = Column(self._results.title, Fill(body), gap=self._style.gap // 2)
        return card(self._style, inside, *self._padding)

    def _stack_with_maze(self, room: Extent) -> Row | Column:
        """Return a row or a column that holds the maze, for the table to be added to.

        It is empty if there is no room for a maze.
        """
        style, picture = self._style, self._results.picture
        table_height = round(_TABLE_ROW * style.body.line) * len(self._results.scores)
        beside = Extent(room.width - style.px(_TABLE_BESIDE), room.height)
        above = Extent(room.width, room.height - table_height - style.gap)
        if self._cell_size(beside) > self._cell_size(above):
            needed_width = picture.measure(beside).width + PICTURE_SLACK
            least_width = min(beside.width, room.width // 4)
            return Row(Sized(picture, width=max(needed_width, least_width)), gap=3 * style.gap)
        if self._cell_size(above) > 0:
            height = picture.measure(above).height + PICTURE_SLACK
            return Column(Sized(picture, height=height), gap=style.gap)
        return Column()

    def _cell_size(self, room: Extent) -> float:
        """Return the size of the maze's cells in this room, or 0 if the room is too small."""
        is_enough = min(room.width, room.height) > self._style.px(_SMALLEST_MAZE)
        return self._results.picture.cell_size(room) if is_enough else 0


def _cards(
    style: Style,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    grown: Callable[[int], float],
    room: Extent,
) -> Block | None:
    """Return a card for each maze in the best tiling, or None if their tables do not fit."""
    results = _results(style, studies, runs, grown)
    if room.width <= 0 or room.height <= 0:
        return None

    def cards_in(tiling: Tiling) -> list[_Card]:
        return [_Card(style, one, tiling.tile_in(room)) for one in results]

    tiling = best_tiling(
        len(results), style.gap, merit=lambda tiling: _merit(cards_in(tiling), tiling, room)
    )
    cards = cards_in(tiling)
    if not all(one.table.is_whole for one in cards):
        return None
    longest = _longest_bar([one.table for one in cards])
    return Tiles(tiling, [one.block(grown, longest) for one in cards], spare=Blank())


def _merit(cards: Sequence[_Card], tiling: Tiling, room: Extent) -> tuple[bool, bool, bool, float]:
    """Return a key by which to rank tilings, with what matters most first."""
    tables_are_whole = all(one.table.is_whole for one in cards)
    mazes_show = all(one.shows_maze for one in cards)
    bars_show = all(one.table.bar_room > 0 for one in cards)
    # A tile's width over its height, taking the number of rows as tiles / columns.
    tile_aspect = room.width / room.height * tiling.tiles / tiling.columns**2
    squareness = -abs(math.log(tile_aspect))  # 0 for a square, and less for any other shape
    return tables_are_whole, mazes_show, bars_show, squareness


def _results(
    style: Style,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    grown: Callable[[int], float],
) -> list[_Results]:
    """Return the title, the solved maze and the scores for each maze's card."""
    all_runs = [run for on_maze in runs for run in on_maze]
    in_footer = shared_facts(style.language, studies)

    def moment_in(frame: int) -> Moment:
        return Moment(0, route=grown(frame))

    results = []
    for study, on_maze in zip(studies, runs, strict=True):
        title = _card_title(style, study, in_footer)
        picture = picture_of(style, RoutePlayback(study.best()), moment_in)
        scores = results_on_one_maze(style.language, on_maze, all_runs)
        results.append(_Results(title, picture, scores))
    return results


def _card_title(style: Style, study: Study, in_footer: Sequence[str]) -> Block:
    """Return the maze's name, with those of its facts that the footer does not give."""
    language = style.language
    name = style.drawable(maze_heading(language, study), otherwise=language("maze.unnamed"))
    further_facts = maze_facts(language, study)[1:]  # the first says what kind of maze it is
    facts = [fact for fact in further_facts if fact not in in_footer]
    return title_line(style, name, style.title, facts)


def _turning_pages(style: Style, scores: Scores, pace: Pace, room: Extent) -> Block:
    """Return the scores on as many pages as they need, each shown for an equal time."""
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
    """Return the table in pages, with as many rows as fit and then as many columns."""
    # Neither number counts the headings or the names, which every page repeats.
    most_rows = min(len(scores), room.height // style.small.line) - 1
    most_columns = len(scores[0]) - 1
    for rows in range(most_rows, 0, -1):
        for columns in range(most_columns, 0, -1):
            pages = [ScoreTable(style, part, room) for part in _parts(scores, rows, columns)]
            if all(page.is_whole for page in pages):
                return pages
            if columns == 1 and all(page.fits for page in pages):  # cut names, as a last resort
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
