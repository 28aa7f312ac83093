"""The scene of each shot of a film."""

from mazerender.frames.mazes.searching import RouteStory
from mazerender.frames.mazes.story import Key
from mazerender.frames.scene import Scene
from mazerender.frames.scenes import wording
from mazerender.frames.scenes.chapter_bar import add_chapter_bar
from mazerender.frames.scenes.close_up import add_close_up
from mazerender.frames.scenes.header import add_caption, add_header
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.panels import add_panels
from mazerender.frames.scenes.scoreboard import add_scoreboard
from mazerender.frames.scenes.stage import Stage
from mazerender.frames.scenes.standings import add_standings, standings_height
from mazerender.frames.scenes.title_card import add_title_card
from mazerender.frames.shapes import Box
from mazerender.timeline.cast import Act
from mazerender.timeline.film import Film, Shot
from mazerender.timeline.pace import Pace


def shot_scene(
    stage: Stage, size: tuple[int, int], film: Film, shot: Shot, title: str, poster: bool
) -> Scene:
    """As a `poster`, the shot stands at the start of the film, in its first chapter."""
    scene, box = Scene(), Box(0, 0, *size).inset(stage.px(20), stage.px(12))
    if len(film.shots) > 1:
        box = add_chapter_bar(stage, scene, box, film, film.shots[0] if poster else shot)
        scene.live = [] if poster else scene.live
    else:
        box = box._replace(height=box.height - stage.px(8))
    add_act(stage, scene, box, shot.act, shot.pace, title)
    return scene


def add_act(stage: Stage, scene: Scene, box: Box, act: Act, pace: Pace, title: str) -> None:
    segment = act.segment
    if segment.kind == "title":
        add_title_card(
            stage, scene, box, title or segment.title or "Mazes", segment.caption, act.studies[0]
        )
        return
    title = title or segment.title or wording.heading(act)
    box = add_caption(stage, scene, box, segment.caption)
    if segment.kind == "scoreboard":
        growing = max(1, min(3 * pace.glow[-1], pace.frames // 4))
        keys, facts = RouteStory(act.studies[0].best(), stage.palette).legend(), []

        def add_content(scene: Scene, box: Box) -> None:
            add_scoreboard(
                stage, scene, box, act, lambda frame: 1 - (1 - min(1, (frame + 1) / growing)) ** 3
            )
    else:
        panels = wording.panels(stage, act, pace.gliding if act.chase else pace.moment)
        keys, facts = [key for panel in panels for key in panel.story.legend()], wording.facts(act)

        def add_content(scene: Scene, box: Box) -> None:
            _add_mazes(stage, scene, box, act, panels)

    def laid_out(keys: list[Key]) -> Scene:
        part = Scene()
        add_content(part, add_header(stage, part, box, title, facts, keys))
        return part

    # The legend takes room from the mazes, whose size then decides what it has to explain.
    part = laid_out(keys)
    drawn = [
        key for key in keys if part.views and (part.views[0].geometry.detailed or not key.fine)
    ]
    scene.extend(part if drawn == keys else laid_out(drawn))


def _add_mazes(stage: Stage, scene: Scene, box: Box, act: Act, panels: list[Panel]) -> None:
    if len(panels) == 1:
        add_close_up(stage, scene, box, panels[0], wording.sidebar(act, panels[0]))
        return
    wanted = standings_height(stage, len(panels)) if act.segment.kind != "generation" else 0
    if spare := add_panels(stage, scene, box, panels, wanted):
        add_standings(stage, scene, spare, panels)
