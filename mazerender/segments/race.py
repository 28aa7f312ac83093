"""Solvers side by side, on one clock."""

from collections.abc import Mapping
from functools import partial
from typing import Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.frames.mazes.labels import Labels
from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.close_up import Counter, Sidebar, add_close_up
from mazerender.frames.scenes.frontier_head import add_frontier_head
from mazerender.frames.scenes.headings import Clock, Panel, following
from mazerender.frames.scenes.panels import add_panels
from mazerender.frames.scenes.standings import standings
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.maze.graph import grid_maze
from mazerender.maze.grid import planned_grid
from mazerender.segments.segment import Played
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec
from mazerender.text import takeaways
from mazerender.text.names import cell_place, searches_heading, solver_name, solver_rule
from mazerender.text.results import alt_sentences, cost_places
from mazerender.timeline.pace import Moment, Pace, Timing
from mazerender.trace.contest import common_unit, contends, contest_winners
from mazerender.trace.records import Records
from mazerender.trace.run import Run


class Race(Played, frozen=True):
    kind = "race"
    still_rank = 0

    algos: Solvers | None = None
    labels: bool = False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        segment = super().resolved(mazes)
        if self.labels and (grid := planned_grid(mazes[segment.maze_names[0]])):
            limits.check(
                grid.count, limits.LABEL_CELLS, "cells with --labels", "use about --size 5x3"
            )
        return replace(segment, algos=self.algos or Solvers.parse("all"))

    def runs(self, records: Records) -> list[Run]:
        return records.runs(self.maze_names[0], self.algos or ())

    def record(self, records: Records) -> None:
        self.runs(records)

    def shown_runs(self, records: Records) -> list[Run]:
        return self.runs(records)

    def timing(self, records: Records) -> Timing:
        return Timing(
            16, [run.search.steps for run in self.runs(records)], self.steps_per_frame, routed=True
        )

    def takeaway(self, records: Records, language: Language) -> list[str]:
        first, *others = self.runs(records)
        if others:
            return takeaways.of_race(language, [first, *others])
        return takeaways.of_close_up(language, first, self._rivals(records))

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        return searches_heading(language, len(self.runs(records)), mazes)

    def short_title(self, records: Records, language: Language) -> str:
        first, *others = self.runs(records)
        return language("chapter.race") if others else solver_name(language, first.entry)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return alt_sentences(language, self.studies(records)[0], self.runs(records))

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        runs = self.runs(records)
        won, unit = contest_winners(runs), common_unit(runs)
        return [
            _panel(run, style, clock, self.labels, unit)._replace(wins=run in won) for run in runs
        ]

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        first, *others = self.panels(records, style, pace.moment)
        if others:
            add_panels(style, scene, box, [first, *others], standings=True)
        else:
            add_close_up(style, scene, box, first, self._sidebar(records, style, first, pace))

    def _rivals(self, records: Records) -> list[Run]:
        """The other searches on its maze whose results the viewer has already seen."""
        earlier = records.runs_among(self.maze_names[0], records.programme.earlier)
        return [run for run in earlier if run not in self.runs(records)]

    def _sidebar(self, records: Records, style: Style, panel: Panel, pace: Pace) -> Sidebar:
        (run,), language = self.runs(records), style.language
        counters, remarks = _counters(language, run), _remarks(language, run)

        def add_rivals(scene: Scene, box: Box) -> None:
            rivals = [_panel(other, style, _finished, False) for other in self._rivals(records)]
            later = standings(style, box, [*rivals, panel], marked=[panel]) if rivals else None
            add_frontier_head(style, scene, box, panel, run, round(pace.steps[1]), later)

        idea = language(f"solvers.{run.entry.phrase if contends(run) else 'reading'}.idea")
        return Sidebar(idea, remarks, counters, add_rivals)


def _counters(language: Language, run: Run) -> list[Counter]:
    search = run.search
    steps = Counter(language.forms(f"column.{search.unit}"), lambda now: now.step)
    if search.counts == "reads":
        return [steps]
    if search.rounds:
        limit = Counter(
            language.forms("column.limit"),
            lambda now: search.limit_at(now.step) or 0,
            cost_places(grid_maze(run.space, "a picture")),
        )
        return [steps, limit]
    name, counts = (
        ("scanned", search.scan.counts) if search.scan else ("frontier", search.frontier_sizes)
    )
    return [steps, Counter(language.forms(f"column.{name}"), lambda now: counts[now.step])]


def _remarks(language: Language, run: Run) -> list[str]:
    """The most telling first."""
    search, remarks = run.search, []
    decimal = partial(
        language.decimal, places=max(2, cost_places(grid_maze(run.space, "a picture")))
    )
    if too_high := run.overestimate:
        h, cost = decimal(too_high.estimate), decimal(too_high.true_cost)
        remarks.append(
            language("search.too_high", cell=cell_place(run, too_high.cell), h=h, cost=cost)
        )
    if move := run.inconsistency:
        cell, to = cell_place(run, move.cell), cell_place(run, move.to)
        drop, cost = decimal(move.drop), decimal(move.cost)
        remarks.append(language("search.too_steep", cell=cell, to=to, drop=drop, cost=cost))
    if run.entry.given.keys() & {"g", "h"}:
        remarks.append(language("search.here", rule=solver_rule(language, run)))
    if search.reopened is not None:
        remarks.append(language("search.reopens"))
    if search.from_goal is not None:
        remarks.append(language("search.second_front"))
    if search.scan:
        remarks.append(language("search.jumps"))
    if not (remarks or run.entry.is_own or search.flaw):
        remarks.append(language(f"solvers.{run.entry.name}.use"))
    return remarks


def _finished(steps: int, frame: int) -> Moment:
    return Moment(steps, route=1)


def _panel(run: Run, style: Style, clock: Clock, labelled: bool, unit: str = "") -> Panel:
    language, warns = style.language, run.search.flaw is not None
    labels = Labels(run, style.typesetter, style.palette["text"]) if labelled else None
    playback = SearchPlayback(run, style.palette, language, style.glow, labels, unit)
    note = (
        language.forms(f"search.{run.search.flaw}" if warns else f"labels.{run.search.goes_by}")
        if warns or labels
        else []
    )
    note = note or list(playback.status(Moment(playback.steps)).note)
    name, rule = solver_name(language, run.entry), solver_rule(language, run)
    return Panel(playback, following(clock, playback), name, rule, note, warns)
