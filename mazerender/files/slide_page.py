"""One HTML page of slides, which steps with the arrow keys."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from mazerender.files.svg import elements
from mazerender.files.svg_text import Lettering
from mazerender.files.templates import page_look, read_template
from mazerender.frames.drawing import Drawing


def write_slide_page(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    style = drawings[0].style
    lettering = Lettering(style.typesetter)
    slides = [_figure(drawing, lettering) for drawing in drawings]
    page = Template(read_template("slide_page.html")).substitute(
        page_look(style.palette, style.language),
        title=escape(notes["Title"]),
        slides="\n".join(slides),
        letters=lettering.definitions(),
        last=len(drawings) - 1,
    )
    path.write_bytes(page.encode())


def _figure(drawing: Drawing, lettering: Lettering) -> str:
    width, height = drawing.size
    shapes = "".join(elements(drawing, lettering))
    return (
        f'<figure hidden><svg viewBox="0 0 {width} {height}" aria-hidden="true">{shapes}</svg>'
        f"<figcaption>{escape(drawing.text)}</figcaption></figure>"
    )
