"""The bar of chapters along the bottom of a film."""

from itertools import pairwise

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box, Rectangle
from mazerender.frames.typesetter import tidy
from mazerender.timeline.timeline import Span, Timeline


def add_chapter_bar(style: Style, scene: Scene, box: Box, timeline: Timeline, current: Span) -> Box:
    """Return the room above the bar. Every chapter gets the same width, to hold its name."""
    palette, count, space = style.palette, len(timeline.spans), style.px(5)
    font, bold, thickness = style.font(19), style.font(19, bold=True), style.px(5)
    space = min(space, box.width // count // 3)
    edges = [box.x + (box.width + space) * i // count for i in range(count + 1)]
    room = (box.width + space) // count - 2 * space
    times = [chapter.timestamp for chapter in timeline.chapters]
    names = [tidy(span.timing.short_title) for span in timeline.spans]
    titles = [
        tidy(style.drawable(span.timing.title, span.timing.short_title)) for span in timeline.spans
    ]
    one_row = [
        [f"{t}  {name}" for t, name in zip(times, shown, strict=True)] for shown in (titles, names)
    ]
    one_row = [row for row in one_row if all(style.width(label, bold) <= room for label in row)]
    if one_row:
        rows = [one_row[0] if len(set(names)) < count else one_row[-1]]
    elif room >= style.px(84):
        rows = [times, [style.fit([name], room, bold) for name in names]]
    else:  # only the current chapter is named
        rows = [times, [""] * count] if style.width(times[-1], bold) <= room else []

    height = thickness + style.px(4) + font.line * max(len(rows), 1)
    rest, bar = box.cut_top(box.height - height - style.gap, style.gap)
    below = bar.cut_top(thickness, style.px(4))[1]
    for index, (left, right) in enumerate(pairwise(edges)):
        span, track = timeline.spans[index], Box(left, bar.y, right - left - space, thickness)
        scene.fixed.append(
            Rectangle(track, palette["bar" if span.start < current.start else "track"])
        )
        labels, here = [row[index] for row in rows], below._replace(x=left)
        if span is not current:
            scene.fixed += style.lines(labels, here, font, "muted")
            continue
        if not rows:
            labels, here = [style.fit([f"{times[index]}  {names[index]}"], box.width, bold)], below
        elif not labels[-1]:
            name = style.fit([names[index]], box.width, bold)
            x = min(left, box.right - style.width(name, bold))
            scene.fixed += style.lines(["", name], below._replace(x=x), bold, "text")
        scene.fixed += style.lines(labels, here, bold, "text")
        played = track

    def progress(frame: int) -> list[Rectangle]:
        # In steps of two pixels, so that most held frames stay exactly alike.
        width = played.width * (frame + 1) // current.pace.frames
        return [Rectangle(played._replace(width=width - width % 2), palette["text"])]

    scene.live.append(progress)
    return rest
