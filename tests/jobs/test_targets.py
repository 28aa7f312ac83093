"""The names of the files that a command writes."""

from pathlib import Path

import pytest
from oracles import picture, tree

QUICK = "--size 4 --algos bfs --layout race --duration 0.5 --resolution 160x120"


def test_default_names_hold_the_seed_and_never_replace(cli):
    Path("output").mkdir()
    Path("output/race-seed3-2.chapters.txt").write_text("mine")
    paths = [cli.report(f"video {QUICK} --seed 3")["outputs"][0]["path"] for _ in range(2)]
    assert list(map(Path, paths)) == [
        Path("output/race-seed3.mp4"),
        Path("output/race-seed3-3.mp4"),
    ]
    assert Path("output/race-seed3-2.chapters.txt").read_text() == "mine"


def test_a_named_file_is_replaced_and_its_folders_are_made(cli):
    for size in 3, 9:
        assert cli(f"snapshot --size {size} --algos bfs --bare -o a/b/still.PNG --quiet") == (
            0,
            "",
            "",
        )
    assert picture("a/b/still.PNG").width > 500
    assert [path.name for path in Path("a/b").iterdir()] == ["still.PNG"]


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_numbered_still_is_a_file_for_each_moment(cli, suffix):
    line = "snapshot --size 5 --seed 1 --algos bfs --bare"
    cli(f"{line} --at 1-2,end -o step%02d.{suffix}")
    assert sorted(tree()) == [f"step0{n}.{suffix}" for n in (1, 2, 3)]
    if suffix == "png":
        cli(f"{line} --at 2 -o two.png")
        assert picture("two.png").tobytes() == picture("step02.png").tobytes()
