"""Writing one output. The command line, the API and storyboards all end up here."""

from pathlib import Path

from msgspec.structs import replace

from mazerender.errors import InputError
from mazerender.files import staging
from mazerender.files.chapter_lists import youtube
from mazerender.files.encoding import Encoding
from mazerender.files.formats import CHAPTERS_SUFFIX, format_of
from mazerender.frames.film import Film
from mazerender.jobs import describe
from mazerender.jobs.pictures import plan_drawing, plan_film
from mazerender.jobs.report import OutputReport, chapter_reports, plain
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.storyboard.resolve import shown_in_a_still
from mazerender.storyboard.storyboard import Storyboard
from mazerender.trace.records import Records
from mazerender.version import __version__

Files = list[tuple[Path, Path]]
"""Staged files, each with its target."""


class Export:
    """A planned output. Planning checks everything and writes nothing."""

    def __init__(self, board: Storyboard, output: Output, records: Records) -> None:
        path, self._replaces = Path(output.path or ""), not board.default_name
        self._output, self._records, self._format = output, records, format_of(path)
        self._segments = board.segments_of(output)
        self._companion = CHAPTERS_SUFFIX if self._format.lists_chapters else None
        self._path = path if self._replaces else next(staging.free_names(path, self._companion))
        self._inputs = board.inputs()
        if self._format.kind == "still":
            self._still, self._film = plan_drawing(board, output, records), None
            self._segments = tuple(shown_in_a_still(self._segments))
        else:
            self._film = plan_film(board, output, records)
        if self._film and self._format.kind == "frames":
            self._check_sequence(self._film.timeline.frames)
        self._wanted, language = path, load_language(output.language or "en")
        self._alt = describe.alt_text(self._segments, records, language, output.at or ())

    @property
    def targets(self) -> list[Path]:
        return list(filter(None, [self._path, self._companion_of(self._path)]))

    def plan(self) -> OutputReport:
        """The report, short of the file's size."""
        return self._report(self._path, self._film)

    def write(self) -> OutputReport:
        with staging.staging(self._path) as folder:
            staged, film = folder / f"result{self._path.suffix.lower()}", self._film
            gave_up: list[str] = []
            if film is None:
                self._write_still(staged)
            else:
                film, gave_up = self._write_film(film, staged)
            if film and self._companion:
                staged.with_suffix(".txt").write_bytes(youtube(film.timeline.chapters).encode())
            path = self._path if self._replaces else staging.claim(self._wanted, self._companion)
            files = self._files(staged, path)
            size = sum(file.stat().st_size for file, _ in files if file.suffix != ".txt")
            staging.publish(files)
        return replace(self._report(path, film), bytes=size, gave_up=gave_up)

    def _write_still(self, staged: Path) -> None:
        notes = {
            "Software": f"mazerender {__version__}",
            "Description": self._alt,
            "Comment": describe.remake_command(self._segments, self._output, self._records),
        }
        self._format.write(self._still, staged, notes)

    def _write_film(self, film: Film, staged: Path) -> tuple[Film, list[str]]:
        records, output = self._records, self._output
        names = dict.fromkeys(name for segment in self._segments for name in segment.maze_names)
        tables = (
            describe.result_table(film.language, records.studies[n], runs)
            for n in names
            if (runs := records.all_runs(n))
        )
        encoding = Encoding(film, staged, output.loop, records.progress, tables=tuple(tables))
        if output.max_size is None:
            self._format.write(encoding)
            return film, []
        from mazerender.jobs.budget import write_within

        return write_within(output.max_size, encoding, self._format)

    def _files(self, staged: Path, path: Path) -> Files:
        if self._film and self._format.kind == "frames":
            numbers = range(1, self._film.timeline.frames + 1)
            return [(staged.with_name(f"{n}.png"), staging.numbered(path, n)) for n in numbers]
        companion = self._companion_of(path)
        return [(staged, path), *([(staged.with_suffix(".txt"), companion)] if companion else [])]

    def _check_sequence(self, frames: int) -> None:
        inputs = {source.resolve() for source in self._inputs}
        if inputs and inputs & {
            staging.numbered(self._path, n + 1).resolve() for n in range(frames)
        }:
            raise InputError(f"{self._path} would replace one of the inputs; choose another folder")
        if (stale := staging.numbered(self._path, frames + 1)).exists():
            raise InputError(
                f"{stale} and any after it would stay from a longer film; "
                "remove the old frames or choose another folder"
            )

    def _companion_of(self, path: Path) -> Path | None:
        return path.with_suffix(self._companion) if self._companion else None

    def _report(self, path: Path, film: Film | None) -> OutputReport:
        if film is None:
            return OutputReport(
                str(path), *self._still.size, None, 1, None, None, [], alt=self._alt
            )
        timeline, companion = film.timeline, self._companion_of(path)
        return OutputReport(
            str(path),
            *film.size,
            fps=plain(float(timeline.fps)),
            frames=timeline.frames,
            seconds=round(timeline.seconds, 3),
            bytes=None,
            chapters=chapter_reports(timeline.chapters),
            chapters_path=str(companion) if companion else None,
            alt=self._alt,
        )
