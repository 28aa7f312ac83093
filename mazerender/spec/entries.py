"""The list syntax of --algos and --generator: `name:setting=value, name`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from glob import glob
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from mazerender import inputs, limits, words
from mazerender.errors import InputError, blame_key
from mazerender.spec import defaults
from mazerender.spec.catalog import (
    GENERATORS,
    NAMED,
    OF_ANY_MAZE,
    OF_OWN_SOLVERS,
    SOLVERS,
    Algorithm,
    Setting,
)
from mazerender.spec.values import Code

# One setting. The colons in `heuristic=C:/mine.py:h` part nothing.
_ONE_SETTING = re.compile(r"\s*heuristic\s*=.+?\.py\s*:[^:]*|[^:]+", re.IGNORECASE)
# A user's mine.py:search or run.jsonl, and then its settings.
_OWN_FILE_AND_SETTINGS = r"(.+?\.(?:py(?:\s*:[^:]*)?|jsonl))\s*(?::(.*))?"
# A file that is only the value of a setting, as in astar:heuristic=mine.py:h.
_FILE_IN_A_SETTING = r":[^=]*=.*\.(py|jsonl)"


class Entry(NamedTuple):
    """One algorithm with the settings that were given for it."""

    name: str
    algorithm: Algorithm
    given: Mapping[str, Any] = {}
    file: Path | None = None  # a user's Python file or recording
    function: Callable[..., Any] | None = None  # a user's solver or generator
    is_matched: bool = False  # whether its file is one of those that a pattern matched
    title: str = ""  # that tells it from others of the same name
    seconds: float | None = None  # its time for one maze, if that was set

    @property
    def settings(self) -> dict[str, Any]:
        """Return every setting with its given value, or else with its default."""
        settings = self.algorithm.settings
        return {key: self.given.get(key, setting.default) for key, setting in settings.items()}

    @property
    def spelled_settings(self) -> list[str]:
        return [f"{key}={spell(value)}" for key, value in self.given.items()]

    @property
    def is_own(self) -> bool:
        """Tell whether it is the user's own code or recording, and no built-in algorithm."""
        return self.file is not None or self.function is not None

    @property
    def code(self) -> Code | Callable[..., Any] | None:
        """Return a user's solver or generator. Built-in ones and recordings give None."""
        if self.file and self.algorithm.code:
            return Code(self.file, self.algorithm.code)
        return self.function

    @property
    def runs_code(self) -> bool:
        """Tell whether it, or one of its settings, runs a user's Python file."""
        return any(isinstance(value, Code) for value in (self.code, *self.given.values()))

    @property
    def files(self) -> list[Path]:
        """Return the user's files that it and its settings name."""
        of_settings = [value.path for value in self.given.values() if isinstance(value, Code)]
        return [self.file, *of_settings] if self.file else of_settings

    @property
    def own_name(self) -> str:
        """Return its name without a user's file: "search" for mine.py:search."""
        if not self.file:
            return self.name
        return self.algorithm.code or self.file.stem

    @property
    def phrase(self) -> str:
        """Return the key of its rule and its idea among the phrases."""
        if not self.is_own:
            return self.name
        return "own" if self.code else "recorded"

    @property
    def identity(self) -> object:
        """Return a key that is equal for entries which run the same thing."""
        return str(self), id(self.function)

    def under(self, folder: Path) -> "Entry":
        """Return the entry with its files taken as relative to a folder."""
        file = folder / self.file if self.file else None
        return self._with_code(folder=folder)._replace(file=file)

    def timed(self, seconds: float | None) -> "Entry":
        """Return the entry with this limit on the time of the user's code."""
        return self._with_code(seconds=seconds)._replace(seconds=seconds)

    def _with_code(self, **changes: Any) -> "Entry":
        """Return the entry with these changes to each setting that names a user's function."""
        given = dict(self.given)
        for key, value in self.given.items():
            if isinstance(value, Code):
                given[key] = value._replace(**changes)
        return self._replace(given=given)

    def matches(self, folder: Path) -> list["Entry"]:
        """Return an entry for each file that its pattern matches, or itself if it has none."""
        pattern = str(self.file or "")
        if self.is_matched or not {"*", "?"} & set(pattern):
            return [self]
        files = sorted(glob(pattern, root_dir=folder, recursive=True))  # noqa: PTH207
        if not files:
            raise InputError(f"no file matches {pattern}; check the folder")
        function = f":{self.algorithm.code}" if self.algorithm.code else ""
        return [
            self._replace(name=file + function, file=Path(file), is_matched=True) for file in files
        ]

    def __str__(self) -> str:
        return ":".join([self.name, *self.spelled_settings])


class Entries(tuple[Entry, ...]):
    """A list of algorithms from one catalog, or of the user's own, with none twice."""

    noun: ClassVar[str]
    catalog: ClassVar[Mapping[str, Algorithm]]
    own_settings: ClassVar[Mapping[str, Setting]]  # those that a user's function takes
    takes_recordings: ClassVar[bool]
    most: ClassVar[int]

    @classmethod
    def parse(cls, value: Any) -> Self:
        """Read text, a function or a list of those. What is named twice is kept once."""
        distinct: dict[object, Entry] = {}
        for item in _items(value):
            for entry in cls._named_by(item):
                distinct[entry.identity] = entry
            limits.check(len(distinct), cls.most, f"{cls.noun}s", "name fewer")
        if not distinct:
            raise InputError(f"no {cls.noun} is named; choose from all, {', '.join(cls.catalog)}")
        return cls(distinct.values())

    def under(self, folder: Path) -> Self:
        """Return the entries with their files and patterns taken as relative to a folder."""
        matches = [match for entry in self for match in entry.matches(folder)]
        return self.parse([entry.under(folder) for entry in matches])

    @classmethod
    def _named_by(cls, item: Any) -> list[Entry]:
        """Return the entries that one item stands for: several for "all", and else one.

        An item is an entry already, a Python function, or text that names a file or an algorithm.
        """
        if isinstance(item, Entry):
            return [item]
        if callable(item):
            name = getattr(item, "__name__", type(item).__name__)
            return [Entry(name, Algorithm(code="", settings=cls.own_settings), function=item)]
        text = str(item)
        if text.lower() == "all":
            catalog = cls.catalog.items()
            return [Entry(name, algorithm) for name, algorithm in catalog if algorithm.in_all]
        return [cls._own_file(text) or cls._built_in(text)]

    @classmethod
    def _own_file(cls, text: str) -> Entry | None:
        """Read mine.py:search or run.jsonl with its settings. Return None for any other text."""
        found = re.fullmatch(_OWN_FILE_AND_SETTINGS, text, re.IGNORECASE)
        if not found:
            return None
        source, settings = found.groups(default="")
        if re.search(_FILE_IN_A_SETTING, source, re.IGNORECASE):  # as in astar:heuristic=mine.py:h
            return None
        pairs = _ONE_SETTING.findall(settings)
        if code := Code.parse(source):
            return cls._own_function(source, code, pairs)
        return _recording(source, pairs) if cls.takes_recordings else None

    @classmethod
    def _own_function(cls, source: str, code: Code, pairs: list[str]) -> Entry:
        """Return the entry of a function in a user's file, which keeps the name as it was typed.

        `source` is text such as mine.py:search, and `pairs` are its settings, such as name=Mine.
        """
        file_as_typed, _, _ = source.rpartition(":")
        name = f"{file_as_typed.strip()}:{code.name}"
        given = _read_settings(name, cls.own_settings, pairs)
        return Entry(name, Algorithm(code.name, cls.own_settings), given, file=code.path)

    @classmethod
    def _built_in(cls, text: str) -> Entry:
        """Read a name or an alias from the catalog with its settings, as in A*:h=2."""
        typed, _, settings = text.partition(":")
        typed = typed.strip()
        pairs = _ONE_SETTING.findall(settings.strip())
        wanted = _simplified(typed)
        for name, algorithm in cls.catalog.items():
            spellings = (name, *algorithm.aliases)
            if any(_simplified(spelling) == wanted for spelling in spellings):
                return Entry(name, algorithm, _read_settings(name, algorithm.settings, pairs))
        raise InputError(words.unknown(cls.noun, typed, cls.catalog))


class Solvers(Entries):
    noun = "solver"
    catalog = SOLVERS
    own_settings = OF_OWN_SOLVERS
    takes_recordings = True
    most = limits.STUDENTS

    @classmethod
    def of_option(cls, value: Any) -> Self:
        """Parse the option `algos`, and blame it for any error."""
        with blame_key("algos"):
            return cls.parse(defaults.SOLVERS if value is None else value).under(Path())


class Generators(Entries):
    noun = "generator"
    catalog = GENERATORS
    own_settings = OF_ANY_MAZE
    takes_recordings = False
    most = limits.PANELS


def check_solver_count(solvers: Entries, most: int) -> None:
    limits.check(len(solvers), most, "solvers", "name fewer, or use compare with -o FILE.csv")


def own_solver(function: Callable[..., Any], settings: Mapping[str, str]) -> Entry:
    """Return the entry of a user's function, with these settings checked."""
    (entry,) = Solvers.of_option(function)
    pairs = [f"{key}={value}" for key, value in settings.items()]
    return entry._replace(given=_read_settings(entry.name, OF_OWN_SOLVERS, pairs))


def _recording(file: str, pairs: list[str]) -> Entry:
    """Return the entry of a recorded search, whose only setting is its name."""
    given = _read_settings(file, NAMED, pairs)
    return Entry(file, Algorithm(code="", settings=NAMED), given, file=inputs.as_path(file))


def _items(value: Any) -> Iterator[Any]:
    """Yield a value or each item of a list, with any text split at its commas."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    items = value if is_list else [value]
    for item in items:
        if isinstance(item, str):
            yield from (part.strip() for part in item.split(",") if part.strip())
        else:
            yield item


def _read_settings(
    name: str, settings: Mapping[str, Setting], pairs: Iterable[str]
) -> dict[str, Any]:
    """Return the values of pairs such as h=2, in the order of `settings`. A lone key is true.

    `settings` are those that the algorithm called `name` takes. Any other key, a key that is given
    twice, and a value that cannot be read raise an InputError.
    """
    given = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        key = key.strip().lower()
        if key not in settings:
            raise InputError(words.unknown(f"{name} setting", key, settings))
        if key in given:
            raise InputError(f"{name} has {key} twice; give it once")
        text = value.strip() if equals else "true"
        try:
            given[key] = settings[key].parse(text)
        except InputError as error:
            raise InputError(f"{name}:{key}: {error}") from None
    return {key: given[key] for key in settings if key in given}


def _simplified(name: str) -> str:
    """Drop what may vary in a name, so that "Best First Search" equals "best-first"."""
    return re.sub(r"[\s_'’-]|search$", "", name.lower())


def spell(value: Any) -> str:
    """Return a setting's value as it is typed."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | Code):
        return str(value)
    return str(value).removesuffix(".0")
