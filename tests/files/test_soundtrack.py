"""A user's audio is mixed into the film."""

import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
from imageio_ffmpeg import get_ffmpeg_exe
from listening import RATE, between, heard, pitch
from samples import SMALL_FILM

import mazerender as mr

PICTURE = "-f lavfi -i color=s=64x64:r=25:d=6"


def hum(path, seconds):
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        tone = 9000 * np.sin(np.arange(seconds * 8000) * 2 * np.pi * 90 / 8000)
        file.writeframes(tone.astype("<i2").tobytes())


def test_audio_is_mixed_in_and_the_film_keeps_its_length():
    maze, options = mr.generate(size=6, seed=1), {"duration": 6, **SMALL_FILM}
    for seconds in 2, 9:
        hum(name := "-my [take]; 1.wav", seconds)
        (output,) = mr.gif(maze, audio=name, **options).save("film.mp4").outputs
        left = heard("film.mp4")[0]
        assert len(left) / RATE == pytest.approx(6, abs=0.05) and pitch(left[:RATE]) == 90
        assert abs(between(left, 5.9, 6)).max() < 0.03
        assert (between(left, 3, 4).std() > 0.1) == bool(output.notes) == (seconds > 6)
    mr.gif(maze, audio=name, sound=True, **options).save("both.webm")
    spectrum = abs(np.fft.rfft(between(heard("both.webm")[0], 1, 2)))
    assert spectrum.argmax() == 90 and spectrum[180:].max() > spectrum[90] / 100


def test_a_budget_counts_the_sound():
    options = {"sound": True, "duration": 10, "max_size": "130kB", "resolution": "640x360"}
    (output,) = mr.gif(mr.generate(size=10, seed=1), **options).save("film.mp4").outputs
    assert output.bytes <= 130_000 and heard("film.mp4").std() > 0.03


def test_only_local_audio_goes_only_into_video(cli):
    hum("voice.wav", 1)
    Path("list.m3u8").write_text(
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nvoice.wav\n#EXT-X-ENDLIST\n"
    )
    Path("list.wav").write_text("ffconcat version 1.0\nfile voice.wav\n")
    for name in "list.m3u8", "list.wav":
        assert "holds no audio" in cli.refusal(f"video --size 3 --audio {name} -o film.mp4")
    assert "no file" in cli.refusal("video --size 3 --audio concat:voice.wav|voice.wav")
    assert "silent" in cli.refusal("gif --sound")
    assert "silent" in cli.refusal("gif --audio voice.wav -o film.webp")
    assert not Path("film.mp4").exists()


def made(name, arguments):
    subprocess.run([get_ffmpeg_exe(), *arguments.split(), name], capture_output=True, check=True)
    return name


def with_audio(name, **options):
    """The left channel of a film of 4 s, and the summary's notes."""
    clip = mr.gif(
        mr.generate(size=3, seed=1), "bfs", audio=name, duration=4, **SMALL_FILM, **options
    )
    (output,) = clip.save("film.mp4").outputs
    return heard("film.mp4")[0], output.notes


@pytest.mark.parametrize("sound", [False, True])
def test_the_default_track_is_the_one_that_plays(sound):
    tracks = "-f lavfi -i sine=60:d=4 -f lavfi -i sine=90:d=4 -map 0 -map 1 -filter:a volume=6"
    name = made("two.mkv", f"{tracks} -ac:0 2 -disposition:a:0 0 -disposition:a:1 default")
    assert pitch(between(with_audio(name, sound=sound)[0], 1, 2)) == 90


@pytest.mark.parametrize("suffix", ["avi", "mts", "mov", "wmv", "mpg"])
@pytest.mark.parametrize("seconds", [3, 6])
def test_the_audio_of_a_video_is_taken(suffix, seconds):
    left, notes = with_audio(made(f"a.{suffix}", f"{PICTURE} -f lavfi -i sine=300:d={seconds}"))
    assert pitch(between(left, 0.5, 1.5)) == 300 and bool(notes) == (seconds > 4)


@pytest.mark.parametrize("suffix", ["mkv", "mp4", "mts", "ts"])
def test_sound_that_starts_late_stays_in_its_place(suffix):
    late = f"{PICTURE} -itsoffset 1.5 -f lavfi -i sine=300"
    assert with_audio(made(f"long.{suffix}", f"{late}:d=3"))[1]  # the note that it is cut
    left, notes = with_audio(made(f"a.{suffix}", f"{late}:d=2"))
    assert not notes
    assert between(left, 0, 1.4).std() < 0.001 and between(left, 1.6, 3.4).std() > 0.05


def test_a_gap_in_the_timestamps_is_silence():
    gap = r"-af asetpts=PTS+gte(T\,1)/TB -c:a pcm_s16le"
    left, _ = with_audio(made("a.mkv", f"-f lavfi -i sine=300:d=2 {gap}"))
    loud = [between(left, second + 0.2, second + 0.8).std() > 0.05 for second in range(4)]
    assert loud == [True, False, True, False]


@pytest.mark.parametrize("layout", ["mono", "stereo", "quad", "5.1"])
def test_channels_are_mixed_to_stereo_at_their_own_level(layout):
    name = made("a.wav", f"-f lavfi -i aevalsrc=0.9*sin(600*PI*t):c={layout}:d=3 -c:a pcm_f32le")
    tone = between(with_audio(name)[0], 1, 2)
    level = 0.9 / 2**0.5 if layout == "mono" else 0.9  # one channel shares its power between two
    assert tone.std() * 2**0.5 == pytest.approx(level, abs=0.03)
