"""What can be refused before any maze is made, since a large one takes a while."""

from pathlib import Path

from mazerender import limits
from mazerender.files.formats import FORMATS, Format, format_of
from mazerender.files.staging import check_target
from mazerender.frames.typesetter import Typesetter, tidy
from mazerender.jobs.mazes import DEFAULT_SIZE
from mazerender.jobs.production import check_output
from mazerender.maze.grid import GRIDS
from mazerender.spec.storyboard import MazeSpec, Output, Segment
from mazerender.spec.theme import load_theme


def check_destination(output: Output, path: Path, still: bool | None) -> Format:
    format = format_of(path, still)
    check_target(path)
    check_output(output, format)
    load_theme(output.theme or "dark")
    if output.font or not (output.title or "").isascii():
        Typesetter(output.font).family(tidy(output.title or ""))
    return format


def preflight(
    maze: MazeSpec, segment: Segment, output: Output, path: Path, still: bool | None
) -> None:
    format = check_destination(output, path, still)
    if maze.file or maze.mask:
        return
    cells = GRIDS[maze.shape or "square"](*(maze.size or DEFAULT_SIZE)).count
    if segment.kind == "chase":
        limits.check_chase(cells)
    if format is FORMATS[".svg"]:
        limits.check_svg(cells)
