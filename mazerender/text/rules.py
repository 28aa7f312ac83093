"""How a solver works, in words: its pseudocode, and the rules that fix a worksheet's answer."""

from typing import NamedTuple

import numpy as np

from mazerender.maze.space import Order, Space
from mazerender.spec.language import Language
from mazerender.text.results import edge_cost_text
from mazerender.text.steps import MOST_PLACES, CodePart, decimal_places, measure_names
from mazerender.trace.worked import Worked, ties

_MOST_EDGES_A_NODE = 2
_ARROWS = {"e": "→", "s": "↓", "w": "←", "n": "↑"}


def taking_rule(language: Language, worked: Worked) -> list[str]:
    """Say which cell is taken from the frontier first, in wordings from long to short."""
    if worked.structure != "priority":
        return language.forms(f"frontier.{worked.structure}_rule")
    return _lowest_first(language, worked)


class CodeLine(NamedTuple):
    part: CodePart
    indent: int
    text: str


def pseudocode(language: Language, worked: Worked) -> list[CodeLine]:
    """Return the lines of the solver's loop, each with the part of a step that it performs."""
    structure = worked.structure
    order_phrase = "code.order_reversed" if structure == "stack" else "code.order"
    lines = [
        CodeLine("start", 0, language("code.loop")),
        CodeLine("take", 1, language(f"code.take_{structure}", measure=worked.measures[0])),
        CodeLine("goal", 1, language("code.goal")),
        CodeLine("add", 1, language(f"code.add_{_added_neighbours(worked)}")),
        CodeLine("add", 2, language(order_phrase, order=_neighbour_order(language, worked))),
    ]
    if structure == "beam":
        width = worked.run.entry.settings["width"]
        lines.append(CodeLine("limit", 1, language("code.drop", n=width)))
    if worked.run.search.rounds:  # it deepens: it starts again with a higher limit
        lines.append(CodeLine("limit", 0, language("code.restart")))
    return [*lines, CodeLine("back", 0, language("code.back"))]


def _added_neighbours(worked: Worked) -> str:
    """Return which neighbours a step adds, as the end of a phrase's key."""
    search = worked.run.search
    if search.rounds:  # it deepens, and adds those within the round's limit
        return "within"
    if worked.structure == "priority":
        return "or_reopen" if search.reopens else "cheaper"
    return "untaken" if worked.structure == "stack" else "new"


def rules(language: Language, worked: Worked) -> list[str]:
    """Return the rules that a student must follow to get the worksheet's answer."""
    space = worked.run.space
    goals = language.listed([space.name(goal) for goal in space.goals])
    start = space.name(space.start)
    order_phrase = "rules.preference" if worked.structure == "stack" else "rules.order"
    return [
        language("rules.ends", start=start, goal=goals, n=len(space.goals)),
        " ".join(_rules_of_moves(language, worked) + _rules_of_measures(language, worked)),
        *_list_of_edges(language, space),
        language("rules.take", rule=taking_rule(language, worked)[0]),
        language(order_phrase, order=_neighbour_order(language, worked)),
        *_rules_of_adding(language, worked),
        language("rules.goal"),
    ]


def _list_of_edges(language: Language, space: Space) -> list[str]:
    """List the edges of a graph that has too many for its picture to be beyond doubt."""
    if (space.description.edges or 0) <= _MOST_EDGES_A_NODE * space.count:
        return []
    edges = []
    (moves,) = space.moves_from(np.arange(space.count))
    for tail, head, cost in zip(*moves, strict=True):
        if space.is_symmetric and tail > head:  # it is listed the other way round
            continue
        parts = [space.name(tail), "–" if space.is_symmetric else "→", space.name(head)]
        if space.has_costs:
            parts.append(edge_cost_text(language, space, cost))
        edges.append("\N{NO-BREAK SPACE}".join(parts))
    return [language("rules.edges", edges="; ".join(edges))]


def _rules_of_moves(language: Language, worked: Worked) -> list[str]:
    """Return the sentences that say which moves there are, and what each costs."""
    space = worked.run.space
    sentences = [language("rules.diagonal")] if space.diagonal else []
    if space.subject == "graph" and not space.is_symmetric:
        sentences.append(language("rules.one_way"))
    if not space.weighted:
        sentences.append(language("rules.moves"))
    elif worked.measures == ("moves",):  # the solver ignores the costs
        sentences.append(language("rules.moves_only"))
    else:
        sentences.append(language("rules.costs" if space.has_costs else "rules.straight"))
        if space.diagonal:
            sentences.append(language("rules.diagonal_cost"))
    return sentences


def _rules_of_measures(language: Language, worked: Worked) -> list[str]:
    """Return the sentences that define g, h and f, for those that the solver uses."""
    sentences = []
    if "g" in worked.measures:
        g_weight, _ = worked.run.search.weights
        phrase = "rules.g" if g_weight == 1 else "rules.g_weighted"
        sentences.append(language(phrase, weight=language.decimal(g_weight, MOST_PLACES)))
    if "h" in worked.measures:
        sentences += _rules_of_the_estimate(language, worked)
    if "f" in worked.measures:
        sentences.append(language("rules.sum"))
    return sentences


def _rules_of_the_estimate(language: Language, worked: Worked) -> list[str]:
    """Return the sentences that give the formula for h, or say that h is printed if it has none."""
    if worked.formula_for_h is None:
        return _rules_of_given_estimates(language, worked)
    formula = language(f"rules.h_{worked.formula_for_h}")
    if worked.formula_for_h == "zero":
        return [language("rules.h", formula=formula)]
    space = worked.run.space
    _, h_weight = worked.run.search.weights
    # The formula gives a distance, which is scaled by the lowest cost of a move and h's weight.
    factor = language.decimal(space.lowest_cost * h_weight, MOST_PLACES)
    if factor != "1":
        formula = f"{factor} × ({formula})"
    sentences = [language("rules.h", formula=formula)]
    if len(space.goals) > 1:
        sentences.append(language("rules.h_nearest"))
    return sentences


def places_of_given_estimates(worked: Worked) -> int:
    """Return the decimals of a printed h: one more than the table's, so that ties stay true."""
    return decimal_places(worked) + 1


def _rules_of_given_estimates(language: Language, worked: Worked) -> list[str]:
    """Say that h is printed on the sheet, and give a margin for ties if it is rounded."""
    sentences = [language("rules.h", formula=language("rules.h_given"))]
    places = places_of_given_estimates(worked)
    is_exact = all(ties(h, round(h, places)) for h in worked.values["h"])
    if not is_exact:
        margin = language.decimal(5 / 10**places, places)  # 0.05 for two places
        sentences.append(language("rules.h_rounded", margin=margin))
    return sentences


def _rules_of_adding(language: Language, worked: Worked) -> list[str]:
    """Say what becomes of a cell that is reached again, and of the cells past a limit."""
    search = worked.run.search
    if search.rounds:  # it deepens; its frontier is a stack, but it has rules of its own
        measure = measure_names(language, worked)[0]
        return [
            language("rules.within", measure=measure),
            language("rules.next_round", measure=measure),
        ]
    if worked.structure == "beam":
        width = worked.run.entry.settings["width"]
        sorting_rule = _lowest_first(language, worked)[0]
        return [language("rules.again_queue"), language("rules.layers", n=width, rule=sorting_rule)]
    if worked.structure != "priority":  # a queue or a stack
        return [language(f"rules.again_{worked.structure}")]
    of_age = "rules.renews" if worked.renews else "rules.keeps_age"
    return [
        language("rules.replaces" if worked.run.tie == "name" else of_age),
        language("rules.reopens" if search.reopens else "rules.taken_once"),
    ]


def _lowest_first(language: Language, worked: Worked) -> list[str]:
    """Say that the lowest value is taken first, and how ties break, from long to short."""
    measure = worked.measures[0]
    tie = worked.run.tie
    if tie == "h" and measure != "f":  # h can only tell cells apart when they are ranked by f
        tie = "oldest"
    return language.forms(f"frontier.tie_{tie}", measure=measure)


def _neighbour_order(language: Language, worked: Worked) -> str:
    """List the directions of the neighbours, the preferred one first."""
    # A stack takes first what it adds last, so it adds the preferred neighbour last.
    order = Order(worked.run.entry.settings["order"], for_stack=worked.structure == "stack")
    compass_points = worked.run.space.compass_order(order)
    if not compass_points:  # a graph has no directions
        return language("search.by_name")
    if all(point in _ARROWS for point in compass_points):  # the font has no slanted arrows
        return " ".join(_ARROWS[point] for point in compass_points)
    return " ".join(language(f"compass.{point}") for point in compass_points)
