"""A title card."""

from mazerender.frames.film import Content
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.title_card import add_title_card
from mazerender.frames.shapes import Box
from mazerender.segments.segment import Segment
from mazerender.spec.language import Language, capitalised
from mazerender.text.names import searches_heading, solver_name
from mazerender.timeline.chapters import ChapterTitle
from mazerender.timeline.pace import Pace, Timing
from mazerender.trace.records import Records


class Title(Segment, frozen=True):
    kind = "title"
    opens_a_film = True

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=4)

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        """By default it names what the film shows."""
        programme = records.programme
        by_maze = [records.runs_among(name, programme.runs) for name in records.studies]
        entries = {run.entry.identity: run.entry for runs in by_maze for run in runs}
        heading, caption = language("heading.title"), ""
        if entries:
            heading = searches_heading(language, len(entries), sum(map(bool, by_maze)))
            caption = language.listed([solver_name(language, entry) for entry in entries.values()])
        elif programme.generations:
            heading = capitalised(language("heading.generation", n=len(programme.generations)))
        if self.title or len(entries) > 6:
            caption = ""

        def draw(style: Style, scene: Scene, box: Box, pace: Pace) -> None:
            add_title_card(
                style,
                scene,
                box,
                title or self.title or heading,
                self.caption or caption,
                self.studies(records)[0],
            )

        return Content(draw, footer="never")

    def chapter_title(self, records: Records, language: Language) -> ChapterTitle:
        return ChapterTitle(" ".join(self.title.split()) or self.short_title(records, language))
