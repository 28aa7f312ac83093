"""The report as a person reads it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import astuple

from mazerender import words
from mazerender.spec.language import load_language
from mazerender.timeline.chapters import YOUTUBE_CHAPTERS, Chapter, for_youtube

if TYPE_CHECKING:
    from mazerender.jobs.report import MazeReport, OutputReport, Report, Result, SolverReport


def describe(report: "Report") -> str:
    parts = [*map(_maze, report.mazes), *map(_output, report.outputs)]
    return "\n\n".join("\n".join(part) for part in parts)


def _maze(maze: "MazeReport") -> Iterator[str]:
    sides: dict[str, str | float] = {
        "columns": str(maze.columns),
        "rows": str(maze.rows),
        "n": maze.rows,
    }
    size = load_language("en")(f"maze.{maze.shape}", **sides).replace(" × ", "x")
    facts = [maze.generator or maze.name, size]
    if maze.solvers:
        first = "" if maze.seed is None else f" from seed {maze.seed}"
        yield ", ".join([*facts, f"{maze.solvers[0].runs:,} runs{first}"])
        yield from _table(list(_spreads(maze.solvers)))
        if not (maze.results or maze.chase):
            return
    if maze.seed is not None:
        facts.append(f"seed {maze.seed}")
    if maze.tries and maze.tries > 1:
        facts.append(f"solvable at try {maze.tries}")
    yield ", ".join(facts)
    if maze.origin:
        yield f"  {maze.origin}"
    if maze.loops is not None and maze.parts:
        from mazerender.text.results import structure_sentence

        yield f"  {structure_sentence(load_language('en'), maze.loops, maze.parts)}"
    if maze.chase:
        yield f"  {maze.chase.outcome} at move {maze.chase.moves}"
    published = [] if maze.published_cost is None else [maze.published_cost]
    in_steps = any(result.repeats or result.scanned for result in maze.results)
    rows = [
        [
            "solver",
            "steps" if in_steps else "explored",
            "peak frontier",
            "moves",
            "cost",
            *(["published"] if published else []),
            "",
        ]
    ]
    for result in maze.results:
        numbers = result.expanded, result.peak_frontier, result.moves, result.cost, *published
        cells = list(map(_number, numbers))
        if result.counts == "reads":
            cells[:2] = f"{cells[0]} read", "-"
        remarks = "; ".join(_remarks(result))
        verdict = f"{result.verdict} ({remarks})" if remarks else result.verdict
        rows.append([result.algorithm, *cells, verdict])
    if maze.results:
        yield from _table(rows)
    for result in maze.results:
        yield from _faults(result)


def _spreads(solvers: "Sequence[SolverReport]") -> Iterator[list[str]]:
    from mazerender.text.surveys import share

    yield [
        "solver",
        "mean steps",
        "median",
        "10%-90%",
        "mean cost",
        "median",
        "10%-90%",
        "best route",
        "",
    ]
    for solver in solvers:
        cells = []
        for spread in solver.expanded, solver.cost:
            if spread:
                mean, median, low, high = (_number(round(n, 1)) for n in astuple(spread))
                cells += [mean, median, f"{low}-{high}"]
            else:
                cells += ["-"] * 3
        remarks = ["(its steps are cells read)"] if solver.counts == "reads" else []
        if solver.scanned:
            remarks.append(f"(a median of {_number(solver.scanned.median)} cells scanned)")
        if solver.agreements is not None:
            remarks.append(f"{solver.agreements:,} of {solver.runs:,} as published")
        best = share(load_language("en"), solver.optimal_share)
        yield [solver.algorithm, *cells, best, " ".join(remarks)]


def _remarks(result: "Result") -> Iterator[str]:
    if result.may_overestimate:
        yield "h can overestimate"
    if result.inconsistent:
        yield "h is inconsistent"
    if result.reopened:
        yield words.count(result.reopened, "reopening")
    if result.scanned:
        yield f"{words.count(result.scanned, 'cell')} scanned"


def _faults(result: "Result") -> Iterator[str]:
    if result.better_way:
        onward = ", ".join(map(str, result.better_way[1:4]))
        yield (
            f"  {result.algorithm} leaves every best route at {result.wrong_turn}; "
            f"a best one goes on {onward}"
        )
    if too_high := result.overestimate:
        yield (
            f"  {result.algorithm} overestimates at {too_high.cell}: "
            f"h is {_number(too_high.estimate)}, the true cost {_number(too_high.true_cost)}"
        )
    if move := result.inconsistency:
        yield (
            f"  {result.algorithm} is inconsistent from {move.cell} to {move.to}: "
            f"h falls by {_number(move.drop)}, and the move costs {_number(move.cost)}"
        )


def _output(output: "OutputReport") -> Iterator[str]:
    chapters = [Chapter(chapter.title, chapter.start, chapter.end) for chapter in output.chapters]
    for chapter in chapters if chapters[1:] else ():
        yield f"{chapter.timestamp:>7} {chapter.title}"
    facts = [f"{output.width}x{output.height}"] if output.width else []
    if output.seconds:
        facts.append(f"{words.timestamp(output.seconds)} at {output.fps:.5g} fps")
    if output.bytes is not None:
        facts.append(words.file_size(output.bytes))
    verb = "Would write" if output.bytes is None else "Wrote"
    yield f"{verb} {output.path} ({', '.join(facts)})" if facts else f"{verb} {output.path}"
    if output.gave_up:
        yield f"To fit, it gave up: {'; '.join(output.gave_up)}"
    yield from output.notes
    if output.chapters_path:
        listed = for_youtube(chapters)
        remark = "for a YouTube description"
        if len(listed) < YOUTUBE_CHAPTERS:
            remark = "too few for YouTube, which needs three chapters of 10 s"
        elif len(listed) < len(output.chapters):
            remark += ", with chapters under 10 s joined"
        yield f"{verb} {output.chapters_path} ({remark})"


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.4f}".rstrip("0").rstrip(".")


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers, verdict in rows:
        cells = map(str.rjust, numbers, widths[1:])
        yield "  ".join(["", name.ljust(widths[0]), *cells, verdict]).rstrip()
