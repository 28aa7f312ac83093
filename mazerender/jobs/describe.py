"""A picture in words: alt text, the command that makes it again, and tables of results."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from mazerender import words
from mazerender.files.encoding import ResultTable
from mazerender.spec.entries import Entry
from mazerender.spec.storyboard import Output
from mazerender.spec.values import Instant, as_text
from mazerender.timeline.cast import Act
from mazerender.trace.study import Run, Study

_FILE_OPTIONS = {"maze", "mask", "scenario", "theme", "font"}


def alt_text(acts: Sequence[Act], at: Sequence[Instant] = ()) -> str:
    sentences = list(dict.fromkeys(s for act in _telling(acts) for s in _sentences(act)))
    if at and list(map(str, at)) != ["end"]:
        moments = ", ".join(str(i) if i.percent else f"step {i}" for i in at)
        sentences.append(f"Shown at {moments}; the results are the final ones.")
    return " ".join(sentences)


def _telling(acts: Sequence[Act]) -> Sequence[Act]:
    return [act for act in acts if act.chase or any(act.runs)] or acts


def _sentences(act: Act) -> Iterator[str]:
    for study, runs in zip(act.studies, act.runs, strict=True):
        maze = f"A maze, {', '.join(study.facts)}"
        if act.chase:
            enemies = words.count(len(act.chase.enemies), "enemy", "enemies")
            yield f"{maze}. A hero hunted by {enemies}: {act.chase.outcome} at move {act.steps}."
        elif not runs:
            yield f"{maze}, with {words.count(study.maze.dead_ends, 'dead end')}."
        else:
            yield f"{maze}."
        for run in runs:
            found = f"{run.length}, {run.verdict}" if run.length else run.verdict
            yield f"{run.title}: {found}, after {words.count(run.search.steps, 'step')}."


def remake_command(acts: Sequence[Act], output: Output) -> str:
    """The `snapshot` command of a still. Files are named without their folders."""
    segment, studies = acts[0].segment, [study for act in acts for study in act.studies]
    options: dict[str, Any] = {
        **studies[0].recipe,
        "generator": list(dict.fromkeys(str(s.generator) for s in studies if s.generator)),
        "algos": [_without_folder(run.entry) for run in acts[0].runs[0]],
        "layout": "generation" * (segment.kind == "generation"),
        "labels": segment.labels,
        "title": output.title or segment.title,
        "caption": segment.caption,
        "resolution": output.resolution and "{}x{}".format(*output.resolution),
        "scale": f"{output.scale:g}" * (output.scale != 1),
        **{key: getattr(output, key) for key in ("at", "theme", "font", "bare", "transparent")},
    }
    command = ["mazerender", "snapshot"]
    for key, value in options.items():
        if value is True:
            command.append(f"--{key}")
        elif value or (value == 0 and value is not False):
            text = str(value) if isinstance(value, Entry) else as_text(value)
            command += [f"--{key}", PurePath(text).name if key in _FILE_OPTIONS else text]
    return shlex.join(command)


def _without_folder(entry: Entry) -> str:
    return PurePath(str(entry)).name if entry.file else str(entry)


def result_table(study: Study, runs: Sequence[Run]) -> ResultTable:
    rows = [["Solver", "Explored", "Peak frontier", "Moves", "Cost", "Verdict"]]
    for run in runs:
        numbers = run.search.steps, run.search.frontier_sizes.max(), run.moves, run.cost
        spelled = ("–" if number is None else words.number(number) for number in numbers)
        rows.append([run.title, *spelled, run.verdict])
    return ResultTable(" · ".join(study.facts), rows)
