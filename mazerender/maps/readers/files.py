"""Telling what kind of map a source is, and handing it to its reader."""

import bz2
import gzip
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mazerender import inputs, limits
from mazerender.errors import InputError
from mazerender.maps.lines import MapData
from mazerender.spec.tables import Travel
from mazerender.spec.values import Source, SourceData

_OPENING_BYTES = 4096
# By a file's first bytes: how to open it, and the end of its format's name in osmium.
_PACKINGS: dict[bytes, tuple[Callable[..., Any], str]] = {
    b"\x1f\x8b": (gzip.open, ".gz"),
    b"BZ": (bz2.open, ".bz2"),
}


def read_map(source: Source, travel: Travel) -> MapData:
    """Return what a file or an osmnx graph holds. Refuse one that has no streets."""
    if isinstance(source, SourceData):
        from mazerender.maps.readers.osmnx import read_graph

        data = read_graph(source.data)
    else:
        data = _read_file(Path(str(source)), travel)
    if len(data.streets.tails) == 0:
        other = "walk" if travel == "drive" else "drive"
        raise InputError(
            f"it has no streets to {travel} on; use a map with roads, or try --travel {other}"
        )
    return data


def _read_file(path: Path, travel: Travel) -> MapData:
    """Read a file by what is in it, since downloads come under any name."""
    opener, packing = _PACKINGS.get(inputs.opening(path, 2), (open, ""))
    try:
        with opener(path, "rb") as file:
            opening = file.read(_OPENING_BYTES)
            file.seek(0)
            text = inputs.decode(opening, errors="ignore").lstrip()
            is_plain_xml = text.startswith("<") and not packing
            most_bytes = limits.MAP_XML_BYTES if is_plain_xml else limits.MAP_BYTES
            limits.check_map(path.stat().st_size, most_bytes, "bytes")
            if b"OSMHeader" in opening[:32] or "<osm" in text:
                from mazerender.maps.readers.osm import read_osm

                return read_osm(path, ("osm" if "<osm" in text else "pbf") + packing, travel)
            if "<graphml" in text:
                from mazerender.maps.readers.osmnx import read_graphml

                return read_graphml(file)
            if text.startswith("{"):
                from mazerender.maps.readers.geojson import read_geojson

                return read_geojson(inputs.all_of(file, path, limits.MAP_BYTES), travel)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"it is broken ({error}); get the file again") from None
    raise InputError("it is no map; give OpenStreetMap's .osm or .osm.pbf, GraphML or GeoJSON")
