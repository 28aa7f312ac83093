"""The one family of exceptions that mazerender raises."""


class MazerenderError(Exception):
    """Base of every error that mazerender raises."""


class InputError(MazerenderError, ValueError):
    """An option or an input file is wrong. `key` names the option, where one is to blame."""

    def __init__(self, reason: str, key: str | None = None) -> None:
        super().__init__(f"{key}: {reason}" if key else reason)
        self.reason = reason
        self.key = key


class RenderError(MazerenderError):
    """The input was fine, but the output could not be made."""


class SolverError(MazerenderError):
    """A user's own solver raised an exception. `trace` is its traceback, as text."""

    def __init__(self, reason: str, trace: str) -> None:
        super().__init__(reason)
        self.trace = trace
