"""The race's spare tile: how near each solver has come, and the order in which they finish."""

from collections.abc import Sequence
from functools import partial

from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.timeline.pace import Moment


def standings_height(style: Style, solvers: int) -> int:
    return style.px(70) + solvers * (style.font(22).line + style.px(12))


def add_standings(style: Style, scene: Scene, tile: Box, panels: Sequence[Panel]) -> None:
    big, small, bold = style.font(28, bold=True), style.font(22), style.font(22, bold=True)
    playbacks = [panel.playback for panel in panels if isinstance(panel.playback, SearchPlayback)]
    language = style.language
    routed = playbacks[0].run.lowest is not None
    top, rest = tile.inset(style.px(16), style.px(6)).cut_top(big.line, style.px(6))
    title = style.fit(
        [language("standings.routed" if routed else "standings.explored")], top.width, big
    )
    scene.fixed += [style.card(tile), style.text(title, top, big, "text")]
    notes = (
        language.forms("standings.share")
        if routed
        else [language("standings.of", n=playbacks[0].maze.floor_count)]
    )
    note = style.fit([*notes, ""], top.width - style.width(title, big) - style.gap, small)
    scene.fixed.append(style.text(note, top, small, "muted", 2, big))

    def result(playback: SearchPlayback) -> str:
        place = 1 + sum(
            other.steps < playback.steps for other in playbacks if other.run.cost is not None
        )
        steps = language(f"count.{playback.search.unit}", n=playback.steps)
        placed = steps if playback.run.cost is None else f"{language.ordinal(place)} · {steps}"
        return style.fit([placed, placed.partition(" ")[0]], rest.width * 3 // 5, bold)

    def row(
        playback: SearchPlayback, line: Box, track: Box, end: str, moment: Moment
    ) -> list[Shape]:
        share = playback.share_done(moment.step)
        bar = track._replace(width=max(track.height, round(track.width * share)))
        if moment.route:
            ink = style.palette["good" if playback.run.optimal else "warning"]
            return [Rectangle(bar, ink, track.height), style.text(end, line, bold, "text", 2)]
        percent = style.text(language.percent(min(share, 0.99)), line, small, "muted", 2)
        return [Rectangle(bar, style.palette["bar"], track.height), percent]

    pitch = min((rest.height - style.px(8)) // len(playbacks), style.px(150))
    thickness = min(style.px(14), pitch - small.line - style.px(5))
    for index, (panel, playback) in enumerate(zip(panels, playbacks, strict=True)):
        y = rest.y + index * pitch + (pitch - small.line - thickness) // 3
        line = Box(rest.x, y, rest.width, small.line)
        track, end = line._replace(y=line.bottom + style.px(2), height=thickness), result(playback)
        room = line.width - max(style.width(end, bold), style.width("99%", small)) - style.gap
        scene.fixed.append(
            style.text(style.fit_name(panel.title, room, small), line, small, "text")
        )
        scene.fixed.append(Rectangle(track, style.palette["track"], thickness))
        scene.live.append(panel.following(partial(row, playback, line, track, end)))
