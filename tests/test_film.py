"""Chapters, pace, and the MP4 and GIF as real decoders see them."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from oracles import (
    animation,
    assert_plays_as,
    frame_times,
    stream_line,
    texts_of,
    video_chapters,
    video_frames,
)

import mazerender as mr
from mazerender.timeline.chapters import Chapter, for_youtube

SMALL = "--size 8x6 --seed 4 --resolution 480x270"


def seconds(timestamp):
    minutes, rest = timestamp.split(":")
    return 60 * int(minutes) + int(rest)


def test_the_default_film_tours_two_mazes(cli):
    (film,) = cli.report("video --algos all --dry-run")["outputs"]
    parts = [
        "Generation",
        "Side by side",
        "A*",
        "Best-first",
        "Breadth-first",
        "Depth-first",
        "Dijkstra",
    ]
    titles = [f"{part} · {maze} maze" for maze in ("backtracker", "random") for part in parts]
    assert [chapter["title"] for chapter in film["chapters"]] == [*titles, "Scoreboard"]
    assert min(chapter["end"] - chapter["start"] for chapter in film["chapters"]) >= 10
    assert (film["width"], film["height"], film["fps"], film["seconds"]) == (1920, 1080, 30, 199)
    assert list(Path().iterdir()) == []


def test_chapters_agree_in_file_list_summary_and_picture(cli):
    line = f"video {SMALL} --algos astar,bfs --generator random --fps 5"
    done, report = cli(f"{line} -o film.mp4"), cli.report(f"{line} --dry-run")
    chapters = [(c["title"], c["start"], c["end"]) for c in report["outputs"][0]["chapters"]]
    listed = Path("film.chapters.txt").read_text("utf-8").splitlines()
    assert video_chapters("film.mp4") == chapters
    assert [(seconds(t), title) for t, title in (row.split(" ", 1) for row in listed)] == [
        (s, t) for t, s, _ in chapters
    ]
    assert all(row in done.err for row in listed)
    clip = mr.video(mr.generate("random", size=(8, 6), seed=4), "astar,bfs")
    for index, scene in enumerate(clip._film.scenes()):
        written = " ".join(texts_of(scene)).replace("\xa0\xa0", " ")
        assert listed[index] in written
        assert all(f"next {row.partition(' ·')[0]}" in written for row in listed[index + 1 :][:1])


@pytest.mark.parametrize("seed", range(30))
def test_the_youtube_list_joins_short_chapters(seed):
    edges = np.cumsum([0, *np.random.default_rng(seed).uniform(0.3, 16, 12)]).tolist()
    listed = for_youtube([Chapter(f"c{i} · maze", *span) for i, span in enumerate(pairwise(edges))])
    assert listed[0].start == 0 and listed[-1].end == edges[-1]
    assert all(int(chapter.end) - int(chapter.start) >= 10 for chapter in listed)
    assert " + ".join(c.title.removesuffix(" · maze") for c in listed) == " + ".join(
        f"c{i}" for i in range(12)
    )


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


@pytest.mark.parametrize("fps", [25, 30, 7])
def test_the_decoded_gif_is_the_drawn_one(fps):
    clip = mr.gif(mr.generate("random", size=9, seed=2), duration=2, fps=fps, resolution="483x271")
    clip.save("race.gif")
    assert_plays_as("race.gif", clip)


def test_the_default_gif_is_small_and_holds_its_end(cli):
    (gif,) = cli.report("gif --seed 8 -o race.gif")["outputs"]
    delays = [milliseconds for _, milliseconds in animation("race.gif")]
    assert gif["bytes"] == Path("race.gif").stat().st_size < 1_000_000
    assert sum(delays) == 16_000 and delays[-1] >= 1500 and min(delays) >= 20


def test_a_hold_longer_than_a_gif_delay_keeps_its_time():
    mr.gif(mr.generate(size=1), "bfs", duration=2000, fps=1, resolution="160x120").save("slow.gif")
    assert sum(milliseconds for _, milliseconds in animation("slow.gif")) == 2_000_000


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
