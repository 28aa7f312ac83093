"""The report as a person reads it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mazerender import words
from mazerender.files.formats import format_of
from mazerender.jobs.report import (
    InconsistencyReport,
    MazeReport,
    OutputReport,
    OverestimateReport,
    Report,
    Result,
    SolverReport,
    SpreadReport,
)
from mazerender.spec.language import load_language
from mazerender.timeline.chapters import YOUTUBE_CHAPTERS, Chapter, for_youtube

_CELLS_ONWARD = 3  # so many cells of a better way are named
_MOST_FAULTS = 100  # of each kind
_OWN_TERMS = {
    "moves": "takes no account of costs, so it is judged by its moves",
    "four_way": "makes no diagonal moves, so it is judged among routes without any",
    "eight_way": "moves eight ways, so it is judged among such routes on its grid",
    "length": "returns no route, so it is judged by the length that it returns",
    "truth": "returns no route, so it is judged by whether it says that there is one",
}


def describe(report: Report) -> str:
    """Return the report as text, with a paragraph for each maze and each output."""
    paragraphs = ["\n".join(_maze_lines(maze)) for maze in report.mazes]
    paragraphs += ["\n".join(_output_lines(output)) for output in report.outputs]
    return "\n\n".join(paragraphs)


def failures(report: Report) -> list[str]:
    """Return a message for each failure of a user's solver, after any traceback."""
    messages = []
    for maze in report.mazes:
        for result in maze.results:
            if result.error:
                messages.append(f"{result.traceback or ''}mazerender: {result.error}")
    for solver in report.solvers:
        if solver.error:
            runs = f"in {solver.errors:,} of {words.count(solver.runs, 'run')}"
            messages.append(
                f"mazerender: {solver.algorithm} has no result {runs}. The first: {solver.error}"
            )
    return list(dict.fromkeys(messages))


def has_only_failures(report: Report) -> bool:
    results = [result for maze in report.mazes for result in maze.results]
    return bool(results) and all(result.counts == "nothing" for result in results)


def _maze_lines(maze: MazeReport) -> Iterator[str]:
    """Yield a maze's paragraph: any survey, and then its facts, results and faults."""
    if maze.solvers:
        yield from _survey_lines(maze)
        if not (maze.results or maze.chase):  # nothing was run on this very maze
            if maze.nodes and maze.origin:
                yield from _origin_lines(maze)
                yield from _faults_of_table(maze)
            return
    yield from _fact_lines(maze)
    if maze.results:
        yield from _aligned(_result_rows(maze))
    for result in maze.results:
        yield from _convention_lines(result)
        yield from _faults(result, maze)
    yield from _faults_of_table(maze)


def _name_and_size(maze: MazeReport) -> str:
    """Return a heading such as "prim, 36x24"."""
    if maze.nodes and maze.shape == "streets":
        return f"{maze.generator or maze.name}, {words.count(maze.nodes, 'junction')}"
    if maze.nodes and maze.edges:
        size = words.count(maze.nodes, "node")
        if not (maze.generator and maze.solvers):  # the edges differ from one seed to the next
            size += f", {words.count(maze.edges, 'edge')}"
        return f"{maze.generator or maze.name}, {size}"
    english = load_language("en")
    # The sides go in as text, so that 1000 gets no comma. A circle's phrase counts `n` rings.
    size = english(
        f"maze.{maze.shape}", columns=str(maze.columns), rows=str(maze.rows), n=maze.rows or 0
    )
    as_typed = size.replace(" × ", "x")
    return f"{maze.generator or maze.name}, {as_typed}"


def _origin_lines(maze: MazeReport) -> list[str]:
    return [f"  {line}" for line in (maze.origin or "").splitlines()]


def _cost_heading(maze: MazeReport) -> str:
    return "metres" if maze.shape == "streets" else "cost"


def _fact_lines(maze: MazeReport) -> Iterator[str]:
    """Yield a maze's heading, and any lines on its origin, its structure and its chase."""
    facts = [_name_and_size(maze)]
    if maze.seed is not None:
        facts.append(f"seed {maze.seed}")
    if maze.tries and maze.tries > 1:
        facts.append(f"solvable at try {maze.tries}")
    yield ", ".join(facts)
    yield from _origin_lines(maze)
    if maze.loops is not None and maze.parts:
        from mazerender.text.results import structure_sentence

        yield f"  {structure_sentence(load_language('en'), maze.loops, maze.parts)}"
    if maze.chase:
        yield f"  {maze.chase.outcome} at move {maze.chase.moves}"


def _result_rows(maze: MazeReport) -> list[list[str]]:
    """Return the headings, and a row for each solver."""
    # Where cells are taken again or jumped over, the steps are not the cells explored.
    in_steps = any(result.repeats or result.scanned for result in maze.results)
    headings = ["solver", "steps" if in_steps else "explored", "peak frontier"]
    headings += ["edges" if maze.shape == "graph" else "moves", _cost_heading(maze)]
    if maze.published_cost is not None:
        headings.append("published")
    rows = [_result_row(result, maze) for result in maze.results]
    headings.append("")  # the verdicts have none
    return [headings, *rows]


def _result_row(result: Result, maze: MazeReport) -> list[str]:
    if result.counts == "nothing":
        effort = ["-", "-"]
    elif result.counts == "reads":  # a solver that only reads cells shows no frontier
        effort = [f"{_number(result.expanded)} read", "-"]
    else:
        effort = [_number(result.expanded), _number(result.peak_frontier)]
    is_length = maze.shape == "streets" and result.cost is not None
    cost = f"{result.cost:,.1f}" if is_length else _number(result.cost)
    row = [result.algorithm, *effort, _number(result.moves), cost]
    if maze.published_cost is not None:
        row.append(_number(maze.published_cost))
    remarks = "; ".join(_remarks(result))
    row.append(f"{result.verdict} ({remarks})" if remarks else result.verdict)
    return row


def _survey_lines(maze: MazeReport) -> Iterator[str]:
    """Yield a heading and a table of how the solvers did on many mazes of this kind."""
    seeds = "" if maze.seed is None else f" from seed {maze.seed}"
    yield f"{_name_and_size(maze)}, {words.count(maze.solvers[0].runs, 'run')}{seeds}"
    spread = ["median", "10%-90%"]
    headings = [
        "solver",
        "mean steps",
        *spread,
        f"mean {_cost_heading(maze)}",
        *spread,
        "best route",
        "",
    ]
    yield from _aligned([headings, *(_survey_row(solver) for solver in maze.solvers)])
    for solver in maze.solvers:
        yield from _convention_lines(solver)


def _convention_lines(solver: Result | SolverReport) -> Iterator[str]:
    """Yield how a user's solver was called, and what it was judged by if that is unusual."""
    if solver.called_as:
        yield f"  {solver.algorithm} was called as {solver.called_as}"
    if solver.judged_by:
        yield f"  {solver.algorithm} {_OWN_TERMS[solver.judged_by]}"


def _survey_row(solver: SolverReport) -> list[str]:
    from mazerender.text.surveys import share

    remarks = []
    if solver.counts == "reads":
        remarks.append("(its steps are cells read)")
    if solver.errors:
        remarks.append(f"({words.count(solver.errors, 'error')})")
    if solver.scanned:
        remarks.append(f"(a median of {_number(solver.scanned.median)} cells scanned)")
    if solver.agreements is not None:
        remarks.append(f"{solver.agreements:,} of {solver.runs:,} as published")
    return [
        solver.algorithm,
        *_spread_cells(solver.expanded),
        *_spread_cells(solver.cost),
        share(load_language("en"), solver.optimal_share),
        " ".join(remarks),
    ]


def _spread_cells(spread: SpreadReport | None) -> list[str]:
    """Return three cells of a table: the mean, the median, and the range from 10% to 90%."""
    if spread is None:
        return ["-", "-", "-"]
    middle = f"{_to_a_tenth(spread.p10)}-{_to_a_tenth(spread.p90)}"
    return [_to_a_tenth(spread.mean), _to_a_tenth(spread.median), middle]


def _remarks(result: Result) -> Iterator[str]:
    if result.may_overestimate:
        yield "h can overestimate"
    if result.inconsistent:
        yield "h is inconsistent"
    if result.judged_by not in (None, "truth"):
        yield from _own_figures(result)
    if result.reopened:
        yield words.count(result.reopened, "reopening")
    if result.scanned:
        yield f"{words.count(result.scanned, 'cell')} scanned"


def _own_figures(result: Result) -> Iterator[str]:
    """Yield the figure of a solver on its own terms if that is wrong, or if it has no route."""
    answer = _number(result.answer)
    if result.right_answer is None:
        yield f"{answer}, but there is no route"
    elif not result.optimal:
        on_grid = " on its grid" if result.counts == "reads" else ""  # which may be twice the size
        yield f"{answer}{on_grid}, not {_number(result.right_answer)}"
    elif not result.path:
        yield answer


def _faults(result: Result, maze: MazeReport) -> Iterator[str]:
    """Yield a line for each place where a user's solver or heuristic goes wrong."""
    if result.better_way:
        after_the_turn = result.better_way[1:]
        onward = ", ".join(str(point) for point in after_the_turn[:_CELLS_ONWARD])
        yield (
            f"  {result.algorithm} leaves every best route at {result.wrong_turn}; "
            f"a best one goes on {onward}"
        )
    # A fault of the table of estimates is said once, for all the solvers that use it.
    if result.overestimate and result.overestimate not in maze.overestimates:
        yield f"  {result.algorithm} {_too_high(result.overestimate)}"
    if result.inconsistency and result.inconsistency not in maze.inconsistencies:
        yield f"  {result.algorithm} {_too_steep(result.inconsistency)}"


def _faults_of_table(maze: MazeReport) -> Iterator[str]:
    """Yield a line for each node that a table of estimates gets wrong, and for each edge."""
    too_high = [_too_high(fault) for fault in maze.overestimates]
    too_steep = [_too_steep(fault) for fault in maze.inconsistencies]
    for faults in too_high, too_steep:
        yield from (f"  The table {fault}" for fault in faults[:_MOST_FAULTS])
        if len(faults) > _MOST_FAULTS:
            yield f"  and so in {len(faults) - _MOST_FAULTS:,} more places, which --json lists"


def _too_high(fault: OverestimateReport) -> str:
    return (
        f"overestimates at {fault.cell}: "
        f"h is {_number(fault.estimate)}, the true cost {_number(fault.true_cost)}"
    )


def _too_steep(fault: InconsistencyReport) -> str:
    move = "edge" if isinstance(fault.cell, str) else "move"
    return (
        f"is inconsistent from {fault.cell} to {fault.to}: "
        f"h falls by {_number(fault.drop)}, and the {move} costs {_number(fault.cost)}"
    )


def _output_lines(output: OutputReport) -> Iterator[str]:
    """Yield an output's paragraph: its chapters, its file, any notes, and its chapter list."""
    chapters = [Chapter(chapter.title, chapter.start, chapter.end) for chapter in output.chapters]
    if len(chapters) > 1:
        for chapter in chapters:
            yield f"{chapter.timestamp:>7} {chapter.title}"
    verb = "Would write" if output.bytes is None else "Wrote"
    facts = ", ".join(_file_facts(output))
    yield f"{verb} {output.path} ({facts})" if facts else f"{verb} {output.path}"
    if output.gave_up:
        yield f"To fit, it gave up: {'; '.join(output.gave_up)}"
    yield from output.notes
    if output.chapters_path:
        yield f"{verb} {output.chapters_path} ({_youtube_remark(chapters)})"


def _file_facts(output: OutputReport) -> Iterator[str]:
    is_text_of_film = output.seconds and format_of(Path(output.path)).kind == "text"
    if output.width and not is_text_of_film:
        yield f"{output.width}x{output.height}"
    if output.seconds and not is_text_of_film:
        yield f"{words.timestamp(output.seconds)} at {output.fps:.5g} fps"
    if output.bytes is not None:
        yield words.file_size(output.bytes)


def _youtube_remark(chapters: list[Chapter]) -> str:
    listed = for_youtube(chapters)
    if len(listed) < YOUTUBE_CHAPTERS:
        return "too few for YouTube, which needs three chapters of 10 s"
    if len(listed) < len(chapters):
        return "for a YouTube description, with chapters under 10 s joined"
    return "for a YouTube description"


def _number(value: float | None) -> str:
    """Spell a number to four places, without the zeros at its end. None is a dash."""
    if value is None:
        return "-"
    return f"{value:,.4f}".rstrip("0").rstrip(".")


def _to_a_tenth(value: float) -> str:
    return _number(round(value, 1))


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield a table's lines, with names to the left, numbers to the right, and remarks last."""
    columns = zip(*rows, strict=True)
    widths = [max(len(cell) for cell in column) for column in columns]
    name_width, *number_widths, _ = widths
    for name, *numbers, remark in rows:
        cells = [text.rjust(width) for text, width in zip(numbers, number_widths, strict=True)]
        line = "  ".join([name.ljust(name_width), *cells, remark])
        yield f"  {line}".rstrip()
