"""Solvers side by side, on one clock."""

from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.frames.mazes.labels import Labels
from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chart import Series
from mazerender.frames.scenes.close_up import Counter, Sidebar, add_close_up
from mazerender.frames.scenes.header import add_framed
from mazerender.frames.scenes.headings import Clock, Panel, following
from mazerender.frames.scenes.panels import add_panels
from mazerender.frames.scenes.standings import add_standings, standings_height
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.maze.grid import planned_grid
from mazerender.segments.segment import Played
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language, capitalised
from mazerender.spec.tables import MazeSpec
from mazerender.text.names import solver_name, solver_rule
from mazerender.text.results import alt_sentences
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timing
from mazerender.trace.records import Records
from mazerender.trace.study import Run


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

    def timing(self, records: Records) -> Timing:
        steps = max(run.search.steps for run in self.runs(records))
        return Timing(14, steps, self.steps_per_frame, routed=True)

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        return searches_heading(language, len(self.runs(records)), mazes)

    def short_title(self, records: Records, language: Language) -> str:
        first, *others = self.runs(records)
        return language("chapter.race") if others else solver_name(language, first.entry)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return alt_sentences(language, self.studies(records)[0], self.runs(records))

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        return [self._panel(run, style, clock) for run in self.runs(records)]

    def draw(
        self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace, title: str
    ) -> None:
        panels = self.panels(records, style, pace.moment)

        def add_content(scene: Scene, box: Box) -> None:
            if not panels[1:]:
                add_close_up(style, scene, box, panels[0], self._sidebar(records, style.language))
            elif spare := add_panels(
                style, scene, box, panels, standings_height(style, len(panels))
            ):
                add_standings(style, scene, spare, panels)

        title = title or self.title or self.heading(records, style.language)
        keys = [key for panel in panels for key in panel.playback.legend()]
        add_framed(
            style,
            scene,
            box,
            title,
            self.caption,
            self.facts(records, style.language),
            keys,
            add_content,
        )

    def _panel(self, run: Run, style: Style, clock: Clock) -> Panel:
        language, warns = style.language, run.search.may_overestimate
        labels = (
            Labels(run.search, style.typesetter, style.palette["text"]) if self.labels else None
        )
        playback = SearchPlayback(run, style.palette, language, style.glow, labels)
        note = solver_rule(language, run)
        if warns or labels:
            note = language("search.overestimates" if warns else f"labels.{run.search.goes_by}")
        name = solver_name(language, run.entry)
        return Panel(playback, following(clock, playback), name, note, warns, warns or self.labels)

    def _sidebar(self, records: Records, language: Language) -> Sidebar:
        (run,) = self.runs(records)
        search, given = run.search, run.entry.given
        frontier = language("column.frontier")
        counters = [
            Counter(language(f"column.{search.unit}"), lambda now: language.number(now.step)),
            Counter(frontier, lambda now: language.number(search.frontier_sizes[now.step])),
        ]
        remarks = []
        if given.keys() & {"g", "h"}:
            remarks.append(language("search.here", rule=solver_rule(language, run)))
        if search.from_goal is not None:
            remarks.append(language("search.second_front"))
        if given.get("jump"):
            remarks.append(language("search.jumps"))
        if self.labels:
            remarks.append(capitalised(language(f"labels.{search.goes_by}")) + ".")
        series = Series(language("chart.by_step", what=frontier), search.frontier_sizes, "frontier")
        idea, rivals = (
            language(f"solvers.{run.entry.phrase}.idea"),
            records.all_runs(self.maze_names[0]),
        )
        return Sidebar(idea, counters, series, " ".join(remarks), rivals, run)


def searches_heading(language: Language, solvers: int, mazes: int) -> str:
    return capitalised(
        language("heading.searches", n=solvers, mazes=language("heading.mazes", n=mazes))
    )
