"""What clips and stills have in common: a production, its options, and saving."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from mazerender.api.options import File
from mazerender.jobs.export import Export
from mazerender.jobs.mazes import default_path
from mazerender.jobs.production import Production
from mazerender.jobs.report import Report, report
from mazerender.progress import silent
from mazerender.spec.storyboard import Output, Segment
from mazerender.spec.validation import validate
from mazerender.trace.study import Study

_SEGMENT_KEYS = set(Segment.__struct_fields__) - set(Output.__struct_fields__)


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
        for_output = {k: v for k, v in options.items() if k not in {*_SEGMENT_KEYS, "progress"}}
        self._output = validate(for_output, Output)
        plan = segments(**{key: value for key, value in options.items() if key in _SEGMENT_KEYS})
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
