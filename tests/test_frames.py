"""What is drawn, probed in pixels and in the layout."""

import numpy as np
import pytest
from oracles import assert_tidy, pixels_of, scene_of, search_of

import mazerender as mr
from mazerender.spec.theme import load_theme

DARK = load_theme("dark")
TWELVE = (
    "all,astar:h=2,astar:h=5,astar:heuristic=euclidean,dfs:order=RULD,bfs:bidirectional,"
    "astar:bidirectional,best-first:heuristic=chebyshev"
)
CLIPS = {
    "tour": lambda **o: mr.video(mr.generate("random", size=(9, 6), seed=1), "astar,dfs", **o),
    "terrain": lambda **o: mr.gif(
        mr.generate("random:chance=0.7", size=9, seed=1, terrain=True, diagonal=True), **o
    ),
    "hex": lambda **o: mr.video(mr.generate(size=7, seed=1, shape="hex"), "bfs:bidirectional", **o),
    "circle": lambda **o: mr.video(mr.generate(size=9, seed=1, shape="circle"), "dfs", **o),
    "flood": lambda **o: mr.video(mr.generate("random", size=150, seed=1), "astar,bfs", **o),
    "labels": lambda **o: mr.gif(
        mr.generate("random", size=3, seed=1, terrain=True), "astar", labels=True, **o
    ),
    **{
        f"labels on {shape}": lambda shape=shape, **o: mr.gif(
            mr.generate("random", size=3, seed=2, shape=shape, diagonal=shape == "square"),
            "astar",
            labels=True,
            **o,
        )
        for shape in ("square", "hex", "circle")
    },
    "chase": lambda **o: mr.chase(mr.generate("random", size=9, seed=1), **o),
}


@pytest.mark.parametrize("name", CLIPS)
def test_a_frame_reached_directly_equals_the_frame_reached_by_playing(name):
    clip = CLIPS[name](duration=5, fps=16, resolution="640x360")
    played = list(clip.frames())
    assert len({frame.tobytes() for frame in played}) > 5
    for number in [*range(0, len(clip), 7), -1]:
        assert clip.frame(number).tobytes() == played[number].tobytes(), number


def colour_at(image, view, cell, offset=0j):
    at = view.geometry.centre(cell) + offset * view.geometry.pitch
    return "#" + bytes(image.getpixel((view.box.x + int(at.real), view.box.y + int(at.imag)))).hex()


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_cells_show_their_state(shape):
    maze = mr.generate("backtracker:loops=0.3", size=12, seed=6, shape=shape)
    clip, search = mr.video(maze, "bfs", layout="race", resolution="720p"), search_of(maze, "bfs")
    (view,), number = scene_of(clip).views, clip._film.timeline.spans[0].pace.frame_of(40)
    step, middle, end = view.moment(number).step, clip.frame(number), clip.frame(-1)
    ends = {view.playback.maze.start: DARK.start, view.playback.maze.goals[0]: DARK.goal}
    for cell in range(view.playback.maze.grid.count):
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
            clip.frame(span.start + halfway).crop((*view.box[:2], view.box.right, view.box.bottom)),
            DARK.start,
        )
    )
    assert abs(columns + 1j * rows - view.geometry.centre(cell)).min() < view.geometry.pitch / 2


def test_a_film_opens_on_its_title_beside_a_solved_maze():
    maze = mr.generate(size=9, seed=1)
    clip, other = (mr.video(maze, resolution="640x360", title=title) for title in ("One", "Two"))
    assert pixels_of(clip.frame(0), DARK.route).sum() > 200
    assert clip.frame(0) == clip.frame(89) != other.frame(0)
    assert not pixels_of(clip.frame(90), DARK.route).any()


def test_a_maze_finer_than_the_pixels_still_shows_its_route_and_ends():
    image = mr.snapshot(
        mr.generate("random", size=400, seed=2), "bfs", bare=True, resolution="200x200"
    )
    assert all(pixels_of(image, ink).sum() > 20 for ink in (DARK.start, DARK.goal))
    assert pixels_of(image, DARK.route).any(axis=0).mean() > 0.85


@pytest.mark.parametrize(
    "resolution", ["1080p", "960x540", "vertical", "square", "641x359", "1600x400"]
)
@pytest.mark.parametrize(
    ("size", "algos"),
    [("2", "bfs"), ("36x24", "all"), ("100x5", "all"), ("5x40", "astar,dfs"), ("20", TWELVE)],
)
def test_nothing_is_clipped_or_overlaps(resolution, size, algos):
    mazes = [mr.generate(name, size=size, seed=2) for name in ("backtracker", "random:chance=0.7")]
    title = "A long title that goes on and on, καὶ ἑλληνικά, и по-русски, " * 2 * (size == "2")
    film = mr.video(mazes, algos, resolution=resolution, title=title)._film
    scenes = list(film.scenes())
    for index in 0, 1, 2, -2, -1:
        frames = film.timeline.spans[index].pace.frames
        assert_tidy(scenes[index], film.size, film.typesetter, [frames * 6 // 10, frames - 1])


@pytest.mark.parametrize("layout", ["tour", "race", "generation"])
def test_a_title_that_fills_the_frame_is_refused(layout):
    with pytest.raises(mr.InputError, match="no room for the mazes"):
        mr.video(mr.generate(size=9), layout=layout, resolution="120x120", title="W" * 200).save(
            "a.gif"
        )


@pytest.mark.parametrize(
    "options", [{}, {"at": "10,50%,end"}, {"scale": 2}, {"resolution": "vertical"}]
)
@pytest.mark.parametrize("size", ["2", "36x24", "100x5"])
def test_stills_are_tidy_too(size, options):
    still = mr.still(
        mr.generate(size=size, seed=1), "all,astar:h=3", caption="A caption", **options
    )
    planned = still._drawing
    assert_tidy(planned.scene, planned.size, planned.style.typesetter, [0])


def test_numbers_on_a_circle_leave_no_trace():
    maze = mr.generate("random", size=5, seed=2, shape="circle", terrain=True)
    clip = mr.gif(maze, "astar", labels=True, duration=3, fps=5)
    assert all(frame == clip.frame(number) for number, frame in enumerate(clip.frames()))
