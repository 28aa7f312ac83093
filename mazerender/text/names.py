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
    """Return the solver's name, with the settings that set it apart."""
    if "name" in entry.given or entry.is_own:
        return str(entry.given.get("name", entry.own_name))
    settings = [_setting(language, key, value) for key, value in entry.given.items()]
    return " ".join([language(f"solvers.{entry.name}.name"), *settings])


def _setting(language: Language, key: str, value: Any) -> str:
    match key:
        case "heuristic":
            return f"{value.name}()" if isinstance(value, Code) else language(f"settings.{value}")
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
    """Name a few solvers, or give the number of more. These words open a sentence."""
    if len(entries) > _MOST_NAMES:
        return capitalised(language("takeaway.searches", n=len(entries)))
    return language.listed([solver_name(language, entry) for entry in entries])


def _weight(language: Language, weight: float) -> str:
    return language.decimal(weight, places=6)


def solver_rule(language: Language, run: Run) -> str:
    """Say in a few words which cell the solver takes next."""
    g, h = run.search.weights
    if not (g or h):  # every cell ties
        newest_first = run.entry.settings["tie"] == "newest"
        return language("solvers.dfs.rule" if newest_first else "solvers.bfs.rule")
    if (g, h) == (1, 1):
        return language(f"solvers.{run.entry.phrase}.rule")
    terms = []
    for weight, term in (g, "g"), (h, "h"):
        if weight:
            terms.append(term if weight == 1 else _weight(language, weight) + term)
    return language("search.lowest", terms=" + ".join(terms))


def generator_name(language: Language, study: Study, beside: Sequence[Study] = ()) -> str:
    """Return the heading of a maze being made. It names loops if the mazes `beside` it differ."""
    if not _goes_by_its_generator(study):
        return study.name
    assert study.generator
    settings = study.generator.spelled_settings
    if ":" not in study.name:  # else the settings tell this maze from another
        loops = {other.generator.settings.get("loops", 0) for other in beside if other.generator}
        unsaid = ["solvable", "terrain", "ends"]
        if len(loops) < 2:
            unsaid.append("loops")
        settings = [setting for setting in settings if not setting.startswith(tuple(unsaid))]
    return " ".join([language(f"generators.{study.generator.name}.name"), *settings])


def maze_name(language: Language, study: Study) -> str:
    """Return the maze's name for a chapter's title."""
    if not _goes_by_its_generator(study):
        return study.name
    generator, colon, settings = study.name.partition(":")
    name = language.short(f"generators.{generator}.name") + colon + settings
    return language("maze.generated", generator=name)


def maze_heading(language: Language, study: Study) -> str:
    if not _goes_by_its_generator(study):
        return study.name
    return capitalised(language("maze.generated", generator=generator_name(language, study)))


def maze_facts(language: Language, study: Study) -> list[str]:
    """Return what a viewer may want to know of the maze, the most telling first."""
    shape, columns, rows = study.space.description
    size = language(f"maze.{shape}", columns=str(columns), rows=str(rows), n=rows)
    generator = study.generator
    kind = study.name
    if generator and not generator.is_own:
        kind = language.short(f"generators.{generator.name}.name")
    facts = [f"{size} {kind}"]
    if study.carving and study.carving.loops:
        facts = [language("maze.with_loops", maze=facts[0])]
    if study.space.has_costs and generator:
        facts.append(language("maze.terrain"))
    if study.seed is not None:
        facts.append(language("maze.seed", seed=str(study.seed)))
    if study.space.diagonal:
        facts.append(language("maze.diagonal"))
    return facts


def shared_facts(language: Language, studies: Sequence[Study]) -> list[str]:
    """Return the facts that hold for all of the mazes."""
    first, *others = (maze_facts(language, study) for study in studies)
    return [fact for fact in first if all(fact in facts for facts in others)]


def _goes_by_its_generator(study: Study) -> bool:
    generator = study.generator
    if generator is None or generator.is_own:
        return False
    return study.name.partition(":")[0] == generator.name


def cell_place(run: Run, cell: int) -> str:
    return str(run.space.place(cell)).replace(" ", "\xa0")


def searches_heading(language: Language, solvers: int, mazes: int) -> str:
    on_mazes = language("heading.mazes", n=mazes)
    return capitalised(language("heading.searches", n=solvers, mazes=on_mazes))
