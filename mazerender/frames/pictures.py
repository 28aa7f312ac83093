"""The picture of each kind of space. To add a kind, write its `Picture` and add a line here."""

from collections.abc import Callable

from mazerender.frames.layout.picture import Picture
from mazerender.frames.mazes.picture import MazePicture
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.style import Style
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.space import Space
from mazerender.timeline.pace import Moment

_PICTURES: dict[type[Space], type[Picture]] = {GridMaze: MazePicture}


def picture_of(style: Style, playback: Playback, moment: Callable[[int], Moment]) -> Picture:
    """Return the block that shows a playback. `moment` gives its moment at each frame."""
    kind = _PICTURES[type(playback.space)]
    return kind(style, playback, moment)
