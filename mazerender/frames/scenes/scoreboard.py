"""The closing scoreboard: solvers compared on each maze, or the mazes compared."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from mazerender.frames.mazes.searching import RoutePlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.panels import tiles
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.table import Row, Table, run_rows
from mazerender.frames.shapes import Box, Shape
from mazerender.text.names import generator_name, maze_facts, maze_heading
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Run, Study

Growth = Callable[[int], float]
"""How far the bars have grown at a frame."""


def add_scoreboard(
    style: Style,
    scene: Scene,
    box: Box,
    studies: Sequence[Study],
    runs: Sequence[Sequence[Run]],
    grown: Growth,
) -> None:
    language = style.language
    if not all(runs):
        rows = [
            Row(
                style.drawable(generator_name(language, s), language("maze.unnamed")),
                (s.maze.dead_ends, s.fewest_moves()),
            )
            for s in studies
        ]
        scene.fixed.append(style.card(box))
        table = Table(
            style,
            box.inset(style.px(36), style.px(20)),
            [language("column.dead_ends"), language("column.shortest_moves")],
            rows,
            32,
        )
        _add_table(scene, table, len(rows), grown)
        return
    count, least = len(studies), style.px(34) * (max(map(len, runs)) + 3)
    grids = [
        tiles(box, columns, -(-count // columns), style.gap) for columns in range(1, count + 1)
    ]
    cards = max(grids, key=lambda grid: min(grid[0].width / style.px(520), grid[0].height / least))
    for study, results, card in zip(studies, runs, cards, strict=False):
        _add_card(style, scene, card, study, results, grown)


def _add_card(
    style: Style, scene: Scene, card: Box, study: Study, runs: Sequence[Run], grown: Growth
) -> None:
    big, small = style.font(34, bold=True), style.font(22)
    top, rest = card.inset(style.px(28), style.px(14)).cut_top(big.line, style.gap)
    title = style.fit(
        [style.drawable(maze_heading(style.language, study), style.language("maze.unnamed"))],
        top.width,
        big,
    )
    room = top.width - style.width(title, big) - 2 * style.gap
    facts = style.shortenings(maze_facts(style.language, study))
    scene.fixed += [
        style.card(card),
        style.text(title, top, big, "text"),
        style.text(style.fit([*facts, ""], room, small), top, small, "muted", 2, big),
    ]
    picture, needed = None, style.px(54) * (len(runs) + 1)
    if rest.width > max(1.6 * rest.height, style.px(1200)):
        picture, rest = rest.cut_left(rest.width * 2 // 5, 3 * style.gap)
        rest = rest.inset(0, max(0, rest.height - needed * 3 // 2) // 2)
    elif rest.height - needed > style.px(200):
        fitted = style.fitted(study.maze, rest._replace(height=rest.height - needed))
        picture, rest = rest.cut_top(fitted.height + 4, style.gap)
    if picture:
        playback = RoutePlayback(study.best(), style.palette, style.language)
        scene.views.append(
            style.view(playback, picture, lambda frame: Moment(0, route=grown(frame)))
        )
    _add_table(
        scene, Table(style, rest, *run_rows(style.language, runs), size=29), len(runs), grown
    )


def _add_table(scene: Scene, table: Table, rows: int, grown: Growth) -> None:
    @lru_cache(1)
    def results(share: float) -> list[Shape]:
        return [shape for index in range(rows) for shape in table.results(index, share)]

    if table.fits:
        scene.fixed += [*table.headings(), *map(table.name, range(rows))]
        scene.live.append(lambda frame: results(grown(frame)))
