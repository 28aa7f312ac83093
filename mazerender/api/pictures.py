"""Moving pictures."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

from PIL import Image

from mazerender.api.mazes import Maze, studies_of
from mazerender.api.options import Algos, FilmOptions
from mazerender.api.picture import Picture
from mazerender.frames.film import Film
from mazerender.jobs.mazes import fresh_seed
from mazerender.jobs.production import LOOP_DEFAULTS, VIDEO_DEFAULTS
from mazerender.spec import layouts
from mazerender.spec.storyboard import Segment
from mazerender.spec.validation import validate
from mazerender.timeline.chapters import Chapter


class Clip(Picture):
    """A film that is drawn only when it is saved or its frames are asked for."""

    _is_still = False

    @property
    def chapters(self) -> list[Chapter]:
        """Each has a title, a start and an end, in seconds."""
        return self._film.timeline.chapters

    @property
    def seconds(self) -> float:
        return self._film.timeline.seconds

    def frames(self) -> Iterator[Image.Image]:
        """Every frame in turn, as an RGB image of its own."""
        return (self._film.image(frame.pixels).convert("RGB") for frame in self._film.frames())

    def frame(self, number: int) -> Image.Image:
        """One frame, without drawing those before it. Negative numbers count from the end."""
        number = range(len(self))[number]
        return self._film.image(next(self._film.frames(number)).pixels).convert("RGB")

    def __len__(self) -> int:
        return self._film.timeline.frames

    def __repr__(self) -> str:
        return f"<Clip of {', '.join(self._production.studies)}>"

    def _repr_html_(self) -> str:
        with TemporaryDirectory() as folder:
            self.save(path := Path(folder, "clip.mp4"))
            source = f"data:video/mp4;base64,{b64encode(path.read_bytes()).decode()}"
        return f'<video controls muted playsinline style="max-width:100%" src="{source}"></video>'

    @cached_property
    def _film(self) -> Film:
        return self._production.film(self._output)


def video(
    mazes: Maze | Iterable[Maze],
    algos: Algos = "all",
    *,
    layout: str = "tour",
    labels: bool = False,
    **options: Unpack[FilmOptions],
) -> Clip:
    """The chaptered comparison film, by default in 1080p at 30 frames a second."""
    given = _with_defaults(options, *VIDEO_DEFAULTS) | {"algos": algos, "labels": labels}
    return _clip(mazes, layout, given, f"{layout}.mp4".lower())


def gif(
    mazes: Maze | Iterable[Maze],
    algos: Algos = "all",
    *,
    layout: str = "race",
    labels: bool = False,
    **options: Unpack[FilmOptions],
) -> Clip:
    """As `video`, with the defaults of a loop for a README: the race, in 960 x 540 at 25."""
    given = _with_defaults(options, *LOOP_DEFAULTS) | {"algos": algos, "labels": labels}
    return _clip(mazes, layout, given, f"{layout}.gif".lower())


def chase(
    mazes: Maze | Iterable[Maze],
    *,
    enemies: int | None = None,
    enemy_speed: float | None = None,
    time_limit: int | None = None,
    **options: Unpack[FilmOptions],
) -> Clip:
    """Enemies hunt a hero with A*. Their speed is a share of the hero's; the limit is in moves."""
    studies = {
        name: study if study.seed is not None else replace(study, seed=fresh_seed())
        for name, study in studies_of(mazes).items()
    }
    rules = {"enemies": enemies, "enemy_speed": enemy_speed, "time_limit": time_limit}

    def segments(**given: Any) -> list[Segment]:
        return [validate({"kind": "chase", "maze": name, **given}, Segment) for name in studies]

    return Clip(studies, segments, _with_defaults(options, *VIDEO_DEFAULTS) | rules, "chase.mp4")


def _clip(mazes: Maze | Iterable[Maze], layout: str, options: Mapping[str, Any], name: str) -> Clip:
    studies = studies_of(mazes)
    generated = [name for name, study in studies.items() if study.carving]
    return Clip(studies, partial(layouts.segments, layout, list(studies), generated), options, name)


def _with_defaults(options: Mapping[str, Any], size: tuple[int, int], fps: int) -> dict[str, Any]:
    return {"resolution": size, "fps": fps} | {k: v for k, v in options.items() if v is not None}
