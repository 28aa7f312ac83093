"""The list syntax of --algos and --generator: `name:setting=value, name`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from mazerender import inputs, limits, words
from mazerender.errors import InputError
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
_SETTING = re.compile(r"\s*heuristic\s*=.+?\.py\s*:[^:]*|[^:]+", re.IGNORECASE)


class Entry(NamedTuple):
    """One algorithm with the settings that were given for it."""

    name: str
    algorithm: Algorithm
    given: Mapping[str, Any] = {}
    file: Path | None = None  # a user's Python file or recording
    function: Callable[..., Any] | None = None  # a user's solver or generator

    @property
    def settings(self) -> dict[str, Any]:
        return {key: self.given.get(key, s.default) for key, s in self.algorithm.settings.items()}

    @property
    def spelled_settings(self) -> list[str]:
        return [f"{key}={spell(value)}" for key, value in self.given.items()]

    @property
    def is_own(self) -> bool:
        return self.file is not None or self.function is not None

    @property
    def code(self) -> Code | Callable[..., Any] | None:
        """Of a user's solver or generator."""
        if self.file and self.algorithm.code:
            return Code(self.file, self.algorithm.code)
        return self.function

    @property
    def runs_code(self) -> bool:
        """From a file, as itself or as a setting."""
        return any(isinstance(value, Code) for value in (self.code, *self.given.values()))

    @property
    def files(self) -> list[Path]:
        of_settings = [value.path for value in self.given.values() if isinstance(value, Code)]
        return [self.file, *of_settings] if self.file else of_settings

    @property
    def own_name(self) -> str:
        """Without the name of a user's file."""
        return (self.algorithm.code or self.file.stem) if self.file else self.name

    @property
    def phrase(self) -> str:
        """The key of its rule and its idea among the phrases."""
        if not self.is_own:
            return self.name
        return "own" if self.code else "recorded"

    @property
    def identity(self) -> object:
        return str(self), id(self.function)

    def under(self, folder: Path) -> "Entry":
        given = {
            key: value._replace(folder=folder) if isinstance(value, Code) else value
            for key, value in self.given.items()
        }
        return self._replace(given=given, file=self.file and folder / self.file)

    def __str__(self) -> str:
        return ":".join([self.name, *self.spelled_settings])


class Solvers(tuple[Entry, ...]):
    @classmethod
    def parse(cls, value: Any) -> Self:
        return cls(_entries(value, SOLVERS, "solver"))

    @classmethod
    def of_option(cls, value: Any) -> Self:
        try:
            return cls.parse("all" if value is None else value)
        except InputError as error:
            raise InputError(error.reason, "algos") from None


class Generators(tuple[Entry, ...]):
    @classmethod
    def parse(cls, value: Any) -> Self:
        return cls(_entries(value, GENERATORS, "generator"))


def own_solver(function: Callable[..., Any], settings: Mapping[str, str]) -> Entry:
    (entry,) = Solvers.of_option(function)
    pairs = [f"{key}={value}" for key, value in settings.items()]
    return entry._replace(given=_given(entry.name, OF_OWN_SOLVERS, pairs))


def _entries(value: Any, catalog: Mapping[str, Algorithm], what: str) -> list[Entry]:
    distinct: dict[object, Entry] = {}
    for item in _items(value):
        if isinstance(item, Entry):
            found = [item]
        elif own := _own(item, OF_OWN_SOLVERS if catalog is SOLVERS else OF_ANY_MAZE):
            found = [own]
        elif str(item).lower() == "all":
            found = [
                Entry(name, algorithm) for name, algorithm in catalog.items() if algorithm.in_all
            ]
        else:
            found = [_built_in(str(item), catalog, what)]
        distinct |= {entry.identity: entry for entry in found}
        limits.check(len(distinct), limits.PANELS, f"{what}s", "name fewer")
    if not distinct:
        raise InputError(f"no {what} is named; choose from all, {', '.join(catalog)}")
    return list(distinct.values())


def _items(value: Any) -> Iterator[Any]:
    several = isinstance(value, Iterable) and not isinstance(value, str)
    for item in value if several else [value]:
        if isinstance(item, str):
            yield from filter(None, map(str.strip, item.split(",")))
        else:
            yield item


def _own(item: Any, settings: Mapping[str, Setting]) -> Entry | None:
    """A user's function or file."""
    if callable(item):
        name = getattr(item, "__name__", type(item).__name__)
        return Entry(name, Algorithm("", settings), function=item)
    found = re.fullmatch(
        r"(.+?\.(?:py(?:\s*:[^:]*)?|jsonl))\s*(?::(.*))?", str(item), re.IGNORECASE
    )
    if not found or re.search(r":[^=]*=.*\.(py|jsonl)", found[1], re.IGNORECASE):  # in a setting
        return None
    if code := Code.parse(found[1]):
        name = f"{found[1].rpartition(':')[0].strip()}:{code.name}"
        given = _given(name, settings, _SETTING.findall(found[2] or ""))
        return Entry(name, Algorithm(code.name, settings), given, code.path)
    if settings is not OF_OWN_SOLVERS:
        return None
    given = _given(found[1], NAMED, _SETTING.findall(found[2] or ""))
    return Entry(found[1], Algorithm("", NAMED), given, inputs.as_path(found[1]))


def _built_in(text: str, catalog: Mapping[str, Algorithm], what: str) -> Entry:
    typed, _, settings = (part.strip() for part in text.partition(":"))
    names = {_bare(alias): name for name, a in catalog.items() for alias in (name, *a.aliases)}
    name = names.get(_bare(typed))
    if name is None:
        raise InputError(words.unknown(what, typed, catalog))
    return Entry(
        name, catalog[name], _given(name, catalog[name].settings, _SETTING.findall(settings))
    )


def _given(name: str, settings: Mapping[str, Setting], pairs: Iterable[str]) -> dict[str, Any]:
    given = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        key = key.lower()
        if key not in settings:
            raise InputError(words.unknown(f"{name} setting", key, settings))
        if key in given:
            raise InputError(f"{name} has {key} twice; give it once")
        try:
            given[key] = settings[key].parse(value if equals else "true")
        except InputError as error:
            raise InputError(f"{name}:{key}: {error}") from None
    return {key: given[key] for key in settings if key in given}


def _bare(name: str) -> str:
    return re.sub(r"[\s_'’-]|search$", "", name.lower())


def spell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | Code) else str(value).removesuffix(".0")
