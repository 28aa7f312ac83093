"""The SVG shows what the PNG shows."""

import subprocess
from pathlib import Path
from shutil import which
from xml.etree import ElementTree

import numpy as np
import pytest
from oracles import picture

import mazerender as mr


def test_an_svg_draws_a_dot_at_the_hub_of_a_circle():
    maze = mr.generate(shape="circle", size=5, seed=1, start=(0, 0), goal=(0, 1))
    mr.still(maze, "bfs", at=0, bare=True).save("a.svg")
    paths = ElementTree.parse("a.svg").findall(".//{*}path[@stroke-linecap='square']")
    assert [path.get("d").partition("l")[2] for path in paths] == ["0.02 0"]


@pytest.mark.parametrize("program", ["inkscape", "rsvg-convert"])
@pytest.mark.parametrize("size", [9, 240])
def test_other_programs_draw_the_svg_as_the_png_looks(program, size):
    if not which(program):
        pytest.skip(f"{program} is not on the PATH")
    still = mr.still(mr.generate("binary-tree", size=size, seed=1), "astar")
    still.save("a.svg")
    subprocess.run([program, "a.svg", "-o", "a.png"], check=True, capture_output=True)
    shown, drawn = (image.reduce(4) for image in (picture("a.png").convert("RGB"), still.image()))
    difference = abs(np.asarray(shown, int) - np.asarray(drawn)).max(axis=2)
    assert np.mean(difference[:20] > 64) < 0.004 > np.mean(difference > 64)
    assert Path("a.svg").stat().st_size < 1_000_000
