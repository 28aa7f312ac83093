"""CSV, as a spreadsheet opens it."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path


def write_csv(rows: Iterable[Sequence[str | float | None]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for row in rows:
            writer.writerow([_field(value) for value in row])


def _field(value: str | float | None) -> str:
    """Spell a value for one cell. Text that looks like a formula gets an apostrophe before it."""
    if value is None:
        return ""
    if isinstance(value, bool):  # before int, since a bool is an int too
        return str(value).lower()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, str):
        # A spreadsheet would run text that begins like a formula.
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value
    return f"{value:.12g}"
