"""The results on each maze; or, where no solver ran, the mazes compared."""

from mazerender.frames.layout.blocks import Block
from mazerender.frames.style import Style
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.text import takeaways
from mazerender.text.results import alt_sentences
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Records
from mazerender.trace.run import Run


class Scoreboard(Segment, frozen=True):
    kind = "scoreboard"
    several_mazes = True
    opens_a_film = True
    names_its_maze = False
    still_rank = 4
    still_layout = "scoreboard"

    algos: Solvers | None = None

    def runs(self, records: Records) -> list[list[Run]]:
        """Return a list of runs for each maze.

        They are the runs of `algos`. Without those, they are the runs that the output shows
        elsewhere, and if it shows none, all that were recorded.
        """
        if self.algos:
            return [records.runs(name, self.algos) for name in self.maze_names]
        shown = [records.runs_among(name, records.programme.runs) for name in self.maze_names]
        if any(shown):
            return shown
        return [records.all_runs(name) for name in self.maze_names]

    def record(self, records: Records) -> None:
        self.runs(records)

    def shown_runs(self, records: Records) -> list[Run]:
        """Return the runs of its own solvers. Without any, it only repeats what others show."""
        if not self.algos:
            return []
        return [run for runs in self.runs(records) for run in runs]

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=14)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        sentences = []
        for study, runs in zip(self.studies(records), self.runs(records), strict=True):
            sentences += alt_sentences(language, study, runs)
        return sentences

    def takeaway(self, records: Records, language: Language) -> list[str]:
        runs_by_maze = self.runs(records)
        every_maze_has_runs = all(runs_by_maze)
        return takeaways.of_film(language, runs_by_maze) if every_maze_has_runs else []

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        from mazerender.frames.scenes.scoreboard import scoreboard

        return scoreboard(style, self.studies(records), self.runs(records), pace)
