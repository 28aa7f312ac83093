"""A note holds the film at its step, says its text, and points at its cell."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import scene_of, texts_of
from samples import AWKWARD, SMALL_RACE

import mazerender as mr

NOTE = {"step": 10, "text": AWKWARD, "cell": [3, 4], "hold": 3}


def frames_that_say(clip, text, span=0):
    scene, frames = scene_of(clip, span), clip._film.timeline.spans[span].pace.frames
    return [frame for frame in range(frames) if text in " ".join(texts_of(scene, frame))]


@settings(max_examples=25)
@given(st.sets(st.integers(0, 30), min_size=1, max_size=3), st.sampled_from([None, 30]))
def test_a_note_holds_at_exactly_its_step_for_its_seconds(steps, duration):
    maze = mr.generate("prim", size=(9, 6), seed=4)
    notes = [{"step": step, "text": f"At {step}.", "hold": 2} for step in steps]
    clip = mr.gif(maze, "bfs", notes=notes, fps=5, duration=duration)
    (view,) = scene_of(clip).views
    for step in steps:
        held = frames_that_say(clip, f"At {step}.")[:10]
        assert [view.moment(frame).step for frame in held] == [step] * 10
    shown = [view.moment(frame).step for frame in range(len(clip))]
    assert shown == sorted(shown) and shown[-1] == view.playback.steps
    assert clip.seconds == (duration or mr.gif(maze, "bfs", fps=5).seconds + 2 * len(steps))


def test_the_pointer_rings_its_cell_in_every_panel_while_the_note_is_said(maze):
    clip = mr.gif(maze, "bfs,dfs", notes=[NOTE], fps=5)
    elsewhere = mr.gif(maze, "bfs,dfs", notes=[NOTE | {"cell": None}], fps=5)
    said = frames_that_say(clip, AWKWARD)

    def pointer_pixels(frame):
        return (np.asarray(clip.frame(frame)) != np.asarray(elsewhere.frame(frame))).any(axis=-1)

    assert not pointer_pixels(said[0] - 1).any() and not pointer_pixels(said[-1] + 1).any()
    pixels = pointer_pixels(said[0])
    for view in scene_of(clip).views:
        pitch = view.geometry.pitch
        centre = view.box.corner + complex(3.5, 4.5) * pitch + (1 + 1j) * view.geometry.wall / 2
        round_it = centre + 0.7 * pitch * np.exp(1j * np.arange(6))
        assert pixels[round_it.imag.astype(int), round_it.real.astype(int)].all()
        assert not pixels[int(centre.imag), int(centre.real)]


def test_the_camera_has_a_distant_cell_in_view_when_it_is_pointed_at():
    maze = mr.generate(size=(60, 40), seed=2)
    options = {"camera": "follow", "fps": 5}
    note = {"step": 3, "text": "Far off", "hold": 2}
    clip = mr.gif(maze, "bfs", notes=[note | {"cell": [25, 15]}], **options)
    other = mr.gif(maze, "bfs", notes=[note | {"cell": [25, 14]}], **options)
    first = frames_that_say(clip, "Far off")[0]
    (view,) = scene_of(clip).views
    window = view._camera.window(first)
    offset = (
        view.geometry.centre(maze._study.space.cell_at((25, 15))) - window.centre
    ) * window.zoom
    assert abs(offset.real) < view.box.width / 2 and abs(offset.imag) < view.box.height / 2
    assert clip.frame(first) != other.frame(first)


def test_a_frame_reached_directly_is_the_one_that_was_played(maze):
    clip = mr.gif(maze, "astar", notes=[NOTE], fps=3, camera="follow", resolution="480x270")
    for number, played in enumerate(clip.frames()):
        assert played == clip.frame(number), number


def test_a_note_points_at_a_node_of_a_graph_by_its_name():
    graph = mr.graph({"S": {"A": 1, "B": 4}, "A": {"G": 5}, "B": {"G": 1}})
    notes = [{"step": 1, "text": "Look", "hold": 1, "cell": name} for name in "AB"]
    at_a, at_b = (mr.gif(graph, "dijkstra", notes=[note], fps=5) for note in notes)
    frame = frames_that_say(at_a, "Look")[0]
    assert at_a.frame(frame) != at_b.frame(frame)
    assert at_a.frame(frame - 1) == at_b.frame(frame - 1)


def test_the_command_line_and_a_storyboard_give_the_same_film(cli):
    keys = f"step = 10, text = {json.dumps(AWKWARD)}, cell = [3, 4], hold = 1"
    Path("board.toml").write_text(
        'version = 1\nseed = 4\n[[mazes]]\nsize = "8x6"\ngenerator = "prim"\n'
        f'[[segments]]\nkind = "race"\nalgos = "astar,bfs"\nnotes = [{{ {keys} }}]\n'
        '[[outputs]]\npath = "board.gif"\nfps = 2\n'
    )
    cli.report("render board.toml")
    cli.report(f"gif {SMALL_RACE} --generator prim --fps 2 -o line.gif --notes", keys)
    assert Path("board.gif").read_bytes() == Path("line.gif").read_bytes()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('step=9999, text="a"', "the last step here is"),
        ('step=-1, text="a"', "step"),
        ('step=1, text="a", hold=-2', "hold"),
        ('step=1, text="a", hold=2, cell=[80,3]', "outside"),
        ('step=1, text="a", hold=2, cell="middle"', "write it like [3, 4]"),
        ('step=1, txt="a"', "text"),
        ('step=1, text=" "', "no text"),
        ("step 1", "write it like"),
        ('step=1, text="a", hold=50', "leaves the steps no time"),
        ('step=1, text="迷路", hold=1', "--font"),
    ],
)
def test_a_bad_note_gets_one_line(cli, keys, message):
    assert message in cli.refusal(f"gif {SMALL_RACE} --duration 8 --notes", keys)


def test_a_note_that_could_not_be_seen_is_refused(maze):
    with pytest.raises(mr.InputError, match="outside the view"):
        mr.gif(maze, "bfs", notes=[NOTE], view=(0, 0, 2, 2)).frame(0)
    with pytest.raises(mr.InputError, match="give it a hold"):
        mr.gif(maze, "bfs", notes=[{"step": 9, "text": "a"}, NOTE]).frame(0)


def test_in_a_tour_the_notes_go_to_the_first_search_alone(maze):
    clip = mr.video([maze, mr.generate(size=5, seed=1)], "bfs", notes=[NOTE], fps=2)
    said = [bool(frames_that_say(clip, AWKWARD, span)) for span in range(len(clip.chapters))]
    assert said == [False, True, False, False, False]


def test_a_storyboard_names_the_note_that_is_wrong(cli):
    Path("board.toml").write_text(
        'version = 1\nmazes = [{ size = 5 }]\noutputs = [{ path = "a.gif" }]\nsegments = [\n'
        '{ kind = "title" },\n'
        '{ kind = "race", notes = [{ step = 1, text = "a" }, { step = 999, text = "b" }] }]'
    )
    assert "segments[2].notes[2]: the last step" in cli.refusal("render board.toml")


def test_python_takes_numpy_numbers_in_notes_and_a_still_takes_no_notes(maze):
    clip = mr.gif(maze, "bfs", notes=[NOTE | {"step": np.int64(10)}], fps=2)
    assert frames_that_say(clip, AWKWARD)
    with pytest.raises(mr.InputError, match="a table with a step and a text"):
        mr.gif(maze, "bfs", notes=[(3, "Look")])
    with pytest.raises(mr.InputError, match="for films"):
        mr.snapshot(maze, "bfs", notes=[NOTE])
    with pytest.raises(mr.InputError, match="the last step here"):
        mr.gif(maze, "bfs", notes=[NOTE | {"step": 999}]).frame(0)
