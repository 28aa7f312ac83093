"""The results on each maze; or, where no solver ran, the mazes compared."""

from mazerender import limits
from mazerender.frames.mazes.searching import RoutePlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import add_framed
from mazerender.frames.scenes.scoreboard import add_scoreboard
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.text.results import alt_sentences
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timing
from mazerender.trace.records import Records
from mazerender.trace.study import Run


class Scoreboard(Segment, frozen=True):
    kind = "scoreboard"
    several_mazes = True

    algos: Solvers | None = None

    def runs(self, records: Records) -> list[list[Run]]:
        """For each maze. By default, of the solvers that the other segments run."""
        if self.algos:
            return [records.runs(name, self.algos) for name in self.maze_names]
        return [records.all_runs(name)[: limits.PANELS] for name in self.maze_names]

    def record(self, records: Records) -> None:
        self.runs(records)

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=10, opens_well=True)

    def chapter_title(self, records: Records, language: Language) -> str:
        return " ".join(self.title.split()) or self.short_title(records, language)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        results = zip(self.studies(records), self.runs(records), strict=True)
        return [text for study, runs in results for text in alt_sentences(language, study, runs)]

    def draw(
        self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace, title: str
    ) -> None:
        studies, growing = self.studies(records), max(1, min(3 * pace.glow[-1], pace.frames // 4))

        def grown(frame: int) -> float:
            return 1 - (1 - min(1, (frame + 1) / growing)) ** 3

        def add_content(scene: Scene, box: Box) -> None:
            add_scoreboard(style, scene, box, studies, self.runs(records), grown)

        title = title or self.title or self.short_title(records, style.language)
        keys = RoutePlayback(studies[0].best(), style.palette, style.language).legend()
        add_framed(style, scene, box, title, self.caption, [], keys, add_content)
