"""The opening card: a title and a caption beside a solved maze."""

from mazerender.frames.mazes.searching import SearchStory
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.stage import Stage
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Study


def add_title_card(
    stage: Stage, scene: Scene, box: Box, title: str, caption: str, study: Study
) -> None:
    box = box.inset(stage.px(50), stage.px(40))
    if box.width > box.height * 1.2:
        text, picture = box.cut_left(box.width * 2 // 5, stage.px(50))
    else:
        text, picture = box.cut_top(box.height * 2 // 5, stage.gap)
    story = SearchStory(study.best(), stage.palette)
    scene.views.append(stage.view(story, picture, lambda frame: Moment(story.steps, route=1)))

    for share in (1, 0.75, 0.5, 0.3):
        heading, big = stage.paragraph(title, text.width, stage.font(92 * share, bold=True), 3)
        lines, small = stage.paragraph(caption, text.width, stage.font(38 * share), 5)
        height = len(heading) * big.line + stage.gap + len(lines) * small.line
        if height <= text.height:
            break
    text = text.inset(0, (text.height - height) // 2)
    scene.fixed += stage.lines(heading, text, big, "text")
    scene.fixed += stage.lines(
        lines, text.cut_top(len(heading) * big.line, stage.gap)[1], small, "muted"
    )
