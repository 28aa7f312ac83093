"""MP4 and WebM. Parts of the film are encoded side by side, and joined without re-encoding."""

import math
import struct
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise, zip_longest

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


def x264(coarseness: int = 0) -> str:
    """The fastest preset, with the few tools switched back on that pay on flat pictures."""
    tools = "cabac=1:partitions=i4x4,i8x8:8x8dct=1:ipratio=2:deadzone-inter=10:deadzone-intra=5"
    return f"-c:v libx264 -preset ultrafast -qp {29 + coarseness} -x264-params {tools}"


def write_mp4(encoding: Encoding) -> None:
    # With mid/side stereo, the fast coder distorts a loud tone.
    aac = "-c:a aac -aac_coder fast -aac_ms 0"
    _encode(encoding, x264(encoding.coarseness), aac, "-movflags +faststart")


def vp9(coarseness: int = 0, pixels: str = "yuv420p") -> str:
    codec = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen"
    return f"{codec} -b:v 0 -crf {38 + 2 * coarseness} -pix_fmt {pixels}"


def write_webm(encoding: Encoding) -> None:
    codec, container = vp9(encoding.coarseness), ""
    if encoding.film.palette.transparent:
        codec, container = vp9(encoding.coarseness, "yuva420p"), "-metadata:s:v alpha_mode=1"
    _encode(encoding, codec, "-c:a libopus -compression_level 3", container)


def _encode(encoding: Encoding, codec: str, audio_codec: str, container: str) -> None:
    timeline, folder = encoding.film.timeline, encoding.path.parent
    parts = list(pairwise(_cuts(timeline)))
    # Only a WebM holds transparency, and only an MP4 exact times.
    suffix = ".webm" if encoding.film.palette.transparent else ".mp4"
    track = f"soundtrack{encoding.path.suffix}"
    with ExitStack() as stack:
        feeds, mixer = [], None
        # A size budget writes several films, with the same soundtrack.
        if encoding.soundtrack and not (folder / track).exists():
            mixing = encoding.soundtrack.arguments(encoding.film, folder)
            mixer = stack.enter_context(Ffmpeg([*mixing, *audio_codec.split(), track], folder))
        for first, end in parts:
            arguments = _part_arguments(
                encoding.film, first, end, codec, min(math.ceil(CORES / len(parts)), _MOST_THREADS)
            )
            feeds.append(
                _feed(
                    stack.enter_context(Ffmpeg([*arguments, f"{first}{suffix}"], folder)),
                    encoding.film,
                    first,
                    end,
                )
            )
        for turn, _ in enumerate(zip_longest(*feeds), 1):
            encoding.progress("Drawing", min(turn * len(parts), timeline.frames), timeline.frames)
        if mixer:
            mixer.finish()

    lines = (
        f"file {first}{suffix}\nduration {float((end - first) / timeline.fps):.6f}\n"
        for first, end in parts
    )
    (folder / "parts").write_bytes("".join(lines).encode())
    (folder / "chapters").write_bytes(ffmetadata(timeline.chapters).encode())
    inputs = "-f concat -auto_convert 0 -i parts -f ffmetadata -i chapters"
    if encoding.soundtrack:
        inputs += f" -i {track} -map 0 -map 2:a"
    joining = f"{inputs} -map_chapters 1 -c copy -fflags +bitexact {container}"
    with Ffmpeg([*joining.split(), encoding.path.name], folder) as joiner:
        joiner.finish()
    if not encoding.path.exists():
        raise RenderError(f"ffmpeg wrote nothing; {REMEDY}")


def _cuts(timeline: Timeline) -> list[int]:
    """Nearly equal parts, cut at a chapter's start where one is near."""
    parts = max(1, min(WORKERS, timeline.frames // _SHORTEST_PART))
    cuts = [0]
    for even in (timeline.frames * part // parts for part in range(1, parts)):
        start = min((span.start for span in timeline.spans), key=lambda start: abs(start - even))
        cuts.append(start if abs(start - even) < timeline.frames / parts / 25 else even)
    return [*cuts, timeline.frames]


def _part_arguments(film: Film, first: int, end: int, codec: str, threads: int) -> list[str]:
    (width, height), timeline = film.size, film.timeline
    starts = [0, *(span.start - first for span in timeline.spans if first < span.start < end)]
    convert = _FROM_RGBA if film.palette.transparent else ""
    # As a list of times, since an expression of ffmpeg's takes only a hundred terms.
    keyframes = ",".join(f"{float(start / timeline.fps):.6f}" for start in starts)
    return (
        f"-filter_threads 1 -threads 1 -probesize 32 "
        f"-f ivf -i pipe:0 -vf crop={width}:{height}:0:0,{convert}{TAGS},fps={timeline.fps} "
        f"-frames:v {end - first} {codec} -threads {threads} "
        f"-g {round(KEYFRAME_SECONDS * timeline.fps)} -force_key_frames {keyframes}"
    ).split()


def _feed(encoder: Ffmpeg, film: Film, first: int, end: int) -> Iterator[None]:
    """Send one frame a turn. IVF numbers each, so ffmpeg itself repeats those that are held."""
    (width, height), fps = padded(film.size), film.timeline.fps
    picture = (Rgba if film.palette.transparent else Nv12)((height, width), film.palette)
    header = (
        b"DKIF",
        0,
        32,
        picture.code,
        width,
        height,
        fps.numerator,
        fps.denominator,
        end - first,
    )
    encoder.write(struct.pack("<4sHH4sHHIII4x", *header))
    sent = 0
    for number, frame in enumerate(film.frames(first, end)):
        if frame.changed:
            picture.update(frame)
        if frame.changed or number - sent >= _LONGEST_GAP or first + number + 1 == end:
            encoder.write(struct.pack("<IQ", picture.buffer.size, number))
            encoder.write(picture.buffer.data)
            sent = number
        if first + number + 1 == end:
            encoder.end_input()
        yield
    encoder.finish()
