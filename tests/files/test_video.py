"""MP4 and WebM, as a real decoder sees them."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from oracles import ffmpeg, frame_times, stream_line, video_chapters, video_frames
from samples import QUICK_VIDEO, short_clip

import mazerender as mr


def test_a_number_of_plays_that_a_format_cannot_hold_is_mentioned(cli):
    assert "it plays once" in cli("video --size 3 --loop 3 --dry-run").err


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
@pytest.mark.parametrize("options", [{"duration": 7.3}, {"duration": 9, "fps": 29.97}])
def test_a_seek_to_a_chapter_lands_on_its_first_frame_which_is_a_key(suffix, options):
    clip = mr.video(mr.generate(size=5, seed=1), "astar,dfs", resolution="480x270", **options)
    (output,) = clip.save(path := f"a.{suffix}").outputs
    log = ffmpeg(path, "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    frames = re.findall(r"pts_time:(\S+).*?iskey:(\d)", log)
    starts = re.findall(r"Chapter #0:\d+: start ([\d.]+)", log)
    assert len(video_frames(path)) == len(clip)
    for span, chapter, start in zip(
        clip._film.timeline.spans, output.chapters, starts, strict=False
    ):
        time, is_key = frames[span.start]
        assert is_key == "1" and float(time) - 1e-5 <= min(chapter.start, float(start))
        assert chapter.start < float(frames[span.start + 1][0])


def test_a_film_of_very_many_chapters_has_a_keyframe_at_each(cli, monkeypatch):
    monkeypatch.setattr("mazerender.files.video.WORKERS", 1)
    segments = '[[segments]]\nkind = "race"\nalgos = "bfs"\nduration = 0.3\n' * 130
    Path("a.toml").write_text(
        f"version = 1\n[[mazes]]\nsize = 2\n{segments}"
        '[[outputs]]\npath = "a.mp4"\nresolution = "160x120"\nfps = 10'
    )
    cli.report("render a.toml")
    log = ffmpeg("a.mp4", "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    keys = [number for number, key in enumerate(re.findall(r"iskey:(\d)", log)) if key == "1"]
    assert keys == list(range(0, 390, 3))


@pytest.mark.parametrize(("fps", "frames"), [(30, 240), (29.97, 240), (7, 56)])
@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_the_decoded_video_is_the_drawn_one(suffix, fps, frames):
    maze = mr.generate("random", size=(8, 6), seed=1)
    clip = mr.video(maze, "astar,dfs", duration=8, fps=fps, resolution="486x270")
    clip.save(path := f"film.{suffix}")
    decoded = video_frames(path)
    assert decoded.shape == (frames, 270, 486, 3)
    assert frame_times(path) == pytest.approx(np.arange(frames) / fps, abs=0.0011)
    assert video_chapters(path) == [
        (t, pytest.approx(s, abs=0.01), pytest.approx(e, abs=0.01)) for t, s, e in clip.chapters
    ]
    for shown, drawn in zip(decoded, clip.frames(), strict=True):
        assert np.abs(shown - np.asarray(drawn, np.int16)).mean() < 6


def test_the_mp4_plays_everywhere_in_its_true_colours():
    clip = mr.video(
        mr.generate(size=2, seed=1), "bfs", layout="race", duration=1, resolution="720p"
    )
    clip.save("film.mp4")
    assert "h264 (High)" in stream_line("film.mp4") and "yuv420p(tv, bt709" in stream_line(
        "film.mp4"
    )
    data = Path("film.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    drawn, shown = np.asarray(clip.frame(-1)), video_frames("film.mp4")[-1]
    common = [colour for count, colour in clip.frame(-1).getcolors() if count > 9000]
    assert len(common) > 4
    for colour in common:
        assert np.median(shown[(drawn == colour).all(axis=-1)], axis=0) == pytest.approx(
            colour, abs=5
        )


def test_an_odd_size_is_made_even_for_video_and_reported():
    (output,) = short_clip().save("race.mp4").outputs
    assert video_frames("race.mp4").shape[1:3] == (output.height, output.width) == (272, 484)


def test_a_video_needs_no_large_pipe_and_few_threads(cli, monkeypatch):
    fcntl, commands, popen = pytest.importorskip("fcntl"), [], subprocess.Popen

    def refuse(*arguments):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(fcntl, "fcntl", refuse)
    monkeypatch.setattr("mazerender.files.video.CORES", 128)
    monkeypatch.setattr(subprocess, "Popen", lambda c, **o: commands.append(c) or popen(c, **o))
    assert cli(f"{QUICK_VIDEO} -o a.mp4").status == 0
    threads = [int(c[i + 1]) for c in commands for i, word in enumerate(c) if word == "-threads"]
    assert max(threads) == 4
