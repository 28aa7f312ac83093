"""Mazes being made: one close up, or several side by side."""

from collections.abc import Mapping
from functools import partial
from typing import Self

from mazerender.errors import InputError
from mazerender.frames.mazes.generating import CarvingPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chart import Series, add_chart
from mazerender.frames.scenes.close_up import Counter, Sidebar, add_close_up
from mazerender.frames.scenes.headings import Clock, Panel, following
from mazerender.frames.scenes.panels import add_panels
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.maze.regions import loops_and_parts
from mazerender.segments.segment import Played
from mazerender.spec.language import Language, capitalised
from mazerender.spec.tables import MazeSpec
from mazerender.text.names import generator_name
from mazerender.text.results import small_percent, structure_sentence
from mazerender.timeline.pace import Pace, Timing
from mazerender.trace.records import Records
from mazerender.trace.study import Study


class Generation(Played, frozen=True):
    kind = "generation"
    several_mazes = True
    still_rank = 2
    still_layout = "generation"

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        generated = {name: spec for name, spec in mazes.items() if spec.generator}
        segment = super().resolved(mazes if self.maze else generated or mazes)
        for name in segment.maze_names:
            if name not in generated:
                raise InputError(f"{name} was not generated here, so it has no generation to show")
        return segment

    def shown_generations(self) -> tuple[str, ...]:
        return self.maze_names

    def timing(self, records: Records) -> Timing:
        steps = [study.carving.steps for study in self.studies(records) if study.carving]
        return Timing(14 if steps[1:] else 10, steps, self.steps_per_frame, followable=12)

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        return capitalised(language("heading.generation", n=len(self.maze_names)))

    def takeaway(self, records: Records, language: Language) -> list[str]:
        """What a user's generator has made."""
        own = [s for s in self.studies(records) if s.generator and s.generator.is_own]
        sentences = [structure_sentence(language, *loops_and_parts(study.maze)) for study in own]
        if self.maze_names[1:]:
            sentences = [f"{s.name}: {text}" for s, text in zip(own, sentences, strict=True)]
        return [" ".join(sentences), sentences[0]] if own else []

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        panels = []
        for study in self.studies(records):
            playback = CarvingPlayback(study, style.palette, style.language, style.glow)
            name = generator_name(style.language, study, self.studies(records))
            rule = style.language(f"generators.{playback.generator.phrase}.rule")
            panels.append(Panel(playback, following(clock, playback), name, rule))
        return panels

    def draw(self, records: Records, style: Style, scene: Scene, box: Box, pace: Pace) -> None:
        first, *others = self.panels(records, style, pace.moment)
        if others:
            add_panels(style, scene, box, [first, *others])
        else:
            add_close_up(style, scene, box, first, _sidebar(style, self.studies(records)[0], first))


def _sidebar(style: Style, study: Study, panel: Panel) -> Sidebar:
    language = style.language
    carving, generator = study.carving, study.generator
    assert carving and generator
    name = language("generation.walls_up" if carving.starts_open else "generation.walls_down")
    walls = carving.walls_changed()
    counters = [
        Counter(language.forms("column.steps"), lambda now: now.step),
        Counter([name], lambda now: walls[carving.logged(now.step)]),
    ]
    series = Series(language("chart.by_step", what=name), walls, "bar", carving.counts)
    if generator.algorithm.has_active_cells:
        active = language(f"generators.{generator.name}.active")
        label = language("chart.by_step", what=active)
        series = Series(label, carving.active_counts(), "active", carving.counts)
    remarks = []
    if carving.loops:
        percent = small_percent(language, generator.settings["loops"])
        remarks.append(language("generation.loops", percent=percent))
    if carving.tries > 1:
        remarks.append(language("generation.tries", nth=language.ordinal(carving.tries)))
    return Sidebar(
        language(f"generators.{generator.phrase}.idea"),
        remarks,
        counters,
        partial(add_chart, style, series, panel.moment),
    )
