"""What every kind of segment has, and what each must supply."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import ClassVar, Self, TypeAlias

from msgspec.structs import replace

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Content, chapter_scene, safe_area
from mazerender.frames.layout.blocks import Block
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import Style, unit_for
from mazerender.spec.language import Language
from mazerender.spec.tables import Checked, MazeSpec, Output, Seconds, Words
from mazerender.text.names import maze_name, shared_facts
from mazerender.text.results import alt_sentences
from mazerender.timeline.chapters import ChapterTitle
from mazerender.timeline.cues import Script
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Span, Timeline
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Programme, Records
from mazerender.trace.run import Run
from mazerender.trace.study import Study, owe_osm_credit, subject_of

SheetRow: TypeAlias = Sequence[str | float | None]

_SLIDE_RESOLUTION = 1920, 1080
_SLIDE_MARGIN = 16


class Segment(Checked, frozen=True):
    """A segment says what one chapter shows. Its fields are the keys of a [[segments]] table."""

    kind: ClassVar[str]
    several_mazes: ClassVar[bool] = False
    names_its_maze: ClassVar[bool] = True  # in the title of its chapter
    most_solvers: ClassVar[int] = limits.PANELS
    needs_seed: ClassVar[bool] = False
    opens_a_film: ClassVar[bool] = False  # without a title before it
    has_slides: ClassVar[bool] = False  # whether its still is a page for each step
    has_sheet: ClassVar[bool] = False  # whether it can be written as CSV
    # Of a film's segments, those of the lowest rank stand for it in a still.
    still_rank: ClassVar[int]
    still_command: ClassVar[str] = "snapshot"  # the command that makes its still
    still_layout: ClassVar[str | None] = None  # the --layout that this command then needs

    name: Words = ""
    maze: str | tuple[str, ...] = ()
    title: Words = ""
    caption: Words = ""
    duration: Seconds | None = None
    solver_time: Seconds | None = None

    @property
    def maze_names(self) -> tuple[str, ...]:
        return (self.maze,) if isinstance(self.maze, str) else self.maze

    @property
    def users_words(self) -> list[str]:
        return [self.title, self.caption]

    @property
    def needs_ends(self) -> bool:
        """Tell whether it shows a graph's own start and goal, and does not pick others."""
        return True

    @property
    def has_answer_key(self) -> bool:
        return False

    @property
    def keeps_key_apart(self) -> bool:
        """Tell whether its answer key gets a file of its own, even if none is named."""
        return False

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """Return a copy with the defaults filled in, after checking the mazes that it names.

        If it names none, it gets all the mazes, or only the first if its kind shows just one.
        """
        names = self.maze_names
        if not names:
            names = tuple(mazes) if self.several_mazes else tuple(mazes)[:1]
        for name in names:
            if name not in mazes:
                raise InputError(words.unknown("maze", name, mazes), "maze")
        if len(names) > 1 and not self.several_mazes:
            raise InputError(f"the kind {self.kind} shows one maze; name one", "maze")
        limits.check(len(names), limits.PANELS, "mazes in one segment", "name fewer")
        return replace(self, maze=names)

    def framed_for(self, output: Output, is_video: bool) -> Self:
        """Return the segment as this output shows it."""
        return self

    def check_framing(self, mazes: Mapping[str, MazeSpec]) -> None:
        """Raise an InputError if too much of its mazes is to be shown."""

    def check_output(self, kind: str) -> None:
        """Raise an InputError if the segment cannot be written as this kind of output."""

    def record(self, records: Records) -> None:
        """Run the searches or the chase that the segment shows, so that `records` holds them."""

    def check_against(self, records: Records) -> None:
        """Refuse keys that do not suit what was recorded."""

    def shown_runs(self, records: Records) -> list[Run]:
        """Return the searches whose results the segment shows."""
        return []

    def shown_generations(self) -> tuple[str, ...]:
        """Return the names of the mazes that the segment shows being made."""
        return ()

    def timing(self, records: Records) -> Timing:
        """Return the segment's default length, and how many steps it plays."""
        raise NotImplementedError

    def film_timing(self, records: Records) -> Timing:
        """Return the timing, with whatever only a film adds to it."""
        return self.timing(records)

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        """Return the block that draws the segment's chapter."""
        raise NotImplementedError

    def takeaway(self, records: Records, language: Language) -> list[str]:
        """Return the sentence on which the chapter ends, in wordings from long to short."""
        return []

    def script(self, records: Records, language: Language) -> Script:
        """Return all that the chapter says."""
        return Script(
            remarks=self.remarks(records, language),
            takeaway=self.takeaway(records, language),
            caption=one_line(self.caption),
        )

    def remarks(self, records: Records, language: Language) -> list[str]:
        """Return the sentences that are said while the steps play, the most telling first."""
        return []

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        """Return the chapter's layout and words. A `title` that is given replaces its own."""
        language = language.about(self.subject(records))
        return Content(
            layout=partial(self.layout, records),
            title=self.title if title is None else title,
            script=self.script(records, language),
            facts=self.facts(records, language),
            subject=self.subject(records),
        )

    def slide_texts(self, records: Records, language: Language) -> list[str]:
        """Return the text of each page of the segment's still."""
        return [""]

    def drawings(self, records: Records, style: Style, output: Output) -> list[Drawing]:
        """Return the stills of a segment that is drawn as whole slides, and not as panels.

        There is one for each slide, or for each that `output.at` names. The slides are laid out as
        one scene, in which frame n shows slide n.
        """
        style = style.about(self.subject(records))
        texts = self.slide_texts(records, style.language)
        slide_count = len(texts)
        self._check_suits_slides(output, slide_count)
        size = scaled(output.resolution or _SLIDE_RESOLUTION, output.scale)
        limits.check(size.width * size.height, limits.PICTURE_PIXELS, "pixels", "lower the scale")
        style = Style(
            style.palette, style.typesetter, style.language, unit_for(size), hidden=style.hidden
        )
        content = self.content(records, style.language, output.title)
        scene = _slides_scene(style, size, content, slide_count)
        frames: Sequence[int] = range(slide_count)
        if output.at:
            frames = [instant.step(slide_count - 1) for instant in output.at]
        return [Drawing(scene, size, style, output.scale, frame, texts[frame]) for frame in frames]

    def _check_suits_slides(self, output: Output, slide_count: int) -> None:
        """Refuse an output that is bare, or that asks for several moments of a single slide."""
        reason = f"{self.kind} draws whole pictures; leave it out"
        if output.bare:
            raise InputError(reason, "bare")
        if slide_count == 1 and output.at and len(output.at) > 1:
            raise InputError(reason, "at")

    def sheet(self, records: Records, language: Language) -> Iterator[SheetRow]:
        """Yield the headings and then the rows of the CSV file, for a kind that `has_sheet`."""
        raise NotImplementedError

    def summary_notes(self, records: Records) -> list[str]:
        """Return what the summary should say about the segment's still."""
        return []

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        """Return the words that stand above the segment's still when it has no title."""
        return language(f"heading.{self.kind}")

    def short_title(self, records: Records, language: Language) -> str:
        return language(f"chapter.{self.kind}")

    def chapter_title(self, records: Records, language: Language) -> ChapterTitle:
        """Return the user's title, or else the segment's short title.

        A short title also names the maze, if the kind does so and the segment shows only one.
        """
        language = language.about(self.subject(records))
        name = one_line(self.title) or one_line(self.short_title(records, language))
        if self.title or not self.names_its_maze or len(self.maze_names) > 1:
            return ChapterTitle(name)
        maze = maze_name(language, self.studies(records)[0])
        return ChapterTitle(name, one_line(maze))

    def alt_text(self, records: Records, language: Language) -> list[str]:
        """Return sentences that describe the segment to someone who cannot see it."""
        sentences = []
        for study in self.studies(records):
            sentences += alt_sentences(language, study, runs=[])
        return sentences

    def studies(self, records: Records) -> list[Study]:
        return [records.studies[name] for name in self.maze_names]

    def shows_osm_data(self, records: Records) -> bool:
        return owe_osm_credit(self.studies(records))

    def subject(self, records: Records) -> str:
        return subject_of(self.studies(records))

    def facts(self, records: Records, language: Language) -> list[str]:
        """Return the facts, such as the size and the seed, that all its mazes share."""
        return shared_facts(language, self.studies(records))


def _slides_scene(style: Style, size: Extent, content: Content, slide_count: int) -> Scene:
    """Lay slides out as a film of one chapter, which has a frame for each slide."""
    chapter = Span(ChapterTitle(""), start=0, pace=Pace(frames=slide_count))
    timeline = Timeline([chapter], fps=Fraction(1), opening=0)
    box = Box(0, 0, *size).inset(style.px(_SLIDE_MARGIN))
    if content.footer == "never":  # a title card stands as it does in its film
        box = safe_area(style, size)
    return chapter_scene(style, box, timeline, 0, content)


def one_line(text: str) -> str:
    return " ".join(text.split())


def scaled(resolution: tuple[int, int], scale: float) -> Extent:
    width, height = resolution
    return Extent(round(width * scale), round(height * scale))


def in_turn(segments: Sequence[Segment], records: Records) -> list[tuple[Segment, Records]]:
    """Pair each segment of an output with records that carry its `Programme`.

    The programme says which runs the whole output shows, and which it shows before the segment.
    """
    all_runs = {run for segment in segments for run in segment.shown_runs(records)}
    generations = {name for segment in segments for name in segment.shown_generations()}
    turns = []
    earlier_runs: set[Run] = set()
    for segment in segments:
        programme = Programme(all_runs, earlier_runs, generations)
        turns.append((segment, records.under(programme)))
        # Make a new set, since this segment's programme keeps the old one.
        earlier_runs = earlier_runs | set(segment.shown_runs(records))
    return turns
