"""A picture in words: alt text, the command that makes it again, and tables of results."""

import shlex
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import fields

from mazerender.files.encoding import ResultTable
from mazerender.segments.segment import Segment, in_turn
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.language import Language, capitalised
from mazerender.spec.options import OF_MAZES, OF_PICTURES, flag_name, key_of
from mazerender.spec.tables import Checked, MazeSpec, Output
from mazerender.spec.values import AT_THE_END, Code, Ends, Instant, as_text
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
    """Return what the segments show in words, with the moments unless only the end is shown."""
    sentences = _alt_sentences(segments, records, language)
    if at and list(at) != [AT_THE_END]:
        moments = ", ".join(moment_name(language, instant) for instant in at)
        sentences.append(language("alt.moments", moments=moments))
    return " ".join(sentences)


def _alt_sentences(segments: Sequence[Segment], records: Records, language: Language) -> list[str]:
    """Return each sentence once: of the segments in which something happens, or else of all."""
    of_all = []
    of_eventful = []
    for segment, known in in_turn(segments, records):
        sentences = segment.alt_text(known, language)
        of_all += sentences
        # A segment in which nothing happens has only a sentence about each maze.
        if len(sentences) > len(segment.maze_names):
            of_eventful += sentences
    return list(dict.fromkeys(of_eventful or of_all))


def remake_command(segments: Sequence[Segment], output: Output, records: Records) -> str:
    """Return the command that makes a still again. Files are named without their folders."""
    values = _values_to_remake(segments, output, records)
    command = ["mazerender", segments[0].still_command]
    for option in OF_MAZES | OF_PICTURES:
        command += _arguments(flag_name(option), values.get(key_of(option)))
    return shlex.join(command)


def _values_to_remake(
    segments: Sequence[Segment], output: Output, records: Records
) -> dict[str, Any]:
    """Return, by key, all that a command must be given to make this still."""
    first = segments[0]
    mazes = [study.spec for segment in segments for study in segment.studies(records)]
    values = _given(first) | _given(output) | _given(mazes[0])
    for key in "duration", "steps_per_frame":  # these pace the same segment in a film
        values.pop(key, None)
    values["generator"] = _generators(mazes) or None
    values["layout"] = first.still_layout
    return values


def _given(table: Checked) -> dict[str, Any]:
    """Return the keys that are not at their defaults, with files named without their folders."""
    given = {}
    for field in fields(table):
        value = getattr(table, field.name)
        if value != field.default:
            given[field.name] = value
    for key, name in files_of(table).items():
        given[key] = PurePath(name).name
    return given


def _generators(mazes: Sequence[MazeSpec]) -> str:
    """List the mazes' generators as --generator takes them, each once."""
    names = [_without_folder(maze.generator[0]) for maze in mazes if maze.generator]
    return as_text(dict.fromkeys(names))


def _arguments(flag: str, value: Any) -> list[str]:
    """Return the words that give an option this value on a command line."""
    if value is None:
        return []
    if value is True:
        return [flag]
    if isinstance(value, Ends):  # each goal takes a flag of its own
        arguments = []
        for end in value:
            arguments += [flag, str(end)]
        return arguments
    if isinstance(value, Solvers):
        return [flag, as_text(_without_folder(entry) for entry in value)]
    return [flag, as_text(value)]


def _without_folder(entry: Entry) -> str:
    """Spell an entry with each of its files named without its folder."""
    given = dict(entry.given)
    for key, value in entry.given.items():
        if isinstance(value, Code):
            given[key] = value._replace(file=Path(value.file.name))
    return str(entry._replace(name=PurePath(entry.name).name, given=given))


def result_tables(
    segments: Sequence[Segment], records: Records, language: Language
) -> list[ResultTable]:
    """Return a table for each maze: of the runs that are shown, or of all if none is."""
    names = dict.fromkeys(name for segment in segments for name in segment.maze_names)
    shown = {run for segment in segments for run in segment.shown_runs(records)}
    tables = []
    for name in names:
        runs = records.runs_among(name, shown) if shown else records.all_runs(name)
        if runs:
            tables.append(_result_table(language, records.studies[name], runs))
    return tables


def _result_table(language: Language, study: Study, runs: Sequence[Run]) -> ResultTable:
    columns = "solver", common_unit(runs), "peak_frontier", "moves", "cost", "verdict"
    headings = [capitalised(language(f"column.{column}")) for column in columns]
    rows = [_result_row(language, run) for run in runs]
    return ResultTable(" · ".join(maze_facts(language, study)), [headings, *rows])


def _result_row(language: Language, run: Run) -> list[str]:
    return [
        solver_name(language, run.entry),
        count_text(language, run, run.search.steps),
        peak_text(language, run),
        "–" if run.moves is None else language.number(run.moves),
        "–" if run.cost is None else cost_text(language, run.space, run.cost),
        verdict_forms(language, run)[0],
    ]
