"""What each segment of a storyboard shows: its mazes, and the records that it plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.progress import Progress
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.storyboard import Segment
from mazerender.trace.chase import Chase, chase
from mazerender.trace.study import Run, Study


@dataclass(frozen=True, eq=False)
class Act:
    segment: Segment
    studies: list[Study]
    runs: list[list[Run]]  # for each maze
    rivals: list[Run]  # beside a close-up: every solver that meets its maze
    chase: Chase | None = None

    @property
    def steps(self) -> int:
        """Of the longest record: all panels run on one clock."""
        if self.chase:
            return self.chase.steps
        if self.segment.kind == "generation":
            return max(study.carving.steps for study in self.studies if study.carving)
        if self.segment.kind in ("race", "close-up"):
            return max(run.search.steps for runs in self.runs for run in runs)
        return 0

    @property
    def label(self) -> str:
        """The chapter's name where there is little room."""
        kind = self.segment.kind
        if self.segment.title:
            return self.segment.title.partition(" · ")[0]
        if kind in ("race", "close-up") and len(self.runs[0]) == 1:
            return self.runs[0][0].title
        return "Side by side" if kind == "race" else kind.capitalize()

    @property
    def title(self) -> str:
        """The chapter's name, on one line."""
        general = self.segment.kind in ("title", "scoreboard") or len(self.studies) > 1
        title = self.label if general else f"{self.label} · {self.studies[0].label}"
        return " ".join((self.segment.title or title).split())


def cast(
    segments: Sequence[Segment], studies: Mapping[str, Study], progress: Progress
) -> list[Act]:
    """Run every solver and chase that the segments name, each once."""
    runs: dict[str, dict[tuple[str, int], Run]] = {name: {} for name in studies}

    def run(name: str, entry: Entry) -> Run:
        key = str(entry), id(entry.function)
        if key not in runs[name]:
            runs[name][key] = studies[name].run(entry, progress)
        return runs[name][key]

    acts = []
    for segment in segments:
        names = _maze_names(segment, studies)
        solvers = segment.algos or ()
        if segment.kind in ("race", "close-up"):
            solvers = solvers or Solvers.parse("all")
        elif segment.kind != "scoreboard":
            solvers = ()
        own = [[run(name, entry) for entry in solvers] for name in names]
        act = Act(segment, [studies[name] for name in names], own, [])
        if segment.kind == "chase":
            study = act.studies[0]
            rules = segment.enemies, segment.enemy_speed, segment.time_limit
            act = replace(act, chase=chase(study.maze, *rules, study.seed or 0, progress))
        acts.append(act)

    met = {id(studies[name]): list(ran.values())[: limits.PANELS] for name, ran in runs.items()}
    return [_with_results(act, [met[id(study)] for study in act.studies]) for act in acts]


def _with_results(act: Act, met: list[list[Run]]) -> Act:
    if act.segment.kind == "scoreboard" and not act.segment.algos:
        return replace(act, runs=met)
    return replace(act, rivals=met[0])


def _maze_names(segment: Segment, studies: Mapping[str, Study]) -> Sequence[str]:
    several = segment.kind in ("generation", "scoreboard")
    shown = [name for name, s in studies.items() if s.carving or segment.kind != "generation"]
    names = segment.maze_names or (shown or list(studies))[: None if several else 1]
    for name in names:
        if name not in studies:
            raise InputError(words.unknown("maze", name, studies))
        if segment.kind == "generation" and studies[name].carving is None:
            raise InputError(f"{name} was not generated here, so it has no generation to show")
    limits.check(len(names), limits.PANELS, "mazes in one segment", "name fewer")
    return names
