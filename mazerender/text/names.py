"""What solvers and mazes are called, and what is said of them."""

from collections.abc import Sequence

from mazerender.spec.entries import Entry, spell
from mazerender.spec.language import Language, capitalised
from mazerender.spec.values import Code
from mazerender.trace.study import Run, Study

_MOST_NAMES = 3


def solver_name(language: Language, entry: Entry) -> str:
    """With the settings that set it apart."""
    if "name" in entry.given or entry.is_own:
        return str(entry.given.get("name", entry.own_name))
    parts = [language(f"solvers.{entry.name}.name")]
    for key, value in entry.given.items():
        if key == "heuristic":
            parts.append(
                f"{value.name}()" if isinstance(value, Code) else language(f"settings.{value}")
            )
        elif key == "order":
            parts.append(value)
        elif key == "width":
            parts.append(language("settings.width", n=value))
        elif key == "tie":
            parts.append(language(f"settings.tie_{value}"))
        elif key in ("g", "h"):
            parts.append(language("settings.weight", term=key, weight=_weight(language, value)))
        elif key == "reopen":
            parts.append(language("settings.reopen" if value else "settings.no_reopen"))
        elif value is True:
            parts.append(language(f"settings.{key}"))
        else:
            parts.append(f"{key}={spell(value)}")
    return " ".join(parts)


def solver_names(language: Language, entries: Sequence[Entry]) -> str:
    """A few by name, and more by their number. These words open a sentence."""
    if len(entries) > _MOST_NAMES:
        return capitalised(language("takeaway.searches", n=len(entries)))
    return language.listed([solver_name(language, entry) for entry in entries])


def _weight(language: Language, weight: float) -> str:
    return language.decimal(weight, places=6)


def solver_rule(language: Language, run: Run) -> str:
    """Which cell it takes next, in a few words."""
    g, h = run.search.weights
    if not (g or h):  # every cell ties
        newest_first = run.entry.settings["tie"] == "newest"
        return language("solvers.dfs.rule" if newest_first else "solvers.bfs.rule")
    if (g, h) == (1, 1):
        return language(f"solvers.{run.entry.phrase}.rule")
    weighted = ((weight, term) for weight, term in ((g, "g"), (h, "h")) if weight)
    terms = [term if weight == 1 else _weight(language, weight) + term for weight, term in weighted]
    return language("search.lowest", terms=" + ".join(terms))


def generator_name(language: Language, study: Study, beside: Sequence[Study] = ()) -> str:
    """The heading of a maze that is being made. It names loops if the mazes `beside` it differ."""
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
    """As a chapter's title names it."""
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
    """What a viewer may want to know of the maze, the most telling first."""
    grid, generator = study.maze.grid, study.generator
    size = language(
        f"maze.{grid.shape}", columns=str(grid.columns), rows=str(grid.rows), n=grid.rows
    )
    kind = study.name
    if generator and not generator.is_own:
        kind = language.short(f"generators.{generator.name}.name")
    facts = [f"{size} {kind}"]
    if study.carving and study.carving.loops:
        facts = [language("maze.with_loops", maze=facts[0])]
    if study.maze.costs is not None and generator:
        facts.append(language("maze.terrain"))
    if study.seed is not None:
        facts.append(language("maze.seed", seed=str(study.seed)))
    if study.maze.diagonal:
        facts.append(language("maze.diagonal"))
    return facts


def shared_facts(language: Language, studies: Sequence[Study]) -> list[str]:
    """What holds for all of the mazes."""
    first, *others = (maze_facts(language, study) for study in studies)
    return [fact for fact in first if all(fact in facts for facts in others)]


def _goes_by_its_generator(study: Study) -> bool:
    generator = study.generator
    if generator is None or generator.is_own:
        return False
    return study.name.partition(":")[0] == generator.name


def cell_place(run: Run, cell: int) -> str:
    return str(run.maze.grid.points([cell])[0]).replace(" ", "\xa0")


def searches_heading(language: Language, solvers: int, mazes: int) -> str:
    return capitalised(
        language("heading.searches", n=solvers, mazes=language("heading.mazes", n=mazes))
    )
