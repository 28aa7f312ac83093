"""The process: signals, exit statuses, and errors as one line."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

import click

from mazerender.cli.options import flag_for
from mazerender.errors import InputError, MazerenderError, SolverError

# These are the exit statuses.
_FAILED = 1
_WRONG_INPUT = 2
_SIGNALLED = 128  # plus the signal's number, as in a shell

_ALLOCATIONS_A_COLLECTION = 200_000


class _Stopped(KeyboardInterrupt):
    """A signal that ends the run as Ctrl-C does, so that the same clean-up runs."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.signal_number = signal_number


def main() -> NoReturn:
    """Set the process up, run its command line, and exit with the status."""
    # Nothing here gains from BLAS threads, and starting them is a good part of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a sign that it cannot print is no failure
    _stop_on_signals()
    # Collecting garbage during the imports and on the way out only slows a short run down.
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        from mazerender.cli.commands import cli  # after `main` has made garbage collection rare

        with cli.make_context("mazerender", arguments or ["--help"]) as context:
            cli.invoke(context)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.ClickException as error:
        return _fail(_WRONG_INPUT, _usage_message(error))
    except InputError as error:
        return _fail(_WRONG_INPUT, _input_message(error))
    except SolverError as error:
        click.echo(error.trace, err=True, nl=False)
        return _fail(_FAILED, str(error))
    except MazerenderError as error:
        return _fail(_FAILED, str(error))
    except MemoryError:
        remedy = "use a smaller maze, fewer solvers or a lower resolution"
        return _fail(_FAILED, f"out of memory; {remedy}")
    except OSError as error:
        _discard_output()
        return _fail(_FAILED, f"cannot finish the output: {error.strerror or error}")
    except _Stopped as stop:
        return _fail(_SIGNALLED + stop.signal_number, "interrupted")
    except KeyboardInterrupt:
        return _fail(_SIGNALLED + signal.SIGINT, "interrupted")
    return 0


def _discard_output() -> None:
    """Send standard output nowhere, or Python would flush it on its way out, and complain."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())


def _input_message(error: InputError) -> str:
    """Return the error's reason, after the flag that is to blame if there is one."""
    return f"{flag_for(error.key)}: {error.reason}" if error.key else error.reason


def _usage_message(error: click.ClickException) -> str:
    """Put Click's complaint on one line, and point to the help unless it makes a suggestion."""
    message = " ".join(error.format_message().split()).rstrip(".")
    makes_suggestion = message.endswith(("?", "?)"))
    return message if makes_suggestion else f"{message}; see --help"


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
    """Print the message as one line on standard error, and return the status."""
    one_line = " ".join(message.splitlines())
    click.echo(f"mazerender: {one_line}", err=True)
    return status
