"""The built-in storyboards."""

from pathlib import Path

from mazerender import words
from mazerender.errors import InputError

_FOLDER = Path(__file__).with_name("demos")


def demos() -> dict[str, str]:
    """Each one's name, and what its first line says that it shows."""
    paths = sorted(_FOLDER.glob("*.toml"))
    return {p.stem: p.read_text("utf-8").partition("\n")[0].removeprefix("# ") for p in paths}


def demo_path(name: str) -> Path:
    if str(name).lower() not in demos():
        raise InputError(words.unknown("demo", name, demos()))
    return _FOLDER / f"{name.lower()}.toml"
