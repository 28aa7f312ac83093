"""A mask gives a maze its outline."""

import networkx as nx
import numpy as np
import pytest
from oracles import passages
from PIL import Image, ImageDraw
from samples import GENERAL

import mazerender as mr


def outline(draw_on, name="mask.png", mode="RGB", page="white"):
    image = Image.new(mode, (200, 120), page)
    draw_on(ImageDraw.Draw(image))
    image.save(name)
    return name


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
@pytest.mark.parametrize("name", GENERAL)
def test_a_mask_in_pieces_is_joined_into_one_tree(name, shape):
    mask = outline(lambda draw: [draw.ellipse((x, 30, x + 50, 90), "navy") for x in (5, 75, 145)])
    maze = mr.generate(name, size=40, mask=mask, seed=1, shape=shape)
    assert nx.is_tree(passages(maze))
    assert "3 pieces joined" in maze._study.origin


@pytest.mark.parametrize(
    ("mode", "page", "ink"),
    [("RGB", "white", "black"), ("RGB", "black", "white"), ("RGBA", (0, 0, 0, 0), "white")],
)
def test_a_maze_takes_its_masks_outline(mode, page, ink):
    def letter_l(draw):
        draw.rectangle((50, 10, 89, 109), ink)
        draw.rectangle((50, 70, 149, 109), ink)

    maze = mr.generate(size=10, mask=outline(letter_l, mode=mode, page=page), seed=1)
    assert set(maze.to_graph()) == {(x, y) for x, y in np.ndindex(10, 10) if x < 4 or y >= 6}
    assert (maze.start, maze.goals) == ((0, 0), [(9, 9)])


def test_a_blank_mask_is_explained():
    with pytest.raises(mr.InputError, match="shows no shape"):
        mr.generate(mask=outline(lambda draw: None))
