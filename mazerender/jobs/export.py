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
from mazerender.jobs.pictures import plan_drawings, plan_film
from mazerender.jobs.report import OutputReport, chapter_reports, plain
from mazerender.jobs.targets import Targets, unused_names
from mazerender.segments.segment import SheetRow
from mazerender.spec import defaults
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.storyboard.resolve import format_for, shown_in
from mazerender.storyboard.storyboard import Storyboard
from mazerender.trace.records import Records
from mazerender.version import __version__

if TYPE_CHECKING:
    from mazerender.files.soundtrack import Soundtrack


class Export:
    """`report` says what would be written, and after `write` what was."""

    report: OutputReport

    def __init__(self, board: Storyboard, output: Output, records: Records) -> None:
        self.output = output
        self.records = records
        self.format = format_for(board, output)
        self.segments = shown_in(self.format, board.segments_of(output))
        self.numbered: Sequence[Path] = ()
        self._is_named = not board.default_name  # by the user, so that it may replace a file
        self._wanted = Path(output.path or "")
        self.path = self._wanted if self._is_named else next(unused_names(self._wanted))

    def write(self, batch: staging.Batch) -> None:
        """Write its files into the batch's folder, from where the batch will publish them."""
        with staging.writing(self.path):
            staged = batch.folder_for(self.path) / f"result{self.path.suffix.lower()}"
            self._write(staged)
            if not self._is_named:
                self.path = batch.claim(unused_names(self._wanted))
            files = self._main_files(staged)
            size = sum(file.stat().st_size for file, _ in files)
            self.report = replace(self.report, path=str(self.path), bytes=size)
            for file, target in [*files, *self._write_side_files(staged)]:
                batch.add(file, target)

    def _main_files(self, staged: Path) -> list[tuple[Path, Path]]:
        """Pair each file that `_write` made with its target."""
        if not self.numbered:
            return [(staged, self.path)]
        return [(staged.with_stem(str(n)), target) for n, target in enumerate(self.numbered, 1)]

    def _write(self, staged: Path) -> None:
        """Write the output to `staged`. Numbered files go beside it, as 1, 2, 3 and so on."""
        raise NotImplementedError

    def _write_side_files(self, staged: Path) -> list[tuple[Path, Path]]:
        """Write what goes beside the output, and pair each such file with its target."""
        return []


class FilmExport(Export):
    def __init__(
        self, board: Storyboard, output: Output, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, output, records)
        self._film = plan_film(board, output, records)
        timeline = self._film.timeline
        if self.format.kind == "frames":
            self.numbered = targets.numbered(self.path, timeline.frames)
        self._soundtrack = _planned_soundtrack(output, timeline.seconds)
        chapters_path = str(targets.chapter_list(self.path)) if self.format.lists_chapters else None
        self.report = OutputReport(
            str(self.path),
            *self._film.size,
            fps=plain(float(timeline.fps)),
            frames=timeline.frames,
            seconds=round(timeline.seconds, 3),
            bytes=None,
            chapters=chapter_reports(self._film),
            chapters_path=chapters_path,
            alt=describe.alt_text(self.segments, records, self._film.language),
            notes=self._notes(),
        )

    def _notes(self) -> list[str]:
        notes = []
        if self.output.loop not in (None, 1) and not self.format.repeats(self.output.loop):
            notes.append("This format cannot hold a number of plays, so it plays once.")
        if self._soundtrack and self._soundtrack.is_cut:
            notes.append("The audio is longer than the film, so it fades out.")
        return notes

    def _write(self, staged: Path) -> None:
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
            return
        from mazerender.jobs.budget import write_within

        film, gave_up = write_within(self.output.max_size, encoding, self.format)
        width, height = film.size
        self.report = replace(self.report, width=width, height=height, gave_up=gave_up)

    def _write_side_files(self, staged: Path) -> list[tuple[Path, Path]]:
        if self.report.chapters_path is None:
            return []
        target = Path(self.report.chapters_path) if self._is_named else usual_name(self.path)
        self.report = replace(self.report, chapters_path=str(target))
        chapter_list = staged.with_suffix(".txt")
        chapter_list.write_bytes(youtube(self._film.timeline).encode())
        return [(chapter_list, target)]


def _planned_soundtrack(output: Output, seconds: float) -> "Soundtrack | None":
    if not (output.sound or output.audio):
        return None
    from mazerender.files.soundtrack import plan_soundtrack

    track = plan_soundtrack(output.sound, output.audio, seconds)
    return track.within(output.max_size, seconds) if output.max_size else track


class StillExport(Export):
    def __init__(
        self, board: Storyboard, output: Output, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, output, records)
        is_numbered = staging.is_numbered(self.path)
        apart = is_numbered or self.format.has_pages
        self._drawings = plan_drawings(self.segments, output, records, apart)
        first = self._drawings[0]
        if is_numbered:
            self.numbered = targets.numbered(self.path, len(self._drawings))
        self.report = OutputReport(
            str(self.path),
            *first.size,
            fps=None,
            frames=len(self._drawings),
            seconds=None,
            bytes=None,
            chapters=[],
            alt=describe.alt_text(self.segments, records, first.style.language, output.at or ()),
        )
        if self.format.is_vector and first.too_fine_for_vectors:
            self.report.notes.append(
                "The mazes have too many cells for vectors, and are pixels in it."
            )

    def _write(self, staged: Path) -> None:
        metadata = self._metadata()
        if not self.numbered:
            self.format.write(self._drawings, staged, metadata)
            return
        for number, drawing in enumerate(self._drawings, 1):
            self.format.write([drawing], staged.with_stem(str(number)), metadata)
            self.records.progress("Drawing", number, len(self._drawings))

    def _metadata(self) -> dict[str, str]:
        language = self._drawings[0].style.language
        return {
            "Software": f"mazerender {__version__}",
            "Title": self.output.title
            or self.segments[0].chapter_title(self.records, language).text,
            "Description": self.report.alt or "",
            "Comment": describe.remake_command(self.segments, self.output, self.records),
        }


class SheetExport(Export):
    def __init__(
        self, board: Storyboard, output: Output, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, output, records)
        self.report = OutputReport(
            str(self.path),
            width=None,
            height=None,
            fps=None,
            frames=None,
            seconds=None,
            bytes=None,
            chapters=[],
        )

    def _write(self, staged: Path) -> None:
        self.format.write(self._rows(), staged)

    def _rows(self) -> Iterator[SheetRow]:
        """Yield the rows of all the segments, under one row of headings."""
        language = load_language(self.output.language or defaults.LANGUAGE)
        for index, segment in enumerate(self.segments):
            rows = segment.sheet(self.records, language)
            headings = next(rows)
            if index == 0:
                yield headings
            yield from rows


_EXPORTS: dict[str, Callable[..., Export]] = {"still": StillExport, "sheet": SheetExport}


def plan_exports(board: Storyboard, records: Records, targets: Targets) -> list[Export]:
    exports: list[Export] = []
    for number, output in enumerate(board.outputs, 1):
        with blame(f"outputs[{number}]"):
            kind = _EXPORTS.get(format_for(board, output).kind, FilmExport)
            exports.append(kind(board, output, records, targets))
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
    """Say where a file went whose target was in use."""
    moved = {str(old): str(new) for old, new in batch.diverted.items()}
    own = {str(path) for path in paths} | {report.chapters_path}
    notes = [
        f"{old} is in use, so the new one is {new}." for old, new in moved.items() if old in own
    ]
    return replace(
        report,
        path=moved.get(report.path, report.path),
        chapters_path=moved.get(report.chapters_path or "", report.chapters_path),
        notes=[*report.notes, *notes],
    )
