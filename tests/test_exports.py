"""Formats, size budgets, stills and text."""

import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from oracles import (
    animation,
    assert_plays_as,
    picture,
    pixels_of,
    texts_of,
    video_chapters,
    video_frames,
)

import mazerender as mr
from mazerender.spec.theme import load_theme

AWKWARD = "a=b; #1 <i>&\\"
SMALL = "--size 8x6 --seed 4 --algos astar,bfs"


def short_clip(**options):
    return mr.gif(
        mr.generate("random", size=9, seed=2),
        **({"duration": 2, "resolution": "483x271"} | options),
    )


@pytest.mark.parametrize("suffix", ["webp", "apng"])
@pytest.mark.parametrize("fps", [25, 29.97])
def test_the_decoded_animation_is_the_drawn_one(suffix, fps):
    clip = short_clip(fps=fps)
    clip.save(f"race.{suffix}")
    assert_plays_as(f"race.{suffix}", clip)


def test_a_second_decoder_agrees_on_the_apng():
    clip = short_clip()
    clip.save("race.apng")
    assert np.array_equal(video_frames("race.apng")[-1], clip.frame(-1))


def test_numbered_frames_are_every_frame_and_never_mix_with_an_old_film():
    clip = short_clip(fps=10)
    clip.save("frames/%05d.png")
    assert sorted(path.name for path in Path("frames").iterdir()) == [
        f"{n:05}.png" for n in range(1, 21)
    ]
    for number, drawn in enumerate(clip.frames(), 1):
        assert np.array_equal(picture(f"frames/{number:05}.png").convert("RGB"), drawn)
    with pytest.raises(mr.InputError, match="would stay from a longer film"):
        short_clip(fps=5).save("frames/%05d.png")


@pytest.mark.parametrize(("plays", "in_gif"), [(None, 0), (0, 0), (1, None), (3, 2)])
def test_loop_counts_plays_in_every_format(plays, in_gif):
    clip = short_clip(loop=plays, fps=3)
    for suffix, stored in ("gif", in_gif), ("webp", plays or 0), ("apng", plays or 0):
        clip.save(f"race.{suffix}")
        assert picture(f"race.{suffix}").info.get("loop") == stored


def test_an_odd_size_is_made_even_for_video_and_reported():
    (output,) = short_clip().save("race.mp4").outputs
    assert video_frames("race.mp4").shape[1:3] == (output.height, output.width) == (272, 484)


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng", "mp4", "webm", "html"])
@pytest.mark.parametrize("share", [0.8, 0.4])
def test_a_size_budget_is_kept_and_mostly_used(suffix, share):
    maze, options = (
        mr.generate("random", size=(18, 12), seed=5),
        {"duration": 3, "resolution": "800x450"},
    )
    plain = mr.gif(maze, **options).save(path := f"race.{suffix}").outputs[0]
    budget = int(plain.bytes * share)
    fitted = mr.gif(maze, max_size=budget, **options).save(path).outputs[0]
    assert 0.6 * budget < fitted.bytes == Path(path).stat().st_size <= budget
    assert fitted.gave_up and fitted.seconds == plain.seconds
    if suffix in ("gif", "webp", "apng"):
        decoded = animation(path)
        end = mr.gif(maze, duration=3, resolution=(fitted.width, fitted.height)).frame(-1)
        assert sum(milliseconds for _, milliseconds in decoded) == 3000
        assert np.array_equal(decoded[-1][0], end)


def test_a_budget_that_is_met_gives_nothing_up():
    short_clip().save("plain.gif")
    assert short_clip(max_size="5MB").save("roomy.gif").outputs[0].gave_up == []
    assert Path("plain.gif").read_bytes() == Path("roomy.gif").read_bytes()


def test_a_budget_too_small_names_one_that_works(cli):
    line = f"gif {SMALL} --duration 3 -o race.gif --max-size"
    enough = re.search(r"(\d+kB) would do", cli.refusal(line, "2kB"))[1]
    assert list(Path().iterdir()) == []
    assert "gave up: the glow of fresh cells" in cli(line, enough).err


def test_an_svg_draws_a_dot_at_the_hub_of_a_circle():
    maze = mr.generate(shape="circle", size=5, seed=1, start=(0, 0), goal=(0, 1))
    mr.still(maze, "bfs", at=0, bare=True).save("a.svg")
    paths = ElementTree.parse("a.svg").findall(".//{*}path[@stroke-linecap='square']")
    assert [path.get("d").partition("l")[2] for path in paths] == ["0.02 0"]


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_stills_own_metadata_makes_the_same_bytes_again(cli, suffix, tmp_path):
    Path("theme.toml").write_text('base = "light"')
    cli(
        f"snapshot --size 7 --terrain --start 0,1 --algos astar:h=2,dfs "
        f"--at 3,end --scale 1.5 -o first.{suffix} --title",
        AWKWARD,
        "--theme",
        tmp_path / "theme.toml",
    )
    first = Path(f"first.{suffix}").read_bytes()
    if suffix == "png":
        command = picture("first.png").info["Comment"]
    else:
        command = ElementTree.fromstring(first).findtext("{*}metadata").partition(": ")[2]
    assert tmp_path.name not in command
    cli("", *shlex.split(command)[1:], "-o", f"second.{suffix}")
    assert Path(f"second.{suffix}").read_bytes() == first


def test_a_filmstrip_has_a_labelled_row_for_each_solver():
    still = mr.still(mr.generate(size=9, seed=1), "bfs,dijkstra", at="25%,7,end")
    scene = still._drawing.scene
    steps = scene.views[0].playback.steps
    assert [view.moment(0).step for view in scene.views] == [round(steps / 4), 7, steps] * 2
    assert [len({view.box[axis] for view in scene.views}) for axis in (0, 1)] == [3, 2]
    written = [text for text in texts_of(scene) if text.startswith("at ")]
    assert written == ["at 25%", "at step 7", "at the end"] * 2


def test_a_bare_still_is_the_maze_alone_and_scales():
    maze, wall = mr.generate(size=(12, 6), seed=1), load_theme("dark").wall
    single, double = (mr.snapshot(maze, "bfs", bare=True, scale=scale) for scale in (1, 2))
    walls = pixels_of(single, wall)
    assert all(edge.mean() > 0.9 for edge in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    assert double.width / single.width == pytest.approx(2, abs=0.03)


def test_a_transparent_still_lets_the_page_through_and_keeps_smooth_text(cli):
    cli(f"snapshot {SMALL} --transparent -o clear.png")
    cli(f"snapshot {SMALL} --theme light -o white.png")
    clear, white = (
        np.asarray(picture(name).convert("RGBA"), float) for name in ("clear.png", "white.png")
    )
    alpha = clear[..., 3:] / 255
    assert alpha[0, 0] == 0 and len(np.unique(alpha[:60])) > 5
    assert abs(clear * alpha + 255 * (1 - alpha) - white)[:60, :, :3].mean() < 1


def test_a_still_of_generation_and_its_alt_text(cli):
    (still,) = cli.report(
        "snapshot --layout generation --generator prim,eller --size 6 --seed 1 --at 50%"
    )["outputs"]
    assert "6 × 6 prim" in still["alt"] and "dead ends" in still["alt"]
    report = cli.report(f"snapshot {SMALL}")
    astar = report["mazes"][0]["results"][0]
    assert (
        f"A*: {astar['moves']} moves, shortest, after {astar['expanded']} steps."
        in report["outputs"][0]["alt"]
    )


@pytest.mark.parametrize("suffix", ["mp4", "webm", "vtt", "svg"])
def test_titles_stay_text(cli, suffix):
    segments = "".join(
        f"[[segments]]\nkind = 'race'\nalgos = 'bfs'\nduration = 1\ntitle = '{t}'\n"
        for t in (AWKWARD, "x --> y")
    )
    size = "" if suffix == "svg" else "resolution = '320x180'"
    Path("a.toml").write_text(
        f"version = 1\n[[mazes]]\nsize = 3\n{segments}[[outputs]]\npath = 'a.{suffix}'\n{size}"
    )
    assert cli("render a.toml").status == 0
    if suffix == "vtt":
        assert Path("a.vtt").read_text() == (
            "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\na=b; #1 &lt;i&gt;&amp;\\\n"
            "\n00:00:01.000 --> 00:00:02.000\nx --&gt; y\n"
        )
    elif suffix == "svg":
        assert AWKWARD in [text.text for text in ElementTree.parse("a.svg").findall(".//{*}text")]
        assert b"<image" not in Path("a.svg").read_bytes()
    else:
        assert video_chapters(f"a.{suffix}") == [(AWKWARD, 0, 1), ("x --> y", 1, 2)]


def font_with(character, path):
    """A font whose one glyph is a filled square."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, 800), (800, 800), (800, 0):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "square"])
    font.setupCharacterMap({ord(character): "square"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "square": (900, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    font.save(path)


def test_a_missing_character_is_named_and_a_font_supplies_it(cli):
    line = f"snapshot {SMALL} -o a.png --title"
    assert cli(line, "Crème brûlée · Λαβύρινθος · Лабиринт · e\u0301").status == 0
    assert "has no '迷' (U+8FF7 CJK UNIFIED IDEOGRAPH-8FF7); give a --font" in cli.refusal(
        line, "迷"
    )
    font_with("迷", "squares.ttf")
    assert cli(line, "迷", "--font", "squares.ttf").status == 0
    assert (
        pixels_of(picture("a.png").convert("RGB"), load_theme("dark").text)[:70, :60].sum()
        >= 26 * 26
    )
    assert "squares.ttf has no '路'" in cli.refusal(line, "迷路", "--font", "squares.ttf")
    assert "is not a font" in cli.refusal(line, "a", "--font", "a.png", "-o", "b.png")


def test_a_files_name_need_not_be_in_the_font(cli):
    Path("迷路.txt").write_text("S.\n.G")
    report = cli.report("gif --maze 迷路.txt --layout tour --algos bfs --duration 1 -o a.gif")
    assert report["outputs"][0]["chapters"][0]["title"] == "Breadth-first · 迷路"


def test_a_still_of_several_mazes_names_them():
    still = mr.still([mr.generate(name, size=9, seed=1) for name in ("prim", "eller")], "astar")
    written = set(texts_of(still._drawing.scene))
    assert {"One search, two mazes", "A* · prim", "A* · eller"} <= written
