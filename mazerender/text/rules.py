"""How a solver works, in words: its pseudocode, and the rules that fix a worksheet's answer."""

import cmath

from mazerender.spec.language import Language
from mazerender.text.steps import MOST_PLACES, Part, cell_name, decimal_places, measure_names
from mazerender.trace.solvers.textbook import exits_in
from mazerender.trace.worked import Worked, ties

_COMPASS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"]
_ARROWS = {"e": "→", "s": "↓", "w": "←", "n": "↑"}


def taking_rule(language: Language, worked: Worked) -> list[str]:
    """What the frontier gives up first, from long to short."""
    if worked.structure != "priority":
        return language.forms(f"frontier.{worked.structure}_rule")
    return _lowest_first(language, worked)


def pseudocode(language: Language, worked: Worked) -> list[tuple[Part, int, str]]:
    """Each line with its part and its indent."""
    search, structure = worked.run.search, worked.structure
    if search.rounds:
        neighbours = "within"
    elif structure == "priority":
        neighbours = "or_reopen" if search.reopens else "cheaper"
    else:
        neighbours = "untaken" if structure == "stack" else "new"
    order = "code.order_reversed" if structure == "stack" else "code.order"
    lines: list[tuple[Part, int, str]] = [
        ("start", 0, language("code.loop")),
        ("take", 1, language(f"code.take_{structure}", measure=worked.measures[0])),
        ("goal", 1, language("code.goal")),
        ("add", 1, language(f"code.add_{neighbours}")),
        ("add", 2, language(order, order=_neighbour_order(language, worked))),
    ]
    if structure == "beam":
        lines.append(("limit", 1, language("code.drop", n=worked.run.entry.settings["width"])))
    if search.rounds:
        lines.append(("limit", 0, language("code.restart")))
    return [*lines, ("back", 0, language("code.back"))]


def rules(language: Language, worked: Worked) -> list[str]:
    """All that fixes the answer."""
    maze = worked.run.maze
    goals = language.listed([cell_name(maze.grid, goal) for goal in maze.goals])
    start = cell_name(maze.grid, maze.start)
    order = "rules.preference" if worked.structure == "stack" else "rules.order"
    return [
        language("rules.ends", start=start, goal=goals, n=len(maze.goals)),
        " ".join(_of_moves(language, worked) + _of_measures(language, worked)),
        language("rules.take", rule=taking_rule(language, worked)[0]),
        language(order, order=_neighbour_order(language, worked)),
        *_of_adding(language, worked),
        language("rules.goal"),
    ]


def _of_moves(language: Language, worked: Worked) -> list[str]:
    maze = worked.run.maze
    sentences = [language("rules.diagonal")] if maze.diagonal else []
    if worked.measures == ("moves",) or not maze.weighted:
        return [*sentences, language("rules.moves_only" if maze.weighted else "rules.moves")]
    sentences.append(language("rules.straight" if maze.costs is None else "rules.costs"))
    if maze.diagonal:
        sentences.append(language("rules.diagonal_cost"))
    return sentences


def _of_measures(language: Language, worked: Worked) -> list[str]:
    sentences = []
    if "g" in worked.measures:
        weight = worked.run.search.weights[0]
        phrase = "rules.g" if weight == 1 else "rules.g_weighted"
        sentences.append(language(phrase, weight=language.decimal(weight, MOST_PLACES)))
    if "h" in worked.measures:
        sentences += _of_the_estimate(language, worked)
    if "f" in worked.measures:
        sentences.append(language("rules.sum"))
    return sentences


def _of_the_estimate(language: Language, worked: Worked) -> list[str]:
    if not worked.has_formula_for_h:
        return _of_given_estimates(language, worked)
    maze, heuristic = worked.run.maze, worked.run.entry.settings["heuristic"]
    if heuristic == "auto" and maze.grid.is_square:
        heuristic = "octile" if maze.diagonal else "manhattan"
    formula = language(f"rules.h_{heuristic}")
    if heuristic == "zero":
        return [language("rules.h", formula=formula)]
    factor = language.decimal(maze.lowest_cost * worked.run.search.weights[1], MOST_PLACES)
    sentences = [
        language("rules.h", formula=formula if factor == "1" else f"{factor} × ({formula})")
    ]
    if len(maze.goals) > 1:
        sentences.append(language("rules.h_nearest"))
    return sentences


def places_of_given_estimates(worked: Worked) -> int:
    """One more than the table has, so that rounding can neither make a tie nor break one."""
    return decimal_places(worked) + 1


def _of_given_estimates(language: Language, worked: Worked) -> list[str]:
    sentences = [language("rules.h", formula=language("rules.h_given"))]
    places = places_of_given_estimates(worked)
    if not all(ties(h, round(h, places)) for h in worked.values["h"]):
        margin = language.decimal(5 / 10**places, places)
        sentences.append(language("rules.h_rounded", margin=margin))
    return sentences


def _of_adding(language: Language, worked: Worked) -> list[str]:
    """What becomes of a cell that is reached a second time, and of the cells past a limit."""
    search = worked.run.search
    if search.rounds:
        measure = measure_names(language, worked)[0]
        return [language(f"rules.{key}", measure=measure) for key in ("within", "next_round")]
    if worked.structure == "beam":
        width, order = worked.run.entry.settings["width"], _lowest_first(language, worked)[0]
        return [language("rules.again_queue"), language("rules.layers", n=width, rule=order)]
    if worked.structure != "priority":
        return [language(f"rules.again_{worked.structure}")]
    return [
        language("rules.renews" if worked.renews else "rules.keeps_age"),
        language("rules.reopens" if search.reopens else "rules.taken_once"),
    ]


def _lowest_first(language: Language, worked: Worked) -> list[str]:
    measure, tie = worked.measures[0], worked.run.entry.settings["tie"]
    if tie == "h" and measure != "f":
        tie = "oldest"
    return language.forms(f"frontier.tie_{tie}", measure=measure)


def _neighbour_order(language: Language, worked: Worked) -> str:
    """The favourite first, read off the middle cell of an open grid of the same kind."""
    maze, middle = worked.run.maze.opened(3, 3), 4
    stacked = worked.structure == "stack"
    points = []
    for offset, _ in exits_in(maze, worked.run.entry.settings["order"], stacked)[middle]:
        heading = maze.grid.centres[middle + offset] - maze.grid.centres[middle]
        points.append(_COMPASS[round(cmath.phase(heading) / (cmath.pi / 4))])
    if stacked:
        points.reverse()
    if all(point in _ARROWS for point in points):  # the font has no slanted arrows
        return " ".join(_ARROWS[point] for point in points)
    return " ".join(language(f"compass.{point}") for point in points)
