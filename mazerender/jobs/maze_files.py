"""Writing a maze on its own."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from mazerender import limits
from mazerender.errors import InputError
from mazerender.files import staging
from mazerender.files.maze_matrix import write_csv, write_npy
from mazerender.files.maze_text import to_text
from mazerender.files.png import save_png
from mazerender.frames.drawing import Drawing
from mazerender.frames.mazes.geometry import at_pitch
from mazerender.frames.mazes.picture import MazePicture
from mazerender.frames.palette import Palette
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box
from mazerender.frames.style import Style
from mazerender.frames.typesetter import Typesetter
from mazerender.jobs.export import with_diversions
from mazerender.jobs.report import OutputReport
from mazerender.jobs.reporting import data_file_report
from mazerender.jobs.targets import default_path
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.space import Space
from mazerender.maze.stored import to_json, to_notes
from mazerender.spec.language import load_language
from mazerender.spec.theme import load_theme
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Study

if TYPE_CHECKING:  # graphs and maps are loaded only to write one
    from mazerender.graphs.named_graph import NamedGraph
    from mazerender.maps.street_map import StreetMap

_MARGIN_PIXELS = 12


def maze_picture(maze: GridMaze, every_cell: bool) -> Image.Image:
    """Return a picture of dark walls on white, with a green start and a red goal.

    With `every_cell`, a large maze gets as many pixels as it takes to show each cell.
    """
    style = _plain_style(maze)
    picture = MazePicture(style, Playback(maze), lambda frame: Moment(0))
    geometry = picture.natural_geometry(pictures=1)
    if every_cell and not geometry.detailed:
        # The pitch is the distance from one cell to the next, in pixels.
        geometry = at_pitch(maze, geometry.finest_pitch)
    size = geometry.size.inset(-_MARGIN_PIXELS, -_MARGIN_PIXELS)  # a negative inset adds a margin
    limits.check(size.width * size.height, limits.PICTURE_PIXELS, "pixels", "write .json or .txt")
    view = picture.view_of(geometry, Box(_MARGIN_PIXELS, _MARGIN_PIXELS, *geometry.size))
    return Drawing(Scene(views=[view]), size, style, scale=1).image()


def picture_of_space(space: Space) -> Image.Image:
    """Return a picture of a maze, a graph or a map, in its natural size."""
    if isinstance(space, GridMaze):
        return maze_picture(space, every_cell=False)
    style = _plain_style(space)
    picture = picture_of(style, Playback(space), lambda frame: Moment(0))
    box = Box(_MARGIN_PIXELS, _MARGIN_PIXELS, *picture.natural_size(pictures=1))
    size = box.extent.inset(-_MARGIN_PIXELS, -_MARGIN_PIXELS)
    return Drawing(picture.scene(box), size, style, scale=1).image()


def _plain_style(space: Space) -> Style:
    palette = Palette(load_theme("light"), has_streets=space.subject == "streets")
    return Style(palette, Typesetter(), load_language("en"), unit=1)


def _write_plain_picture(space: Space, path: Path) -> None:
    save_png(picture_of_space(space), path, {})


def _write_picture(maze: GridMaze, path: Path) -> None:
    """Write a PNG that also holds the maze itself in its notes, so that it reads back exactly."""
    image = maze_picture(maze, every_cell=True)
    pixels = np.asarray(image.convert("RGBA"))
    save_png(image, path, to_notes(maze, pixels))


def _write_text(maze: GridMaze, path: Path) -> None:
    path.write_bytes(to_text(maze))


def _write_json(maze: GridMaze, path: Path) -> None:
    path.write_bytes(to_json(maze))


def _write_graph(graph: "NamedGraph", path: Path) -> None:
    from mazerender.files.graph_file import write_graph

    write_graph(graph, path)


def _write_geojson(city: "StreetMap", path: Path) -> list[str]:
    from mazerender.files.geojson import write_geojson

    return write_geojson(city, path)


# By subject and suffix. The first is the default, and a writer may return notes on what is lost.
_WRITERS: dict[str, dict[str, Callable[[Any, Path], list[str] | None]]] = {
    "maze": {
        ".txt": _write_text,
        ".csv": write_csv,
        ".npy": write_npy,
        ".json": _write_json,
        ".png": _write_picture,
    },
    "graph": {".json": _write_graph, ".png": _write_plain_picture},
    "streets": {".geojson": _write_geojson, ".png": _write_plain_picture},
}


def check_maze_target(path: Path, subject: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path whose suffix has no writer, or that cannot or must not be replaced."""
    suffixes = _WRITERS[subject]
    if path.suffix.lower() not in suffixes:
        what = "streets" if subject == "streets" else f"a {subject}"
        raise InputError(
            f"cannot write {what} as {path.name!r}; end the name in {', '.join(suffixes)}"
        )
    staging.check_target(path, inputs)


def usual_name(subject: str) -> str:
    return subject + next(iter(_WRITERS[subject]))


def save_maze(study: Study, path: Path | None, dry_run: bool) -> OutputReport:
    """Write a maze to `path`, or to a free name in output/, and return the file's report.

    The file is written in a temporary folder and then moved into place. A dry run moves nothing.
    """
    subject = study.space.subject
    wanted_path = path or default_path(usual_name(subject), study.spec)
    target = path or next(staging.free_names(wanted_path))
    check_maze_target(target, subject, study.sources)
    file_bytes = None
    with staging.Batch() as batch, staging.writing(target):
        staged = batch.folder_for(target) / f"maze{target.suffix.lower()}"
        write = _WRITERS[subject][staged.suffix]
        notes = write(study.space, staged)  # in a dry run too, for its refusals and its notes
        if not dry_run:
            if path is None:  # another run may have taken the free name meanwhile
                target = batch.claim(staging.free_names(wanted_path))
            file_bytes = staged.stat().st_size
            batch.add(staged, target)
            batch.publish()
    return with_diversions(data_file_report(target, file_bytes, notes or []), batch, [target])
