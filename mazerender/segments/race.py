"""Solvers side by side, on one clock."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.frames.layout.blocks import Block
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.scenes.close_up import close_up
from mazerender.frames.scenes.panel import Clock, Panel, following
from mazerender.frames.scenes.panels import panels_block
from mazerender.frames.style import Style
from mazerender.maze.grid import planned_grid
from mazerender.segments.played import Played
from mazerender.spec import defaults
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec
from mazerender.text import estimates, takeaways
from mazerender.text.names import searches_heading, solver_name, solver_rule
from mazerender.text.remarks import on_numbers, remarks_on
from mazerender.text.results import alt_sentences, terrain_sentence
from mazerender.timeline.cues import Script
from mazerender.timeline.pace import Moment, Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.contest import contest_winners, unit_among
from mazerender.trace.records import Records
from mazerender.trace.run import Run

_SECONDS = 16
# The phrase above a lone solver's count, by the unit of its steps.
_COUNTED = {"explored": "standings.cells", "steps": "standings.steps", "read": "column.read"}


class Race(Played, frozen=True):
    kind = "race"
    still_rank = 0

    algos: Solvers | None = None
    labels: bool = False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        segment = super().resolved(mazes)
        return replace(segment, algos=self.algos or Solvers.parse(defaults.SOLVERS))

    @property
    def suits_a_camera(self) -> bool:
        return len(self.algos or ()) == 1

    def check_framing(self, mazes: Mapping[str, MazeSpec]) -> None:
        """Refuse labels on too many cells, before the maze is made."""
        grid = planned_grid(mazes[self.maze_names[0]])  # None if its size is not known yet
        if self.labels and grid and not self.view:
            remedy = "use about --size 5x3, or show a part with --view"
            limits.check(grid.count, limits.LABEL_CELLS, "cells with --labels", remedy)

    def runs(self, records: Records) -> list[Run]:
        return records.runs(self.maze_names[0], self.algos or ())

    def record(self, records: Records) -> None:
        self.runs(records)

    def shown_runs(self, records: Records) -> list[Run]:
        return self.runs(records)

    def timing(self, records: Records) -> Timing:
        steps = [run.search.steps for run in self.runs(records) if not run.has_failed]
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

    def records_played(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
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
        panels = self.film_panels(records, style, pace)
        if len(panels) > 1:
            return panels_block(style, panels, standings=True)
        (run,) = self.runs(records)
        return close_up(style, panels[0], counted=style.language.forms(_COUNTED[run.search.unit]))

    def script(self, records: Records, language: Language) -> Script:
        """Return what the chapter says. The first search of a maze introduces its terrain."""
        script = super().script(records, language)
        if self.suits_a_camera and self.camera == "follow":
            script = script._replace(on_numbers=on_numbers(language, self.runs(records)[0]))
        if records.runs_among(self.maze_names[0], records.programme.earlier):
            return script
        space = self.studies(records)[0].space
        return script._replace(introduction=terrain_sentence(language, space))

    def remarks(self, records: Records, language: Language) -> list[str]:
        runs = self.runs(records)
        return remarks_on(language, runs[0]) if len(runs) == 1 else []

    def _earlier_rivals(self, records: Records) -> list[Run]:
        """Return the other searches on its maze whose results the viewer has already seen."""
        earlier = records.runs_among(self.maze_names[0], records.programme.earlier)
        return [run for run in earlier if run not in self.runs(records)]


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
