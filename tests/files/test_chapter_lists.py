"""A film's chapters, in the file and in the list beside it."""

from pathlib import Path

from oracles import texts_of, video_chapters

import mazerender as mr

SMALL = "--size 8x6 --seed 4 --resolution 480x270"


def seconds(timestamp):
    minutes, rest = timestamp.split(":")
    return 60 * int(minutes) + int(rest)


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


def test_the_youtube_list_has_no_angle_brackets(cli):
    Path("a.toml").write_text(
        'version = 1\nmazes = [{size = 2}]\nsegments = [{kind = "title", title = "a < b > c"}]\n'
        'outputs = [{path = "a.mp4", fps = 1}]'
    )
    cli("render a.toml")
    assert Path("a.chapters.txt").read_text("utf-8") == "0:00 a \u2039 b \u203a c\n"
