"""What every writer of moving pictures is given."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazerender.frames.film import Film, Frame
from mazerender.frames.passages import TextTable
from mazerender.progress import Progress

if TYPE_CHECKING:
    from mazerender.files.soundtrack import Soundtrack


class Encoding(NamedTuple):
    film: Film
    path: Path  # in a folder that is the writer's to fill, under a name that is safe anywhere
    plays: int | None  # 0 is for ever; None leaves it to the format
    progress: Progress
    coarseness: int = 0  # for lossy formats: steps of the quantizer above the usual
    tables: Sequence[TextTable] = ()
    soundtrack: "Soundtrack | None" = None

    def frames(self) -> Iterator[Frame]:
        """Draw the film's frames, and report the progress after each."""
        total = self.film.timeline.frames
        for number, frame in enumerate(self.film.frames(), 1):
            yield frame
            self.progress("Drawing", number, total)
