"""The closing scoreboard: solvers compared on each maze, or the mazes compared."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from mazerender.errors import InputError
from mazerender.frames.mazes.searching import RoutePlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import add_title
from mazerender.frames.scenes.panels import tiles
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.table import Cell, Table
from mazerender.frames.shapes import Box, Shape
from mazerender.spec.language import Language
from mazerender.text.names import generator_name, maze_facts, maze_heading, solver_name
from mazerender.text.results import verdict_forms
from mazerender.timeline.pace import Moment, Pace
from mazerender.trace.study import Run, Study, winners

Rows = list[list[Cell]]


def add_scoreboard(
    style: Style,
    scene: Scene,
    box: Box,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    pace: Pace,
) -> None:
    """A card for each maze if those fit, and else one table of them all."""
    growing = max(1, min(3 * pace.glow[-1], pace.frames // 4))

    def grown(frame: int) -> float:
        return 1 - (1 - min(1, (frame + 1) / growing)) ** 3

    count = len(studies)
    column_counts = sorted(
        range(1, count + 1), key=lambda n: abs(math.log(box.width / n**2 * count / box.height))
    )
    for columns in column_counts if all(runs) else ():
        cards, attempt = tiles(box, columns, math.ceil(count / columns), style.gap), Scene()
        if all(
            _add_card(style, attempt, *entry, grown)
            for entry in zip(cards, studies, runs, strict=False)
        ):
            scene.extend(attempt)
            return
    rows = _matrix(style, studies, runs) if any(runs) else _mazes_compared(style, studies)
    scene.fixed.append(style.card(box))
    pages = _pages(style, box.inset(style.px(28), style.px(12)), rows)
    if len(pages) > pace.frames:
        raise InputError(
            "the scoreboard does not fit; use a larger picture, or fewer solvers or mazes"
        )
    shapes = lru_cache(1)(lambda page, share: list(pages[page].shapes(share)))
    scene.live.append(
        lambda frame: shapes(min(frame * len(pages) // pace.frames, len(pages) - 1), grown(frame))
    )


def _add_card(
    style: Style,
    scene: Scene,
    card: Box,
    study: Study,
    runs: Sequence[Run],
    grown: Callable[[int], float],
) -> bool:
    """Whether its table fits."""
    language = style.language
    scene.fixed.append(style.card(card))
    inside = card.inset(style.px(24), style.px(10))
    name = style.drawable(maze_heading(language, study), language("maze.unnamed"))
    rest = add_title(
        style,
        scene,
        inside,
        style.fit([name], inside.width, style.title),
        maze_facts(language, study)[1:],
    )
    rows, picture = _results(language, runs), None
    needed = round(1.1 * style.body.line) * len(rows)
    beside = rest.cut_left(rest.width - style.px(800), 3 * style.gap)
    above = rest.cut_bottom(needed, style.gap)
    pitches = [
        style.fitted(study.maze, room).pitch if min(room[2:]) > style.px(160) else 0
        for room, _ in (beside, above)
    ]
    if pitches[0] > pitches[1]:
        picture, rest = beside
    elif pitches[1]:
        picture, rest = rest.cut_top(style.fitted(study.maze, above[0]).height + 2, style.gap)
    table = Table(style, rest, rows)
    if not table.is_whole:
        return False
    if picture:
        playback = RoutePlayback(study.best(), style.palette, language)
        scene.views.append(
            style.view(playback, picture, lambda frame: Moment(0, route=grown(frame)))
        )

    @lru_cache(1)
    def shapes(share: float) -> list[Shape]:
        return list(table.shapes(share))

    scene.live.append(lambda frame: shapes(grown(frame)))
    return True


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


def _results(language: Language, runs: Sequence[Run]) -> Rows:
    won, weighted = winners(runs), runs[0].maze.weighted
    unit = "steps" if any(run.search.unit == "steps" for run in runs) else "explored"
    rows = [
        [
            _blank(),
            _heading(language, unit),
            _heading(language, "cost" if weighted else "moves"),
            _blank(),
        ]
    ]
    for run in runs:
        ink, measure = _ink(run), run.cost if weighted else run.moves
        name = Cell([solver_name(language, run.entry)], bold=run in won)
        count = Cell(
            [_count(language, run)], bar=run.search.steps if run.ranked else None, bar_ink=ink
        )
        rows.append(
            [
                name,
                count,
                _number(language, measure),
                Cell(verdict_forms(language, run), ink, bold=True),
            ]
        )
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
        cells, won = dict.fromkeys(entries, _blank()), winners(row)
        for run in row:
            forms = [
                f"{_count(language, run)} · {verdict}" for verdict in verdict_forms(language, run)
            ]
            cells[run.entry.identity] = Cell(forms, _ink(run), bold=run in won)
        rows.append([_maze_cell(style, study), *cells.values()])
    return rows


def _mazes_compared(style: Style, studies: Sequence[Study]) -> Rows:
    language = style.language
    rows = [[_blank(), _heading(language, "dead_ends"), _heading(language, "shortest_moves")]]
    for study in studies:
        dead_ends, moves = study.maze.dead_ends, study.fewest_moves()
        bars = (
            _number(language, dead_ends)._replace(bar=dead_ends),
            _number(language, moves)._replace(bar=moves, bar_ink="route"),
        )
        rows.append([_maze_cell(style, study), *bars])
    return rows


def _maze_cell(style: Style, study: Study) -> Cell:
    return Cell(
        [style.drawable(generator_name(style.language, study), style.language("maze.unnamed"))]
    )


def _heading(language: Language, key: str) -> Cell:
    return Cell(language.forms(f"column.{key}"), "muted")


def _blank() -> Cell:
    return Cell([""])


def _number(language: Language, value: float | None) -> Cell:
    return Cell(["–" if value is None else language.number(value)])


def _count(language: Language, run: Run) -> str:
    steps = run.search.steps
    return language.number(steps) if run.ranked else language(f"count.{run.search.unit}", n=steps)


def _ink(run: Run) -> str:
    return "good" if run.optimal else "warning"
