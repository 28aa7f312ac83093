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
from mazerender.spec.validation import refuse_if_set, validate, without_none
from mazerender.spec.values import Point, Size, as_text

_FRESH_SEEDS = 1_000_000


def fresh_seed() -> int:
    """Draw a seed that is short enough to type again."""
    return int.from_bytes(os.urandom(4)) % _FRESH_SEEDS


def mazes_of_command(name: str, options: Mapping[str, Any], resolution: Any) -> list[MazeSpec]:
    """Return the mazes that the options ask for, with the command's defaults for the rest."""
    command = COMMANDS[name]
    given = without_none(options)
    if not given.keys() & {"maze", "graph", "generator"}:  # its default maze may have a fixed seed
        given.setdefault("seed", command.seed)
    columns, rows = command.size
    size = (rows, columns) if _is_upright(resolution) else (columns, rows)  # as the picture is
    return mazes_from(given, command.generator, default_size=size)


def _is_upright(resolution: Any) -> bool:
    """Tell whether a resolution, as it was typed, is higher than it is wide."""
    checked = validate({"resolution": resolution}, Output).resolution
    if checked is None:
        return False
    width, height = checked
    return height > width


def mazes_from(
    options: Mapping[str, Any], default_generator: Any, default_size: Point = defaults.SIZE
) -> list[MazeSpec]:
    """Return one maze for a file, or one for each generator, all with the same seed."""
    table = {key_of(option): value for option, value in options.items()}
    if all(table.get(key) is None for key in ("file", "graph", "generator")):
        table["generator"] = default_generator
    spec = validate(table, MazeSpec)
    seed = fresh_seed()
    if not spec.generator or spec.file or spec.graph:  # a generator beside a file is refused there
        return [resolved_maze(spec, seed)]
    entries = list(spec.generator)
    asks_for_all = as_text(table["generator"]).lower() == "all"
    if asks_for_all and not _is_whole_square(spec):  # then it means all that can make this shape
        entries = [entry for entry in entries if not entry.algorithm.rectangular]
    return _one_maze_each(entries, spec, seed, Size(default_size))


def _one_maze_each(
    generators: list[Entry], spec: MazeSpec, seed: int, default_size: Size
) -> list[MazeSpec]:
    """Return a maze like `spec` for each generator, under names that differ."""
    mazes = []
    for entry in generators:
        size = spec.size
        if not size and not entry.algorithm.makes_graph:
            size = default_size
        of_this_generator = replace(spec, generator=Generators([entry]), size=size)
        mazes.append(resolved_maze(of_this_generator, seed))
    cells = sum(math.prod(maze.size) for maze in mazes if maze.size)
    limits.check(cells, limits.GENERATION_CELLS, "cells in all", "choose a smaller size")
    return told_apart(mazes)


def resolved_maze(spec: MazeSpec, seed: int) -> MazeSpec:
    """Check a maze's keys, and fill in its defaults and its name."""
    # A maze from a file takes the seed only if something random is added to it.
    is_read = spec.file or spec.graph
    if spec.seed is None and (spec.terrain or not is_read):
        spec = replace(spec, seed=seed)
    if spec.graph or spec.is_graph:
        return _resolved_graph(spec)
    check_grid_keys(spec, has_marks=bool(spec.file))
    if not spec.file:
        return _resolved_generated(spec)
    _refuse_keys_with(
        spec, Trait.FOR_GENERATED_MAZES, "is for generated mazes, not for a maze file"
    )
    return replace(spec, name=spec.name or _printable_stem(spec.file))


def _printable_stem(file: str) -> str:
    """Return a file's name without its suffix. A byte that is no text becomes a question mark."""
    return Path(file).stem.encode(errors="replace").decode()


def check_grid_keys(spec: MazeSpec, has_marks: bool) -> None:
    """Refuse what only a graph can have. Only a maze that is read `has_marks` to name ends by."""
    _refuse_keys_with(spec, Trait.FOR_GRAPH_FILES, "needs --graph")
    if spec.directed is not None:
        raise InputError("this is for graphs; leave it out", "directed")
    for end in spec.ends:
        if not end.point and not (end.symbol and has_marks):
            key = "start" if end is spec.start else "goal"
            raise InputError(
                f"cannot read {end.name!r}; write it like 3,0 (column and row, from 0)", key
            )


def _resolved_graph(spec: MazeSpec) -> MazeSpec:
    """Check a graph that is to be read or generated, and fill in its name."""
    if spec.file or (spec.graph and spec.generator):
        raise InputError("give only one of --maze, --graph and --generator")
    _check_one_generator(spec)
    for trait in Trait.FOR_GENERATED_MAZES, Trait.FOR_MAZE_FILES, Trait.FOR_GRIDS:
        _refuse_keys_with(replace(spec, generator=None), trait, "is for grids, not for a graph")
    if spec.generator:
        _refuse_keys_with(spec, Trait.FOR_GRAPH_FILES, "needs --graph")
    usual_name = _printable_stem(spec.graph) if isinstance(spec.graph, str) else "graph"
    return replace(spec, name=spec.name or usual_name)


def _check_one_generator(spec: MazeSpec) -> None:
    if spec.generator and len(spec.generator) > 1:
        raise InputError("give each generator a [[mazes]] table of its own", "generator")


def _resolved_generated(spec: MazeSpec) -> MazeSpec:
    """Check a maze that is to be generated, and fill in its generator, size and name."""
    _refuse_keys_with(spec, Trait.FOR_MAZE_FILES, "needs a maze file")
    _check_one_generator(spec)
    if spec.diagonal:
        _grid_type(spec).check_diagonals()
    generators = spec.generator or Generators.parse("backtracker")
    (entry,) = generators
    size = spec.size or Size(defaults.SIZE)
    _check_suits(entry, spec, size)
    return replace(spec, name=spec.name or entry.own_name, generator=generators, size=size)


def _refuse_keys_with(spec: MazeSpec, trait: Trait, why: str) -> None:
    """Refuse the first key with this trait that is given."""
    refuse_if_set(spec, keys_with(trait, MazeSpec), why)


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
        others = ", ".join(name for name, other in GENERATORS.items() if other.suits_any_grid)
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
