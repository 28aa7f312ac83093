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
        total_moves = self.chase.moves[-1]
        if moment.has_finished:
            return total_moves
        time = moment.step + moment.between
        return min(time * self.chase.speed, total_moves)

    def plans(self, step: int, enemy_moves: int) -> list[Array]:
        """Return for each enemy the cells that lead from it to the hero, who is at `step`.

        An enemy that has made `enemy_moves` may be ahead of that step, since it slides between
        cells. Its plan then has three parts: its own moves up to a later step, the route that it
        plans at that step, and the hero's track from there back to where the hero is now.
        """
        chase = self.chase
        # `chase.moves` has, for each step, how many moves each enemy has made by then.
        later_step = bisect_left(chase.moves, enemy_moves, lo=step)
        back_to_hero = chase.hero[step:later_step][::-1]
        plans = []
        for enemy_track, route in zip(chase.enemies, chase.routes(later_step), strict=True):
            until_later_step = enemy_track[enemy_moves : chase.moves[later_step]]
            cells = np.concatenate([until_later_step, route, back_to_hero]).astype(np.int32)
            plans.append(up_to(cells, chase.hero[step]))
        return plans

    def of_cells(self, moment: Moment) -> Moment:
        return moment  # the enemies' plans change as they slide

    def heads(self) -> tuple[Array, Array]:
        return np.arange(self.steps + 1), np.asarray(self.chase.hero)

    def nearness(self, step: int) -> float:
        return self._nearness_to_goal(self.chase.hero[step])

    def status(self, language: Language, moment: Moment) -> Status:
        """Return what the chase's panel says: the move's number, and at the end the outcome."""
        counts = [language("chase.move", n=moment.step)]
        if not moment.has_finished:
            return Status(counts)
        verdict = [language.short(f"chase.{self.chase.phrase}", n=self.steps)]
        return Status(counts, verdict, "good" if self.ends_well else "warning")
