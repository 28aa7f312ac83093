"""How long a film lasts, and how fast its steps play."""

from itertools import pairwise

import pytest
from oracles import scene_of

import mazerender as mr


def test_one_step_a_frame_gives_every_step_its_own_picture():
    clip = mr.video(
        mr.generate(size=4, seed=1), "astar,bfs", steps_per_frame=1, fps=5, resolution="480x270"
    )
    pictures = [frame.crop((0, 0, 480, 240)).tobytes() for frame in clip.frames()]
    for span in clip._film.timeline.spans[:-1]:
        last = span.pace.steps[-1]
        steps = [span.pace.moment(last, frame).step for frame in range(span.pace.frames)]
        assert sorted(set(steps)) == list(range(last + 1))
        firsts = [pictures[span.start + steps.index(step + 1)] for step in range(last)]
        assert len(set(firsts)) == last


def test_all_panels_run_on_one_clock():
    clip = mr.video(mr.generate("random", seed=3), "best-first,bfs", layout="race")
    quick, slow = next(clip._film.scenes()).views
    finish = next(frame for frame in range(len(clip)) if quick.moment(frame).route)
    assert all(quick.moment(frame).step == slow.moment(frame).step for frame in range(finish))
    assert not slow.moment(finish).route


@pytest.mark.parametrize("duration", [4.5, 31.3, 100, 3600])
def test_the_duration_is_the_whole_length(duration):
    clip = mr.video(mr.generate(size=4), duration=duration)
    assert len(clip) == round(duration * 30)
    assert all(a.end == b.start for a, b in pairwise(clip.chapters))


def test_a_duration_too_short_names_one_that_works(cli):
    enough = cli.refusal("video --duration 0.5").split("give ")[1].split()[0]
    assert cli(f"video --duration {enough} --dry-run").status == 0


def test_a_long_walk_does_not_rush_the_other_generators():
    mazes = [mr.generate(name, size=20, seed=1) for name in ("prim", "wilson")]
    clip = mr.video(mazes, layout="generation")
    (quick, slow), frames = next(clip._film.scenes()).views, range(17 * 30)
    finishes = [next(f for f in frames if view.moment(f).route) for view in (quick, slow)]
    assert slow.playback.steps > 3 * quick.playback.steps and finishes[0] > 0.45 * finishes[1]
    for view, finish in zip((quick, slow), finishes, strict=True):
        steps = [view.moment(frame).step for frame in frames]
        assert steps == sorted(steps) and steps.index(view.playback.steps) == finish


def test_timestamps_at_a_fixed_pace_lead_into_their_chapters():
    clip = mr.video(mr.generate(size=5, seed=1), steps_per_frame=0.7)
    assert all(chapter.start % 1 == 0 for chapter in clip.chapters)


@pytest.mark.parametrize("size", [(54, 96), (300, 300)])
def test_a_large_search_keeps_an_even_pace_after_its_opening(size):
    clip = mr.video(mr.generate(size=size, seed=1), "bfs", layout="race", duration=20)
    (view,) = scene_of(clip).views
    shares = [view.moment(30 * second).step / view.playback.steps for second in range(20)]
    assert shares[8] > 0.15 and shares[17] == 1
    gains = [later - earlier for earlier, later in pairwise(shares[8:13])]
    assert max(gains) < 1.05 * min(gains)
