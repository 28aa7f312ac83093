"""Planning the stills of an output."""

from collections.abc import Sequence
from functools import partial

from mazerender import limits
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.scenes.still_layout import StillContent, bare_scene, panels_at, still_scene
from mazerender.frames.style import Style, unit_for
from mazerender.jobs.styles import style_for
from mazerender.segments.played import Played, played_among
from mazerender.segments.segment import Segment, in_turn, scaled
from mazerender.spec.language import Language
from mazerender.spec.tables import Output
from mazerender.spec.values import Instant
from mazerender.trace.records import Records

_SMALL_TEXT_POWER = 0.75  # text shrinks by this power of the factor by which a still does
_HOW_TO_KEEP_APART = "write a .pdf or step%02d.png"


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
    style = style_for(output, _still_unit(output), segments, records)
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
    for segment in played_among(segments):
        maze_name = ""
        if len(segments) > 1 and not segment.several_mazes:
            maze_name = style.drawable_name(segment.maze_names[0])
        steps = segment.timing(records).steps
        make_panels = partial(segment.panels, records, style)
        panels += panels_at(style, make_panels, steps, moments, maze_name)
    return panels
