"""One output. Planning it checks everything and writes nothing."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path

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
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.storyboard.resolve import format_for, shown_in
from mazerender.storyboard.storyboard import Storyboard
from mazerender.trace.records import Records
from mazerender.version import __version__


class Export:
    """`report` says what would be written, and after `write` what was."""

    report: OutputReport

    def __init__(self, board: Storyboard, output: Output, records: Records) -> None:
        self.output, self.records, self.segments = (
            output,
            records,
            shown_in(format_for(board, output), board.segments_of(output)),
        )
        self.path = self._wanted = Path(output.path or "")
        self.format = format_for(board, output)
        self.numbered: Sequence[Path] = ()
        self._is_named = not board.default_name
        if not self._is_named:
            self.path = next(unused_names(self.path))

    def write(self, batch: staging.Batch) -> None:
        with staging.writing(self.path):
            staged = batch.folder_for(self.path) / f"result{self.path.suffix.lower()}"
            self._write(staged)
            if not self._is_named:
                self.path = batch.claim(unused_names(self._wanted))
            files = [(staged.with_stem(str(n)), name) for n, name in enumerate(self.numbered, 1)]
            files = files or [(staged, self.path)]
            size = sum(file.stat().st_size for file, _ in files)
            self.report = replace(self.report, path=str(self.path), bytes=size)
            for file, target in [*files, *self._side_files(staged)]:
                batch.add(file, target)

    def _write(self, staged: Path) -> None:
        """Numbered files go beside `staged`, as 1, 2, 3 and so on."""
        raise NotImplementedError

    def _side_files(self, staged: Path) -> list[tuple[Path, Path]]:
        return []


class FilmExport(Export):
    def __init__(
        self, board: Storyboard, output: Output, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, output, records)
        self._film = film = plan_film(board, output, records)
        if self.format.kind == "frames":
            self.numbered = targets.numbered(self.path, film.timeline.frames)
        notes, self._soundtrack = [], None
        if output.loop not in (None, 1) and not self.format.repeats(output.loop):
            notes.append("This format cannot hold a number of plays, so it plays once.")
        if output.sound or output.audio:
            from mazerender.files.soundtrack import plan_soundtrack

            track = plan_soundtrack(output.sound, output.audio, film.timeline.seconds)
            if track.is_cut:
                notes.append("The audio is longer than the film, so it fades out.")
            limit = output.max_size
            self._soundtrack = track.within(limit, film.timeline.seconds) if limit else track
        self.report = OutputReport(
            str(self.path),
            *film.size,
            fps=plain(float(film.timeline.fps)),
            frames=film.timeline.frames,
            seconds=round(film.timeline.seconds, 3),
            bytes=None,
            chapters=chapter_reports(film),
            chapters_path=str(targets.chapter_list(self.path))
            if self.format.lists_chapters
            else None,
            alt=describe.alt_text(self.segments, records, film.language),
            notes=notes,
        )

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
        self.report = replace(self.report, width=film.size[0], height=film.size[1], gave_up=gave_up)

    def _side_files(self, staged: Path) -> list[tuple[Path, Path]]:
        if self.report.chapters_path is None:
            return []
        target = Path(self.report.chapters_path) if self._is_named else usual_name(self.path)
        self.report = replace(self.report, chapters_path=str(target))
        staged.with_suffix(".txt").write_bytes(youtube(self._film.timeline.chapters).encode())
        return [(staged.with_suffix(".txt"), target)]


class StillExport(Export):
    def __init__(
        self, board: Storyboard, output: Output, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, output, records)
        is_numbered = staging.is_numbered(self.path)
        self._drawings = plan_drawings(
            self.segments, output, records, is_numbered or self.format.has_pages
        )
        first, count = self._drawings[0], len(self._drawings)
        if is_numbered:
            self.numbered = targets.numbered(self.path, count)
        alt = describe.alt_text(self.segments, records, first.style.language, output.at or ())
        self.report = OutputReport(
            str(self.path), *first.size, None, count, None, None, [], alt=alt
        )
        if self.format.is_vector and first.too_fine_for_vectors:
            self.report.notes.append(
                "The mazes have too many cells for vectors, and are pixels in it."
            )

    def _write(self, staged: Path) -> None:
        notes = {
            "Software": f"mazerender {__version__}",
            "Title": self.output.title
            or self.segments[0].chapter_title(self.records, self._drawings[0].style.language),
            "Description": self.report.alt or "",
            "Comment": describe.remake_command(self.segments, self.output, self.records),
        }
        if not self.numbered:
            self.format.write(self._drawings, staged, notes)
            return
        for number, drawing in enumerate(self._drawings, 1):
            self.format.write([drawing], staged.with_stem(str(number)), notes)
            self.records.progress("Drawing", number, len(self._drawings))


class SheetExport(Export):
    def __init__(
        self, board: Storyboard, output: Output, records: Records, targets: Targets
    ) -> None:
        super().__init__(board, output, records)
        self.report = OutputReport(str(self.path), None, None, None, None, None, None, [])

    def _write(self, staged: Path) -> None:
        language = load_language(self.output.language or "en")
        first, *others = (segment.sheet(self.records, language) for segment in self.segments)
        self.format.write(chain(first, *(islice(sheet, 1, None) for sheet in others)), staged)


_EXPORTS: dict[str, Callable[..., Export]] = {"still": StillExport, "sheet": SheetExport}


def plan_exports(board: Storyboard, records: Records, targets: Targets) -> list[Export]:
    exports: list[Export] = []
    for number, output in enumerate(board.outputs, 1):
        with blame(f"outputs[{number}]"):
            kind = _EXPORTS.get(format_for(board, output).kind, FilmExport)
            exports.append(kind(board, output, records, targets))
    return exports


def write_all(exports: Sequence[Export]) -> None:
    """No file is replaced until all are whole."""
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
    own = {*map(str, paths), report.chapters_path}
    notes = [
        f"{old} is in use, so the new one is {new}." for old, new in moved.items() if old in own
    ]
    return replace(
        report,
        path=moved.get(report.path, report.path),
        chapters_path=moved.get(report.chapters_path or "", report.chapters_path),
        notes=[*report.notes, *notes],
    )
