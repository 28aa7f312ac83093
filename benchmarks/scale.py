"""Starting up, and how time and memory grow."""

from measure import LOOPS, judged, mazerender, python, with_memory

SIZES = "10x10", "36x24", "316x316", "1000x1000"


def startup(options):
    """Starting up, and the API.

    Whole processes; the shortest of several runs.
    """
    libraries = python("-c", "import numpy, PIL.Image", repeats=15)
    snapshot = mazerender(f"snapshot --seed {options.seed} -o a.png", repeats=15)
    yield "", "seconds", "ratio"
    yield '`python -c "import numpy, PIL.Image"`', f"{libraries:.3f}", ""
    yield (
        "`mazerender snapshot`",
        f"{snapshot:.3f}",
        f"of the above: {judged(snapshot / libraries, at_most=2.5)}",
    )
    for line in "--help", "list":
        yield f"`mazerender {line}`", f"{mazerender(line, repeats=10):.3f}", ""
    for size in SIZES[1:3]:
        for command, suffix in ("gif", "gif"), ("video", "mp4"):
            maze = f"mr.generate('{LOOPS}', size='{size}', seed={options.seed})"
            api = python(
                "-c",
                f"import mazerender as mr; mr.{command}({maze}, layout='race').save('a.{suffix}')",
            )
            line = (
                f"{command} --layout race --generator {LOOPS} --size {size} --seed {options.seed}"
            )
            yield (
                f"`mr.{command}`, a race at {size}",
                f"{api:.2f}",
                f"of the command line: {api / mazerender(f'{line} -o a.{suffix}'):.2f}x",
            )


def sizes(options):
    """Ten times the cells.

    Seconds for the whole command with five solvers, on a backtracker maze with loops unless another
    is named. The last column is 1000x1000 over 316x316.
    """
    lines = [
        "generate -o a.json",
        "generate --generator wilson -o a.txt",
        "solve",
        "solve --terrain --diagonal",
        "snapshot -o a.png",
        "snapshot --algos astar -o a.svg",
        "snapshot --at 50% --shape hex -o a.png",
        "snapshot --at 50% --shape circle -o a.png",
        *(f"gif -o a.{suffix}" for suffix in ("gif", "webp", "apng", "webm", "html")),
        *(f"video --layout {layout} -o a.mp4" for layout in ("race", "generation", "tour")),
    ]
    yield "command", *SIZES, "growth"
    for line in lines:
        command, _, rest = line.partition(" ")
        given = f"{command} --generator {LOOPS} {rest} --seed {options.seed}"
        times = [mazerender(f"{given} --size {size}", repeats=1) for size in SIZES]
        yield (
            f"`{line}`",
            *(f"{seconds:.2f}" for seconds in times),
            judged(times[3] / times[2], at_most=12),
        )


def memory(options):
    """Memory.

    The Python process's peak, in MB, for a film and for one with ten times the frames.
    """
    seeded = f"--seed {options.seed}"
    lines = [
        ("video -o a.mp4", 32),
        *((f"gif -o a.{suffix}", 14) for suffix in ("gif", "webp", "apng", "webm", "html")),
        ("gif -o frames/%05d.png", 7),
    ]
    yield "command", "MB", "ten times as long", "growth"
    for line, seconds in lines:
        short, long = (
            with_memory(f"{line} {seeded} --duration {d}").megabytes
            for d in (seconds, 10 * seconds)
        )
        yield f"`{line}`", f"{short:.0f}", f"{long:.0f}", judged(long / (short or 1), at_most=1.2)
    huge = with_memory(f"video --layout race --generator {LOOPS} --size 1000 {seeded} -o a.mp4")
    yield "a race of five at 1000x1000 (limit 1000)", f"{huge.megabytes:.0f}", "", ""
