"""One HTML page that holds the video, its chapters and the results."""

from base64 import b64encode
from functools import partial
from html import escape
from pathlib import Path
from string import Template

from mazerender import words
from mazerender.files.task import ResultTable, Task
from mazerender.files.video import write_mp4

_TEMPLATE = Path(__file__).with_name("page.html")
_BYTES_AT_ONCE = 3 << 18  # a multiple of three, so that the pieces of base64 join up


def write_page(task: Task) -> None:
    reel, film = task.reel, task.reel.film
    write_mp4(task._replace(path=(video := task.path.with_name("video.mp4"))))
    chapters = (
        f'<li><button type="button" data-frame="{shot.start}">'
        f"<time>{words.timestamp(chapter.start)}</time> "
        f"<span>{escape(chapter.title)}</span></button></li>"
        for shot, chapter in zip(film.shots, film.chapters, strict=True)
    )
    untitled = film.chapters[0].title if len(film.shots) == 1 else "Mazes and searches"
    inks = ("background", "panel", "text", "muted", "track", "good")
    values = {
        **{ink: f"#{reel.palette.rgba[reel.palette[ink], :3].tobytes().hex()}" for ink in inks},
        "title": escape(reel.title or untitled),
        "width": reel.size[0],
        "height": reel.size[1],
        "fps": float(film.fps),
        "frames": film.frames,
        "loop": " loop" * (task.plays == 0),
        "chapters": "\n".join(chapters),
        "tables": "\n".join(map(_table, task.tables)),
    }
    before, after = (
        Template(part).substitute(values) for part in _TEMPLATE.read_text("utf-8").split("$video")
    )
    with task.path.open("wb") as page, video.open("rb") as source:
        page.write(before.encode())
        page.writelines(map(b64encode, iter(partial(source.read, _BYTES_AT_ONCE), b"")))
        page.write(after.encode())


def _table(table: ResultTable) -> str:
    headings, *rows = ([escape(cell) for cell in row] for row in table.rows)
    head = "".join(f'<th scope="col">{cell}</th>' for cell in headings)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    caption = escape(table.caption)
    return (
        f'<div class="results" tabindex="0" role="region" aria-label="{caption}"><table>'
        f"<caption>{caption}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
