"""Slides, worksheets and stills as PDF."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from by_hand import cell_name, rows_of

import mazerender as mr

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


def pages_of(path):
    done = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True)
    return [" ".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


@needs_poppler
def test_a_slide_is_a_page_with_its_sentence_and_frontier_as_text():
    example = mr.explain()
    rows = rows_of(example)
    example.save("slides.pdf")
    pages = pages_of("slides.pdf")
    assert len(pages) == len(example) == 1 + len(rows) + 2  # the start, and two for the route
    for page, sentence in zip(pages, example.sentences, strict=True):
        assert " ".join(sentence.split()) in page
    for page, row in zip(pages[1:], rows, strict=False):
        listed = re.findall(r"([A-H]\d) (\d+) (\d+) (\d+) [A-H]\d", page)
        assert [entry[0] for entry in listed] == row["frontier"].split()
        assert all(int(f) == int(g) + int(h) for _, f, g, h in listed)
    assert b"/Subtype /Image" not in Path("slides.pdf").read_bytes()


@needs_poppler
def test_a_worksheet_keeps_the_answers_for_its_key(cli):
    keys = set()
    for seed in 7, 3:
        cli(f"explain --algos astar:order=ULDR --worksheet --seed {seed} -o sheet.pdf")
        exercise, key = pages_of("sheet.pdf")
        (result,) = mr.solve(mr.generate("obstacles", size=(8, 5), seed=seed), "astar:order=ULDR")
        route = " ".join(map(cell_name, result.path))
        assert route in key and route not in exercise and "↑ ← ↓ →" in exercise
        assert all(f" {n} {cell_name(cell)} " in key for n, cell in enumerate(result.order, 1))
        keys.add(route)
    assert len(keys) == 2


@needs_poppler
def test_a_snapshot_can_be_a_pdf():
    mr.still(mr.generate(size=8, seed=1), "bfs:name=Wave (mine)").save("still.pdf")
    assert "Wave (mine)" in pages_of("still.pdf")[0]
