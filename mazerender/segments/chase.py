"""Enemies hunting a hero."""

import math
from collections.abc import Mapping
from typing import Self

from mazerender import limits
from mazerender.errors import InputError
from mazerender.frames.layout.blocks import Block
from mazerender.frames.playbacks.chasing import ChasePlayback
from mazerender.frames.scenes.close_up import close_up
from mazerender.frames.scenes.panel import Clock, Panel, following
from mazerender.frames.style import Style
from mazerender.maze.grid import planned_grid
from mazerender.segments.played import Played
from mazerender.spec import defaults
from mazerender.spec.language import Language, capitalised
from mazerender.spec.tables import Enemies, MazeSpec, Speed, Ticks
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.chase import Chase
from mazerender.trace.records import Records

_STEPS_A_SECOND = 5
_EXTRA_SECONDS = 4
_FEWEST_SECONDS = 10
_MOST_SECONDS = 60


class ChaseSegment(Played, frozen=True):
    kind = "chase"
    needs_seed = True
    still_rank = 3
    still_layout = "chase"

    enemies: Enemies = defaults.ENEMIES
    enemy_speed: Speed = defaults.ENEMY_SPEED
    time_limit: Ticks | None = None

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """Return a copy with the defaults filled in, unless the maze is too large for a chase."""
        segment = super().resolved(mazes)
        spec = mazes[segment.maze_names[0]]
        if spec.subject != "maze":
            raise InputError("a chase needs a grid of cells; use a maze")
        grid = planned_grid(spec)  # None if its size is not known yet
        if grid:
            limits.check_chase(grid.count)
        return segment

    def chase(self, records: Records) -> Chase:
        return records.chase(self.maze_names[0], self.enemies, self.enemy_speed, self.time_limit)

    def record(self, records: Records) -> None:
        self.chase(records)

    def timing(self, records: Records) -> Timing:
        """Return an even pace, in a chapter whose length grows with the chase, within bounds."""
        steps = self.chase(records).steps
        needed_seconds = math.ceil(steps / _STEPS_A_SECOND) + _EXTRA_SECONDS
        seconds = min(_MOST_SECONDS, max(_FEWEST_SECONDS, needed_seconds))
        return Timing(seconds, [steps], self.steps_per_frame, even=True)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        chase = self.chase(records)
        outcome = language(f"chase.{chase.phrase}", n=chase.steps)
        return [
            language("alt.maze", facts=", ".join(self.facts(records, language))),
            language("alt.chase", n=self.enemies, outcome=outcome),
        ]

    def records_played(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        playback = ChasePlayback(self.studies(records)[0].space, self.chase(records))
        return [Panel(playback, following(clock, playback), style.language("chase.name"))]

    def takeaway(self, records: Records, language: Language) -> list[str]:
        chase = self.chase(records)
        return language.forms(f"takeaway.{chase.phrase}", n=chase.steps)

    def remarks(self, records: Records, language: Language) -> list[str]:
        chase = self.chase(records)
        idea = language("chase.idea", n=len(chase.enemies), percent=language.percent(chase.speed))
        remarks = [capitalised(idea)]
        if chase.has_detour:
            remarks.append(language("chase.detours"))
        return remarks

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        (panel,) = self.film_panels(records, style, pace)
        return close_up(style, panel, counted=style.language.forms("chase.moves"))
