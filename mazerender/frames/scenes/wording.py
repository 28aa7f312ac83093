"""From an act to its panels and sidebar: what is said about each kind of record."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from mazerender import words
from mazerender.frames.mazes.chasing import ChasePlayback
from mazerender.frames.mazes.generating import CarvingPlayback
from mazerender.frames.mazes.labels import Labels
from mazerender.frames.mazes.playback import Playback
from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scenes.chart import Series
from mazerender.frames.scenes.close_up import Counter, Sidebar
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.style import Style
from mazerender.timeline.cast import Act
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Run, Study

Clock = Callable[[int, int], Moment]
"""From a record's number of steps and a frame to the moment that is shown."""


def heading(act: Act, mazes: int = 1) -> str:
    """What stands above an act that has no title."""
    kind = act.segment.kind
    if kind == "generation" and act.studies[1:]:
        return f"{words.spelled(len(act.studies))} ways to make a maze"
    if kind in ("race", "close-up"):
        solvers = len(act.runs[0] if kind == "race" else act.rivals)
        searches = f"{words.spelled(solvers)} search{'es' * (solvers > 1)}"
        return f"{searches}, {words.spelled(mazes).lower()} maze{'s' * (mazes > 1)}"
    return {"generation": "Making the maze", "chase": "The chase"}.get(kind, "Scoreboard")


def facts(act: Act) -> list[str]:
    """What holds for all of the act's mazes."""
    first, *others = (study.facts for study in act.studies)
    return [fact for fact in first if all(fact in facts for facts in others)]


def _moments(clock: Clock, playback: Playback) -> Callable[[int], Moment]:
    return lru_cache(1)(partial(clock, playback.steps))  # a panel asks several times a frame


def panels(style: Style, act: Act, clock: Clock) -> list[Panel]:
    if act.chase:
        playback = ChasePlayback(act.studies[0].maze, act.chase, style.palette)
        return [Panel(playback, _moments(clock, playback), "Hunted by A*", "")]
    if act.segment.kind == "generation":
        return [_carving_panel(style, study, clock) for study in act.studies]
    return [_search_panel(style, run, act.segment.labels, clock) for run in act.runs[0]]


def _carving_panel(style: Style, study: Study, clock: Clock) -> Panel:
    playback = CarvingPlayback(study, style.palette, style.glow)
    return Panel(
        playback, _moments(clock, playback), study.title, playback.generator.algorithm.rule
    )


def _search_panel(style: Style, run: Run, labelled: bool, clock: Clock) -> Panel:
    labels = Labels(run.search, style.typesetter, style.palette["text"]) if labelled else None
    playback, warns = (
        SearchPlayback(run, style.palette, style.glow, labels),
        run.search.may_overestimate,
    )
    note = "can overestimate" if warns else labels.meaning if labels else _rule(run)
    return Panel(
        playback, _moments(clock, playback), run.title, note, warns, pinned=warns or labelled
    )


def _rule(run: Run) -> str:
    g, h = run.search.weights
    if (g, h) == (1, 1) or not (g or h):
        return run.entry.algorithm.rule
    terms = [f"{w:g}{name}" if w != 1 else name for w, name in ((g, "g"), (h, "h")) if w]
    return f"lowest {' + '.join(terms)}"


def sidebar(act: Act, panel: Panel) -> Sidebar:
    playback = panel.playback
    if isinstance(playback, SearchPlayback):
        return _search_sidebar(act, playback)
    if isinstance(playback, CarvingPlayback):
        return _carving_sidebar(playback)
    assert isinstance(playback, ChasePlayback)
    chase = playback.chase
    idea = (
        f"{words.spelled(len(chase.enemies))} {'enemies' if chase.enemies[1:] else 'enemy'} at "
        f"{chase.speed:.0%} of the hero’s speed, planning afresh with A* at every move. "
        "The hero takes detours to stay clear."
    )
    nearest = [min(len(plan) - 1 for plan in plans) for plans in chase.plans]
    counters = [
        Counter("move", lambda now: f"{now.step:,}"),
        Counter("nearest enemy", lambda now: f"{nearest[now.step]:,}"),
    ]
    return Sidebar(idea, counters, Series("moves to the nearest enemy", np.array(nearest), "enemy"))


def _search_sidebar(act: Act, playback: SearchPlayback) -> Sidebar:
    run, search = playback.run, playback.search
    counters = [
        Counter(playback.unit, lambda now: f"{now.step:,}"),
        Counter("frontier", lambda now: f"{search.frontier_sizes[now.step]:,}"),
    ]
    remarks = []
    if run.entry.given.keys() & {"g", "h"}:
        remarks.append(f"Here: {_rule(run)}.")
    if search.from_goal is not None:
        remarks.append("A second front starts at the goal.")
    if run.entry.given.get("jump"):
        remarks.append("It jumps along straight lines, and stops only where a route may turn.")
    if playback.labels:
        remarks.append(f"{playback.labels.meaning.capitalize()}.")
    series = Series("frontier by step", search.frontier_sizes, "frontier")
    return Sidebar(run.entry.algorithm.idea, counters, series, " ".join(remarks), act.rivals, run)


def _carving_sidebar(playback: CarvingPlayback) -> Sidebar:
    carving, settings, algorithm = (
        playback.carving,
        playback.generator.settings,
        playback.generator.algorithm,
    )
    name = "walls up" if carving.starts_open else "walls down"
    walls = carving.walls_changed()
    counters = [
        Counter("steps", lambda now: f"{now.step:,}"),
        Counter(name, lambda now: f"{walls[now.step]:,}"),
    ]
    series = Series(f"{name} by step", walls, "bar")
    if algorithm.active:
        series = Series(f"{algorithm.active} by step", carving.active_counts(), "active")
    remarks = []
    if settings["loops"]:
        remarks.append(f"Then {settings['loops']:.0%} of the remaining walls open, to make loops.")
    if carving.tries > 1:
        remarks.append(f"This is try {carving.tries}, the first with a route.")
    return Sidebar(algorithm.idea, counters, series, " ".join(remarks))
