"""An option that does not apply is refused, with the reason."""

from pathlib import Path

import pytest

import mazerender as mr


@pytest.mark.parametrize("option", ["enemies=3", "steps_per_frame=2"])
def test_an_option_that_does_not_apply_is_refused_alike(cli, option):
    key, value = option.split("=")
    kind, command = ("race", "video") if key == "enemies" else ("race", "snapshot")
    Path("a.toml").write_text(
        f'version = 1\n[[mazes]]\n[[segments]]\nkind = "{kind}"\n{option}\n'
        '[[outputs]]\npath = "a.png"'
    )
    with pytest.raises(mr.InputError) as refusal:
        getattr(mr, command)(mr.generate(), **{key: int(value)})
    reason = refusal.value.reason
    assert f"--{key.replace('_', '-')}: {reason}" in cli.refusal(
        f"{command} --{key.replace('_', '-')} {value}"
    )
    if key == "enemies":  # a storyboard's film may use the pace that its still ignores
        assert f"segments[1].{key}: {reason}" in cli.refusal("render a.toml")


def test_the_refusal_of_a_bare_slide_is_good_english(cli):
    assert "--bare: explain draws whole pictures; leave it out" in cli.refusal("explain --bare")
