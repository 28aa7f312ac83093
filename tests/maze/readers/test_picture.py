"""Pictures of mazes, drawn here with Pillow as websites draw them."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from maze_texts import BEND
from oracles import picture, whole
from PIL import Image, ImageDraw, ImageOps

import mazerender as mr

SEEDS = range(40)
FINE = 4


def draw_walls(
    maze, pitch, wall, margin, smooth=True, page="white", ink="black", marks=True, gaps=False
):
    graph, scale = maze.to_graph(), FINE if smooth else 1
    size = [round(cells * pitch + wall + 2 * margin) for cells in (maze.columns, maze.rows)]
    image = Image.new("RGBA", (size[0] * scale, size[1] * scale), page)
    draw = ImageDraw.Draw(image)

    def box(x0, y0, x1, y1, grow):
        edges = [
            margin + wall / 2 + v * pitch + g
            for v, g in ((x0, -grow), (y0, -grow), (x1, grow), (y1, grow))
        ]
        left, top, right, bottom = (round(edge * scale) for edge in edges)
        return left, top, right - 1, bottom - 1

    for x, y in graph:
        for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
            door = gaps and ((x, y), dy) in ((maze.start, -1), (maze.goals[0], 1))
            if (x + dx, y + dy) not in graph[x, y] and not door:
                draw.rectangle(
                    box(x + (dx > 0), y + (dy > 0), x + (dx >= 0), y + (dy >= 0), wall / 2), ink
                )
    for (x, y), colour in ((maze.start, "#00b030"), (maze.goals[0], "#e01010")) if marks else ():
        draw.ellipse(box(x + 0.5, y + 0.5, x + 0.5, y + 0.5, 0.36 * (pitch - wall)), colour)
    return image.reduce(scale)


def random_maze(random, **options):
    columns, rows = random.integers(3, 22, 2).tolist()
    name = random.choice(["backtracker", "prim:loops=0.2", "division", "random:chance=0.35"])
    ends = {
        "start": (int(random.integers(columns)), 0),
        "goal": (int(random.integers(columns)), rows - 1),
    }
    return mr.generate(
        str(name), size=(columns, rows), seed=int(random.integers(99)), **(options or ends)
    )


def blocks_of(maze):
    walls = np.ones((2 * maze.rows + 1, 2 * maze.columns + 1), bool)
    for (x, y), moves in maze.to_graph().items():
        for to_x, to_y in (x, y), *moves:
            walls[y + to_y + 1, x + to_x + 1] = False
    return walls


@pytest.mark.parametrize("kind", ["crisp", "smooth", "jpeg", "transparent", "gaps", "light walls"])
def test_thin_walls_round_trip_at_any_pitch_width_and_margin(kind):
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        maze, pitch, margin = (
            random_maze(random),
            random.uniform(9, 32),
            random.uniform(0, 30) * (seed % 4 > 0),
        )
        wall = random.uniform(1, pitch / 3.2)
        style = {
            "crisp": {"smooth": False},
            "transparent": {"page": (0, 0, 0, 0), "ink": random.choice(["white", "navy"])},
            "gaps": {"marks": False, "gaps": True},
            "light walls": {"page": "#101018", "ink": "#f0f0f0"},
        }.get(kind, {})
        image = draw_walls(maze, pitch, round(wall) if kind == "crisp" else wall, margin, **style)
        name = "maze.jpg" if kind == "jpeg" else "maze.png"
        (image.convert("RGB") if kind == "jpeg" else image).save(name, quality=60)
        assert whole(mr.load(name)) == whole(maze), (seed, pitch, wall, margin)


@pytest.mark.parametrize("kind", ["png", "gif", "bmp", "jpg", "smooth.png"])
def test_blocks_round_trip_at_any_pitch_and_margin(kind):
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        walls = blocks_of(random_maze(random))
        if seed % 2:  # not the lattice of a perfect maze
            walls[1:-1, 1:-1] = random.random(walls[1:-1, 1:-1].shape) < 0.4
        exact = kind in ("png", "gif", "bmp") and seed % 5 < 2
        pitch = seed % 5 + 1 if exact else random.uniform(4, 18)
        size = [round(side * pitch) for side in walls.shape[::-1]]
        image = (
            Image.fromarray(~walls)
            .convert("L")
            .resize(size, Image.Resampling.BOX if "." in kind else Image.Resampling.NEAREST)
        )
        if "." in kind:
            image = (
                Image.fromarray(~walls)
                .convert("L")
                .resize([FINE * side for side in size], 0)
                .reduce(FINE)
            )
        ImageOps.expand(image, int(random.integers(0, 25)), 255).save(f"maze.{kind}", quality=60)
        assert whole(mr.load(f"maze.{kind}")) == whole(mr.Maze.from_array(walls)), (seed, pitch)


@pytest.mark.parametrize(("pitch", "wall", "margin"), [(9, 2, 17), (30, 6, 6), (12, 3, 0)])
def test_light_walls_that_fall_on_whole_pixels_are_not_corridors(pitch, wall, margin):
    maze = mr.generate("random:chance=0.35", size=(9, 10), seed=3)
    draw_walls(maze, pitch, wall, margin, page="black", ink="white", marks=False).save("maze.png")
    assert whole(mr.load("maze.png")) == whole(maze)


@pytest.mark.parametrize("scale", [1, 5])
def test_the_aisles_of_a_warehouse_are_not_light_walls(scale):
    walls = np.ones((19, 27), bool)
    walls[1::4, 1:-1] = walls[1:-1, 1::4] = False
    Image.fromarray(~walls).resize((27 * scale, 19 * scale)).save("maze.png")
    assert all(len(moves) >= 2 for moves in mr.load("maze.png").to_graph().values())


def test_a_narrow_maze_of_a_pixel_a_block_loses_no_column():
    for seed in range(150):
        walls = blocks_of(mr.generate(size=(3, 7 + seed % 4), seed=seed))
        Image.fromarray(~walls).save("maze.png")
        assert whole(mr.load("maze.png")) == whole(mr.Maze.from_array(walls)), seed


def test_a_few_obstacles_in_a_tiny_picture_fit_no_coarser_grid():
    for seed in range(200):
        random = np.random.default_rng(seed)
        walls = np.zeros(random.integers(9, 36, 2), bool)
        for y, x in random.integers(1, np.array(walls.shape) - 2, (3, 2)):
            walls[y : y + random.integers(2, 6), x : x + random.integers(2, 6)] = True
        walls = np.pad(walls, 1, constant_values=True)
        Image.fromarray(~walls).save("maze.png")
        assert whole(mr.load("maze.png")) == whole(mr.Maze.from_array(walls)), seed


def test_a_caption_and_a_drawn_solution_are_ignored():
    maze = mr.generate(size=12, seed=1)
    image = draw_walls(maze, 20, 2, 30, marks=False)
    draw = ImageDraw.Draw(image)
    draw.text((40, 8), "A 12 by 12 maze", "black")
    draw.line([(41 + 20 * x, 41 + 20 * y) for x, y in mr.solve(maze, "bfs")[0].path], "red", 3)
    image.save("maze.png")
    assert whole(mr.load("maze.png")) == whole(maze)


@pytest.mark.parametrize("bold", [3, 6, 9])
def test_a_bold_outer_wall_hides_no_inner_one(bold):
    maze = mr.generate(size=(25, 15), seed=2)
    image = draw_walls(maze, 22.4, 1.3, 20)
    edge = 20.65 - bold / 2
    ImageDraw.Draw(image).rectangle(
        (edge, edge, image.width - 1 - edge, image.height - 1 - edge), None, "black", bold
    )
    image.save("maze.png")
    assert whole(mr.load("maze.png")) == whole(maze)


def in_axes(image, gap):
    """As a plotting library frames a picture, with ticks and numbers."""
    plot = ImageOps.expand(ImageOps.expand(image.convert("RGB"), gap, "white"), 1, "black")
    page = ImageOps.expand(plot, 40, "white")
    draw = ImageDraw.Draw(page)
    for at in range(60, min(plot.size), 50):
        draw.line((36, at, 40, at), "black")
        draw.line((at, page.height - 41, at, page.height - 37), "black")
        draw.text((12, at - 5), str(at), "black")
    page.save("maze.png")
    return "maze.png"


def test_the_axes_of_a_plot_are_not_walls():
    maze = mr.generate(size=10, seed=1)
    assert whole(mr.load(in_axes(draw_walls(maze, 24, 2, 0), 12))) == whole(maze)
    walls = blocks_of(maze)
    expected, blocks = whole(mr.Maze.from_array(walls)), walls.repeat(14, 0).repeat(14, 1)
    assert whole(mr.load(in_axes(Image.fromarray(~blocks), 0))) == expected
    assert whole(mr.load(in_axes(Image.fromarray(blocks), 0), wall=1)) == expected
    with pytest.raises(mr.InputError, match="--wall 1 for light walls"):
        mr.load("maze.png")


@pytest.mark.parametrize(
    ("wall", "floor"), [("#5a3c1e", "#64c850"), ("#b22222", "white"), ("#282828", "#edf0fc")]
)
def test_coloured_and_outlined_blocks(wall, floor):
    walls = blocks_of(mr.generate(size=8, seed=1))
    outlined = wall == "#282828"
    image = Image.new("RGB", (17 * 30, 17 * 30))
    for (y, x), solid in np.ndenumerate(walls):
        box = 30 * x + outlined, 30 * y + outlined, 30 * x + 29 - outlined, 30 * y + 29 - outlined
        ImageDraw.Draw(image).rectangle(box, wall if solid else floor)
    image.save("maze.png")
    assert whole(mr.load("maze.png")) == whole(mr.Maze.from_array(walls))


@pytest.mark.parametrize("scale", [1, 4])
def test_an_obstacle_map_needs_no_border(scale):
    walls = np.zeros((60, 80), bool)
    walls[10:40, 20:25] = walls[30:55, 50:60] = walls[5:12, 40:70] = True
    Image.fromarray(~walls.repeat(scale, 0).repeat(scale, 1)).save("map.png")
    assert whole(mr.load("map.png")) == whole(mr.Maze.from_array(walls))


def test_a_written_picture_reads_back_without_its_notes():
    for size in (3, 2), (36, 24), (50, 9):
        maze = mr.generate("kruskal", size=size, seed=1, start=(1, 1))
        maze.save("maze.png")
        picture("maze.png").convert("RGB").save("plain.bmp")
        assert whole(mr.load("plain.bmp")) == whole(maze)


def test_light_blocks_need_the_option():
    walls = blocks_of(mr.generate(size=6, seed=1))
    Image.fromarray(walls.repeat(6, 0).repeat(6, 1)).save("maze.png")
    with pytest.raises(mr.InputError, match="--wall 1 for light"):
        mr.load("maze.png")
    assert whole(mr.load("maze.png", wall=1)) == whole(mr.Maze.from_array(walls))


@pytest.mark.parametrize("subject", ["hex", "circle", "tilted", "stretched", "noise", "text"])
def test_a_picture_with_no_square_grid_says_so(subject):
    if subject == "noise":
        image = Image.fromarray(
            np.random.default_rng(1).integers(0, 255, (30, 40), np.uint8)
        ).resize((400, 300))
    elif subject == "text":
        image = Image.new("L", (300, 200), 255)
        ImageDraw.Draw(image).text((20, 60), "Not a maze", 0, font_size=40)
    elif subject == "stretched":
        image = draw_walls(mr.generate(size=12, seed=1), 30, 3, 0).resize((480, 360))
    elif subject == "tilted":
        image = draw_walls(mr.generate(size=12, seed=1), 20, 3, 30).rotate(4, fillcolor="white")
    else:
        mr.generate(size=12, shape=subject, seed=1).save("own.png")
        image = picture("own.png")
    image.convert("RGB").save("maze.bmp")
    with pytest.raises(mr.InputError, match="no square grid was found"):
        mr.load("maze.bmp")


@pytest.mark.parametrize("side", [9_000, 12_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(cli, side):
    Image.new("1", (8, 8)).save("huge.png")
    data = bytearray(Path("huge.png").read_bytes())
    data[16:24] = struct.pack(">2I", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    Path("huge.png").write_bytes(data)
    assert "over the limit of 64,000,000 pixels" in cli.refusal("solve --maze huge.png")


def test_a_field_is_not_cut_down_to_a_part_that_looks_walled():
    for seed in range(60):
        walls = np.pad(np.random.default_rng(seed).random((8, 10)) < 0.3, 1)
        Image.fromarray(~walls.repeat(20, 0).repeat(20, 1)).save("maze.png")
        assert (mr.load("maze.png", wall=0).to_array() == 1).sum() == walls.sum(), seed


def test_a_picture_of_costs_is_not_taken_for_walls_and_floor():
    shades = np.pad(np.random.default_rng(1).integers(1, 9, (9, 12)) * 30, 1).astype("u1")
    Image.fromarray(shades.repeat(20, 0).repeat(20, 1)).save("costs.png")
    with pytest.raises(mr.InputError, match="its cells have many shades"):
        mr.load("costs.png")


@pytest.mark.parametrize("seed", range(4))
def test_with_the_wall_option_a_few_flat_tones_are_a_pixel_a_block(cli, seed):
    image = Image.new("L", (150, 140), 205)
    draw = ImageDraw.Draw(image)
    draw.polygon([(10, 10), (140, 10 + 3 * seed), (140, 130), (10, 130)], 254, 0, 2)
    draw.line([(10, 61), (97, 61 + seed)], 0, 2)
    image.save("map.pgm")
    maze = mr.load("map.pgm", wall=0, start=(20, 20), goal=(20, 120))
    assert np.array_equal(maze.to_array(), np.asarray(image) == 0)


def test_a_pgm_is_a_picture():
    Image.fromarray((254 - 254 * BEND).astype("u1")).save("map.pgm")
    assert np.array_equal(mr.load("map.pgm").to_array(), BEND)


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_read_as_a_viewer_turns_it(mode, orientation):
    walls = mr.generate(size=(5, 3), seed=1).to_array()
    image = Image.fromarray((255 - 255 * walls).astype("u1")).convert(mode)
    (exif := Image.Exif())[0x0112] = orientation
    image.save("a.png", exif=exif)
    shown = np.asarray(ImageOps.exif_transpose(picture("a.png")).convert("L"))
    assert np.array_equal(mr.load("a.png").to_array(), shown == 0)
