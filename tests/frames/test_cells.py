"""Cells, walls and routes, probed in pixels."""

import numpy as np
import pytest
from oracles import pixels_of, reopening, scene_of, search_of
from samples import DARK

import mazerender as mr


def colour_at(image, view, cell, offset=0j):
    at = view.geometry.centre(cell) + offset * view.geometry.pitch
    return (
        "#"
        + bytes(
            image.getpixel((view.whole_box.x + int(at.real), view.whole_box.y + int(at.imag)))
        ).hex()
    )


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_cells_show_their_state(shape):
    maze = mr.generate("backtracker:loops=0.3", size=12, seed=6, shape=shape)
    clip, search = mr.gif(maze, "bfs", resolution="720p"), search_of(maze, "bfs")
    (view,), number = scene_of(clip).views, clip._film.timeline.spans[0].pace.frame_of(40)
    step, middle, end = view.moment(number).step, clip.frame(number), clip.frame(-1)
    ends = {view.playback.space.start: DARK.start, view.playback.space.goals[0]: DARK.goal}
    for cell in range(view.playback.space.grid.count):
        shown = colour_at(middle, view, cell)
        if cell == search.order[step - 1]:
            assert DARK.head in {colour_at(middle, view, cell, x / 20) for x in range(8)}
        elif cell in ends:
            assert shown == ends[cell]
        elif search.expanded[cell] <= step:
            assert shown not in (DARK.floor, DARK.frontier)
        else:
            assert shown == (DARK.frontier if search.discovered[cell] <= step else DARK.floor)
        assert (colour_at(end, view, cell) == DARK.route) == (cell in search.route[1:-1])


def test_walls_are_drawn_where_the_graph_has_no_move():
    maze = mr.generate("random", size=(9, 7), seed=2)
    clip, graph = mr.video(maze, "astar", layout="race", resolution="720p"), maze.to_graph()
    (view,), image = scene_of(clip).views, clip.frame(-1)
    for x, y in graph:
        for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
            walled = colour_at(image, view, y * 9 + x, complex(dx, dy) / 2) == DARK.wall
            assert walled == ((x + dx, y + dy) not in graph[x, y])


def test_the_route_grows_back_from_the_goal_and_is_then_walked():
    maze = mr.generate(size=7, seed=3)
    clip, route = (
        mr.video(maze, "bfs", layout="sequence", resolution="720p"),
        search_of(maze, "bfs").route,
    )
    (view,), span = scene_of(clip, 1).views, clip._film.timeline.spans[1]
    moments = [view.moment(frame) for frame in range(span.pace.frames)]
    growing = clip.frame(span.start + next(i for i, m in enumerate(moments) if m.route > 0.5))
    assert colour_at(growing, view, route[-2]) == DARK.route != colour_at(growing, view, route[1])
    halfway = next(i for i, m in enumerate(moments) if m.walk >= 0.5)
    cell = route[round(moments[halfway].walk * (len(route) - 1))]
    rows, columns = np.nonzero(
        pixels_of(
            clip.frame(span.start + halfway).crop(
                (*view.whole_box[:2], view.box.right, view.box.bottom)
            ),
            DARK.start,
        )
    )
    assert abs(columns + 1j * rows - view.geometry.centre(cell)).min() < view.geometry.pitch / 2


@pytest.mark.parametrize("size", [(6, 5), (70, 60)])
def test_a_reopened_cell_has_its_own_colour_from_that_step_on(size):
    maze, algo = reopening(1, size)
    resolution = "720p" if size[0] < 9 else "120x120"
    clip = mr.video(maze, algo, layout="race", resolution=resolution, bare=True, fps=5)
    (view,), search = scene_of(clip).views, clip._records.all_runs("array")[0].search
    ink = tuple(clip._film.palette.rgba[clip._film.palette["active"], :3])
    first = search.reopenings[0, 0]
    for number, frame in enumerate(clip.frames()):
        moment = view.moment(number)
        labels = [key.label for key in view.look.legend(moment)]
        assert ("reopened" in labels) == (moment.step >= first)
        if moment.step < first:
            assert not (np.asarray(frame) == ink).all(axis=2).any()
    look = view.look.paintwork(moment)
    reopened = np.flatnonzero(look.fill == clip._film.palette["active"])
    assert set(reopened) == set(search.reopenings[:, 1])
    assert (np.asarray(frame) == ink).all(axis=2).any()


def test_depth_first_does_not_end_in_one_colour():
    maze = mr.generate("backtracker:loops=0.15:ends=inner", size=60, seed=7)
    assert mr.solve(maze, "dfs")[0].cost > 3 * mr.solve(maze, "bfs")[0].cost
    (view,) = mr.still(maze, "dfs")._drawing.scene.views
    fills = view.look.paintwork(view.moment(0)).fill[view.playback.search.order]
    assert np.bincount(fills).max() < 0.25 * len(fills)
