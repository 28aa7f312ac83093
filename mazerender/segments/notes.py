"""A maker's notes: checking them against the record, and pointing at their cells."""

from collections.abc import Sequence
from textwrap import shorten

from mazerender.errors import InputError, blame_key
from mazerender.frames.scenes.panel import Panel
from mazerender.maze.space import Space
from mazerender.spec.tables import StoryNote
from mazerender.timeline.cues import note_cues
from mazerender.timeline.pace import Moment, Pace

_QUOTED_CHARACTERS = 40
_SHORTEST_SECONDS = 0.5  # a note that is shown for less is as good as lost


def in_order(notes: Sequence[StoryNote]) -> list[StoryNote]:
    return sorted(notes, key=lambda note: note.step)


def check_notes(notes: Sequence[StoryNote], steps: int, spaces: Sequence[Space]) -> None:
    """Refuse a note that has no text, or names a step or a cell that is not there."""
    for number, note in enumerate(notes, 1):
        with blame_key(f"notes[{number}]"):
            if not note.text.strip():
                raise InputError("it has no text; give it some")
            if note.step > steps:
                raise InputError(f"the last step here is {steps}; name an earlier one")
            for space in spaces:
                _cell_of(note, space)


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
        cell = _cell_of(note, panel.playback.space)
        if cell is None:
            continue
        if not _is_in_view(cell, panel):
            raise _refusal(note, "its cell lies outside the view; name another, or widen the view")
        pointers.append((frames, note.step, cell))

    def moment_in(frame: int) -> Moment:
        for frames, _, cell in pointers:
            if frame in frames:
                return panel.moment(frame)._replace(pointed=cell)
        return panel.moment(frame)

    framing = panel.framing._replace(also_shown=tuple((step, cell) for _, step, cell in pointers))
    return panel._replace(moment=moment_in, framing=framing)


def _cell_of(note: StoryNote, space: Space) -> int | None:
    """Return the cell that a note points at, if it points."""
    if not note.cell:
        return None
    return space.cell_named(note.cell)


def _is_in_view(cell: int, panel: Panel) -> bool:
    corners = panel.framing.corners
    return corners is None or cell in panel.playback.space.cells_between(corners)


def _refusal(note: StoryNote, reason: str) -> InputError:
    opening = shorten(note.text, _QUOTED_CHARACTERS, placeholder=" ...")
    return InputError(f"the note {opening!r} at step {note.step}: {reason}")
