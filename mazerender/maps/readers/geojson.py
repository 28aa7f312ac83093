"""The lines of a GeoJSON file, with any of OpenStreetMap's tags among their properties."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct

from mazerender import inputs, words
from mazerender.errors import InputError
from mazerender.maps.earth import is_on_earth
from mazerender.maps.lines import Lines, MapData, Water
from mazerender.maps.rules import (
    DIRECTIONS,
    KEYS_OF_OSM,
    KINDS,
    Passage,
    passage_of,
    tag_text,
    water_form_of,
)
from mazerender.maps.ways import streets_along
from mazerender.spec.tables import Travel

_OTHER_TAG = re.compile(r'"([^"]+)"=>"([^"]*)"')  # as GDAL and QGIS list them in `other_tags`
_ONE_WAY_SPELLINGS = {"ft": "yes", "y": "yes", "tf": "-1", "b": "no", "n": "no", "both": "no"}
_HIGHWAYS_OF_OSM = {*KINDS, "cycleway", "bridleway", "busway", "construction", "proposed"}
_KEYS_OF_OTHER_LINES = {"railway", "waterway"}


class _Object(Struct):
    """Any object of GeoJSON. Features stay text until their turn, which saves memory."""

    type: str
    features: list[Raw] = []
    geometry: "_Object | None" = None
    geometries: "list[_Object]" = []
    coordinates: Any = None
    properties: dict[str, Any] | None = None
    attribution: Any = None
    travel: Any = None  # that `generate` saved it for


class _TaggedLine(NamedTuple):
    points: list[complex]
    passage: Passage | None  # by its `highway`
    as_road: Passage | None  # in a file that has no highways
    has_highway: bool
    one_way: str | None


_decode = msgspec.json.Decoder(_Object).decode


def read_geojson(data: bytes, travel: Travel) -> MapData:
    try:
        map_data = _read(_decode(inputs.decode(data)), travel)
    except InputError:
        raise
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(f"it is not GeoJSON ({error!s:.100}); save it again as that") from None
    except (TypeError, ValueError, OverflowError, LookupError):
        raise InputError(
            "it is not GeoJSON; write each position as [longitude, latitude]"
        ) from None
    points = map_data.streets.lines.points
    if not is_on_earth(points):
        is_swapped = is_on_earth(points.imag + 1j * points.real)
        remedy = "swap them" if is_swapped else "save it in WGS 84 (EPSG:4326)"
        raise InputError(f"its coordinates are not a longitude and then a latitude; {remedy}")
    return map_data


def _read(root: _Object, travel: Travel) -> MapData:
    """Read the lines that have a `highway`. If none has, all lines are roads."""
    if root.travel == "walk" != travel:
        raise InputError("it was saved for walking, without the rules for cars; add --travel walk")
    lines: list[_TaggedLine] = []
    water: dict[str, list[list[complex]]] = {"river": [], "lake": []}
    keys: set[str] = set()
    has_highways = False
    for feature in map(_decode, root.features) if root.features else [root]:
        tags = _tags_of(feature)
        if form := water_form_of(tags):
            water[form] += _lines_of(feature) if form == "river" else _outlines_of(feature)
        elif "highway" in tags or _KEYS_OF_OTHER_LINES.isdisjoint(tags):
            keys.update(tags)
            has_highways = has_highways or tags.get("highway") in _HIGHWAYS_OF_OSM
            as_road = passage_of(tags | {"highway": "road"}, travel)
            passage = passage_of(tags, travel)
            about = passage, as_road, "highway" in tags, tags.get("oneway")
            lines += [_TaggedLine(points, *about) for points in _lines_of(feature)]
    if not lines:
        raise InputError("it has no lines; give streets as LineStrings, not as points or areas")

    account = "GeoJSON"
    if has_highways:
        streets = [(line.points, line.passage) for line in lines if line.passage]
        if untagged := sum(not line.has_highway for line in lines):
            account += f" (without {words.count(untagged, 'line')} with no highway tag)"
    else:  # it is not OpenStreetMap's, whatever a column of that name may hold
        _check_one_way_values({line.one_way for line in lines if line.one_way})
        streets = [(line.points, line.as_road) for line in lines if line.as_road]
        keys.discard("highway")
    is_from_osm = not KEYS_OF_OSM.isdisjoint(keys)
    if root.attribution is not None:  # the file says whose data it holds
        is_from_osm = "openstreetmap" in str(root.attribution).lower()
    return MapData(
        streets_along(streets),
        Water(Lines.through(water["river"]), Lines.through(water["lake"])),
        account,
        is_from_osm,
    )


def _check_one_way_values(values: set[str]) -> None:
    """Refuse a value that would silently be taken for a street that runs both ways."""
    if unknown := values - {*DIRECTIONS, "reversible"}:
        raise InputError(f"oneway={min(unknown)!r:.40} is not understood; write yes, -1 or no")


def _tags_of(feature: _Object) -> dict[str, str]:
    """Return the properties that have a value, in small letters."""
    properties = feature.properties or {}
    if isinstance(properties.get("tags"), dict):  # as osmtogeojson can nest them
        properties = properties | properties["tags"]
    properties = dict(_OTHER_TAG.findall(str(properties.get("other_tags")))) | properties
    tags = {
        key.lower(): tag_text(value) for key, value in properties.items() if value not in (None, "")
    }
    spellings = _ONE_WAY_SPELLINGS
    if "fclass" in tags:  # from a shapefile of Geofabrik
        tags.setdefault("highway", tags["fclass"].partition("_grade")[0])
        spellings = spellings | {"f": "yes", "t": "-1"}
    if tags.get("oneway") in spellings:
        tags["oneway"] = spellings[tags["oneway"]]
    return tags


def _lines_of(shape: _Object) -> Iterator[list[complex]]:
    for geometry in _geometries_of(shape):
        if geometry.type == "LineString":
            yield from _points_of([geometry.coordinates])
        elif geometry.type == "MultiLineString":
            yield from _points_of(geometry.coordinates)


def _outlines_of(shape: _Object) -> Iterator[list[complex]]:
    """Yield the outer ring of each polygon."""
    for geometry in _geometries_of(shape):
        if geometry.type == "Polygon":
            yield from _points_of(geometry.coordinates[:1])
        elif geometry.type == "MultiPolygon":
            yield from _points_of([ring for rings in geometry.coordinates for ring in rings[:1]])


def _geometries_of(shape: _Object) -> list[_Object]:
    geometry = shape.geometry or shape
    return geometry.geometries or [geometry]


def _points_of(lines: list[Any]) -> Iterator[list[complex]]:
    """Yield each line of two positions or more, in degrees. A height is left out."""
    for positions in lines:
        if len(positions) > 1:
            # A line is cut at the date line, and its halves meet there.
            yield [complex(180 if x == -180 else x, y) for x, y, *_ in positions]
