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
from mazerender.frames.shapes import Extent, up_to_even
from mazerender.frames.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.segments.played import Played
from mazerender.segments.segment import Segment, in_turn, scaled
from mazerender.segments.title import Title
from mazerender.spec import defaults
from mazerender.spec.language import Language, load_language
from mazerender.spec.tables import Output
from mazerender.spec.theme import load_theme
from mazerender.spec.values import Instant
from mazerender.storyboard.resolve import filmed, usual_format
from mazerender.storyboard.storyboard import Storyboard
from mazerender.timeline.cues import Script, reading_seconds
from mazerender.timeline.pace import Pace, Timing
from mazerender.timeline.subtitles import cues_in, read_subtitles
from mazerender.timeline.timeline import OPENING_SECONDS, Timeline, frame_rate, schedule
from mazerender.trace.records import Records
from mazerender.trace.study import subject_of

_SMALLEST_VIDEO_SIZE = Extent(48, 48)  # that plays everywhere
_SMALL_TEXT_POWER = 0.75  # text shrinks by this power of the factor by which a still does
_HOW_TO_KEEP_APART = "write a .pdf or step%02d.png"


def plan_film(board: Storyboard, output: Output, records: Records) -> Film:
    """Return the output's film, laid out so that any fault shows before a frame is drawn."""
    assert output.resolution and output.fps
    segments = filmed(board, output)
    style = _style(output, unit_for(output.resolution), segments, records)
    language = style.language
    size = Extent(*output.resolution)
    # Each segment gets records that also say which runs the segments before it have shown.
    segments_with_records = in_turn(segments, records)
    contents = [
        segment.content(records_so_far, language, output.title)
        for segment, records_so_far in segments_with_records
    ]
    if output.bare:  # the mazes alone, without the words round them
        size = _cropped_size(_played(segments), records, style, size)
        contents = _bare_contents(_played(segments), contents, records)
    first_segment, first_records = segments_with_records[0]
    title_card = Title(maze=first_segment.maze_names[0])
    opening = title_card.content(first_records, language, output.title)
    timeline = _timeline(segments, contents, output, records, language)
    if output.subtitles:
        opening, *contents = _with_subtitles([opening, *contents], timeline, output.subtitles)
    film = Film(
        timeline=timeline,
        contents=contents,
        opening=opening,
        size=size,
        palette=style.palette,
        typesetter=style.typesetter,
        language=language,
        title=output.title or "",
        hidden=style.hidden,
        loops=usual_format(board, output).kind == "loop",
        bare=output.bare,
        zoom=style.unit / unit_for(size),  # so that cropping does not shrink what is drawn
    )
    film.check()
    return film


def _with_subtitles(contents: Sequence[Content], timeline: Timeline, file: str) -> list[Content]:
    """Return the title's content and each chapter's, with the subtitles that fall in its time."""
    subtitles = read_subtitles(file)
    begins = subtitles[0].start
    if begins >= timeline.seconds:
        raise InputError(
            f"{file} begins at {begins:g} s, and the film lasts {timeline.seconds:g} s; "
            "count its times from 0, or give a longer --duration",
            "subtitles",
        )
    all_frames = [
        range(timeline.opening),
        *(range(span.start, span.end) for span in timeline.spans),
    ]
    subtitled = []
    for content, frames in zip(contents, all_frames, strict=True):
        script = content.script._replace(subtitles=cues_in(subtitles, frames, timeline.fps))
        subtitled.append(content._replace(script=script))
    return subtitled


def _played(segments: Sequence[Segment]) -> list[Played]:
    return [segment for segment in segments if isinstance(segment, Played)]


def _bare_contents(
    segments: Sequence[Played], contents: Sequence[Content], records: Records
) -> list[Content]:
    """Return contents that show the mazes alone. They keep their sentences for the report."""
    return [
        content._replace(layout=partial(segment.bare_layout, records), title="", footer="silent")
        for segment, content in zip(segments, contents, strict=True)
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
    film_has_title = len(segments) > 1 and not segments[0].opens_a_film and not output.bare
    timings: list[Timing] = []
    for segment, content in zip(segments, contents, strict=True):
        shows_title = film_has_title and len(timings) == 0
        script = Script() if output.bare else content.script
        timings.append(_timing(segment, records, shows_title, script))
    titles = [segment.chapter_title(records, language) for segment in segments]
    return schedule(titles, timings, frame_rate(output.fps), output.duration, film_has_title)


def _timing(segment: Segment, records: Records, shows_title: bool, script: Script) -> Timing:
    """Return a segment's timing, with time to show the film's title and to read a sentence.

    A duration that the user gave for the segment stands as it is, with nothing added for the title.
    """
    timing = segment.film_timing(records)
    seconds = timing.seconds + OPENING_SECONDS if shows_title else timing.seconds
    return timing._replace(
        seconds=segment.duration or seconds,
        reading=reading_seconds(script.closing),
        introduces=bool(script.introduction),
    )


def _cropped_size(
    segments: Sequence[Played], records: Records, style: Style, size: Extent
) -> Extent:
    """Return the least even size that holds every chapter's mazes and the logo, up to `size`."""
    room = Extent(size.width, size.height - logo_height(style, size))
    chapter_sizes = [
        segment.bare_layout(records, style, Pace(1)).measure(room) for segment in segments
    ]
    mazes_size = largest([*chapter_sizes, _SMALLEST_VIDEO_SIZE])
    width = up_to_even(mazes_size.width)
    height = up_to_even(mazes_size.height + logo_height(style, mazes_size))
    return Extent(min(size.width, width), min(size.height, height))


def plan_drawings(
    segments: Sequence[Segment],
    output: Output,
    records: Records,
    apart: bool,
    vectors: bool = False,
) -> list[Drawing]:
    """Return the drawings of a still output. With `apart`, each gets a page or a file.

    `vectors` says that the format holds vectors, as SVG does.
    """
    style = _style(output, _still_unit(output), segments, records)
    # `shown_in` gives a still only segments that play step by step, such as races, or none that do.
    # So the first segment speaks for all.
    if isinstance(segments[0], Played):
        return _drawings_of_moments(segments, output, records, style, apart, vectors)
    return _drawings_by_segment(segments, output, records, style, apart)


def _drawings_of_moments(
    segments: Sequence[Segment],
    output: Output,
    records: Records,
    style: Style,
    apart: bool,
    vectors: bool,
) -> list[Drawing]:
    """Return drawings of all the segments together: one a moment with `apart`, and else one."""
    _, first_records = in_turn(segments, records)[0]
    return [
        _drawing(segments, output, moments, first_records, style, vectors)
        for moments in _moments_by_picture(output, apart)
    ]


def _drawings_by_segment(
    segments: Sequence[Segment], output: Output, records: Records, style: Style, apart: bool
) -> list[Drawing]:
    """Return the drawings that each segment makes by itself, such as its slides.

    Raise an InputError if there are several drawings without `apart`.
    """
    # Each segment gets records that also say which runs the segments before it have shown.
    segments_with_records = in_turn(segments, records)
    drawings = []
    for segment, records_so_far in segments_with_records:
        drawings += segment.drawings(records_so_far, style, output)
    if len(drawings) > 1 and not apart:
        remedy = f"name one with --at, or {_HOW_TO_KEEP_APART}"
        raise InputError(f"these are {len(drawings)} pictures; {remedy}")
    return drawings


def _still_unit(output: Output) -> float:
    """Return the factor by which a still's text and gaps are scaled."""
    unit = unit_for(output.resolution) if output.resolution else 1
    if unit <= 1:  # a small still is looked at in its own size, so its text shrinks less
        unit = unit**_SMALL_TEXT_POWER
    return output.scale * unit


def _moments_by_picture(output: Output, apart: bool) -> list[list[Instant]]:
    """Return the moments that each picture shows: one each with `apart`, and else all.

    Too many moments for one picture are refused.
    """
    assert output.at
    if apart:
        return [[instant] for instant in output.at]
    remedy = f"name fewer, or {_HOW_TO_KEEP_APART}"
    limits.check(len(output.at), limits.MOMENTS, "moments in one picture", remedy)
    return [list(output.at)]


def _drawing(
    segments: Sequence[Segment],
    output: Output,
    moments: list[Instant],
    records: Records,
    style: Style,
    vectors: bool,
) -> Drawing:
    """Return one picture of all the segments' panels at these moments."""
    panels = _panels(segments, moments, records, style)
    style = style.in_smaller_type()
    first_segment = segments[0]
    title = _still_title(segments, output, records, style.language)
    columns = _column_count(len(panels), len(segments), len(moments))
    facts = first_segment.facts(records, style.language) if len(segments) == 1 else []
    content = StillContent(panels, columns, title, first_segment.caption, facts, vectors)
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


def _column_count(panel_count: int, segment_count: int, moment_count: int) -> int:
    """Return a still's number of columns, or 0 to leave that to the layout."""
    if moment_count > 1:  # a filmstrip has a column for each moment
        return moment_count
    if segment_count > 1:  # each segment has a row
        return panel_count // segment_count
    return 0


def _panels(
    segments: Sequence[Segment], moments: list[Instant], records: Records, style: Style
) -> list[Panel]:
    """Return each segment's panels at these moments. Among several segments they name the maze."""
    panels = []
    for segment in _played(segments):
        maze_name = ""
        if len(segments) > 1 and not segment.several_mazes:
            maze_name = style.drawable(
                segment.maze_names[0], otherwise=style.language("maze.unnamed")
            )
        steps = segment.timing(records).steps
        make_panels = partial(segment.panels, records, style)
        panels += panels_at(style, make_panels, steps, moments, maze_name)
    return panels


def _style(output: Output, unit: float, segments: Sequence[Segment], records: Records) -> Style:
    """Load the output's theme, language, logo and font, and return them as a style."""
    # A transparent picture mostly ends up on a white page, which suits the light theme.
    usual_theme = "light" if output.transparent else defaults.THEME
    theme = load_theme(output.theme or usual_theme)
    language = load_language(output.language or defaults.LANGUAGE)
    logo = read_logo(output.logo) if output.logo else None
    palette = Palette(theme, output.transparent, logo)
    subject = subject_of(study for segment in segments for study in segment.studies(records))
    hidden = set(output.hide or ())
    if output.subtitles:  # they are drawn in place of the film's own sentences
        hidden.add("sentences")
    if "seed" in hidden:
        language = language.without("maze.seed", "maze.seeds")
    return Style(palette, Typesetter(output.font), language.about(subject), unit, hidden=hidden)
