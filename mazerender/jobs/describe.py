"""A picture in words: alt text, the command that makes it again, and tables of results."""

import shlex
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import fields

from mazerender.frames.passages import TextTable
from mazerender.segments.segment import Segment, in_turn
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.language import Language, capitalised
from mazerender.spec.options import OF_MAZES, OF_PICTURES, flag_name, key_of
from mazerender.spec.tables import Checked, MazeSpec, Output
from mazerender.spec.values import AT_THE_END, Code, Ends, Instant, SourceData, as_text
from mazerender.storyboard.storyboard import files_of
from mazerender.text.counts import count_text, peak_text
from mazerender.text.credit import FULL_CREDIT
from mazerender.text.moments import moment_name
from mazerender.text.names import maze_facts, solver_name
from mazerender.text.results import cost_text, verdict_forms
from mazerender.trace.contest import common_unit
from mazerender.trace.records import Records
from mazerender.trace.run import Run
from mazerender.trace.study import Study

_ONLY_IN_A_FILM = "duration", "steps_per_frame", "camera", "notes"


def alt_text(
    segments: Sequence[Segment], records: Records, language: Language, at: Sequence[Instant] = ()
) -> str:
    """Return what the segments show in words, with the moments unless only the end is shown."""
    sentences = _alt_sentences(segments, records, language)
    if at and list(at) != [AT_THE_END]:
        moments = ", ".join(moment_name(language, instant) for instant in at)
        sentences.append(language("alt.moments", moments=moments))
    if any(segment.shows_osm_data(records) for segment in segments):
        sentences.append(FULL_CREDIT)
    return " ".join(sentences)


def _alt_sentences(segments: Sequence[Segment], records: Records, language: Language) -> list[str]:
    """Return each sentence once: of the segments in which something happens, or else of all."""
    all_sentences = []
    eventful_sentences = []
    for segment, records_so_far in in_turn(segments, records):
        sentences = segment.alt_text(records_so_far, language)
        all_sentences += sentences
        # A segment in which nothing happens has only a sentence about each maze.
        if len(sentences) > len(segment.maze_names):
            eventful_sentences += sentences
    return list(dict.fromkeys(eventful_sentences or all_sentences))


def remake_command(segments: Sequence[Segment], output: Output, records: Records) -> str:
    """Return the command that makes a still again. Files are named without their folders."""
    values = _values_to_remake(segments, output, records)
    command = ["mazerender", segments[0].still_command]
    for name, option in (OF_MAZES | OF_PICTURES).items():
        value = values.get(key_of(name))
        if value is False:
            command.append(flag_name(option.opposite))
        else:
            command += _arguments(flag_name(name), value)
    return shlex.join(command)


def _values_to_remake(
    segments: Sequence[Segment], output: Output, records: Records
) -> dict[str, Any]:
    """Return, by key, all that a command must be given to make this still."""
    first_segment = segments[0]
    mazes = [study.spec for segment in segments for study in segment.studies(records)]
    # Where two of these have the same key, the later one counts.
    values = (
        _non_default_values(first_segment)
        | _non_default_values(output)
        | _non_default_values(mazes[0])
    )
    for key in _ONLY_IN_A_FILM:
        values.pop(key, None)
    values["key"] = PurePath(output.key).name if output.key else None
    values["generator"] = _generators(mazes) or None
    values["layout"] = first_segment.still_layout
    return values


def _non_default_values(table: Checked) -> dict[str, Any]:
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
    names = [_spelled_without_folders(maze.generator[0]) for maze in mazes if maze.generator]
    return as_text(dict.fromkeys(names))


def _arguments(flag: str, value: Any) -> list[str]:
    """Return the words that give an option this value on a command line, or none for None."""
    if value is None or isinstance(value, SourceData):  # a table has no spelling there
        return []
    if value is True:
        return [flag]
    if isinstance(value, Ends):  # each goal takes a flag of its own
        arguments = []
        for end in value:
            arguments += [flag, str(end)]
        return arguments
    if isinstance(value, Solvers):
        return [flag, as_text(_spelled_without_folders(entry) for entry in value)]
    return [flag, as_text(value)]


def _spelled_without_folders(entry: Entry) -> str:
    """Spell a solver or a generator with its settings, naming each file without its folder."""
    settings = dict(entry.given)
    for key, value in entry.given.items():
        if isinstance(value, Code):  # a setting that points into a user's Python file
            settings[key] = value._replace(file=Path(value.file.name))
    return str(entry._replace(name=PurePath(entry.name).name, given=settings))


def result_tables(
    segments: Sequence[Segment], records: Records, language: Language
) -> list[TextTable]:
    """Return a table for each maze that has runs: of those shown, or of all if none is shown."""
    maze_names = dict.fromkeys(name for segment in segments for name in segment.maze_names)
    shown_runs = {run for segment in segments for run in segment.shown_runs(records)}
    tables = []
    for name in maze_names:
        runs = records.runs_among(name, shown_runs) if shown_runs else records.all_runs(name)
        if runs:
            tables.append(_result_table(language, records.studies[name], runs))
    return tables


def _result_table(language: Language, study: Study, runs: Sequence[Run]) -> TextTable:
    language = language.about(study.space.subject)
    columns = "solver", common_unit(runs), "peak_frontier", "moves", "cost", "verdict"
    headings = [capitalised(language(f"column.{column}")) for column in columns]
    rows = [_result_row(language, run) for run in runs]
    credits = [FULL_CREDIT] if study.space.is_from_osm else []
    return TextTable(" · ".join([*maze_facts(language, study), *credits]), headings, rows)


def _result_row(language: Language, run: Run) -> list[str]:
    return [
        solver_name(language, run.entry),
        count_text(language, run, run.search.steps),
        peak_text(language, run),
        "–" if run.moves is None else language.number(run.moves),
        "–" if run.cost is None else cost_text(language, run.space, run.cost),
        verdict_forms(language, run)[0],
    ]
