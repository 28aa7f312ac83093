"""A picture's words as text, which a page can set at any size and a screen reader can speak."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from mazerender.frames.shapes import Box, Shape


class Heading(NamedTuple):
    text: str


class Sentence(NamedTuple):
    text: str


class Details(NamedTuple):
    """A name, and the short facts that stand beside it. Any of them may be empty."""

    name: str
    facts: Sequence[str] = ()


class TextTable(NamedTuple):
    """A table in which each row begins with its name."""

    caption: str
    headings: Sequence[str]  # it may have none
    rows: Sequence[Sequence[str]]
    marked_row: int | None = None
    is_only_spoken: bool = False  # because the picture shows it well enough on any screen


class ListedLine(NamedTuple):
    text: str
    indent: int
    is_lit: bool


class Pseudocode(NamedTuple):
    lines: Sequence[ListedLine]


class Swatch(NamedTuple):
    """The sample of a mark, whose shapes lie in `box`, and what it means."""

    box: Box
    shapes: Sequence[Shape]
    label: str


class Legend(NamedTuple):
    swatches: Sequence[Swatch]


class Cutout(NamedTuple):
    """The part of the picture that words cannot replace."""

    box: Box


TextPassage: TypeAlias = Heading | Sentence | Details | TextTable | Pseudocode | Legend | Cutout
