"""What `mazerender list` prints."""

from collections.abc import Iterator, Mapping

import click

from mazerender.spec.catalog import GENERATORS, HEURISTICS, SOLVERS, Algorithm, Setting
from mazerender.spec.demo import demos
from mazerender.spec.entries import spell
from mazerender.spec.language import language_names, load_language
from mazerender.spec.theme import load_theme, theme_names


def listing() -> str:
    """Return the text that lists every choice, with a section for each kind."""
    sections = {
        "Solvers (--algos NAME:setting=value)": list(_algorithms("solvers", SOLVERS)),
        "Generators (--generator NAME:setting=value)": list(_algorithms("generators", GENERATORS)),
        "Heuristics (astar:heuristic=NAME)": list(HEURISTICS.items()),
        "Themes (--theme NAME)": [(name, load_theme(name).about) for name in theme_names()],
        "Languages (--language CODE)": [
            (code, "" if code == "en" else "model-translated") for code in language_names()
        ],
        "Demos (mazerender demo NAME)": list(demos().items()),
    }
    formatter = click.HelpFormatter(max_width=110)
    for heading, rows in sections.items():
        with formatter.section(heading):
            formatter.write_dl(rows)
    return formatter.getvalue().rstrip()


def _algorithms(group: str, catalog: Mapping[str, Algorithm]) -> Iterator[tuple[str, str]]:
    """Yield a row for each algorithm and its own settings, and then the settings that most have."""
    shared = _shared_settings(catalog)
    for name, algorithm in catalog.items():
        idea = load_language("en")(f"{group}.{name}.idea")
        yield name, f"{idea} Square grids only." if algorithm.rectangular else idea
        for key, setting in algorithm.settings.items():
            is_shared = shared.get(key) == setting
            if not is_shared:
                yield _setting_row(key, setting)
    yield "(shared)", "These settings are for most of them."
    for key, setting in shared.items():
        yield _setting_row(key, setting)


def _shared_settings(catalog: Mapping[str, Algorithm]) -> dict[str, Setting]:
    """Return those settings of the first algorithm that more than half of them have."""
    algorithms = list(catalog.values())
    shared = {}
    for key, setting in algorithms[0].settings.items():
        owners = [algorithm for algorithm in algorithms if algorithm.settings.get(key) == setting]
        if len(owners) > len(algorithms) / 2:
            shared[key] = setting
    return shared


def _setting_row(key: str, setting: Setting) -> tuple[str, str]:
    default = "…" if setting.default in (None, "") else spell(setting.default)
    return f"  :{key}={default}", setting.meaning
