import gc
import json
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import mazerender as mr
from mazerender.cli.main import run

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already fill the cores
gc.set_threshold(20_000)  # by default, the collector walks the whole test session far too often

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--renew-frames", action="store_true", help="write tests/frames/expected anew")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Cli:
    """Runs command lines in this process. Words after the first argument are passed as they are."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line, *more):
        status = run([*line.split(), *map(str, more)])
        return Outcome(status, *self._capsys.readouterr())

    def report(self, line, *more):
        done = self(line, *more, "--json")
        assert done.status == 0, done.err
        return json.loads(done.out)

    def refusal(self, line, *more):
        """The one line with which bad input is turned down."""
        done = self(line, *more)
        assert (done.status, done.out, done.err.count("\n")) == (2, "", 1), done
        return done.err


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    return Cli(capsys)


@pytest.fixture
def maze():
    return mr.generate(size=(9, 6), seed=4)
