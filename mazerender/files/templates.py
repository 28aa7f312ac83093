"""What the HTML pages share: their opening, their colours and their words."""

from html import escape
from pathlib import Path

from mazerender.frames.palette import Palette
from mazerender.spec.language import Language

_FOLDER = Path(__file__).parent
_COLOUR_NAMES = ("background", "panel", "text", "muted", "track", "good", "waiting", "taken")


def read_template(name: str) -> str:
    """Return a page's template, with the opening that every page has."""
    return (_FOLDER / "opening.html").read_text("utf-8") + (_FOLDER / name).read_text("utf-8")


def page_look(palette: Palette, language: Language) -> dict[str, str]:
    """Return the colours and the words to fill a template with.

    Each colour goes by its name, and a phrase such as `page.title` becomes `title_text`.
    """
    values = {"language": escape(language.code)}
    for ink in _COLOUR_NAMES:
        values[ink] = palette.hex_of(palette[ink])
    for key in language.phrases:
        if key.startswith("page."):
            name = key.removeprefix("page.")
            values[f"{name}_text"] = escape(language(key))
    return values
