"""Planning the film of an output."""

from collections.abc import Sequence
from functools import partial

from mazerender.errors import InputError
from mazerender.frames.film import Content, Film
from mazerender.frames.layout.blocks import largest
from mazerender.frames.scenes.header import logo_height
from mazerender.frames.shapes import Extent, up_to_even
from mazerender.frames.style import Style, unit_for
from mazerender.jobs.styles import style_for
from mazerender.segments.played import Played, played_among
from mazerender.segments.segment import Segment, in_turn
from mazerender.segments.title import Title
from mazerender.spec.language import Language
from mazerender.spec.tables import Output
from mazerender.storyboard.resolve import filmed, is_loop
from mazerender.storyboard.storyboard import Storyboard
from mazerender.timeline.cues import Script, reading_seconds
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import OPENING_SECONDS, Timeline, frame_rate, schedule
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Records

_SMALLEST_VIDEO_SIZE = Extent(48, 48)  # that plays everywhere


def plan_film(board: Storyboard, output: Output, records: Records) -> Film:
    """Return the output's film, laid out so that any fault shows before a frame is drawn."""
    assert output.resolution and output.fps
    segments = filmed(board, output)
    style = style_for(output, unit_for(output.resolution), segments, records)
    language = style.language
    size = Extent(*output.resolution)
    # Each segment gets records that also say which runs the segments before it have shown.
    segments_with_records = in_turn(segments, records)
    contents = [
        segment.content(records_so_far, language, output.title)
        for segment, records_so_far in segments_with_records
    ]
    if output.bare:  # the mazes alone, without the words round them
        size = _cropped_size(played_among(segments), records, style, size)
        contents = _bare_contents(played_among(segments), contents, records)
    first_segment, first_records = segments_with_records[0]
    title_card = Title(maze=first_segment.maze_names[0])
    opening = title_card.content(first_records, language, output.title)
    loops = is_loop(board, output)
    timeline = _timeline(segments, contents, output, records, language, loops)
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
        loops=loops,
        bare=output.bare,
        zoom=style.unit / unit_for(size),  # so that cropping does not shrink what is drawn
    )
    film.check()
    return film


def _with_subtitles(contents: Sequence[Content], timeline: Timeline, file: str) -> list[Content]:
    """Return the title's content and each chapter's, with the subtitles that fall in its time."""
    from mazerender.timeline.subtitles import cues_in, read_subtitles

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
    loops: bool,
) -> Timeline:
    """Return the film's timeline, with time for its title and for each closing sentence."""
    assert output.fps
    film_has_title = len(segments) > 1 and not segments[0].opens_a_film and not output.bare
    timings: list[Timing] = []
    for segment, content in zip(segments, contents, strict=True):
        shows_title = film_has_title and len(timings) == 0
        script = Script() if output.bare else content.script
        timings.append(_timing(segment, records, shows_title, script)._replace(flashes=loops))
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
