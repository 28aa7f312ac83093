"""The solvers over many mazes, as a chart or as a row for each maze and solver."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Self

from msgspec.structs import replace

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.film import Content
from mazerender.frames.layout.blocks import Block
from mazerender.frames.scenes.header import credited
from mazerender.frames.style import Style
from mazerender.segments.segment import Segment, SheetRow
from mazerender.spec import defaults
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec, Runs
from mazerender.text import surveys
from mazerender.text.names import maze_heading
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.problems import Problems
from mazerender.trace.records import Records
from mazerender.trace.study import Study
from mazerender.trace.survey import TRIAL, Group, Tally, pooled

_COLUMNS = (
    "maze seed problem algorithm expanded peak_frontier moves cost optimal published counts scanned"
    " lowest called_as judged_by error"
)
_MOST_CHART_ROWS = 14  # counting the headings


class Compare(Segment, frozen=True):
    kind = "compare"
    several_mazes = True
    most_solvers = limits.STUDENTS
    opens_a_film = True
    names_its_maze = False
    still_rank = 6
    still_command = "compare"
    has_sheet = True

    algos: Solvers | None = None
    runs: Runs | None = None

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """Return a copy with the defaults filled in. Refuse a maze that cannot be varied.

        A new seed varies a generated maze or the terrain on a file, and a scenario, a graph
        or a map has many problems.
        """
        segment = super().resolved(mazes)
        for name in segment.maze_names:
            spec = mazes[name]
            gives_many_mazes = (
                spec.generator or spec.scenario or spec.varies_by_ends or spec.terrain
            )
            if not gives_many_mazes:
                raise InputError(
                    f"{spec.name} is one maze; use solve, or give a generator or a scenario", "maze"
                )
        are_streets = {mazes[name].subject == "streets" for name in segment.maze_names}
        if len(are_streets) > 1:
            raise InputError("metres and costs share no scale; compare the maps apart", "maze")
        return replace(segment, algos=self.algos or Solvers.parse(defaults.SOLVERS))

    @property
    def needs_ends(self) -> bool:
        return False

    def surveys(self, records: Records) -> list[list[Tally]]:
        """Return a survey for each kind of maze. A survey is a list with each solver's tally."""
        return [records.survey(name, self.algos or (), self.runs) for name in self.maze_names]

    def record(self, records: Records) -> None:
        self.surveys(records)

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=14)

    def short_title(self, records: Records, language: Language) -> str:
        count = sum(_maze_count(survey) for survey in self.surveys(records))
        studies = self.studies(records)
        has_problems = any(study.problems or study.spec.varies_by_ends for study in studies)
        return language("chapter.problems" if has_problems else "chapter.compare", n=count)

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        """Return the chapter's content, with the chapter's own title if none is given."""
        heading = self.chapter_title(records, language).text if title is None else title
        return super().content(records, language, heading)

    def facts(self, records: Records, language: Language) -> list[str]:
        """Return the usual facts, but speak of many seeds where they name one."""
        seed = str(self.studies(records)[0].seed)
        one_seed = language("maze.seed", seed=seed)
        many_seeds = language("maze.seeds", seed=seed)
        facts = super().facts(records, language)
        if self.subject(records) != "streets":  # where one seed draws all the ends
            facts = [many_seeds if fact == one_seed else fact for fact in facts]
        generators = [study.generator for study in self.studies(records) if study.generator]
        if any(generator.settings.get("chosen") for generator in generators):  # no fair sample
            facts.insert(0, language("survey.chosen"))
        return facts

    def takeaway(self, records: Records, language: Language) -> list[str]:
        charted = [group.tallies for group in self._groups(records, language)]
        return surveys.conclusion(language, pooled(self.surveys(records)), charted)

    def alt_text(self, records: Records, language: Language) -> list[str]:
        return [surveys.described(language, tally) for tally in pooled(self.surveys(records))]

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        from mazerender.frames.scenes.spreads import spreads

        chart = spreads(style, self._groups(records, style.language))
        return credited(style, chart, self.studies(records))

    def _groups(self, records: Records, language: Language) -> list[Group]:
        """Return the chart's groups: one for each kind of maze if they fit, or else one."""
        all_surveys = self.surveys(records)
        rows_per_group = 1 + len(all_surveys[0])  # a heading, and a row for each solver
        if len(all_surveys) == 1 or len(all_surveys) * rows_per_group > _MOST_CHART_ROWS:
            return [Group("", pooled(all_surveys))]
        names = [maze_heading(language, study) for study in self.studies(records)]
        return [Group(name, tallies) for name, tallies in zip(names, all_surveys, strict=True)]

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        """Yield the CSV headings, and then a row for each solver on each maze of each kind."""
        yield _COLUMNS.split()
        for study, survey in zip(self.studies(records), self.surveys(records), strict=True):
            numbers = survey[0].trials["number"].tolist()
            for maze, seed_and_problem in enumerate(_seeds_and_problems(study, numbers)):
                for tally in survey:
                    yield [
                        study.name,
                        *seed_and_problem,
                        *_figures(tally.entry, tally.trials[maze]),
                    ]


def _maze_count(survey: list[Tally]) -> int:
    """Return how many mazes a survey has. Every solver has one trial on each."""
    return len(survey[0].trials)


def _figures_by_name(trial: Array) -> dict[str, Any]:
    """Return the fields of one trial as a dict, with None in place of NaN or an empty text."""
    fields = zip(TRIAL.names or (), trial.tolist(), strict=True)
    return {name: None if _is_missing(value) else value for name, value in fields}


def _is_missing(value: float | str) -> bool:
    return not value if isinstance(value, str) else math.isnan(value)


def _seeds_and_problems(study: Study, numbers: list[int]) -> list[SheetRow]:
    """Return the seed and the problem that each trial's number stands for."""
    if study.spec.varies_by_ends:
        problems = Problems(study)
        return [(study.seed, problems.name(number)) for number in numbers]
    if study.problems:  # those of a scenario
        return [(study.seed, number) for number in numbers]
    return [(number, None) for number in numbers]


def _figures(solver: Entry, trial: Array) -> SheetRow:
    """Return one solver's part of a CSV row, in the order of `_COLUMNS`."""
    figures = _figures_by_name(trial)
    return [
        str(solver),
        _int_or_none(figures["expanded"]),
        _int_or_none(figures["peak_frontier"]),
        _int_or_none(figures["moves"]),
        figures["cost"],
        None if figures["optimal"] is None else bool(figures["optimal"]),
        figures["published"],
        None if figures["counts"] == "nothing" else figures["counts"],
        _int_or_none(figures["scanned"]),
        figures["lowest"],
        figures["called_as"],
        figures["judged_by"],
        figures["error"],
    ]


def _int_or_none(number: float | None) -> int | None:
    return None if number is None else int(number)
