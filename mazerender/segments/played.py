"""What the segments share that play a record step by step: a pace, a camera, and notes."""

import math
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from mazerender.errors import InputError
from mazerender.frames.film import Content
from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.picture import Framing
from mazerender.frames.scenes.bare import bare_block
from mazerender.frames.scenes.panel import Clock, Panel
from mazerender.frames.style import Style
from mazerender.segments.notes import check_notes, in_order, pointing
from mazerender.segments.segment import Segment, one_line
from mazerender.spec.language import Language
from mazerender.spec.tables import CameraMove, MazeSpec, Notes, Output, Rate
from mazerender.spec.values import Corners
from mazerender.timeline.cues import Script
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Records

_STEPS_IN_USUAL_TIME = 10_000  # a camera that follows more needs longer to pull back
_SECONDS_A_TENFOLD = 4


class Played(Segment, frozen=True):
    """This is the base of the segments that play a record step by step."""

    steps_per_frame: Rate | None = None
    camera: CameraMove | None = None
    view: Corners | None = None
    notes: Notes = ()

    @property
    def users_words(self) -> list[str]:
        return [*super().users_words, *(note.text for note in self.notes)]

    @property
    def suits_a_camera(self) -> bool:
        """Tell whether a camera follows it in a video, if nothing else is asked for."""
        return False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        if self.duration and self.steps_per_frame:
            raise InputError("steps_per_frame sets the length too; give one of them", "duration")
        return super().resolved(mazes)

    def framed_for(self, output: Output, is_video: bool) -> Self:
        """Return a copy that takes the output's camera and view, unless it has one of its own."""
        table = self if self.camera or self.view else output
        if table.view and table.camera == "follow":
            raise InputError("a view stands still; leave out one of the two", "camera")
        follows_by_default = is_video and self.suits_a_camera and not table.view
        usual: CameraMove = "follow" if follows_by_default else "still"
        return replace(self, camera=table.camera or usual, view=table.view)

    def check_against(self, records: Records) -> None:
        if self.notes:
            spaces = [study.space for study in self.studies(records)]
            check_notes(self.notes, self.timing(records).steps, spaces)

    def film_timing(self, records: Records) -> Timing:
        """Return the timing, with the time that the notes' holds and the camera add to it."""
        timing = self.timing(records)
        timing = timing._replace(holds=[(note.step, note.hold) for note in in_order(self.notes)])
        seconds = timing.seconds + math.ceil(timing.held_seconds)
        if self.camera == "follow" and self.subject(records) != "graph":
            tenfolds = math.log10(max(1, timing.steps / _STEPS_IN_USUAL_TIME))
            seconds += round(_SECONDS_A_TENFOLD * tenfolds)
        return timing._replace(seconds=seconds)

    def script(self, records: Records, language: Language) -> Script:
        texts = [one_line(note.text) for note in in_order(self.notes)]
        return super().script(records, language)._replace(notes=texts)

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        return super().content(records, language, title)._replace(plays=True)

    def records_played(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        """Return a panel for each record that it plays."""
        raise NotImplementedError

    def panels(
        self, records: Records, style: Style, clock: Clock, followed: Pace | None = None
    ) -> list[Panel]:
        """Return the panels, cut to the view, or under a camera that follows at this pace."""
        if self.view:
            for study in self.studies(records):
                study.space.cells_between(self.view)  # which refuses corners that hold nothing
        panels = self.records_played(records, style, clock)
        framing = Framing(self.view, followed, beside=tuple(panel.playback for panel in panels))
        return [panel._replace(framing=framing) for panel in panels]

    def film_panels(self, records: Records, style: Style, pace: Pace) -> list[Panel]:
        """Return the panels of a film, which its camera follows and its notes point at."""
        panels = self.panels(records, style, pace.moment, pace if self.camera == "follow" else None)
        return [pointing(panel, self.notes, pace) for panel in panels]

    def bare_layout(self, records: Records, style: Style, pace: Pace) -> Block:
        """Return a block that draws only the mazes, without any words."""
        return bare_block(style, self.film_panels(records, style, pace))


def played_among(segments: Sequence[Segment]) -> list[Played]:
    return [segment for segment in segments if isinstance(segment, Played)]
