"""The mazes of a storyboard, with their defaults and names, before any is made."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.grid import GRIDS
from mazerender.spec.catalog import GENERATORS
from mazerender.spec.commands import COMMANDS
from mazerender.spec.entries import Entry, Generators
from mazerender.spec.tables import MazeSpec, Output
from mazerender.spec.validation import validate
from mazerender.spec.values import Size, as_text

_FOR_GENERATED = ("generator", "size", "shape", "mask")
_FOR_FILES = ("wall", "scenario")


def fresh_seed() -> int:
    """Short enough to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


def mazes_of_command(name: str, options: Mapping[str, Any], resolution: Any) -> list[MazeSpec]:
    """With the command's defaults. The maze stands upright in an upright frame."""
    command, given = COMMANDS[name], {k: v for k, v in options.items() if v is not None}
    if "maze" not in given:
        width, height = validate({"resolution": resolution}, Output).resolution or (1, 1)
        given.setdefault("size", command.size[::-1] if height > width else command.size)
        if "generator" not in given:
            given.setdefault("seed", command.seed)
    return mazes_from(given, command.generator)


def mazes_from(options: Mapping[str, Any], default_generator: Any) -> list[MazeSpec]:
    """One maze for a file, or one for each generator, all with the same seed."""
    options = {"file" if key == "maze" else key: value for key, value in options.items()}
    if options.get("file") is None and options.get("generator") is None:
        options["generator"] = default_generator
    spec, seed = validate(options, MazeSpec), fresh_seed()
    if not spec.generator or spec.file:
        return [resolved_maze(spec, seed)]
    entries = list(spec.generator)
    if as_text(options["generator"]).lower() == "all" and not _is_whole_square(spec):
        entries = [entry for entry in entries if not entry.algorithm.rectangular]
    specs = [resolved_maze(replace(spec, generator=Generators([entry])), seed) for entry in entries]
    cells = sum(spec.size[0] * spec.size[1] for spec in specs if spec.size)
    limits.check(cells, limits.GENERATION_CELLS, "cells in all", "choose a smaller size")
    return told_apart(specs)


def resolved_maze(spec: MazeSpec, seed: int) -> MazeSpec:
    """A maze from a file takes the seed only if something random is added to it."""
    for key in _FOR_GENERATED if spec.file else _FOR_FILES:
        if getattr(spec, key) is not None:
            need = (
                "is for generated mazes, not for a maze file" if spec.file else "needs a maze file"
            )
            raise InputError(f"this {need}; leave it out", key)
    if spec.seed is None and (spec.terrain or not spec.file):
        spec = replace(spec, seed=seed)
    if spec.file:
        return replace(
            spec, name=spec.name or Path(spec.file).stem.encode(errors="replace").decode()
        )

    for end in spec.ends:
        if end.symbol:
            key = "start" if end is spec.start else "goal"
            raise InputError(
                f"cannot read {end.symbol!r}; write it like 3,0 (column and row, from 0)", key
            )
    if spec.diagonal:
        GRIDS[spec.shape or "square"].check_diagonals()
    generator = spec.generator or Generators.parse("backtracker")
    if generator[1:]:
        raise InputError("give each generator a [[mazes]] table of its own", "generator")
    size = spec.size or Size(COMMANDS["video"].size)
    spec = replace(spec, name=spec.name or generator[0].own_name, generator=generator, size=size)
    _check_suits(generator[0], spec, size)
    return spec


def _is_whole_square(spec: MazeSpec) -> bool:
    return GRIDS[spec.shape or "square"].is_square and not spec.mask


def _check_suits(entry: Entry, spec: MazeSpec, size: Size) -> None:
    algorithm, grid = entry.algorithm, GRIDS[spec.shape or "square"](*size)
    if algorithm.rectangular and not _is_whole_square(spec):
        others = ", ".join(name for name, other in GENERATORS.items() if not other.rectangular)
        raise InputError(
            f"{entry.name} needs a whole square grid; use one of {others}", "generator"
        )
    limits.check(grid.count, algorithm.most_cells, f"cells for {entry.name}", "use prim or kruskal")
    if algorithm.walks:
        limits.check(
            grid.span, limits.WALK_SIDE, f"cells across for {entry.name}", "use prim or kruskal"
        )


def told_apart(specs: Sequence[MazeSpec]) -> list[MazeSpec]:
    """Mazes of one name are named with their settings, or else numbered."""
    named: dict[str, MazeSpec] = {}
    for number, spec in enumerate(specs, 1):
        name = spec.name
        if spec.generator and sum(other.name == name for other in specs) > 1:
            name = str(spec.generator[0])
        while name in named:
            name = f"{name} {number}"
        named[name] = replace(spec, name=name)
    return list(named.values())
