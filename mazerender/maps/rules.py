"""What OpenStreetMap's tags say of a way: whether it is open to a traveller, and which way."""

from typing import Literal, NamedTuple, Protocol, TypeAlias

from mazerender.spec.tables import Travel

Direction: TypeAlias = Literal["both", "forwards", "backwards"]
WaterForm: TypeAlias = Literal["river", "lake"]  # a line, or an outline

_MOTORWAYS = ("motorway", "motorway_link")
_MAIN_ROADS = ("motorway", "trunk", "primary")
_LINKS = ("motorway_link", "trunk_link", "primary_link", "secondary_link", "tertiary_link")
_THROUGH_ROADS = ("secondary", "tertiary", *_LINKS)
_SIDE_STREETS = ("unclassified", "residential", "living_street", "road")
_PATHS = ("pedestrian", "service", "track", "footway", "path", "steps")

RANKS = (_MAIN_ROADS, _THROUGH_ROADS, _SIDE_STREETS, _PATHS)
"""The values of the tag `highway`, from the roads that are drawn heaviest to the lightest."""

HIGHWAYS = tuple(highway for rank in RANKS for highway in rank)
"""A street's kind is an index into these, so a lower kind is a greater road."""

RANK_OF_KIND = tuple(number for number, rank in enumerate(RANKS) for _ in rank)
KINDS = {highway: kind for kind, highway in enumerate(HIGHWAYS)}
OPEN_HIGHWAYS: dict[Travel, set[str]] = {
    "drive": set(HIGHWAYS) - set(_PATHS),
    "walk": set(HIGHWAYS) - set(_MOTORWAYS),
}
ONE_WAY_KEYS: dict[Travel, str] = {"drive": "oneway", "walk": "oneway:foot"}
KEYS_OF_OSM = {"highway", "osmid", "osm_id", "@id"}  # by which its data is known in other formats
WATER_TAGS: dict[tuple[str, str], WaterForm] = {
    ("natural", "water"): "lake",
    ("waterway", "riverbank"): "lake",
    ("waterway", "river"): "river",
    ("waterway", "canal"): "river",
}

# The first of these keys that a way has decides whether it is closed.
_ACCESS_KEYS = {
    "drive": ("motorcar", "motor_vehicle", "vehicle", "access"),
    "walk": ("foot", "access"),
}
_CLOSED = {"no", "private", "agricultural", "forestry", "delivery", "emergency"}
DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(["yes", "true", "1"], "forwards"),
    **dict.fromkeys(["-1", "reverse"], "backwards"),
    **dict.fromkeys(["no", "false", "0"], "both"),
}


class Tags(Protocol):
    def get(self, key: str, /) -> str | None: ...


class Passage(NamedTuple):
    """How a way may be travelled."""

    kind: int
    direction: Direction


def passage_of(tags: Tags, travel: Travel) -> Passage | None:
    """Return how a way may be travelled, or None if it is no street for this traveller."""
    highway = tags.get("highway")
    if highway not in OPEN_HIGHWAYS[travel] or tags.get("area") == "yes":
        return None
    one_way = tags.get(ONE_WAY_KEYS[travel]) or ""
    if _access(tags, travel) in _CLOSED or one_way == "reversible":
        return None
    return Passage(KINDS[highway], DIRECTIONS.get(one_way) or _usual_direction(tags, travel))


def tag_text(value: object) -> str:
    """Return a value as OpenStreetMap spells it. Of a list, as osmnx stores, that is the first."""
    if isinstance(value, float) and value.is_integer():  # a table turns 1 into 1.0
        value = int(value)
    first, _, _ = str(value).partition(",")
    return first.strip("[]'\" ").lower()


def water_form_of(tags: Tags) -> WaterForm | None:
    for (key, value), form in WATER_TAGS.items():
        if tags.get(key) == value:
            return form
    return None


def _access(tags: Tags, travel: Travel) -> str | None:
    for key in _ACCESS_KEYS[travel]:
        if value := tags.get(key):
            return value
    return None


def _usual_direction(tags: Tags, travel: Travel) -> Direction:
    """Return the direction of a way whose tags give none."""
    is_roundabout = tags.get("junction") in ("roundabout", "circular")
    is_motorway = tags.get("highway") == "motorway"
    return "forwards" if travel == "drive" and (is_roundabout or is_motorway) else "both"
