"""What the moment of a still is called."""

from mazerender.spec.language import Language
from mazerender.spec.values import Instant


def moment_name(language: Language, instant: Instant) -> str:
    """Return the words for an instant: a step's number, a percentage, or the end."""
    if not instant.percent:  # its amount is then a step, and otherwise from 0 to 100
        return language("still.at_step", n=instant.amount)
    if instant.amount == 100:
        return language("still.at_end")
    has_decimals = instant.amount % 1 != 0
    if has_decimals:  # `language.percent` would round them away
        return language("still.at_share", percent=f"{language.number(instant.amount)}%")
    return language("still.at_share", percent=language.percent(instant.amount / 100))
