"""The look of a chase."""

from functools import lru_cache

import numpy as np

from mazerender.frames.legend_keys import LegendKey, key_of_shades
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import MOVER_SIZE, Look, Paintwork
from mazerender.frames.mazes.parts import Layer, line_masks
from mazerender.frames.mazes.pins import Pin
from mazerender.frames.playbacks.chasing import ChasePlayback
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment

_CAUGHT_SIZE = 1.9  # of the hero, so that it shows round the enemy that stands on it


class ChaseLook(Look):
    playback: ChasePlayback

    def __init__(self, playback: ChasePlayback, geometry: Geometry, style: Style) -> None:
        super().__init__(playback, geometry, style)
        shades = np.linspace(0, 1, playback.steps + 1)
        self._track_inks = self.palette.shaded(self.palette.explored, shades)
        # The markers slide in every frame, but the cells change only now and then.
        self._latest_paintwork = lru_cache(1)(self._paintwork)

    def paintwork(self, moment: Moment) -> Paintwork:
        enemy_moves = round(self.playback.enemy_moves(moment))
        return self._latest_paintwork(moment.step, enemy_moves)

    def pins(self, moment: Moment) -> list[Pin]:
        """Return the goals, the hero, and on top the enemies."""
        playback = self.playback
        is_caught = moment.has_finished and playback.chase.outcome == "caught"
        hero_size = _CAUGHT_SIZE if is_caught else MOVER_SIZE
        hero = Pin("disc", playback.hero(moment), "start", hero_size)
        enemies = [Pin("triangle", spot, "enemy", MOVER_SIZE) for spot in playback.enemies(moment)]
        return [*self._goal_pins, hero, *enemies]

    def legend(self, moment: Moment) -> list[LegendKey]:
        keys = [
            self._key("disc", "start", "hero"),
            self._key("diamond", "goal", "goal"),
            self._key("triangle", "enemy", "enemy"),
            *self._terrain_keys,
        ]
        if self.geometry.detailed:  # plans and tracks need cells that are drawn one by one
            keys += [self._key("line", "enemy", "plan"), key_of_shades(self.style, "tracks")]
        return keys

    def _paintwork(self, step: int, enemy_moves: int) -> Paintwork:
        """Return the maze with the hero's tracks as colours, and the enemies' plans as lines."""
        fill = self._ground.copy()
        visited_cells = self.playback.chase.hero[: step + 1]
        fill[visited_cells] = self._track_inks[: step + 1]
        masks = line_masks(self.maze, *self.playback.plans(step, enemy_moves))
        plans = Layer("trail", self.palette["enemy"], masks)
        return Paintwork(fill, [*self._fixed_layers, plans])
