"""Filling in a storyboard's defaults and checking it, once, before any maze is made."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from mazerender import inputs, limits
from mazerender.errors import InputError, blame
from mazerender.files.formats import SLIDE_PAGE, Format, format_of
from mazerender.files.staging import is_numbered
from mazerender.frames.shapes import up_to_even
from mazerender.frames.typesetter import Typesetter, tidy
from mazerender.maze.grid import planned_grid
from mazerender.segments.played import played_among
from mazerender.segments.segment import Segment
from mazerender.spec import defaults
from mazerender.spec.commands import FILM_KINDS, LOOP, VIDEO
from mazerender.spec.entries import Solvers, check_solver_count
from mazerender.spec.language import load_language
from mazerender.spec.tables import MazeSpec, Output, Trait, keys_with
from mazerender.spec.theme import load_theme
from mazerender.spec.titles import titles_of
from mazerender.spec.validation import refuse_if_set, validate
from mazerender.spec.values import AT_THE_END, Instants, Resolution
from mazerender.storyboard.mazes_asked import fresh_seed, resolved_maze
from mazerender.storyboard.storyboard import Storyboard, algorithm_files, entries_of


def resolve(board: Storyboard) -> Storyboard:
    """Return the storyboard with its defaults filled in, and refuse one that is wrong."""
    seed = fresh_seed() if board.seed is None else board.seed
    mazes = _resolved_mazes(board, seed)
    segments = _resolved_segments(board, mazes)
    board = board._replace(mazes=tuple(mazes.values()), segments=tuple(segments), seed=seed)
    outputs = []
    for number, output in enumerate(board.outputs, 1):
        with blame(f"outputs[{number}]"):
            outputs.append(_resolved_output(board, output))
    return board._replace(outputs=tuple(outputs))


def _resolved_mazes(board: Storyboard, seed: int) -> dict[str, MazeSpec]:
    """Return the mazes by name, each checked and with its defaults filled in.

    A maze without a seed gets `seed` if it is random, or if a segment such as a chase needs one.
    Two mazes of one name are refused.
    """
    needs_seed = any(segment.needs_seed for segment in board.segments)
    mazes: dict[str, MazeSpec] = {}
    for number, maze in enumerate(board.mazes, 1):
        with blame(f"mazes[{number}]"):
            if maze.name not in board.made:  # one that the API was given is resolved already
                maze = resolved_maze(maze, seed)
            if maze.name in mazes:
                raise InputError(f"{maze.name!r} is taken; give each maze its own", "name")
            if needs_seed and maze.seed is None:
                maze = replace(maze, seed=seed)
            mazes[maze.name] = maze
    return mazes


def _resolved_segments(board: Storyboard, mazes: Mapping[str, MazeSpec]) -> list[Segment]:
    """Return the segments, each checked and with its defaults filled in."""
    segments: list[Segment] = []
    all_lists = [entries for segment in board.segments for entries in entries_of(segment).values()]
    titles = titles_of(chain.from_iterable(all_lists))
    for number, segment in enumerate(board.segments, 1):
        with blame(f"segments[{number}]"):
            if segment.name and any(other.name == segment.name for other in segments):
                raise InputError(f"{segment.name!r} is taken; give each segment its own", "name")
            segments.append(_with_titles_and_times(segment.resolved(mazes), titles))
            for file in algorithm_files(segment):
                inputs.read_bytes(file)  # to refuse a missing file before any maze is made
    return segments


def _with_titles_and_times(segment: Segment, titles: Mapping[object, str]) -> Segment:
    """Give each solver its title and the segment's time limit, and refuse too many solvers."""
    changes = {}
    for key, solvers in entries_of(segment).items():
        check_solver_count(solvers, segment.most_solvers)
        timed = [entry.timed(segment.solver_time) for entry in solvers]
        titled = [entry._replace(title=titles.get(entry.identity, "")) for entry in timed]
        changes[key] = Solvers(titled)
    return replace(segment, **changes)


def format_for(board: Storyboard, output: Output) -> Format:
    """Return the format of an output, which its path's suffix mostly settles.

    Two kinds of path could hold a film or stills. An .html page holds slides if every segment has
    slides. Numbered pictures are stills in that case too, and also if `at` names moments. Otherwise
    both hold a film.
    """
    path = Path(output.path or "")
    only_slides = all(segment.has_slides for segment in board.segments_of(output))
    if only_slides and path.suffix.lower() == ".html":
        return SLIDE_PAGE
    if is_numbered(path) and (output.at or only_slides):
        return format_of(path, kinds=["still"])
    return format_of(path)


def usual_format(board: Storyboard, output: Output) -> Format:
    """Return an output's format. A clip has no path yet, and is like its command's usual file."""
    return format_of(Path(board.default_name)) if output.path is None else format_for(board, output)


def is_loop(board: Storyboard, output: Output) -> bool:
    """Tell whether an output is an animation, or the numbered frames of one."""
    kind = usual_format(board, output).kind
    return kind == "loop" or (kind == "frames" and board.command == "gif")


def framed(board: Storyboard, output: Output) -> list[Segment]:
    """Return an output's segments, each with the camera and the view that it has there."""
    # Text counts too, since subtitles must say what their video says.
    is_video = usual_format(board, output).kind in ("video", "text")
    return [segment.framed_for(output, is_video) for segment in board.segments_of(output)]


def filmed(board: Storyboard, output: Output) -> Sequence[Segment]:
    """Return the segments of a film. A bare film keeps only those in which mazes play."""
    segments: Sequence[Segment] = framed(board, output)
    if output.bare:
        segments = played_among(segments)
    if not segments:
        raise InputError("this film has no mazes that could stand alone; leave it out", "bare")
    return segments


def shown_in(format: Format, segments: Sequence[Segment]) -> list[Segment]:
    """Return those of an output's segments that its format shows."""
    if format.kind == "sheet":
        return _shown_in_sheet(segments)
    if format.kind == "still":
        return _shown_in_still(segments, format.has_pages)
    return list(segments)


def _shown_in_sheet(segments: Sequence[Segment]) -> list[Segment]:
    """Return the segments that can be written as CSV.

    They share one row of headings, so an InputError is raised unless they are of exactly one kind.
    """
    sheets = [segment for segment in segments if segment.has_sheet]
    kinds = {segment.kind for segment in sheets}
    if len(kinds) != 1:
        raise InputError(
            "a CSV holds segments of kind explain, or of kind compare; name some", "segments"
        )
    return sheets


def _shown_in_still(segments: Sequence[Segment], has_pages: bool) -> list[Segment]:
    """Return the segments that a still shows: those with slides, if its format has pages.

    Otherwise it shows those of the kind with the lowest `still_rank`, such as all the races.
    """
    with_slides = [segment for segment in segments if segment.has_slides]
    if has_pages and with_slides:
        return with_slides
    first_rank = min(segment.still_rank for segment in segments)
    return [segment for segment in segments if segment.still_rank == first_rank]


def _resolved_output(board: Storyboard, output: Output) -> Output:
    """Check an output against its format and its segments, and fill in its defaults."""
    segments = framed(board, output)
    _check_framing(output, segments, board.mazes)
    _check_look(output, segments)
    _check_one_length(output, segments)
    if output.bare:
        refuse_if_set(output, ["subtitles"], "needs room for words, and a bare film has none")
    if output.key and not all(segment.has_answer_key for segment in segments):
        raise InputError("only a worksheet has an answer key; add --worksheet", "key")
    if output.path is None:  # a clip, whose format is not known until it is saved
        return output
    format = format_for(board, output)
    shown = shown_in(format, segments)
    for segment in shown:
        segment.check_output(format.kind)
    if format.kind in FILM_KINDS:
        return _resolved_film(output, format)
    refuse_if_set(output, keys_with(Trait.FOR_FILMS, Output), "is for films")
    if format.kind == "sheet":  # a CSV file
        _check_sheet_keys(output)
        return output
    return _resolved_still(output, format, board.mazes, shown)


def _check_framing(output: Output, segments: Sequence[Segment], mazes: Sequence[MazeSpec]) -> None:
    """Refuse a view or a camera that no segment can use, and a segment that shows too much."""
    asks_for_a_part = output.view or output.camera == "follow"
    if asks_for_a_part and not played_among(segments):
        why = "is for a search, a generation or a chase that plays"
        refuse_if_set(output, ["view", "camera"], why)
    mazes_by_name = {maze.name: maze for maze in mazes}
    for segment in segments:
        segment.check_framing(mazes_by_name)


def _check_one_length(output: Output, segments: Sequence[Segment]) -> None:
    """Refuse a duration where a fixed pace sets the film's length too."""
    has_fixed_pace = any(segment.steps_per_frame for segment in played_among(segments))
    if output.duration and has_fixed_pace:
        raise InputError("a fixed number of steps per frame sets the length; give one", "duration")


def _check_sheet_keys(output: Output) -> None:
    of_pictures = [*keys_with(Trait.FOR_STILLS, Output), "bare", "transparent", "logo", "hide"]
    refuse_if_set(output, of_pictures, "is for pictures")


def _resolved_still(
    output: Output, format: Format, mazes: Sequence[MazeSpec], shown: Sequence[Segment]
) -> Output:
    """Check a still's size. Unless it names moments or has slides, make it show the end."""
    if format.is_vector and not output.view:
        limits.check_svg(_planned_cells(mazes, shown))
    if not output.at and not shown[0].has_slides:
        return replace(output, at=Instants([AT_THE_END]))
    return output


def _check_look(output: Output, segments: Sequence[Segment]) -> None:
    """Refuse a theme, language or font that cannot be loaded, and text that no font can draw."""
    load_theme(output.theme or defaults.THEME)
    load_language(output.language or defaults.LANGUAGE)
    texts = [output.title or ""]
    for segment in segments:
        texts += segment.users_words
    if output.subtitles:
        from mazerender.timeline.subtitles import read_subtitles

        texts += [subtitle.text for subtitle in read_subtitles(output.subtitles)]
    if output.font or not "".join(texts).isascii():  # the built-in font has all of ASCII
        typesetter = Typesetter(output.font)
        for text in texts:
            typesetter.family(tidy(text))  # refuses a text that no font has the letters for


def _planned_cells(mazes: Sequence[MazeSpec], segments: Sequence[Segment]) -> int:
    """Count the cells of the segments' mazes, as far as that is known before they are made."""
    names = {name for segment in segments for name in segment.maze_names}
    grids = [planned_grid(maze) for maze in mazes if maze.name in names]
    return sum(grid.count for grid in grids if grid)


def _resolved_film(output: Output, format: Format) -> Output:
    """Check a film's keys, and fill in the resolution and frame rate that its format has."""
    _check_film_keys(output, format)
    format_defaults = validate(LOOP if format.kind == "loop" else VIDEO, Output)
    resolution = output.resolution or format_defaults.resolution
    fps = output.fps or format_defaults.fps
    assert resolution and fps
    if fps > format.top_fps:
        raise InputError(f"this format plays at {format.top_fps} at most; lower it", "fps")
    limits.check_frames(fps * (output.duration or 0))
    if format.kind == "video":  # its colour comes in blocks of 2 x 2 pixels, so its sides are even
        width, height = resolution
        resolution = Resolution((up_to_even(width), up_to_even(height)))
    if format.kind == "text":
        output = replace(output, max_size=None, sound=False, audio=None)
    return replace(output, resolution=resolution, fps=fps)


def _check_film_keys(output: Output, format: Format) -> None:
    """Refuse the keys that a film in this format cannot use."""
    refuse_if_set(output, keys_with(Trait.FOR_STILLS, Output), "is for stills")
    if format.kind == "text":  # it goes with a video, and takes that video's options
        return
    if format.kind not in ("video", "loop"):
        refuse_if_set(output, ["max_size"], "is for a single video or animation")
    if format.kind != "video":
        why = "is for .mp4, .webm and .html, and this format is silent"
        refuse_if_set(output, keys_with(Trait.FOR_SOUND, Output), why)
    if format.is_opaque and output.transparent:
        raise InputError("an MP4 has no transparency; write .webm, .webp or .gif", "transparent")
