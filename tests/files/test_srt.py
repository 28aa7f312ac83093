"""A film's words as an SRT file, read back by ffmpeg."""

import re
from pathlib import Path

from oracles import ffmpeg, texts_of
from samples import SMALL_RACE

import mazerender as mr
from mazerender.frames.typesetter import tidy
from mazerender.timeline.subtitles import read_subtitles


def cues_read_by_ffmpeg(path):
    """Each cue's start and end in seconds, and its text."""
    time = r"(\d\d):(\d\d\.\d+)"
    found = re.findall(
        rf"{time} --> {time}\n(.*)", ffmpeg(path, "-f", "webvtt", "-").stdout.decode()
    )
    return [(60 * int(a) + float(b), 60 * int(c) + float(d), text) for a, b, c, d, text in found]


def test_each_subtitle_is_what_the_film_shows_from_its_start_to_its_end(maze):
    clip = mr.video(maze, "astar,bfs", fps=10)
    clip.save("film.srt")
    cues = cues_read_by_ffmpeg("film.srt")
    scenes, spans = list(clip._film.scenes()), clip._film.timeline.spans
    assert len(cues) == sum(len(scene.cues) for scene in scenes) >= 6

    def shows(number, text):
        for scene, span in zip(scenes, spans, strict=True):
            if span.start <= number < span.end:
                words = " ".join(texts_of(scene, number - span.start))
                return " ".join(text.split()) in " ".join(words.split())
        return False

    for start, end, text in cues:
        first, stop = round(10 * start), round(10 * end)
        assert [shows(n, text) for n in (first - 1, first, stop - 1, stop)] == [0, 1, 1, 0], text


def test_hidden_sentences_are_still_in_the_subtitles(cli):
    cli(f"video {SMALL_RACE} -o drawn.srt")
    cli(f"video {SMALL_RACE} --hide sentences -o hidden.srt")
    assert cues_read_by_ffmpeg("hidden.srt")[-1] == cues_read_by_ffmpeg("drawn.srt")[-1]


def test_a_users_subtitles_come_back_as_they_went_in(cli):
    text = "1\n00:00:00,500 --> 00:00:02,000\nOne\n\n2\n00:00:03,000 --> 00:00:31,000\nTwo\n\n"
    Path("in.srt").write_text(text)
    cli(f"video {SMALL_RACE} --subtitles in.srt -o out.srt")
    assert Path("out.srt").read_text() == text


def test_a_caption_is_the_subtitle_and_slides_have_one_each(cli, maze):
    mr.gif(maze, "bfs", caption="My\n\nwords", duration=5).save("caption.srt")
    assert cues_read_by_ffmpeg("caption.srt") == [(0, 5, "My words")]
    slides = mr.explain(mr.generate(size=3, seed=1), "bfs")
    slides.save("slides.srt")
    assert [text for _, _, text in cues_read_by_ffmpeg("slides.srt")] == slides.sentences


def test_text_that_looks_like_formatting_stays_text(maze):
    text = r"From <s> to <goal>, by {\an8} and \N"
    mr.gif(maze, "bfs", caption=text).save("out.srt")
    ((_, _, played),) = cues_read_by_ffmpeg("out.srt")
    ((_, _, read_back),) = read_subtitles("out.srt")
    assert tidy(read_back) == text
    assert all(word in tidy(played) for word in ("<s>", "<goal>", "an8", "N"))


def test_subtitles_take_the_options_of_their_video(cli):
    cli(f"video {SMALL_RACE} -o plain.srt")
    cli(f"video {SMALL_RACE} --sound --max-size 2MB -o same.srt")
    assert Path("plain.srt").read_text() == Path("same.srt").read_text()
