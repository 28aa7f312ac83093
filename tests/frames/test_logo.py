"""A logo has a corner of its own, and keeps its colours."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from oracles import overlap, pixels_of, shapes_of
from PIL import Image

import mazerender as mr
from mazerender.frames.canvas import Canvas
from mazerender.frames.shapes import Box
from mazerender.spec.theme import load_theme

BRAND = "#e3127a", "#12c9e3"


@pytest.fixture
def logo():
    image = Image.new("RGBA", (400, 200))
    image.paste(BRAND[0], (50, 50, 200, 150))
    image.paste(BRAND[1], (200, 50, 350, 150))
    image.save("logo.png")
    return "logo.png"


@pytest.mark.parametrize("resolution", ["720p", "vertical"])
def test_a_logo_has_a_free_corner_in_every_chapter(maze, logo, resolution):
    film = mr.video(maze, logo=logo, resolution=resolution, caption="A caption")._film
    canvas = Canvas(film.size, film.palette, film.typesetter)
    for scene, span in zip(film.scenes(), film.timeline.spans, strict=True):
        shapes = [*shapes_of(scene, span.pace.frames // 3), *shapes_of(scene, span.pace.frames - 1)]
        areas = map(canvas.area, shapes)
        boxes = [Box(x.start, y.start, x.stop - x.start, y.stop - y.start) for y, x in areas]
        assert not any(overlap(scene.logo, box) for box in boxes + [v.box for v in scene.views])
        assert scene.logo.width == pytest.approx(3 * scene.logo.height, abs=2)


def test_a_logo_and_the_theme_both_keep_their_colours(maze, logo):
    options, theme = {"resolution": "640x360", "duration": 2, "fps": 2}, load_theme("dark")
    mr.gif(maze, logo=logo, **options).save("film.gif")
    with Image.open("film.gif") as film:
        film.seek(film.n_frames - 1)
        last = film.convert("RGB")
    stills = [mr.snapshot(maze, logo=logo, bare=bare) for bare in (False, True)]
    for image in last, *stills:
        for colour in BRAND:
            rows, columns = np.nonzero(pixels_of(image, colour))
            assert rows.min() > 0.8 * image.height and columns.min() > 0.7 * image.width
        assert all(pixels_of(image, c).any() for c in (theme.route, theme.wall, theme.background))
    mr.still(maze, logo=logo).save("still.svg")
    embedded = re.search('base64,([^"]+)', Path("still.svg").read_text("utf-8"))[1]
    assert Image.open(BytesIO(b64decode(embedded))).size == (300, 100)


def test_a_logo_that_is_no_picture_is_refused(cli):
    Path("logo.png").write_text("text")
    assert "--logo: logo.png: this is not a picture" in cli.refusal("gif --logo logo.png")


def test_a_16_bit_grey_logo_keeps_its_tones_and_its_clear_parts(maze):
    tones = np.full((60, 90), 100 * 257, np.uint16)
    tones[:, :30] = 7
    Image.fromarray(tones).save("grey.png", transparency=7)
    still = mr.still(maze, "bfs", logo="grey.png")
    box = still._drawing.scene.logo
    assert box.width == box.height
    assert still.image().getpixel((box.x + 9, box.y + 9)) == (100, 100, 100)
