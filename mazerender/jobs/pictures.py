"""From an output and the records to its film or its drawing. Nothing is drawn yet."""

from functools import partial

from msgspec.structs import replace

from mazerender import limits
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Film
from mazerender.frames.palette import Palette
from mazerender.frames.scenes.still_layout import StillContent, panels_at, still_scene
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.segments.segment import Segment
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.spec.theme import load_theme
from mazerender.spec.values import Instants
from mazerender.storyboard.resolve import shown_in_a_still
from mazerender.storyboard.storyboard import Storyboard
from mazerender.timeline.timeline import frame_rate, schedule
from mazerender.trace.records import Records


def plan_film(board: Storyboard, output: Output, records: Records) -> Film:
    """It is laid out at once, so that whatever is wrong shows before any frame is drawn."""
    assert output.resolution and output.fps
    segments, style = board.segments_of(output), _style(output, unit_for(output.resolution))
    timings = []
    for segment in segments:
        timing = segment.timing(records)
        title = segment.chapter_title(records, style.language)
        short = title.partition(" · ")[0]
        rank = 9 if segment.still_rank is None else segment.still_rank
        timings.append(
            timing._replace(
                seconds=segment.duration or timing.seconds,
                title=title,
                short_title=short,
                poster_rank=rank,
            )
        )
    timeline = schedule(timings, frame_rate(output.fps), output.duration)
    layouts = [partial(segment.draw, records) for segment in segments]
    film = Film(
        timeline,
        layouts,
        output.resolution,
        style.palette,
        style.typesetter,
        style.language,
        output.title or "",
    )
    film.check()
    return film


def plan_drawings(
    board: Storyboard, output: Output, records: Records, apart: bool
) -> list[Drawing]:
    """A drawing for each moment if they go `apart`, and else one of them all."""
    assert output.at
    groups = [[instant] for instant in output.at] if apart else [list(output.at)]
    limits.check(
        len(groups[0]),
        limits.MOMENTS,
        "moments in one picture",
        "name fewer, or write step%02d.png",
    )
    style = _style(output, output.scale * (unit_for(output.resolution) if output.resolution else 1))
    segments = shown_in_a_still(board.segments_of(output))
    return [_drawing(segments, replace(output, at=Instants(at)), records, style) for at in groups]


def _drawing(segments: list[Segment], output: Output, records: Records, style: Style) -> Drawing:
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
    mazes = len({segment.maze_names[0] for segment in segments})
    content = StillContent(
        panels,
        columns=len(output.at)
        if output.at[1:]
        else len(panels) // len(segments)
        if segments[1:]
        else 0,
        title=output.title or first.title or first.heading(records, style.language, mazes),
        caption=first.caption,
        facts=[] if segments[1:] else first.facts(records, style.language),
    )
    scene, size = still_scene(style, content, output.bare, size)
    scene.check()
    return Drawing(scene, size, style, output.scale)


def _style(output: Output, unit: float) -> Style:
    # Most pages that would show through are white.
    theme = load_theme(output.theme or ("light" if output.transparent else "dark"))
    language = load_language(output.language or "en")
    return Style(Palette(theme, output.transparent), Typesetter(output.font), language, unit)
