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
_SMALL_TEXT_POWER = 0.75  # text shrinks by this power of the factor by which a still does
_APART = "write a .pdf or step%02d.png"


def plan_film(board: Storyboard, output: Output, records: Records) -> Film:
    """Return the output's film, laid out so that any fault shows before a frame is drawn."""
    assert output.resolution and output.fps
    segments = filmed(board, output)
    style = _style(output, unit_for(output.resolution))
    language = style.language
    size = Extent(*output.resolution)
    turns = in_turn(segments, records)
    contents = [segment.content(known, language, output.title) for segment, known in turns]
    if output.bare:
        size = _cropped(segments, records, style, size)
        contents = _bare_contents(segments, contents, records)
    first_segment, known_at_first = turns[0]
    title_card = Title(maze=first_segment.maze_names[0])
    film = Film(
        timeline=_timeline(segments, contents, output, records, language),
        contents=contents,
        opening=title_card.content(known_at_first, language, output.title),
        size=size,
        palette=style.palette,
        typesetter=style.typesetter,
        language=language,
        title=output.title or "",
        bare=output.bare,
        zoom=style.unit / unit_for(size),  # so that cropping does not shrink what is drawn
    )
    film.check()
    return film


def _bare_contents(
    segments: Sequence[Segment], contents: Sequence[Content], records: Records
) -> list[Content]:
    """Return contents that show the mazes alone. They keep their sentences for the report."""
    return [
        Content(partial(segment.bare_layout, records), takeaway=whole.takeaway, footer="never")
        for segment, whole in zip(segments, contents, strict=True)
    ]


def _timeline(
    segments: Sequence[Segment],
    contents: Sequence[Content],
    output: Output,
    records: Records,
    language: Language,
) -> Timeline:
    """Return the film's timeline, with time for its title and for each closing sentence."""
    assert output.fps
    has_title = len(segments) > 1 and not segments[0].opens_a_film and not output.bare
    timings: list[Timing] = []
    for segment, content in zip(segments, contents, strict=True):
        shows_title = has_title and len(timings) == 0
        shows_sentence = bool(content.takeaway) and not output.bare
        sentence = content.takeaway[0] if shows_sentence else None
        timings.append(_timing(segment, records, shows_title, sentence))
    titles = [segment.chapter_title(records, language) for segment in segments]
    return schedule(titles, timings, frame_rate(output.fps), output.duration, has_title)


def _timing(segment: Segment, records: Records, shows_title: bool, sentence: str | None) -> Timing:
    """Return a segment's timing, with time to show the film's title and to read a sentence."""
    timing = segment.timing(records)
    seconds = timing.seconds + OPENING_SECONDS if shows_title else timing.seconds
    reading = 0 if sentence is None else reading_seconds(sentence)
    return timing._replace(seconds=segment.duration or seconds, reading=reading)


def _cropped(segments: Sequence[Segment], records: Records, style: Style, size: Extent) -> Extent:
    """Return the least even size that holds the mazes of every chapter, and the logo."""
    room = Extent(size.width, size.height - logo_height(style, size))
    sizes = [segment.bare_layout(records, style, Pace(1)).measure(room) for segment in segments]
    mazes = largest([*sizes, _SMALLEST_VIDEO])
    width = _up_to_even(mazes.width)
    height = _up_to_even(mazes.height + logo_height(style, mazes))
    return Extent(min(size.width, width), min(size.height, height))


def _up_to_even(length: int) -> int:
    return length + length % 2


def plan_drawings(
    segments: Sequence[Segment], output: Output, records: Records, apart: bool
) -> list[Drawing]:
    """Return a drawing for each moment if they go `apart`, and else one of them all."""
    style = _style(output, _still_unit(output))
    turns = in_turn(segments, records)
    if isinstance(segments[0], Played):  # these share a picture, side by side
        _, known = turns[0]
        pictures = _moments_by_picture(output, apart)
        return [_drawing(segments, output, at, known, style) for at in pictures]
    drawings = []
    for segment, known in turns:
        drawings += segment.drawings(known, style, output)
    if len(drawings) > 1 and not apart:
        raise InputError(f"these are {len(drawings)} pictures; name one with --at, or {_APART}")
    return drawings


def _still_unit(output: Output) -> float:
    """Return the factor by which a still's text and gaps are scaled."""
    unit = unit_for(output.resolution) if output.resolution else 1
    if unit <= 1:  # a small still is looked at in its own size, so its text shrinks less
        unit = unit**_SMALL_TEXT_POWER
    return output.scale * unit


def _moments_by_picture(output: Output, apart: bool) -> list[list[Instant]]:
    """Return the moments that each picture shows: one each if they go `apart`, and else all."""
    assert output.at
    if apart:
        return [[instant] for instant in output.at]
    remedy = f"name fewer, or {_APART}"
    limits.check(len(output.at), limits.MOMENTS, "moments in one picture", remedy)
    return [list(output.at)]


def _drawing(
    segments: Sequence[Segment], output: Output, at: list[Instant], records: Records, style: Style
) -> Drawing:
    """Return one picture of all the segments' panels at these moments."""
    panels = _panels(segments, at, records, style)
    style = style.in_smaller_type()
    first = segments[0]
    title = _still_title(segments, output, records, style.language)
    columns = _columns(len(panels), len(segments), len(at))
    facts = first.facts(records, style.language) if len(segments) == 1 else []
    content = StillContent(panels, columns, title, first.caption, facts)
    lay_out = bare_scene if output.bare else still_scene
    given_size = scaled(output.resolution, output.scale) if output.resolution else None
    scene, size = lay_out(style, content, given_size)
    scene.check()
    return Drawing(scene, size, style, output.scale)


def _still_title(
    segments: Sequence[Segment], output: Output, records: Records, language: Language
) -> str:
    """Return the output's title, even an empty one, or else the first segment's."""
    if output.title is not None:
        return output.title
    first = segments[0]
    mazes = {segment.maze_names[0] for segment in segments}
    return first.title or first.heading(records, language, len(mazes))


def _columns(panels: int, segments: int, moments: int) -> int:
    """Return a still's number of columns, or 0 to leave that to the layout."""
    if moments > 1:  # a filmstrip has a column for each moment
        return moments
    if segments > 1:  # each segment has a row
        return panels // segments
    return 0


def _panels(
    segments: Sequence[Segment], at: list[Instant], records: Records, style: Style
) -> list[Panel]:
    """Return each segment's panels at these moments. Among several segments they name the maze."""
    panels = []
    for segment in segments:
        maze = ""
        if len(segments) > 1 and not segment.several_mazes:
            maze = style.drawable(segment.maze_names[0], style.language("maze.unnamed"))
        steps = segment.timing(records).steps
        make_panels = partial(segment.panels, records, style)
        panels += panels_at(style, make_panels, steps, at, maze)
    return panels


def _style(output: Output, unit: float) -> Style:
    """Load the output's theme, language, logo and font, and return them as a style."""
    # Most pages that would show through are white.
    usual_theme = "light" if output.transparent else defaults.THEME
    theme = load_theme(output.theme or usual_theme)
    language = load_language(output.language or defaults.LANGUAGE)
    logo = read_logo(output.logo) if output.logo else None
    palette = Palette(theme, output.transparent, logo)
    return Style(palette, Typesetter(output.font), language, unit)
