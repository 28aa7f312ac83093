"""The process: signals, exit statuses, and errors as one line."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

import click

from mazerender.cli.commands import cli
from mazerender.cli.options import flag_for
from mazerender.errors import InputError, MazerenderError, SolverError


class _Stopped(KeyboardInterrupt):
    """A signal that ends the run as Ctrl-C does, so that the same clean-up runs."""


def main() -> NoReturn:
    # Nothing here gains from BLAS threads, and starting them is a good part of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    _stop_on_signals()
    # Collecting garbage during the imports and on the way out only slows a short run down.
    gc.set_threshold(200_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        with cli.make_context("mazerender", arguments or ["--help"]) as context:
            cli.invoke(context)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.ClickException as error:
        return _fail(2, _usage_message(error))
    except InputError as error:
        return _fail(2, f"{flag_for(error.key)}: {error.reason}" if error.key else error.reason)
    except SolverError as error:
        click.echo(error.trace, err=True, nl=False)
        return _fail(1, str(error))
    except MazerenderError as error:
        return _fail(1, str(error))
    except MemoryError:
        return _fail(1, "out of memory; use a smaller maze, fewer solvers or a lower resolution")
    except OSError as error:
        # Else Python tries to flush standard output again on its way out, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _fail(1, f"cannot finish the output: {error.strerror or error}")
    except _Stopped as stop:
        return _fail(128 + stop.args[0], "interrupted")
    except KeyboardInterrupt:
        return _fail(128 + signal.SIGINT, "interrupted")
    return 0


def _usage_message(error: click.ClickException) -> str:
    """Put Click's complaint on one line, and point to the help unless it makes a suggestion."""
    message = " ".join(error.format_message().split()).rstrip(".")
    return message if message.endswith(("?", "?)")) else f"{message}; see --help"


def _stop_on_signals() -> None:
    """Handle the signals that ask a process to end, unless they are ignored, as under nohup."""
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number is not None and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)


def _stop(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the clean-up short
    raise _Stopped(number)


def _fail(status: int, message: str) -> int:
    click.echo(f"mazerender: {' '.join(message.splitlines())}", err=True)
    return status
