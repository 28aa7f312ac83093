"""Films and stills. Each builds a storyboard, and draws nothing until it is asked to."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias, Unpack

from PIL import Image

from mazerender.api.mazes import Maze, png_bytes, studies_of
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Film
from mazerender.jobs.describe import alt_text
from mazerender.jobs.drawings import plan_drawings
from mazerender.jobs.films import plan_film
from mazerender.jobs.render import record, render
from mazerender.jobs.report import Report
from mazerender.jobs.targets import aimed_at
from mazerender.progress import Progress, silent
from mazerender.spec.options import (
    Algos,
    ChaseOptions,
    ExplainOptions,
    File,
    StillOptions,
    VideoOptions,
)
from mazerender.storyboard.layouts import laid_out
from mazerender.storyboard.mazes_asked import mazes_of_command, told_apart
from mazerender.storyboard.resolve import framed, resolve
from mazerender.timeline.chapters import Chapter
from mazerender.trace.making import make_study
from mazerender.trace.records import Records

Mazes: TypeAlias = Maze | Iterable[Maze]


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


class _Renderable:
    """What clips and stills share: a storyboard with one output, and its records once needed."""

    def __init__(
        self,
        command: str,
        mazes: Mazes,
        options: Mapping[str, Any],
        progress: Progress | None,
        keep_going: bool = False,
    ) -> None:
        self._keep_going = keep_going
        studies = studies_of(mazes)
        specs = told_apart([study.spec for study in studies])
        made = {spec.name: study for spec, study in zip(specs, studies, strict=True)}
        board = laid_out(command, specs, options)
        self._board = resolve(board._replace(made=made))
        self._output = self._board.outputs[0]
        self._progress = progress or silent

    def save(self, path: File | None = None, *, dry_run: bool = False) -> Report:
        """Write the file in the format of its suffix, replacing it only once it is whole.

        Without a path it goes into output/, under a name that is not taken.
        """
        return render(aimed_at(self._board, path), dry_run, self._progress, self._records)

    def _converted(self, image: Image.Image) -> Image.Image:
        return image.convert("RGBA" if self._output.transparent else "RGB")

    @cached_property
    def _records(self) -> Records:
        return record(self._board, self._progress, self._keep_going)


class Clip(_Renderable):
    """A film that is drawn only when it is saved or its frames are asked for."""

    @property
    def chapters(self) -> list[Chapter]:
        """List the chapters. Each has a title, and a start and an end in seconds."""
        return self._film.timeline.chapters

    @property
    def seconds(self) -> float:
        return self._film.timeline.seconds

    def frames(self) -> Iterator[Image.Image]:
        """Yield every frame in turn, as an RGB image of its own, or RGBA if it is transparent."""
        return (self._converted(self._film.image(frame.pixels)) for frame in self._film.frames())

    def frame(self, number: int) -> Image.Image:
        """Return one frame, without drawing those before it. Negative ones count from the end."""
        return self._converted(self._paletted_frame(number))

    def __len__(self) -> int:
        return self._film.timeline.frames

    def __repr__(self) -> str:
        return f"<Clip of {', '.join(self._board.made)}>"

    def _repr_png_(self) -> bytes:
        return png_bytes(self._paletted_frame(-1))

    def _repr_html_(self) -> str:
        """Embed the video in a notebook. Where it is dropped, as on GitHub, a picture stays."""
        kind = "webm" if self._output.transparent else "mp4"
        with TemporaryDirectory() as folder:
            path = Path(folder, f"clip.{kind}")
            (output,) = self.save(path).outputs
            source = _data_url(f"video/{kind}", path.read_bytes())
        picture = _data_url("image/png", self._repr_png_())
        return (
            f'<video controls playsinline style="max-width:100%" src="{source}">'
            f'<img src="{picture}" alt="{escape(output.alt or "")}"></video>'
        )

    def _paletted_frame(self, number: int) -> Image.Image:
        """Draw one frame, as an image with a palette."""
        numbers = range(len(self))
        first = numbers[number]  # as in a list, -1 is the last, and too large is an IndexError
        frame = next(self._film.frames(first))
        return self._film.image(frame.pixels)

    @cached_property
    def _film(self) -> Film:
        return plan_film(self._board, self._output, self._records)


class Still(_Renderable):
    """A picture that is sized to its content, and saves as PNG, SVG or PDF."""

    @property
    def alt(self) -> str:
        """Return alt text that states the result."""
        language = self._drawing.style.language
        return alt_text(self._board.segments, self._records, language, self._output.at or ())

    def image(self) -> Image.Image:
        """Return the picture as an RGB image, or RGBA if it is transparent."""
        return self._converted(self._drawing.image())

    def _repr_png_(self) -> bytes:
        return png_bytes(self._drawing.image())

    @cached_property
    def _drawing(self) -> Drawing:
        return plan_drawings(
            framed(self._board, self._output), self._output, self._records, apart=False
        )[0]


class Explanation(_Renderable):
    """A worked example, which saves as slides, numbered pictures, a page, a film or CSV."""

    @property
    def sentences(self) -> list[str]:
        """List what each slide says."""
        return [drawing.text for drawing in self._drawings]

    def image(self, slide: int) -> Image.Image:
        """Return the slide of a step; 0 is the start. Negative numbers count from the end."""
        return self._converted(self._drawings[slide].image())

    def __len__(self) -> int:
        return len(self._drawings)

    def _repr_png_(self) -> bytes:
        return png_bytes(self._drawings[-1].image())

    @cached_property
    def _drawings(self) -> list[Drawing]:
        return plan_drawings(self._board.segments, self._output, self._records, apart=True)


def explain(
    mazes: Mazes | None = None,
    algos: Algos | None = None,
    *,
    seed: int | None = None,
    progress: Progress | None = None,
    **options: Unpack[ExplainOptions],
) -> Explanation:
    """Show one solver or two step by step: by default A* on a small maze that `seed` varies."""
    if mazes is None:
        (spec,) = mazes_of_command("explain", {"seed": seed}, options.get("resolution"))
        mazes = Maze(make_study(spec, silent))
    elif seed is not None:
        raise InputError("this is for the default maze; give it to generate()", "seed")
    return Explanation("explain", mazes, {"algos": algos, **options}, progress)


def video(
    mazes: Mazes,
    algos: Algos | None = None,
    *,
    keep_going: bool = False,
    progress: Progress | None = None,
    **options: Unpack[VideoOptions],
) -> Clip:
    """Make the chaptered comparison film, by default in 1080p at 30 frames a second."""
    return Clip("video", mazes, {"algos": algos, **options}, progress, keep_going)


def gif(
    mazes: Mazes,
    algos: Algos | None = None,
    *,
    keep_going: bool = False,
    progress: Progress | None = None,
    **options: Unpack[VideoOptions],
) -> Clip:
    """Make a `video` with the defaults of a loop for a README: the race, 960 x 540 at 25 fps."""
    return Clip("gif", mazes, {"algos": algos, **options}, progress, keep_going)


def chase(
    mazes: Mazes, *, progress: Progress | None = None, **options: Unpack[ChaseOptions]
) -> Clip:
    """Film enemies hunting a hero with A*.

    Their speed is a share of the hero's, and the time limit is in moves.
    """
    return Clip("chase", mazes, options, progress)


def still(
    mazes: Mazes,
    algos: Algos | None = None,
    *,
    keep_going: bool = False,
    progress: Progress | None = None,
    **options: Unpack[StillOptions],
) -> Still:
    """Show the solvers side by side at one moment, or at several as a filmstrip."""
    return Still("snapshot", mazes, {"algos": algos, **options}, progress, keep_going)


def snapshot(
    mazes: Mazes,
    algos: Algos | None = None,
    *,
    keep_going: bool = False,
    progress: Progress | None = None,
    **options: Unpack[StillOptions],
) -> Image.Image:
    """Return `still(...)` as a Pillow image."""
    return still(mazes, algos, keep_going=keep_going, progress=progress, **options).image()
