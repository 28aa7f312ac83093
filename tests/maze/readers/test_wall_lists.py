"""Files in which each cell lists or draws its thin walls."""

from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from maze_texts import write
from oracles import whole

import mazerender as mr


def closed_sides(maze):
    """For each row and column: north, east, south and west."""
    graph, steps = maze.to_graph(), [(0, -1), (1, 0), (0, 1), (-1, 0)]
    return np.array(
        [
            [[(x + dx, y + dy) not in graph[x, y] for dx, dy in steps] for x in range(maze.columns)]
            for y in range(maze.rows)
        ]
    )


def as_hex(closed):
    rows = ["".join(f"{mask:X}" for mask in row) for row in closed @ [1, 2, 4, 8]]
    return "\n".join([*rows, "", "1,0", "0,1", "WS"])


def as_pyamaze(closed):
    cells = np.ndindex(closed.shape[:2])
    rows = [
        '"({}, {})",{:d},{:d},{:d},{:d}'.format(
            y + 1, x + 1, *map(int, ~closed[y, x, [1, 3, 0, 2]])
        )
        for y, x in cells
    ]
    return "\n".join(["  cell  ,E,W,N,S", *rows])


def as_num(closed):
    cells = np.ndindex(closed.shape[:2])
    return "\n".join(
        " ".join(map(str, [x, len(closed) - 1 - y, *closed[y, x] * 1])) for y, x in cells
    )


def as_underscores(closed, width=1, filled=False):
    post = "_" if filled else " "
    rows = [" " + post.join(["_" * width] * closed.shape[1])]
    for row in closed:
        cells = (
            ("_" if s else " ") * width + ("|" if e else post if s else " ") for _, e, s, _ in row
        )
        rows.append("|" + "".join(cells))
    return "\n".join(rows)


def as_boxes(closed, width=1, cell_lines=False):
    rows, columns = closed.shape[:2]
    level = np.pad(np.vstack([closed[..., 0], closed[-1:, :, 2]]), ((0, 0), (1, 1)))
    upright = np.pad(np.hstack([closed[..., 3], closed[:, -1:, 1]]), ((1, 1), (0, 0)))
    lines = []
    for y in range(rows + 1):
        arms = upright[y] + 2 * level[y, 1:] + 4 * upright[y + 1] + 8 * level[y, :-1]
        pieces = (" ╵╶└╷│┌├╴┘─┴┐┤┬┼"[a] + " ─"[bool(a & 2)] * width for a in arms)
        lines.append("".join(pieces))
        if cell_lines and y < rows:
            lines.append(
                (" " * width).join(" │"[int(upright[y + 1, x])] for x in range(columns + 1))
            )
    return "\n".join(lines)


WALL_KINDS = {
    "hex": as_hex,
    "pyamaze": as_pyamaze,
    "num": as_num,
    "underscores": as_underscores,
    "wide underscores": lambda closed: as_underscores(closed, 2),
    "filled underscores": lambda closed: as_underscores(closed, filled=True),
    "half lines": as_boxes,
    "tight half lines": lambda closed: as_boxes(closed, 0),
    "tall half lines": lambda closed: as_boxes(closed, 3, cell_lines=True),
}


@pytest.mark.parametrize("kind", WALL_KINDS)
def test_files_of_thin_walls_round_trip(kind):
    for seed in range(25):
        maze = mr.generate(
            f"kruskal:loops={seed % 2 / 5}", size=(4 + seed % 5, 4 + seed % 3), seed=seed
        )
        text = WALL_KINDS[kind](closed_sides(maze))
        for saved in text, "My maze\n\n" + text.replace("\n", "\r\n") + "\r\n\r\n":
            assert mr.load(write(saved)).to_graph() == maze.to_graph(), text


def test_each_kind_of_wall_list_has_its_own_ends():
    closed = closed_sides(mr.generate(size=16, seed=1))
    Path("a.maz").write_bytes((closed @ [1, 2, 4, 8])[::-1].T.astype("u1").tobytes())
    maz, num = mr.load("a.maz"), mr.load(write(as_num(closed)))
    assert whole(maz) == whole(num) and np.array_equal(closed_sides(maz), closed)
    assert (maz.start, maz.goals) == ((0, 15), [(7, 7), (8, 7), (7, 8), (8, 8)])
    assert whole(mr.load(write(as_hex(closed))))[1:] == ((1, 0), [(0, 1)])
    assert whole(mr.load(write(as_pyamaze(closed))))[1:] == ((15, 15), [(0, 0)])


@pytest.mark.parametrize("bits", list(permutations([1, 2, 4, 8]))[::5])
def test_a_matrix_of_wall_bits_is_no_cost_grid(bits):
    maze = mr.generate(size=(6, 5), seed=sum(bits[:2]))
    for sides in closed_sides(maze), ~closed_sides(maze):
        assert whole(mr.Maze.from_array(sides @ bits)) == whole(maze)
