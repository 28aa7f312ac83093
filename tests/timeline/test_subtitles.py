"""A user's subtitles are read as people save them, and drawn at their times."""

from pathlib import Path

import pytest
from oracles import assert_tidy, texts_of
from samples import SMALL_RACE

import mazerender as mr
from mazerender import limits
from mazerender.timeline.subtitles import read_subtitles

SRT = """1
00:00:01,000 --> 00:00:03,500
First words
on two lines

2
00:00:04,000 --> 00:01:05,000
Grüße: 1 < 2 & 3
"""
VTT = """WEBVTT - a lesson

STYLE
::cue { color: red }

NOTE the times are 00:01.000 apart

opening
00:01.000 --> 00:03.500 align:start
<v Teacher>First <b>words</b>
on <00:02.000>two lines

00:04.000 --> 01:05.000
Grüße: 1 &lt; 2 &amp; 3
"""
CODE_LIKE = "a=b; #1 <script> {x} &amp; \\n"
READ = [(1, 3.5, "First words on two lines"), (4, 65, "Grüße: 1 < 2 & 3")]


def saved(text, name="words.srt", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SRT, "utf-8"),
        (VTT, "utf-8"),
        (SRT.replace("\n", "\r\n"), "utf-8-sig"),
        (SRT.replace("\n", "\r"), "utf-16"),
        ("My lesson\n\n" + SRT.replace("\n\n", "\n \n\n"), "utf-8"),
        (SRT.replace("\n\n", "\n").strip(), "utf-8"),
        (SRT.replace(",", ".").replace(" --> ", "->"), "utf-8"),
        (SRT.replace("1\n00", "00").replace("2\n00", "00"), "utf-8"),
        (SRT.replace("First", '{\\an8}<font color="red"><I>First</I></font>'), "utf-8"),
        (SRT.replace("words\n", "words<br>") + "\n3\n00:02:00,000 --> 00:02:00,000\nUh\n", "utf-8"),
        ("\n\n".join(SRT.split("\n\n")[::-1]), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_cues(text, encoding):
    assert read_subtitles(saved(text, encoding=encoding)) == READ


def test_cues_that_overlap_are_shown_together():
    text = "00:01 --> 00:04\nA\n\n00:03 --> 00:05\nB\n"
    assert read_subtitles(saved(text)) == [(1, 3, "A"), (3, 4, "A / B"), (4, 5, "B")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Only words\n", "no cues"),
        (SRT.replace("00:00:04,000", "00:00:64,000"), "times in line 7"),
        (SRT.replace(" --> 00:01:05,000", ""), "times in line 7"),
        (SRT.replace("00:01:05", "00:00:02"), "line 7 ends before it starts"),
        (SRT + "\nA stray line\n", "line 10 belongs to no cue"),
        (SRT.replace("First", "x " * limits.TEXT_CHARACTERS), "shorter cues"),
        (SRT.replace("00:0", "01:0"), "the film lasts"),
        (SRT.replace("First", "迷路"), "--font"),
        (SRT + " " * limits.SUBTITLE_BYTES, "limit"),
    ],
    ids=lambda value: value[-20:].strip(),
)
def test_a_bad_file_gets_one_line(cli, text, message):
    assert message in cli.refusal(f"gif {SMALL_RACE} --subtitles {saved(text)} -o a.gif")
    assert not Path("a.gif").exists()


def words_at(clip, number):
    """The texts of the scene that shows a frame of the whole film."""
    film = clip._film
    take = next(take for take in film._takes() if number in take.frames)
    scene = film._scene(film._style(), take.chapter, take.content)
    assert_tidy(scene, film.size, film.typesetter, [number - film._span(take).start])
    return " ".join(texts_of(scene, number - film._span(take).start)).replace("\xa0", " ")


def test_subtitles_are_drawn_at_their_times_in_every_kind_of_chapter(maze):
    text = f"00:00 --> 00:02\nOn the title\n\n00:05 --> 00:39\n{CODE_LIKE}\n"
    clip = mr.video(maze, "bfs,dfs", subtitles=saved(text), duration=40, fps=1)
    for second in range(40):
        words = words_at(clip, second)
        assert ("On the title" in words) == (second < 2), second
        assert (CODE_LIKE in words) == (5 <= second < 39), second


def test_subtitles_take_the_place_of_our_sentences_and_outrank_a_caption(maze):
    name = saved("00:02 --> 00:04\nMine\n")
    ours = {cue.text for cue in mr.gif(maze, "bfs")._film.cues()}
    clip = mr.gif(maze, "bfs", subtitles=name, fps=1)
    said = " ".join(words_at(clip, second) for second in range(len(clip)))
    assert ours and not any(sentence.replace("\xa0", " ") in said for sentence in ours)
    clip = mr.gif(maze, "bfs", subtitles=name, caption="Always", fps=1)
    shown = [
        (("Mine" in words), ("Always" in words)) for words in (words_at(clip, 3), words_at(clip, 6))
    ]
    assert shown == [(True, False), (False, True)]


def test_the_summary_says_when_the_film_ends_before_the_subtitles(cli):
    line = f"gif {SMALL_RACE} --subtitles {saved(SRT)} --dry-run --duration"
    assert "ends at 5 s, and its subtitles at 65 s" in cli(line, 5).err
    assert "its subtitles at" not in cli(line, 65).err


def test_a_number_at_the_end_of_a_text_is_not_the_next_cues():
    text = "00:01 --> 00:02\nThe count is\n42\n\n00:03 --> 00:04\nB\n"
    assert read_subtitles(saved(text))[0].text == "The count is 42"


def test_unseen_marks_are_not_drawn_and_a_missing_letter_is_shown_in_its_place(cli, maze):
    name = saved("00:00 --> 00:04\n\u200eBest\u2011first\u200b wins\ufe0f\n")
    assert "Best-first wins" in words_at(mr.gif(maze, "bfs", subtitles=name, fps=1), 2)
    name = saved("00:00 --> 00:04\nLook here 🎵 now\n")
    assert "'Look here 🎵 now'" in cli.refusal(f"gif {SMALL_RACE} --subtitles {name}")


def test_the_summary_names_words_that_are_never_shown(cli):
    line = f"gif {SMALL_RACE} --dry-run --caption Mine --duration 3"
    assert "Mine" not in cli(line).err
    assert "no room for 'Mine'" in cli(line, "--bare").err
    assert "no time for 'Mine'" in cli(line, "--subtitles", saved("00:00 --> 00:03\nA")).err
