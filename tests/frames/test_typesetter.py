"""Fonts, and characters that they lack."""

from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from oracles import picture, pixels_of, scene_of
from PIL import features
from samples import SMALL_RACE

import mazerender as mr
from mazerender.frames.typesetter import Typesetter
from mazerender.spec.language import language_names, load_language
from mazerender.spec.theme import load_theme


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
    line = f"snapshot {SMALL_RACE} -o a.png --title"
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


def test_a_script_that_needs_shaping_is_refused_without_raqm(cli, monkeypatch):
    font_with("ש", "hebrew.ttf")
    monkeypatch.setattr(features, "check", lambda name: False)
    assert "has no Raqm" in cli.refusal("snapshot --font hebrew.ttf --title שש")


@pytest.mark.parametrize("language", language_names())
def test_the_built_in_font_has_every_character_of_our_own(language):
    typesetter = Typesetter()
    for forms in load_language(language).phrases.values():
        for form in forms:
            for text in [form] if isinstance(form, str) else form.values():
                assert typesetter.width(text, 20, False) > 0


def test_a_script_without_spaces_wraps_in_its_full_size(maze):
    font_with("迷", "squares.ttf")
    scene = scene_of(mr.video(maze, "bfs", layout="race", caption="迷" * 60, font="squares.ttf"))
    lines = [shape for shape in scene.shapes(0) if "迷" in getattr(shape, "text", "")]
    assert len(lines) == 2 and all(line.size >= 1080 / 22 for line in lines)
