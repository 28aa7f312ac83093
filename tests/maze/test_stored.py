"""Files of each format version still open."""

from oracles import ROOT, whole

import mazerender as mr


def test_files_of_format_version_1_still_open():
    maze = mr.load(ROOT / "tests/stored/maze-v1.json")
    assert whole(maze) == (
        {(0, 0): {(1, 0): 3}, (1, 0): {(0, 0): 1, (1, 1): 2.5}, (1, 1): {(1, 0): 3}},
        (0, 0),
        [(1, 1), (1, 0)],
    )
    report = mr.render(ROOT / "tests/stored/storyboard-v1.toml", output_dir=".", dry_run=True)
    assert [(output.frames, len(output.chapters)) for output in report.outputs] == [
        (240, 6),
        (100, 1),
        (1, 0),
    ]
