"""The notes follow the searches."""

import re

import numpy as np
import pytest
from listening import RATE, between, decode_audio, heard, pitch
from oracles import scene_of, video_chapters, video_frames
from samples import SMALL_FILM

import mazerender as mr


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
@pytest.mark.parametrize("kind", ["tour", "generation", "chase"])
def test_the_sound_is_as_loud_as_it_should_be_and_does_not_click(kind, suffix):
    maze, options = mr.generate(size=12, seed=3), {"sound": True, "duration": 15, **SMALL_FILM}
    clip = mr.chase(maze, **options) if kind == "chase" else mr.video(maze, layout=kind, **options)
    clip.save(path := f"film.{suffix}")
    summary = decode_audio(path, "-af", "ebur128=peak=true", "-f", "null").stderr.decode()
    loudness, peak = (re.findall(rf"{key}:\s+(\S+)", summary)[-1] for key in (" I", " Peak"))
    assert float(loudness) == pytest.approx(-16, abs=1.5) and float(peak) < -1
    samples = heard(path)
    assert samples.shape[1] / RATE == pytest.approx(15, abs=0.05)
    assert len(video_frames(path)) == len(clip) and len(video_chapters(path)) == len(clip.chapters)
    spectrum = abs(np.fft.rfft(samples[0])) ** 2  # a click would reach into the top half
    assert spectrum[len(spectrum) // 2 :].sum() < 1e-4 * spectrum.sum()


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_notes_keep_step_with_the_picture_and_rise_towards_the_goal(suffix):
    corridor = mr.generate(size=(8, 1), seed=1)
    clip = mr.video(corridor, "bfs", layout="race", steps_per_frame=0.1, sound=True, **SMALL_FILM)
    clip.save(f"film.{suffix}")
    left, moment = heard(f"film.{suffix}")[0], scene_of(clip).views[0].moment
    times = [n / 10 for n in range(1, len(clip)) if moment(n).step > moment(n - 1).step]
    assert len(times) == 8
    for time in times:
        assert abs(between(left, time - 0.2, time - 0.03)).max() < 0.02
        assert abs(between(left, time, time + 0.03)).max() > 0.1
    pitches = [pitch(between(left, time, time + 0.3)) for time in times]
    assert pitches == sorted(set(pitches))


def test_each_panel_sounds_from_its_side_and_fast_searches_are_thinned():
    from mazerender.sound.score import score

    clip = mr.video(
        mr.generate(seed=2), "dfs,bfs", layout="race", sound=True, duration=14, **SMALL_FILM
    )
    clip.save("film.mp4")
    notes = list(score(clip._film))
    first, second = (note.frame / 10 for note in notes if note.is_chime)
    left, right = between(heard("film.mp4"), first + 0.8, second).std(axis=1)
    assert right > 3 * left > 0  # only bfs, on the right, still runs
    assert 10 < len(notes) <= 9 * 14
