"""One HTML page of slides, which steps with the arrow keys."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from mazerender.files.markup import Markup, picture
from mazerender.files.svg import elements
from mazerender.files.svg_text import Lettering
from mazerender.files.templates import page_look, read_template
from mazerender.frames.drawing import Drawing
from mazerender.frames.passages import Cutout
from mazerender.frames.shapes import Box


def write_slide_page(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    style = drawings[0].style
    markup = Markup(style.palette, Lettering(style.typesetter))
    numbers = _slide_numbers(drawings)
    slides = [
        _slide(drawing, number, f"picture{index}", markup)
        for index, (drawing, number) in enumerate(zip(drawings, numbers, strict=True))
    ]
    page = Template(read_template("slide_page.html")).substitute(
        page_look(style.palette, style.language),
        title=escape(notes["Title"]),
        slides="\n".join(slides),
        letters=markup.lettering.definitions(),
        last=len(drawings) - 1,
    )
    path.write_bytes(page.encode())


def _slide_numbers(drawings: Sequence[Drawing]) -> list[int]:
    """Return the number by which each slide is found.

    The slides of one example go by their steps, even if only some are on the page. Those of several
    examples are counted through, from 0.
    """
    is_one_example = all(drawing.scene is drawings[0].scene for drawing in drawings)
    if is_one_example:
        return [drawing.frame for drawing in drawings]
    return list(range(len(drawings)))


def _slide(drawing: Drawing, number: int, picture_id: str, markup: Markup) -> str:
    """Return a slide twice: as one picture for a wide screen, and as text for all others."""
    shapes = "".join(elements(drawing, markup.lettering))
    passages = drawing.scene.passages_in(drawing.frame)
    if not any(isinstance(passage, Cutout) for passage in passages):
        # A worksheet is a sheet of paper on any screen, and a screen reader gets its own text.
        width, height = drawing.size
        paper = f'<svg class="paper" viewBox="0 0 {width} {height}">{shapes}</svg>'
        return f'<section data-number="{number}">{paper}</section>'
    whole = picture(Box(0, 0, *drawing.size), f'<g id="{picture_id}">{shapes}</g>')
    words = f'<div class="words">{markup.of(passages, picture_id)}</div>'
    return f'<section data-number="{number}"><div class="whole">{whole}</div>{words}</section>'
