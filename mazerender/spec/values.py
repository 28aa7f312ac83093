"""Option values with a syntax of their own. Each takes text or the matching Python value."""

import math
import re
from collections.abc import Collection, Iterable
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

from mazerender import inputs, limits, words
from mazerender.errors import InputError

Point: TypeAlias = tuple[int, int]
"""A cell as users name it: its column and its row, from 0 at the top left."""

Place: TypeAlias = Point | str | tuple[float, float]
"""A cell of a maze, the name of a graph's node, or the latitude and longitude of a junction."""

RESOLUTIONS = {
    "720p": (1280, 720),
    "1080p": (1920, 1080),
    "4k": (3840, 2160),
    "square": (1080, 1080),
    "vertical": (1080, 1920),
}
HIDEABLE = ("legend", "chapters", "sidebar", "standings", "sentences", "seed", "tree")
EMOJI_STYLE = "\ufe0f"  # follows many emoji unseen
_DECIMAL = r"(\d{1,12}(?:\.\d*)?|\.\d+)"
_PAIR = r"\(?(\d{1,12})\s*[x×*, ]\s*(\d{1,12})\)?"  # as in 36x24, 3,0 or (3, 0)
_NUMBER_OR_WORD = r"-?\d+(\.\d+)?|[^\W\d][\w:]{1,30}"
_AMOUNT_AND_UNIT = rf"{_DECIMAL}\s*([kmg]i?|)b?"  # as in 5mb, 1.5 mib or 800
_FIRST_TO_LAST = r"(\d{1,12})\s*[-–]\s*(\d{1,12})"  # as in 1-10
_FILE_AND_FUNCTION = r"(.+?\.py)\s*(?::\s*(.*))?"  # as in mine.py:search, or mine.py alone
_LONGEST_NAME = 60
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}


def as_text(value: Any) -> str:
    """Return a value as it would be typed on the command line."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return str(value).strip()


def _pair(value: Any, example: str) -> tuple[int, int]:
    """Read two whole numbers, such as 36x24 or 3,0. An error shows the `example`."""
    found = re.fullmatch(_PAIR, as_text(value).lower())
    if not found:
        raise InputError(f"cannot read {value!r}; write it like {example}")
    return int(found[1]), int(found[2])


class FileName(str):
    @classmethod
    def parse(cls, value: Any) -> Self:
        if not isinstance(value, str) or not value or "\0" in value:
            raise InputError("expected a file name")
        return cls(inputs.with_home(value))


class Source:
    """Where a map, a graph or one of its tables comes from: a file, or the data itself."""

    @classmethod
    def parse(cls, value: Any) -> "Source":
        if isinstance(value, str):
            return SourceFile(FileName.parse(value))
        return SourceData(value)


class SourceFile(FileName, Source):
    pass


class SourceData(Source):
    """A table of a storyboard, a mapping, or a networkx graph. Its reader checks it."""

    def __init__(self, data: Any) -> None:
        self.data = data


class End:
    """A start or a goal: a column and a row, a mark, a node, or a point on a map."""

    def __init__(self, name: str, point: Point | None = None, symbol: str = "") -> None:
        self.name = name  # as it was typed
        self.point = point
        self.symbol = symbol

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read a mark, which is one character, a number or a word, or a place such as 3,0.

        Any other text can only name a node, or a point on a map.
        """
        name = as_text(value)
        text = name.replace(EMOJI_STYLE, "")
        is_mark = len(text) == 1 or re.fullmatch(_NUMBER_OR_WORD, text)
        if is_mark:
            return cls(name, symbol=text)
        if found := re.fullmatch(_PAIR, text.lower()):
            return cls(name, point=(int(found[1]), int(found[2])))
        return cls(name)

    def __str__(self) -> str:
        return self.name


class Ends(tuple[End, ...]):
    """One goal, or a list of them."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read one goal, such as "3,0" or (3, 0), or a list of such goals."""
        if isinstance(value, str) or not isinstance(value, Iterable):
            return cls([End.parse(value)])
        items = list(value)
        if all(isinstance(item, Real) for item in items):  # a column and a row
            return cls([End.parse(items)])
        limits.check(len(items), limits.GOALS, "goals", "name fewer")
        return cls(End.parse(item) for item in items)


class Walls(tuple[str, ...]):
    """The numbers or characters that are walls."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read symbols between commas, as in 0,4. A space or a comma may itself be the wall."""
        text = value if isinstance(value, str) else as_text(value)  # `as_text` strips a space
        text = text.replace(EMOJI_STYLE, "")
        if not text:
            raise InputError("name the numbers or characters that are walls, as in 1 or 0,4 or X")
        symbols = [_wall_symbol(part) for part in text.split(",") if part]
        if not symbols:  # the text has nothing but commas
            return cls([","])
        return cls(symbols)


def _wall_symbol(text: str) -> str:
    """Return the text without spaces round it, and 1.0 as 1, unless nothing would be left."""
    symbol = text.strip() or text
    return symbol.removesuffix(".0") or symbol


class Size(tuple[int, int]):
    """Columns and rows."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read a size such as 36x24 or 20, and refuse one with no cells or too many."""
        text = as_text(value)
        if text.isdecimal():  # 20 means 20x20
            value = f"{text}x{text}"
        columns, rows = _pair(value, "36x24 or 20")
        if columns == 0 or rows == 0:
            raise InputError(f"{text} has no cells; the smallest maze is 1x1")
        limits.check(columns * rows, limits.CELLS, "cells", "choose a smaller size")
        return cls((columns, rows))


class Resolution(tuple[int, int]):
    """Width and height in pixels."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read a name such as 720p or a pair such as 1280x720, within the limits on size."""
        named = RESOLUTIONS.get(as_text(value).lower())
        width, height = named or _pair(value, f"1280x720, or {', '.join(RESOLUTIONS)}")
        if min(width, height) < limits.SMALLEST_SIDE:
            raise InputError(f"each side needs {limits.SMALLEST_SIDE} pixels or more")
        limits.check(max(width, height), limits.FRAME_SIDE, "pixels a side", "try 4k")
        limits.check(width * height, limits.FRAME_PIXELS, "pixels", "try 4k")
        return cls((width, height))


class Corners(tuple[float, float, float, float]):
    """The least column and row of a part, and the greatest; on a map, latitude and longitude."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read two opposite corners in any order, such as 0,0,9,5 or ((0, 0), (9, 5))."""
        numbers = re.findall(r"[^\s,;()\[\]]+", as_text(value))
        if len(numbers) != 4 or not all(
            re.fullmatch(f"-?{_DECIMAL}", number) for number in numbers
        ):
            raise InputError(
                f"cannot read {value!r}; write two corners like 0,0,9,5 (column and row, from 0), "
                "or on a map as LAT,LON,LAT,LON"
            )
        x1, y1, x2, y2 = (float(number) if "." in number else int(number) for number in numbers)
        return cls((min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))


class Hidden(tuple[str, ...]):
    """The parts of a picture that are left out."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read names between commas or spaces, as in legend,seed."""
        names = as_text(value).replace(",", " ").split()
        return cls(one_of(HIDEABLE, name) for name in names)


class ByteSize(int):
    """A file size; MB is 10^6 bytes and MiB is 2^20."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read a size such as 5MB or 800, and refuse any other text or less than one byte."""
        size = 0
        if found := re.fullmatch(_AMOUNT_AND_UNIT, as_text(value).lower()):
            amount, unit = found.groups()
            size = round(float(amount) * _UNITS[unit])
        if size < 1:
            raise InputError(f"cannot read {value!r} as a size; write it like 5MB or 800kB")
        return cls(size)


class Instant(NamedTuple):
    """A step number, or a percentage of all steps."""

    amount: float
    percent: bool

    def step(self, steps: int) -> int:
        """Return the step that it names in a record of so many steps."""
        if self.percent:
            return round(steps * self.amount / 100)
        return min(int(self.amount), steps)

    def __str__(self) -> str:
        if not self.percent:
            return str(int(self.amount))
        return "end" if self == AT_THE_END else f"{self.amount:g}%"


AT_THE_END = Instant(100.0, percent=True)


class Instants(tuple[Instant, ...]):
    """The moments that a still shows."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read moments between commas, as in 5,25%,end. A range gives each of its steps."""
        instants: list[Instant] = []
        for part in as_text(value).lower().split(","):
            steps = _range_of_steps(part.strip())
            limits.check(len(instants) + len(steps), limits.PAGES, "moments", "name fewer")
            if steps:  # empty unless the part is a range such as 1-10
                instants += [Instant(step, percent=False) for step in steps]
            else:
                instants.append(_instant(part.strip()))
        return cls(instants)


def _range_of_steps(text: str) -> range:
    """Read a range such as 1-10. Any other text gives an empty one."""
    found = re.fullmatch(_FIRST_TO_LAST, text)
    if not found:
        return range(0)
    first, last = found.groups()
    return range(int(first), int(last) + 1)


def _instant(text: str) -> Instant:
    """Read one moment: start, end, a step such as 12, or a share such as 50%."""
    text = {"end": "100%", "start": "0%"}.get(text, text)
    if re.fullmatch(r"\d{1,12}", text):
        return Instant(int(text), percent=False)
    share = re.fullmatch(rf"{_DECIMAL}\s*%", text)
    if share and float(share[1]) <= 100:
        return Instant(float(share[1]), percent=True)
    raise InputError(
        f"cannot read {text!r}; use end, a share such as 50%, a step, or steps as in 1-10"
    )


def seconds(text: str) -> float:
    """Read a length such as 90 or 1:30."""
    minutes, _, rest = text.rpartition(":")
    try:
        return 60 * int(minutes or 0) + float(rest)
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a length such as 90 or 1:30", "duration") from None


def inline_table(text: str) -> dict[str, Any]:
    """Read keys as a storyboard has them, with or without the braces round them."""
    import tomllib

    keys = text.strip().removeprefix("{").removesuffix("}")
    try:
        return dict(tomllib.loads(f"table = {{{keys}}}")["table"])
    except (tomllib.TOMLDecodeError, RecursionError):
        example = 'step=40, text="Look", cell=[3,4]'
        raise InputError(f"cannot read {text!r}; write it like {example}") from None


def number_within(low: float, high: float, text: str) -> float:
    """Read a number, and refuse text that is none or lies outside `low` to `high`."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan  # which lies in no range, and so is refused below
    if not low <= value <= high:
        raise InputError(f"expected a number from {low:g} to {high:g}, not {text!r}")
    return value


def whole_within(low: int, high: int, text: str) -> int:
    value = number_within(low, high, text)
    if not value.is_integer():
        raise InputError(f"expected a whole number, not {text!r}")
    return int(value)


def short_text(text: str) -> str:
    if not 0 < len(text) <= _LONGEST_NAME:
        raise InputError(f"expected text of up to {_LONGEST_NAME} characters")
    return text


def one_of(names: Collection[str], text: str, **aliases: str) -> str:
    """Return the name that the text is, or is an alias of. Refuse any other text."""
    name = aliases.get(text.lower(), text.lower())
    if name not in names:
        raise InputError(words.unknown("value", text, names))
    return name


def flag(text: str) -> bool:
    """Read true or yes, and false or no."""
    word = one_of(("true", "false"), text, yes="true", no="false")
    return word == "true"


def compass_order(text: str) -> str:
    if sorted(text.upper()) != sorted("DRUL"):
        raise InputError(f"expected each of D, R, U and L once, as in DRUL, not {text!r}")
    return text.upper()


class Code(NamedTuple):
    """A function in a user's file, or a method such as Solver.solve."""

    file: Path
    name: str
    folder: Path = Path()  # that a relative `file` lies under
    seconds: float | None = None  # its time for one maze, if that was set

    @property
    def path(self) -> Path:
        return self.folder / inputs.with_home(str(self.file))

    @classmethod
    def parse(cls, text: str) -> "Code | None":
        """Read text such as mine.py:search. Return None if it names no Python file."""
        found = re.fullmatch(_FILE_AND_FUNCTION, text, re.IGNORECASE)
        if not found:
            return None
        file, function = found.groups(default="")
        if not re.fullmatch(r"(\w+\.)?\w+", function):
            raise InputError(f"name the function in {file}, as in {file}:search")
        return cls(Path(file), function)

    def __str__(self) -> str:
        return f"{self.file}:{self.name}"
