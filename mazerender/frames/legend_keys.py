"""The entries of a legend: a sample of a mark, and what it means."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.shapes import Form
from mazerender.frames.style import Style
from mazerender.maze.space import Space
from mazerender.trace.run import Run

Sample = Form | Literal["line", "street", "ramp", "cross", "arrow"]

# The dots of dear ground: one in each quarter, and two more for cells whose quarters hold numbers.
TERRAIN_DOTS = np.array([-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j, 0.7 - 1j, 1.3 - 1j]) * 0.25

# The names of the entries, in the order in which a legend lists them.
ORDER = (
    *("start", "hero", "goal", "current", "head", "enemy", "plan", "frontier", "active", "sets"),
    *("one_way", "latest"),
    *("explored", "done", "tracks", "from_goal", "read", "earlier", "dropped", "again", "reopened"),
    *("scanned", "cost", "reached_by", "route", "shortest", "cheapest", "slip", "better", "fault"),
)


class LegendKey(NamedTuple):
    form: Sample
    inks: tuple[int, ...]
    label: str
    short: str  # the label where room is short
    rank: int  # its place in `ORDER`
    dots: int = 0  # of terrain
    at_end: bool = False  # whether it appears only once a record has finished


def merged(keys: Iterable[LegendKey]) -> list[LegendKey]:
    """Return the keys in the legend's order, with those that differ only in words joined.

    A joined key has all of their labels, with " / " between them.
    """
    by_sample: dict[LegendKey, list[LegendKey]] = {}
    for key in dict.fromkeys(keys):  # without repeats
        sample = key._replace(label="", short="")
        by_sample.setdefault(sample, []).append(key)
    joined = []
    for sample, keys_of_sample in by_sample.items():
        label = " / ".join(key.label for key in keys_of_sample)
        short = " / ".join(key.short for key in keys_of_sample)
        joined.append(sample._replace(label=label, short=short))
    return sorted(joined, key=lambda key: key.rank)


def legend_key(
    style: Style, form: Sample, inks: str | Array, name: str, phrase: str = "", **values: str
) -> LegendKey:
    """Return the legend's key of this name. `inks` is a colour's name, or a ramp of indices.

    Its words are the language's `phrase`, or else "legend.NAME", with `values` filled in.
    """
    indices = [style.palette[inks]] if isinstance(inks, str) else inks.tolist()
    wordings = style.language.forms(phrase or f"legend.{name}", **values)
    longest, shortest = wordings[0], wordings[-1]
    position = ORDER.index(name)
    return LegendKey(form, tuple(indices), longest, shortest, position)


def keys_of_ends(style: Style) -> list[LegendKey]:
    """Return the keys of the start and the goal."""
    start = legend_key(style, "disc", inks="start", name="start")
    goal = legend_key(style, "diamond", inks="goal", name="goal")
    return [start, goal]


def key_of_shades(style: Style, name: str) -> LegendKey:
    """Return a key that shows some of the shades of explored cells."""
    return legend_key(style, "ramp", style.palette.explored[1::3], name)


def keys_of_routes(style: Style, run: Run) -> list[LegendKey]:
    """Return the keys of what a finished search shows: its route, a fault, and a better way."""
    keys = []
    if run.drawn_route is not None:
        keys.append(legend_key(style, "line", inks="route", name="route"))
    if run.account.misstep:
        keys.append(legend_key(style, "cross", inks="enemy", name="fault"))
    if run.better_way is not None:
        keys.append(legend_key(style, "ring", inks="enemy", name="slip"))  # the colour of danger
        keys.append(legend_key(style, "line", inks="good", name="better"))
    return at_end(keys)


def key_of_best_route(style: Style, space: Space) -> LegendKey:
    name = "cheapest" if space.has_costs else "shortest"
    return legend_key(style, "line", inks="route", name=name)


def at_end(keys: list[LegendKey]) -> list[LegendKey]:
    """Mark keys as those of things that appear once a record has finished."""
    return [key._replace(at_end=True) for key in keys]
