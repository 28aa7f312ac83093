"""How long work reports that it is moving."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Called with what is being done, how much of it is done, and how much there is."""

STEPS_PER_REPORT = 1 << 15


def silent(task: str, done: int, total: int) -> None:
    """Report nothing."""
