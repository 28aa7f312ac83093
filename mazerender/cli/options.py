"""Every option, declared once. Values are checked where the API checks them."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

_FLAG: dict[str, Any] = {"is_flag": True}


def _seconds(text: str) -> float:
    minutes, _, seconds = text.rpartition(":")
    try:
        return 60 * int(minutes or 0) + float(seconds)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a length such as 90 or 1:30") from None


def _value(metavar: str, kind: Callable[[str], Any] = str) -> dict[str, Any]:
    return {"metavar": metavar, "type": kind}


_OPTIONS: dict[str, tuple[dict[str, Any], str]] = {
    "algos": (
        _value("LIST"),
        "all, or astar, best-first, bfs, dfs, dijkstra, with settings as in astar:h=2; "
        "or your own, as mine.py:search or run.jsonl.",
    ),
    "generator": (
        _value("LIST"),
        "One maze for each, with settings as in random:chance=0.4. See `mazerender list`.",
    ),
    "size": (_value("COLSxROWS"), "The maze's size; 20 means 20x20.  [default: 36x24]"),
    "seed": (_value("N", int), "Makes the same maze again.  [default: drawn afresh]"),
    "shape": (_value("NAME"), "square, hex or circle.  [default: square]"),
    "mask": (_value("FILE"), "A picture that gives the maze's outline."),
    "maze": (_value("FILE"), "Your own maze: text, a sheet, a picture, a .map or JSON."),
    "wall": (_value("LIST"), "The numbers or characters that are walls in your maze, as in 0,4."),
    "scenario": (_value("FILE[:N]"), "Problem N of a Moving AI scenario; without N, the longest."),
    "start": (
        _value("X,Y"),
        "Column and row, from 0; or a mark of your maze.  [default: top left]",
    ),
    "goal": (_value("X,Y"), "As --start.  [default: bottom right]"),
    "terrain": (_FLAG, "Add regions that cost more to cross."),
    "diagonal": (_FLAG, "Allow eight-way moves that cut no corner."),
    "enemies": (_value("N", int), "How many hunt the hero.  [default: 5]"),
    "enemy-speed": (_value("SHARE", float), "Their speed; the hero's is 1.  [default: 0.8]"),
    "time-limit": (_value("MOVES", int), "The hero's time.  [default: 4 x the route + 40]"),
    "layout": (
        _value("NAME"),
        "tour, race, sequence or generation; a still takes race or generation.",
    ),
    "duration": (_value("SECONDS", _seconds), "The whole length, holds included; also as 1:30."),
    "steps-per-frame": (_value("N", float), "A fixed pace instead; 1 shows every step."),
    "fps": (_value("N", float), "Frames a second."),
    "loop": (_value("N", int), "How many times to play; 0 is for ever."),
    "max-size": (_value("SIZE"), "Stay under this, as in 5MB, giving up what hurts least."),
    "at": (_value("LIST"), "end, 50% or a step number; several make a filmstrip."),
    "bare": (_FLAG, "The maze alone, tightly cropped."),
    "transparent": (_FLAG, "Let the page show through."),
    "scale": (_value("N", float), "Draw it N times as large, for print."),
    "labels": (_FLAG, "Write in each cell the numbers that its solver goes by."),
    "resolution": (_value("WxH"), "Or 720p, 1080p, 4k, square or vertical."),
    "theme": (_value("NAME"), "dark, light, print, classic, or a .toml file."),
    "title": (_value("TEXT"), "The heading."),
    "caption": (_value("TEXT"), "A line under the picture."),
    "font": (_value("FILE"), "A font for scripts other than Latin, Greek and Cyrillic."),
    "output": (_value("FILE"), "The suffix picks the format.  [default: a new file in output/]"),
    "output-dir": (_value("FOLDER"), "Write under this folder, not the storyboard's own."),
    "allow-code": (_FLAG, "Run the Python solvers that the storyboard names."),
    "print": (_FLAG, "Show the demo's TOML, to edit and render."),
    "dry-run": (_FLAG, "Plan and report, but write nothing."),
    "json": (_FLAG, "Print the report as JSON."),
    "quiet": (_FLAG, "No progress and no summary."),
}
_SHORT = {"output": "-o", "output-dir": "-o", "quiet": "-q"}

MAZE = "generator size seed shape mask maze wall scenario start goal terrain diagonal"
PICTURE = "resolution theme title caption font"
FILM = f"duration steps-per-frame fps loop max-size {PICTURE}"
REPORT = "json quiet"
FILE = f"output dry-run {REPORT}"


def options(names: str, **defaults: str) -> Callable[[F], F]:
    """Give a command the named options, in that order."""

    def decorate(command: F) -> F:
        for name in reversed(names.split()):
            settings, meaning = _OPTIONS[name]
            if name in defaults:
                settings = settings | {"default": defaults[name], "show_default": True}
            spellings = filter(None, [_SHORT.get(name), f"--{name}"])
            command = click.option(*spellings, help=meaning, **settings)(command)
        return command

    return decorate


def flag_for(key: str) -> str:
    """The option that sets one of the API's arguments."""
    name = {"file": "maze"}.get(key, key).replace("_", "-")
    return f"--{name}" if name in _OPTIONS else key
