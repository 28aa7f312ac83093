"""Enemies hunting a hero."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Self

import numpy as np

from mazerender import limits
from mazerender.frames.mazes.chasing import ChasePlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chart import Series, add_chart
from mazerender.frames.scenes.close_up import Counter, Sidebar, add_close_up
from mazerender.frames.scenes.headings import Clock, Panel, following
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.maze.grid import planned_grid
from mazerender.segments.segment import Played
from mazerender.spec.language import Language, capitalised
from mazerender.spec.tables import Enemies, MazeSpec, Speed, Ticks
from mazerender.timeline.pace import Pace, Timing
from mazerender.trace.chase import Chase
from mazerender.trace.records import Records

_STEPS_A_SECOND = 5


class ChaseSegment(Played, frozen=True):
    kind = "chase"
    needs_seed = True
    still_rank = 3
    still_layout = "chase"

    enemies: Enemies = 5
    enemy_speed: Speed = 0.8
    time_limit: Ticks | None = None

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        segment = super().resolved(mazes)
        if grid := planned_grid(mazes[segment.maze_names[0]]):
            limits.check_chase(grid.count)
        return segment

    def chase(self, records: Records) -> Chase:
        return records.chase(self.maze_names[0], self.enemies, self.enemy_speed, self.time_limit)

    def record(self, records: Records) -> None:
        self.chase(records)

    def timing(self, records: Records) -> Timing:
        steps = self.chase(records).steps
        seconds = min(60, max(10, math.ceil(steps / _STEPS_A_SECOND) + 4))
        return Timing(seconds, [steps], self.steps_per_frame, even=True)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        chase, facts = self.chase(records), ", ".join(self.facts(records, language))
        outcome = language(f"chase.{chase.outcome.replace(' ', '_')}", n=chase.steps)
        return [
            language("alt.maze", facts=facts),
            language("alt.chase", n=self.enemies, outcome=outcome),
        ]

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        maze = self.studies(records)[0].maze
        playback = ChasePlayback(maze, self.chase(records), style.palette, style.language)
        return [Panel(playback, following(clock, playback), style.language("chase.name"))]

    def takeaway(self, records: Records, language: Language) -> list[str]:
        chase = self.chase(records)
        return language.forms(f"takeaway.{chase.outcome.replace(' ', '_')}", n=chase.steps)

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        (panel,), chase, language = (
            self.panels(records, style, pace.moment),
            self.chase(records),
            style.language,
        )
        idea = language("chase.idea", n=len(chase.enemies), percent=language.percent(chase.speed))
        remarks = [language("chase.detours")] if chase.has_detour else []
        to_goal = chase.to_goal[chase.hero]
        counters = [
            Counter(language.forms("chase.moves"), lambda now: now.step),
            Counter(language.forms("chase.to_goal"), lambda now: to_goal[now.step]),
        ]
        chart = partial(
            add_chart,
            style,
            Series(language("chase.to_goal"), to_goal, "bar", np.arange(len(to_goal))),
            panel.moment,
        )
        add_close_up(style, scene, box, panel, Sidebar(capitalised(idea), remarks, counters, chart))
