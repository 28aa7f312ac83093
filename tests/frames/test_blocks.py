"""Blocks measure what they then place."""

from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest
from oracles import overlap
from PIL import Image, ImageDraw

from mazerender.frames.canvas import Canvas
from mazerender.frames.layout.blocks import Changing, FirstThatFits, Padded, Sized, plate
from mazerender.frames.layout.stacks import Column, Fill, IfRoom, Row, centred
from mazerender.frames.layout.table import Table, TableRow, Track
from mazerender.frames.layout.tiles import Tiles, Tiling
from mazerender.frames.layout.words import Label, Name, paragraph
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Box, Extent, Line, arrow
from mazerender.frames.style import Style
from mazerender.frames.typesetter import Typesetter
from mazerender.spec.language import load_language
from mazerender.spec.theme import load_theme

STYLE = Style(Palette(load_theme("print")), Typesetter(), load_language("en"), unit=1)
ROOM = Box(10, 20, 100, 60)


def brick(width, height):
    return Sized(plate(1), width, height)


def boxes(block, box=ROOM, frame=0):
    return [shape.box for shape in block.scene(box).shapes(frame)]


def test_a_column_gives_the_rest_to_what_fills_and_no_gap_to_what_is_left_out():
    column = Column(brick(5, 10), None, Fill(plate(1)), IfRoom(brick(5, 99)), brick(5, 7), gap=2)
    assert boxes(column) == [(10, 20, 100, 10), (10, 32, 100, 39), (10, 73, 100, 7)]


def test_what_must_show_gets_its_room_before_what_may():
    row = Row(IfRoom(brick(50, 1)), IfRoom(brick(30, 1)), brick(60, 1))
    assert [box.width for box in boxes(row)] == [30, 60]
    assert row.left_over(ROOM.extent) == (10, 60)


def test_the_first_that_fits_is_placed_or_else_the_last():
    choices = FirstThatFits(brick(120, 5), brick(80, 70), brick(60, 5), brick(40, 5))
    assert boxes(centred(choices)) == [(30, 20, 60, 60)]
    assert choices.measure(Extent(9, 9)) == (40, 5) and not choices.fits(Extent(9, 9))


def test_a_changing_block_is_built_once_for_each_key():
    built = []
    scene = Changing(lambda frame: frame // 3, lambda key: built.append(key) or plate(key)).scene(
        ROOM
    )
    assert [scene.shapes(frame)[0].ink for frame in range(7)] == [0, 0, 0, 1, 1, 1, 2]
    assert built == [0, 1, 2]


def test_a_table_shares_out_what_its_widest_cells_leave():
    rows = [TableRow([brick(10, 1), brick(5, 1), plate(1)], 8), TableRow([brick(20, 1)], 9)]
    table = Table([Track(), Track(share=1, gap=3), Track(12, share=2, gap=3)], rows)
    assert table.measure(ROOM.extent) == (43, 17)
    assert boxes(table) == [(10, 20, 20, 8), (33, 20, 24, 8), (60, 20, 50, 8), (10, 28, 20, 9)]


def test_a_short_last_row_of_tiles_is_centred_unless_a_spare_takes_the_rest():
    tiling = Tiling(tiles=4, columns=3, gap=5)
    assert boxes(Tiles(tiling, [plate(1)] * 4))[-1] == (45, 52, 30, 27)
    assert boxes(Tiles(tiling, [plate(1)] * 4, plate(1)))[-2:] == [
        (10, 52, 30, 27),
        (45, 52, 65, 27),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_any_nest_of_blocks_stays_apart_within_the_size_that_it_measures(seed):
    random = Random(seed)

    def nest(depth):
        if not depth:
            return brick(random.randint(1, 30), random.randint(1, 30))
        parts = [nest(depth - 1) for _ in range(random.randint(1, 3))]
        gap = random.randint(0, 4)
        tiles = Tiles(Tiling(len(parts), 2, gap), parts)
        return Padded(random.choice([Row(*parts, gap=gap), Column(*parts, gap=gap), tiles]), 1, 2)

    block = nest(3)
    whole = Box(7, 9, *block.measure(Extent(5000, 5000)))
    placed = boxes(block, whole)
    assert all(box.overlap(whole) == box and min(box.extent) > 0 for box in placed)
    assert not any(overlap(a, b) for a, b in combinations(placed, 2))


@pytest.mark.parametrize("width", [60, 150, 260, 900])
def test_text_never_leaves_its_box(width):
    text, font = "Breadth-first bidirectional", STYLE.small
    for block in Label(STYLE, text, font), Name(STYLE, text, font), paragraph(STYLE, text, font):
        box = Box(0, 0, width, block.measure(Extent(width, 999)).height)
        shapes = block.scene(box).fixed
        assert shapes and all(STYLE.width(shape.text, font) <= width for shape in shapes)
        assert all(0 < shape.baseline < box.height for shape in shapes)


def inked(shapes):
    canvas = Canvas((120, 90), STYLE.palette, STYLE.typesetter)
    for shape in shapes:
        canvas.draw(shape)
    return STYLE.palette.rgba[canvas.pixels[canvas.box.slices], 0] < 128


def test_a_line_covers_what_pillow_covers_at_eight_times_the_size():
    points = (10 + 10j, 100 + 30j, 40 + 80j, -20 + 60j)
    large = Image.new("L", (960, 720))
    pen = ImageDraw.Draw(large)
    for start, end in pairwise(8 * point for point in points):
        pen.line([(start.real, start.imag), (end.real, end.imag)], 255, width=72)
        pen.circle((start.real, start.imag), 36, 255)
    expected = np.asarray(large.reduce(8)) > 127
    assert (
        inked([Line(points, 9, STYLE.palette["text"])]) != expected
    ).sum() < 0.04 * expected.sum()


@pytest.mark.parametrize("tip", [100 + 45j, 60 + 5j, 25 + 80j])
def test_an_arrow_runs_from_its_tail_to_its_tip_and_is_widest_near_that(tip):
    tail = 60 + 45j
    rows, columns = np.nonzero(inked(arrow(tail, tip, 4, STYLE.palette["text"])))
    along = (columns + 0.5 + 1j * (rows + 0.5) - tail) / (tip - tail)
    assert (along.real.min(), along.real.max()) == pytest.approx((0, 1), abs=0.07)
    assert along.real[abs(along.imag).argmax()] > 0.55
