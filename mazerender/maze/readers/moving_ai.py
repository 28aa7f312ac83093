"""Maps and scenarios of the Moving AI pathfinding benchmarks.

A scenario is a file of problems for one map. Each has a start, a goal and the lowest cost.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from mazerender import inputs, limits
from mazerender.errors import InputError
from mazerender.maze.grid_maze import block_passages
from mazerender.maze.placing import MisplacedEnd
from mazerender.maze.readers.decide import decide
from mazerender.maze.readers.lines import TextLine, among, characters, fault, refuse_any
from mazerender.maze.readers.reading import Reader, Reading, of_blocks
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point

_GROUND = ".GS"
_WATER = "W"
_BLOCKS = "@OT"
_FEWEST_FIELDS = 9  # on a line of a scenario; more if the name of its map has spaces


class ScenarioProblem(NamedTuple):
    file: Path
    number: int
    start: Point
    goal: Point
    cost: float


def is_map(lines: Sequence[TextLine]) -> bool:
    """Whether the lines start with the header of a Moving AI map."""
    keys = {_first_word(line) for line in lines[:20] if line.text}
    return {"height", "width", "map"} <= keys


def _first_word(line: TextLine) -> str:
    return line.text.lower().split()[0]


def read_map(lines: Sequence[TextLine]) -> Reading:
    """Return the reading of a Moving AI map: a header, the word "map", and then the rows."""
    filled = [line for line in lines if line.text]
    map_at = next(index for index, line in enumerate(filled) if _first_word(line) == "map")
    header, rows = filled[:map_at], filled[map_at + 1 :]
    _check_size(rows, _header_number(header, "width"), _header_number(header, "height"))
    grid = characters(rows, " ")
    unknown = ~among(grid, _GROUND + _WATER + _BLOCKS)
    refuse_any(unknown, rows, "{} is not one of . G S W @ O T", "replace it")
    reading = of_blocks("a Moving AI map", ~among(grid, _BLOCKS))
    if any(_WATER in row.text for row in rows):  # no move crosses a shore
        on_land = block_passages(reading.maze.grid, among(grid, _GROUND).ravel())
        on_water = block_passages(reading.maze.grid, among(grid, _WATER).ravel())
        reading.maze = replace(reading.maze, passages=on_land | on_water)
    return reading


def _header_number(header: list[TextLine], key: str) -> int:
    """Return the number that the header gives after a key, or 0 if it gives none."""
    text = "\n".join(line.text for line in header)
    found = re.search(rf"(?im)^\s*{key}\s+(\d{{1,9}})$", text)
    return int(found[1]) if found else 0


def _check_size(rows: list[TextLine], width: int, height: int) -> None:
    """Raise unless the rows have the size that the header states."""
    if width == 0 or height == 0:
        raise InputError("the header gives no size; write `height N` and `width N` above `map`")
    limits.check_cells(width, height)
    if len(rows) != height:
        raise InputError(f"the header says {height} rows, and there are {len(rows)}; correct one")
    for row in rows:
        if len(row.text) != width:
            column = min(width, len(row.text))
            raise fault(row.number, column, f"the header says {width} columns; correct one")


def read_with_scenario(
    reader: Reader, spec: MazeSpec, option: str
) -> tuple[Reading, ScenarioProblem, list[ScenarioProblem]]:
    """Return the reading with the ends of the problem named, that problem, and all problems.

    `option` is the value of --scenario. Raise if the problem's start or goal cannot be placed.
    """
    if spec.start or spec.goal:
        raise InputError("it sets the start and the goal itself; leave those out", "scenario")
    # The map's size is known only once it is read, and `decide` may read it several times.
    scenario_for_size = cache(partial(read_scenario, option))

    def read_with_problem(tried_spec: MazeSpec) -> Reading:
        reading = reader(tried_spec)
        problem, _ = scenario_for_size(reading.maze.grid.size)
        return _with_problem(reading, problem)

    try:
        reading = decide(read_with_problem, spec)
    except MisplacedEnd as error:
        problem, _ = scenario_for_size(reader(spec).maze.grid.size)
        seen = f"in problem {problem.number} the {error.key} {error.seen}"
        raise InputError(f"{seen}; name another problem", "scenario") from None
    problem, problems = scenario_for_size(reading.maze.grid.size)
    return reading, problem, problems


def _with_problem(reading: Reading, problem: ScenarioProblem) -> Reading:
    """Return the reading with diagonal moves, and with the problem's ends in place of its own."""
    return replace(
        reading,
        maze=replace(reading.maze, diagonal=True),
        starts=[problem.start],
        goals=[problem.goal],
        marked_by=f"problem {problem.number}",
        colours={},
        opposite=None,
    )


def read_scenario(
    option: str, size: tuple[int, int]
) -> tuple[ScenarioProblem, list[ScenarioProblem]]:
    """Return the problem that the option names, and all the problems of its file.

    `FILE:N` names problem N, and `FILE` alone the one with the highest cost. Raise if there is
    no such problem.
    """
    numbered = re.fullmatch(r"(.+):(\d{1,9})", option)
    path = Path(numbered[1] if numbered else option)
    problems = _problems(path, size)
    if numbered:
        number = int(numbered[2])
        if 1 <= number <= len(problems):
            return problems[number - 1], problems
    elif problems:
        return max(problems, key=lambda problem: problem.cost), problems
    raise InputError(
        f"{path} has {len(problems)} problems, numbered from 1; name one of them", "scenario"
    )


def _problems(path: Path, size: tuple[int, int]) -> list[ScenarioProblem]:
    """Return all problems of a scenario, which must be for a map of this size."""
    problems: list[ScenarioProblem] = []
    for number, line in enumerate(inputs.read_text(path).splitlines(), 1):
        fields = line.split()
        if not fields or fields[0].lower() == "version":
            continue
        try:
            (width, height), start, goal, cost = _parse_problem(fields)
        except ValueError:
            expected = "bucket, map, width, height, start x, start y, goal x, goal y and cost"
            raise InputError(f"{path} line {number}: expected {expected}", "scenario") from None
        if (width, height) != size:
            seen = f"{path} line {number} is for a map of {width}x{height}, not {size[0]}x{size[1]}"
            raise InputError(f"{seen}; give its own map", "scenario")
        problems.append(ScenarioProblem(path, len(problems) + 1, start, goal, cost))
    return problems


def _parse_problem(fields: list[str]) -> tuple[tuple[int, int], Point, Point, float]:
    """Return the map's size, the start, the goal and the cost; or raise a ValueError."""
    cost = float(fields[-1])
    if len(fields) < _FEWEST_FIELDS or not math.isfinite(cost):
        raise ValueError
    # Fields are counted from the end, because the map's name before them may have spaces.
    width, height, start_x, start_y, goal_x, goal_y = map(int, fields[-7:-1])
    return (width, height), (start_x, start_y), (goal_x, goal_y), cost
