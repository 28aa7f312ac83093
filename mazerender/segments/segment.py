"""What every kind of segment has, and what each must supply."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import ClassVar, Self, TypeAlias

from msgspec.structs import replace

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content, chapter_scene
from mazerender.frames.layout.blocks import Block
from mazerender.frames.scenes.bare import bare_block
from mazerender.frames.scenes.panel import Clock, Panel
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import Style, unit_for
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

_SLIDE = 1920, 1080


class Segment(Checked, frozen=True):
    """The fields are the keys of its [[segments]] table."""

    kind: ClassVar[str]
    several_mazes: ClassVar[bool] = False
    names_its_maze: ClassVar[bool] = True  # in the title of its chapter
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
        """Fill in its defaults, and refuse all that can be told before a maze is made."""
        by_default = tuple(mazes) if self.several_mazes else tuple(mazes)[:1]
        names = self.maze_names or by_default
        for name in names:
            if name not in mazes:
                raise InputError(words.unknown("maze", name, mazes), "maze")
        if len(names) > 1 and not self.several_mazes:
            raise InputError(f"the kind {self.kind} shows one maze; name one", "maze")
        limits.check(len(names), limits.PANELS, "mazes in one segment", "name fewer")
        return replace(self, maze=names)

    def check_output(self, kind: str) -> None:
        """Refuse a kind of format that does not suit its keys."""

    def record(self, records: Records) -> None:
        """Run whatever it shows."""

    def shown_runs(self, records: Records) -> list[Run]:
        """Return the searches whose results it shows."""
        return []

    def shown_generations(self) -> tuple[str, ...]:
        """Return the mazes that it shows being made."""
        return ()

    def timing(self, records: Records) -> Timing:
        """Return its steps and its default length."""
        raise NotImplementedError

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        """Return the picture of its chapter."""
        raise NotImplementedError

    def bare_layout(self, records: Records, style: Style, pace: Pace) -> Block:
        return bare_block(style, self.panels(records, style, pace.moment))

    def takeaway(self, records: Records, language: Language) -> list[str]:
        """Return the sentence on which it ends, from long to short."""
        return []

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        """A `title` of the whole film goes before its own."""
        return Content(
            layout=partial(self.layout, records),
            title=self.title if title is None else title,
            caption=self.caption,
            takeaway=self.takeaway(records, language),
            facts=self.facts(records, language),
        )

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        """Return its mazes, for a still. Without any, its `drawings` are used."""
        return []

    def slide_texts(self, records: Records, language: Language) -> list[str]:
        """Return what each page of its still says."""
        return [""]

    def drawings(self, records: Records, style: Style, output: Output) -> list[Drawing]:
        """Return the stills of a segment without panels: its slides, or those that `at` names."""
        texts = self.slide_texts(records, style.language)
        count = len(texts)
        if output.bare or (count == 1 and len(output.at or ()) > 1):
            key = "bare" if output.bare else "at"
            raise InputError(f"{self.kind} draws whole pictures; leave it out", key)
        size = scaled(output.resolution or _SLIDE, output.scale)
        limits.check(size.width * size.height, limits.PICTURE_PIXELS, "pixels", "lower the scale")
        style = Style(style.palette, style.typesetter, style.language, unit_for(size))
        # It is laid out as a film of one chapter, with a frame for each slide.
        timeline = Timeline([Span(ChapterTitle(""), 0, Pace(frames=count))], Fraction(1), opening=0)
        content = self.content(records, style.language, output.title)
        scene = chapter_scene(style, Box(0, 0, *size).inset(style.px(16)), timeline, 0, content)
        frames = [instant.step(count - 1) for instant in output.at] if output.at else range(count)
        return [Drawing(scene, size, style, output.scale, frame, texts[frame]) for frame in frames]

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        """Yield its headings and rows, if it `has_sheet`."""
        raise NotImplementedError

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        """Return what stands above a still of it that has no title."""
        return language(f"heading.{self.kind}")

    def short_title(self, records: Records, language: Language) -> str:
        return language(f"chapter.{self.kind}")

    def chapter_title(self, records: Records, language: Language) -> ChapterTitle:
        """Return the user's title, or else its short title with the name of its one maze."""
        name = _one_line(self.title) or _one_line(self.short_title(records, language))
        if self.title or not self.names_its_maze or len(self.maze_names) > 1:
            return ChapterTitle(name)
        return ChapterTitle(name, _one_line(maze_name(language, self.studies(records)[0])))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        """Return sentences that state what it shows."""
        sentences = []
        for study in self.studies(records):
            sentences += alt_sentences(language, study, runs=[])
        return sentences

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


def _one_line(text: str) -> str:
    return " ".join(text.split())


def scaled(resolution: tuple[int, int], scale: float) -> Extent:
    width, height = resolution
    return Extent(round(width * scale), round(height * scale))


def in_turn(segments: Sequence[Segment], records: Records) -> list[tuple[Segment, Records]]:
    """Give each segment of one output records that know what else that output shows."""
    all_runs = {run for segment in segments for run in segment.shown_runs(records)}
    generations = {name for segment in segments for name in segment.shown_generations()}
    turns = []
    earlier: set[Run] = set()
    for segment in segments:
        turns.append((segment, records.under(Programme(all_runs, earlier, generations))))
        earlier = earlier | set(segment.shown_runs(records))
    return turns
