"""A picture in words: alt text, the command that makes it again, and tables of results."""

import shlex
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import fields

from mazerender.files.encoding import ResultTable
from mazerender.segments.segment import Segment, in_turn
from mazerender.spec.entries import Entry
from mazerender.spec.language import Language, capitalised
from mazerender.spec.options import OF_MAZES, OF_PICTURES
from mazerender.spec.tables import Checked, Output
from mazerender.spec.values import Code, Ends, Instant, as_text
from mazerender.storyboard.storyboard import files_of
from mazerender.text.counts import count_text, peak_text
from mazerender.text.moments import moment_name
from mazerender.text.names import maze_facts, solver_name
from mazerender.text.results import cost_text, verdict_forms
from mazerender.trace.contest import common_unit
from mazerender.trace.records import Records
from mazerender.trace.run import Run
from mazerender.trace.study import Study


def alt_text(
    segments: Sequence[Segment], records: Records, language: Language, at: Sequence[Instant] = ()
) -> str:
    texts = [segment.alt_text(known, language) for segment, known in in_turn(segments, records)]
    # A maze on which something happens needs no description of its own.
    telling = [
        text
        for segment, text in zip(segments, texts, strict=True)
        if len(text) > len(segment.maze_names)
    ]
    sentences = list(dict.fromkeys(sentence for text in telling or texts for sentence in text))
    if at and list(map(str, at)) != ["end"]:
        moments = ", ".join(moment_name(language, instant) for instant in at)
        sentences.append(language("alt.moments", moments=moments))
    return " ".join(sentences)


def remake_command(segments: Sequence[Segment], output: Output, records: Records) -> str:
    """The command that makes a still again. Files are named without their folders."""
    mazes = [study.spec for segment in segments for study in segment.studies(records)]
    options = _given(segments[0]) | _given(output) | _given(mazes[0])
    for key in "duration", "steps_per_frame":  # of the same segment in a film
        options.pop(key, None)
    options["generator"] = list(
        dict.fromkeys(_without_folder(m.generator[0]) for m in mazes if m.generator)
    )
    options["maze"] = options.pop("file", None)
    kind = segments[0].kind
    command = ["mazerender", kind if kind in ("explain", "compare") else "snapshot"]
    options["layout"] = None if kind in (command[1], "race", "close-up") else kind
    for key in OF_MAZES | OF_PICTURES:
        value, flag = options.get(key), f"--{key.replace('_', '-')}"
        if value is True:
            command.append(flag)
        elif isinstance(value, Ends):
            command += [word for end in value for word in (flag, str(end))]
        elif value not in (None, []):
            command += [
                flag,
                as_text(map(_without_folder, value)) if key == "algos" else as_text(value),
            ]
    return shlex.join(command)


def _given(table: Checked) -> dict[str, Any]:
    """The keys that are not at their defaults."""
    values = {field.name: getattr(table, field.name) for field in fields(table)}
    given = {f.name: values[f.name] for f in fields(table) if values[f.name] != f.default}
    return given | {key: PurePath(name).name for key, name in files_of(table).items()}


def _without_folder(entry: Entry) -> str:
    given = {
        key: value._replace(file=Path(value.file.name)) if isinstance(value, Code) else value
        for key, value in entry.given.items()
    }
    return str(entry._replace(name=PurePath(entry.name).name, given=given))


def result_tables(
    segments: Sequence[Segment], records: Records, language: Language
) -> list[ResultTable]:
    names = dict.fromkeys(name for segment in segments for name in segment.maze_names)
    shown = {run for segment in segments for run in segment.shown_runs(records)}
    results = (
        (
            records.studies[name],
            records.runs_among(name, shown) if shown else records.all_runs(name),
        )
        for name in names
    )
    return [_result_table(language, study, runs) for study, runs in results if runs]


def _result_table(language: Language, study: Study, runs: Sequence[Run]) -> ResultTable:
    columns = "solver", common_unit(runs), "peak_frontier", "moves", "cost", "verdict"
    rows = [[capitalised(language(f"column.{column}")) for column in columns]]
    for run in runs:
        spelled = [
            count_text(language, run, run.search.steps),
            peak_text(language, run),
            "–" if run.moves is None else language.number(run.moves),
            "–" if run.cost is None else cost_text(language, run.space, run.cost),
        ]
        rows.append([solver_name(language, run.entry), *spelled, verdict_forms(language, run)[0]])
    return ResultTable(" · ".join(maze_facts(language, study)), rows)
