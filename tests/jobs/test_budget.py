"""A size budget is kept, at the least loss."""

import re
from pathlib import Path

import numpy as np
import pytest
from oracles import animation
from samples import SMALL_RACE, short_clip

import mazerender as mr


@pytest.mark.parametrize(
    ("suffix", "share"),
    [("gif", 0.8), ("mp4", 0.8), ("html", 0.8)]
    + [(suffix, 0.4) for suffix in ("gif", "webp", "apng", "mp4", "webm")],
)
def test_a_size_budget_is_kept_and_mostly_used(suffix, share):
    maze, options = (
        mr.generate("random", size=(18, 12), seed=5),
        {"duration": 3, "resolution": "800x450"},
    )
    plain = mr.gif(maze, **options).save(path := f"race.{suffix}").outputs[0]
    budget = int(plain.bytes * share)
    fitted = mr.gif(maze, max_size=budget, **options).save(path).outputs[0]
    assert 0.6 * budget < fitted.bytes == Path(path).stat().st_size <= budget
    assert fitted.gave_up and fitted.seconds == plain.seconds
    if suffix in ("gif", "webp", "apng"):
        decoded = animation(path)
        end = mr.gif(maze, duration=3, resolution=(fitted.width, fitted.height)).frame(-1)
        assert sum(milliseconds for _, milliseconds in decoded) == 3000
        assert np.array_equal(decoded[-1][0], end)


def test_a_budget_that_is_met_gives_nothing_up():
    short_clip().save("plain.gif")
    assert short_clip(max_size="5MB").save("roomy.gif").outputs[0].gave_up == []
    assert Path("plain.gif").read_bytes() == Path("roomy.gif").read_bytes()


def test_a_budget_too_small_names_one_that_works(cli):
    line = f"gif {SMALL_RACE} --duration 3 -o race.gif --max-size"
    enough = re.search(r"(\d+kB) would do", cli.refusal(line, "2kB"))[1]
    assert list(Path().iterdir()) == []
    assert "gave up: the glow of fresh cells" in cli(line, enough).err
