"""A film's sound and the user's audio, as the arguments of the ffmpeg that mixes them.

Throughout, "sound" is the notes that are made from the film, and "audio" is the user's file.
"""

from pathlib import Path
from typing import NamedTuple

from mazerender import inputs
from mazerender.errors import InputError
from mazerender.files.ffmpeg import Ffmpeg, output_of
from mazerender.frames.film import Film
from mazerender.sound.score import score
from mazerender.sound.synthesis import RATE, samples

_AUDIO_RATE = 48_000
_FADE_SECONDS = 2
_SOUND_VOLUME_UNDER_AUDIO = 0.3
_SOUND_KILOBITS = 64  # a second, as are the next two
_AUDIO_KILOBITS = 128
_FEWEST_KILOBITS = 24
_PARTS_OF_A_BUDGET = 5  # of which the soundtrack takes one
_SPARE_SECONDS = 0.05  # by which audio may outlast the film and not count as cut
# This pads the audio with silence, and adds the second input, which is the sound.
_PAD_AND_MIX = f"apad[a];[a][1:a]amix=normalize=0:weights='1 {_SOUND_VOLUME_UNDER_AUDIO}'"
_LIMIT_PEAKS = "alimiter=limit=0.85:level=0:latency=1"
_RAW_FORMAT = "-f s16le"  # samples of 16 bits, with no container
# Plain containers only: a playlist could name other files, or addresses.
_CONTAINERS = "aac,ac3,aiff,amr,asf,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav"


class Soundtrack(NamedTuple):
    sound: bool
    audio: Path | None
    is_cut: bool  # whether the audio is longer than the film
    kilobits: int  # a second

    def within(self, budget: int, seconds: float) -> "Soundtrack":
        """Return the soundtrack with its bit rate cut to its share of a film of `budget` bytes.

        The rate never goes below the least that is worth hearing.
        """
        film_kilobits = budget * 8 / 1000 / seconds  # a second, at 8 bits a byte
        allowed_kilobits = max(_FEWEST_KILOBITS, round(film_kilobits / _PARTS_OF_A_BUDGET))
        return self._replace(kilobits=min(self.kilobits, allowed_kilobits))

    def arguments(self, film: Film, folder: Path) -> list[str]:
        """Write the audio and the sound into `folder`, and return the arguments that mix them."""
        seconds = film.timeline.seconds
        sources = []  # each with its format, its sample rate (-ar) and two channels (-ac)
        if self.audio:
            _decode(self.audio, seconds, folder)
            sources += f"{_RAW_FORMAT} -ar {_AUDIO_RATE} -ac 2 -i audio".split()
        if self.sound:
            with (folder / "sound").open("wb") as file:
                file.writelines(samples(list(score(film)), film.timeline))
            sources += f"{_RAW_FORMAT} -ar {RATE} -ac 2 -i sound".split()
        return [*sources, "-filter_complex", self._filters(seconds), "-b:a", f"{self.kilobits}k"]

    def _filters(self, seconds: float) -> str:
        """Return the filters that fade or pad the audio, lay the sound under it, and end both."""
        filters = []
        if self.audio and self.is_cut:  # the audio outlasts the film
            fade_seconds = min(_FADE_SECONDS, seconds / 2)
            filters.append(f"afade=out:st={seconds - fade_seconds}:d={fade_seconds}")
        if self.audio and self.sound:
            filters += [_PAD_AND_MIX, _LIMIT_PEAKS]
        elif self.audio:
            filters.append("apad")  # silence follows the audio
        filters.append(f"atrim=end={seconds}")
        return ",".join(filters)


def plan_soundtrack(sound: bool, audio: str | None, seconds: float) -> Soundtrack:
    """Check the user's audio, if there is any, and return the soundtrack of a film so long."""
    if audio is None:
        return Soundtrack(sound, audio=None, is_cut=False, kilobits=_SOUND_KILOBITS)
    path = inputs.as_path(audio)
    if not path.is_file():
        raise InputError(f"there is no file {audio}; check the path", "audio")
    if not _has_sound_after(path, seconds=0):
        raise InputError(
            f"{audio} holds no audio that can be read; give WAV, MP3, M4A, FLAC, Ogg "
            "or a video with sound",
            "audio",
        )
    is_cut = _has_sound_after(path, seconds + _SPARE_SECONDS)
    return Soundtrack(sound, path, is_cut, _AUDIO_KILOBITS)


def _decode(path: Path, seconds: float, folder: Path) -> None:
    """Write so many seconds of the user's audio, as raw samples, to `audio` in the folder."""
    with Ffmpeg(_decoding_arguments(path, f"-t {seconds} {_RAW_FORMAT} audio"), folder) as decoder:
        decoder.finish()


def _has_sound_after(path: Path, seconds: float) -> bool:
    """Tell whether there is sound at that time."""
    # It decodes up to there, since a seek in MTS may land anywhere.
    snippet = output_of(_decoding_arguments(path, f"-ss {seconds} -t 0.01 {_RAW_FORMAT} -"))
    return len(snippet) > 0


def _decoding_arguments(path: Path, output: str) -> list[str]:
    """Return ffmpeg's arguments to decode a file as stereo from time 0, with silence in any gap.

    `output` holds the arguments that say which part is wanted, and where it goes.
    """
    # A player skips a damaged piece of an MP3, and so do we.
    skip_damage = "-noxerror -v fatal"
    only_local = f"-protocol_whitelist file -format_whitelist {_CONTAINERS}"
    # rematrix_maxval turns the channels down as it mixes them, so that their sum cannot clip.
    stereo = f"aresample={_AUDIO_RATE}:ochl=stereo:rematrix_maxval=1"
    fill_gaps = "async=1:min_hard_comp=0.02:first_pts=0"
    # In a camcorder's MTS file, time starts with the first stream that is used. So a second,
    # empty output uses the picture too, which keeps the audio in its place.
    empty_output = "-map 0:v? -map 0:a:0 -c copy -t 0 -f null -"
    return [
        *f"{skip_damage} {only_local} -i".split(),
        f"file:{path.absolute()}",
        # No track is named, so ffmpeg takes the one that is marked as the default.
        *f"-af {stereo}:{fill_gaps} {output} {empty_output}".split(),
    ]
