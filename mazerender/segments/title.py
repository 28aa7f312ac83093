"""A title card."""

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.title_card import add_title_card
from mazerender.frames.shapes import Box
from mazerender.segments.segment import Segment
from mazerender.spec.language import Language
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timing
from mazerender.trace.records import Records


class Title(Segment, frozen=True):
    kind = "title"

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=4, opens_well=True)

    def draw(
        self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace, title: str
    ) -> None:
        title = title or self.title or self.heading(records, style.language)
        add_title_card(style, scene, box, title, self.caption, self.studies(records)[0])

    def chapter_title(self, records: Records, language: Language) -> str:
        return " ".join(self.title.split()) or self.short_title(records, language)
