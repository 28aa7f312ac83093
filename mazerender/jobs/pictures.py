"""From an output and the records to its film or its drawing. Nothing is drawn yet."""

from collections.abc import Sequence
from functools import partial

from mazerender import limits
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content, Film
from mazerender.frames.layout.blocks import largest
from mazerender.frames.logo import read_logo
from mazerender.frames.palette import Palette
from mazerender.frames.scenes.header import logo_height
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.scenes.still_layout import StillContent, bare_scene, panels_at, still_scene
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.segments.segment import Played, Segment, in_turn, scaled
from mazerender.segments.title import Title
from mazerender.spec import defaults
from mazerender.spec.language import Language, load_language
from mazerender.spec.tables import Output
from mazerender.spec.theme import load_theme
from mazerender.spec.values import Instant
from mazerender.storyboard.resolve import filmed
from mazerender.storyboard.storyboard import Storyboard
from mazerender.text.takeaways import reading_seconds
from mazerender.timeline.pace import Pace, Timing
from mazerender.timeline.timeline import OPENING_SECONDS, Timeline, frame_rate, schedule
from mazerender.trace.records import Records

_SMALLEST_VIDEO = Extent(48, 48)  # that plays everywhere
_APART = "write a .pdf or step%02d.png"


def plan_film(board: Storyboard, output: Output, records: Records) -> Film:
    """It is laid out at once, so that whatever is wrong shows before any frame is drawn."""
    assert output.resolution and output.fps
    segments = filmed(board, output)
    style = _style(output, unit_for(output.resolution))
    language = style.language
    size = Extent(*output.resolution)
    turns = in_turn(segments, records)
    contents = [segment.content(known, language, output.title) for segment, known in turns]
    if output.bare:
        size = _cropped(segments, records, style, size)
        contents = [
            Content(partial(segment.bare_layout, records), takeaway=whole.takeaway, footer="never")
            for segment, whole in zip(segments, contents, strict=True)
        ]
    _, at_the_start = turns[0]
    film = Film(
        timeline=_timeline(segments, contents, output, records, language),
        contents=contents,
        opening=Title(maze=segments[0].maze_names[0]).content(at_the_start, language, output.title),
        size=size,
        palette=style.palette,
        typesetter=style.typesetter,
        language=language,
        title=output.title or "",
        bare=output.bare,
        zoom=style.unit / unit_for(size),
    )
    film.check()
    return film


def _timeline(
    segments: Sequence[Segment],
    contents: Sequence[Content],
    output: Output,
    records: Records,
    language: Language,
) -> Timeline:
    assert output.fps
    has_title = len(segments) > 1 and not (segments[0].opens_a_film or output.bare)
    timings: list[Timing] = []
    for segment, content in zip(segments, contents, strict=True):
        timing = segment.timing(records)
        is_first = not timings
        seconds = timing.seconds + (OPENING_SECONDS if has_title and is_first else 0)
        has_sentence = content.takeaway and not output.bare
        reading = reading_seconds(content.takeaway[0]) if has_sentence else 0
        timings.append(timing._replace(seconds=segment.duration or seconds, reading=reading))
    titles = [segment.chapter_title(records, language) for segment in segments]
    return schedule(titles, timings, frame_rate(output.fps), output.duration, has_title)


def _cropped(segments: Sequence[Segment], records: Records, style: Style, size: Extent) -> Extent:
    """Return the least even size that holds the mazes of every chapter, and the logo."""
    room = Extent(size.width, size.height - logo_height(style, size))
    sizes = [segment.bare_layout(records, style, Pace(1)).measure(room) for segment in segments]
    mazes = largest([*sizes, _SMALLEST_VIDEO])
    width = mazes.width
    height = mazes.height + logo_height(style, mazes)
    return Extent(min(size.width, width + width % 2), min(size.height, height + height % 2))


def plan_drawings(
    segments: Sequence[Segment], output: Output, records: Records, apart: bool
) -> list[Drawing]:
    """Return a drawing for each moment if they go `apart`, and else one of them all."""
    # A small still is looked at in its own size, so its text shrinks less than it does.
    unit = unit_for(output.resolution) if output.resolution else 1
    style = _style(output, output.scale * (unit if unit > 1 else unit**0.75))
    turns = in_turn(segments, records)
    if isinstance(segments[0], Played):
        assert output.at
        groups = [[instant] for instant in output.at] if apart else [list(output.at)]
        remedy = f"name fewer, or {_APART}"
        limits.check(len(groups[0]), limits.MOMENTS, "moments in one picture", remedy)
        _, known = turns[0]
        return [_drawing(segments, output, at, known, style) for at in groups]
    drawings = []
    for segment, known in turns:
        drawings += segment.drawings(known, style, output)
    if len(drawings) > 1 and not apart:
        raise InputError(f"these are {len(drawings)} pictures; name one with --at, or {_APART}")
    return drawings


def _drawing(
    segments: Sequence[Segment], output: Output, at: list[Instant], records: Records, style: Style
) -> Drawing:
    panels = _panels(segments, at, records, style)
    style = style.in_smaller_type()
    first = segments[0]
    title = output.title
    if title is None:
        mazes = len({segment.maze_names[0] for segment in segments})
        title = first.title or first.heading(records, style.language, mazes)
    columns = 0
    if len(at) > 1:
        columns = len(at)
    elif len(segments) > 1:
        columns = len(panels) // len(segments)
    facts = first.facts(records, style.language) if len(segments) == 1 else []
    content = StillContent(panels, columns, title, first.caption, facts)
    lay_out = bare_scene if output.bare else still_scene
    given_size = scaled(output.resolution, output.scale) if output.resolution else None
    scene, size = lay_out(style, content, given_size)
    scene.check()
    return Drawing(scene, size, style, output.scale)


def _panels(
    segments: Sequence[Segment], at: list[Instant], records: Records, style: Style
) -> list[Panel]:
    panels = []
    for segment in segments:
        maze = ""
        if len(segments) > 1 and not segment.several_mazes:
            maze = style.drawable(segment.maze_names[0], style.language("maze.unnamed"))
        steps = segment.timing(records).steps
        panels += panels_at(style, partial(segment.panels, records, style), steps, at, maze)
    return panels


def _style(output: Output, unit: float) -> Style:
    # Most pages that would show through are white.
    theme = load_theme(output.theme or ("light" if output.transparent else defaults.THEME))
    language = load_language(output.language or defaults.LANGUAGE)
    palette = Palette(theme, output.transparent, read_logo(output.logo) if output.logo else None)
    return Style(palette, Typesetter(output.font), language, unit)
