"""Moving AI maps and scenarios."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from mazerender import inputs, limits
from mazerender.errors import InputError
from mazerender.maze.graph import block_passages
from mazerender.maze.readers.decide import decide
from mazerender.maze.readers.lines import Line, among, characters, fault, refuse_any
from mazerender.maze.readers.reading import Reader, Reading, of_blocks
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point

_GROUND, _WATER, _BLOCKS = ".GS", "W", "@OT"


class ScenarioProblem(NamedTuple):
    file: Path
    number: int
    start: Point
    goal: Point
    cost: float


def is_map(lines: Sequence[Line]) -> bool:
    return {"height", "width", "map"} <= {
        line.text.lower().split()[0] for line in lines[:20] if line.text
    }


def read_map(lines: Sequence[Line]) -> Reading:
    filled = [line for line in lines if line.text]
    top = next(i for i, line in enumerate(filled) if line.text.lower().split()[0] == "map")
    header, rows = "\n".join(line.text for line in filled[:top]), filled[top + 1 :]
    stated = [re.search(rf"(?im)^\s*{key}\s+(\d{{1,9}})$", header) for key in ("width", "height")]
    width, height = (int(found[1]) if found else 0 for found in stated)
    if not width * height:
        raise InputError("the header gives no size; write `height N` and `width N` above `map`")
    limits.check_cells(width, height)
    if len(rows) != height:
        raise InputError(f"the header says {height} rows, and there are {len(rows)}; correct one")
    for row in rows:
        if len(row.text) != width:
            raise fault(
                row.number,
                min(width, len(row.text)),
                f"the header says {width} columns; correct one",
            )
    grid = characters(rows, " ")
    refuse_any(
        ~among(grid, _GROUND + _WATER + _BLOCKS),
        rows,
        "{} is not one of . G S W @ O T",
        "replace it",
    )
    reading = of_blocks("a Moving AI map", ~among(grid, _BLOCKS))
    if _WATER in "".join(row.text for row in rows):  # no move crosses a shore
        land, water = (
            block_passages(reading.maze.grid, among(grid, kind).ravel())
            for kind in (_GROUND, _WATER)
        )
        reading.maze = replace(reading.maze, passages=land | water)
    return reading


def read_with_scenario(
    reader: Reader, spec: MazeSpec, option: str
) -> tuple[Reading, ScenarioProblem, list[ScenarioProblem]]:
    """Return the reading with diagonal moves and the ends of a problem; that problem; and all."""
    if spec.start or spec.goal:
        raise InputError("it sets the start and the goal itself; leave those out", "scenario")
    scenario_for = cache(partial(read_scenario, option))

    def posed(tried: MazeSpec) -> Reading:
        reading = reader(tried)
        problem, _ = scenario_for(reading.maze.grid.size)
        return replace(
            reading,
            maze=replace(reading.maze, diagonal=True),
            starts=[problem.start],
            goals=[problem.goal],
            marked_by=f"problem {problem.number}",
            colours={},
            opposite=None,
        )

    try:
        reading = decide(posed, spec)
    except InputError as error:
        if error.key not in ("start", "goal"):
            raise
        cause, source = error.reason.partition(";")[0], posed(spec).marked_by
        raise InputError(
            f"in {source} the {error.key} {cause}; name another problem", "scenario"
        ) from None
    return reading, *scenario_for(reading.maze.grid.size)


def read_scenario(
    option: str, size: tuple[int, int]
) -> tuple[ScenarioProblem, list[ScenarioProblem]]:
    """The problem named, and all. `FILE:N` names problem N, from 1, and `FILE` the longest."""
    found = re.fullmatch(r"(.+):(\d{1,9})", option)
    path, wanted = Path(found[1] if found else option), int(found[2]) if found else None
    problems: list[ScenarioProblem] = []
    for number, line in enumerate(inputs.read_text(path).splitlines(), 1):
        fields = line.split()
        if not fields or fields[0].lower() == "version":
            continue
        try:
            width, height, *ends = map(int, fields[-7:-1])
            start, goal, cost = (ends[0], ends[1]), (ends[2], ends[3]), float(fields[-1])
            if len(fields) < 9 or not math.isfinite(cost):
                raise ValueError
        except (ValueError, IndexError):
            raise InputError(
                f"{path} line {number}: expected bucket, map, width, height, "
                "start x, start y, goal x, goal y and cost",
                "scenario",
            ) from None
        if (width, height) != size:
            raise InputError(
                f"{path} line {number} is for a map of {width}x{height}, "
                f"not {size[0]}x{size[1]}; give its own map",
                "scenario",
            )
        problems.append(ScenarioProblem(path, len(problems) + 1, start, goal, cost))
    if not problems or not 1 <= (1 if wanted is None else wanted) <= len(problems):
        raise InputError(
            f"{path} has {len(problems)} problems, numbered from 1; name one of them", "scenario"
        )
    named = problems[wanted - 1] if wanted else max(problems, key=lambda problem: problem.cost)
    return named, problems
