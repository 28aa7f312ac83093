"""The array type that the stages pass on."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

NEVER = 2**31 - 1
"""The step of something that does not happen: later than every real one."""
