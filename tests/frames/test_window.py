"""A window shows a part of the maze: under a camera, or between the corners of a view."""

import subprocess
from itertools import count, pairwise, takewhile
from shutil import which

import numpy as np
import pytest
from by_hand import distance
from oracles import picture, pixels_of, scene_of, texts_of
from samples import DARK, default_mazes

import mazerender as mr
from mazerender.frames.mazes.lens import Lens
from mazerender.frames.shapes import Box, Text

SHAPES = [
    {"terrain": True, "diagonal": True},
    {"shape": "hex"},
    {"shape": "circle"},
    {"generator": "obstacles"},
]


def close_up(algo="astar", generator="prim:loops=0.2", size=(30, 20), seed=3, **options):
    maze = mr.generate(generator, size=size, seed=seed, **options)
    return mr.video(maze, algo, layout="race", resolution="960x540")


def lens_of(view, frame):
    return Lens(view.geometry, view.window(frame), view.box)


def assert_follows_smoothly(clip):
    """The head is in view, the zoom only widens, and neither it nor the centre jerks."""
    (view,) = scene_of(clip).views
    windows = [view.window(frame) for frame in range(len(clip))]
    moving = [window for window in windows if window]
    assert windows[: len(moving)] == moving and not view.moment(len(moving) - 1).has_finished
    for frame in range(len(moving)):
        if head := view.playback.head(view.moment(frame)):
            lens = lens_of(view, frame)
            for cell in head.cell, head.towards:
                at, room = lens.centre(cell), view.box.inset(int(lens.pitch / 2))
                assert room.x <= at.real <= room.right and room.y <= at.imag <= room.bottom
    zooms = np.log([window.zoom for window in moving] + [1])
    assert (np.diff(zooms) < 1e-9).all() and abs(np.diff(zooms, 2)).max() < 0.01
    pans = [(b.centre - a.centre) * b.zoom / view.box.width for a, b in pairwise(moving)]
    assert abs(np.diff(pans)).max() < 0.01
    return moving[0].zoom * view.geometry.pitch, view


@pytest.mark.parametrize("algo", ["astar", "dfs", "bfs", "ida*"])
@pytest.mark.parametrize("options", SHAPES)
def test_the_camera_opens_on_a_few_cells_and_pulls_back_with_ease(algo, options):
    pitch, view = assert_follows_smoothly(close_up(algo, size=(22, 20), **options))
    assert view.box.height / pitch < 12


def test_the_camera_follows_a_generation_and_a_maze_too_fine_to_draw():
    maze = mr.generate(size=(400, 300), seed=1)
    for layout in "race", "generation":
        algos = "astar" if layout == "race" else None
        clip = mr.video(maze, algos, layout=layout, camera="follow", resolution="960x540")
        pitch, view = assert_follows_smoothly(clip)
        assert pitch > 30 and not view.geometry.detailed
        assert pixels_of(clip.frame(40), DARK.wall).mean() > 0.01


@pytest.mark.parametrize("options", SHAPES)
def test_a_window_shows_each_cell_and_wall_where_it_lies(options):
    clip = close_up("bfs", **options)
    (view,) = scene_of(clip).views
    maze, search = view.look.maze, view.playback.search
    frames = [n for n in range(len(clip)) if view.window(n) and not view.window(n).has_numbers]
    for frame in frames[0], frames[len(frames) // 2], frames[-1]:
        lens, pixels = lens_of(view, frame), next(clip._film.frames(frame)).pixels
        moment = view.moment(frame)
        fill, reds = view.look.paintwork(moment).fill, view.style.palette.rgba[:, 0]
        inside = view.box.inset(int(2 * lens.pitch))
        checked = 0
        for cell in search.order[1 : moment.fresh[-1] - 3]:
            at = lens.centre(cell)
            is_plain = cell not in maze.goals and search.distance[cell] > 1
            if (
                inside.x < at.real < inside.right
                and inside.y < at.imag < inside.bottom
                and is_plain
            ):
                assert pixels[int(at.imag), int(at.real)] == fill[cell]
                for side, door in enumerate(lens.doors(np.array([cell]))[0]):
                    if maze.solid is None and not np.isnan(door):
                        near = pixels[Box(int(door.real) - 1, int(door.imag) - 1, 3, 3).slices]
                        assert (reds[near].max() > 110) != bool(maze.passages[cell] >> side & 1)
                checked += 1
    assert checked > 5


@pytest.mark.parametrize("options", SHAPES)
def test_the_last_window_is_all_but_the_picture_of_the_whole(options):
    clip = close_up("bfs", **options)
    (view,) = scene_of(clip).views
    last = max(n for n in range(len(clip)) if view.window(n))
    before, after = (
        np.asarray(clip.frame(n).convert("L").reduce(4), int)[
            : view.box.bottom // 4, : view.box.right // 4
        ]
        for n in (last, last + 1)
    )
    assert abs(before - after).mean() < 3


@pytest.mark.parametrize("weight", [1, 3])
def test_the_opening_shows_each_cost_plus_its_estimate_and_says_so(weight):
    maze = mr.generate("random:chance=1", size=(30, 20), seed=2, start=(9, 9))
    scene = scene_of(mr.video(maze, f"astar:h={weight}", layout="race"))
    (view,), frame = scene.views, 60
    lens, look = lens_of(view, frame), view.look_for(view.window(frame))
    seen = np.flatnonzero(view.playback.search.discovered <= view.moment(frame).step)
    for cell, place in zip(seen, view.playback.space.places(seen), strict=True):
        g, h = distance(place, maze.start), weight * distance(place, maze.goals[0])
        written = look.writing(lens, view.moment(frame), np.array([cell]))
        assert [text.text for text in written] == [str(g + h), f"{g} + {h}"]
    numbers, *_ = scene.cues
    assert numbers.text.startswith("Each cell shows") and ("weighted" in numbers.text) == (
        weight > 1
    )
    assert all(view.window(frame).has_numbers for frame in numbers.frames)


def test_numbers_are_not_spoken_of_where_the_camera_shows_none():
    scene = scene_of(close_up("bfs:bidirectional"))
    assert scene.views[0].window(0) is None and "Each cell" not in scene.cues[0].text


def test_the_small_map_frames_the_part_in_view():
    clip = close_up()
    scene = scene_of(clip)
    (view,), (inset,) = scene.views, scene.insets
    for frame in 30, 110:
        lens, outline = lens_of(view, frame), inset.outline(frame).box
        for cell in range(view.playback.space.count):
            on_map = inset.view.geometry.centre(cell) + inset.view.box.corner + inset.box.corner
            at = lens.centre(cell)
            beyond = max(view.box.x - at.real, at.real - view.box.right, at.imag - view.box.bottom)
            is_framed = outline.x < on_map.real < outline.right and on_map.imag < outline.bottom
            assert abs(beyond) < lens.pitch / 2 or is_framed == (beyond < 0)
        assert pixels_of(clip.frame(frame), DARK.text)[outline.y, outline.x + 6]
    assert pixels_of(clip.frame(-1), DARK.background)[inset.box.slices].all()


def test_the_camera_follows_one_solver_in_a_video_unless_told_otherwise(cli):
    maze = default_mazes(1)[0]

    def follows(clip):
        return [scene.views[0].window(0) is not None for scene in clip._film.scenes()]

    assert follows(mr.video(maze, "astar,bfs")) == [False, False, True, True, False]
    assert not any(follows(mr.video(maze, "astar,bfs", camera="still")))
    assert follows(mr.gif(maze, "astar")) == follows(mr.chase(maze)) == [False]
    assert follows(mr.gif(maze, "astar,bfs", camera="follow")) == [True]
    assert "follow, still" in cli.refusal("video --camera pan")
    assert "one of the two" in cli.refusal("video --camera follow --view 0,0,3,3")


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_view_is_a_crop_of_the_whole_picture(diagonal):
    maze = mr.generate("random", size=(12, 8), seed=1, terrain=True, diagonal=diagonal)
    whole, part = (mr.still(maze, "astar", bare=True, view=view) for view in (None, "7,6,2,1"))
    (of_whole,), (of_part,) = whole._drawing.scene.views, part._drawing.scene.views
    assert of_whole.geometry.pitch == of_part.geometry.pitch == 64
    assert of_part.box.extent == (6 * 64 + of_part.geometry.wall,) * 2
    expected = np.asarray(whole.image(), int)[
        Box(2 * 64, 64, *of_part.box.extent).moved(*of_whole.box[:2]).slices
    ]
    assert (abs(np.asarray(part.image(), int)[of_part.box.slices] - expected) > 60).mean() < 0.003


def test_labels_work_in_a_view_of_a_large_maze(cli):
    line = "snapshot --size 200 --generator random:chance=1 --algos dijkstra --labels --seed 1"
    assert "--view" in cli.refusal(line)
    assert cli(f"{line} --view 100,50,103,52 -o part.svg").status == 0
    maze = mr.generate("random:chance=1", size=200, seed=1)
    (view,) = mr.still(
        maze, "dijkstra", labels=True, view=((100, 50), (103, 52))
    )._drawing.scene.views
    (clipped,) = view.vectors(0)
    texts = [shape for shape in clipped.vectors if isinstance(shape, Text)]
    shown = [t.text for t in texts if 0 < t.x < view.box.width and 0 < t.baseline < view.box.height]
    assert shown == [str(x + y) for y in range(50, 53) for x in range(100, 104)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("snapshot --view 1,2,3", "0,0,9,5"),
        ("snapshot --view -1,0,3,3", "0,0,9,5"),
        ("snapshot --view 50,0,60,3", "columns run from 0 to 35"),
        ("snapshot --generator graph --view 0,0,3,3", "graph"),
        ("snapshot --layout scoreboard --view 0,0,3,3", "leave it out"),
    ],
)
def test_a_view_that_cannot_be_shown_is_refused(cli, line, words):
    assert words in cli.refusal(line)


def test_a_view_fixes_the_window_of_a_film():
    clip = mr.video(mr.generate(size=60, seed=1), "bfs", layout="race", view="0,0,9,5")
    scene = scene_of(clip)
    assert len({scene.views[0].window(frame) for frame in range(len(clip))}) == 1
    assert scene.insets[0].outline(len(clip) - 1) and "Breadth-first" in texts_of(scene)


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.svg", "rsvg-convert a.svg -o out.png"),
        ("a.pdf", "pdftoppm -r 96 -png -singlefile a.pdf out"),
    ],
)
def test_vectors_show_the_same_view(name, command, shape):
    if not which(command.split()[0]):
        pytest.skip("needs a program that draws the format")
    still = mr.still(mr.generate(size=14, seed=3, shape=shape), "astar", view="2,2,6,5", bare=True)
    still.save(name)
    subprocess.run(command.split(), check=True)
    width, height = still.image().size
    drawn = np.asarray(picture("out.png").convert("RGB"), int)[:height, :width]
    assert abs(drawn - still.image()).mean() < 2.5


@pytest.mark.parametrize("size", [(36, 24), (70, 50)])
def test_walls_thin_out_smoothly_as_the_camera_pulls_back(size):
    (view,) = scene_of(close_up("bfs", size=size)).views
    windows = takewhile(bool, map(view.window, count()))
    walls = [Lens(view.geometry, window, view.box).wall for window in windows]
    walls.append(view.geometry.wall)
    assert walls[0] > 2 * walls[-1]
    assert all(0.92 < later / earlier < 1.02 for earlier, later in pairwise(walls))


def test_a_followed_maze_of_tiny_cells_ends_as_large_as_its_room():
    maze = mr.generate("sidewinder", size=(300, 200), seed=1)
    (view,) = scene_of(mr.video(maze, "dfs", layout="race", resolution="720p")).views
    assert view.whole_box.height > 0.98 * view.box.height


def test_the_legend_under_numbered_cells_shows_no_marks_that_they_lack():
    (view,) = scene_of(close_up("astar")).views
    early, late = (
        {key.label: key.form for key in view.legend(frame)}
        for frame in (view.numbers_until - 1, view.numbers_until)
    )
    assert (early["frontier"], late["frontier"]) == ("ramp", "square")
    assert "current" in late.keys() - early.keys()


def test_labels_in_a_view_are_as_large_in_a_large_maze_as_in_a_small_one():
    def label_size(side):
        maze = mr.generate("random:chance=1", size=side, seed=1)
        still = mr.still(maze, "bfs", view=(0, 0, 5, 3), labels=True)
        (view,) = still._drawing.scene.views
        return view.look._labels._font_size

    assert label_size(200) == label_size(20)
