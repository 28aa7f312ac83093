"""The opening card: a title and a caption beside a solved maze."""

from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Study


def add_title_card(
    style: Style, scene: Scene, box: Box, title: str, caption: str, study: Study
) -> None:
    box = box.inset(style.px(50), style.px(40))
    if box.width > box.height * 1.2:
        text, picture = box.cut_left(box.width * 2 // 5, style.px(50))
    else:
        text, picture = box.cut_top(box.height * 2 // 5, style.gap)
    playback = SearchPlayback(study.best(), style.palette, style.language)
    scene.views.append(style.view(playback, picture, lambda frame: Moment(playback.steps, route=1)))

    for share in (1, 0.75, 0.5, 0.3):
        heading, big = style.paragraph(
            title, text.width, style.font(max(36, 104 * share), bold=True), 3
        )
        lines, small = style.paragraph(caption, text.width, style.font(max(36, 44 * share)), 5)
        height = len(heading) * big.line + style.gap + len(lines) * small.line
        if height <= text.height:
            break
    text = text.inset(0, (text.height - height) // 2)
    scene.fixed += style.lines(heading, text, big, "text")
    scene.fixed += style.lines(
        lines, text.cut_top(len(heading) * big.line, style.gap)[1], small, "muted"
    )
