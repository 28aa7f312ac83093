"""A production: segments and mazes, from which any number of outputs can be planned."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.files.formats import Format
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Film
from mazerender.frames.palette import Palette
from mazerender.frames.scenes.still_layout import still_scene
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.jobs.report import MazeReport, maze_report
from mazerender.progress import Progress
from mazerender.spec.storyboard import Output, Segment
from mazerender.spec.theme import is_theme_file, load_theme
from mazerender.spec.values import Instants
from mazerender.timeline.cast import Act, cast
from mazerender.timeline.timeline import frame_rate, schedule
from mazerender.trace.study import Run, Study

VIDEO_DEFAULTS = (1920, 1080), 30
LOOP_DEFAULTS = (960, 540), 25
_STILL_KEYS = ("at", "bare", "transparent")
_FILM_KEYS = ("fps", "duration", "loop", "max_size")


class Production:
    def __init__(
        self, segments: Sequence[Segment], studies: Mapping[str, Study], progress: Progress
    ):
        self.segments, self.studies, self.progress = segments, studies, progress

    @cached_property
    def acts(self) -> list[Act]:
        return cast(self.segments, self.studies, self.progress)

    def sources(self, output: Output) -> list[Path]:
        """The files that must not be written over."""
        own = [entry.file for s in self.segments for entry in s.algos or () if entry.file]
        looks = [output.font, output.theme if is_theme_file(output.theme or "") else None]
        mazes = [source for study in self.studies.values() for source in study.sources]
        return [*own, *mazes, *(Path(file) for file in looks if file)]

    def chosen(self, output: Output) -> list[Act]:
        named = {act.segment.name: act for act in self.acts if act.segment.name}
        for name in output.segments:
            if name not in named:
                raise InputError(words.unknown("segment", name, named), "segments")
        return [named[name] for name in output.segments] or self.acts

    def runs(self, study: Study) -> list[Run]:
        """Every solver that met the maze, each once."""
        met = (
            runs
            for act in self.acts
            for s, runs in zip(act.studies, act.runs, strict=True)
            if s is study
        )
        return list(dict.fromkeys(run for runs in met for run in runs))

    def maze_reports(self) -> list[MazeReport]:
        chases = {act.studies[0]: act.chase for act in self.acts if act.chase}
        return [maze_report(s, self.runs(s), chases.get(s)) for s in self.studies.values()]

    def film(self, output: Output, format: Format | None = None) -> Film:
        """Plan a film and lay it out, so that whatever is wrong shows before any frame is drawn."""
        (width, height), fps = _size_and_rate(output, format)
        if format and format.kind == "video":  # its colour comes in blocks of 2 x 2 pixels
            width, height = width + width % 2, height + height % 2
        palette, typesetter = self._looks(output)
        timeline = schedule(self.chosen(output), frame_rate(fps), output.duration)
        film = Film(timeline, (width, height), palette, typesetter, output.title or "")
        film.check()
        return film

    def still_acts(self, output: Output) -> list[Act]:
        """Those that a still shows: the named ones, or else the races."""
        acts = self.chosen(output)
        for kinds in ["race"], ["close-up"], ["generation"], ["chase"]:
            if found := [act for act in acts if act.segment.kind in kinds]:
                return found
        raise InputError("a still needs a race, close-up, generation or chase to show", "segments")

    def still(self, output: Output) -> Drawing:
        size = output.resolution and (
            round(output.resolution[0] * output.scale),
            round(output.resolution[1] * output.scale),
        )
        unit = output.scale * (unit_for(output.resolution) if output.resolution else 1)
        style = Style(*self._looks(output), unit)
        at = output.at or Instants.parse("end")
        scene, size = still_scene(
            style, self.still_acts(output), at, output.title or "", output.bare, size
        )
        scene.check()
        return Drawing(scene, size, style, output.scale)

    def _looks(self, output: Output) -> tuple[Palette, Typesetter]:
        # Most pages that would show through are white.
        theme = load_theme(output.theme or ("light" if output.transparent else "dark"))
        return Palette(theme, output.transparent), Typesetter(output.font)


def check_output(output: Output, format: Format) -> None:
    """Refuse the options that do not suit the format."""
    if format.kind == "still":
        _refuse(output, _FILM_KEYS, "is for films")
        return
    _refuse(output, [*_STILL_KEYS, *["scale"] * (output.scale != 1)], "is for stills")
    if format.kind not in ("video", "loop"):
        _refuse(output, ["max_size"], "is for a single video or animation")
    _, fps = _size_and_rate(output, format)
    if fps > format.top_fps:
        raise InputError(f"this format plays at {format.top_fps} at most; lower it", "fps")
    limits.check_frames(fps * (output.duration or 0))


def _size_and_rate(output: Output, format: Format | None) -> tuple[tuple[int, int], float]:
    size, fps = LOOP_DEFAULTS if format and format.kind == "loop" else VIDEO_DEFAULTS
    return output.resolution or size, output.fps or fps


def _refuse(output: Output, keys: Sequence[str], why: str) -> None:
    for key in keys:
        if getattr(output, key) is not None and getattr(output, key) is not False:
            raise InputError(f"this {why}; leave it out", key)
