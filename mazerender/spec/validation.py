"""Turning plain data into the typed description, with errors that name the key."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from mazerender import inputs, limits, words
from mazerender.errors import InputError

T = TypeVar("T")

_KEY_OR_INDEX = r"\w+|\[[^]]*\]"  # mazes, [0] and size in .mazes[0].size


def validate(data: Mapping[str, Any], kind: type[T]) -> T:
    """Check plain data and return it as a `kind`. A value of None stands for the default."""
    given = {key: _plain(value) for key, value in without_none(data).items()}
    try:
        return msgspec.convert(given, kind, dec_hook=_parse)
    except msgspec.ValidationError as error:
        raise _explained(str(error), kind) from None


def without_none(options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options that are given. None stands for one that was left out."""
    return {key: value for key, value in options.items() if value is not None}


def refuse_if_set(table: msgspec.Struct, keys: Iterable[str], why: str) -> None:
    """Refuse the first of these keys that is not at its default."""
    untouched = type(table)()
    for key in keys:
        if getattr(table, key) != getattr(untouched, key):
            raise InputError(f"this {why}; leave it out", key)


def is_toml_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(inputs.read_text(path, limits.TOML_BYTES))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def _parse(kind: Any, value: Any) -> Any:
    """Build one of the types that msgspec does not know. Each has a `parse` method."""
    return kind.parse(value)


def _plain(value: Any) -> Any:
    """Turn a path or a numpy scalar into a plain string or number, also in a list of tables."""
    if isinstance(value, PathLike):
        return fspath(value)
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return [{key: _plain(inner) for key, inner in table.items()} for table in value]
    is_numpy_scalar = getattr(value, "shape", None) == ()
    return value.item() if is_numpy_scalar else value


def _explained(message: str, kind: type) -> InputError:
    """Reword an error of msgspec, which has only a text: "REASON - at `$.mazes[0].size`"."""
    reason, _, location = message.partition(" - at `$")
    location = location.rstrip("`")
    expected, description = _type_at(location, kind)
    reason = _reworded(reason, expected, description)
    in_lower_case = reason[0].lower() + reason[1:]
    return InputError(in_lower_case, _key_at(location) or None)


def _key_at(location: str) -> str:
    """Return mazes[1].size for .mazes[0].size, since users count a file's tables from 1."""

    def one_higher(index: re.Match[str]) -> str:
        return f"[{int(index[1]) + 1}]"

    return re.sub(r"\[(\d+)\]", one_higher, location).lstrip(".")


def _type_at(location: str, kind: type) -> tuple[inspect.Type, str | None]:
    """Follow a location such as .mazes[0].size. Return the type there, and its description.

    `kind` is the class of the outermost table. The description is the annotation's words for the
    values that the type takes, or None if it has none.
    """
    node, description = _unwrapped(inspect.type_info(kind))
    for key_or_index in re.findall(_KEY_OR_INDEX, location):
        if isinstance(node, inspect.StructType):
            field_types = {field.encode_name: field.type for field in node.fields}
            node, description = _unwrapped(field_types[key_or_index])
        elif isinstance(node, inspect.CollectionType):
            node, description = _unwrapped(node.item_type)
    return node, description


def _unwrapped(node: inspect.Type) -> tuple[inspect.Type, str | None]:
    """Return the type inside `Annotated[...]` and `... | None`, and its description."""
    description = None
    while isinstance(node, inspect.Metadata | inspect.UnionType):
        if isinstance(node, inspect.UnionType):
            node = node.types[0]  # the X of `X | None`
        else:
            schema = node.extra_json_schema or {}
            description = schema.get("description")
            node = node.type
    return node, description


def _reworded(reason: str, expected: inspect.Type, description: str | None) -> str:
    """Return msgspec's reason in the words of a storyboard, or as it is if there are none.

    `expected` is the type at the place of the error, and `description` says in words which values
    that takes, if its annotation does.
    """
    unknown_field = re.fullmatch("Object contains unknown field `(?P<key>.*)`", reason, re.DOTALL)
    if unknown_field and isinstance(expected, inspect.StructType):
        known_keys = [field.encode_name for field in expected.fields]
        return words.unknown("key", unknown_field["key"], known_keys)
    if missing_field := re.fullmatch("Object missing required field `(?P<key>.*)`", reason):
        return f"the key {missing_field['key']} is missing; add it"
    if isinstance(expected, inspect.LiteralType):
        choices = ", ".join(str(value) for value in expected.values)
        return f"expected one of {choices}"
    return f"expected {description}" if description else reason
