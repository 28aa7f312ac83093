"""The kinds of segment by name. To add one, write its file and add it here.

Every job imports them all, so a kind imports a large layout only where it uses it.
"""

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
KINDS = {segment_type.kind: segment_type for segment_type in _ALL}


def segment_from(table: Mapping[str, Any]) -> Segment:
    """Build the segment that a [[segments]] table describes.

    A key that only other kinds of segment have is dropped if it is at its default, and else
    refused.
    """
    kind = KINDS.get(str(table.get("kind")))
    if kind is None:
        raise InputError(f"expected one of {', '.join(sorted(KINDS))}", "kind")
    own_values = {}
    for key, value in table.items():
        belongs_to_other_kinds = key not in kind.__struct_fields__ and _kinds_with(key)
        if belongs_to_other_kinds:
            refuse_unless_default(key, value)
        elif key != "kind":
            own_values[key] = value
    return validate(own_values, kind)


def refuse_unless_default(key: str, value: Any) -> None:
    """Refuse a key that belongs to other kinds of segment, unless its value changes nothing."""
    kinds_with_key = _kinds_with(key)
    defaults = {field.name: field.default for field in fields(kinds_with_key[0])}
    default = defaults[key]
    is_default = type(value) is type(default) and value == default  # so that 0 is not False
    if value is not None and not is_default:
        kinds = " or ".join(owner.kind for owner in kinds_with_key)
        raise InputError(f"only for a segment of kind {kinds}; leave it out", key)


def _kinds_with(key: str) -> list[type[Segment]]:
    """Return the kinds of segment that have this key."""
    return [kind for kind in _ALL if key in kind.__struct_fields__]
