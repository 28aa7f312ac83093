"""The picture of each kind of space. To add a kind, write its `Picture` and add a line here."""

from collections.abc import Callable
from pkgutil import resolve_name

from mazerender.frames.layout.picture import WHOLE, Framing, Picture
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment

# By the space's subject: module:class, so that only those in use are imported.
_PICTURES = {
    "maze": "mazes.picture:MazePicture",
    "graph": "graphs.picture:GraphPicture",
    "streets": "streets.picture:StreetPicture",
}


def picture_of(
    style: Style, playback: Playback, moment: Callable[[int], Moment], framing: Framing = WHOLE
) -> Picture:
    """Return the block that shows a playback. `moment` gives its moment at each frame."""
    subject = playback.space.subject
    kind: type[Picture] = resolve_name(f"mazerender.frames.{_PICTURES[subject]}")
    return kind(style.about(subject), playback, moment, framing)
