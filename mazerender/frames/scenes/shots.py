"""The scene of each shot of a film."""

from mazerender.frames.mazes.playback import LegendKey
from mazerender.frames.mazes.searching import RoutePlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes import wording
from mazerender.frames.scenes.chapter_bar import add_chapter_bar
from mazerender.frames.scenes.close_up import add_close_up
from mazerender.frames.scenes.header import add_caption, add_header
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.panels import add_panels
from mazerender.frames.scenes.scoreboard import add_scoreboard
from mazerender.frames.scenes.standings import add_standings, standings_height
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.title_card import add_title_card
from mazerender.frames.shapes import Box
from mazerender.timeline.cast import Act
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Shot, Timeline


def shot_scene(
    style: Style, size: tuple[int, int], timeline: Timeline, shot: Shot, title: str, poster: bool
) -> Scene:
    """As a `poster`, the shot stands at the start of the film, in its first chapter."""
    scene, box = Scene(), Box(0, 0, *size).inset(style.px(20), style.px(12))
    if len(timeline.shots) > 1:
        box = add_chapter_bar(style, scene, box, timeline, timeline.shots[0] if poster else shot)
        scene.live = [] if poster else scene.live
    else:
        box = box._replace(height=box.height - style.px(8))
    add_act(style, scene, box, shot.act, shot.pace, title)
    return scene


def add_act(style: Style, scene: Scene, box: Box, act: Act, pace: Pace, title: str) -> None:
    segment = act.segment
    if segment.kind == "title":
        add_title_card(
            style, scene, box, title or segment.title or "Mazes", segment.caption, act.studies[0]
        )
        return
    title = title or segment.title or wording.heading(act)
    box = add_caption(style, scene, box, segment.caption)
    if segment.kind == "scoreboard":
        growing = max(1, min(3 * pace.glow[-1], pace.frames // 4))
        keys, facts = RoutePlayback(act.studies[0].best(), style.palette).legend(), []

        def add_content(scene: Scene, box: Box) -> None:
            add_scoreboard(
                style, scene, box, act, lambda frame: 1 - (1 - min(1, (frame + 1) / growing)) ** 3
            )
    else:
        panels = wording.panels(style, act, pace.gliding if act.chase else pace.moment)
        keys, facts = (
            [key for panel in panels for key in panel.playback.legend()],
            wording.facts(act),
        )

        def add_content(scene: Scene, box: Box) -> None:
            _add_mazes(style, scene, box, act, panels)

    def laid_out(keys: list[LegendKey]) -> Scene:
        part = Scene()
        add_content(part, add_header(style, part, box, title, facts, keys))
        return part

    # The legend takes room from the mazes, whose size then decides what it has to explain.
    part = laid_out(keys)
    drawn = [
        key for key in keys if part.views and (part.views[0].geometry.detailed or not key.fine)
    ]
    scene.extend(part if drawn == keys else laid_out(drawn))


def _add_mazes(style: Style, scene: Scene, box: Box, act: Act, panels: list[Panel]) -> None:
    if len(panels) == 1:
        add_close_up(style, scene, box, panels[0], wording.sidebar(act, panels[0]))
        return
    wanted = standings_height(style, len(panels)) if act.segment.kind != "generation" else 0
    if spare := add_panels(style, scene, box, panels, wanted):
        add_standings(style, scene, spare, panels)
