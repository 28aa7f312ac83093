"""The array type that the stages pass on."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

NEVER = 2**31 - 1
"""The step of something that does not happen: later than every real one."""
