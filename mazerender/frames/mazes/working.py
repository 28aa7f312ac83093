"""Playing back a worked example: each cell's numbers, and an arrow to its parent."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import line_masks
from mazerender.frames.mazes.playback import Layer, Look, Playback
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Icon, Shape, Text
from mazerender.frames.typesetter import CAP_HEIGHT, Typesetter
from mazerender.maze.graph import grid_maze
from mazerender.spec.language import Language
from mazerender.text.results import cost_text
from mazerender.text.rules import places_of_given_estimates
from mazerender.text.steps import Slide, decimal_places
from mazerender.timeline.pace import Moment
from mazerender.trace.worked import Known, Worked

_MAIN, _DETAIL = 0.36, 0.22  # the sizes of a cell's two lines, in cells
_WIDEST = 0.68  # of a line, which leaves the edges to the arrows


class WorkedPlayback(Playback):
    """A moment's step is the number of a slide.

    Without slides, it shows the maze of an exercise: empty, or with each h that has no formula.
    """

    def __init__(
        self,
        worked: Worked,
        slides: Sequence[Slide],
        palette: Palette,
        language: Language,
        typesetter: Typesetter,
        smallest_text: float,
    ) -> None:
        super().__init__(grid_maze(worked.run.space, "a picture"), palette, language)
        self._worked, self._slides, self._typesetter = worked, slides, typesetter
        self.smallest_text = smallest_text
        self._all_sides = (1 << self.maze.grid.sides) - 1
        self._places = decimal_places(worked, fewest=1)
        reached = {known for slide in slides for known in slide.step.known.values()}
        self._lines = {known: self._written(known) for known in reached}
        self._given = {} if slides else self._given_estimates()
        places = places_of_given_estimates(worked)
        for known in self._given.values():
            self._lines[known] = language.decimal(known.h, places), ""
        self._widths = [
            max(
                (typesetter.width(lines[i], 100, not i) for lines in set(self._lines.values())),
                default=1,
            )
            for i in (0, 1)
        ]

    def nearness(self, step: int) -> float:
        took = self._slides[step].step.took
        return self._near_the_goal(took.cell) if took else 0

    def text_sizes(self, geometry: Geometry) -> list[int]:
        shares = zip((_MAIN, _DETAIL), self._widths, strict=True)
        return [
            int(geometry.pitch * min(share, _WIDEST * 100 / max(1, width)))
            for share, width in shares
        ]

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        palette, maze, fill = self.palette, self.maze, self._ground(geometry).copy()
        took, upcoming, crossed, route = np.zeros((4, maze.grid.count), np.uint16)
        if self._slides:
            step, *_, traced = self._slides[moment.step]
            search = self._worked.run.search
            fill[list(step.known)] = palette["taken"]
            for entry in step.frontier:
                fill[entry.cell] = palette["reopened" if entry.cell in step.taken else "waiting"]
            if search.dropped is not None:
                fill[search.dropped <= step.number], crossed[search.dropped <= step.number] = (
                    palette["floor"],
                    0b11,
                )
            if traced and search.route is not None:
                route = line_masks(maze, search.route[-traced:])
            elif step.took:
                took[step.took.cell] = self._all_sides
            if step.frontier and step.number < search.steps:
                upcoming[step.frontier[0].cell] = self._all_sides
        grid = np.where(maze.floor, self._all_sides, 0).astype(np.uint16)
        layers = [
            Layer("grid", palette["faint"], grid),
            Layer("cross", palette["faint"], crossed),
            Layer("route", palette["route"], route),
            self._walls(geometry),
            Layer("frame", palette["text"], took),
            Layer("frame", palette["frontier"], upcoming),
        ]
        return Look(fill, layers)

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Shape]:
        slide = self._slides[moment.step] if self._slides else None
        known, route = slide.step.known if slide else self._given, self._worked.run.search.route
        traced = (
            set(route[-slide.traced :].tolist())
            if slide and slide.traced and route is not None
            else set()
        )
        shapes: list[Shape] = []
        for cell, entry in known.items():
            centre = geometry.centre(cell)
            if cell in traced:  # the route passes behind the numbers
                shapes.append(
                    Icon(
                        "disc",
                        centre.real,
                        centre.imag,
                        geometry.pitch * 0.38,
                        self.palette["taken"],
                    )
                )
            if entry.parent >= 0 and not {cell, entry.parent} <= traced:
                way = geometry.centre(entry.parent) - centre
                at, turn = centre + way / 2, 1j * way / abs(way)
                shapes.append(
                    Icon(
                        "triangle",
                        at.real,
                        at.imag,
                        geometry.pitch * 0.075,
                        self.palette["trail"],
                        turn,
                    )
                )
        for entry in known.values():
            shapes += self._numbers(geometry, entry)
        return [*shapes, *self._corners(geometry, set(known))]

    def _given_estimates(self) -> dict[int, Known]:
        worked = self._worked
        if "h" not in worked.measures or worked.formula_for_h:
            return {}
        cells = np.flatnonzero(self.maze.floor).tolist()
        return {cell: Known(cell, parent=-1, g=0, h=worked.h(cell)) for cell in cells}

    def _written(self, known: Known) -> tuple[str, str]:
        main, *terms = (
            self.language.decimal(self._worked.value(known, m), self._places)
            for m in self._worked.measures
        )
        return main, " + ".join(terms)

    def _numbers(self, geometry: Geometry, known: Known) -> Iterator[Text]:
        (main, detail), sizes, centre = (
            self._lines[known],
            self.text_sizes(geometry),
            geometry.centre(known.cell),
        )
        if sizes[1] < self.smallest_text:  # the table has g and h too
            detail = ""
        yield self._text(main, centre - (0.09j * geometry.pitch if detail else 0), sizes[0], True)
        if detail:
            yield self._text(detail, centre + 0.2j * geometry.pitch, sizes[1], False)

    def _corners(self, geometry: Geometry, numbered: set[int]) -> Iterator[Shape]:
        """The start, the goals, and what each cell costs. Numbers push a marker aside."""
        maze, pitch = self.maze, geometry.pitch
        corner = (geometry.label_reach + 0.07) * pitch
        for cell in (maze.start, *maze.goals):
            at, radius = geometry.centre(cell), 0.2 * pitch
            if cell in numbered:
                at, radius = at - corner * (1 + 1j), 0.085 * pitch
            is_start = cell == maze.start
            yield Icon(
                "disc" if is_start else "diamond",
                at.real,
                at.imag,
                radius,
                self.palette["start" if is_start else "goal"],
            )
        for cell in np.flatnonzero(maze.floor & (maze.entry_costs != 1)).tolist():
            cost, size = cost_text(self.language, maze, maze.entry_costs[cell]), int(pitch * 0.19)
            overhang = max(0, self._typesetter.width(cost, size, False) - size) / 2
            yield self._text(
                cost, geometry.centre(cell) + corner * (1 - 1j) - overhang, size, False, "warning"
            )

    def _text(self, text: str, at: complex, size: int, bold: bool, ink: str = "text") -> Text:
        x, baseline = (
            at.real - self._typesetter.width(text, size, bold) / 2,
            at.imag + size * CAP_HEIGHT / 2,
        )
        return Text(round(x), round(baseline), text, size, bold, self.palette[ink])
