"""The closing scoreboard: solvers compared on each maze, or the mazes compared."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.frames.mazes.searching import RoutePlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import add_title
from mazerender.frames.scenes.panels import tiles
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.table import Cell, Table
from mazerender.frames.shapes import Box, Shape
from mazerender.maze.graph import grid_maze
from mazerender.spec.language import Language
from mazerender.text.counts import count_text
from mazerender.text.names import (
    generator_name,
    maze_facts,
    maze_heading,
    shared_facts,
    solver_name,
)
from mazerender.text.results import cost_text, verdict_forms
from mazerender.timeline.pace import Moment, Pace
from mazerender.trace.contest import common_unit, contends, contest_winners
from mazerender.trace.run import Run
from mazerender.trace.study import Study

Rows = list[list[Cell]]


class _Card(NamedTuple):
    """One maze's results in their places."""

    heading: Scene
    table: Table
    study: Study
    picture: Box | None


def add_scoreboard(
    style: Style,
    scene: Scene,
    box: Box,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    pace: Pace,
) -> None:
    """A card for each maze if those fit, and else one table of them all. Bars have one scale."""
    growing = max(1, min(3 * pace.glow[-1], pace.frames // 4))

    def grown(frame: int) -> float:
        return 1 - (1 - min(1, (frame + 1) / growing)) ** 3

    if all(runs) and (cards := _best_cards(style, box, studies, runs)):
        _add_cards(style, scene, cards, grown)
        return
    rows = _matrix(style, studies, runs) if any(runs) else _mazes_compared(style, studies)
    scene.fixed.append(style.card(box))
    pages = _pages(style, box.inset(style.px(28), style.px(12)), rows)
    if len(pages) > pace.frames:
        raise InputError(
            "the scoreboard does not fit; use a larger picture, or fewer solvers or mazes"
        )
    longest = _longest_bar(pages)
    shapes = lru_cache(1)(lambda page, share: list(pages[page].shapes(share * longest)))
    scene.live.append(
        lambda frame: shapes(min(frame * len(pages) // pace.frames, len(pages) - 1), grown(frame))
    )


def _longest_bar(tables: Sequence[Table]) -> int:
    return min((table.bar_room for table in tables if table.bar_room), default=0)


def _best_cards(
    style: Style, box: Box, studies: Sequence[Study], runs: Sequence[Sequence[Run]]
) -> list[_Card]:
    """Of the grids in which every table fits, the squarest that shows the mazes and the bars."""
    count, language = len(studies), style.language
    all_runs = [run for row in runs for run in row]
    tables = [_results(language, row, all_runs) for row in runs]
    shared = shared_facts(language, studies)  # the footer gives these
    facts = [[f for f in maze_facts(language, study)[1:] if f not in shared] for study in studies]

    grids = []
    for columns in range(1, count + 1):
        boxes = tiles(box, columns, math.ceil(count / columns), style.gap)
        cards = list(map(partial(_card, style), boxes, studies, facts, tables))
        if all(card.table.is_whole for card in cards):
            has_mazes = all(card.picture for card in cards)
            has_bars = all(card.table.bar_room for card in cards)
            squareness = -abs(math.log(box.width / columns**2 * count / box.height))
            grids.append(((has_mazes, has_bars, squareness), cards))
    return max(grids, key=lambda grid: grid[0])[1] if grids else []


def _card(style: Style, box: Box, study: Study, facts: Sequence[str], rows: Rows) -> _Card:
    language, heading = style.language, Scene([style.card(box)])
    inside = box.inset(style.px(24), style.px(10))
    name = style.drawable(maze_heading(language, study), language("maze.unnamed"))
    name = style.fit([name], inside.width, style.title)
    rest = add_title(style, heading, inside, name, facts)
    beside = rest.cut_left(rest.width - style.px(800), 3 * style.gap)
    above = rest.cut_bottom(round(1.1 * style.body.line) * len(rows), style.gap)
    pitch_beside, pitch_above = (
        style.fitted(study.maze, room).pitch if min(room[2:]) > style.px(160) else 0
        for room, _ in (beside, above)
    )
    picture = None
    if pitch_beside > pitch_above:
        width = style.fitted(study.maze, beside[0]).width + 2
        picture, rest = rest.cut_left(
            max(width, min(beside[0].width, rest.width // 4)), 3 * style.gap
        )
    elif pitch_above:
        picture, rest = rest.cut_top(style.fitted(study.maze, above[0]).height + 2, style.gap)
    return _Card(heading, Table(style, rest, rows), study, picture)


def _add_cards(
    style: Style, scene: Scene, cards: Sequence[_Card], grown: Callable[[int], float]
) -> None:
    for card in cards:
        scene.extend(card.heading)
        if card.picture:
            playback = RoutePlayback(card.study.best(), style.palette, style.language)
            scene.views.append(
                style.view(playback, card.picture, lambda frame: Moment(0, route=grown(frame)))
            )
    longest = _longest_bar([card.table for card in cards])

    @lru_cache(1)
    def shapes(share: float) -> list[Shape]:
        return [shape for card in cards for shape in card.table.shapes(share * longest)]

    scene.live.append(lambda frame: shapes(grown(frame)))


def _pages(style: Style, box: Box, rows: Rows) -> list[Table]:
    """As few as hold every row and column. They are shown in turn."""
    head, *body = rows
    for tall in range(len(body), 0, -1):
        for wide in (
            range(len(head) - 1, 0, -1) if (tall + 1) * style.small.line <= box.height else ()
        ):
            pages = [
                Table(
                    style,
                    box,
                    [[row[0], *row[left : left + wide]] for row in (head, *body[top : top + tall])],
                )
                for top in range(0, len(body), tall)
                for left in range(1, len(head), wide)
            ]
            if all(page.is_whole or (wide == 1 and page.fits) for page in pages):
                return pages
    raise InputError(
        "the scoreboard does not fit; use a larger picture, or a shorter title or caption"
    )


def _results(language: Language, runs: Sequence[Run], all_runs: Sequence[Run]) -> Rows:
    """The unit and the scale of the counts are those of `all_runs`."""
    won, maze = contest_winners(runs), grid_maze(runs[0].space, "a picture")
    most = max((run.search.steps for run in all_runs if contends(run)), default=1)
    counted, measured = common_unit(all_runs), "cost" if maze.weighted else "moves"
    rows = [[_blank(), _heading(language, counted), _heading(language, measured), _blank()]]
    for run in runs:
        name = Cell([solver_name(language, run.entry)], bold=run in won)
        bar = run.search.steps / most if contends(run) else None
        count = Cell([count_text(language, run, run.search.steps)], bar=bar, bar_ink=_ink(run))
        length = Cell(["–" if run.cost is None else cost_text(language, maze, run.cost)])
        rows.append([name, count, length, Cell(verdict_forms(language, run), _ink(run), bold=True)])
    return rows


def _matrix(style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]]) -> Rows:
    """A row for each maze and a column for each solver, with its steps and its verdict."""
    language = style.language
    entries = {run.entry.identity: run.entry for row in runs for run in row}
    rows = [
        [
            _heading(language, "steps"),
            *(Cell([solver_name(language, e)], "muted") for e in entries.values()),
        ]
    ]
    for study, row in zip(studies, runs, strict=True):
        cells, won = dict.fromkeys(entries, _blank()), contest_winners(row)
        for run in row:
            count = count_text(language, run, run.search.steps)
            forms = [f"{count} · {verdict}" for verdict in verdict_forms(language, run)]
            cells[run.entry.identity] = Cell(forms, _ink(run), bold=run in won)
        rows.append([_maze_cell(style, study, studies), *cells.values()])
    return rows


def _mazes_compared(style: Style, studies: Sequence[Study]) -> Rows:
    language = style.language
    rows = [[_blank(), _heading(language, "dead_ends"), _heading(language, "shortest_moves")]]
    dead_ends = _bars(language, [study.maze.dead_ends for study in studies], "bar")
    moves = _bars(language, [study.fewest_moves() for study in studies], "route")
    names = [_maze_cell(style, study, studies) for study in studies]
    return [*rows, *map(list, zip(names, dead_ends, moves, strict=True))]


def _bars(language: Language, values: Sequence[int | None], ink: str) -> list[Cell]:
    most = max(value or 1 for value in values)
    return [
        Cell(["–"])
        if value is None
        else Cell([language.number(value)], bar=value / most, bar_ink=ink)
        for value in values
    ]


def _maze_cell(style: Style, study: Study, studies: Sequence[Study]) -> Cell:
    name = generator_name(style.language, study, studies)
    return Cell([style.drawable(name, style.language("maze.unnamed"))])


def _heading(language: Language, key: str) -> Cell:
    return Cell(language.forms(f"column.{key}"), "muted")


def _blank() -> Cell:
    return Cell([""])


def _ink(run: Run) -> str:
    return "good" if run.optimal else "warning"
