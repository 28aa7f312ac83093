"""The list syntax of --algos and --generator: `name:setting=value, name`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.spec.catalog import GENERATORS, NAMED, SOLVERS, Algorithm, Setting


class Entry(NamedTuple):
    """One algorithm with the settings that were given for it."""

    name: str
    algorithm: Algorithm
    given: Mapping[str, Any] = {}
    file: Path | None = None  # a user's Python file or recording
    function: Callable[..., Any] | None = None  # a user's solver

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
    def runs_code(self) -> bool:
        return self.file is not None and bool(self.algorithm.code)

    @property
    def own_name(self) -> str:
        """Of a user's function or recording."""
        return self.algorithm.code or (self.file.stem if self.file else self.name)

    @property
    def phrase(self) -> str:
        """The key of its rule and its idea among the phrases."""
        if not self.is_own:
            return self.name
        return "own" if self.function or self.runs_code else "recorded"

    @property
    def identity(self) -> object:
        return str(self), id(self.function)

    def under(self, folder: Path) -> "Entry":
        return self._replace(file=folder / self.file) if self.file else self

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


def _entries(value: Any, catalog: Mapping[str, Algorithm], what: str) -> list[Entry]:
    distinct: dict[object, Entry] = {}
    for item in _items(value):
        if isinstance(item, Entry):
            found = [item]
        elif catalog is SOLVERS and (own := _own_solver(item)):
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


def _own_solver(item: Any) -> Entry | None:
    if callable(item):
        name = getattr(item, "__name__", type(item).__name__)
        return Entry(name, Algorithm(""), function=item)
    found = re.fullmatch(r"(.+?\.(py|jsonl))\s*(?::(.*))?", str(item), re.IGNORECASE)
    if not found:
        return None
    file, parts = found[1], found[3].split(":") if found[3] else []
    if found[2].lower() == "jsonl":
        return Entry(file, Algorithm("", NAMED), _given(file, NAMED, parts), Path(file))
    if not parts or not parts[0].strip().isidentifier():
        raise InputError(f"name the function in {file}, as in {file}:search")
    name = f"{file}:{parts[0].strip()}"
    return Entry(
        name, Algorithm(parts[0].strip(), NAMED), _given(name, NAMED, parts[1:]), Path(file)
    )


def _built_in(text: str, catalog: Mapping[str, Algorithm], what: str) -> Entry:
    typed, *pairs = (part.strip() for part in text.split(":"))
    names = {_bare(alias): name for name, a in catalog.items() for alias in (name, *a.aliases)}
    name = names.get(_bare(typed))
    if name is None:
        raise InputError(words.unknown(what, typed, catalog))
    return Entry(name, catalog[name], _given(name, catalog[name].settings, pairs))


def _given(name: str, settings: Mapping[str, Setting], pairs: list[str]) -> dict[str, Any]:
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
    return value if isinstance(value, str) else str(value).removesuffix(".0")
