"""Files that hold no maze, or hold it in a format that is not read, are refused."""

import gzip
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from maze_texts import GRID, load, write
from oracles import ROOT

import mazerender as mr


@pytest.mark.parametrize(
    "text",
    [
        "3,1,4,1,5,9,2,6",
        "0 1 1 0 0 0 1 0 0",
        "\n".join("011000100"),
        "\n".join(["-1", "-1", "-1", "0", "0", "-1", "-1", "0", "-1"]),
        "0,0\n1,2\n3,4",
        "25,170,60\n30,180,75\n41,165,58",
        "2,0,2,2\n8,0,1,2\n10,3,1,4",
        "\n".join(f"{n % 7},{n % 5},{n % 3 + 1},{n % 4},{n % 9}" for n in range(3, 15)),
    ],
)
def test_a_line_or_a_short_list_of_numbers_is_no_grid(text):
    with pytest.raises(mr.InputError, match=r"single line|one number|look like a list"):
        load(text)


def zipped(**members):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a -->\n<svg><line/></svg>', "SVG.*PNG"),
        (b"%PDF-1.4\n1 0 obj", "PDF.*PNG"),
        (b'<map width="2" tilewidth="8"><data>\n1,2,\n2,1\n</data></map>', "Tiled.*CSV"),
        (b'{"layers": [{"data": [' + b"1, " * 9000 + b'1]}], "tilewidth": 8}', "Tiled.*CSV"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument.*CSV"),
        (zipped(**{"word/document.xml": "<a/>"}), "Word.*text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Office.*CSV"),
        (b"<!DOCTYPE html>\n<html><svg></svg>", "web page"),
        (gzip.compress(GRID.encode()), "gzip.*unpack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named_with_the_way_out(cli, data, named):
    Path("maze").write_bytes(data)
    assert re.search(f"this is .*{named}", cli.refusal("solve --maze maze"))


def no_mazes(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(6, 40))

    def rows(*ranges, form="{}", separator=","):
        columns = [random.integers(*span, count) for span in ranges]
        return "\n".join(
            form.format(separator.join(map(str, r))) for r in zip(*columns, strict=True)
        )

    yield rows((0, 12), (0, 12))
    yield rows((0, 20), (0, 20), form="({})")
    yield "[" + rows((0, 20), (0, 20), form="({}),", separator=", ") + "]"
    yield rows((0, 20), (0, 20), (1, 6), (1, 6), separator=" ")
    yield "[5,11]\n(0,1)\n(7,0) | (10,3)\n" + rows((0, 11), (0, 5), (1, 4), (1, 4), form="({})")
    yield "id,age,height,weight,score\n" + rows((1, 9), (1, 9), (1, 9), (1, 9), (1, 9))
    yield rows((18, 80), (150, 200), (50, 99), (1, 5), (1990, 2020), separator="\t")
    yield rows((0, 9), (0, 9), form="wall {}", separator=" ")


@pytest.mark.parametrize("seed", range(15))
def test_lists_and_records_are_refused(seed):
    for text in no_mazes(seed):
        with pytest.raises(mr.InputError):
            pytest.fail(f"{mr.load(write(text))} from\n{text}")


def test_source_code_and_prose_are_refused():
    files = [*(ROOT / "mazerender").rglob("*.py"), *(ROOT / "mazerender").rglob("*.toml")]
    for path in [*files, ROOT / "README.md", ROOT / "pyproject.toml"]:
        with pytest.raises(mr.InputError):
            pytest.fail(f"{mr.load(path)} from {path}")
