"""One HTML page that holds the video, its chapters and the results."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from string import Template

from mazerender.files.encoding import Encoding, ResultTable
from mazerender.files.templates import page_look, read_template
from mazerender.files.video import write_mp4
from mazerender.frames.film import Film

_BYTES_AT_ONCE = 3 * 2**18  # a multiple of three, so that the pieces of base64 join up


def write_page(encoding: Encoding) -> None:
    """Write the film as an MP4, and then a page with that video embedded in it as base64."""
    video_path = encoding.path.with_name("video.mp4")
    write_mp4(encoding._replace(path=video_path))
    values = _template_values(encoding)
    # The video is copied in pieces, so that it is never in memory as a whole.
    before_video, after_video = read_template("page.html").split("$video")
    with encoding.path.open("wb") as page, video_path.open("rb") as video:
        page.write(Template(before_video).substitute(values).encode())
        while piece := video.read(_BYTES_AT_ONCE):
            page.write(b64encode(piece))
        page.write(Template(after_video).substitute(values).encode())


def _template_values(encoding: Encoding) -> dict[str, object]:
    film = encoding.film
    width, height = film.size
    return {
        **page_look(film.palette, film.language),
        "title": escape(_title(film)),
        "width": width,
        "height": height,
        "fps": float(film.timeline.fps),
        "frames": film.timeline.frames,
        "loop": " loop" if encoding.plays == 0 else "",
        "chapters": "\n".join(_chapter_items(film)),
        "tables": "\n".join(_table(table) for table in encoding.tables),
    }


def _title(film: Film) -> str:
    """Return the film's title, or else that of its only chapter, or else a general one."""
    if film.title:
        return film.title
    chapters = film.timeline.chapters
    return chapters[0].title if len(chapters) == 1 else film.language("page.title")


def _chapter_items(film: Film) -> Iterator[str]:
    """Yield a list item for each chapter: a button that leads to it, and its closing sentence."""
    timeline = film.timeline
    for span, chapter, content in zip(
        timeline.spans, timeline.chapters, film.contents, strict=True
    ):
        label = f"<time>{chapter.timestamp}</time> <span>{escape(chapter.title)}</span>"
        button = f'<button type="button" data-frame="{span.start}">{label}</button>'
        takeaway = () if "sentences" in film.hidden else content.script.takeaway
        text = content.script.caption or (takeaway[0] if takeaway else "")
        sentence = f"<p>{escape(text)}</p>" if text else ""
        yield f"<li>{button}{sentence}</li>"


def _table(table: ResultTable) -> str:
    headings, *rows = table.rows
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join(_table_row(headings, row) for row in rows)
    return (
        f'<div class="results"><table><caption>{escape(table.caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _table_row(headings: list[str], row: list[str]) -> str:
    """Return a row whose cells carry their headings, which a phone shows beside them."""
    name, *values = row
    cells = "".join(
        f'<td data-label="{escape(heading)}">{escape(value)}</td>'
        for heading, value in zip(headings[1:], values, strict=True)
    )
    return f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>'
