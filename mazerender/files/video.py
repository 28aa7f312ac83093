"""MP4 and WebM. Parts of the film are encoded side by side, and joined without re-encoding."""

import math
import struct
from collections.abc import Iterator
from contextlib import ExitStack
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import NamedTuple

from mazerender.errors import RenderError
from mazerender.files.chapter_lists import ffmetadata
from mazerender.files.encoding import Encoding
from mazerender.files.ffmpeg import REMEDY, Ffmpeg
from mazerender.files.threads import CORES, WORKERS
from mazerender.files.yuv import Nv12, Rgba
from mazerender.frames.canvas import padded
from mazerender.frames.film import Film
from mazerender.timeline.timeline import Timeline

TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
KEYFRAME_SECONDS = 20
_FROM_RGBA = "scale=out_color_matrix=bt709:out_range=tv,format=yuva420p,"
_MOST_THREADS = 4  # for each part; each thread holds frames of its own
_SHORTEST_PART = 100  # frames; a part starts with a costly keyframe
_LONGEST_GAP = 6  # frames that ffmpeg repeats in one burst, during which other parts would wait
_NEAR_CHAPTER = 25  # a cut moves to a chapter's start that is within a 25th of a part's length


class _Part(NamedTuple):
    """The frames from `first` up to `end`, which one ffmpeg encodes into a file of their own."""

    first: int
    end: int
    file_name: str

    @property
    def frames(self) -> int:
        return self.end - self.first


def x264(coarseness: int = 0) -> str:
    """Return the options for the fastest preset, plus the few tools that pay on flat pictures."""
    tools = "cabac=1:partitions=i4x4,i8x8:8x8dct=1:ipratio=2:deadzone-inter=10:deadzone-intra=5"
    return f"-c:v libx264 -preset ultrafast -qp {29 + coarseness} -x264-params {tools}"


def write_mp4(encoding: Encoding) -> None:
    # With mid/side stereo, the fast coder distorts a loud tone.
    aac = "-c:a aac -aac_coder fast -aac_ms 0"
    parts = _parts(encoding.film)
    _encode(encoding, parts, x264(encoding.coarseness), aac)
    _join(encoding, parts, "-movflags +faststart")


def vp9(coarseness: int = 0, pixels: str = "yuv420p") -> str:
    codec = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen"
    return f"{codec} -b:v 0 -crf {38 + 2 * coarseness} -pix_fmt {pixels}"


def write_webm(encoding: Encoding) -> None:
    transparent = encoding.film.palette.transparent
    codec = vp9(encoding.coarseness, "yuva420p" if transparent else "yuv420p")
    parts = _parts(encoding.film)
    _encode(encoding, parts, codec, "-c:a libopus -compression_level 3")
    _join(encoding, parts, "-metadata:s:v alpha_mode=1" if transparent else "")


def _parts(film: Film) -> list[_Part]:
    # Only a WebM holds transparency, and only an MP4 exact times.
    suffix = ".webm" if film.palette.transparent else ".mp4"
    return [_Part(first, end, f"{first}{suffix}") for first, end in pairwise(_cuts(film.timeline))]


def _cuts(timeline: Timeline) -> list[int]:
    """Return the edges of nearly equal parts, cut at a chapter's start where one is near."""
    count = max(1, min(WORKERS, timeline.frames // _SHORTEST_PART))
    reach = timeline.frames / count / _NEAR_CHAPTER
    starts = [span.start for span in timeline.spans]
    cuts = [0]
    for number in range(1, count):
        even = timeline.frames * number // count
        nearest = min(starts, key=lambda start: abs(start - even))
        cuts.append(nearest if abs(nearest - even) < reach else even)
    return [*cuts, timeline.frames]


def _encode(encoding: Encoding, parts: list[_Part], codec: str, audio_codec: str) -> None:
    """Write the file of each part, and that of the soundtrack, all at the same time."""
    film = encoding.film
    folder = encoding.path.parent
    track = _soundtrack_name(encoding)
    threads = min(math.ceil(CORES / len(parts)), _MOST_THREADS)
    with ExitStack() as running:
        mixer = None
        # A size budget writes several films, with the same soundtrack.
        if encoding.soundtrack and not (folder / track).exists():
            mixing = encoding.soundtrack.arguments(film, folder)
            mixer = running.enter_context(Ffmpeg([*mixing, *audio_codec.split(), track], folder))
        feeds = []
        for part in parts:
            encoder = Ffmpeg(_part_arguments(film, part, codec, threads), folder)
            running.enter_context(encoder)
            feeds.append(_feed(encoder, film, part))
        _take_turns(encoding, feeds)
        if mixer:
            mixer.finish()


def _take_turns(encoding: Encoding, feeds: list[Iterator[None]]) -> None:
    """Let each feed send one frame in turn, until all of them have ended."""
    total = encoding.film.timeline.frames
    for turn, _ in enumerate(zip_longest(*feeds), 1):
        encoding.progress("Drawing", min(turn * len(feeds), total), total)


def _join(encoding: Encoding, parts: list[_Part], container: str) -> None:
    """Copy the encoded parts, the chapters and the soundtrack into the film's file."""
    timeline = encoding.film.timeline
    folder = encoding.path.parent
    entries = [
        f"file {part.file_name}\nduration {_seconds(part.frames, timeline.fps)}\n" for part in parts
    ]
    (folder / "parts").write_bytes("".join(entries).encode())
    (folder / "chapters").write_bytes(ffmetadata(timeline.chapters).encode())
    inputs = "-f concat -auto_convert 0 -i parts -f ffmetadata -i chapters"
    if encoding.soundtrack:
        inputs += f" -i {_soundtrack_name(encoding)} -map 0 -map 2:a"
    joining = f"{inputs} -map_chapters 1 -c copy -fflags +bitexact {container}"
    with Ffmpeg([*joining.split(), encoding.path.name], folder) as joiner:
        joiner.finish()
    if not encoding.path.exists():
        raise RenderError(f"ffmpeg wrote nothing; {REMEDY}")


def _soundtrack_name(encoding: Encoding) -> str:
    return f"soundtrack{encoding.path.suffix}"


def _seconds(frames: int, fps: Fraction) -> str:
    return f"{float(frames / fps):.6f}"


def _part_arguments(film: Film, part: _Part, codec: str, threads: int) -> list[str]:
    width, height = film.size
    fps = film.timeline.fps
    convert = _FROM_RGBA if film.palette.transparent else ""
    return (
        f"-filter_threads 1 -threads 1 -probesize 32 "
        f"-f ivf -i pipe:0 -vf crop={width}:{height}:0:0,{convert}{TAGS},fps={fps} "
        f"-frames:v {part.frames} {codec} -threads {threads} "
        f"-g {round(KEYFRAME_SECONDS * fps)} -force_key_frames {_keyframes(film.timeline, part)} "
        f"{part.file_name}"
    ).split()


def _keyframes(timeline: Timeline, part: _Part) -> str:
    """Return the times within a part at which it starts and at which a chapter does."""
    starts = [span.start for span in timeline.spans if part.first < span.start < part.end]
    # As a list of times, since an expression of ffmpeg's takes only a hundred terms.
    return ",".join(_seconds(start - part.first, timeline.fps) for start in [part.first, *starts])


def _feed(encoder: Ffmpeg, film: Film, part: _Part) -> Iterator[None]:
    """Send one frame a turn. IVF numbers each, so ffmpeg itself repeats those that are held."""
    width, height = padded(film.size)
    kind = Rgba if film.palette.transparent else Nv12
    picture = kind((height, width), film.palette)
    encoder.write(_ivf_header(picture.code, width, height, film.timeline.fps, part.frames))
    last_sent = 0
    for number, frame in enumerate(film.frames(part.first, part.end)):
        is_last = number == part.frames - 1
        if frame.changed:
            picture.update(frame)
        if frame.changed or is_last or number - last_sent >= _LONGEST_GAP:
            encoder.write(struct.pack("<IQ", picture.buffer.size, number))
            encoder.write(picture.buffer.data)
            last_sent = number
        if is_last:
            encoder.end_input()
        yield
    encoder.finish()


def _ivf_header(code: bytes, width: int, height: int, fps: Fraction, frames: int) -> bytes:
    signature = struct.pack("<4sHH", b"DKIF", 0, 32)  # with the version, and the header's length
    picture = struct.pack("<4sHH", code, width, height)
    timing = struct.pack("<III4x", fps.numerator, fps.denominator, frames)
    return signature + picture + timing
