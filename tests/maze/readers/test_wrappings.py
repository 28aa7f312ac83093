"""Headers, brackets and source code round a matrix are taken off."""

import json

import numpy as np
import pytest
from maze_texts import BEND, MATRIX, load, write
from oracles import whole

import mazerender as mr


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(MATRIX),
        json.dumps(MATRIX, indent=2),
        "maze = [\n    [0, 1, 0, 0],\n    [0, 0, 0, 1],\n    [1, 1, 0, 0],\n]\n",
        str(np.array(MATRIX)),
        repr(np.array(MATRIX, float)),
        str(np.array(MATRIX, bool).tolist()),
        "\n".join(" ".join(f"{cell:.18e}" for cell in row) for row in MATRIX),
        '"0","1","0","0"\n"0","0","0","1"\n"1","1","0","0"\n',
        "sep=;\nMy maze;;;;\n;;;;\n;0;1;0;0\n;0;0;0;1\n;;;;\n;1;1;0;0\n;;;;\n",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,1,0,0\n",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,1,0,0\n",
        "  1 2 3 4\n1 0 1 0 0\n2 0 0 0 1\n3 1 1 0 0\n",
        "A,B,C,D\n0,1,0,0\n0,0,0,1\n1,1,0,0\n",
        "3 4\n0 0\n0 1 0 0\n0 0 0 1\n1 1 0 0\n",
        "3x4\n0100\n0001\n1100\n",
        "0123\n0100\n0001\n1100\n",
        "0123\n.#..\n...#\n##..\n",
        "  0123\n0 .#..\n1 ...#\n2 ##..\n",
        "1\n3 4\n.#..\n...#\n##..\n0 0\n",
        "3 4\n0 1 0 0\n0 0 0 1\n1 1 0 0\n0 0\n2 3\n",
        'maze = [\n    ".#..",\n    "...#",\n    "##..",\n]\n',
        '[".#..", "...#", "##.."]',
        "int maze[3][4] = {{0,1,0,0},\n{0,0,0,1},\n{1,1,0,0}};\n",
        "  ██    \n      ██\n████    \n".replace(" ", "░"),
        "# my maze\n.#..\n...#\n##..\n",
        "    .#..\n    ...#\n    ##..\n",
        ".#..\n\n...#\n\n##..\n",
        "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.@GS\r\n...T\r\nO@..\r\n",
    ],
)
def test_headers_and_wrappings_never_become_part_of_the_maze(text):
    assert whole(load(text)) == whole(mr.Maze.from_array(MATRIX))


@pytest.mark.parametrize(
    "text",
    [
        "m = [1 1 1 1 1; 1 0 1 0 1; 1 0 0 0 1; 1 1 1 1 1];",
        "% a maze\nm = [1,1,1,1,1; % top\n 1,0,1,0,1; ...\n 1,0,0,0,1\n 1,1,1,1,1];\nimagesc(m)",
        f"import numpy as np\n\nmaze = np.array({BEND.tolist()}, dtype=int)\nprint(maze)",
        "P1\n5 4\n" + "\n".join(" ".join(map(str, row)) for row in BEND) + "\n",
    ],
)
def test_matrices_in_scripts(text):
    assert np.array_equal(mr.load(write(text)).to_array(), BEND)
