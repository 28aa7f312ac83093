"""One solver, large, and then a walk along its route."""

from collections.abc import Mapping
from typing import Self

from mazerender.errors import InputError
from mazerender.segments.race import Race
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec
from mazerender.text.names import searches_heading
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Records

_SECONDS = 13
_SECONDS_OF_A_FAILURE = 5


class CloseUp(Race, frozen=True):
    kind = "close-up"
    still_rank = 1

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        if len(self.algos or ()) != 1:
            raise InputError('a close-up shows one solver; name one, as in "astar"', "algos")
        return super().resolved(mazes)

    def timing(self, records: Records) -> Timing:
        (run,) = self.runs(records)
        has_route = run.cost is not None
        seconds = _SECONDS_OF_A_FAILURE if run.has_failed else _SECONDS
        return super().timing(records)._replace(seconds=seconds, walked=has_route)

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        """Return a heading that counts the solvers of the whole output, and not only this one."""
        solvers = {run.entry.identity for run in records.programme.runs}
        return searches_heading(language, len(solvers), mazes)
