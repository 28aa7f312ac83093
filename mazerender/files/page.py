"""One HTML page that holds the video, its words, its chapters and the results."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from string import Template

from mazerender.files.encoding import Encoding
from mazerender.files.markup import Markup, table_html
from mazerender.files.svg_text import Lettering
from mazerender.files.templates import page_look, read_template
from mazerender.files.video import write_mp4
from mazerender.frames.film import Film
from mazerender.frames.passages import TextPassage

_BYTES_AT_ONCE = 3 * 2**18  # a multiple of three, so that the pieces of base64 join up


def write_page(encoding: Encoding) -> None:
    """Write the film as an MP4, and then a page with that video embedded in it as base64."""
    film = encoding.film
    video_path = encoding.path.with_name("video.mp4")
    write_mp4(encoding._replace(path=video_path))
    values = _template_values(encoding)
    markup = Markup(film.palette, Lettering(film.typesetter))
    # The video and the words are written in pieces, so that they are never in memory as a whole.
    before_video, after_video = read_template("page.html").split("$video")
    before_words, after_words = after_video.split("$words")
    with encoding.path.open("w", encoding="utf-8", newline="\n") as page:
        page.write(Template(before_video).substitute(values))
        with video_path.open("rb") as video:
            while piece := video.read(_BYTES_AT_ONCE):
                page.write(b64encode(piece).decode())
        page.write(Template(before_words).substitute(values))
        page.writelines(_words_by_scene(film, markup))
        page.write(Template(after_words).substitute(values, letters=markup.lettering.definitions()))


def _template_values(encoding: Encoding) -> dict[str, object]:
    film = encoding.film
    width, height = film.size
    return {
        **page_look(film.palette, film.language),
        "title": escape(_title(film)),
        "width": width,
        "height": height,
        "orientation": "wide" if width > height else "upright",
        "fps": float(film.timeline.fps),
        "frames": film.timeline.frames,
        "loop": " loop" if encoding.plays == 0 else "",
        "sound": escape(film.language("page.sound")) if encoding.soundtrack else "",
        "chapters": "\n".join(_chapter_items(film)),
        "tables": "\n".join(table_html(table) for table in encoding.tables),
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


def _words_by_scene(film: Film, markup: Markup) -> Iterator[str]:
    """Yield each scene as JavaScript: its first frame, and how each part of its words changes."""
    for frames, parts in film.passages():
        yield f"{{ first: {frames.start}, parts: [\n"
        for passages_by_frame in parts:
            yield "[\n"
            yield from _changes(passages_by_frame, frames.start, markup)
            yield "],\n"
        yield "] },\n"


def _changes(
    by_frame: Iterable[Sequence[TextPassage]], frame: int, markup: Markup
) -> Iterator[str]:
    """Yield the frame and the HTML for each change of some words, which begin at `frame`."""
    for passages, equal_frames in groupby(by_frame):
        # A user's "<" is escaped in the HTML already, so nothing in it can end the script.
        yield f"[{frame},{json.dumps(markup.of(passages), ensure_ascii=False)}],\n"
        frame += len(list(equal_frames))
