"""A street map as GeoJSON, in the form that `--map` reads."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from mazerender.arrays import Array
from mazerender.maps.rules import HIGHWAYS, ONE_WAY_KEYS, OPEN_HIGHWAYS
from mazerender.maps.street_map import StreetMap
from mazerender.spec.tables import Travel
from mazerender.text.credit import FULL_CREDIT


def write_geojson(city: StreetMap, path: Path) -> list[str]:
    """Write the streets and the water, and return a note on the options that read them back."""
    travel = city.travel or _travel_that_suits(city)
    attribution = FULL_CREDIT if city.is_from_osm else ""
    features = map(msgspec.json.encode, _features(city, ONE_WAY_KEYS[travel]))
    collection = {
        "type": "FeatureCollection",
        "attribution": attribution,
        "travel": travel,
        "features": [msgspec.Raw(text) for text in features],  # text takes far less memory
    }
    path.write_bytes(msgspec.json.encode(collection))
    options = ["--travel walk"] if travel == "walk" else []
    options.append(f"--start {city.name(city.start)}")
    options += [f"--goal {city.name(goal)}" for goal in city.goals]
    return [f"The file holds no ends. For the same ones, add {' '.join(options)}"]


def _travel_that_suits(city: StreetMap) -> Travel:
    """Return the way of travel that opens the streets of a map that was taken as stored."""
    highways = {HIGHWAYS[kind] for kind in set(city.streets.kinds.tolist())}
    are_all_for_cars = highways <= OPEN_HIGHWAYS["drive"]
    are_all_for_walkers = highways <= OPEN_HIGHWAYS["walk"]
    return "walk" if are_all_for_walkers and not are_all_for_cars else "drive"


def _features(city: StreetMap, one_way_key: str) -> Iterator[dict[str, Any]]:
    streets = city.streets
    for line, kind, is_one_way in zip(
        streets.lines.each(), streets.kinds.tolist(), streets.is_one_way.tolist(), strict=True
    ):
        tags = {"highway": HIGHWAYS[kind], one_way_key: "yes" if is_one_way else "no"}
        yield _feature("LineString", _positions(line), tags)
    for river in city.water.rivers.each():
        yield _feature("LineString", _positions(river), {"waterway": "river"})
    for lake in city.water.lakes.each():
        yield _feature("Polygon", [_positions(lake)], {"natural": "water"})


def _feature(shape: str, coordinates: object, tags: dict[str, str]) -> dict[str, Any]:
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": tags, "geometry": geometry}


def _positions(degrees: Array) -> object:
    return np.column_stack([degrees.real, degrees.imag]).tolist()
