"""Playing back a chase."""

from bisect import bisect_left

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import line_masks
from mazerender.frames.mazes.playback import Layer, LegendKey, Look, Playback, Status
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Shape
from mazerender.maze.graph import MazeGraph
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment
from mazerender.trace.chase import Chase, up_to


class ChasePlayback(Playback):
    def __init__(self, maze: MazeGraph, chase: Chase, palette: Palette, language: Language) -> None:
        super().__init__(maze, palette, language)
        self.chase, self.steps = chase, chase.steps
        self.ends_well = chase.outcome == "escaped"
        self._shades = self.palette.shaded(palette.explored, np.linspace(0, 1, chase.steps + 1))
        self._shown: tuple[tuple[Geometry, int, int], Look] | None = None

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        step, reached = moment.step, round(self._enemy_moves(moment))
        if not self._shown or self._shown[0] != (geometry, step, reached):
            fill = self._ground(geometry).copy()
            fill[self.chase.hero[: step + 1]] = self._shades[: step + 1]
            plans = line_masks(self.maze, *self._plans(step, reached))
            layers = [*self._fixed_layers(geometry), Layer("trail", self.palette["enemy"], plans)]
            self._shown = (geometry, step, reached), Look(fill, layers)
        return self._shown[1]

    def nearness(self, step: int) -> float:
        return self._near_the_goal(self.chase.hero[step])

    def _enemy_moves(self, moment: Moment) -> float:
        """An enemy slides through all of the time that its move takes, not only its last step."""
        now = (moment.step + moment.between) * self.chase.speed
        return self.chase.moves[-1] if moment.route else min(now, self.chase.moves[-1])

    def _plans(self, step: int, reached: int) -> list[Array]:
        """From the cell that each enemy is nearest to, which may be a move or more ahead."""
        chase = self.chase
        later = bisect_left(chase.moves, reached, lo=step)
        ways = (np.array(way[reached : chase.moves[later]], np.int32) for way in chase.enemies)
        plans = [
            np.append(way, route) for way, route in zip(ways, chase.routes(later), strict=True)
        ]
        # That later plan leads to where the hero will be.
        back = np.array(chase.hero[step:later][::-1], np.int32)
        return [up_to(np.append(plan, back), chase.hero[step]) for plan in plans]

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Shape]:
        chase, now = self.chase, moment.step + moment.between
        sprites = super().sprites(geometry, moment)[2:]  # the hero stands in for the start
        caught = moment.route and chase.outcome == "caught"
        hero = self._along(geometry, chase.hero, now)
        sprites += self._marker(geometry, "disc", hero, "start", 1.9 if caught else 1.2)
        hunted = self._enemy_moves(moment)
        for way in chase.enemies:
            sprites += self._marker(
                geometry, "triangle", self._along(geometry, way, hunted), "enemy", 1.2
            )
        return sprites

    def status(self, moment: Moment) -> Status:
        count, outcome = [self.language("chase.move", n=moment.step)], self.chase.outcome
        if not moment.route:
            return Status(count)
        verdict = [self.language.short(f"chase.{outcome.replace(' ', '_')}", n=self.steps)]
        return Status(count, verdict, "good" if outcome == "escaped" else "warning")

    def legend(self, geometry: Geometry, moment: Moment) -> list[LegendKey]:
        keys = [self._key("disc", "start", "hero"), *super().legend(geometry, moment)[1:]]
        keys.append(self._key("triangle", "enemy", "enemy"))
        if geometry.detailed:
            keys += [
                self._key("line", "enemy", "plan"),
                self._key("ramp", self.palette.explored[1::3], "tracks"),
            ]
        return keys
