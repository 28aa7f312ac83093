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
    if not _names_a_source(given):  # its default maze may have a fixed seed
        given.setdefault("seed", command.seed)
    columns, rows = command.size
    size = (rows, columns) if _is_upright(resolution) else (columns, rows)  # as the picture is
    return mazes_from(given, command.generator, default_size=size)


def _names_a_source(options: Mapping[str, Any]) -> bool:
    """Tell whether the options say where the maze comes from."""
    keys = {key_of(option) for option in without_none(options)}
    return bool(keys & {"file", "graph", "map", "generator"})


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
    if not _names_a_source(options):
        table["generator"] = default_generator
    spec = validate(table, MazeSpec)
    seed = fresh_seed()
    if not spec.generator or _source_of(spec):  # a generator beside a file is refused there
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
        if not size and entry.algorithm.makes == "maze":
            size = default_size
        of_this_generator = replace(spec, generator=Generators([entry]), size=size)
        mazes.append(resolved_maze(of_this_generator, seed))
    cells = sum(math.prod(maze.size) for maze in mazes if maze.size)
    limits.check(cells, limits.GENERATION_CELLS, "cells in all", "choose a smaller size")
    return told_apart(mazes)


def resolved_maze(spec: MazeSpec, seed: int) -> MazeSpec:
    """Check a maze's keys, and fill in its defaults and its name."""
    if spec.seed is None and _is_random(spec):
        spec = replace(spec, seed=seed)
    if spec.graph or spec.map or spec.subject != "maze":
        return _resolved_network(spec)
    check_grid_keys(spec, has_marks=bool(spec.file))
    if not spec.file:
        return _resolved_generated(spec)
    _refuse_keys_with(
        spec, Trait.FOR_GENERATED_MAZES, "is for generated mazes, not for a maze file"
    )
    return replace(spec, name=spec.name or _printable_stem(spec.file))


def _source_of(spec: MazeSpec) -> object:
    """Return the file or the data that the maze is read from, if there is one."""
    return spec.file or spec.graph or spec.map


def _is_random(spec: MazeSpec) -> bool:
    """Tell whether it needs a seed. What is read needs one only for terrain, or to pick ends."""
    picks_ends = spec.map is not None and not (spec.start and spec.goal)
    return not _source_of(spec) or spec.terrain or picks_ends


def _printable_stem(file: str) -> str:
    """Return a file's name without its suffix. A byte that is no text becomes a question mark."""
    stem = Path(file).stem.removesuffix(".osm")  # as in city.osm.pbf
    return stem.encode(errors="replace").decode()


def check_grid_keys(spec: MazeSpec, has_marks: bool) -> None:
    """Refuse what no grid can have. Only a maze that is read `has_marks` to name ends by."""
    _refuse_keys_with(spec, Trait.FOR_GRAPH_FILES, "needs --graph")
    _refuse_keys_with(spec, Trait.FOR_GRAPHS, "is for graphs")
    _refuse_keys_with(spec, Trait.FOR_STREETS, "is for streets")
    for end in spec.ends:
        if not end.point and not (end.symbol and has_marks):
            key = "start" if end is spec.start else "goal"
            raise InputError(
                f"cannot read {end.name!r}; write it like 3,0 (column and row, from 0)", key
            )


def _resolved_network(spec: MazeSpec) -> MazeSpec:
    """Check a graph or a map that is to be read or generated, and fill in its name."""
    sources = spec.file, spec.graph, spec.map, spec.generator
    if sum(source is not None for source in sources) > 1:
        raise InputError("give only one of --maze, --graph, --map and --generator")
    _check_one_generator(spec)
    what = "a graph" if spec.subject == "graph" else "streets"
    for trait in Trait.FOR_GENERATED_MAZES, Trait.FOR_MAZE_FILES, Trait.FOR_GRIDS:
        _refuse_keys_with(replace(spec, generator=None), trait, f"is for grids, not for {what}")
    if not spec.graph:
        _refuse_keys_with(spec, Trait.FOR_GRAPH_FILES, "needs --graph")
    if spec.subject == "graph":
        _refuse_keys_with(spec, Trait.FOR_STREETS, "is for streets")
    else:
        _refuse_keys_with(spec, Trait.FOR_GRAPHS, "is for graphs")
    source = _source_of(spec)
    usual_name = spec.generator[0].name if spec.generator else spec.subject
    if isinstance(source, str):
        usual_name = _printable_stem(source)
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
