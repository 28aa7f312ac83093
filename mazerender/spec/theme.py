"""Themes: the built-in ones and a user's own are the same kind of TOML file."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from mazerender import words
from mazerender.errors import InputError
from mazerender.spec import defaults
from mazerender.spec.tables import Checked
from mazerender.spec.validation import is_toml_file, read_toml, validate

_FOLDER = Path(__file__).with_name("themes")

Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description='a colour like "#1d5fc4"')]
Ramp = Annotated[
    tuple[Colour, ...], Meta(min_length=1, max_length=8, description="a list of 1 to 8 colours")
]


class Theme(Checked, frozen=True):
    about: str
    background: Colour
    panel: Colour
    text: Colour
    muted: Colour
    good: Colour
    warning: Colour
    floor: Colour
    wall: Colour
    block: Colour
    terrain: Colour
    explored: Ramp
    second: Ramp
    glow: Colour
    frontier: Colour
    head: Colour
    trail: Colour
    route: Colour
    start: Colour
    goal: Colour
    enemy: Colour


def theme_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load_theme(name: str) -> Theme:
    """Load a built-in theme, or a TOML file whose missing colours come from its `base`."""
    # A built-in theme is read as a file that has nothing but that base.
    own_keys = read_toml(Path(name)) if is_toml_file(name) else {"base": name}
    base = str(own_keys.pop("base", defaults.THEME)).lower()
    if base not in theme_names():
        raise InputError(words.unknown("theme", base, theme_names()), "theme")
    try:
        base_keys = read_toml(_FOLDER / f"{base}.toml")
        return validate(base_keys | own_keys, Theme)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
