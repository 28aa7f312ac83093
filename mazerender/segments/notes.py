"""A maker's notes: checking them against the record, and pointing at their cells."""

from collections.abc import Sequence
from textwrap import shorten

from mazerender.errors import InputError
from mazerender.frames.scenes.panel import Panel
from mazerender.maze.grid_maze import GridMaze
from mazerender.spec.tables import StoryNote
from mazerender.timeline.cues import note_cues
from mazerender.timeline.pace import Moment, Pace

_QUOTED_CHARACTERS = 40
_SHORTEST_SECONDS = 0.5  # a note that is shown for less is as good as lost


def in_order(notes: Sequence[StoryNote]) -> list[StoryNote]:
    return sorted(notes, key=lambda note: note.step)


def check_steps(notes: Sequence[StoryNote], steps: int) -> None:
    for note in notes:
        if note.step > steps:
            raise _refusal(note, f"the last step here is {steps}; name an earlier one")


def pointing(panel: Panel, notes: Sequence[StoryNote], pace: Pace) -> Panel:
    """Return the panel with a pointer at each note's cell, for as long as the note is shown."""
    if not pace.holds:  # which has an entry for every note of a film, even if it does not hold
        return panel
    notes = in_order(notes)
    pointers = []
    for note, (frames, _) in zip(
        notes, note_cues([note.text for note in notes], pace), strict=True
    ):
        if not note.hold and len(frames) < _SHORTEST_SECONDS * pace.fps:
            raise _refusal(note, "it would be gone before it is read; give it a hold")
        if note.cell:
            pointers.append((frames, note.step, _cell_of(note, panel)))

    def moment_in(frame: int) -> Moment:
        for frames, _, cell in pointers:
            if frame in frames:
                return panel.moment(frame)._replace(pointed=cell)
        return panel.moment(frame)

    framing = panel.framing._replace(also_shown=tuple((step, cell) for _, step, cell in pointers))
    return panel._replace(moment=moment_in, framing=framing)


def _cell_of(note: StoryNote, panel: Panel) -> int:
    """Return the cell that a note points at, and refuse one that is not in the picture."""
    assert note.cell
    space, corners = panel.playback.space, panel.framing.corners
    if isinstance(space, GridMaze) and not note.cell.point:
        raise _refusal(note, f"cannot read {note.cell.name!r}; write it like [3, 4]")
    try:
        cell = space.cell_at(note.cell.point if isinstance(space, GridMaze) else note.cell.name)
    except InputError as error:
        raise _refusal(note, error.reason) from None
    if isinstance(space, GridMaze) and corners and cell not in space.grid.cells_between(corners):
        raise _refusal(note, "its cell lies outside the view; name another, or widen the view")
    return cell


def _refusal(note: StoryNote, reason: str) -> InputError:
    opening = shorten(note.text, _QUOTED_CHARACTERS, placeholder=" ...")
    return InputError(f"the note {opening!r} at step {note.step}: {reason}")
