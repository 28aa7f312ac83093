"""The formats, by suffix. To add one, write its writer and add a line here."""

from collections.abc import Callable, Container
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from mazerender import limits
from mazerender.errors import InputError
from mazerender.files.staging import is_numbered

_NUMBERED_PNG = "%05d.png"


class Format(NamedTuple):
    writer: str  # module:function, by name so that only the one in use is imported
    kind: Literal["video", "loop", "frames", "text", "still", "sheet"]
    top_fps: int = limits.FPS
    lists_chapters: bool = False  # in a text file beside it
    can_loop: bool = False
    is_vector: bool = False
    has_pages: bool = False
    is_opaque: bool = False

    def repeats(self, plays: int | None) -> bool:
        """Tell whether the format can play so many times; 0 is for ever."""
        return self.kind == "loop" or (self.can_loop and plays == 0)

    @property
    def write(self) -> Callable[..., None]:
        """Import and return the function that writes this format."""
        function: Callable[..., Any] = resolve_name(f"mazerender.files.{self.writer}")
        return function


FORMATS = {
    ".mp4": Format("video:write_mp4", "video", lists_chapters=True, is_opaque=True),
    ".webm": Format("video:write_webm", "video", lists_chapters=True),
    ".html": Format("page:write_page", "video", can_loop=True, is_opaque=True),
    # Browsers slow down any frame of 10 ms or less to 100 ms.
    ".gif": Format("gif:write_gif", "loop", top_fps=50),
    ".webp": Format("webp:write_webp", "loop", top_fps=90),
    ".apng": Format("png:write_apng", "loop", top_fps=90),
    _NUMBERED_PNG: Format("png:write_sequence", "frames"),
    ".vtt": Format("chapter_lists:write_webvtt", "text"),
    ".srt": Format("srt:write_srt", "text"),
    ".png": Format("png:write_png", "still"),
    ".svg": Format("svg:write_svg", "still", is_vector=True),
    ".pdf": Format("pdf:write_pdf", "still", is_vector=True, has_pages=True),
    ".csv": Format("sheet:write_csv", "sheet"),
}
SLIDE_PAGE = Format("slide_page:write_slide_page", "still", is_vector=True, has_pages=True)


def format_of(path: Path, kinds: Container[str] | None = None) -> Format:
    """Return the format that a file's name asks for, or raise an InputError if there is none.

    With `kinds`, only formats of those kinds count. A name such as step%02d.png means numbered
    frames where those are allowed, and else a still.
    """
    allowed_formats = {
        key: format for key, format in FORMATS.items() if kinds is None or format.kind in kinds
    }
    suffix = path.suffix.lower()
    if suffix == ".png" and is_numbered(path) and _NUMBERED_PNG in allowed_formats:
        suffix = _NUMBERED_PNG
    if suffix not in allowed_formats:
        raise InputError(
            f"cannot write this as {path.name!r}; end the name in {', '.join(allowed_formats)}"
        )
    return allowed_formats[suffix]
