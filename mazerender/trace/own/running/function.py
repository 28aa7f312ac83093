"""A user's function, or a method together with its class."""

from collections.abc import Callable, Mapping
from functools import cached_property
from inspect import Parameter, getattr_static, signature
from types import FunctionType
from typing import Any, TypeAlias

from mazerender.errors import SolverError
from mazerender.trace.own.running.surroundings import Surroundings

Function: TypeAlias = Callable[..., Any]

_MOST_UNNAMED = 3  # `*args` stands for so many parameters


class UsersFunction:
    """It calls `target`, or else makes an object of that class and calls its `method`.

    `load_failure` is the error of a line at the top level of its file, if one failed.
    """

    def __init__(
        self, target: Function, method: str = "", load_failure: SolverError | None = None
    ) -> None:
        self.target = target
        self.load_failure = load_failure
        self._method = method

    @cached_property
    def parameters(self) -> list[Parameter]:
        """These are all that it takes. For a method, those of its class come first."""
        return [*self._of_target, *self._of_method]

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.target)

    def call(self, arguments: Mapping[int, Any]) -> Any:
        """Call it with these arguments, each keyed by its index in `parameters`."""
        result = _call(self.target, self._of_target, arguments, first_index=0)
        if not self._method:
            return result
        method = getattr(result, self._method)
        return _call(method, self._of_method, arguments, first_index=len(self._of_target))

    def bound(self) -> Function:
        """Return it as a plain function. A method's object is made without arguments."""
        method: Function = getattr(self.target(), self._method) if self._method else self.target
        return method

    @cached_property
    def _of_target(self) -> list[Parameter]:
        return _parameters_of(self.target)

    @cached_property
    def _of_method(self) -> list[Parameter]:
        if not self._method:
            return []
        parameters = _parameters_of(getattr(self.target, self._method))
        has_self = isinstance(getattr_static(self.target, self._method), FunctionType)
        return parameters[1:] if has_self else parameters


def _parameters_of(function: Function) -> list[Parameter]:
    parameters = []
    for parameter in signature(function).parameters.values():
        if parameter.kind == Parameter.VAR_POSITIONAL:
            unnamed = Parameter("_", Parameter.POSITIONAL_ONLY, default=None)
            parameters += [unnamed] * _MOST_UNNAMED
        elif parameter.kind != Parameter.VAR_KEYWORD:
            parameters.append(parameter)
    return parameters


def _call(
    function: Function, parameters: list[Parameter], arguments: Mapping[int, Any], first_index: int
) -> Any:
    """Pass the arguments by position as far as none is left out, and from there on by name."""
    by_position: list[Any] = []
    by_name = {}
    for position, parameter in enumerate(parameters):
        if first_index + position not in arguments:
            continue
        value = arguments[first_index + position]
        if position == len(by_position) and parameter.kind != Parameter.KEYWORD_ONLY:
            by_position.append(value)
        else:
            by_name[parameter.name] = value
    return function(*by_position, **by_name)
