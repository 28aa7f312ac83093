"""A title card."""

from mazerender.frames.film import Content
from mazerender.frames.layout.blocks import Block
from mazerender.frames.scenes.title_card import title_card
from mazerender.frames.style import Style
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.language import Language
from mazerender.text.names import generation_heading, searches_heading, solver_name
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Records
from mazerender.trace.study import subject_of

_MOST_NAMES = 6


class Title(Segment, frozen=True):
    kind = "title"
    opens_a_film = True
    names_its_maze = False
    still_rank = 7
    still_layout = "title"

    algos: Solvers | None = None  # to name, in place of those that the film shows

    def timing(self, records: Records) -> Timing:
        return Timing(seconds=4)

    def content(self, records: Records, language: Language, title: str | None) -> Content:
        """Return the card. Unless the user gave its words, they name what the film shows."""
        language = language.about(subject_of(records.studies.values()))
        solvers, maze_count = _searches_shown(records)
        if self.algos:
            solvers, maze_count = list(self.algos), len(records.studies)
        heading = title or self.title or _heading(language, records, len(solvers), maze_count)
        caption = self.caption
        if not self.caption and not self.title and len(solvers) <= _MOST_NAMES:
            caption = language.listed([solver_name(language, entry) for entry in solvers])

        def layout(style: Style, pace: Pace) -> Block:
            return title_card(style, heading, caption, self.studies(records)[0], pace)

        return Content(layout, footer="never")


def _searches_shown(records: Records) -> tuple[list[Entry], int]:
    """Return the solvers that the film shows, and on how many mazes it shows any."""
    runs_by_maze = [records.runs_among(name, records.programme.runs) for name in records.studies]
    solver_by_identity = {run.entry.identity: run.entry for runs in runs_by_maze for run in runs}
    searched_mazes = sum(1 for runs in runs_by_maze if runs)
    return list(solver_by_identity.values()), searched_mazes


def _heading(language: Language, records: Records, solver_count: int, maze_count: int) -> str:
    """Return a heading that counts the film's searches, or else the mazes that it generates.

    A film that does neither gets a general heading.
    """
    if solver_count:
        return searches_heading(language, solver_count, maze_count)
    generations = len(records.programme.generations)
    if generations:
        return generation_heading(language, generations)
    return language("heading.title")
