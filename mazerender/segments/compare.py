"""The solvers over many mazes, as a chart or as a row for each maze and solver."""

import math
from collections.abc import Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from mazerender.errors import InputError
from mazerender.frames.film import Content
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.spreads import Group, add_spreads
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.segments.segment import Segment, SheetRow
from mazerender.spec.entries import Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec, Runs
from mazerender.text import surveys
from mazerender.text.names import maze_heading
from mazerender.timeline.chapters import ChapterTitle
from mazerender.timeline.pace import Pace, Timing
from mazerender.trace.records import Records
from mazerender.trace.survey import Tally, pooled

_COLUMNS = (
    "maze seed problem algorithm expanded peak_frontier moves cost optimal published counts scanned"
)
_MOST_ROWS = 14  # with their headings; past that, all kinds of maze share a solver's row


class Compare(Segment, frozen=True):
    kind = "compare"
    several_mazes = True
    opens_a_film = True
    still_rank = 6
    still_command = "compare"
    has_sheet = True

    algos: Solvers | None = None
    runs: Runs | None = None

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        segment = super().resolved(mazes)
        for spec in (mazes[name] for name in segment.maze_names):
            if not (spec.generator or spec.scenario or (spec.file and spec.terrain)):
                raise InputError(
                    f"{spec.name} is one maze; use solve, or give a generator or a scenario", "maze"
                )
        return replace(segment, algos=self.algos or Solvers.parse("all"))

    def surveys(self, records: Records) -> list[list[Tally]]:
        return [records.survey(name, self.algos or (), self.runs) for name in self.maze_names]

    def record(self, records: Records) -> None:
        self.surveys(records)

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=14)

    def chapter_title(self, records: Records, language: Language) -> ChapterTitle:
        count = sum(len(survey[0].trials) for survey in self.surveys(records))
        has_scenario = any(study.problems for study in self.studies(records))
        key = "chapter.problems" if has_scenario else "chapter.compare"
        return ChapterTitle(" ".join(self.title.split()) or language(key, n=count))

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        heading = self.chapter_title(records, language).text if title is None else title
        return super().content(records, language, heading)

    def facts(self, records: Records, language: Language) -> list[str]:
        seed = self.studies(records)[0].seed
        one, many = (language(key, seed=str(seed)) for key in ("maze.seed", "maze.seeds"))
        return [many if fact == one else fact for fact in super().facts(records, language)]

    def takeaway(self, records: Records, language: Language) -> list[str]:
        charted = [group.tallies for group in self._groups(records, language)]
        return surveys.conclusion(language, pooled(self.surveys(records)), charted)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return [surveys.described(language, tally) for tally in pooled(self.surveys(records))]

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        add_spreads(style, scene, box, self._groups(records, style.language))

    def _groups(self, records: Records, language: Language) -> list[Group]:
        each = self.surveys(records)
        if len(each) == 1 or len(each) * (1 + len(each[0])) > _MOST_ROWS:
            return [Group("", pooled(each))]
        names = [maze_heading(language, study) for study in self.studies(records)]
        return list(map(Group, names, each))

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        yield _COLUMNS.split()
        for study, survey in zip(self.studies(records), self.surveys(records), strict=True):
            for trials in zip(*(tally.trials for tally in survey), strict=True):
                for tally, trial in zip(survey, trials, strict=True):
                    number, expanded, peak, *lengths, optimal, only_reads = trial.tolist()
                    moves, cost, _, published, scanned = (
                        None if math.isnan(n) else n for n in lengths
                    )
                    yield [
                        study.name,
                        *((study.seed, number) if study.problems else (number, None)),
                        str(tally.entry),
                        expanded,
                        peak,
                        moves and int(moves),
                        cost,
                        None if cost is None else optimal,
                        published,
                        "reads" if only_reads else "expansions",
                        scanned and int(scanned),
                    ]
