"""The race's spare tile: how near each solver has come, and the order in which they finish."""

from collections.abc import Sequence
from functools import partial

from mazerender import words
from mazerender.frames.mazes.searching import SearchStory
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.stage import Stage
from mazerender.frames.shapes import Box, Plate, Shape
from mazerender.timeline.pace import Moment


def standings_height(stage: Stage, solvers: int) -> int:
    return stage.px(70) + solvers * (stage.font(22).line + stage.px(12))


def add_standings(stage: Stage, scene: Scene, tile: Box, panels: Sequence[Panel]) -> None:
    big, small, bold = stage.font(28, bold=True), stage.font(22), stage.font(22, bold=True)
    stories = [panel.story for panel in panels if isinstance(panel.story, SearchStory)]
    routed = stories[0].run.lowest is not None
    top, rest = tile.inset(stage.px(16), stage.px(6)).cut_top(big.line, stage.px(6))
    title = stage.fit(["Way to the goal" if routed else "Cells explored"], top.width, big)
    scene.fixed += [stage.card(tile), stage.text(title, top, big, "text")]
    notes = (
        ["share of its route reached", "share of its route"]
        if routed
        else [f"of {stories[0].maze.floor_count:,}"]
    )
    note = stage.fit([*notes, ""], top.width - stage.width(title, big) - stage.gap, small)
    scene.fixed.append(stage.text(note, top, small, "muted", 2, big))

    def result(story: SearchStory) -> str:
        place = 1 + sum(
            other.steps < story.steps for other in stories if other.run.cost is not None
        )
        steps = f"{story.steps:,} {story.unit}"
        placed = steps if story.run.cost is None else f"{words.ordinal(place)} · {steps}"
        return stage.fit([placed, placed.partition(" ")[0]], rest.width * 3 // 5, bold)

    def row(story: SearchStory, line: Box, track: Box, end: str, moment: Moment) -> list[Shape]:
        share = story.share_done(moment.step)
        bar = track._replace(width=max(track.height, round(track.width * share)))
        if moment.route:
            ink = stage.palette["good" if story.run.optimal else "warning"]
            return [Plate(bar, ink, track.height), stage.text(end, line, bold, "text", 2)]
        percent = stage.text(f"{min(share, 0.99):.0%}", line, small, "muted", 2)
        return [Plate(bar, stage.palette["bar"], track.height), percent]

    pitch = min((rest.height - stage.px(8)) // len(stories), stage.px(150))
    thickness = min(stage.px(14), pitch - small.line - stage.px(5))
    for index, (panel, story) in enumerate(zip(panels, stories, strict=True)):
        y = rest.y + index * pitch + (pitch - small.line - thickness) // 3
        line = Box(rest.x, y, rest.width, small.line)
        track, end = line._replace(y=line.bottom + stage.px(2), height=thickness), result(story)
        room = line.width - max(stage.width(end, bold), stage.width("99%", small)) - stage.gap
        scene.fixed.append(
            stage.text(stage.fit_name(panel.title, room, small), line, small, "text")
        )
        scene.fixed.append(Plate(track, stage.palette["track"], thickness))
        scene.live.append(panel.following(partial(row, story, line, track, end)))
