"""What a reader raises or leaves behind when a file may mean more than one thing."""

import shlex
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from mazerender.errors import InputError
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import End, Ends, Walls

GIVE_BOTH_ENDS = "give both --start X,Y and --goal X,Y"
_SPECIAL_IN_DOUBLE_QUOTES = '"$`\\!'


class Candidate(NamedTuple):
    """Another reading of a file, as the options that a user would type for it."""

    wall: str = ""
    start: str = ""
    goal: str = ""
    purpose: str = ""

    @property
    def has_an_end(self) -> bool:
        return bool(self.start or self.goal)

    def applied_to(self, spec: MazeSpec) -> MazeSpec:
        """Return the options with this candidate's in place of their own."""
        return replace(
            spec,
            wall=Walls.parse(self.wall) if self.wall else spec.wall,
            start=End.parse(self.start) if self.start else spec.start,
            goal=Ends.parse(self.goal) if self.goal else spec.goal,
        )

    def with_ends_of(self, other: "Candidate") -> "Candidate":
        return self._replace(start=other.start, goal=other.goal)

    def __str__(self) -> str:
        options = {"wall": self.wall, "start": self.start, "goal": self.goal}
        words = [f"--{name} {_quoted(value)}" for name, value in options.items() if value]
        return " ".join([*words, self.purpose]).strip()


class Doubt(InputError):
    """What was seen, the readings to try, and what to do with the file if none makes sense.

    A doubt about something that was left unused ends once the options `settled_by` are given.
    """

    def __init__(
        self,
        seen: str,
        remedy: str,
        candidates: Iterable[Candidate] = (),
        settled_by: tuple[str, ...] = (),
        key: str | None = None,
    ) -> None:
        super().__init__(f"{seen}; {remedy}", key)
        self.seen = seen
        self.candidates = candidates
        self.settled_by = settled_by

    def is_settled(self, spec: MazeSpec) -> bool:
        """Whether the user gave all of the options that settle this doubt, if any do."""
        return bool(self.settled_by) and all(getattr(spec, name) for name in self.settled_by)


def _quoted(text: str) -> str:
    """Return a value as it must be typed in a shell: bare if it can be, and otherwise quoted.

    Double quotes are preferred, because they work on Windows too. Single quotes are for a value
    with a character, such as $, that a shell acts on inside double quotes.
    """
    symbols = text.replace(",", "")  # commas part the symbols of a list
    is_emoji = text != "," and not any(sign.isascii() for sign in symbols)
    needs_no_quotes = is_emoji or shlex.quote(text) == text
    if needs_no_quotes:
        return text
    if any(sign in text for sign in _SPECIAL_IN_DOUBLE_QUOTES):
        return shlex.quote(text)
    return f'"{text}"'
