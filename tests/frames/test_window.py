"""A view's window shows a part of the maze exactly as a larger picture of the whole has it."""

import subprocess
from dataclasses import replace
from shutil import which

import numpy as np
import pytest
from oracles import picture, scene_of

import mazerender as mr
from mazerender.files.pdf import write_pdf
from mazerender.files.svg import write_svg
from mazerender.frames.canvas import Canvas
from mazerender.frames.drawing import Drawing
from mazerender.frames.painter import Painter
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box
from mazerender.frames.view import WHOLE, Window

NOTES = dict.fromkeys(["Title", "Software", "Description", "Comment"], "")
SIZE = (480, 270)


def view_of(generator="prim:loops=0.2", size=9, labels=False, **options):
    maze = mr.generate(generator, size=size, seed=3, **options)
    clip = mr.gif(maze, "astar", resolution=(900, 600) if labels else SIZE, labels=labels)
    return scene_of(clip).views[0]


def drawing(view, frame):
    return Drawing(
        Scene(views=[view]), (view.box.right + 9, view.box.bottom + 9), view.style, 1, frame
    )


def pixels(view, frame):
    return np.array(drawing(view, frame).image().convert("RGB"), int)


def assert_shows_its_part(view, window, frame, tolerance):
    shown = pixels(replace(view, window=lambda frame: window), frame)
    large = view.enlarged(window.zoom)
    margin = max(view.box.extent)
    whole = pixels(replace(large, box=large.box.moved(margin, margin)), frame)
    whole = np.pad(whole, [(0, margin), (0, margin), (0, 0)], "edge")
    left = round(window.centre.real * large.box.width - view.box.width / 2) + margin
    top = round(window.centre.imag * large.box.height - view.box.height / 2) + margin
    expected = whole[Box(left, top, *view.box.extent).slices]
    assert (shown[view.box.slices] != expected).any(axis=2).mean() <= tolerance
    shown[view.box.slices] = shown[0, 0]
    assert (shown == shown[0, 0]).all()  # nothing spills out of the box


@pytest.mark.parametrize("window", [Window(0.37 + 0.61j, 3), Window(0.02 + 0.01j, 2.3)])
@pytest.mark.parametrize(
    "options",
    [
        {"terrain": True, "diagonal": True},
        {"shape": "hex"},
        {"shape": "circle"},
        {"generator": "obstacles", "size": (20, 12)},
        {"size": (4, 3), "labels": True},
    ],
)
def test_a_window_is_a_crop_of_the_enlarged_maze(options, window):
    view = view_of(**options)
    assert view.enlarged(window.zoom).box.width == pytest.approx(window.zoom * view.box.width, 0.06)
    for frame in 120, 390:
        assert_shows_its_part(view, window, frame, tolerance=0)


@pytest.mark.parametrize(("zoom", "is_detailed"), [(1.5, False), (6, True)])
def test_a_window_on_a_flood_shows_its_cells_once_they_are_large_enough(zoom, is_detailed):
    view = view_of(size=260)
    assert not view.geometry.detailed and view.enlarged(zoom).geometry.detailed == is_detailed
    assert_shows_its_part(view, Window(0.4 + 0.3j, zoom), 390, 0 if is_detailed else 0.03)


def test_a_moving_window_reaches_each_frame_directly_as_by_playing():
    def camera(frame):
        return WHOLE if frame % 3 == 0 else Window(complex(frame / 200, 0.4), 1 + frame // 2 % 3)

    view = replace(view_of(), window=camera)
    canvas = Canvas(drawing(view, 0).size, view.style.palette, view.style.typesetter)
    painter = Painter(canvas)
    painter.set_scene(Scene(views=[view]))
    for frame in range(90, 104):
        painter.show(frame)
        assert np.array_equal(canvas.pixels[canvas.box.slices], drawing(view, frame).image())


@pytest.mark.parametrize(
    ("write", "command"),
    [
        (write_svg, "rsvg-convert a -o out.png"),
        (write_pdf, "pdftoppm -r 96 -png -singlefile a out"),
    ],
)
def test_vectors_show_the_same_window(write, command, tmp_path):
    if not which(command.split()[0]):
        pytest.skip("needs a program that draws the format")
    still = drawing(replace(view_of(), window=lambda frame: Window(0.3 + 0.7j, 3)), 390)
    write([still], tmp_path / "a", NOTES)
    subprocess.run(command.split(), check=True)
    drawn = np.asarray(picture("out.png").convert("RGB"), int)[: still.size[1], : still.size[0]]
    assert abs(drawn - still.image().convert("RGB")).mean() < 2.5
