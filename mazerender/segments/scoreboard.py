"""The results on each maze; or, where no solver ran, the mazes compared."""

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.scoreboard import add_scoreboard
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.text import takeaways
from mazerender.text.results import alt_sentences
from mazerender.timeline.chapters import ChapterTitle
from mazerender.timeline.pace import Pace, Timing
from mazerender.trace.records import Records
from mazerender.trace.run import Run


class Scoreboard(Segment, frozen=True):
    kind = "scoreboard"
    several_mazes = True
    opens_a_film = True
    still_rank = 4
    still_layout = "scoreboard"

    algos: Solvers | None = None

    def runs(self, records: Records) -> list[list[Run]]:
        """For each maze. By default, of the solvers that its output shows, or else of all."""
        if self.algos:
            return [records.runs(name, self.algos) for name in self.maze_names]
        shown = [records.runs_among(name, records.programme.runs) for name in self.maze_names]
        return shown if any(shown) else [records.all_runs(name) for name in self.maze_names]

    def record(self, records: Records) -> None:
        self.runs(records)

    def shown_runs(self, records: Records) -> list[Run]:
        return [run for runs in self.runs(records) for run in runs] if self.algos else []

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=14)

    def chapter_title(self, records: Records, language: Language) -> ChapterTitle:
        return ChapterTitle(" ".join(self.title.split()) or self.short_title(records, language))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        results = zip(self.studies(records), self.runs(records), strict=True)
        return [text for study, runs in results for text in alt_sentences(language, study, runs)]

    def takeaway(self, records: Records, language: Language) -> list[str]:
        runs = self.runs(records)
        return takeaways.of_film(language, runs) if all(runs) else []

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        add_scoreboard(style, scene, box, self.studies(records), self.runs(records), pace)
