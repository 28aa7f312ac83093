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
KINDS = {kind.kind: kind for kind in _ALL}


def segment_from(table: Mapping[str, Any]) -> Segment:
    """Build the segment that a [[segments]] table describes."""
    kind = KINDS.get(str(table.get("kind")))
    if kind is None:
        raise InputError(f"expected one of {', '.join(sorted(KINDS))}", "kind")
    keys = {}
    for key, value in table.items():
        if key not in kind.__struct_fields__ and _kinds_with(key):
            refuse_unless_default(key, value)
        elif key != "kind":
            keys[key] = value
    return validate(keys, kind)


def refuse_unless_default(key: str, value: Any) -> None:
    """Refuse a key that belongs to other kinds of segment, unless its value changes nothing."""
    owners = _kinds_with(key)
    defaults = {field.name: field.default for field in fields(owners[0])}
    is_default = type(value) is type(defaults[key]) and value == defaults[key]
    if value is not None and not is_default:
        kinds = " or ".join(kind.kind for kind in owners)
        raise InputError(f"only for a segment of kind {kinds}; leave it out", key)


def _kinds_with(key: str) -> list[type[Segment]]:
    return [kind for kind in _ALL if key in kind.__struct_fields__]
