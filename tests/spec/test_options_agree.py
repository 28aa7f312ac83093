"""An option is named twice: as a keyword in spec/options.py, and as a key of a table."""

import pytest
from msgspec.structs import fields

from mazerender.segments.kinds import KINDS
from mazerender.spec import defaults
from mazerender.spec.commands import COMMANDS
from mazerender.spec.options import OF_MAZES, OF_PICTURES, key_of
from mazerender.spec.tables import MazeSpec, Output, Trait, keys_with

FIELDS = [
    pytest.param(table, field, id=f"{table.__name__}.{field.name}")
    for table in (MazeSpec, Output, *KINDS.values())
    for field in fields(table)
]


def option_for(table, key):
    if table is MazeSpec:
        return {key_of(name): option for name, option in OF_MAZES.items()}.get(key)
    return OF_PICTURES.get(key)


def test_the_options_of_mazes_are_the_keys_of_a_maze():
    assert {key_of(name) for name in OF_MAZES} == set(MazeSpec.__struct_fields__) - {"name"}


def test_the_options_of_pictures_are_the_keys_of_outputs_and_segments():
    keys = {key for table in (Output, *KINDS.values()) for key in table.__struct_fields__}
    only_in_storyboards = {"path", "segments", "name", "maze"}
    assert OF_PICTURES.keys() - {"layout"} == keys - only_in_storyboards


@pytest.mark.parametrize(("table", "field"), FIELDS)
def test_the_help_of_an_option_agrees_with_its_key(table, field):
    option = option_for(table, field.name)
    if option is None:
        return
    files = keys_with(Trait.NAMES_A_FILE, table)
    toml_files = keys_with(Trait.NAMES_A_BUILT_IN_OR_TOML_FILE, table)
    assert option.metavar.startswith("FILE") == (field.name in files)
    assert option.metavar.endswith("|FILE") == (field.name in toml_files)
    assert (option.metavar == "") == (field.default is False or bool(option.opposite))
    if option.default is not None and field.default is not None:
        assert option.default == field.default


def test_explain_runs_the_solver_that_its_help_states(cli):
    (maze,) = cli.report("explain --dry-run")["mazes"]
    assert [result["algorithm"] for result in maze["results"]] == [COMMANDS["explain"].solvers]


def test_compare_runs_as_often_as_its_help_states(cli):
    (solver,) = cli.report("compare --algos bfs --size 2")["solvers"]
    assert solver["runs"] == defaults.RUNS
