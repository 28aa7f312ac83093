"""One output. Planning it checks everything and writes nothing."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mazerender.errors import blame
from mazerender.files import staging
from mazerender.files.chapter_lists import youtube
from mazerender.files.encoding import Encoding
from mazerender.files.side_file import usual_name
from mazerender.jobs import describe
from mazerender.jobs.drawings import plan_drawings
from mazerender.jobs.films import plan_film
from mazerender.jobs.report import OutputReport
from mazerender.jobs.reporting import chapter_reports, data_file_report, plain
from mazerender.jobs.targets import Target, Targets, targets_of, unused_names
from mazerender.segments.segment import SheetRow
from mazerender.spec import defaults
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.storyboard.resolve import format_for, framed, shown_in
from mazerender.storyboard.storyboard import Storyboard
from mazerender.text.credit import FULL_CREDIT
from mazerender.trace.records import Records
from mazerender.version import __version__

if TYPE_CHECKING:
    from mazerender.files.soundtrack import Soundtrack


class Export:
    """An export is one planned output. Its `report` says what would be written, or what was."""

    report: OutputReport

    def __init__(self, board: Storyboard, target: Target, records: Records) -> None:
        output = self.output = target.output
        self.records = records
        self.format = format_for(board, output)
        self.segments = shown_in(self.format, framed(board, output))
        self.numbered: Sequence[Path] = ()  # its files, if it has one for each picture
        self._is_named_by_user = target.is_named_by_user
        self._wanted_path = Path(output.path or "")
        self.path = target.free_path()

    def write(self, batch: staging.Batch) -> None:
        """Write its files into the batch's folder, from where the batch will publish them."""
        with staging.writing(self.path):
            staged_path = batch.folder_for(self.path) / f"result{self.path.suffix.lower()}"
            self._write(staged_path)
            if not self._is_named_by_user:  # another run may have taken the planned name meanwhile
                self.path = batch.claim(unused_names(self._wanted_path))
            files = self._main_files(staged_path)
            total_bytes = sum(file.stat().st_size for file, _ in files)
            self.report = replace(self.report, path=str(self.path), bytes=total_bytes)
            for file, target in [*files, *self._write_side_files(staged_path)]:
                batch.add(file, target)

    def _main_files(self, staged: Path) -> list[tuple[Path, Path]]:
        """Pair each file that `_write` made in the temporary folder with the path it will go to."""
        if not self.numbered:
            return [(staged, self.path)]
        return [
            (staged.with_stem(str(number)), target)
            for number, target in enumerate(self.numbered, 1)
        ]

    def _write(self, staged: Path) -> None:
        """Write the output to `staged`. Numbered files go beside it, as 1, 2, 3 and so on."""
        raise NotImplementedError

    def _write_side_files(self, staged: Path) -> list[tuple[Path, Path]]:
        """Write what goes beside the output, and pair each such file with its target."""
        return []


class FilmExport(Export):
    def __init__(
        self, board: Storyboard, target: Target, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, target, records)
        self._film = plan_film(board, self.output, records)
        timeline = self._film.timeline
        if self.format.kind == "frames":
            self.numbered = targets.numbered(self.path, timeline.frames)
        self._soundtrack = _planned_soundtrack(self.output, timeline.seconds)
        chapters_path = str(targets.chapter_list(self.path)) if self.format.lists_chapters else None
        self.report = self._planned_report(chapters_path)

    def _planned_report(self, chapters_path: str | None) -> OutputReport:
        timeline = self._film.timeline
        return OutputReport(
            str(self.path),
            *self._film.size,
            fps=plain(float(timeline.fps)),
            frames=timeline.frames,
            seconds=round(timeline.seconds, 3),
            bytes=None,
            chapters=chapter_reports(self._film),
            chapters_path=chapters_path,
            alt=describe.alt_text(self.segments, self.records, self._film.language),
            notes=self._notes(),
        )

    def _notes(self) -> list[str]:
        """Return warnings about what the user asked for and the film cannot give."""
        notes = []
        asks_to_repeat = self.output.loop not in (None, 1)  # `loop` is the number of plays
        if asks_to_repeat and not self.format.repeats(self.output.loop):
            notes.append("This format cannot hold a number of plays, so it plays once.")
        if self._soundtrack and self._soundtrack.is_cut:
            notes.append("The audio is longer than the film, so it fades out.")
        if self.output.subtitles:
            from mazerender.timeline.subtitles import read_subtitles

            end = read_subtitles(self.output.subtitles)[-1].end
            seconds = self._film.timeline.seconds
            if round(end, 1) > round(seconds, 1):
                notes.append(f"The film ends at {seconds:g} s, and its subtitles at {end:g} s.")
        if self.format.kind != "text":
            why = (
                "A bare film has no room" if self.output.bare else "Your other words leave no time"
            )
            notes += [f"{why} for {text!r}." for text in self._film.words_never_shown()]
        return notes

    def _write(self, staged: Path) -> None:
        """Write the film to `staged`, at a lower quality if a size budget calls for that."""
        tables = describe.result_tables(self.segments, self.records, self._film.language)
        encoding = Encoding(
            self._film,
            staged,
            self.output.loop,
            self.records.progress,
            tables=tables,
            soundtrack=self._soundtrack,
        )
        if self.output.max_size is None:
            self.format.write(encoding)
        else:
            self._write_within(self.output.max_size, encoding)

    def _write_within(self, budget: int, encoding: Encoding) -> None:
        """Write the film in at most `budget` bytes, and report the quality that was given up."""
        from mazerender.jobs.budget import write_within

        film, gave_up = write_within(budget, encoding, self.format)
        width, height = film.size
        self.report = replace(self.report, width=width, height=height, gave_up=gave_up)

    def _write_side_files(self, staged: Path) -> list[tuple[Path, Path]]:
        """Write the chapter list, if the format has one, beside the film's temporary file `staged`.

        Return the list's file paired with its final name, which also goes into the report.
        """
        if self.report.chapters_path is None:
            return []
        if self._is_named_by_user:
            target = Path(self.report.chapters_path)
        else:  # the film may have got another name than was planned
            target = usual_name(self.path)
        self.report = replace(self.report, chapters_path=str(target))
        chapter_list = staged.with_suffix(".txt")
        description = youtube(self._film.timeline)
        if any(segment.shows_osm_data(self.records) for segment in self.segments):
            description += f"\n{FULL_CREDIT}\n"
        chapter_list.write_bytes(description.encode())
        return [(chapter_list, target)]


def _planned_soundtrack(output: Output, seconds: float) -> "Soundtrack | None":
    """Return the output's soundtrack, fitted to any size budget, or None if it is silent."""
    if not (output.sound or output.audio):
        return None
    from mazerender.files.soundtrack import plan_soundtrack

    track = plan_soundtrack(output.sound, output.audio, seconds)
    return track.within(output.max_size, seconds) if output.max_size else track


class StillExport(Export):
    def __init__(
        self, board: Storyboard, target: Target, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, target, records)
        is_numbered = staging.is_numbered(self.path)
        apart = is_numbered or self.format.has_pages
        self._drawings = plan_drawings(
            self.segments, self.output, records, apart, self.format.is_vector
        )
        if is_numbered:
            self.numbered = targets.numbered(self.path, len(self._drawings))
        self.report = self._planned_report()

    def _planned_report(self) -> OutputReport:
        first = self._drawings[0]
        moments = self.output.at or ()
        notes = []
        if not self.output.is_key:
            notes += [
                note for segment in self.segments for note in segment.summary_notes(self.records)
            ]
        if self.format.is_vector and first.too_fine_for_vectors:
            notes.append("There is too much detail for vectors, so the panels are pixels in it.")
        return OutputReport(
            str(self.path),
            *first.size,
            fps=None,
            frames=len(self._drawings),
            seconds=None,
            bytes=None,
            chapters=[],
            alt=describe.alt_text(self.segments, self.records, first.style.language, moments),
            notes=notes,
        )

    def _write(self, staged: Path) -> None:
        """Write all drawings to `staged`, or if they are numbered, each beside it as 1, 2, 3."""
        metadata = self._metadata()
        if not self.numbered:
            self.format.write(self._drawings, staged, metadata)
            return
        for number, drawing in enumerate(self._drawings, 1):
            self.format.write([drawing], staged.with_stem(str(number)), metadata)
            self.records.progress("Drawing", number, len(self._drawings))

    def _metadata(self) -> dict[str, str]:
        language = self._drawings[0].style.language
        title = self.output.title or self.segments[0].chapter_title(self.records, language).text
        metadata = {"Software": f"mazerender {__version__}", "Title": title}
        if self.output.key and not self.output.is_key:  # students get it, so it gives nothing away
            return metadata | {"Description": "", "Comment": ""}
        command = describe.remake_command(self.segments, self.output, self.records)
        hides_seed = "seed" in (self.output.hide or ())
        return metadata | {
            "Description": self.report.alt or "",
            "Comment": "" if hides_seed else command,
        }


class SheetExport(Export):
    def __init__(
        self, board: Storyboard, target: Target, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, target, records)
        self.report = data_file_report(self.path)

    def _write(self, staged: Path) -> None:
        self.format.write(self._rows(), staged)

    def _rows(self) -> Iterator[SheetRow]:
        """Yield the rows of all the segments, under one row of headings."""
        language = load_language(self.output.language or defaults.LANGUAGE)
        for index, segment in enumerate(self.segments):
            rows = segment.sheet(self.records, language.about(segment.subject(self.records)))
            headings = next(rows)
            if index == 0:
                yield headings
            yield from rows


_EXPORT_TYPE_BY_KIND: dict[str, Callable[..., Export]] = {
    "still": StillExport,
    "sheet": SheetExport,
}


def plan_exports(board: Storyboard, records: Records, targets: Targets) -> list[Export]:
    """Return an export for each output. Any that is no still and no sheet is a film."""
    exports: list[Export] = []
    for number, output in enumerate(board.outputs, 1):
        with blame(f"outputs[{number}]"):
            for target in targets_of(board, output):
                format = format_for(board, target.output)
                export_type = _EXPORT_TYPE_BY_KIND.get(format.kind, FilmExport)
                exports.append(export_type(board, target, records, targets))
    return exports


def write_all(exports: Sequence[Export]) -> None:
    """Write every export. No file is replaced until all are whole."""
    with staging.Batch() as batch:
        for number, export in enumerate(exports, 1):
            with blame(f"outputs[{number}]"):
                export.write(batch)
        batch.publish()
    for export in exports:
        export.report = with_diversions(export.report, batch, [export.path, *export.numbered])


def with_diversions(
    report: OutputReport, batch: staging.Batch, paths: Sequence[Path]
) -> OutputReport:
    """Return the report with the new name of each file whose target was in use, and a note.

    A target is in use when another program, such as a player, keeps it from being replaced. `paths`
    are this output's targets.
    """
    new_path_of = {str(old): str(new) for old, new in batch.diverted.items()}
    this_outputs_paths = {str(path) for path in paths} | {report.chapters_path}
    notes = list(report.notes)
    for old, new in new_path_of.items():
        if old in this_outputs_paths:  # the batch holds those of other outputs too
            notes.append(f"{old} is in use, so the new one is {new}.")
    return replace(
        report,
        path=new_path_of.get(report.path, report.path),
        chapters_path=new_path_of.get(report.chapters_path or "", report.chapters_path),
        notes=notes,
    )
