"""Awkward characters in a title stay text in every format."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from oracles import video_chapters
from samples import AWKWARD


@pytest.mark.parametrize("suffix", ["mp4", "webm", "vtt", "svg"])
def test_titles_stay_text(cli, suffix):
    segments = "".join(
        f"[[segments]]\nkind = 'race'\nalgos = 'bfs'\nduration = 1\ntitle = '{t}'\n"
        for t in (AWKWARD, "x --> y")
    )
    size = "" if suffix == "svg" else "resolution = '320x180'"
    Path("a.toml").write_text(
        f"version = 1\n[[mazes]]\nsize = 3\n{segments}[[outputs]]\npath = 'a.{suffix}'\n{size}"
    )
    assert cli("render a.toml").status == 0
    if suffix == "vtt":
        assert Path("a.vtt").read_text() == (
            "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\na=b; #1 &lt;i&gt;&amp;\\\n"
            "\n00:00:01.000 --> 00:00:02.000\nx --&gt; y\n"
        )
    elif suffix == "svg":
        assert AWKWARD in [text.text for text in ElementTree.parse("a.svg").findall(".//{*}text")]
        assert b"<image" not in Path("a.svg").read_bytes()
    else:
        assert video_chapters(f"a.{suffix}") == [(AWKWARD, 0, 1), ("x --> y", 1, 2)]
