"""The commands."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import mazerender as mr
from mazerender.cli import summary
from mazerender.cli.options import FILE, FILM, MAZE, PICTURE, REPORT, options
from mazerender.cli.progress import progress_bar
from mazerender.errors import InputError
from mazerender.progress import Progress

if TYPE_CHECKING:
    from mazerender.api.picture import Picture

_DEFAULT_PATH = Path("output", "new.txt")  # stands for the name that is chosen later
_WITH_LOOPS = "backtracker:loops=0.15"


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(mr.__version__, prog_name="mazerender")
def cli() -> None:
    """Videos, GIFs and stills of mazes being made and solved.

    \b
    Examples:
      mazerender video --algos all
      mazerender gif --algos astar,bfs --max-size 1MB -o race.gif
      mazerender snapshot --at 25%,50%,end --theme light -o handout.png
      mazerender solve --maze my-maze.txt
    """


@cli.command()
@options(
    f"algos {MAZE} layout labels {FILM} {FILE}",
    algos="all",
    generator="backtracker,random",
    layout="tour",
)
def video(**given: Any) -> None:
    """Make the chaptered comparison film: 1080p at 30 fps.

    It is an MP4 unless -o ends in .webm, .html, .gif, .webp, .apng, .vtt or %05d.png.

    \b
    Examples:
      mazerender video --algos all
      mazerender video --algos astar,astar:h=2,dijkstra --terrain --layout race
      mazerender video --seed 7 --title "Week 3: search" -o lesson.html
    """
    _draw(mr.video, given, "race", ".mp4")


@cli.command()
@options(
    f"algos {MAZE} layout labels {FILM} {FILE}", algos="all", generator=_WITH_LOOPS, layout="race"
)
def gif(**given: Any) -> None:
    """Make a loop for a README: 960x540 at 25 fps.

    \b
    Examples:
      mazerender gif -o race.gif
      mazerender gif --algos astar,dfs --shape hex --theme light --max-size 500kB
    """
    _draw(mr.gif, given, "race", ".gif")


@cli.command()
@options(
    f"algos {MAZE} layout at labels bare transparent scale {PICTURE} {FILE}",
    algos="all",
    generator=_WITH_LOOPS,
    layout="race",
    at="end",
)
def snapshot(**given: Any) -> None:
    """Make a still for docs, as PNG or SVG.

    \b
    Examples:
      mazerender snapshot --seed 7 -o solvers.png
      mazerender snapshot --algos astar,bfs --at 25%,50%,end --theme print -o strip.svg
    """
    _draw(mr.still, given, "race", ".png")


@cli.command()
@options(f"enemies enemy-speed time-limit {MAZE} {FILM} {FILE}", generator=_WITH_LOOPS)
def chase(**given: Any) -> None:
    """Film enemies hunting a moving hero with A*.

    \b
    Examples:
      mazerender chase
      mazerender chase --enemies 3 --enemy-speed 0.9 --resolution 960x540 -o chase.gif
    """
    _draw(mr.chase, given, "chase", ".mp4")


@cli.command()
@options(f"algos {MAZE} {REPORT}", algos="all", generator=_WITH_LOOPS)
def solve(**given: Any) -> None:
    """Print the results as a table, and draw nothing.

    \b
    Examples:
      mazerender solve --size 100 --seed 7
      mazerender solve --maze arena.map --scenario arena.map.scen:12 --json
    """
    from mazerender.api.mazes import solve_all

    _run(lambda progress: solve_all(_maze_options(given), given["algos"], progress), given)


@cli.command()
@options(f"{MAZE} {FILE}", generator=_WITH_LOOPS)
def generate(**given: Any) -> None:
    """Write a maze as .txt, .csv, .npy, .json or .png.

    \b
    Examples:
      mazerender generate --generator wilson --size 20 -o maze.txt
      mazerender generate --maze scan.png -o maze.json
    """

    from mazerender.api.mazes import make_mazes
    from mazerender.jobs.maze_files import check_maze_target

    def job(progress: Progress) -> "mr.Report":
        first, *others = make_mazes(_maze_options(given), progress)
        if others:
            raise InputError("a file holds one maze; name one generator", "generator")
        return first.save(given["output"], dry_run=given["dry_run"])

    check_maze_target(_DEFAULT_PATH if given["output"] is None else Path(given["output"]))
    _run(job, given)


@cli.command()
@click.argument("storyboard", metavar="FILE.toml")
@options(f"output-dir allow-code dry-run {REPORT}")
def render(storyboard: str, **given: Any) -> None:
    """Write every output that a storyboard names.

    \b
    Examples:
      mazerender demo weights --print > lesson.toml
      mazerender render lesson.toml
    """
    _run(lambda progress: mr.render(storyboard, progress=progress, **given), given)


@cli.command()
@click.argument("name", default="original")
@options(f"print resolution fps duration theme loop max-size {FILE}")
def demo(name: str, **given: Any) -> None:
    """Render a built-in storyboard; `mazerender list` names them.

    \b
    Examples:
      mazerender demo
      mazerender demo heuristics --resolution 720p -o heuristics.mp4
    """
    from mazerender.spec.demo import demo_path

    path = given.pop("output")
    if given.pop("print"):
        click.echo(demo_path(name).read_bytes(), nl=False)
    else:
        _run(lambda progress: mr.demo(name, path, progress=progress, **given), given)


@cli.command("list")
def list_choices() -> None:
    """List the generators, solvers, heuristics, themes and demos."""
    from mazerender.cli.listing import listing

    click.echo(listing())


def _draw(make: Callable[..., "Picture"], given: dict[str, Any], kind: str, suffix: str) -> None:
    from mazerender.api.mazes import make_mazes
    from mazerender.api.picture import check_early

    path, dry_run, maze = given.pop("output"), given.pop("dry_run"), _maze_options(given)
    as_json, quiet = given.pop("json"), given.pop("quiet")
    check_early(
        maze,
        kind,
        given,
        _DEFAULT_PATH.with_suffix(suffix) if path is None else Path(path),
        suffix == ".png",
    )

    def job(progress: Progress) -> "mr.Report":
        return make(make_mazes(maze, progress), progress=progress, **given).save(
            path, dry_run=dry_run
        )

    _run(job, {"json": as_json, "quiet": quiet})


def _maze_options(given: dict[str, Any]) -> dict[str, Any]:
    """Take the maze's options out of `given`."""
    described = {name: given.pop(name) for name in MAZE.split()}
    described["file"] = described.pop("maze")
    source = click.get_current_context().get_parameter_source("generator")
    if described["file"] is not None and source is ParameterSource.DEFAULT:
        del described["generator"]
    return described


def _run(job: Callable[[Progress], "mr.Report"], given: dict[str, Any]) -> None:
    as_json, quiet = given.pop("json"), given.pop("quiet")
    # What a user's solver prints must not end up in the report.
    with progress_bar(hidden=quiet) as progress, redirect_stdout(sys.stderr):
        report = job(progress)
    if as_json:
        click.echo(report.to_json())
    elif not report.outputs:
        click.echo(summary.describe(report))
    if report.outputs and not quiet:
        click.echo(summary.describe(report), err=True)
