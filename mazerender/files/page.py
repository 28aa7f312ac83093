"""One HTML page that holds the video, its chapters and the results."""

from base64 import b64encode
from functools import partial
from html import escape
from pathlib import Path
from string import Template

from mazerender.files.encoding import Encoding, ResultTable
from mazerender.files.video import write_mp4
from mazerender.frames.palette import Palette
from mazerender.spec.language import Language

_TEMPLATE = Path(__file__).with_name("page.html")
_BYTES_AT_ONCE = 3 << 18  # a multiple of three, so that the pieces of base64 join up


def write_page(encoding: Encoding) -> None:
    film, timeline = encoding.film, encoding.film.timeline
    write_mp4(encoding._replace(path=(video := encoding.path.with_name("video.mp4"))))
    chapters = (
        f'<li><button type="button" data-frame="{span.start}">'
        f"<time>{chapter.timestamp}</time> "
        f"<span>{escape(chapter.title)}</span></button>"
        + "".join(f"<p>{escape(sentence)}</p>" for sentence in content.takeaway[:1])
        + "</li>"
        for span, chapter, content in zip(
            timeline.spans, timeline.chapters, film.contents, strict=True
        )
    )
    untitled = (
        timeline.chapters[0].title if len(timeline.spans) == 1 else film.language("page.title")
    )
    values = {
        **page_look(film.palette, film.language),
        "title": escape(film.title or untitled),
        "width": film.size[0],
        "height": film.size[1],
        "fps": float(timeline.fps),
        "frames": timeline.frames,
        "loop": " loop" if encoding.plays == 0 else "",
        "chapters": "\n".join(chapters),
        "tables": "\n".join(map(_table, encoding.tables)),
    }
    before, after = (
        Template(part).substitute(values) for part in _TEMPLATE.read_text("utf-8").split("$video")
    )
    with encoding.path.open("wb") as page, video.open("rb") as source:
        page.write(before.encode())
        page.writelines(map(b64encode, iter(partial(source.read, _BYTES_AT_ONCE), b"")))
        page.write(after.encode())


def page_look(palette: Palette, language: Language) -> dict[str, str]:
    """The colours and the words of a page's template."""
    inks = ("background", "panel", "text", "muted", "track", "good")
    keys = (key.removeprefix("page.") for key in language.phrases if key.startswith("page."))
    return {
        **{ink: f"#{palette.rgba[palette[ink], :3].tobytes().hex()}" for ink in inks},
        **{f"{key}_text": escape(language(f"page.{key}")) for key in keys},
        "language": escape(language.code),
    }


def _table(table: ResultTable) -> str:
    headings, *rows = ([escape(cell) for cell in row] for row in table.rows)
    head = "".join(f'<th scope="col">{cell}</th>' for cell in headings)
    body = ""
    for name, *cells in rows:
        labelled = zip(headings[1:], cells, strict=True)
        data = "".join(f'<td data-label="{label}">{cell}</td>' for label, cell in labelled)
        body += f'<tr><th scope="row">{name}</th>{data}</tr>'
    caption = escape(table.caption)
    return (
        f'<div class="results"><table>'
        f"<caption>{caption}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
