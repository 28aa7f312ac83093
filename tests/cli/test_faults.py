"""Faults and limits, against the real process."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from oracles import video_chapters

resource = pytest.importorskip(
    "resource", reason="these faults are made with POSIX signals and limits"
)
QUICK = "video --size 4 --algos bfs --generator prim --duration 3 --resolution 320x180 --seed 1"
EARLIER = {"film.mp4": "the earlier film", "film.chapters.txt": "its chapters"}


def start(line, *more, limits=(), stdout=subprocess.PIPE, **environment):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for kind, most in limits:
            resource.setrlimit(kind, (most, most))

    return subprocess.Popen(
        [sys.executable, "-m", "mazerender", *line.split(), *more],
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
        start_new_session=True,
        preexec_fn=prepare,
    )


def outcome(process):
    """Its status and what it said, once nothing that it started is left."""
    _, said = process.communicate(timeout=60)
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    return process.returncode, said.decode(errors="replace")


def wait_for(pattern):
    deadline = time.monotonic() + 30
    while not any(Path().glob(pattern)):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def earlier():
    for name, text in EARLIER.items():
        Path(name).write_text(text)
    yield
    left = {path.name: path.read_text() for path in Path().iterdir() if path.name != "tools"}
    assert left == EARLIER


def tool(name, text):
    Path("tools").mkdir(exist_ok=True)
    (path := Path("tools", name).absolute()).write_text(text)
    path.chmod(0o755)
    return str(path)


def assert_fails(process, status, message):
    code, said = outcome(process)
    assert (code, said.count("\n")) == (status, 1), said
    assert message in said


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_signal_while_encoding(earlier, number, status, send):
    process = start("video --duration 900 --resolution 640x360 -o film.mp4")
    wait_for(".mazerender-*/0.mp4")
    send(process.pid, number)
    assert_fails(process, status, "interrupted")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_while_solving(earlier, number, status):
    solver = tool(
        "slow.py", "def search(*_):\n    open('tools/began', 'w').close()\n    while True: pass\n"
    )
    process = start("video -o film.mp4 --algos", f"{solver}:search")
    wait_for("tools/began")
    process.send_signal(number)
    assert_fails(process, status, "interrupted")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "cannot start ffmpeg: No such file"),
        ("echo 'Unknown encoder' >&2; exit 8", "ffmpeg failed with status 8 (Unknown encoder)"),
        ("echo 'Unknown encoder' >&2; exit 8", "an ffmpeg that has libx264"),
        ("cat >/dev/null; exit 3", "ffmpeg failed with status 3"),
        ("head -c 100000 >/dev/null; kill -9 $$", "ffmpeg was stopped"),
        ("exit 0", "ffmpeg failed"),
        ("cat >/dev/null", "ffmpeg wrote nothing"),
        ("echo 'No space left on device' >&2; exit 228", "no space left"),
    ],
)
def test_ffmpeg_missing_failing_or_killed(earlier, script, message):
    program = tool("ffmpeg", f"#!/bin/sh\n{script}\n") if script else "absent"
    assert_fails(start(f"{QUICK} -o film.mp4", IMAGEIO_FFMPEG_EXE=program), 1, message)


@pytest.mark.parametrize(
    "name", ["film.mp4", "film.gif", "film.webp", "film.apng", "frames/%03d.png"]
)
def test_a_file_size_limit(earlier, name):
    code, said = outcome(
        start(
            f"{QUICK} -o {name}",
            limits=[(resource.RLIMIT_FSIZE, 2000)],
            PYTHONDONTWRITEBYTECODE="1",
        )
    )
    assert (code, said.count("\n")) == (1, 1), said
    assert "File too large" in said or "File size limit" in said


@pytest.mark.parametrize(
    "target", ["film.mp4/inside.mp4", "x" * 300 + ".mp4", "tools/folder.mp4", "tools/locked/a.mp4"]
)
def test_an_unwritable_target_is_found_before_the_work(earlier, target):
    solver = tool("spy.py", "open('ran', 'w').close()")
    Path("tools/folder.mp4").mkdir()
    Path("tools/locked").mkdir(0o500)
    if "locked" in target and os.access("tools/locked", os.W_OK):
        target = "/proc/a.mp4"  # root may write anywhere else
    assert_fails(start("video -o", target, "--algos", f"{solver}:search"), 2, target)


@pytest.mark.parametrize("line", ["solve --json", "list", "--help"])
def test_a_closed_pipe_on_standard_output(line):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(line, stdout=writer)
    os.close(writer)
    assert_fails(process, 1, "Broken pipe")


def test_runs_at_once_never_share_a_default_name():
    processes = [start(f"{QUICK} --duration {seconds}") for seconds in (31, 32, 33)]
    assert [outcome(process)[0] for process in processes] == [0] * 3
    films = sorted(Path("output").glob("*.mp4"))
    assert len(list(Path("output").iterdir())) == 6
    assert sorted(video_chapters(film)[-1][2] for film in films) == [31, 32, 33]
    for film in films:
        starts = [f"0:{start:02.0f}" for _, start, _ in video_chapters(film)]
        assert [
            line.split()[0]
            for line in film.with_suffix(".chapters.txt").read_text("utf-8").splitlines()
        ] == starts


@pytest.mark.parametrize(
    "name", ["my film é.mp4", "100%d.mp4", "pipe:1.mp4", "-i.mp4", "http:x.webm"]
)
def test_any_name_is_a_file_name(cli, name):
    assert cli(QUICK, f"--output={name}").status == 0
    assert len(video_chapters(name)) == 3 and len(list(Path().iterdir())) == 2


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_that_is_not_utf_8(encoding):
    Path("λ.txt").write_text("S.G")
    code, said = outcome(
        start("video --maze λ.txt --duration 3 --resolution 320x180", PYTHONIOENCODING=encoding)
    )
    assert code == 0 and "Side by side" in said


def test_progress_shows_on_a_terminal():
    controller, terminal = os.openpty()
    line = "gif --size 300 --generator wilson --algos bfs -o a.gif"
    with subprocess.Popen([sys.executable, "-m", "mazerender", *line.split()], stderr=terminal):
        os.close(terminal)
        shown = b""
        while b"Wrote" not in shown:
            shown += os.read(controller, 4096)
    os.close(controller)
    assert b"Generating wilson  [" in shown and b"% " in shown and b" left" in shown


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize(
    "line",
    [
        "video --size 100000",
        "video --size 2000 --generator all",
        "video --size 2000 --resolution 9000x9000",
        "video --size 2000 --duration 80000",
        "video --size 2000 --generator aldous-broder",
        "chase --size 2000",
        "generate --size 20000x1 --generator aldous-broder",
        "generate --size 20000x2 --generator wilson",
        "video --size 1001 --generator all --layout generation",
        "snapshot --size 1000 --labels",
        "snapshot --size 300 --scale 16",
        "snapshot --resolution 4k --scale 16",
        "snapshot --size 2000 -o a.svg",
        "video --steps-per-frame 0.001",
        "solve --maze /dev/zero",
        "render /dev/zero",
    ],
)
def test_input_past_a_limit_is_refused_under_a_cap(line):
    caps = [(resource.RLIMIT_AS, 1 << 30), (resource.RLIMIT_CPU, 4)]
    assert_fails(start(line, limits=caps), 2, "over the limit")


@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf", "1e400"])
@pytest.mark.parametrize(
    "option",
    [
        "video --size",
        "video --duration",
        "video --fps",
        "video --steps-per-frame",
        "video --resolution",
        "gif --max-size",
        "snapshot --scale",
        "chase --enemies",
        "chase --enemy-speed",
        "chase --time-limit",
    ],
)
def test_numbers_that_make_no_sense_are_refused(cli, option, value):
    assert option.split()[1] in cli.refusal(f"{option}={value}")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize(
    "line",
    [
        "gif --size 1x250000 --generator binary-tree --algos bfs --duration 1 --fps 3 -o a.gif",
        "snapshot --size 60000x2 --shape hex --generator prim --algos bfs",
        "chase --size 200 --generator backtracker --seed 1 --dry-run",
    ],
)
def test_cost_follows_the_cells_whatever_the_proportions(line):
    caps = [(resource.RLIMIT_AS, 1 << 30), (resource.RLIMIT_CPU, 20)]
    assert outcome(start(line, limits=caps))[0] == 0


def test_a_signal_during_a_storyboards_second_output_keeps_its_first(earlier):
    board = tool(
        "a.toml",
        'version = 1\nmazes = [{}]\nsegments = [{kind = "race"}]\noutputs = ['
        '{path = "film.mp4", duration = 1, fps = 2}, {path = "b.webm", duration = 900}]',
    )
    process = start("render -o .", board)
    wait_for(".mazerender-*/result.mp4")
    while len(list(Path().glob(".mazerender-*/0.mp4"))) < 2:
        assert process.poll() is None
    process.send_signal(signal.SIGINT)
    assert_fails(process, 130, "interrupted")
