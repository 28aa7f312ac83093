"""MP4 and WebM."""

from typing import IO

from mazerender.files.chapter_lists import ffmetadata
from mazerender.files.ffmpeg import ffmpeg
from mazerender.files.task import Task
from mazerender.files.yuv import Nv12

_TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
_X264 = "cabac=1:keyint=300:partitions=i4x4,i8x8:8x8dct=1:ipratio=2"


def write_mp4(task: Task) -> None:
    codec = f"-c:v libx264 -preset ultrafast -qp {28 + task.coarseness} -x264-params {_X264}"
    _encode(task, f"{codec} -movflags +faststart")


def write_webm(task: Task) -> None:
    codec = "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -tune-content screen"
    _encode(task, f"{codec} -b:v 0 -crf {30 + 2 * task.coarseness} -g 300 -pix_fmt yuv420p")


def _encode(task: Task, codec: str) -> None:
    reel, folder = task.reel, task.path.parent
    (folder / "chapters").write_bytes(ffmetadata(reel.film.chapters).encode())
    width, height = reel.size
    padded = width + -width % 8
    arguments = (
        f"-f rawvideo -pix_fmt nv12 -s {padded}x{height} -r {reel.film.fps} -i pipe:0 "
        f"-f ffmetadata -i chapters -map_chapters 1 -vf crop={width}:{height}:0:0,{_TAGS} "
        f"{codec} {task.path.name}"
    )
    picture = Nv12((height, padded), reel.palette.rgba[:, :3])
    with ffmpeg(arguments.split(), folder) as pipe:
        for frame in task.frames():
            if frame.changed:
                picture.update(frame.pixels)
            _write_all(pipe, picture.buffer.data.cast("B"))


def _write_all(pipe: IO[bytes], data: memoryview) -> None:
    while data:
        data = data[pipe.write(data) :]
