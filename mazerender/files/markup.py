"""Passages as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from mazerender.files.svg import svg_element
from mazerender.files.svg_text import Lettering
from mazerender.frames.palette import Palette
from mazerender.frames.passages import (
    Cutout,
    Details,
    Heading,
    Legend,
    ListedLine,
    Pseudocode,
    Sentence,
    Swatch,
    TextPassage,
    TextTable,
)
from mazerender.frames.shapes import Box
from mazerender.frames.vectors import as_vector


class Markup:
    """It writes passages as HTML. The page must hold its `lettering`'s definitions."""

    def __init__(self, palette: Palette, lettering: Lettering) -> None:
        self._palette = palette
        self.lettering = lettering

    def of(self, passages: Iterable[TextPassage], picture_id: str = "") -> str:
        """Return the passages' HTML. A cutout shows a part of the SVG group `picture_id`.

        A film has no such group, since all of its picture is in the video.
        """
        return "".join(self._element(passage, picture_id) for passage in passages)

    def _element(self, passage: TextPassage, picture_id: str) -> str:
        match passage:
            case Heading():
                return f"<h2>{escape(passage.text)}</h2>"
            case Sentence():
                return f'<p class="sentence">{escape(passage.text)}</p>'
            case Details():
                return _details(passage)
            case TextTable():
                return table_html(passage)
            case Pseudocode():
                return f'<ol class="code">{"".join(map(_code_line, passage.lines))}</ol>'
            case Legend():
                return f'<ul class="legend">{"".join(map(self._swatch, passage.swatches))}</ul>'
            case Cutout():
                return _cutout(passage.box, picture_id) if picture_id else ""

    def _swatch(self, swatch: Swatch) -> str:
        vectors = map(as_vector, swatch.shapes)
        shapes = "".join(svg_element(vector, self._palette, self.lettering) for vector in vectors)
        return f"<li>{picture(swatch.box, shapes)}{escape(swatch.label)}</li>"


def picture(box: Box, shapes: str) -> str:
    """Return an SVG that shows this box of the shapes. Screen readers get the passages instead."""
    x, y, width, height = box
    size = f'width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    return f'<svg {size} aria-hidden="true">{shapes}</svg>'


def _cutout(box: Box, picture_id: str) -> str:
    # The inner SVG hides what lies outside the box, even if the outer one is given more room.
    part = picture(box, f'<use href="#{picture_id}"/>')
    return picture(Box(0, 0, *box.extent), part)


def table_html(table: TextTable) -> str:
    caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
    headings = "".join(_heading_cell(heading) for heading in table.headings)
    head = f"<thead><tr>{headings}</tr></thead>" if headings else ""
    rows = [
        _row(row, table.headings, is_marked=index == table.marked_row)
        for index, row in enumerate(table.rows)
    ]
    body = f"<tbody>{''.join(rows)}</tbody>"
    kind = "unseen" if table.is_only_spoken else "card"
    return f'<div class="{kind}"><table>{caption}{head}{body}</table></div>'


def _heading_cell(heading: str) -> str:
    return f'<th scope="col">{escape(heading)}</th>' if heading else "<td></td>"


def _row(row: Sequence[str], headings: Sequence[str], is_marked: bool) -> str:
    """Return a row whose cells carry any headings, which a phone can show beside them."""
    name, *values = row
    cells = ""
    for column, value in enumerate(values, start=1):
        label = f' data-label="{escape(headings[column])}"' if headings else ""
        cells += f"<td{label}>{escape(value)}</td>"
    opening = '<tr class="marked">' if is_marked else "<tr>"
    return f'{opening}<th scope="row">{escape(name)}</th>{cells}</tr>'


def _details(details: Details) -> str:
    name = f"<b>{escape(details.name)}</b> " if details.name else ""
    facts = escape(" · ".join(fact for fact in details.facts if fact))
    return f'<p class="details">{name}{facts}</p>' if name or facts else ""


def _code_line(line: ListedLine) -> str:
    text = f"<mark>{escape(line.text)}</mark>" if line.is_lit else escape(line.text)
    return f'<li style="margin-left: {line.indent}em">{text}</li>'
