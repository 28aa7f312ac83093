"""What solvers and mazes are called, and what is said of them."""

from collections.abc import Sequence
from typing import Any

from mazerender.spec.entries import Entry, spell
from mazerender.spec.language import Language, capitalised
from mazerender.spec.values import Code
from mazerender.trace.run import Run
from mazerender.trace.study import Study

_MOST_NAMES = 3


def solver_name(language: Language, entry: Entry) -> str:
    """Return the solver's name, with the settings that set it apart.

    A name that the user gave wins, and a user's own solver goes by its function or its file.
    """
    if "name" in entry.given or entry.is_own:
        return str(entry.given.get("name", entry.title or entry.own_name))
    settings = [_setting(language, key, value) for key, value in entry.given.items()]
    return " ".join([language(f"solvers.{entry.name}.name"), *settings, entry.title]).strip()


def _setting(language: Language, key: str, value: Any) -> str:
    """Return the words that stand for one setting in a solver's name."""
    match key:
        case "heuristic":
            is_users_function = isinstance(value, Code)
            return f"{value.name}()" if is_users_function else language(f"settings.{value}")
        case "order":
            return str(value)
        case "width":
            return language("settings.width", n=value)
        case "tie":
            return language(f"settings.tie_{value}")
        case "g" | "h":
            return language("settings.weight", term=key, weight=_weight(language, value))
        case "reopen":
            return language("settings.reopen" if value else "settings.no_reopen")
    return language(f"settings.{key}") if value is True else f"{key}={spell(value)}"


def solver_names(language: Language, entries: Sequence[Entry]) -> str:
    """Return a sentence's opening words: the names of a few solvers, or the number of many."""
    if len(entries) > _MOST_NAMES:
        return capitalised(language("takeaway.searches", n=len(entries)))
    return language.listed([solver_name(language, entry) for entry in entries])


def _weight(language: Language, weight: float) -> str:
    return language.decimal(weight, places=6)


def solver_rule(language: Language, run: Run) -> str:
    """Say in a few words which cell the solver takes next."""
    g_weight, h_weight = run.search.weights
    if g_weight == 0 and h_weight == 0:  # every cell ties, so only the rule for ties counts
        phrase_by_tie = {"newest": "solvers.dfs.rule", "name": "search.by_name"}
        return language(phrase_by_tie.get(run.tie, "solvers.bfs.rule"))
    if g_weight == 1 and h_weight == 1:
        return language(f"solvers.{run.entry.phrase}.rule")
    return language("search.lowest", terms=_weighted_sum(language, g_weight, h_weight))


def _weighted_sum(language: Language, g_weight: float, h_weight: float) -> str:
    """Return a formula such as g + 2h. A term whose weight is 0 is left out."""
    terms = []
    for letter, weight in {"g": g_weight, "h": h_weight}.items():
        if weight == 1:
            terms.append(letter)
        elif weight != 0:
            terms.append(_weight(language, weight) + letter)
    return " + ".join(terms)


def generator_name(language: Language, study: Study, beside: Sequence[Study] = ()) -> str:
    """Return the heading of a maze being made: its generator, and the settings worth saying.

    A maze that is not named after a built-in generator keeps its own name. `beside` holds the mazes
    that are shown with it.
    """
    if not _goes_by_its_generator(study):
        return study.name
    assert study.generator
    settings = study.generator.spelled_settings
    # A name such as "prim:loops=0.1" needs all its settings to tell the maze from another.
    if ":" not in study.name:
        unsaid = _unsaid_settings(beside)
        settings = [setting for setting in settings if not setting.startswith(unsaid)]
    return " ".join([language(f"generators.{study.generator.name}.name"), *settings])


def _unsaid_settings(studies: Sequence[Study]) -> tuple[str, ...]:
    """Return the settings that a heading leaves out. Loops are said if the mazes differ."""
    loop_shares = {study.generator.settings.get("loops", 0) for study in studies if study.generator}
    always_unsaid = ("solvable", "terrain", "ends")
    return always_unsaid if len(loop_shares) > 1 else (*always_unsaid, "loops")


def maze_name(language: Language, study: Study) -> str:
    """Return the maze's name for a chapter's title.

    A maze that is named after a built-in generator gets that generator's short name in this
    language, and keeps any settings after the colon.
    """
    language = language.about(study.space.subject)
    if not _goes_by_its_generator(study):
        return _own_name(language, study)
    generator, colon, settings = study.name.partition(":")
    name = language.short(f"generators.{generator}.name") + colon + settings
    return language("maze.generated", generator=name)


def maze_heading(language: Language, study: Study) -> str:
    """Return the maze's name as a heading, with its generator's name in full."""
    language = language.about(study.space.subject)
    if not _goes_by_its_generator(study):
        return _own_name(language, study)
    return capitalised(language("maze.generated", generator=generator_name(language, study)))


def _own_name(language: Language, study: Study) -> str:
    """Return the name of a maze that has one, or else the word for a graph or for streets."""
    subject = study.space.subject
    is_unnamed = subject != "maze" and study.name == subject
    return language("maze.unnamed") if is_unnamed else study.name


def maze_facts(language: Language, study: Study) -> list[str]:
    """Return what a viewer may want to know of the maze, the most telling first."""
    facts = [_size_and_kind(language, study)]
    if travel := study.space.description.travel:
        facts.append(language(f"maze.{travel}"))
    if study.space.has_costs and study.carving:  # a generated maze gets costs only so
        facts.append(language("maze.terrain"))
    if study.seed is not None:
        facts.append(language("maze.seed", seed=str(study.seed)))
    if study.space.diagonal:
        facts.append(language("maze.diagonal"))
    return [fact for fact in facts if fact]  # a hidden seed is blank


def _size_and_kind(language: Language, study: Study) -> str:
    """Return the maze's size and its generator or name, and say if loops were added."""
    shape, columns, rows, nodes, edges, _ = study.space.description
    if nodes and shape == "streets":
        return f"{maze_name(language, study)}, {language('count.junctions', n=nodes)}"
    if nodes and edges:
        size = language("count.nodes", n=nodes)
        if not study.generator:  # or it would not hold for the next seed, which `compare` uses too
            size += f", {language('count.edges', n=edges)}"
        return size if study.name == "graph" else f"{study.name}, {size}"
    size = language(f"maze.{shape}", columns=str(columns), rows=str(rows), n=rows or 0)
    kind = study.name
    if study.generator and not study.generator.is_own:
        kind = language.short(f"generators.{study.generator.name}.name")
    text = f"{size} {kind}"
    if study.carving and study.carving.loops:
        return language("maze.with_loops", maze=text)
    return text


def shared_facts(language: Language, studies: Sequence[Study]) -> list[str]:
    """Return the facts that hold for all of the mazes."""
    first, *others = (maze_facts(language, study) for study in studies)
    return [fact for fact in first if all(fact in facts for facts in others)]


def _goes_by_its_generator(study: Study) -> bool:
    """Return whether the maze is named after a built-in generator, as in prim:loops=0.1."""
    generator = study.generator
    if generator is None or generator.is_own:
        return False
    return study.name.partition(":")[0] == generator.name


def cell_place(run: Run, cell: int) -> str:
    """Return the cell's place, such as (3, 0), as text that no line break can split."""
    if run.space.subject == "streets":
        return run.space.name(cell)
    return str(run.space.place(cell)).replace(" ", "\N{NO-BREAK SPACE}")


def searches_heading(language: Language, solvers: int, mazes: int) -> str:
    """Return a heading that says how many solvers search how many mazes."""
    on_mazes = language("heading.mazes", n=mazes)
    return capitalised(language("heading.searches", n=solvers, mazes=on_mazes))


def generation_heading(language: Language, mazes: int) -> str:
    """Return a heading that says how many mazes are being made."""
    return capitalised(language("heading.generation", n=mazes))
