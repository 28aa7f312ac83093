"""The title above a picture, and the caption below it."""

from collections.abc import Sequence

from mazerender.frames.mazes.playback import LegendKey
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.legend import legend_lines, legend_shapes, legend_width
from mazerender.frames.scenes.style import CENTRE, RIGHT, Style
from mazerender.frames.shapes import Box

_LOGO = 260, 84  # its greatest width and height


def add_title(style: Style, scene: Scene, box: Box, title: str, facts: Sequence[str] = ()) -> Box:
    """Return the room that is left. The facts follow on the title's line, as far as they fit."""
    lines, font = style.paragraph(title, box.width, style.title, 1)
    if not lines:
        return box
    scene.fixed += style.lines(lines, box, font, "text")
    last = Box(box.x, box.y + font.line * (len(lines) - 1), box.width, font.line)
    rest = last.cut_left(style.width(lines[-1], font) + font.size)[1]
    shown = style.fit([*style.shortenings(facts), ""], rest.width, style.small)
    scene.fixed.append(style.text(shown, rest, style.small, "muted", RIGHT, level=font))
    return box.cut_top(font.line * len(lines), style.gap // 2)[1]


def add_legend(style: Style, scene: Scene, box: Box, keys: Sequence[LegendKey]) -> Box:
    """Below a still."""
    lines = legend_lines(style, keys, box.width)
    if not lines:
        return box
    rest, strip = box.cut_bottom(len(lines) * style.small.line, style.gap)
    for line in lines:
        row, strip = strip.cut_top(style.small.line)
        scene.fixed += legend_shapes(
            style, line, row.inset((row.width - legend_width(style, line)) // 2, 0)
        )
    return rest


def add_caption(style: Style, scene: Scene, box: Box, caption: str) -> Box:
    lines, font = style.paragraph(caption, box.width, style.body, 2)
    if not lines:
        return box
    rest, strip = box.cut_bottom(len(lines) * font.line, style.gap // 2)
    scene.fixed += style.lines(lines, strip, font, "text", CENTRE)
    return rest


def add_logo(style: Style, scene: Scene, box: Box) -> Box:
    """In the bottom right corner, if there is one. Return the room above it."""
    logo = style.palette.logo
    if logo is None:
        return box
    widest = min(style.px(_LOGO[0]), box.width // 4)
    scale = min(widest / logo.width, style.px(_LOGO[1]) / logo.height)
    width, height = (max(1, round(side * scale)) for side in logo.size)
    scene.logo = Box(box.right - width, box.bottom - height, width, height)
    return box.cut_bottom(height, style.gap // 2)[0]


def logo_height(style: Style, width: int) -> int:
    """What a logo takes from a picture so wide."""
    return -add_logo(style, Scene(), Box(0, 0, width, 0)).height
