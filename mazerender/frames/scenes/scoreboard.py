"""The closing scoreboard: solvers compared on each maze, or the mazes compared."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.frames.layout.blocks import NOTHING, Blank, Block, Changing, Responsive, Sized, card
from mazerender.frames.layout.picture import PICTURE_SLACK, Picture
from mazerender.frames.layout.read_out import read_as
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.layout.tiles import Tiles, Tiling, best_tiling
from mazerender.frames.passages import Details
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.searching import RoutePlayback
from mazerender.frames.scenes.header import credited, title_line
from mazerender.frames.scenes.score_table import Scores, ScoreTable, scores_as_text
from mazerender.frames.scenes.scores import (
    mazes_compared,
    results_on_all,
    results_on_one_maze,
    without_lengths,
)
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Font, Style
from mazerender.text.names import maze_facts, maze_heading, shared_facts
from mazerender.timeline.easing import ease_out
from mazerender.timeline.pace import Moment, Pace
from mazerender.trace.run import Run
from mazerender.trace.study import Study, owe_osm_credit

_TABLE_EMS_BESIDE = 22  # the width that a maze leaves to its table, in sizes of the font
_TABLE_EMS_WITH_KM = 26
_LINES_A_TABLE_ROW = 1.1  # lines of text, that a maze leaves to each row of a table under it
_SMALLEST_MAZE_SIDE = 160
_SECONDS_TO_FILL = 3


def scoreboard(
    style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]], pace: Pace
) -> Block:
    """Return a card for each maze if those fit, or else one table of them all.

    `runs` holds a list of runs for each study.
    """

    def cards_in(room: Extent) -> _Cards | None:
        every_maze_has_runs = all(runs)
        if not (every_maze_has_runs and room.width > 0 and room.height > 0):
            return None
        results = _results(style, studies, runs, pace)
        cards = _film_cards(style, results, room) if pace.frames > 1 else None
        cards = cards or _Cards(style, results, room, style.body)
        return cards if all(maze_card.table.is_whole for maze_card in cards.cards) else None

    def figures(cards: _Cards | None) -> Block:
        return cards.block(pace) if cards else _one_table(style, studies, runs, pace)

    def build(room: Extent) -> Block:
        cards = cards_in(room)
        maps_bear_credit = cards and all(maze_card.shows_maze for maze_card in cards.cards)
        if maps_bear_credit or not owe_osm_credit(studies):
            return figures(cards)
        above_credit = Responsive(lambda room_left: figures(cards_in(room_left)))
        return credited(style, above_credit, studies)

    return Responsive(build)


def _one_table(
    style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]], pace: Pace
) -> Block:
    """Return a card with a table of all the runs, or of the mazes if nothing was run."""
    scores = results_on_all(style, studies, runs) if any(runs) else mazes_compared(style, studies)
    pages = read_as(
        Responsive(partial(_turning_pages, style, scores, pace)), scores_as_text(scores)
    )
    return card(style, pages, across=style.px(28), down=style.px(12))


def _filled_share(pace: Pace, frame: int) -> float:
    """Return how far the tables have filled in and the routes have grown, from 0 to 1."""
    frames = max(1, min(_SECONDS_TO_FILL * pace.fps, pace.frames // 4))
    return min(1, (frame + 1) / frames)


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

    def __init__(self, style: Style, results: _Results, tile: Extent, font: Font) -> None:
        self._style = style
        self._font = font
        self._results = results
        self._padding = style.px(24), style.px(10)
        inside = tile.inset(*self._padding)
        room = Column(results.title, gap=style.gap // 2).left_over(inside)
        self._body = self._stack_with_maze(room)
        self.shows_maze = self._body.measure(room) != NOTHING
        self.table = ScoreTable(style, results.scores, self._body.left_over(room), font)

    def block(self, pace: Pace, longest_bar: int) -> Block:
        table = Changing(partial(_filled_share, pace), partial(self.table.block, longest_bar))
        body = self._body.followed_by(Fill(read_as(table, scores_as_text(self._results.scores))))
        inside = Column(self._results.title, Fill(body), gap=self._style.gap // 2)
        return card(self._style, inside, *self._padding)

    def _stack_with_maze(self, room: Extent) -> Row | Column:
        """Return a row or a column that holds the maze, for the table to be added to.

        The maze goes beside the table or above it, wherever its cells are larger. The stack is
        empty if there is no room for a maze.
        """
        style, picture = self._style, self._results.picture
        row_height = max(round(_LINES_A_TABLE_ROW * style.body.line), self._font.line)
        table_height = row_height * len(self._results.scores)
        table_ems = _TABLE_EMS_WITH_KM if picture.playback.space.is_in_metres else _TABLE_EMS_BESIDE
        room_beside_table = Extent(room.width - table_ems * self._font.size, room.height)
        room_above_table = Extent(room.width, room.height - table_height - style.gap)
        if self._cell_size(room_beside_table) > self._cell_size(room_above_table):
            needed_width = picture.measure(room_beside_table).width + PICTURE_SLACK
            least_width = min(room_beside_table.width, room.width // 4)
            return Row(Sized(picture, width=max(needed_width, least_width)), gap=3 * style.gap)
        if self._cell_size(room_above_table) > 0:
            height = picture.measure(room_above_table).height + PICTURE_SLACK
            return Column(Sized(picture, height=height), gap=style.gap)
        return Column()

    def _cell_size(self, room: Extent) -> float:
        """Return the size of the maze's cells in this room, or 0 if the room is too small."""
        is_enough = min(room.width, room.height) > self._style.px(_SMALLEST_MAZE_SIDE)
        return self._results.picture.cell_size(room) if is_enough else 0


class _Cards:
    """A card for each maze in the best tiling, with tables in `font` if they can have it."""

    def __init__(self, style: Style, results: Sequence[_Results], room: Extent, font: Font) -> None:
        def cards_in(tiling: Tiling) -> list[_Card]:
            return [_Card(style, of_maze, tiling.tile_in(room), font) for of_maze in results]

        self._tiling = best_tiling(
            len(results), style.gap, merit=lambda tiling: _merit(cards_in(tiling), tiling, room)
        )
        self.cards = cards_in(self._tiling)

    def block(self, pace: Pace) -> Block:
        longest_bar = _longest_bar([maze_card.table for maze_card in self.cards])
        blocks = [maze_card.block(pace, longest_bar) for maze_card in self.cards]
        return Tiles(self._tiling, blocks, spare=Blank())


def _film_cards(style: Style, results: Sequence[_Results], room: Extent) -> _Cards | None:
    """Return cards in a film's large type, if need be without the routes' lengths; or else None."""
    shorter = [of_maze._replace(scores=without_lengths(of_maze.scores)) for of_maze in results]
    is_in_metres = any(of_maze.picture.playback.space.is_in_metres for of_maze in results)
    for wanted in [results] if is_in_metres else [results, shorter]:  # a length is what is asked
        cards = _Cards(style, wanted, room, style.figure)
        if all(maze_card.table.is_at_its_best for maze_card in cards.cards):
            return cards
    return None


def _merit(cards: Sequence[_Card], tiling: Tiling, room: Extent) -> tuple[bool, bool, bool, float]:
    """Return a key by which to rank tilings, with what matters most first."""
    tables_are_whole = all(maze_card.table.is_whole for maze_card in cards)
    mazes_show = all(maze_card.shows_maze for maze_card in cards)
    bars_show = all(maze_card.table.bar_room > 0 for maze_card in cards)
    # A tile's width over its height, taking the number of rows as tiles / columns.
    tile_aspect = room.width / room.height * tiling.tiles / tiling.columns**2
    squareness = -abs(math.log(tile_aspect))  # 0 for a square, and less for any other shape
    return tables_are_whole, mazes_show, bars_show, squareness


def _results(
    style: Style,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    pace: Pace,
) -> list[_Results]:
    """Return the title, the solved maze and the scores for each maze's card."""
    all_runs = [run for runs_on_maze in runs for run in runs_on_maze]
    footer_facts = shared_facts(style.language, studies)

    def moment_in(frame: int) -> Moment:
        return Moment(0, route=ease_out(_filled_share(pace, frame)))

    results = []
    for study, runs_on_maze in zip(studies, runs, strict=True):
        title = _card_title(style, study, footer_facts)
        picture = picture_of(style, RoutePlayback(study.best()), moment_in)
        scores = results_on_one_maze(
            style.language.about(study.space.subject), runs_on_maze, all_runs
        )
        results.append(_Results(title, picture, scores))
    return results


def _card_title(style: Style, study: Study, footer_facts: Sequence[str]) -> Block:
    """Return the maze's name, with those of its facts that the footer does not give."""
    language = style.language
    name = style.drawable_name(maze_heading(language, study))
    further_facts = maze_facts(language, study)[1:]  # the first says what kind of maze it is
    facts = [fact for fact in further_facts if fact not in footer_facts]
    return read_as(title_line(style, name, style.title, facts), Details(name, facts))


def _turning_pages(style: Style, scores: Scores, pace: Pace, room: Extent) -> Block:
    """Return the scores on as many pages as they need, each shown for an equal time.

    Raise an InputError if there are more pages than frames to show them in.
    """
    pages = _pages(style, scores, room)
    if len(pages) > pace.frames:
        raise InputError(
            "the scoreboard does not fit; use a larger picture, or fewer solvers or mazes"
        )
    longest_bar = _longest_bar(pages)

    def page_and_share(frame: int) -> tuple[int, float]:
        page = min(frame * len(pages) // pace.frames, len(pages) - 1)
        return page, _filled_share(pace, frame) if len(pages) == 1 else 1  # pages need their time

    def build(key: tuple[int, float]) -> Block:
        page, filled = key
        return pages[page].block(longest_bar, filled)

    return Changing(page_and_share, build)


def _pages(style: Style, scores: Scores, room: Extent) -> list[ScoreTable]:
    """Return the table in pages, with as many rows as fit and then as many columns.

    Names are cut only on pages of a single column. If even that fails, raise an InputError.
    """
    # Neither number counts the headings or the names, which every page repeats.
    most_rows = min(len(scores), room.height // style.small.line) - 1
    most_columns = len(scores[0]) - 1
    for rows in range(most_rows, 0, -1):
        for columns in range(most_columns, 0, -1):
            pages = [
                ScoreTable(style, part, room, style.body)
                for part in _table_parts(scores, rows, columns)
            ]
            if all(page.is_whole for page in pages):
                return pages
            if columns == 1 and all(page.fits for page in pages):  # with names cut
                return pages
    raise InputError(
        "the scoreboard does not fit; use a larger picture, or a shorter title or caption"
    )


def _table_parts(scores: Scores, rows_a_part: int, columns_a_part: int) -> list[Scores]:
    """Cut a table into parts of so many rows and columns. Each keeps the headings and the names."""
    headings, *body = scores
    parts: list[Scores] = []
    for first_row in range(0, len(body), rows_a_part):
        strip = [headings, *body[first_row : first_row + rows_a_part]]
        for first_column in range(1, len(headings), columns_a_part):
            parts.append(
                [[row[0], *row[first_column : first_column + columns_a_part]] for row in strip]
            )
    return parts
