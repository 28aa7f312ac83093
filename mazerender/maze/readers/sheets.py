"""Matrices as spreadsheets and scripts save them."""

from collections import Counter
from itertools import chain

import numpy as np

from mazerender import limits
from mazerender.maze.readers.fields import Row, value_of
from mazerender.maze.readers.headers import without_headers
from mazerender.maze.readers.lines import fault, whereabouts
from mazerender.maze.readers.matrix import read_matrix
from mazerender.maze.readers.sketch import (
    GOAL_MARKS,
    START_MARKS,
    WALL_SYMBOLS,
    Sketch,
    points,
)


def read_sheet(found: list[Row], wall: int | None) -> Sketch:
    rows = [row for row in found if any(row.fields)]
    limits.check_cells(max(len(row.fields) for row in rows), len(rows))
    # A sheet may have only its walls filled in.
    blanks_are_floor = set(chain(*(row.fields for row in rows))) <= {
        "1",
        "",
        *WALL_SYMBOLS,
        *START_MARKS,
        *GOAL_MARKS,
    }
    left = min(next(i for i, field in enumerate(row.fields) if field) for row in rows)
    rows = [Row(line, _trimmed(fields[left:])) for line, fields in rows]
    if blanks_are_floor and any("" in row.fields for row in rows):
        width = max(len(row.fields) for row in rows)
        rows = [
            Row(line, (fields[left:] + [""] * width)[:width]) for line, fields in found if fields
        ]
    else:
        blanks_are_floor = False
        rows, labelled = without_headers(rows, wall)
        if labelled:
            rows, left = [Row(line, fields[1:]) for line, fields in rows], left + 1
    notes = [whereabouts([row.line for row in rows])] + [f"from field {left + 1}"] * bool(left)

    width = Counter(len(row.fields) for row in rows).most_common(1)[0][0]
    meanings = {field: value_of(field) for row in rows for field in set(row.fields)}
    if not blanks_are_floor:
        meanings[""] = None
    unknown = {field for field, value in meanings.items() if value is None}
    for line, fields in rows:
        if not unknown.isdisjoint(fields):
            column = next(i for i, field in enumerate(fields) if field in unknown)
            problem = f"{fields[column]!r:.40} is not a plain number or a mark (S, G); replace it"
            raise fault(
                line, left + column, problem if fields[column] else "this cell is empty; fill it in"
            )
        if len(fields) != width:
            raise fault(
                line,
                left + min(width, len(fields)),
                f"this row has {len(fields)} cells and the others {width}; even them out",
            )
    codes = {field: code for code, field in enumerate(meanings)}
    cells = np.array([list(map(codes.__getitem__, row.fields)) for row in rows], np.int32)
    sketch = read_matrix(np.array(list(meanings.values()), float)[cells], wall)
    starts, goals = (
        points(np.isin(cells, [codes.get(m, -1) for m in marks]))
        for marks in (START_MARKS, GOAL_MARKS)
    )
    sketch.starts, sketch.goals = starts or sketch.starts, goals or sketch.goals
    sketch.notes = notes
    return sketch


def _trimmed(fields: list[str]) -> list[str]:
    return fields[: max(index for index, field in enumerate(fields) if field) + 1]
