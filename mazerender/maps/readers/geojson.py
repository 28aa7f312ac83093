"""The lines of a GeoJSON file, with any of OpenStreetMap's tags among their properties."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from mazerender import inputs, words
from mazerender.errors import InputError
from mazerender.maps.earth import is_on_earth
from mazerender.maps.lines import Lines, MapData, Water
from mazerender.maps.rules import KEYS_OF_OSM, Passage, passage_of, tag_text, water_form_of
from mazerender.maps.ways import streets_along
from mazerender.spec.tables import Travel

_OTHER_TAG = re.compile(r'"([^"]+)"=>"([^"]*)"')  # as GDAL and QGIS list them in `other_tags`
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


_decode = msgspec.json.Decoder(_Object).decode


def read_geojson(data: bytes, travel: Travel) -> MapData:
    try:
        map_data = _read(_decode(inputs.decode(data)), travel)
    except InputError:
        raise
    except (msgspec.MsgspecError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InputError(f"it is not GeoJSON ({error!s:.100}); save it again as that") from None
    if not is_on_earth(map_data.streets.lines.points):
        raise InputError(
            "its coordinates are not a longitude and then a latitude; save it in WGS 84 (EPSG:4326)"
        )
    return map_data


def _read(root: _Object, travel: Travel) -> MapData:
    """Read the lines that have a `highway`. If none has, all lines are roads."""
    tagged: list[tuple[list[complex], Passage]] = []
    untagged: list[tuple[list[complex], Passage]] = []
    water: dict[str, list[list[complex]]] = {"river": [], "lake": []}
    keys: set[str] = set()
    for feature in map(_decode, root.features) if root.features else [root]:
        tags = _tags_of(feature)
        lines = list(_lines_of(feature))
        keys.update(tags if lines else ())
        if form := water_form_of(tags):
            water[form] += lines if form == "river" else _outlines_of(feature)
        elif "highway" in tags or _KEYS_OF_OTHER_LINES.isdisjoint(tags):
            passage = passage_of({"highway": "road"} | tags, travel)
            group = tagged if "highway" in tags else untagged
            group += [(line, passage) for line in lines if passage]

    account = "GeoJSON"
    if "highway" in keys and untagged:
        account += f" (without {words.count(len(untagged), 'line')} that have no highway tag)"
    is_from_osm = not KEYS_OF_OSM.isdisjoint(keys)
    if root.attribution is not None:  # the file says whose data it holds
        is_from_osm = "openstreetmap" in str(root.attribution).lower()
    return MapData(
        streets_along(tagged if "highway" in keys else untagged),
        Water(Lines.through(water["river"]), Lines.through(water["lake"])),
        account,
        is_from_osm,
    )


def _tags_of(feature: _Object) -> dict[str, str]:
    """Return the properties that have a value, in small letters."""
    properties = feature.properties or {}
    if isinstance(properties.get("tags"), dict):  # as osmtogeojson can nest them
        properties = properties | properties["tags"]
    properties = dict(_OTHER_TAG.findall(str(properties.get("other_tags")))) | properties
    return {
        key.lower(): tag_text(value) for key, value in properties.items() if value not in (None, "")
    }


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
            yield [complex(longitude, latitude) for longitude, latitude, *_ in positions]
