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
