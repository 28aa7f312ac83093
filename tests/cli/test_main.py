"""The help, the list and the version."""

import subprocess
import sys

import pytest

import mazerender as mr


@pytest.mark.parametrize("command", ["--help", "list", "video --help"])
def test_help_and_list_load_neither_numpy_nor_pillow(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "mazerender", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert "astar" in done.stdout and "click" in done.stderr
    assert "numpy" not in done.stderr and "PIL" not in done.stderr


def test_version(cli):
    assert cli("--version") == (0, f"mazerender, version {mr.__version__}\n", "")


def test_a_signal_while_the_commands_load_ends_the_run_in_one_line():
    script = """
import signal, sys
from mazerender.cli.main import main

def signal_on_import(event, arguments):
    if event == "import" and arguments[0] == "mazerender.cli.commands":
        signal.raise_signal(signal.SIGTERM)

sys.addaudithook(signal_on_import)
main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (143, "mazerender: interrupted\n")
