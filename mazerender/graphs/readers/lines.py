"""The lines of a text file that say something, each split into its fields."""

import csv
import re
from typing import NamedTuple

from mazerender import limits
from mazerender.errors import InputError

MOST_LINES_ABOVE = 2  # of a graph or a table: a title and a header

_SEPARATORS = "\t;,|"  # the first that most lines have is used, and else spaces
_COMMENT = re.compile(r"^\W?(#|//|%).*|\s(#|//)\s.*")
_EMPTY = re.compile(r'[\s,;|"]*|sep=.')  # Excel may begin a file with its separator
_END_MARK = re.compile(r"\W*end( of input)?\W*", re.IGNORECASE)
_NUMBER_WITH_COMMA = re.compile(r"(?<= )-?\d+,\d+(?= |$)", re.MULTILINE)  # as in: A B 2,5


class FileLine(NamedTuple):
    number: int
    text: str
    fields: list[str]  # some may be empty, but not the last

    @property
    def where(self) -> str:
        return f"line {self.number}"


def lines_of(text: str) -> list[FileLine]:
    """Return the lines up to any end mark, without comments and empty lines."""
    all_lines = text.splitlines()
    limits.check(len(all_lines), limits.GRAPH_EDGES, "lines", "use a smaller graph")
    texts_by_number = {}
    end_mark = None
    for number, line in enumerate(all_lines, start=1):
        line = _COMMENT.sub("", line.strip(" ").replace("\N{NO-BREAK SPACE}", " "))
        if _EMPTY.fullmatch(line):
            continue
        if end_mark:
            raise InputError(f"line {number} follows the end mark of line {end_mark}; remove one")
        if _END_MARK.fullmatch(line):
            end_mark = number
        else:
            texts_by_number[number] = line
    separator = _separator(list(texts_by_number.values()))
    return [
        FileLine(number, line.strip(), _fields(line, separator, number))
        for number, line in texts_by_number.items()
    ]


def _separator(texts: list[str]) -> str:
    """Return the character that parts the fields of most lines, or else a space."""
    # One pass over all the lines is quicker than one for each.
    texts = _NUMBER_WITH_COMMA.sub("", "\n".join(texts)).split("\n")
    for separator in _SEPARATORS:
        if 2 * sum(separator in text for text in texts) > len(texts):
            return separator
    return " "


def _fields(line: str, separator: str, number: int) -> list[str]:
    """Split a line at the separator, except inside quotes."""
    if separator == " ":
        line = " ".join(line.split())
    # Making a CSV reader is slow, and only quotes need one.
    fields = _quoted_fields(line, separator, number) if '"' in line else line.split(separator)
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _quoted_fields(line: str, separator: str, number: int) -> list[str]:
    try:
        (fields,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(f"line {number}: {error}; save the file as plain text") from None
    return fields
