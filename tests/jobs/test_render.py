"""The smallest and oddest mazes still make a film."""

import pytest
from oracles import picture


@pytest.mark.parametrize(
    "maze",
    [
        "--size 1",
        "--size 1x7",
        "--size 7x1",
        "--size 3 --start 1,1 --goal 1,1",
        "--generator random:chance=0:solvable=no --size 4",
    ],
)
@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_the_edges_make_a_film(cli, maze, shape):
    if shape == "circle" and "1,1" in maze:
        maze = maze.replace("--size 3", "--size 5")
    (film,) = cli.report(
        f"video {maze} --shape {shape} --algos astar,dfs "
        "--duration 3 --fps 16 --resolution 320x180 -o a.gif"
    )["outputs"]
    assert picture("a.gif").size == (320, 180) and film["frames"] == 48
