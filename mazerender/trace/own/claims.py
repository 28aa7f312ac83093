"""Checking a solver that returns only a length or a truth value."""

import math
from typing import NamedTuple

from mazerender.trace.account import Terms
from mazerender.trace.own.answers import Answer
from mazerender.trace.own.offers.offer import Offer

_SMALLEST_INFINITY = 999  # where there is no route, such a number means that


class Counting(NamedTuple):
    """How a solver counts a route's length."""

    cuts_corners: bool = False
    counts_start: bool = False  # so that its length is of cells, and not of moves
    unit: int = 1  # what a straight move counts; games have 10, and 14 for a diagonal


def truth_terms(offer: Offer, answer: Answer) -> Terms | None:
    """Check a truth value. Return None if it says that there is no route."""
    return Terms("truth", 1, 1 if offer.has_route() else None) if answer.is_true else None


def length_terms(offer: Offer, answer: Answer, counting: Counting) -> Terms | None:
    """Check a length. Return None if it says that there is no route."""
    of_start = offer.cost_of_start if counting.counts_start else 0
    usual_length = None
    for rule, best in offer.best_lengths(counting.cuts_corners):
        length = counting.unit * (best + of_start)
        usual_length = length if usual_length is None else usual_length
        for number in answer.numbers:
            if _agrees(number, length):
                return Terms(rule, number, number)
    if answer.says_no or not any(answer.numbers):  # 0 may stand for no route
        return None
    if usual_length is None and answer.numbers[0] >= _SMALLEST_INFINITY:
        return None
    return Terms("length", answer.numbers[0], usual_length)


def _agrees(number: float, length: float) -> bool:
    """Tell whether the number is the length, perhaps rounded to some decimals."""
    roundings = [round(length, decimals) for decimals in range(1, 6)]
    return number in roundings or math.isclose(number, length, rel_tol=1e-6)
