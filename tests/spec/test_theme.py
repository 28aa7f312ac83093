"""Themes can be read with any colour vision, and wrong theme files are refused."""

from pathlib import Path

import numpy as np
import pytest
from eyes import LUMINANCE, VISIONS, contrast, seen

from mazerender.frames.palette import GLOW, LEVELS, UNUSED, Palette
from mazerender.spec.theme import load_theme, theme_names


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("name", theme_names())
def test_everything_stands_out_by_lightness_alone(name, vision):
    theme = load_theme(name)
    flood = [*theme.explored, *theme.second]
    needs = [
        (
            4.5,
            [theme.text, theme.muted, theme.good, theme.warning],
            [theme.panel, theme.background],
        ),
        (4.5, [theme.text], flood),
        (3, [theme.route, theme.trail, theme.head], [theme.floor, *flood]),
        (
            3,
            [theme.wall, theme.block, theme.frontier, theme.start, theme.goal, theme.enemy],
            [theme.floor],
        ),
        (1.8, [theme.wall], flood),
        (1.25, flood, [theme.floor]),
    ]
    weak = [
        (a, b)
        for least, inks, grounds in needs
        for a in inks
        for b in grounds
        if contrast(a, b, vision) < least
    ]
    assert weak == []


def test_the_print_theme_is_grey():
    assert np.ptp(Palette(load_theme("print")).rgba[:, :3], axis=1).max() == 0


@pytest.mark.parametrize("name", theme_names())
def test_no_coverage_changes_nothing_and_full_coverage_is_the_ink(name):
    palette = Palette(load_theme(name))
    used = np.flatnonzero(palette.rgba[:, 3])
    table = palette.blend(palette["route"])
    assert UNUSED not in used
    assert (table[0, used] == used).all() and (table[LEVELS, used] == palette["route"]).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('wall = "red"', 'mine.toml: wall: expected a colour like "#1d5fc4"'),
        ('wal = "#000000"', "did you mean wall?"),
        ('base = "neon"', "unknown theme"),
    ],
)
def test_a_wrong_theme_file_names_the_key(cli, text, message):
    Path("mine.toml").write_text(text)
    assert message in cli.refusal("snapshot --theme mine.toml")


def lab(linear):
    """CIELAB, in which a distance of about 2 can just be seen."""
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], LUMINANCE, [0.0193, 0.1192, 0.9505]])
    x, y, z = np.cbrt(np.maximum(to_xyz @ linear / to_xyz.sum(axis=1), 0.008856))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("name", theme_names())
def test_the_two_fronts_of_a_search_stay_apart(name, vision):
    theme = load_theme(name)
    for first in theme.explored:
        for second in theme.second:
            assert np.linalg.norm(lab(seen(first, vision)) - lab(seen(second, vision))) > 14


@pytest.mark.parametrize("name", theme_names())
def test_walls_show_on_glowing_and_on_rough_cells(name):
    theme, palette = load_theme(name), Palette(load_theme(name))
    cells = np.array([*palette.explored, palette["active"]])
    rough = palette.rough(cells[:-1], np.full(len(cells) - 1, 2), explored=True)
    for index in [*palette.glowing(cells, GLOW[0]), *rough]:
        assert contrast(theme.wall, "#" + palette.rgba[index, :3].tobytes().hex(), "normal") > 1.5
