"""Starting up, and how time and memory grow."""

from measure import LOOPS, mazerender, peak_megabytes, python
from measure import times as ratio

SIZES = "36x24", "316x316", "1000x1000"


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
        f"of the above: {ratio(snapshot / libraries)}",
    )
    for line in "--help", "list":
        yield f"`mazerender {line}`", f"{mazerender(line, repeats=10):.3f}", ""
    for size in SIZES[:1]:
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
        "solve",
        "snapshot --at 50% -o a.png",
        "snapshot --at 50% --shape circle -o a.png",
        "gif -o a.gif",
        "video --layout race -o a.mp4",
    ]
    yield "command", *SIZES, "growth"
    for line in lines:
        command, _, rest = line.partition(" ")
        given = f"{command} --generator {LOOPS} {rest} --seed {options.seed}"
        times = [mazerender(f"{given} --size {size}", repeats=1) for size in SIZES]
        yield (
            f"`{line}`",
            *(f"{seconds:.2f}" for seconds in times),
            ratio(times[2] / times[1]),
        )


def memory(options):
    """Memory.

    The peak in MB of all processes together, ffmpeg included, for a job and for one five times
    as long.
    """
    seeded = f"--seed {options.seed}"
    lines = [
        ("video -o a.mp4 --duration", 20),
        ("video --layout race --algos astar -o a.mp4 --duration", 20),
        *((f"gif -o a.{suffix} --duration", 10) for suffix in ("gif", "webp", "apng", "webm")),
        ("compare -o a.csv --runs", 250),
    ]
    yield "command", "MB", "five times as long", "growth"
    for line, amount in lines:
        short, long = (peak_megabytes(f"{line} {n} {seeded}") for n in (amount, 5 * amount))
        yield f"`{line} {amount}`", f"{short:.0f}", f"{long:.0f}", ratio(long / short)
    huge = peak_megabytes(f"video --layout race --generator {LOOPS} --size 1000 {seeded} -o a.mp4")
    yield "a race of five at 1000x1000", f"{huge:.0f}", "", ""
