"""Formats that may hold a maze but are not read, each with the way out."""

import re

from mazerender.errors import InputError

_AS_PICTURE = "export it as a PNG"
_AS_SHEET = "save the sheet as CSV or .xlsx"
_AS_TEXT = "copy the maze into a plain text file"
_ZIP = rb"\APK\x03\x04.*"
_FORMATS = [
    (rb"\A%PDF-", "a PDF", "export the page as a PNG"),
    (_ZIP + rb"opendocument\.spreadsheet", "an OpenDocument spreadsheet", _AS_SHEET),
    (_ZIP + rb"opendocument\.", "an OpenDocument file", _AS_TEXT),
    (rb"\A[\s\xef\xbb\xbf]*<.*<office:document\b", "a flat OpenDocument file", _AS_SHEET),
    (_ZIP + rb"word/document\.xml", "a Word document", _AS_TEXT),
    (rb"\A\xd0\xcf\x11\xe0", "an old or locked Office file", _AS_SHEET),
    (rb"\A\{\\rtf", "rich text", _AS_TEXT),
    (rb"\A\x1f\x8b", "packed with gzip", "unpack it, or give a street map to --map"),
    (
        rb'\A[\s\xef\xbb\xbf]*[<{].*\b(?:tilewidth|tiledversion)["=]',
        "a Tiled map",
        "export its layer of walls as CSV",
    ),
    (rb"\A[\s\xef\xbb\xbf]*<(?:[?!].*<)?html\b", "a web page", _AS_TEXT),
    (rb"\A[\s\xef\xbb\xbf]*<(?:[?!].*<)?svg\b", "an SVG drawing", _AS_PICTURE),
]
_STREET_MAP = rb'\A.{0,8}OSMHeader|<osm\s|"type":\s*"FeatureCollection"'
_BYTES_SEARCHED = 4000  # a file names its format at its start, or in a list of contents at its end


def refuse_foreign(data: bytes) -> None:
    """Raise if the file is of a format that is known but not read."""
    head_and_tail = data[:_BYTES_SEARCHED] + data[-_BYTES_SEARCHED:]
    if re.search(_STREET_MAP, data[:_BYTES_SEARCHED], re.DOTALL):
        raise InputError("this is a street map; give it to --map")
    for signature, kind, way_out in _FORMATS:
        if re.search(signature, head_and_tail, re.DOTALL | re.IGNORECASE):
            raise InputError(f"this is {kind}, which is not read; {way_out}")
