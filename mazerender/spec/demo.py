"""The built-in storyboards."""

from pathlib import Path

from mazerender import words
from mazerender.errors import InputError

_FOLDER = Path(__file__).with_name("demos")


def demos() -> dict[str, str]:
    """Return what each demo shows, by its name. The comment on its first line says that."""
    summaries = {}
    for path in sorted(_FOLDER.glob("*.toml")):
        first_line = path.read_text("utf-8").splitlines()[0]
        summaries[path.stem] = first_line.removeprefix("# ")
    return summaries


def demo_path(name: str) -> Path:
    if str(name).lower() not in demos():
        raise InputError(words.unknown("demo", name, demos()))
    return _FOLDER / f"{name.lower()}.toml"
