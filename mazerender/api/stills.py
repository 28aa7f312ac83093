"""Single pictures."""

from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import Unpack

from PIL import Image

from mazerender.api.mazes import Maze, studies_of
from mazerender.api.options import Algos, StillOptions
from mazerender.api.picture import Picture
from mazerender.errors import InputError
from mazerender.jobs.describe import alt_text
from mazerender.spec import layouts

At = str | int | Iterable[str | int]


class Still(Picture):
    """A picture that is sized to its content, and saves as PNG or SVG."""

    _is_still = True

    @property
    def alt(self) -> str:
        """Alt text that states the result."""
        return alt_text(self._production.still_acts(self._output), self._output.at or ())

    def image(self) -> Image.Image:
        """As an RGB image, or RGBA if it is transparent."""
        image = self._production.still(self._output).image()
        return image.convert("RGBA" if self._output.transparent else "RGB")

    def _repr_png_(self) -> bytes:
        self._production.still(self._output).image().save(data := BytesIO(), "PNG")
        return data.getvalue()


def still(
    mazes: Maze | Iterable[Maze],
    algos: Algos = "all",
    *,
    at: At = "end",
    **options: Unpack[StillOptions],
) -> Still:
    """The solvers side by side at one moment, or at several as a filmstrip.

    With layout="generation" it shows the generators.
    """
    studies, layout = studies_of(mazes), layouts.layout_named(options.pop("layout", "race"))
    if layout not in ("race", "generation"):
        raise InputError("a still shows the race or the generation; choose one of those", "layout")
    segments = partial(layouts.segments, layout, list(studies), [])
    return Still(studies, segments, {"algos": algos, "at": at, **options}, "snapshot.png")


def snapshot(
    mazes: Maze | Iterable[Maze],
    algos: Algos = "all",
    *,
    at: At = "end",
    **options: Unpack[StillOptions],
) -> Image.Image:
    """`still(...)` as a Pillow image."""
    return still(mazes, algos, at=at, **options).image()
