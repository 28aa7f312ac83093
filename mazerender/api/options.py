"""The types of the API's arguments. Each option means what its command-line twin does."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, TypeAlias, TypedDict

from mazerender.progress import Progress

Cell: TypeAlias = tuple[int, int]
Symbol: TypeAlias = str | float
Wall: TypeAlias = Symbol | Iterable[Symbol]
File: TypeAlias = str | PathLike[str]
Algos: TypeAlias = str | Callable[..., Any] | Iterable[str | Callable[..., Any]]


class MazeOptions(TypedDict, total=False):
    seed: int | None
    start: Cell | Symbol | None
    goal: Cell | Symbol | None
    terrain: bool
    diagonal: bool


class PictureOptions(TypedDict, total=False):
    title: str | None
    caption: str | None
    theme: File | None
    font: File | None
    resolution: tuple[int, int] | str | None
    progress: Progress | None


class FilmOptions(PictureOptions, total=False):
    fps: float | None
    duration: float | None
    steps_per_frame: float | None
    loop: int | None
    max_size: int | str | None


class StillOptions(PictureOptions, total=False):
    layout: str
    labels: bool
    bare: bool
    transparent: bool
    scale: float | None
