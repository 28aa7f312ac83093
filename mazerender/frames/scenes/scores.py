"""What the tables of a scoreboard say."""

from collections.abc import Sequence

from mazerender.frames.playbacks.searching import verdict_ink
from mazerender.frames.scenes.score_table import Score, Scores
from mazerender.frames.style import Style
from mazerender.spec.language import Language
from mazerender.text.counts import count_text
from mazerender.text.names import generator_name, solver_name
from mazerender.text.results import cost_text, verdict_forms
from mazerender.trace.contest import common_unit, contest_winners, share_of_most
from mazerender.trace.run import Run
from mazerender.trace.study import Study

_BLANK = Score([""])
_MISSING = Score(["–"])


def results_on_one_maze(language: Language, runs: Sequence[Run], all_runs: Sequence[Run]) -> Scores:
    """Return the headings and a row for each run: its solver, count, route's cost and verdict.

    The unit and the scale of the counts are those of `all_runs`, so that mazes can be compared.
    """
    winners = contest_winners(runs)
    count_heading = _heading(language, common_unit(all_runs))
    cost_heading = _heading(language, "cost" if runs[0].space.weighted else "moves")
    rows = [[_BLANK, count_heading, cost_heading, _BLANK]]
    for run in runs:
        name = Score([solver_name(language, run.entry)], bold=run in winners)
        verdict = Score(verdict_forms(language, run), verdict_ink(run), bold=True)
        rows.append([name, _count(language, run, all_runs), _cost(language, run), verdict])
    return rows


def without_lengths(scores: Scores) -> Scores:
    """Return the results on one maze without the column of the routes' moves or costs."""
    return [[name, count, verdict] for name, count, _, verdict in scores]


def _count(language: Language, run: Run, all_runs: Sequence[Run]) -> Score:
    """Return the run's count of steps, with a bar that compares it with all the runs."""
    steps = run.search.steps
    bar = share_of_most(run, steps, all_runs)
    return Score([count_text(language, run, steps)], bar=bar, bar_ink=verdict_ink(run))


def _cost(language: Language, run: Run) -> Score:
    if run.cost is None:
        return _MISSING
    return Score([cost_text(language, run.space, run.cost)])


def results_on_all(style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]]) -> Scores:
    """Return a row for each maze and a column for each solver, with its steps and its verdict."""
    language = style.language
    entry_by_solver = {
        run.entry.identity: run.entry for runs_on_maze in runs for run in runs_on_maze
    }
    names = [Score([solver_name(language, entry)], "muted") for entry in entry_by_solver.values()]
    rows = [[_heading(language, "steps"), *names]]
    for study, runs_on_maze in zip(studies, runs, strict=True):
        winners = contest_winners(runs_on_maze)
        # A solver that did not run on this maze stays blank.
        score_by_solver = dict.fromkeys(entry_by_solver, _BLANK)
        for run in runs_on_maze:
            score_by_solver[run.entry.identity] = _count_and_verdict(
                language, run, wins=run in winners
            )
        rows.append([_maze_name(style, study, studies), *score_by_solver.values()])
    return rows


def _count_and_verdict(language: Language, run: Run, wins: bool) -> Score:
    count = count_text(language, run, run.search.steps)
    wordings = [f"{count} · {verdict}" for verdict in verdict_forms(language, run)]
    return Score(wordings, verdict_ink(run), bold=wins)


def mazes_compared(style: Style, studies: Sequence[Study]) -> Scores:
    """Return a row for each maze, with its dead ends and the moves of its shortest route."""
    language = style.language
    headings = _BLANK, _heading(language, "dead_ends"), _heading(language, "shortest_moves")
    names = [_maze_name(style, study, studies) for study in studies]
    dead_ends = _bars(language, [study.space.dead_ends for study in studies], "bar")
    moves = _bars(language, [study.fewest_moves() for study in studies], "route")
    return [headings, *zip(names, dead_ends, moves, strict=True)]


def _bars(language: Language, values: Sequence[int | None], ink: str) -> list[Score]:
    """Return each value with a bar in proportion to the largest. None becomes a dash."""
    largest = max(value or 1 for value in values)
    scores = []
    for value in values:
        if value is None:
            scores.append(_MISSING)
        else:
            scores.append(Score([language.number(value)], bar=value / largest, bar_ink=ink))
    return scores


def _maze_name(style: Style, study: Study, studies: Sequence[Study]) -> Score:
    name = generator_name(style.language, study, studies)
    return Score([style.drawable_name(name)])


def _heading(language: Language, key: str) -> Score:
    return Score(language.forms(f"column.{key}"), "muted")
