"""The commands."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import mazerender as mr
from mazerender.cli.help import CommandsInOrder
from mazerender.cli.options import DRY_RUN, FILE, REPORT, F, options
from mazerender.cli.progress import progress_bar
from mazerender.errors import InputError
from mazerender.progress import Progress
from mazerender.spec import defaults
from mazerender.spec.commands import COMMANDS, DEFAULT_GENERATOR
from mazerender.spec.options import (
    OF_MAZES,
    OF_PICTURES,
    ChaseOptions,
    CompareOptions,
    DemoOptions,
    ExplainOptions,
    Option,
    SolverOptions,
    StillOptions,
    TimeOptions,
    VideoOptions,
    declared,
)

if TYPE_CHECKING:
    from mazerender.spec.tables import MazeSpec

_MAZE_DEFAULTS = {"algos": defaults.SOLVERS, "generator": DEFAULT_GENERATOR, "size": defaults.SIZE}


def _drawing(name: str, *groups: type, unlisted: str = "", **own_help: str) -> Callable[[F], F]:
    """Return a decorator that gives a drawing command these options, and those of mazes and files.

    The command takes those of other commands too, and those named in `unlisted`, without showing
    them, to refuse them as the API does. `own_help` replaces the usual help of some options.
    """
    command = COMMANDS[name]
    shown_defaults = {
        "algos": command.solvers,
        "size": command.size,
        "generator": command.generator,
        **command.defaults,
    }
    offered = declared(*groups) | OF_MAZES | FILE
    for option in unlisted.split():
        del offered[option]
    for option, text in own_help.items():
        offered[option] = offered[option]._replace(help=text, default=None)
    return options(offered, shown_defaults, hidden=OF_MAZES | OF_PICTURES)


@click.group(
    cls=CommandsInOrder,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(mr.__version__, prog_name="mazerender")
def cli() -> None:
    """Videos, GIFs, stills and slides of searches in mazes, graphs and streets.

    \b
    Examples:
      mazerender video --algos all
      mazerender gif --algos astar,bfs --max-size 1MB -o race.gif
      mazerender snapshot --at 25%,50%,end --theme light -o handout.png
      mazerender explain --generator graph -o slides.pdf
      mazerender video --generator town --algos dijkstra,astar

    Each command lists its own options, as in `mazerender video --help`.
    """


@cli.command()
@_drawing("video", SolverOptions, VideoOptions)
def video(**given: Any) -> None:
    """Make the chaptered comparison film: 1080p at 30 fps.

    It is an MP4 unless -o ends in .webm, .html, .gif, .webp, .apng, .vtt, .srt or %05d.png.

    \b
    Examples:
      mazerender video --algos all
      mazerender video --algos astar,astar:h=2,dijkstra --terrain --layout race
      mazerender video --seed 7 --title "Week 3: search" -o lesson.html
    """
    _draw("video", given)


@cli.command()
@_drawing("gif", SolverOptions, VideoOptions)
def gif(**given: Any) -> None:
    """Make a loop for a README: 960x540 at 25 fps.

    \b
    Examples:
      mazerender gif -o race.gif
      mazerender gif --algos astar,dfs --shape hex --theme light --max-size 500kB
    """
    _draw("gif", given)


@cli.command()
@_drawing("snapshot", SolverOptions, StillOptions)
def snapshot(**given: Any) -> None:
    """Make a still for docs, as PNG, SVG or PDF.

    \b
    Examples:
      mazerender snapshot --seed 7 -o solvers.png
      mazerender snapshot --algos astar,bfs --at 25%,50%,end --theme print -o strip.svg
    """
    _draw("snapshot", given)


@cli.command()
@_drawing(
    "explain",
    SolverOptions,
    ExplainOptions,
    unlisted="map travel bare camera solver_time",
    algos="One or two of astar, best-first, bfs, dfs, dijkstra, beam, iddfs and idastar.",
    seed="Makes the same maze again. The default maze has the seed 7; for others, one is drawn.",
    at="Only these slides: end, 50%, a step, or steps as in 1-10.",
    shape="square or hex.",
    start="Column and row, from 0; a mark of your maze; or a node's name.",
    goal="As --start; repeat it for several goals.",
)
def explain(**given: Any) -> None:
    """Work through a small example, a slide for each step.

    It is a PDF unless -o ends in %02d.png, %02d.svg, .html, .csv or a film's suffix.

    \b
    Examples:
      mazerender explain
      mazerender explain --algos bfs,dfs:order=URDL -o steps.html
      mazerender explain --generator graph:nodes=8 -o graph.pdf
      mazerender explain --worksheet --seed 7 -o sheet.pdf
      mazerender explain --worksheet --runs 3 -o class.pdf --key keys.pdf
    """
    _draw("explain", given)


@cli.command()
@_drawing(
    "compare",
    SolverOptions,
    CompareOptions,
    unlisted="at bare",
    output="A chart or a CSV file to write.",
)
def compare(**given: Any) -> None:
    """Run the solvers on many mazes, and print how they do on average.

    With -o it also writes a chart as .png, .svg or .pdf, or every result as .csv.

    \b
    Examples:
      mazerender compare --runs 1000 --terrain -o chart.png
      mazerender compare --algos astar,mine.py:search --generator prim,random -o runs.csv
    """
    _draw("compare", given, writes=given["output"] is not None)


@cli.command()
@_drawing("chase", ChaseOptions, unlisted="graph estimates positions directed map travel")
def chase(**given: Any) -> None:
    """Film enemies hunting a moving hero with A*.

    \b
    Examples:
      mazerender chase
      mazerender chase --enemies 3 --enemy-speed 0.9 --resolution 960x540 -o chase.gif
    """
    _draw("chase", given)


@cli.command()
@options(declared(SolverOptions, TimeOptions) | OF_MAZES | REPORT, _MAZE_DEFAULTS)
def solve(**given: Any) -> None:
    """Print the results as a table, and draw nothing.

    \b
    Examples:
      mazerender solve --size 100 --seed 7
      mazerender solve --maze arena.map --scenario arena.map.scen:12 --json
    """
    from mazerender.jobs.reporting import report
    from mazerender.jobs.solving import solved
    from mazerender.spec.entries import Solvers
    from mazerender.trace.making import make_study

    def job(progress: Progress) -> "mr.Report":
        solvers = Solvers.of_option(given["algos"])  # a slip in these need not wait for a maze
        studies = (make_study(spec, progress) for spec in _mazes(given))
        records = solved(studies, solvers, given["solver_time"], progress, keep_going=True)
        return report([], records)

    _run(job, given["json"], given["quiet"])


@cli.command()
@options(OF_MAZES | FILE, _MAZE_DEFAULTS)
def generate(**given: Any) -> None:
    """Save a maze, a graph or a map as a file.

    A maze can be .txt, .csv, .npy, .json or .png. A graph is .json, and a map is .geojson.

    \b
    Examples:
      mazerender generate --generator wilson --size 20 -o maze.txt
      mazerender generate --maze scan.png -o maze.json
    """
    from mazerender.jobs.maze_files import check_maze_target, usual_name
    from mazerender.trace.making import make_study

    def job(progress: Progress) -> "mr.Report":
        first, *others = _mazes(given)
        if others:
            raise InputError("a file holds one maze; name one generator", "generator")
        subject = first.subject
        check_maze_target(Path(given["output"] or f"output/{usual_name(subject)}"), subject)
        maze = mr.Maze(make_study(first, progress))
        return maze.save(given["output"], dry_run=given["dry_run"])

    _run(job, given["json"], given["quiet"])


@cli.command()
@click.argument("storyboard", metavar="FILE.toml")
@options(
    {
        "output_dir": Option("Write under this folder, not the storyboard's own.", "FOLDER"),
        "allow_code": Option("Run the Python files that the storyboard names."),
        **DRY_RUN,
        **REPORT,
    }
)
def render(storyboard: str, json: bool, quiet: bool, **given: Any) -> None:
    """Write every output that a storyboard names.

    \b
    Examples:
      mazerender demo weights --print > lesson.toml
      mazerender render lesson.toml
    """
    job = partial(mr.render, storyboard, keep_going=True, **given)
    _run(lambda progress: job(progress=progress), json, quiet)


@cli.command()
@click.argument("name", default="original")
@options(
    {"print": Option("Show the demo's TOML, to edit and render."), **declared(DemoOptions), **FILE}
)
def demo(name: str, output: str | None, json: bool, quiet: bool, **given: Any) -> None:
    """Render a built-in storyboard; `mazerender list` names them.

    \b
    Examples:
      mazerender demo
      mazerender demo heuristics --resolution 720p -o heuristics.mp4
    """
    from mazerender.spec.demo import demo_path

    if given.pop("print"):
        click.echo(demo_path(name).read_bytes(), nl=False)
    else:
        _run(lambda progress: mr.demo(name, output, progress=progress, **given), json, quiet)


@cli.command("list")
@options({"phrases": Option("Show the English phrases, to start a --language file from.")})
def list_choices(phrases: bool) -> None:
    """List the solvers, generators, themes, languages and demos."""
    from mazerender.cli.listing import listing
    from mazerender.spec.language import FOLDER

    if phrases:
        click.echo((FOLDER / "en.toml").read_bytes(), nl=False)
    else:
        click.echo(listing())


def _draw(command: str, given: dict[str, Any], writes: bool = True) -> None:
    """Run a command that draws. Unless it `writes`, it only prints its report."""
    from mazerender.jobs.render import render
    from mazerender.jobs.targets import aimed_at
    from mazerender.storyboard.layouts import laid_out
    from mazerender.storyboard.mazes_asked import mazes_of_command

    for_mazes = {key: given[key] for key in OF_MAZES}
    for_pictures = {key: given[key] for key in OF_PICTURES}
    is_thumbnail = str(given["layout"]).lower() == "title"  # so it has the mazes of its video
    mazes = mazes_of_command("video" if is_thumbnail else command, for_mazes, given["resolution"])
    board = laid_out(command, mazes, for_pictures)
    board = aimed_at(board, given["output"]) if writes else board._replace(outputs=())
    job = partial(render, board, given["dry_run"], keep_going=True)
    _run(job, given["json"], given["quiet"])


def _mazes(given: dict[str, Any]) -> "list[MazeSpec]":
    from mazerender.storyboard.mazes_asked import mazes_from

    return mazes_from({key: given[key] for key in OF_MAZES}, DEFAULT_GENERATOR)


def _run(job: Callable[[Progress], "mr.Report"], as_json: bool, quiet: bool) -> None:
    """Run a job under a progress bar, and print its report."""
    from mazerender.cli.summary import describe, failures, has_only_failures

    # What a user's solver prints must not end up in the report.
    with progress_bar(hidden=quiet) as progress, redirect_stdout(sys.stderr):
        report = job(progress)
    if as_json:
        click.echo(report.to_json())
    elif not report.outputs and not has_only_failures(report):  # the summary is then the result
        click.echo(describe(report))
    if report.outputs and not quiet:  # beside files, it is only a remark
        click.echo(describe(report), err=True)
    if messages := failures(report):
        click.echo("\n".join(messages), err=True)
        raise click.exceptions.Exit(1)
