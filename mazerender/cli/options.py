"""Click's options, from their declarations. Values are checked where the API checks them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import click

from mazerender.errors import InputError
from mazerender.spec.options import OF_MAZES, OF_PICTURES, Option, flag_name, key_of

F = TypeVar("F", bound=Callable[..., Any])

REPORT = {
    "json": Option("Print the report as JSON."),
    "quiet": Option("No progress and no summary."),
}
DRY_RUN = {"dry_run": Option("Plan and report, but write nothing.")}
FILE = {
    "output": Option("The suffix picks the format.", "FILE", default="a new file in output/"),
    **DRY_RUN,
    **REPORT,
}
_SHORT = {"output": "-o", "output_dir": "-o", "quiet": "-q"}


def options(
    offered: Mapping[str, Option],
    defaults: Mapping[str, Any] = {},
    hidden: Mapping[str, Option] = {},
) -> Callable[[F], F]:
    """Return a decorator that gives a command these options, and the `hidden` ones unlisted.

    `defaults` are only shown: an option that is left out arrives as None.
    """
    accepted = dict(offered)
    for name, option in hidden.items():
        accepted.setdefault(name, option)

    def decorate(command: F) -> F:
        for name, option in reversed(accepted.items()):  # Click lists the last decorator first
            shown_default = defaults.get(name, option.default)
            add_option = click.option(
                *_spellings(name, option),
                help=_help(option.help, shown_default),
                hidden=name not in offered,
                **_how_to_read(option),
            )
            command = add_option(command)
        return command

    return decorate


def flag_for(key: str) -> str:
    """Return the flag that sets a storyboard's key, or the key itself if there is none."""
    for name in OF_MAZES | OF_PICTURES:
        if key in (name, key_of(name)):
            return flag_name(name)
    return key


def _spellings(name: str, option: Option) -> list[str]:
    if option.opposite:
        return [f"{flag_name(name)}/{flag_name(option.opposite)}"]
    return [_SHORT[name], flag_name(name)] if name in _SHORT else [flag_name(name)]


def _help(text: str, default: object) -> str:
    """Return an option's help with its default, if it has one. A pair is spelled as 36x24."""
    if default is None:
        return text
    if isinstance(default, tuple):
        width, height = default
        default = f"{width}x{height}"
    return f"{text}  [default: {default}]"


def _how_to_read(option: Option) -> dict[str, Any]:
    """Return the arguments of `click.option` that say how an option's value is read."""
    if not option.metavar:
        return {"is_flag": True, "default": None}
    arguments = {"metavar": option.metavar, "type": _click_type(option.parse)}
    if option.when_repeated == "adds":
        return arguments | {"multiple": True, "callback": _one_or_several}
    if option.when_repeated == "lists":
        return arguments | {"multiple": True, "callback": _all_or_none}
    if option.when_repeated == "is refused":
        # All values are collected, so that a second one is noticed.
        return arguments | {"multiple": True, "callback": _only_one}
    return arguments


def _one_or_several(context: click.Context, option: click.Parameter, values: Sequence[str]) -> Any:
    """Return None, the one value, or all the values of an option that may be repeated."""
    if not values:
        return None
    return values[0] if len(values) == 1 else values


def _all_or_none(context: click.Context, option: click.Parameter, values: Sequence[Any]) -> Any:
    return values or None


def _only_one(context: click.Context, option: click.Parameter, values: Sequence[str]) -> str | None:
    """Return an option's value or None, and refuse an option that is repeated."""
    if len(values) > 1:
        long_flag = option.opts[-1]
        raise click.UsageError(f"{long_flag} is given {len(values)} times; give it once")
    return values[0] if values else None


def _click_type(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """Wrap a parser so that its reason is shown. Older versions of Click would drop it."""
    if isinstance(parse, type):  # Click has words of its own for int and float
        return parse

    def convert(text: str) -> Any:
        try:
            return parse(text)
        except InputError as error:
            raise click.BadParameter(str(error)) from None

    return convert
