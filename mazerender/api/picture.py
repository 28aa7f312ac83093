"""What clips and stills have in common: a production, its options, and saving."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from mazerender.api.options import File
from mazerender.jobs.export import Export
from mazerender.jobs.mazes import default_path
from mazerender.jobs.preflight import preflight
from mazerender.jobs.production import Production
from mazerender.jobs.report import Report, report
from mazerender.progress import silent
from mazerender.spec.layouts import layout_named
from mazerender.spec.storyboard import MazeSpec, Output, Segment
from mazerender.spec.validation import validate
from mazerender.trace.study import Study

_SEGMENT_KEYS = set(Segment.__struct_fields__) - set(Output.__struct_fields__)


def _divided(options: Mapping[str, Any]) -> tuple[Output, dict[str, Any]]:
    """The output that the options describe, and those of them that belong to its segments."""
    elsewhere = {*_SEGMENT_KEYS, "progress", "layout"}
    output = validate({k: v for k, v in options.items() if k not in elsewhere}, Output)
    return output, {key: value for key, value in options.items() if key in _SEGMENT_KEYS}


def check_early(
    maze: Mapping[str, Any], kind: str, options: Mapping[str, Any], path: Path, still: bool
) -> None:
    """Refuse what can be refused of a picture whose mazes are still to be made."""
    output, for_segments = _divided(options)
    layout_named(options.get("layout", "race"))
    preflight(
        validate(maze, MazeSpec),
        validate({"kind": kind, **for_segments}, Segment),
        output,
        path,
        still,
    )


class Picture:
    _is_still: ClassVar[bool]

    def __init__(
        self,
        studies: Mapping[str, Study],
        segments: Callable[..., Sequence[Segment]],
        options: Mapping[str, Any],
        default_name: str,
    ) -> None:
        """`segments` lays out the mazes, given the options that belong to a segment."""
        self._output, for_segments = _divided(options)
        plan = segments(**for_segments)
        self._production = Production(plan, studies, options.get("progress") or silent)
        self._default_name = default_name

    def save(self, path: File | None = None, *, dry_run: bool = False) -> Report:
        """Write the file in the format of its suffix, replacing it only once it is whole.

        Without a path it goes into output/, under a name that is not taken.
        """
        first = next(iter(self._production.studies.values()))
        target = default_path(self._default_name, first) if path is None else Path(path)
        export = Export(
            self._production, self._output, target, replaces=path is not None, still=self._is_still
        )
        return report(
            [export.plan() if dry_run else export.write()], self._production.maze_reports()
        )
