"""Mazes, clips and stills show themselves in a notebook."""

import base64
import os
import re
import sys
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from oracles import ROOT, picture, video_frames
from PIL import Image

import mazerender as mr


def test_the_example_notebook_runs_in_a_real_kernel(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = NotebookClient(nbformat.read(ROOT / "examples/tour.ipynb", 4), timeout=60).execute()
    maze, results, clip, still = (
        cell.outputs[0].data for cell in notebook.cells if cell.cell_type == "code"
    )
    for shown in maze, still:
        Path("shown.png").write_bytes(base64.b64decode(shown["image/png"]))
        assert picture("shown.png").width > 500
    assert "verdict='shortest'" in results["text/plain"]
    Path("shown.mp4").write_bytes(
        base64.b64decode(re.search(r'base64,([^"]+)', clip["text/html"])[1])
    )
    assert video_frames("shown.mp4").shape == (150, 540, 960, 3)


def test_a_clip_is_a_picture_where_video_is_dropped(maze):
    clip = mr.gif(maze, duration=1, resolution="320x180")
    inside = re.search(r'<video[^>]*><img src="data:image/png;base64,([^"]+)', clip._repr_html_())
    assert b64decode(inside[1]) == clip._repr_png_()
    assert Image.open(BytesIO(clip._repr_png_())).convert("RGB") == clip.frame(-1)
