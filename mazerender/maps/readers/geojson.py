"""The lines of a GeoJSON file, with any of OpenStreetMap's tags among their properties."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from mazerender import words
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


_decode = msgspec.json.Decoder(_Object).decode


def read_geojson(utf_8: bytes, travel: Travel) -> MapData:
    try:
        map_data = _GeoJsonReading(_decode(utf_8), travel).map_data()
    except InputError:
        raise
    except (msgspec.MsgspecError, RecursionError) as error:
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


class _GeoJsonReading:
    """It reads the lines that have a `highway`. If none has, all lines are roads."""

    def __init__(self, root: _Object, travel: Travel) -> None:
        if root.travel == "walk" and travel != "walk":
            raise InputError(
                "it was saved for walking, and has no rules for cars; add --travel walk"
            )
        self._root = root
        self._travel = travel
        # Other data may have a column of that name too, such as for a road's number.
        self._has_highways = any(
            _tags_of(feature).get("highway") in _HIGHWAYS_OF_OSM for feature in self._features()
        )
        self._is_from_osm = self._has_highways
        self._passages: list[Passage] = []
        self._water: dict[str, list[list[complex]]] = {"river": [], "lake": []}
        self._line_count = 0
        self._untagged_count = 0

    def map_data(self) -> MapData:
        lines = Lines.through(
            line for shape in self._features() for line in self._streets_of(shape)
        )
        if self._line_count == 0:
            raise InputError("it has no lines; give streets as LineStrings, not as points or areas")
        account = "GeoJSON"
        if self._untagged_count:
            account += f" (without {words.count(self._untagged_count, 'line')} with no highway tag)"
        if self._root.attribution is not None:  # the file says whose data it holds
            self._is_from_osm = "openstreetmap" in str(self._root.attribution).lower()
        water = Water(Lines.through(self._water["river"]), Lines.through(self._water["lake"]))
        return MapData(streets_along(lines, self._passages), water, account, self._is_from_osm)

    def _features(self) -> Iterable[_Object]:
        return map(_decode, self._root.features) if self._root.features else [self._root]

    def _streets_of(self, feature: _Object) -> list[list[complex]]:
        """Return a feature's lines if they are open streets, and note all else that it has."""
        tags, lines = _tags_of(feature), list(_lines_of(feature))
        if form := water_form_of(tags):
            self._water[form] += lines if form == "river" else _outlines_of(feature)
            return []
        if "highway" not in tags and not _KEYS_OF_OTHER_LINES.isdisjoint(tags):
            return []
        self._line_count += len(lines)
        if not self._has_highways:
            self._is_from_osm |= not (KEYS_OF_OSM - {"highway"}).isdisjoint(tags)
            _check_one_way(tags.get("oneway", "no"))
            tags["highway"] = "road"
        if "highway" not in tags:
            self._untagged_count += len(lines)
        passage = passage_of(tags, self._travel)
        if passage is None:
            return []
        self._passages += [passage] * len(lines)
        return lines


def _check_one_way(value: str) -> None:
    """Refuse a value that would silently be taken for a street that runs both ways."""
    if value not in DIRECTIONS and value != "reversible":
        raise InputError(f"oneway={value!r:.40} is not understood; write yes, -1 or no")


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
