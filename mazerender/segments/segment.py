"""What every kind of segment has, and what each must supply."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import ClassVar, Self, TypeAlias

from msgspec.structs import replace

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content, chapter_scene
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.bare import add_bare
from mazerender.frames.scenes.headings import Clock, Panel
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.shapes import Box
from mazerender.spec.language import Language
from mazerender.spec.tables import Checked, MazeSpec, Output, Rate, Seconds, Words
from mazerender.text.names import maze_name, shared_facts
from mazerender.text.results import alt_sentences
from mazerender.timeline.chapters import ChapterTitle
from mazerender.timeline.pace import Pace, Timing
from mazerender.timeline.timeline import Span, Timeline
from mazerender.trace.records import Programme, Records
from mazerender.trace.run import Run
from mazerender.trace.study import Study

SheetRow: TypeAlias = Sequence[str | float | None]


class Segment(Checked, frozen=True):
    """The fields are the keys of its [[segments]] table."""

    kind: ClassVar[str]
    several_mazes: ClassVar[bool] = False
    needs_seed: ClassVar[bool] = False
    opens_a_film: ClassVar[bool] = False  # without a title before it
    has_slides: ClassVar[bool] = False  # whether its still is a page for each step
    has_sheet: ClassVar[bool] = False  # whether it can be written as CSV
    # Of a film's segments, those of the lowest rank stand for it in a still. None has no still.
    still_rank: ClassVar[int | None] = None
    still_command: ClassVar[str] = "snapshot"  # the command that makes its still
    still_layout: ClassVar[str | None] = None  # the --layout that this command then needs

    name: Words = ""
    maze: str | tuple[str, ...] = ()
    title: Words = ""
    caption: Words = ""
    duration: Seconds | None = None

    @property
    def maze_names(self) -> tuple[str, ...]:
        return (self.maze,) if isinstance(self.maze, str) else self.maze

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """With its defaults filled in. Refuse here all that can be told before a maze is made."""
        names = self.maze_names or (tuple(mazes) if self.several_mazes else (next(iter(mazes)),))
        for name in names:
            if name not in mazes:
                raise InputError(words.unknown("maze", name, mazes), "maze")
        if names[1:] and not self.several_mazes:
            raise InputError(f"the kind {self.kind} shows one maze; name one", "maze")
        limits.check(len(names), limits.PANELS, "mazes in one segment", "name fewer")
        return replace(self, maze=names)

    def check_output(self, kind: str) -> None:
        """Refuse a kind of format that does not suit its keys."""

    def record(self, records: Records) -> None:
        """Run whatever it shows."""

    def shown_runs(self, records: Records) -> list[Run]:
        """The searches whose results it shows."""
        return []

    def shown_generations(self) -> tuple[str, ...]:
        """The mazes that it shows being made."""
        return ()

    def timing(self, records: Records) -> Timing:
        """Its steps and its default length."""
        raise NotImplementedError

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        """Lay its chapter out in `box`."""
        raise NotImplementedError

    def draw_bare(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        add_bare(style, scene, box, self.panels(records, style, pace.moment))

    def takeaway(self, records: Records, language: Language) -> list[str]:
        """The sentence on which it ends, from long to short."""
        return []

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        """A `title` of the whole film goes before its own."""
        heading, takeaway = self.title if title is None else title, self.takeaway(records, language)
        return Content(
            partial(self.draw, records),
            heading,
            self.caption,
            takeaway,
            self.facts(records, language),
        )

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        """Its mazes, for a still. Without any, its `drawings` are used."""
        return []

    def slide_count(self, records: Records) -> int:
        return 1

    def slide_texts(self, records: Records, language: Language) -> list[str]:
        return [""]

    def drawings(self, records: Records, style: Style, output: Output) -> list[Drawing]:
        """The stills of a segment without panels: its slides, or those that `at` names."""
        count, texts = self.slide_count(records), self.slide_texts(records, style.language)
        if output.bare or (count == 1 and len(output.at or ()) > 1):
            raise InputError(
                f"{self.kind} draws whole pictures; leave it out", "bare" if output.bare else "at"
            )
        width, height = (round(side * output.scale) for side in output.resolution or (1920, 1080))
        limits.check(width * height, limits.PICTURE_PIXELS, "pixels", "lower the scale")
        style = Style(style.palette, style.typesetter, style.language, unit_for((width, height)))
        timeline = Timeline([Span(ChapterTitle(""), 0, Pace(frames=count))], Fraction(1), opening=0)
        box, content = (
            Box(0, 0, width, height).inset(style.px(16)),
            self.content(records, style.language, output.title),
        )
        scene = chapter_scene(style, box, timeline, 0, content)
        frames = [instant.step(count - 1) for instant in output.at] if output.at else range(count)
        return [
            Drawing(scene, (width, height), style, output.scale, frame, texts[frame])
            for frame in frames
        ]

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        """Its headings and rows, if it `has_sheet`."""
        raise NotImplementedError

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        """What stands above a still of it that has no title."""
        return language(f"heading.{self.kind}")

    def short_title(self, records: Records, language: Language) -> str:
        return language(f"chapter.{self.kind}")

    def chapter_title(self, records: Records, language: Language) -> ChapterTitle:
        if self.title:
            return ChapterTitle(" ".join(self.title.split()))
        first, *others = self.studies(records)
        short = self.short_title(records, language)
        if others:
            return ChapterTitle(short)
        maze = maze_name(language, first)
        return ChapterTitle(" ".join(short.split()), " ".join(maze.split()))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        """Sentences that state what it shows."""
        return [
            text for study in self.studies(records) for text in alt_sentences(language, study, [])
        ]

    def studies(self, records: Records) -> list[Study]:
        return [records.studies[name] for name in self.maze_names]

    def facts(self, records: Records, language: Language) -> list[str]:
        return shared_facts(language, self.studies(records))


class Played(Segment, frozen=True):
    """A segment that plays a record step by step."""

    steps_per_frame: Rate | None = None

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        if self.duration and self.steps_per_frame:
            raise InputError("steps_per_frame sets the length too; give one of them", "duration")
        return super().resolved(mazes)


def in_turn(segments: Sequence[Segment], records: Records) -> list[tuple[Segment, Records]]:
    """The segments of one output, each with records that know what else that output shows."""
    shown = [segment.shown_runs(records) for segment in segments]
    runs = set(chain(*shown))
    generations = {name for segment in segments for name in segment.shown_generations()}
    return [
        (segment, records.under(Programme(runs, set(chain(*shown[:index])), generations)))
        for index, segment in enumerate(segments)
    ]
