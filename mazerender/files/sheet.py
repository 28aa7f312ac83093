"""CSV, as a spreadsheet opens it."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path


def write_csv(rows: Iterable[Sequence[str | float | None]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(map(_field, row) for row in rows)


def _field(value: str | float | None) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return str(value) if isinstance(value, int) else f"{value:.12g}"
    # A spreadsheet would run text that begins like a formula.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
