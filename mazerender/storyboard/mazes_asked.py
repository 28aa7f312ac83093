"""The mazes of a storyboard, with their defaults and names, before any is made."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.grid import GRIDS, CellGrid
from mazerender.spec import defaults
from mazerender.spec.catalog import GENERATORS
from mazerender.spec.commands import COMMANDS
from mazerender.spec.entries import Entry, Generators
from mazerender.spec.options import key_of
from mazerender.spec.tables import MazeSpec, Output, Trait, keys_with
from mazerender.spec.validation import validate, without_none
from mazerender.spec.values import Size, as_text

_FRESH_SEEDS = 1_000_000


def fresh_seed() -> int:
    """Draw a seed that is short enough to type again."""
    return int.from_bytes(os.urandom(4)) % _FRESH_SEEDS


def mazes_of_command(name: str, options: Mapping[str, Any], resolution: Any) -> list[MazeSpec]:
    """Return the mazes that the options ask for, with the command's defaults for the rest."""
    command = COMMANDS[name]
    given = without_none(options)
    if "maze" not in given:  # no file is named, so the mazes are generated
        columns, rows = command.size
        if _is_upright(resolution):  # the maze turns with the picture
            columns, rows = rows, columns
        given.setdefault("size", (columns, rows))
        if "generator" not in given:  # a command may fix the seed of its default maze
            given.setdefault("seed", command.seed)
    return mazes_from(given, command.generator)


def _is_upright(resolution: Any) -> bool:
    """Tell whether a resolution, as it was typed, is higher than it is wide."""
    checked = validate({"resolution": resolution}, Output).resolution
    if checked is None:
        return False
    width, height = checked
    return height > width


def mazes_from(options: Mapping[str, Any], default_generator: Any) -> list[MazeSpec]:
    """Return one maze for a file, or one for each generator, all with the same seed."""
    table = {key_of(option): value for option, value in options.items()}
    if table.get("file") is None and table.get("generator") is None:
        table["generator"] = default_generator
    spec = validate(table, MazeSpec)
    seed = fresh_seed()
    if not spec.generator or spec.file:  # a file; a generator given with it is refused there
        return [resolved_maze(spec, seed)]
    entries = list(spec.generator)
    asks_for_all = as_text(table["generator"]).lower() == "all"
    if asks_for_all and not _is_whole_square(spec):  # then it means all that can make this shape
        entries = [entry for entry in entries if not entry.algorithm.rectangular]
    return _one_maze_each(entries, spec, seed)


def _one_maze_each(generators: list[Entry], spec: MazeSpec, seed: int) -> list[MazeSpec]:
    """Return a maze like `spec` for each generator, under names that differ."""
    mazes = []
    for entry in generators:
        of_this_generator = replace(spec, generator=Generators([entry]))
        mazes.append(resolved_maze(of_this_generator, seed))
    cells = sum(math.prod(maze.size) for maze in mazes if maze.size)
    limits.check(cells, limits.GENERATION_CELLS, "cells in all", "choose a smaller size")
    return told_apart(mazes)


def resolved_maze(spec: MazeSpec, seed: int) -> MazeSpec:
    """Check a maze's keys, and fill in its defaults and its name."""
    # A maze from a file takes the seed only if something random is added to it.
    is_random = spec.terrain or not spec.file
    if is_random and spec.seed is None:
        spec = replace(spec, seed=seed)
    if not spec.file:
        return _resolved_generated(spec)
    _refuse_keys_with(
        spec, Trait.FOR_GENERATED_MAZES, "is for generated mazes, not for a maze file"
    )
    # A file's name may hold bytes that are no text, and each of those becomes a question mark.
    printable_stem = Path(spec.file).stem.encode(errors="replace").decode()
    return replace(spec, name=spec.name or printable_stem)


def _resolved_generated(spec: MazeSpec) -> MazeSpec:
    """Check a maze that is to be generated, and fill in its generator, size and name."""
    _refuse_keys_with(spec, Trait.FOR_MAZE_FILES, "needs a maze file")
    _refuse_marks(spec)
    if spec.diagonal:
        _grid_type(spec).check_diagonals()
    generators = spec.generator or Generators.parse("backtracker")
    if len(generators) > 1:
        raise InputError("give each generator a [[mazes]] table of its own", "generator")
    (entry,) = generators
    size = spec.size or Size(defaults.SIZE)
    _check_suits(entry, spec, size)
    return replace(spec, name=spec.name or entry.own_name, generator=generators, size=size)


def _refuse_keys_with(spec: MazeSpec, trait: Trait, why: str) -> None:
    """Refuse the first key with this trait that is given."""
    for key in keys_with(trait, MazeSpec):
        if getattr(spec, key) is not None:
            raise InputError(f"this {why}; leave it out", key)


def _refuse_marks(spec: MazeSpec) -> None:
    """Refuse a start or goal that is named by a mark, since only a maze's file has marks."""
    for end in spec.ends:
        if end.symbol:
            key = "start" if end is spec.start else "goal"
            raise InputError(
                f"cannot read {end.symbol!r}; write it like 3,0 (column and row, from 0)", key
            )


def _grid_type(spec: MazeSpec) -> type[CellGrid]:
    return GRIDS[spec.shape or defaults.SHAPE]


def _is_whole_square(spec: MazeSpec) -> bool:
    return _grid_type(spec).is_square and not spec.mask


def _check_suits(entry: Entry, spec: MazeSpec, size: Size) -> None:
    """Refuse a generator that cannot make a maze of this shape and size."""
    algorithm = entry.algorithm
    grid_type = _grid_type(spec)
    grid = grid_type(*size)
    if algorithm.rectangular and not _is_whole_square(spec):
        others = ", ".join(name for name, other in GENERATORS.items() if not other.rectangular)
        raise InputError(
            f"{entry.name} needs a whole square grid; use one of {others}", "generator"
        )
    remedy = "use prim or kruskal"
    limits.check(grid.count, algorithm.most_cells, f"cells for {entry.name}", remedy)
    if algorithm.walks:  # a random walk's time grows with the square of the maze's longer side
        limits.check(grid.span, limits.WALK_SIDE, f"cells across for {entry.name}", remedy)


def told_apart(specs: Sequence[MazeSpec]) -> list[MazeSpec]:
    """Rename mazes that share a name: by their generators' settings, or else with a number."""
    given_names = [spec.name for spec in specs]
    spec_by_name: dict[str, MazeSpec] = {}
    for number, spec in enumerate(specs, 1):
        name = spec.name
        if spec.generator and given_names.count(name) > 1:
            name = str(spec.generator[0])
        while name in spec_by_name:
            name = f"{name} {number}"
        spec_by_name[name] = replace(spec, name=name)
    return list(spec_by_name.values())
