"""Telling what kind of map a source is, and handing it to its reader."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mazerender import inputs, limits
from mazerender.errors import InputError
from mazerender.maps.lines import MapData
from mazerender.maps.readers.geojson import read_geojson
from mazerender.maps.readers.osmnx import read_graph, read_graphml
from mazerender.spec.tables import Travel
from mazerender.spec.values import Source, SourceData

_OPENING_BYTES = 2**16
_AS_GEOJSON = "save its lines as GeoJSON, as with QGIS or ogr2ogr"
_NOT_READ = {
    rb"\s*\Z": "it is empty; get the file again",
    rb"PK\x03\x04|\xfd7zXZ": "it is packed as zip or xz; unpack it",
    rb"\0\0\x27\x0a": f"it is a shapefile; {_AS_GEOJSON}",
    rb"SQLite format": f"it is a GeoPackage; {_AS_GEOJSON}",
    rb'\s*\{[^{]*"type":\s*"Topology"': f"it is TopoJSON; {_AS_GEOJSON}",
    rb"\x1e|\{[^\n]*\}\r?\n\{": "it is a sequence of GeoJSON; save it as one FeatureCollection",
    rb'\s*\{.*"osm3s"': "it is the JSON of Overpass; ask that for [out:xml]",
}
# By a file's first bytes: how to open it, and the end of its format's name in osmium.
_PACKINGS: dict[bytes, tuple[Callable[..., Any], str]] = {
    b"\x1f\x8b": (gzip.open, ".gz"),
    b"BZ": (bz2.open, ".bz2"),
}


def read_map(source: Source, travel: Travel) -> MapData:
    """Return what a file or an osmnx graph holds. Refuse one that has no streets."""
    if isinstance(source, SourceData):
        data = read_graph(source.data)
    else:
        data = _read_file(Path(str(source)), travel)
    if len(data.streets.tails) == 0:
        hint = ", or try --travel walk" if travel == "drive" and data.follows_rules else ""
        raise InputError(
            f"it has no streets to {travel} on that meet or end anywhere; use a map of roads{hint}"
        )
    return data


def _read_file(path: Path, travel: Travel) -> MapData:
    """Read a file by what is in it, since downloads come under any name."""
    opener, packing = _PACKINGS.get(inputs.opening(path, 2), (open, ""))
    try:
        with opener(path, "rb") as file:
            format = _format_of(file.read(_OPENING_BYTES), is_packed=bool(packing))
            file.seek(0)
            is_plain_xml = format in ("osm", "graphml") and not packing
            most_bytes = limits.MAP_XML_BYTES if is_plain_xml else limits.MAP_BYTES
            limits.check_map(path.stat().st_size, most_bytes, "bytes")
            if format == "geojson":
                return read_geojson(_as_utf_8(inputs.all_of(file, path, limits.MAP_BYTES)), travel)
            if format == "graphml":
                return read_graphml(file)
            from mazerender.maps.readers import osm  # osmium is slow to load

            if format == "pbf":
                return osm.read_osm(path, format, travel)
            return osm.read_xml(path, packing, file, travel)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"it is broken ({error}); get the file again") from None


def _as_utf_8(data: bytes) -> bytes:
    return inputs.decode(data, errors="replace").encode()


def _format_of(opening: bytes, is_packed: bool) -> str:
    """Return the format that a file's first bytes show, and refuse one that is not read."""
    if b"OSMHeader" in opening[:32]:
        if is_packed:
            raise InputError("it is PBF that was packed once more; unpack it")
        return "pbf"
    for signature, complaint in _NOT_READ.items():
        if re.match(signature, opening, re.DOTALL):
            raise InputError(complaint)
    text = inputs.decode(opening, errors="ignore").lstrip()
    if text.startswith("{"):
        return "geojson"
    if text.startswith("<") and (root := re.search(r"<(osm|graphml)\b", text)):
        return root[1]
    raise InputError("it is no map; give OpenStreetMap's .osm or .osm.pbf, GraphML or GeoJSON")
