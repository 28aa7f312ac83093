"""From an output and the records to its film or its drawing. Nothing is drawn yet."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content, Film
from mazerender.frames.logo import read_logo
from mazerender.frames.palette import Palette
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.bare import bare_size
from mazerender.frames.scenes.header import add_logo, logo_height
from mazerender.frames.scenes.still_layout import StillContent, bare_scene, panels_at, still_scene
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.shapes import Box
from mazerender.frames.typesetter import Typesetter
from mazerender.segments.segment import Played, Segment, in_turn
from mazerender.segments.title import Title
from mazerender.spec import defaults
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.spec.theme import load_theme
from mazerender.spec.values import Instants
from mazerender.storyboard.resolve import filmed
from mazerender.storyboard.storyboard import Storyboard
from mazerender.text.takeaways import reading_seconds
from mazerender.timeline.pace import Pace, Timing
from mazerender.timeline.timeline import OPENING_SECONDS, frame_rate, schedule
from mazerender.trace.records import Records

_SMALLEST_VIDEO = 48, 48  # that plays everywhere
_APART = "write a .pdf or step%02d.png"


def plan_film(board: Storyboard, output: Output, records: Records) -> Film:
    """It is laid out at once, so that whatever is wrong shows before any frame is drawn."""
    assert output.resolution and output.fps
    segments, style = filmed(board, output), _style(output, unit_for(output.resolution))
    language = style.language
    size: tuple[int, int] = output.resolution
    turns = in_turn(segments, records)
    contents = [segment.content(known, language, output.title) for segment, known in turns]
    if output.bare:
        size = _cropped(segments, records, style, size)
        contents = [
            Content(partial(segment.draw_bare, records), takeaway=content.takeaway, footer="never")
            for segment, content in zip(segments, contents, strict=True)
        ]
    titled = len(segments) > 1 and not (segments[0].opens_a_film or output.bare)
    timings: list[Timing] = []
    for segment, content in zip(segments, contents, strict=True):
        timing = segment.timing(records)
        seconds = timing.seconds + (OPENING_SECONDS if titled and not timings else 0)
        reading = (
            reading_seconds(content.takeaway[0]) if content.takeaway and not output.bare else 0
        )
        timings.append(timing._replace(seconds=segment.duration or seconds, reading=reading))
    titles = [segment.chapter_title(records, language) for segment in segments]
    timeline = schedule(titles, timings, frame_rate(output.fps), output.duration, titled)
    opening = Title(maze=segments[0].maze_names[0]).content(turns[0][1], language, output.title)
    film = Film(
        timeline,
        contents,
        opening,
        size,
        style.palette,
        style.typesetter,
        language,
        output.title or "",
        bare=output.bare,
        zoom=style.unit / unit_for(size),
    )
    film.check()
    return film


def _cropped(
    segments: Sequence[Segment], records: Records, style: Style, size: tuple[int, int]
) -> tuple[int, int]:
    """The least even size that holds the mazes of every chapter, and the logo."""
    room = add_logo(style, Scene(), Box(0, 0, *size))
    sizes = [bare_size(style, room, s.panels(records, style, Pace(1).moment)) for s in segments]
    width, height = map(max, zip(*sizes, _SMALLEST_VIDEO, strict=True))
    height += logo_height(style, width)
    return min(size[0], width + width % 2), min(size[1], height + height % 2)


def plan_drawings(
    segments: Sequence[Segment], output: Output, records: Records, apart: bool
) -> list[Drawing]:
    """A drawing for each moment if they go `apart`, and else one of them all."""
    # A small still is looked at in its own size, so its text shrinks less than it does.
    unit = unit_for(output.resolution) if output.resolution else 1
    style = _style(output, output.scale * (unit if unit > 1 else unit**0.75))
    turns = in_turn(segments, records)
    if isinstance(segments[0], Played):
        assert output.at
        groups = [[instant] for instant in output.at] if apart else [list(output.at)]
        limits.check(
            len(groups[0]), limits.MOMENTS, "moments in one picture", f"name fewer, or {_APART}"
        )
        known = turns[0][1]
        return [_drawing(segments, replace(output, at=Instants(at)), known, style) for at in groups]
    drawings = [page for segment, known in turns for page in segment.drawings(known, style, output)]
    if drawings[1:] and not apart:
        raise InputError(f"these are {len(drawings)} pictures; name one with --at, or {_APART}")
    return drawings


def _drawing(
    segments: Sequence[Segment], output: Output, records: Records, style: Style
) -> Drawing:
    assert output.at
    size = None
    if output.resolution:
        size = (
            round(output.resolution[0] * output.scale),
            round(output.resolution[1] * output.scale),
        )
    first, panels = segments[0], []
    for segment in segments:
        several = bool(segments[1:]) and not segment.several_mazes
        maze = (
            style.drawable(segment.maze_names[0], style.language("maze.unnamed")) if several else ""
        )
        steps = segment.timing(records).steps
        panels += panels_at(style, partial(segment.panels, records, style), steps, output.at, maze)
    style = style.in_smaller_type()
    mazes = len({segment.maze_names[0] for segment in segments})
    content = StillContent(
        panels,
        columns=len(output.at)
        if output.at[1:]
        else len(panels) // len(segments)
        if segments[1:]
        else 0,
        title=(first.title or first.heading(records, style.language, mazes))
        if output.title is None
        else output.title,
        caption=first.caption,
        facts=[] if segments[1:] else first.facts(records, style.language),
    )
    scene, size = (bare_scene if output.bare else still_scene)(style, content, size)
    scene.check()
    return Drawing(scene, size, style, output.scale)


def _style(output: Output, unit: float) -> Style:
    # Most pages that would show through are white.
    theme = load_theme(output.theme or ("light" if output.transparent else defaults.THEME))
    language = load_language(output.language or defaults.LANGUAGE)
    palette = Palette(theme, output.transparent, read_logo(output.logo) if output.logo else None)
    return Style(palette, Typesetter(output.font), language, unit)
