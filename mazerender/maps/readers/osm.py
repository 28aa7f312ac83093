"""OpenStreetMap's own files, in XML or PBF, through pyosmium."""

import re
from collections.abc import Container, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO

import numpy as np
import osmium

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maps.lines import Lines, MapData, Water
from mazerender.maps.rules import OPEN_HIGHWAYS, WATER_TAGS, passage_of, water_form_of
from mazerender.maps.ways import Ways
from mazerender.spec.tables import Travel

_MISSING = complex("nan")
_BYTES_AT_ONCE = 2**22
_SERVERS_ERROR = re.compile(rb"<remark>\s*runtime error")  # with which Overpass ends a part answer
_WAY_TAG = re.compile(rb"<way\s[^<>]*>")
_DELETED = re.compile(rb"\saction=.delete")  # as the editor JOSM marks a way
_ID = re.compile(rb"\sid=.(-?\d+)")


def read_xml(path: Path, packing: str, unpacked: IO[bytes], travel: Travel) -> MapData:
    """Read XML, and first two things that osmium skips. `packing` is ".gz", ".bz2" or empty."""
    deleted_ways: set[int] = set()
    while text := unpacked.read(_BYTES_AT_ONCE) + unpacked.readline():
        if b"<remark>" in text and _SERVERS_ERROR.search(text):
            raise InputError("the server gave up before its end; download a smaller area")
        if b"action=" in text:
            tags = [tag for tag in _WAY_TAG.findall(text) if _DELETED.search(tag)]
            deleted_ways.update(int(number) for tag in tags for number in _ID.findall(tag))
    return read_osm(path, f"osm{packing}", travel, deleted_ways)


def read_osm(path: Path, format: str, travel: Travel, deleted_ways: Container[int] = ()) -> MapData:
    """Read a file of a format that osmium knows, such as "pbf" or "osm.gz"."""
    # osmium would download a name that begins like a URL. An absolute path never does.
    file = osmium.io.File(path.absolute(), format)
    try:
        return _read(file, travel, deleted_ways)
    except InputError:
        raise
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise InputError(f"it is broken ({error!s:.100}); get the file again") from None


def _read(file: osmium.io.File, travel: Travel, deleted_ways: Container[int]) -> MapData:
    locations = _Locations(file)
    highways = [("highway", highway) for highway in OPEN_HIGHWAYS[travel]]
    reader = osmium.FileProcessor(file, osmium.osm.WAY).with_filter(locations.handler)
    ways = Ways()
    water: dict[str, list[list[int]]] = {"river": [], "lake": []}
    for way in reader.with_filter(osmium.filter.TagFilter(*highways, *WATER_TAGS)):
        assert isinstance(way, osmium.osm.Way)
        if way.deleted or way.id in deleted_ways:
            continue
        if passage := passage_of(way.tags, travel):
            ways.add([node.ref for node in way.nodes], passage)
        elif form := water_form_of(way.tags):
            water[form].append([node.ref for node in way.nodes])

    ids, nodes = np.unique(ways.nodes, return_inverse=True)
    degrees = locations.of(ids.data)
    if len(ids) > 0 and np.isnan(degrees).all():
        raise InputError("it has ways but not their nodes; in Overpass, end with `(._;>;); out;`")
    rivers = [part for river in water["river"] for part in _whole_parts(locations.of(river))]
    outlines = [locations.of(lake) for lake in water["lake"] if len(lake) > 3]
    lakes = [outline for outline in outlines if _is_whole_ring(outline)]
    return MapData(
        ways.streets(nodes, degrees),
        Water(Lines.through(rivers), Lines.through(lakes)),
        account="OpenStreetMap data",
        is_from_osm=True,
    )


class _Locations:
    """It knows where each node of a file lies, whether the nodes come before the ways or after."""

    def __init__(self, file: osmium.io.File) -> None:
        self._file = file
        self._table = osmium.index.create_map("flex_mem")
        # When the ways pass through the handler, it also sorts the table.
        self.handler = osmium.NodeLocationsForWays(self._table)
        self.handler.ignore_errors()
        with osmium.io.Reader(file, osmium.osm.NODE) as reader:
            osmium.apply(reader, self.handler)

    def of(self, ids: Sequence[int]) -> Array:
        """Return the nodes' places in degrees, with NaN for those that the file lacks."""
        return np.fromiter(map(self._degrees, ids), complex, len(ids))

    def _degrees(self, node: int) -> complex:
        try:
            if node < 0:
                return self._of_new_nodes[node]
            location = self._table.get(node)
        except KeyError:
            return _MISSING
        return complex(location.lon, location.lat)

    @cached_property
    def _of_new_nodes(self) -> dict[int, complex]:
        """An editor gives negative numbers to the nodes that it adds, and the table lacks those."""
        nodes = osmium.FileProcessor(self._file, osmium.osm.NODE)
        return {
            node.id: complex(node.lon, node.lat)
            for node in nodes
            if isinstance(node, osmium.osm.Node) and node.id < 0
        }


def _whole_parts(line: Array) -> list[Array]:
    """Return the parts of a line that are left when it is cut at its missing points."""
    parts = np.split(line, np.flatnonzero(np.isnan(line)))
    without_missing = [part[~np.isnan(part)] for part in parts]
    return [part for part in without_missing if len(part) > 1]


def _is_whole_ring(line: Array) -> bool:
    return bool(line[0] == line[-1]) and not np.isnan(line).any()
