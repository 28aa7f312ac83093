"""Turning plain data into the typed description, with errors that name the key."""

import re
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from mazerender import inputs, limits, words
from mazerender.errors import InputError

T = TypeVar("T")


def validate(data: Mapping[str, Any], kind: type[T]) -> T:
    """Build a `kind`. A value of None stands for the default."""
    given = {key: _plain(value) for key, value in data.items() if value is not None}
    try:
        return msgspec.convert(given, kind, dec_hook=lambda custom, value: custom.parse(value))
    except msgspec.ValidationError as error:
        raise _explained(str(error), kind) from None


def is_toml_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(inputs.read_text(path, limits.TOML_BYTES))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def _plain(value: Any) -> Any:
    """Paths and numpy scalars as the strings and numbers that they stand for."""
    if isinstance(value, PathLike):
        return fspath(value)
    return value.item() if getattr(value, "shape", None) == () else value


def _explained(message: str, kind: type) -> InputError:
    from msgspec import inspect

    reason, _, location = message.partition(" - at `$")
    location = location.rstrip("`")
    node, accepts = inspect.type_info(kind), None
    for name in re.findall(r"\w+|\[[^]]*\]", f"{location}[]"):
        while isinstance(node, inspect.Metadata | inspect.UnionType):
            if isinstance(node, inspect.UnionType):
                node = node.types[0]
            else:
                accepts = (node.extra_json_schema or {}).get("description")
                node = node.type
        if isinstance(node, inspect.StructType) and name != "[]":
            node, accepts = next(f.type for f in node.fields if f.encode_name == name), None
        elif isinstance(node, inspect.CollectionType) and name != "[]":
            node, accepts = node.item_type, None

    # Users count the tables of a file from 1.
    key = re.sub(r"\[(\d+)\]", lambda found: f"[{int(found[1]) + 1}]", location).lstrip(".")
    stray = re.fullmatch("Object contains unknown field `(.*)`", reason, re.DOTALL)
    if stray and isinstance(node, inspect.StructType):
        reason = words.unknown("key", stray[1], [field.encode_name for field in node.fields])
    elif missing := re.fullmatch("Object missing required field `(.*)`", reason):
        reason = f"the key {missing[1]} is missing; add it"
    elif isinstance(node, inspect.LiteralType):
        reason = f"expected one of {', '.join(map(str, node.values))}"
    elif accepts:
        reason = f"expected {accepts}"
    return InputError(reason[0].lower() + reason[1:], key or None)
