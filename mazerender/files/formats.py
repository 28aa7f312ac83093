"""The formats, by suffix. To add one, write its writer and add a line here."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from mazerender import limits
from mazerender.errors import InputError
from mazerender.files.staging import is_numbered


class Format(NamedTuple):
    writer: str  # module:function, by name so that only the one in use is imported
    kind: Literal["video", "loop", "frames", "text", "still"]
    top_fps: int = limits.FPS
    lists_chapters: bool = False  # in a text file beside it
    can_loop: bool = False
    is_vector: bool = False

    def repeats(self, plays: int | None) -> bool:
        """Whether it can play so many times; 0 is for ever."""
        return self.kind == "loop" or (self.can_loop and plays == 0)

    @property
    def write(self) -> Callable[..., None]:
        function: Callable[..., Any] = resolve_name(f"mazerender.files.{self.writer}")
        return function


FORMATS = {
    ".mp4": Format("video:write_mp4", "video", lists_chapters=True),
    ".webm": Format("video:write_webm", "video", lists_chapters=True),
    ".html": Format("page:write_page", "video", can_loop=True),
    # Browsers slow down any frame of 10 ms or less to 100 ms.
    ".gif": Format("gif:write_gif", "loop", top_fps=50),
    ".webp": Format("webp:write_webp", "loop", top_fps=90),
    ".apng": Format("png:write_apng", "loop", top_fps=90),
    "%05d.png": Format("png:write_sequence", "frames"),
    ".vtt": Format("chapter_lists:write_webvtt", "text"),
    ".png": Format("png:write_png", "still"),
    ".svg": Format("svg:write_svg", "still", is_vector=True),
}


def format_of(path: Path, still: bool | None = None) -> Format:
    """The format that a name asks for; with `still`, only among stills or among the others."""
    fitting = {key: f for key, f in FORMATS.items() if still in (None, f.kind == "still")}
    suffix = path.suffix.lower()
    found = fitting.get(
        "%05d.png" if suffix == ".png" and is_numbered(path) and not still else suffix
    )
    if found is None:
        what = {True: "a still", False: "a film", None: "this"}[still]
        raise InputError(
            f"cannot write {what} as {path.name!r}; end the name in {', '.join(fitting)}"
        )
    return found
