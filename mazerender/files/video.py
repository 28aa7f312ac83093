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
from mazerender.files.yuv import Delta, Nv12, Rgba
from mazerender.frames.canvas import padded
from mazerender.frames.film import Film
from mazerender.timeline.timeline import Timeline

TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
KEYFRAME_SECONDS = 20
_X264_QUANTIZER = 29  # higher is coarser, as with the next
_VP9_QUANTIZER = 38
_VP9_STEP = 2  # of its quantizer, for each step of coarseness
_FROM_RGBA = "scale=out_color_matrix=bt709:out_range=tv,format=yuva420p,"
_MOST_THREADS = 4  # for each part; each thread holds frames of its own
_FEWEST_FRAMES_A_PART = 100  # a part starts with a costly keyframe
_LONGEST_GAP_FRAMES = 6  # ffmpeg fills a gap in one burst, during which other parts would wait
_SLACK_FRAMES = 0.25
_FRAMES_A_BURST = 16
_BYTES_A_BURST = 2**20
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
    quantizer = _X264_QUANTIZER + coarseness
    return f"-c:v libx264 -preset ultrafast -qp {quantizer} -x264-params {tools}"


def write_mp4(encoding: Encoding) -> None:
    # With mid/side stereo, the fast coder distorts a loud tone.
    aac = "-c:a aac -aac_coder fast -aac_ms 0"
    parts = _parts(encoding.film)
    _encode(encoding, parts, x264(encoding.coarseness), aac)
    _join(encoding, parts, "-movflags +faststart")


def vp9(coarseness: int = 0, pixels: str = "yuv420p") -> str:
    """Return the options for quick VP9 at a steady quality, tuned for flat pictures."""
    speed = "-deadline realtime -cpu-used 7 -row-mt 1 -lag-in-frames 0 -static-thresh 500"
    codec = f"-c:v libvpx-vp9 {speed} -tune-content screen"
    quantizer = _VP9_QUANTIZER + _VP9_STEP * coarseness
    return f"{codec} -b:v 0 -crf {quantizer} -pix_fmt {pixels}"


def write_webm(encoding: Encoding) -> None:
    transparent = encoding.film.palette.transparent
    codec = vp9(encoding.coarseness, "yuva420p" if transparent else "yuv420p")
    parts = _parts(encoding.film)
    _encode(encoding, parts, codec, "-c:a libopus -compression_level 3")
    _join(encoding, parts, "-metadata:s:v alpha_mode=1" if transparent else "")


def _parts(film: Film) -> list[_Part]:
    """Return the parts that the film is cut into, each with a file named after its first frame."""
    # Only a WebM holds transparency, and only an MP4 exact times.
    suffix = ".webm" if film.palette.transparent else ".mp4"
    return [_Part(first, end, f"{first}{suffix}") for first, end in pairwise(_cuts(film.timeline))]


def _cuts(timeline: Timeline) -> list[int]:
    """Return the frame numbers that bound nearly equal parts, from 0 to the film's length.

    A part and a chapter both start with a keyframe, which is a whole picture and costs many bytes.
    So a cut moves to a chapter's start where one is near.
    """
    part_count = max(1, min(WORKERS, timeline.frames // _FEWEST_FRAMES_A_PART))
    most_frames_moved = timeline.frames / part_count / _NEAR_CHAPTER
    chapter_starts = [span.start for span in timeline.spans]
    cuts = [0]
    for number in range(1, part_count):
        even_cut = timeline.frames * number // part_count
        nearest_start = min(chapter_starts, key=lambda start: abs(start - even_cut))
        is_near = abs(nearest_start - even_cut) < most_frames_moved
        cuts.append(nearest_start if is_near else even_cut)
    return [*cuts, timeline.frames]


def _encode(encoding: Encoding, parts: list[_Part], codec: str, audio_codec: str) -> None:
    """Write the file of each part, and that of the soundtrack, all at the same time.

    The mixer is the ffmpeg of the soundtrack. A feed is a generator that sends one part's frames to
    that part's ffmpeg, a frame each time that it is advanced.
    """
    film = encoding.film
    threads = min(math.ceil(CORES / len(parts)), _MOST_THREADS)
    with ExitStack() as running:
        mixer = _mixer(encoding, audio_codec)
        if mixer:
            running.enter_context(mixer)
        feeds = []
        for part in parts:
            encoder = Ffmpeg(_part_arguments(film, part, codec, threads), encoding.path.parent)
            running.enter_context(encoder)
            feeds.append(_feed(encoder, film, part))
        _take_turns(encoding, feeds)
        if mixer:
            mixer.finish()


def _mixer(encoding: Encoding, audio_codec: str) -> Ffmpeg | None:
    """Return an ffmpeg, not yet started, that writes the soundtrack; or None if none is needed."""
    folder = encoding.path.parent
    track_name = _soundtrack_name(encoding)
    # A size budget writes several films, and the later ones find the soundtrack there.
    if not encoding.soundtrack or (folder / track_name).exists():
        return None
    mixing = encoding.soundtrack.arguments(encoding.film, folder)
    return Ffmpeg([*mixing, *audio_codec.split(), track_name], folder)


def _take_turns(encoding: Encoding, feeds: list[Iterator[None]]) -> None:
    """Let each feed send one frame in turn, until all of them have ended."""
    total = encoding.film.timeline.frames
    sent = 0
    for _ in zip_longest(*feeds):  # each round advances every feed that has not ended
        sent += len(feeds)
        encoding.progress("Drawing", min(sent, total), total)


def _join(encoding: Encoding, parts: list[_Part], container_options: str) -> None:
    """Copy the encoded parts, the chapters and the soundtrack into the film's file.

    Raise a RenderError if ffmpeg fails or leaves no file.
    """
    timeline = encoding.film.timeline
    folder = encoding.path.parent
    (folder / "parts").write_bytes(_list_of_parts(parts, timeline.fps).encode())
    (folder / "chapters").write_bytes(ffmetadata(timeline.chapters).encode())
    # ffmpeg numbers its inputs: 0 is the parts, 1 the chapters, and 2 the soundtrack.
    inputs = "-f concat -auto_convert 0 -i parts -f ffmetadata -i chapters"
    if encoding.soundtrack:
        inputs += f" -i {_soundtrack_name(encoding)} -map 0 -map 2:a"
    joining = f"{inputs} -map_chapters 1 -c copy -fflags +bitexact {container_options}"
    with Ffmpeg([*joining.split(), encoding.path.name], folder) as joiner:
        joiner.finish()
    if not encoding.path.exists():
        raise RenderError(f"ffmpeg wrote nothing; {REMEDY}")


def _list_of_parts(parts: list[_Part], fps: Fraction) -> str:
    """Return the text that tells ffmpeg which files to join, and how long each lasts."""
    entries = [f"file {part.file_name}\nduration {_seconds(part.frames, fps)}\n" for part in parts]
    return "".join(entries)


def _soundtrack_name(encoding: Encoding) -> str:
    return f"soundtrack{encoding.path.suffix}"


def _seconds(frames: float, fps: Fraction) -> str:
    return f"{float(frames / fps):.6f}"


def _part_arguments(film: Film, part: _Part, codec: str, threads: int) -> list[str]:
    """Return the arguments of the ffmpeg that reads a part's frames from a pipe, and encodes it."""
    width, height = film.size
    fps = film.timeline.fps
    source = "-filter_threads 1 -threads 1 -probesize 32 -f ivf -i pipe:0"
    crop_padding = f"crop={width}:{height}:0:0"
    convert = _FROM_RGBA if film.palette.transparent else ""
    filters = f"-vf {crop_padding},{convert}{TAGS},fps={fps}"
    encoder = f"-frames:v {part.frames} {codec} -threads {threads}"
    keyframe_gap = round(KEYFRAME_SECONDS * fps)
    keyframes = f"-g {keyframe_gap} -force_key_frames {_keyframes(film.timeline, part)}"
    return f"{source} {filters} {encoder} {keyframes} {part.file_name}".split()


def _keyframes(timeline: Timeline, part: _Part) -> str:
    """Return the times within a part at which it starts and at which a chapter does."""
    starts = [span.start for span in timeline.spans if part.first < span.start < part.end]
    # ffmpeg takes the first frame from each time on, so a time must not be rounded up.
    times = [_seconds(start - part.first - _SLACK_FRAMES, timeline.fps) for start in starts]
    # As a list of times, since an expression of ffmpeg's takes only a hundred terms.
    return ",".join(["0", *times])


def _feed(encoder: Ffmpeg, film: Film, part: _Part) -> Iterator[None]:
    """Send a part's frames to its encoder, and yield after each so that other parts get a turn.

    They go as IVF, a stream of numbered frames. An unchanged frame is left out, and ffmpeg fills
    the gap. The last frame is always sent, and so is one that ends a long gap.
    """
    width, height = padded(film.size)
    picture_type = Rgba if film.palette.transparent else Nv12
    picture = picture_type((height, width), film.palette)
    encoder.write(_ivf_header(picture.code, width, height, film.timeline.fps, part.frames))
    last_sent = 0
    frames = film.frames(part.first, part.end)
    deltas = (picture.delta_for(frame) if frame.changed else None for frame in frames)
    for number, delta in enumerate(_made_in_bursts(deltas)):
        is_last = number == part.frames - 1
        if delta:
            picture.apply(delta)
        is_overdue = number - last_sent >= _LONGEST_GAP_FRAMES
        if delta or is_last or is_overdue:
            frame_header = struct.pack("<IQ", picture.buffer.size, number)
            encoder.write(frame_header)
            encoder.write(picture.buffer.data)
            last_sent = number
        if is_last:
            encoder.end_input()
        yield
    encoder.finish()


def _made_in_bursts(deltas: Iterator[Delta | None]) -> Iterator[Delta | None]:
    """Yield the deltas, but make several in a row before any of them is sent.

    Sending and encoding a frame empties the processor's caches, which makes the next one slow to
    draw. A burst is short enough that the encoders do not run dry.
    """
    burst: list[Delta | None] = []
    burst_bytes = 0
    for delta in deltas:
        burst.append(delta)
        burst_bytes += delta.values.nbytes if delta else 0
        if len(burst) == _FRAMES_A_BURST or burst_bytes > _BYTES_A_BURST:
            yield from burst
            burst, burst_bytes = [], 0
    yield from burst


def _ivf_header(code: bytes, width: int, height: int, fps: Fraction, frames: int) -> bytes:
    """Return the start of an IVF stream, which is a bare container of numbered frames."""
    version = 0
    header_bytes = 32
    signature = struct.pack("<4sHH", b"DKIF", version, header_bytes)
    picture = struct.pack("<4sHH", code, width, height)
    timing = struct.pack("<III4x", fps.numerator, fps.denominator, frames)
    return signature + picture + timing
