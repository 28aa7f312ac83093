"""GIF, WebP, APNG and numbered frames, as real decoders see them."""

from pathlib import Path

import numpy as np
import pytest
from oracles import animation, assert_plays_as, picture, video_frames
from samples import short_clip

import mazerender as mr


@pytest.mark.parametrize("suffix", ["webp", "apng"])
@pytest.mark.parametrize("fps", [25, 29.97])
def test_the_decoded_animation_is_the_drawn_one(suffix, fps):
    clip = short_clip(fps=fps)
    clip.save(f"race.{suffix}")
    assert_plays_as(f"race.{suffix}", clip)


def test_a_second_decoder_agrees_on_the_apng():
    clip = short_clip()
    clip.save("race.apng")
    assert np.array_equal(video_frames("race.apng")[-1], clip.frame(-1))


def test_numbered_frames_are_every_frame_and_never_mix_with_an_old_film():
    clip = short_clip(fps=10)
    clip.save("frames/%05d.png")
    assert sorted(path.name for path in Path("frames").iterdir()) == [
        f"{n:05}.png" for n in range(1, 21)
    ]
    for number, drawn in enumerate(clip.frames(), 1):
        assert np.array_equal(picture(f"frames/{number:05}.png").convert("RGB"), drawn)
    with pytest.raises(mr.InputError, match="would stay from a longer film"):
        short_clip(fps=5).save("frames/%05d.png")


@pytest.mark.parametrize(("plays", "in_gif"), [(None, 0), (0, 0), (1, None), (3, 2)])
def test_loop_counts_plays_in_every_format(plays, in_gif):
    clip = short_clip(loop=plays, fps=3)
    for suffix, stored in ("gif", in_gif), ("webp", plays or 0), ("apng", plays or 0):
        clip.save(f"race.{suffix}")
        assert picture(f"race.{suffix}").info.get("loop") == stored


@pytest.mark.parametrize("fps", [25, 30, 7])
def test_the_decoded_gif_is_the_drawn_one(fps):
    clip = mr.gif(mr.generate("random", size=9, seed=2), duration=2, fps=fps, resolution="483x271")
    clip.save("race.gif")
    assert_plays_as("race.gif", clip)


def test_the_default_gif_is_small_and_holds_its_end(cli):
    (gif,) = cli.report("gif --seed 213 -o race.gif")["outputs"]
    delays = [milliseconds for _, milliseconds in animation("race.gif")]
    assert gif["bytes"] == Path("race.gif").stat().st_size < 800_000
    assert sum(delays) == 16_000 and delays[-1] >= 1500 and min(delays) >= 20


def test_a_hold_longer_than_a_gif_delay_keeps_its_time():
    mr.gif(mr.generate(size=1), "bfs", duration=2000, fps=1, resolution="160x120").save("slow.gif")
    assert sum(milliseconds for _, milliseconds in animation("slow.gif")) == 2_000_000
