"""Measure everything, and write the tables of docs/performance.md.

    python benchmarks/run.py [SECTION ...] [--manim PYTHON] [--release COMMIT]
                             [--map FILE] [--seed N]

With no section it runs all of them and rewrites the tables; with some, it only prints.
"""

import argparse
import compileall
import contextlib
import os
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

import formats
import mazes
import release
import scale
import streets
import teaching
import video
from measure import HERE

import mazerender

SECTIONS = {
    "race": video.race,
    "tools": video.slow_tools,
    "film": video.film,
    "release": release.release,
    "kinds": video.kinds,
    "formats": formats.formats,
    "budget": formats.budget,
    "reading": mazes.reading,
    "generators": mazes.generators,
    "own": teaching.own_solvers,
    "class": teaching.whole_class,
    "explain": teaching.slides,
    "graphs": teaching.graphs,
    "edges": teaching.edge_list,
    "city": streets.race,
    "city-reading": streets.reading,
    "city-sizes": streets.sizes,
    "compare": teaching.compare,
    "startup": scale.startup,
    "sizes": scale.sizes,
    "memory": scale.memory,
}
LAST_RELEASE = "c5463ec"
PAGE, MARKER = HERE.parent / "docs/performance.md", "<!-- benchmarks/run.py writes what follows -->"


def table(measure, options):
    heading, _, method = measure.__doc__.partition("\n")
    rows = [f"| {' | '.join(map(str, row))} |" for row in measure(options)]
    rows.insert(1, "|" + " --- |" * (rows[0].count("|") - 1))
    return "\n".join([f"## {heading.rstrip('.')}", "", " ".join(method.split()), "", *rows, ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--manim", metavar="PYTHON", help="a Python that has Manim")
    parser.add_argument("--release", metavar="COMMIT", default=LAST_RELEASE)
    parser.add_argument("--map", type=os.path.abspath, help="a real city, in place of a town")
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(2)))
    options = parser.parse_args()
    compileall.compile_dir(Path(mazerender.__file__).parent, quiet=1)  # as pip does on installing
    libraries = ", ".join(
        f"{n} {version(n)}" for n in ("numpy", "pillow", "imageio", "imageio-ffmpeg")
    )
    parts = [
        f"Measured with seed {options.seed}, on {os.cpu_count()} {platform.machine()} cores under "
        f"{platform.system()}: Python {platform.python_version()}, {libraries}.\n"
    ]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in options.sections or SECTIONS:
            parts.append(table(SECTIONS[name], options))
            print(parts[-1], flush=True)
    if not options.sections:
        introduction = PAGE.read_text("utf-8").partition(MARKER)[0]
        PAGE.write_text("\n".join([introduction + MARKER, "", *parts]), "utf-8")


if __name__ == "__main__":
    main()
