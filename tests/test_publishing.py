"""Logos, bare films and transparency."""

import re
import subprocess
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from imageio_ffmpeg import get_ffmpeg_exe
from oracles import overlap, pixels_of, scene_of, shapes_of, texts_of
from PIL import Image, ImageSequence

import mazerender as mr
from mazerender.frames.canvas import Canvas
from mazerender.frames.shapes import Box
from mazerender.spec.theme import load_theme

BRAND = "#e3127a", "#12c9e3"


@pytest.fixture
def maze():
    return mr.generate(size=(9, 6), seed=4)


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


@pytest.mark.parametrize("size", [(9, 6), (36, 24), (300, 200)])
def test_a_bare_film_is_nearly_all_maze(size):
    clip = mr.gif(mr.generate(size=size, seed=1), "astar", bare=True, resolution="400x300")
    (view,), (width, height) = scene_of(clip).views, clip.frame(0).size
    assert view.box.width * view.box.height > 0.9 * width * height and 360 <= width <= 400
    assert texts_of(scene_of(clip), len(clip) - 1) == []


def test_a_bare_corridor_is_still_wide_enough_for_players():
    assert mr.gif(mr.generate(size=(1, 300), seed=1), "bfs", bare=True).frame(0).width == 48


def test_a_bare_film_keeps_names_and_only_chapters_that_play(maze):
    clip = mr.video(maze, "astar,bfs", bare=True)
    assert len(clip.chapters) == 4 and texts_of(scene_of(clip, 1)) == ["A*", "Breadth-first"]
    with pytest.raises(mr.InputError, match="no mazes that could stand alone"):
        mr.video(maze, layout="scoreboard", bare=True).save("film.mp4")


def decoded(path, size, fps):
    """RGBA for each frame."""
    if path.endswith("webm"):
        reading = [get_ffmpeg_exe(), "-c:v", "libvpx-vp9", "-i", path, "-pix_fmt", "rgba"]
        done = subprocess.run([*reading, "-f", "rawvideo", "-"], capture_output=True, check=True)
        return list(np.frombuffer(done.stdout, np.uint8).reshape(-1, *size[::-1], 4))
    if "%" in path:
        return [np.asarray(Image.open(file).convert("RGBA")) for file in sorted(Path().glob("f*"))]
    frames = []
    with Image.open(path) as film:
        for frame in ImageSequence.Iterator(film):
            pixels = np.asarray(frame.convert("RGBA"))
            frames += [pixels] * round(frame.info["duration"] * fps / 1000)
    return frames


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng", "f%03d.png", "a.webm"])
def test_what_has_moved_on_turns_transparent_again(maze, name):
    fps = 50 if name == "a.webm" else 5  # enough frames for two parts
    clip = mr.gif(maze, "dfs,bfs", transparent=True, resolution="320x180", duration=4, fps=fps)
    clip.save(name)
    drawn = [np.asarray(frame) for frame in clip.frames()]
    assert ((drawn[len(drawn) // 2][..., 3] == 255) & (drawn[-1][..., 3] == 0)).any()
    for wanted, found in zip(drawn, decoded(name, (320, 180), fps), strict=True):
        clear, solid = wanted[..., 3] == 0, wanted[..., 3] == 255
        if name == "a.webm":
            assert abs(found[..., 3] - wanted[..., 3].astype(int)).mean() < 5
        else:
            assert not found[clear, 3].any() and np.array_equal(found[solid], wanted[solid])


def test_an_mp4_cannot_be_transparent(cli):
    assert "write .webm" in cli.refusal("video --transparent")


def test_a_clip_is_a_picture_where_video_is_dropped(maze):
    clip = mr.gif(maze, duration=1, resolution="320x180")
    inside = re.search(r'<video[^>]*><img src="data:image/png;base64,([^"]+)', clip._repr_html_())
    assert b64decode(inside[1]) == clip._repr_png_()
    assert Image.open(BytesIO(clip._repr_png_())).convert("RGB") == clip.frame(-1)


def test_a_16_bit_grey_logo_keeps_its_tones_and_its_clear_parts(maze):
    tones = np.full((60, 90), 100 * 257, np.uint16)
    tones[:, :30] = 7
    Image.fromarray(tones).save("grey.png", transparency=7)
    still = mr.still(maze, "bfs", logo="grey.png")
    box = still._drawing.scene.logo
    assert box.width == box.height
    assert still.image().getpixel((box.x + 9, box.y + 9)) == (100, 100, 100)
