"""Writing one output. The command line, the API and storyboards all end up here."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from mazerender.errors import InputError
from mazerender.files import staging
from mazerender.files.chapter_lists import youtube
from mazerender.files.encoding import Encoding
from mazerender.files.formats import CHAPTERS_SUFFIX, format_of
from mazerender.frames.film import Film
from mazerender.jobs import describe
from mazerender.jobs.production import Production, check_output
from mazerender.jobs.report import OutputReport, chapter_reports, plain
from mazerender.spec.storyboard import Output
from mazerender.version import __version__

Files = list[tuple[Path, Path]]
"""Staged files, each with its target."""


class Export:
    """A planned output. Planning checks everything and writes nothing."""

    def __init__(
        self,
        production: Production,
        output: Output,
        path: Path,
        *,
        replaces: bool = True,
        still: bool | None = None,
        inputs: Iterable[Path] = (),
    ) -> None:
        self._production, self._output, self._replaces = production, output, replaces
        self._format = format_of(path, still)
        check_output(output, self._format)
        self._companion = CHAPTERS_SUFFIX if self._format.lists_chapters else None
        self._path = path if replaces else next(staging.free_names(path, self._companion))
        self._inputs = [*inputs, *production.sources(output)]
        for target in self.targets:
            staging.check_target(target, self._inputs)
        if self._format.kind == "still":
            self._still, self._film = production.still(output), None
        else:
            self._film = production.film(output, self._format)
        if self._film and self._format.kind == "frames":
            self._check_sequence(self._film.timeline.frames)
        self._wanted = path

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
        acts = self._production.still_acts(self._output)
        notes = {
            "Software": f"mazerender {__version__}",
            "Description": describe.alt_text(acts, self._output.at or ()),
            "Comment": describe.remake_command(acts, self._output),
        }
        self._format.write(self._still, staged, notes)

    def _write_film(self, film: Film, staged: Path) -> tuple[Film, list[str]]:
        production, output = self._production, self._output
        studies = dict.fromkeys(study for act in production.chosen(output) for study in act.studies)
        tables = (describe.result_table(s, runs) for s in studies if (runs := production.runs(s)))
        encoding = Encoding(film, staged, output.loop, production.progress, tables=tuple(tables))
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
            alt = describe.alt_text(
                self._production.still_acts(self._output), self._output.at or ()
            )
            return OutputReport(str(path), *self._still.size, None, 1, None, None, [], alt=alt)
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
            alt=describe.alt_text(self._production.chosen(self._output)),
        )
