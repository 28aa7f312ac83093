"""The bar of chapters along the bottom of a film."""

from itertools import pairwise

from mazerender import words
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.stage import Stage
from mazerender.frames.shapes import Box, Plate
from mazerender.frames.typesetter import tidy
from mazerender.timeline.film import Film, Shot


def add_chapter_bar(stage: Stage, scene: Scene, box: Box, film: Film, current: Shot) -> Box:
    """Return the room above the bar. Every chapter gets the same width, to hold its name."""
    palette, count, space = stage.palette, len(film.shots), stage.px(5)
    font, bold, thickness = stage.font(19), stage.font(19, bold=True), stage.px(5)
    space = min(space, box.width // count // 3)
    edges = [box.x + (box.width + space) * i // count for i in range(count + 1)]
    room = (box.width + space) // count - 2 * space
    times = [words.timestamp(chapter.start) for chapter in film.chapters]
    names = [tidy(shot.act.label) for shot in film.shots]
    titles = [tidy(stage.drawable(shot.act.title, shot.act.label)) for shot in film.shots]
    one_row = [
        [f"{t}  {name}" for t, name in zip(times, shown, strict=True)] for shown in (titles, names)
    ]
    one_row = [row for row in one_row if all(stage.width(label, bold) <= room for label in row)]
    if one_row:
        rows = [one_row[0] if len(set(names)) < count else one_row[-1]]
    elif room >= stage.px(84):
        rows = [times, [stage.fit([name], room, bold) for name in names]]
    else:  # only the current chapter is named
        rows = [times, [""] * count] if stage.width(times[-1], bold) <= room else []

    height = thickness + stage.px(4) + font.line * max(len(rows), 1)
    rest, bar = box.cut_top(box.height - height - stage.gap, stage.gap)
    below = bar.cut_top(thickness, stage.px(4))[1]
    for index, (left, right) in enumerate(pairwise(edges)):
        shot, track = film.shots[index], Box(left, bar.y, right - left - space, thickness)
        scene.fixed.append(Plate(track, palette["bar" if shot.start < current.start else "track"]))
        labels, here = [row[index] for row in rows], below._replace(x=left)
        if shot is not current:
            scene.fixed += stage.lines(labels, here, font, "muted")
            continue
        if not rows:
            labels, here = [stage.fit([f"{times[index]}  {names[index]}"], box.width, bold)], below
        elif not labels[-1]:
            name = stage.fit([names[index]], box.width, bold)
            x = min(left, box.right - stage.width(name, bold))
            scene.fixed += stage.lines(["", name], below._replace(x=x), bold, "text")
        scene.fixed += stage.lines(labels, here, bold, "text")
        played = track

    def progress(frame: int) -> list[Plate]:
        # In steps of two pixels, so that most held frames stay exactly alike.
        width = played.width * (frame + 1) // current.pace.frames
        return [Plate(played._replace(width=width - width % 2), palette["text"])]

    scene.live.append(progress)
    return rest
