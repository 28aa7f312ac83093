"""Playing back a chase."""

from bisect import bisect_left

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.playbacks.playback import Playback, Spot, Status, along
from mazerender.maze.space import Space
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment
from mazerender.trace.chase import Chase, up_to


class ChasePlayback(Playback):
    kind = "chase"

    def __init__(self, space: Space, chase: Chase) -> None:
        super().__init__(space)
        self.chase = chase
        self.steps = chase.steps
        self.ends_well = chase.outcome == "escaped"

    def hero(self, moment: Moment) -> Spot:
        """Return where the hero is at that moment."""
        return along(self.chase.hero, moment.step + moment.between)

    def enemies(self, moment: Moment) -> list[Spot]:
        """Return where each enemy is at that moment."""
        moves = self.enemy_moves(moment)
        return [along(way, moves) for way in self.chase.enemies]

    def enemy_moves(self, moment: Moment) -> float:
        """Return how many moves each enemy has made, with a fraction while it slides on."""
        in_all = self.chase.moves[-1]
        if moment.has_finished:
            return in_all
        time = moment.step + moment.between
        return min(time * self.chase.speed, in_all)

    def plans(self, step: int, enemy_moves: int) -> list[Array]:
        """Return each enemy's route to the hero, once it has made so many moves.

        A sliding enemy may be ahead of the step. Its plan is then that of a later step, which
        leads to where the hero will be, and from there back to where the hero is.
        """
        chase = self.chase
        later = bisect_left(chase.moves, enemy_moves, lo=step)  # the first step with so many moves
        back_to_hero = chase.hero[step:later][::-1]
        plans = []
        for way, route in zip(chase.enemies, chase.routes(later), strict=True):
            until_later = way[enemy_moves : chase.moves[later]]
            cells = np.concatenate([until_later, route, back_to_hero]).astype(np.int32)
            plans.append(up_to(cells, chase.hero[step]))
        return plans

    def nearness(self, step: int) -> float:
        return self._nearness_to_goal(self.chase.hero[step])

    def status(self, language: Language, moment: Moment) -> Status:
        counts = [language("chase.move", n=moment.step)]
        if not moment.has_finished:
            return Status(counts)
        verdict = [language.short(f"chase.{self.chase.phrase}", n=self.steps)]
        return Status(counts, verdict, "good" if self.ends_well else "warning")
