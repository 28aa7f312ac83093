"""Solvers side by side, on one clock."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.frames.layout.blocks import Block
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.scenes.close_up import Readout, Sidebar, close_up
from mazerender.frames.scenes.frontier_head import Opening
from mazerender.frames.scenes.panel import Clock, Panel, following
from mazerender.frames.scenes.panels import panels_block
from mazerender.frames.scenes.standings import standings
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.maze.grid import planned_grid
from mazerender.segments.segment import Played
from mazerender.spec import defaults
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec
from mazerender.text import estimates, takeaways
from mazerender.text.names import searches_heading, solver_name, solver_rule
from mazerender.text.results import alt_sentences, cost_places
from mazerender.timeline.pace import Moment, Pace, Timing
from mazerender.trace.contest import contest_winners, unit_among
from mazerender.trace.records import Records
from mazerender.trace.run import Run

_SECONDS = 16


class Race(Played, frozen=True):
    kind = "race"
    still_rank = 0

    algos: Solvers | None = None
    labels: bool = False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """Return a copy with the defaults filled in, unless it has too many cells to label."""
        segment = super().resolved(mazes)
        grid = planned_grid(mazes[segment.maze_names[0]])  # None if its size is not known yet
        if self.labels and grid:
            limits.check(
                grid.count, limits.LABEL_CELLS, "cells with --labels", "use about --size 5x3"
            )
        return replace(segment, algos=self.algos or Solvers.parse(defaults.SOLVERS))

    def runs(self, records: Records) -> list[Run]:
        return records.runs(self.maze_names[0], self.algos or ())

    def record(self, records: Records) -> None:
        self.runs(records)

    def shown_runs(self, records: Records) -> list[Run]:
        return self.runs(records)

    def timing(self, records: Records) -> Timing:
        steps = [run.search.steps for run in self.runs(records)]
        return Timing(_SECONDS, steps, self.steps_per_frame, routed=True)

    def takeaway(self, records: Records, language: Language) -> list[str]:
        runs = self.runs(records)
        if len(runs) > 1:
            return takeaways.of_race(language, runs)
        return takeaways.of_close_up(language, runs[0], self._earlier_rivals(records))

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        return searches_heading(language, len(self.runs(records)), mazes)

    def short_title(self, records: Records, language: Language) -> str:
        runs = self.runs(records)
        return language("chapter.race") if len(runs) > 1 else solver_name(language, runs[0].entry)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return alt_sentences(language, self.studies(records)[0], self.runs(records))

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        """Return a panel for each solver's run, with the winners marked."""
        runs = self.runs(records)
        winners = contest_winners(runs)
        panels = []
        for run in runs:
            playback = SearchPlayback(run, unit_among(run, runs), self.labels)
            panel = _panel(style.language, playback, clock)
            panels.append(panel._replace(wins=run in winners))
        return panels

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        """Return the panels side by side with standings, or a lone solver large with a sidebar."""
        panels = self.panels(records, style, pace.moment)
        if len(panels) > 1:
            return panels_block(style, panels, standings=True)
        return close_up(style, panels[0], self._sidebar(records, style, panels[0], pace))

    def _earlier_rivals(self, records: Records) -> list[Run]:
        """Return the other searches on its maze whose results the viewer has already seen."""
        earlier = records.runs_among(self.maze_names[0], records.programme.earlier)
        return [run for run in earlier if run not in self.runs(records)]

    def _sidebar(self, records: Records, style: Style, panel: Panel, pace: Pace) -> Sidebar:
        """Return the sidebar of a single solver, which ranks it among those shown earlier."""
        (run,) = self.runs(records)
        language = style.language
        rival_panels = [
            _panel(language, SearchPlayback(rival), _finished_clock)
            for rival in self._earlier_rivals(records)
        ]

        def among_rivals(room: Extent) -> Block | None:
            if not rival_panels:
                return None
            return standings(style, [*rival_panels, panel], room, marked=[panel])

        # A user's solver of plain grids shows only the cells that it reads, and is described so.
        solver_key = "reading" if run.search.unit == "read" else run.entry.phrase
        return Sidebar(
            idea=language(f"solvers.{solver_key}.idea"),
            remarks=_remarks(language, run),
            readouts=_readouts(language, run),
            rest=among_rivals,
            opening=Opening(run, steps=pace.opening_steps),
        )


def _readouts(language: Language, run: Run) -> list[Readout]:
    """Return the sidebar's counters: the steps, and a second figure that suits the solver."""
    steps = Readout(language.forms(f"column.{run.search.unit}"), lambda now: now.step)
    if run.search.unit == "read":  # it shows only the cells that it reads, and no frontier
        return [steps]
    return [steps, _second_readout(language, run)]


def _second_readout(language: Language, run: Run) -> Readout:
    """Return a counter of the round's limit, the cells scanned, or the frontier's size."""
    search = run.search
    if search.rounds:  # it deepens
        label = language.forms("column.limit")
        return Readout(label, lambda now: search.limit_at(now.step) or 0, cost_places(run.space))
    if search.scan:  # it jumps
        label = language.forms("column.scanned")
        count_by_step = search.scan.counts
    else:
        label = language.forms("column.frontier")
        count_by_step = search.frontier_sizes
    return Readout(label, lambda now: count_by_step[now.step])


def _remarks(language: Language, run: Run) -> list[str]:
    """Return what the sidebar says of a run, the most telling first.

    If nothing about a built-in solver's run is unusual, the one remark says what it is used for.
    """
    search = run.search
    remarks = estimates.worst_fault(language, run)
    has_own_weights = "g" in run.entry.given or "h" in run.entry.given
    if has_own_weights:
        remarks.append(language("search.here", rule=solver_rule(language, run)))
    if search.reopened is not None:
        remarks.append(language("search.reopens"))
    if search.from_goal is not None:
        remarks.append(language("search.second_front"))
    if search.scan:
        remarks.append(language("search.jumps"))
    if not remarks and not run.entry.is_own and not search.flaw:
        remarks.append(language(f"solvers.{run.entry.name}.use"))
    return remarks


def _finished_clock(steps: int, frame: int) -> Moment:
    """Act as the clock of a search that is over: give its last moment at every frame."""
    return Moment.at_end(steps)


def _panel(language: Language, playback: SearchPlayback, clock: Clock) -> Panel:
    return Panel(
        playback,
        following(clock, playback),
        name=solver_name(language, playback.run.entry),
        rule=solver_rule(language, playback.run),
        note=_note(language, playback),
        warns=bool(estimates.warning(language, playback.run)),
    )


def _note(language: Language, playback: SearchPlayback) -> Sequence[str]:
    """Return a panel's note: a warning about h, what its labels mean, or its final status."""
    search = playback.search
    if warning := estimates.warning(language, playback.run):
        return warning
    if playback.labelled:
        return language.forms(f"labels.{search.goes_by}")
    return playback.status(language, Moment(playback.steps)).note
