"""Playing back a chase."""

import numpy as np

from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import line_masks
from mazerender.frames.mazes.playback import Layer, LegendKey, Look, Playback, Status
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Icon
from mazerender.maze.graph import MazeGraph
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment
from mazerender.trace.chase import Chase


class ChasePlayback(Playback):
    def __init__(self, maze: MazeGraph, chase: Chase, palette: Palette, language: Language) -> None:
        super().__init__(maze, palette, language)
        self.chase, self.steps = chase, chase.steps
        self._shades = self._shaded(palette.explored, np.linspace(0, 1, chase.steps + 1))
        self._shown: tuple[tuple[Geometry, int], Look] | None = None

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        step = moment.step
        if not self._shown or self._shown[0] != (geometry, step):
            fill = self._ground(geometry).copy()
            fill[self.chase.hero[: step + 1]] = self._shades[: step + 1]
            plans = line_masks(self.maze, *self.chase.routes(step))
            layers = [*self._fixed_layers(geometry), Layer("trail", self.palette["enemy"], plans)]
            self._shown = (geometry, step), Look(fill, layers)
        return self._shown[1]

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Icon]:
        chase, now = self.chase, moment.step + moment.between
        sprites = super().sprites(geometry, moment)[2:]  # the hero stands in for the start
        caught = moment.route and chase.outcome == "caught"
        hero = self._along(geometry, chase.hero, now)
        sprites += self._marker(geometry, "disc", hero, "start", 1.9 if caught else 1.2)
        # An enemy slides through all of the time that its move takes, not only the last step of it.
        hunted = chase.moves[-1] if moment.route else min(now * chase.speed, chase.moves[-1])
        for way in chase.enemies:
            sprites += self._marker(
                geometry, "triangle", self._along(geometry, way, hunted), "enemy", 1.2
            )
        return sprites

    def status(self, moment: Moment) -> Status:
        if not moment.route:
            move = self.language("chase.move", n=moment.step)
            return Status((move, move, move, move))
        outcome = self.chase.outcome
        forms = self.language.forms(f"chase.{outcome.replace(' ', '_')}", n=self.steps)
        wordings = forms[0], forms[0], forms[-1], forms[-1]
        return Status(wordings, "good" if outcome == "escaped" else "warning", final=True)

    def legend(self) -> list[LegendKey]:
        return [
            self._key("disc", "start", "hero"),
            *super().legend()[1:],
            self._key("triangle", "enemy", "enemy"),
            self._key("line", "enemy", "plan"),
            self._key("ramp", self.palette.explored[1::3], "tracks"),
        ]
