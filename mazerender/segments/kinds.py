"""The kinds of segment by name. To add one, write its file and add it here."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import fields

from mazerender.errors import InputError
from mazerender.segments.chase import ChaseSegment
from mazerender.segments.close_up import CloseUp
from mazerender.segments.compare import Compare
from mazerender.segments.explain import Explain
from mazerender.segments.generation import Generation
from mazerender.segments.race import Race
from mazerender.segments.scoreboard import Scoreboard
from mazerender.segments.segment import Segment
from mazerender.segments.title import Title
from mazerender.spec.validation import validate

_ALL: list[type[Segment]] = [
    Title,
    Generation,
    Race,
    CloseUp,
    Scoreboard,
    ChaseSegment,
    Explain,
    Compare,
]
KINDS = {kind.kind: kind for kind in _ALL}


def segment_from(table: Mapping[str, Any]) -> Segment:
    keys = dict(table)
    kind = KINDS.get(str(keys.pop("kind", None)))
    if kind is None:
        raise InputError(f"expected one of {', '.join(sorted(KINDS))}", "kind")
    for key in keys.keys() - kind.__struct_fields__:
        if owners := kinds_with(key):
            refuse_unless_default(key, keys.pop(key), owners)
    return validate(keys, kind)


def kinds_with(key: str) -> list[type[Segment]]:
    return [kind for kind in _ALL if key in kind.__struct_fields__]


def refuse_unless_default(key: str, value: Any, owners: list[type[Segment]]) -> None:
    """For a key that is given where none of its `owners` is."""
    default = next(field.default for field in fields(owners[0]) if field.name == key)
    if value is not None and not (type(value) is type(default) and value == default):
        kinds = " or ".join(kind.kind for kind in owners)
        raise InputError(f"only for a segment of kind {kinds}; leave it out", key)
