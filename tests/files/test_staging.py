"""A command writes all of its files or none, and replaces only what it was told to."""

import os
from pathlib import Path

import pytest
from oracles import picture, tree
from samples import QUICK_VIDEO

BOARD = (
    'version = 1\nmazes = [{size = 4}]\nsegments = [{kind = "race", name = "a", algos = "bfs"}, '
)
BOARD += '{kind = "generation", name = "b"}]\n'
SMALL = 'resolution = "160x120", fps = 2'


def board(*outputs):
    Path("a.toml").write_text(BOARD + f"outputs = [{', '.join(f'{{{o}}}' for o in outputs)}]")
    return "render a.toml"


def test_a_second_output_that_fails_leaves_the_first_as_it_was(cli):
    Path("one.png").write_text("mine")
    line = board('path = "one.png"', f'path = "new/two.gif", {SMALL}, max_size = "1kB"')
    before = tree()
    assert "outputs[2].max_size: no readable result" in cli.refusal(line)
    assert tree() == before


def test_a_failure_while_publishing_puts_everything_back(cli, monkeypatch):
    Path("one.png").write_text("mine")
    line = board('path = "one.png"', 'path = "new/two.png"', 'path = "three.png"')
    before, replace = tree(), os.replace

    def fail_on_the_third(source, target):
        if Path(target).name == "three.png":
            raise OSError(5, "Input/output error")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail_on_the_third)
    assert cli(line).status == 1 and tree() == before


def test_a_chapter_list_is_renewed_only_with_its_own_film(cli):
    def side_file(more):
        return cli.report(f"{QUICK_VIDEO} {more}")["outputs"][0]["chapters_path"]

    assert side_file("-o a.mp4") == side_file("-o a.mp4 --duration 90") == "a.chapters.txt"
    listed = Path("a.chapters.txt").read_text("utf-8")
    assert side_file("-o a.webm --duration 90") == side_file("-o a.webm") == "a.webm.chapters.txt"
    assert Path("a.chapters.txt").read_text("utf-8") == listed
    Path("a.chapters.txt").write_text(listed + "My notes", "utf-8")
    assert side_file("-o a.mp4") == side_file("-o a.mp4 --duration 40") == "a.mp4.chapters.txt"
    assert Path("a.chapters.txt").read_text("utf-8") == listed + "My notes"


def test_two_films_of_one_name_keep_a_list_each(cli):
    line = board(
        *(f'path = "f.{s}", segments = ["{n}"], {SMALL}' for s, n in (("mp4", "a"), ("webm", "b")))
    )
    for _ in range(2):
        for output in cli.report(line)["outputs"]:
            assert output["chapters"][0]["title"] in Path(output["chapters_path"]).read_text(
                "utf-8"
            )
    assert len(list(Path().glob("*.txt"))) == 2


def test_numbered_frames_are_checked_one_by_one_before_any_is_written(cli):
    line = board('path = "fig1.png"', f'path = "fig%d.png", {SMALL}')
    assert "outputs[2].path: fig1.png is written twice" in cli.refusal(line)
    Path("fr/4.png").mkdir(parents=True)
    before = tree()
    assert "is not an ordinary file" in cli.refusal(f"{QUICK_VIDEO} -o fr/%d.png")
    assert tree() == before


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="needs a second file system")
def test_a_link_to_another_file_system(cli, tmp_path):
    elsewhere = Path("/dev/shm", f"{os.getpid()}-{tmp_path.name}.mp4")
    elsewhere.write_text("old")
    try:
        Path("x.mp4").symlink_to(elsewhere)
        assert cli(f"{QUICK_VIDEO} -o x.mp4").status == 0
        assert b"ftyp" in elsewhere.read_bytes() and Path("x.chapters.txt").exists()
    finally:
        elsewhere.unlink()


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_loop_of_links_is_refused(cli):
    Path("loop.png").symlink_to("loop.png")
    assert "cannot write" in cli.refusal(board('path = "loop.png"'))


def test_a_target_that_is_in_use_does_not_cost_the_result(cli, monkeypatch):
    Path("a.png").write_text("open in a viewer")
    replace = os.replace

    def as_on_windows(source, target):
        if Path(target).name == "a.png":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    assert "a.png is in use, so the new one is " in cli("snapshot --size 3 -o a.png").err
    assert Path("a.png").read_text() == "open in a viewer" and picture("a-2.png").width
