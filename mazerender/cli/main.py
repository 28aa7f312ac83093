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
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) != signal.SIG_IGN:
            signal.signal(signal.Signals[name], _stop)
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
        message = " ".join(error.format_message().split()).rstrip(".")
        return _fail(2, message if message.endswith(("?", "?)")) else f"{message}; see --help")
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
    except KeyboardInterrupt as stop:
        return _fail(
            128 + (stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT), "interrupted"
        )
    return 0


def _stop(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the clean-up short
    raise _Stopped(number)


def _fail(status: int, message: str) -> int:
    click.echo(f"mazerender: {' '.join(message.splitlines())}", err=True)
    return status
