"""Colours and letters in a picture are used as ends, or asked about."""

import numpy as np
import pytest
from maze_texts import offers_for
from oracles import whole
from PIL import Image, ImageDraw

import mazerender as mr


def picture(maze, marks, kind="png", framed=True, blocks=False, ink="black"):
    """Cells of 20 pixels, each of `marks` filled with its colour."""
    if blocks:
        image = Image.fromarray(maze.to_array() == 0).convert("RGB")
        image = image.resize((20 * image.width, 20 * image.height), Image.Resampling.NEAREST)
    else:
        image = Image.new("RGB", (20 * maze.columns + 2, 20 * maze.rows + 2), "white")
    draw, graph = ImageDraw.Draw(image), maze.to_graph()
    for (x, y), colour in marks.items():
        draw.rectangle((20 * x, 20 * y, 20 * x + 19, 20 * y + 19), colour)
    for x, y in [] if blocks else graph:
        for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
            if (x + dx, y + dy) not in graph[x, y] and (framed or (x + dx, y + dy) in graph):
                left, top = 20 * (x + (dx > 0)), 20 * (y + (dy > 0))
                draw.rectangle((left, top, left + 1 + 20 * abs(dy), top + 1 + 20 * abs(dx)), ink)
    image.save(f"maze.{kind}")
    return f"maze.{kind}"


@pytest.mark.parametrize("colour", ["blue", "orange", "yellow", "purple", "cyan", "hotpink"])
@pytest.mark.parametrize("kind", ["png", "jpg"])
@pytest.mark.parametrize("blocks", [False, True])
def test_a_mark_in_another_colour_is_used_or_asked_about(colour, kind, blocks):
    maze = mr.generate(size=7, seed=len(colour))
    maze = mr.Maze.from_array(maze.to_array()) if blocks else maze
    for marks in {(1, 5): colour, (5, 3): "red"}, {(1, 5): "lime", (5, 3): colour}:
        read = mr.load(picture(maze, marks, kind, blocks=blocks))
        assert whole(read) == (maze.to_graph(), (1, 5), [(5, 3)])
    for other in "blue", "yellow":
        name = picture(maze, {(1, 5): colour, (5, 3): other}, kind, blocks=blocks)
        assert {"start": "1,5", "goal": "5,3"} in offers_for(name)
        assert mr.load(name, start=(1, 5), goal=(5, 3)).to_graph() == maze.to_graph()


def test_what_is_painted_over_many_cells_is_said(cli):
    maze = mr.Maze.from_array(mr.generate(size=7, seed=1).to_array())
    route = mr.solve(maze, "bfs")[0].path
    for colour, note in ("red", "a red drawing left out"), ("yellow", "yellow as wall or floor"):
        name = picture(maze, dict.fromkeys(map(tuple, route), colour), blocks=True)
        assert whole(mr.load(name)) == whole(maze) and note in cli("solve --maze", name).out


@pytest.mark.parametrize(("ink", "start"), [("forestgreen", "blue"), ("black", "#c6efce")])
def test_marks_are_found_among_coloured_walls_and_when_pale(ink, start):
    maze = mr.generate(size=7, seed=1, start=(1, 5), goal=(5, 3))
    assert whole(mr.load(picture(maze, {(1, 5): start, (5, 3): "red"}, ink=ink))) == whole(maze)


def test_a_solution_in_any_colour_is_left_out_but_may_hide_an_end():
    maze = mr.generate(size=7, seed=1, start=(1, 5), goal=(5, 3))
    line = [(20 * x + 11, 20 * y + 11) for x, y in mr.solve(maze, "bfs")[0].path[1:-1]]
    for colour in "blue", "red":
        with Image.open(picture(maze, {(1, 5): "lime", (5, 3): "red"})) as image:
            ImageDraw.Draw(image).line(line, colour, 8)
            image.save("solved.png")
        assert mr.load("solved.png", start="green", goal=(5, 3)).to_graph() == maze.to_graph()
    with pytest.raises(mr.InputError, match="the red drawing may hide the start or the goal"):
        mr.load("solved.png")


def test_marks_on_dark_corridors_show_that_the_walls_are_light():
    walls = np.pad(mr.generate(size=6, seed=1).to_array() == 1, 1)
    image = Image.fromarray(walls.repeat(20, 0).repeat(20, 1)).convert("RGB")
    for at, colour in (50, "lime"), (250, "red"):
        ImageDraw.Draw(image).circle((at, at), 7, colour)
    image.save("maze.png")
    assert offers_for("maze.png") == [{"wall": "1"}]


@pytest.mark.parametrize("blocks", [False, True])
def test_black_letters_in_a_picture_are_asked_about(blocks):
    maze = mr.generate(size=7, seed=2)
    maze = mr.Maze.from_array(maze.to_array()) if blocks else maze
    with Image.open(picture(maze, {}, blocks=blocks)) as image:
        for (x, y), letter in ((1, 5), "S"), ((5, 3), "G"):
            ImageDraw.Draw(image).text((20 * x + 11, 20 * y + 11), letter, "black", anchor="mm")
        image.save("letters.png")
    assert {"start": "1,5", "goal": "5,3"} in offers_for("letters.png")


def test_red_blocks_in_several_places_are_no_solution():
    maze = mr.Maze.from_array(mr.generate(size=7, seed=2).to_array())
    posts = dict.fromkeys([(2, 2), (6, 2), (10, 4), (4, 8), (8, 10), (12, 12)], "red")
    with pytest.raises(mr.InputError, match="red fills cells in several places"):
        mr.load(picture(maze, posts, blocks=True))


def test_pixels_are_not_offered_for_thin_walls(cli):
    name = picture(mr.generate(size=9, seed=1), {}, framed=False)
    assert "a wall all round" in cli.refusal("solve --maze", name) and not offers_for(name)
