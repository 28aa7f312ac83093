"""One HTML page of slides, which steps with the arrow keys."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from mazerender.files.page import page_look
from mazerender.files.svg import elements
from mazerender.files.svg_text import Lettering
from mazerender.frames.drawing import Drawing

_TEMPLATE = Path(__file__).with_name("slide_page.html")


def write_slide_page(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    style = drawings[0].style
    lettering, slides = Lettering(style.typesetter), []
    for drawing in drawings:
        (width, height), text = drawing.size, escape(drawing.text)
        slides.append(
            f'<figure hidden><svg viewBox="0 0 {width} {height}" aria-hidden="true">'
            f"{''.join(elements(drawing, lettering))}</svg><figcaption>{text}</figcaption></figure>"
        )
    values = page_look(style.palette, style.language) | {
        "title": escape(notes["Title"]),
        "slides": "\n".join(slides),
        "letters": lettering.definitions(),
        "last": str(len(drawings) - 1),
    }
    path.write_bytes(Template(_TEMPLATE.read_text("utf-8")).substitute(values).encode())
