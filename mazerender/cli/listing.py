"""What `mazerender list` prints."""

from collections.abc import Iterator, Mapping

import click

from mazerender.spec.catalog import GENERATORS, HEURISTICS, SOLVERS, Algorithm, Setting
from mazerender.spec.demo import demos
from mazerender.spec.entries import spell
from mazerender.spec.language import language_names, load_language
from mazerender.spec.theme import load_theme, theme_names


def listing() -> str:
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
    first = next(iter(catalog.values())).settings
    shared = {
        k: v
        for k, v in first.items()
        if sum(a.settings.get(k) == v for a in catalog.values()) > len(catalog) / 2
    }
    for name, algorithm in catalog.items():
        idea = load_language("en")(f"{group}.{name}.idea")
        yield name, f"{idea} Square grids only." if algorithm.rectangular else idea
        yield from _settings({k: v for k, v in algorithm.settings.items() if shared.get(k) != v})
    yield "(shared)", "These settings are for most of them."
    yield from _settings(shared)


def _settings(settings: Mapping[str, Setting]) -> list[tuple[str, str]]:
    return [(f"  :{key}={_default(s)}", s.meaning) for key, s in settings.items()]


def _default(setting: Setting) -> str:
    return "…" if setting.default in (None, "") else spell(setting.default)
