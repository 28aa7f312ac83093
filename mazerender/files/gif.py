"""GIF, streamed a patch at a time through Pillow's coder."""

import numpy as np
from PIL import GifImagePlugin, Image

from mazerender.files.patches import patches
from mazerender.files.task import Task
from mazerender.frames.palette import UNUSED
from mazerender.frames.reel import as_image

_KEEP = 1  # the disposal that leaves a frame under the next


def write_gif(task: Task) -> None:
    reel = task.reel
    # A GIF counts the repeats after the first play, and plays once if it has no count.
    repeats = {None: 0, 0: 0, 1: None}.get(task.plays, (task.plays or 0) - 1)
    blank = as_image(np.zeros(reel.size[::-1], np.uint8), reel.palette)
    with task.path.open("wb") as file:
        file.writelines(GifImagePlugin.getheader(blank, info={"loop": repeats, "duration": 1})[0])
        for x, y, pixels, ticks in patches(task, ticks_a_second=100, longest=65535):
            options = {"duration": ticks * 10, "transparency": UNUSED, "disposal": _KEEP}
            pieces = GifImagePlugin.getdata(Image.fromarray(pixels), (x, y), **options)
            file.writelines(pieces)
            pieces.clear()  # Pillow keeps the list on a class that only the collector frees
        file.write(b";")
