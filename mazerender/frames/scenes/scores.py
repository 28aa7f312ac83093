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


def results_on_one_maze(language: Language, runs: Sequence[Run], all_runs: Sequence[Run]) -> Scores:
    """Return a row for each run. The unit and the scale of the counts are those of `all_runs`."""
    space, winners = runs[0].space, contest_winners(runs)
    counted = _heading(language, common_unit(all_runs))
    measured = _heading(language, "cost" if space.weighted else "moves")
    rows = [[_BLANK, counted, measured, _BLANK]]
    for run in runs:
        steps, ink = run.search.steps, verdict_ink(run)
        name = Score([solver_name(language, run.entry)], bold=run in winners)
        bar = share_of_most(run, steps, all_runs)
        count = Score([count_text(language, run, steps)], bar=bar, bar_ink=ink)
        length = Score(["–" if run.cost is None else cost_text(language, space, run.cost)])
        rows.append([name, count, length, Score(verdict_forms(language, run), ink, bold=True)])
    return rows


def results_on_all(style: Style, studies: Sequence[Study], runs: Sequence[Sequence[Run]]) -> Scores:
    """Return a row for each maze and a column for each solver, with its steps and its verdict."""
    language = style.language
    solvers = {run.entry.identity: run.entry for row in runs for run in row}
    names = [Score([solver_name(language, entry)], "muted") for entry in solvers.values()]
    rows = [[_heading(language, "steps"), *names]]
    for study, on_maze in zip(studies, runs, strict=True):
        winners = contest_winners(on_maze)
        scores = dict.fromkeys(solvers, _BLANK)
        for run in on_maze:
            count = count_text(language, run, run.search.steps)
            wordings = [f"{count} · {verdict}" for verdict in verdict_forms(language, run)]
            scores[run.entry.identity] = Score(wordings, verdict_ink(run), bold=run in winners)
        rows.append([_maze_name(style, study, studies), *scores.values()])
    return rows


def mazes_compared(style: Style, studies: Sequence[Study]) -> Scores:
    language = style.language
    headings = _BLANK, _heading(language, "dead_ends"), _heading(language, "shortest_moves")
    names = [_maze_name(style, study, studies) for study in studies]
    dead_ends = _bars(language, [study.space.dead_ends for study in studies], "bar")
    moves = _bars(language, [study.fewest_moves() for study in studies], "route")
    return [headings, *zip(names, dead_ends, moves, strict=True)]


def _bars(language: Language, values: Sequence[int | None], ink: str) -> list[Score]:
    most = max(value or 1 for value in values)
    scores = []
    for value in values:
        if value is None:
            scores.append(Score(["–"]))
        else:
            scores.append(Score([language.number(value)], bar=value / most, bar_ink=ink))
    return scores


def _maze_name(style: Style, study: Study, studies: Sequence[Study]) -> Score:
    name = generator_name(style.language, study, studies)
    return Score([style.drawable(name, style.language("maze.unnamed"))])


def _heading(language: Language, key: str) -> Score:
    return Score(language.forms(f"column.{key}"), "muted")
