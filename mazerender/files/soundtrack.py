"""A film's sound and the user's audio, as the arguments of the ffmpeg that mixes them."""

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
_UNDER_AUDIO = 0.3  # the volume of the sound
# Plain containers only: a playlist could name other files, or addresses.
_CONTAINERS = "aac,ac3,aiff,amr,asf,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav"


class Soundtrack(NamedTuple):
    sound: bool
    audio: Path | None
    is_cut: bool  # whether the audio is longer than the film
    kilobits: int  # a second

    def within(self, budget: int, seconds: float) -> "Soundtrack":
        """Take a fifth of a size budget, or the least that is worth hearing."""
        fifth = round(budget * 8 / 1000 / seconds / 5)
        return self._replace(kilobits=min(self.kilobits, max(24, fifth)))

    def arguments(self, film: Film, folder: Path) -> list[str]:
        """Inputs and filters. The audio and the sound are written into `folder` first."""
        seconds, sources, filters = film.timeline.seconds, [], []
        if self.audio:
            _decode(self.audio, seconds, folder)
            sources += f"-f s16le -ar {_AUDIO_RATE} -ac 2 -i audio".split()
            if self.is_cut:
                fade = min(_FADE_SECONDS, seconds / 2)
                filters.append(f"afade=out:st={seconds - fade}:d={fade}")
            filters.append("apad")
        if self.sound:
            with (folder / "sound").open("wb") as file:
                file.writelines(samples(list(score(film)), film.timeline))
            sources += f"-f s16le -ar {RATE} -ac 2 -i sound".split()
        if self.sound and self.audio:
            filters[-1] += f"[a];[a][1:a]amix=normalize=0:weights='1 {_UNDER_AUDIO}'"
            filters.append("alimiter=limit=0.85:level=0:latency=1")
        graph = ",".join([*filters, f"atrim=end={seconds}"])
        return [*sources, "-filter_complex", graph, "-b:a", f"{self.kilobits}k"]


def plan_soundtrack(sound: bool, audio: str | None, seconds: float) -> Soundtrack:
    if audio is None:
        return Soundtrack(sound, None, False, 64)
    path = inputs.as_path(audio)
    if not path.is_file():
        raise InputError(f"there is no file {audio}; check the path", "audio")
    if not _has_sound_after(path, 0):
        raise InputError(
            f"{audio} holds no audio that can be read; give WAV, MP3, M4A, FLAC, Ogg "
            "or a video with sound",
            "audio",
        )
    return Soundtrack(sound, path, _has_sound_after(path, seconds + 0.05), 128)


def _decode(path: Path, seconds: float, folder: Path) -> None:
    with Ffmpeg(_decoding(path, f"-t {seconds} -f s16le audio"), folder) as decoder:
        decoder.finish()


def _has_sound_after(path: Path, seconds: float) -> bool:
    """It decodes up to that time, since a seek in MTS may land anywhere."""
    return bool(output_of(_decoding(path, f"-ss {seconds} -t 0.01 -f s16le -")))


def _decoding(path: Path, output: str) -> list[str]:
    """Arguments that give plain stereo, which starts at 0 and has silence for every gap."""
    # A player skips a damaged piece of an MP3, and so do we.
    lenient = "-noxerror -v fatal"
    only_local = f"-protocol_whitelist file -format_whitelist {_CONTAINERS}"
    # rematrix_maxval turns the channels down as it mixes them, so that their sum cannot clip.
    stereo = f"aresample={_AUDIO_RATE}:ochl=stereo:rematrix_maxval=1"
    on_time = "async=1:min_hard_comp=0.02:first_pts=0"
    # In MTS, time starts with the first stream that is used, so the picture must be used too.
    unused = "-map 0:v? -map 0:a:0 -c copy -t 0 -f null -"
    return [
        *f"{lenient} {only_local} -i".split(),
        f"file:{path.absolute()}",
        # No track is named, so ffmpeg takes the one that is marked as the default.
        *f"-af {stereo}:{on_time} {output} {unused}".split(),
    ]
