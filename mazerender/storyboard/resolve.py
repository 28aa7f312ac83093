"""Filling in a storyboard's defaults and checking it, once, before any maze is made."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from mazerender import inputs, limits
from mazerender.errors import InputError, blame
from mazerender.files.formats import SLIDE_PAGE, Format, format_of
from mazerender.files.staging import is_numbered
from mazerender.frames.typesetter import Typesetter, tidy
from mazerender.maze.grid import planned_grid
from mazerender.segments.segment import Played, Segment
from mazerender.spec.commands import FILM_KINDS, LOOP, VIDEO
from mazerender.spec.language import load_language
from mazerender.spec.tables import MazeSpec, Output
from mazerender.spec.theme import load_theme
from mazerender.spec.validation import validate
from mazerender.spec.values import Instants
from mazerender.storyboard.mazes_asked import fresh_seed, resolved_maze
from mazerender.storyboard.storyboard import Storyboard

_FOR_STILLS = ("at", "scale")
_FOR_FILMS = ("fps", "duration", "loop", "max_size", "sound", "audio")


def resolve(board: Storyboard) -> Storyboard:
    seed = fresh_seed() if board.seed is None else board.seed
    needs_seed = any(segment.needs_seed for segment in board.segments)
    mazes: dict[str, MazeSpec] = {}
    for number, spec in enumerate(board.mazes, 1):
        with blame(f"mazes[{number}]"):
            maze = spec if spec.name in board.made else resolved_maze(spec, seed)
            if maze.name in mazes:
                raise InputError(f"{maze.name!r} is taken; give each maze its own", "name")
            mazes[maze.name] = (
                replace(maze, seed=seed) if needs_seed and maze.seed is None else maze
            )

    segments: list[Segment] = []
    for number, segment in enumerate(board.segments, 1):
        with blame(f"segments[{number}]"):
            if segment.name and any(other.name == segment.name for other in segments):
                raise InputError(f"{segment.name!r} is taken; give each segment its own", "name")
            segments.append(segment.resolved(mazes))
            for entry in getattr(segment, "algos", None) or ():
                for file in entry.files:  # a slip in its name need not wait for a large maze
                    inputs.read_bytes(file)

    board = board._replace(mazes=tuple(mazes.values()), segments=tuple(segments), seed=seed)
    outputs = []
    for number, output in enumerate(board.outputs, 1):
        with blame(f"outputs[{number}]"):
            outputs.append(_resolved_output(board, output))
    return board._replace(outputs=tuple(outputs))


def format_for(board: Storyboard, output: Output) -> Format:
    """Numbered pictures and a page are of a film, unless there are moments or only slides."""
    path, only_slides = (
        Path(output.path or ""),
        all(s.has_slides for s in board.segments_of(output)),
    )
    if only_slides and path.suffix.lower() == ".html":
        return SLIDE_PAGE
    return format_of(path, ["still"] if is_numbered(path) and (output.at or only_slides) else None)


def filmed(board: Storyboard, output: Output) -> list[Segment]:
    """A bare film keeps only the chapters in which mazes play."""
    segments = [s for s in board.segments_of(output) if isinstance(s, Played) or not output.bare]
    if not segments:
        raise InputError("this film has no mazes that could stand alone; leave it out", "bare")
    return segments


def shown_in(format: Format, segments: Sequence[Segment]) -> list[Segment]:
    if format.kind == "sheet":
        sheets = [segment for segment in segments if segment.has_sheet]
        if len({segment.kind for segment in sheets}) != 1:
            raise InputError(
                "a CSV holds segments of kind explain, or of kind compare; name some", "segments"
            )
        return sheets
    if format.kind != "still":
        return list(segments)
    if format.has_pages and any(segment.has_slides for segment in segments):
        return [segment for segment in segments if segment.has_slides]
    ranks = [segment.still_rank for segment in segments if segment.still_rank is not None]
    if not ranks:
        raise InputError("a still needs more to show than a title", "segments")
    return [segment for segment in segments if segment.still_rank == min(ranks)]


def _resolved_output(board: Storyboard, output: Output) -> Output:
    segments = board.segments_of(output)
    load_theme(output.theme or "dark")
    load_language(output.language or "en")
    texts = [output.title or "", *(text for s in segments for text in (s.title, s.caption))]
    if output.font or not "".join(texts).isascii():
        typesetter = Typesetter(output.font)
        for text in texts:
            typesetter.family(tidy(text))
    if output.duration and any(getattr(segment, "steps_per_frame", None) for segment in segments):
        raise InputError("a fixed number of steps per frame sets the length; give one", "duration")
    if output.path is None:  # a clip, whose format is not known until it is saved
        return output
    format = format_for(board, output)
    segments = tuple(shown_in(format, segments))
    for segment in segments:
        segment.check_output(format.kind)
    if format.kind in FILM_KINDS:
        return _resolved_film(output, format)
    _refuse(output, _FOR_FILMS, "is for films")
    if format.kind == "sheet":
        _refuse(output, [*_FOR_STILLS, "bare", "transparent", "logo"], "is for pictures")
    elif format.is_vector:
        names = {name for segment in segments for name in segment.maze_names}
        grids = [planned_grid(maze) for maze in board.mazes if maze.name in names]
        limits.check_svg(sum(grid.count for grid in grids if grid))
    if format.kind == "still" and not segments[0].has_slides:
        return replace(output, at=output.at or Instants.parse("end"))
    return output


def _resolved_film(output: Output, format: Format) -> Output:
    _refuse(output, _FOR_STILLS, "is for stills")
    if format.kind not in ("video", "loop"):
        _refuse(output, ["max_size"], "is for a single video or animation")
    if format.kind != "video":
        _refuse(
            output, ["sound", "audio"], "is for .mp4, .webm and .html, and this format is silent"
        )
    if format.is_opaque and output.transparent:
        raise InputError("an MP4 has no transparency; write .webm, .webp or .gif", "transparent")
    defaults = validate(LOOP if format.kind == "loop" else VIDEO, Output)
    resolution, fps = output.resolution or defaults.resolution, output.fps or defaults.fps
    assert resolution and fps
    if fps > format.top_fps:
        raise InputError(f"this format plays at {format.top_fps} at most; lower it", "fps")
    limits.check_frames(fps * (output.duration or 0))
    if format.kind == "video":  # its colour comes in blocks of 2 x 2 pixels
        resolution = type(resolution)(side + side % 2 for side in resolution)
    return replace(output, resolution=resolution, fps=fps)


def _refuse(output: Output, keys: Sequence[str], why: str) -> None:
    for key in keys:
        if getattr(output, key) != getattr(Output(), key):
            raise InputError(f"this {why}; leave it out", key)
