"""Titles for users' solvers that have the same name in different files."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from mazerender.spec.entries import Entry


def titles_of(entries: Iterable[Entry]) -> dict[object, str]:
    """Return a title for each such entry, by its identity: the part of its path that differs."""
    by_name: dict[str, dict[object, Path]] = defaultdict(dict)
    for entry in entries:
        for file in entry.files[:1]:  # its own, or that of its heuristic
            by_name[entry.own_name][entry.identity] = file.with_suffix("")
    titled = [
        (identity, part, name)
        for name, files in by_name.items()
        if len(set(files.values())) > 1
        for identity, part in zip(files, _differing_parts(list(files.values())), strict=True)
    ]
    uses = Counter(part for _, part, _ in titled)
    # Where one file gives several solvers, each also needs its function's name.
    return {
        identity: part if uses[part] == 1 else f"{part} {name}" for identity, part, name in titled
    }


def _differing_parts(paths: Sequence[Path]) -> list[str]:
    """Return each path without the folders and the names that all begin or end with."""
    all_parts = [list(path.parts) for path in paths]
    for end in 0, -1:
        while min(map(len, all_parts)) > 1 and len({parts[end] for parts in all_parts}) == 1:
            for parts in all_parts:
                del parts[end]
    return ["/".join(parts) for parts in all_parts]
