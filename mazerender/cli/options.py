"""Click's options, from their declarations. Values are checked where the API checks them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from mazerender.errors import InputError
from mazerender.spec.options import OF_MAZES, OF_PICTURES, Help

F = TypeVar("F", bound=Callable[..., Any])

REPORT = {
    "json": Help("Print the report as JSON."),
    "quiet": Help("No progress and no summary."),
}
DRY_RUN = {"dry_run": Help("Plan and report, but write nothing.")}
FILE = {
    "output": Help("The suffix picks the format.  [default: a new file in output/]", "FILE"),
    **DRY_RUN,
    **REPORT,
}
_SHORT = {"output": "-o", "output_dir": "-o", "quiet": "-q"}


def options(
    offered: Mapping[str, Help], defaults: Mapping[str, Any] = {}, hidden: Mapping[str, Help] = {}
) -> Callable[[F], F]:
    """Give a command its options. `defaults` are only shown: an option left out arrives as None."""

    def decorate(command: F) -> F:
        for name, help in reversed({**offered, **hidden, **offered}.items()):
            text = help.text
            if name in defaults:
                default = defaults[name]
                shown = "{}x{}".format(*default) if isinstance(default, tuple) else default
                text += f"  [default: {shown}]"
            spellings = filter(None, [_SHORT.get(name), _flag(name)])
            option = click.option(*spellings, help=text, hidden=name not in offered, **_kind(help))
            command = option(command)
        return command

    return decorate


def _kind(help: Help) -> dict[str, Any]:
    if not help.value:
        return {"is_flag": True, "default": None}
    kind = {"metavar": help.value, "type": _type(help.parse)}
    if help.again == "replaces":
        return kind

    def gathered(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> Any:
        if len(values) > 1 and help.again == "is refused":
            raise click.UsageError(f"{option.opts[-1]} is given {len(values)} times; give it once")
        return values[0] if len(values) == 1 else values or None

    return kind | {"multiple": True, "callback": gathered}


def _type(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """Older versions of Click drop the reason of a ValueError."""

    def convert(text: str) -> Any:
        try:
            return parse(text)
        except InputError as error:
            raise click.BadParameter(str(error)) from None

    return parse if isinstance(parse, type) else convert


def flag_for(key: str) -> str:
    """The option that sets one of the API's arguments."""
    name = "maze" if key == "file" else key
    return _flag(name) if name in OF_MAZES or name in OF_PICTURES else key


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
