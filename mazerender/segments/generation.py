"""Mazes being made: one close up, or several side by side."""

from collections.abc import Mapping
from functools import partial
from typing import Self

from mazerender.errors import InputError
from mazerender.frames.layout.blocks import Block
from mazerender.frames.playbacks.generating import CarvingPlayback
from mazerender.frames.scenes.chart import Series, chart
from mazerender.frames.scenes.close_up import Readout, Sidebar, close_up
from mazerender.frames.scenes.panel import Clock, Panel, following
from mazerender.frames.scenes.panels import panels_block
from mazerender.frames.style import Style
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
        by_default = generated or mazes
        segment = super().resolved(mazes if self.maze else by_default)
        for name in segment.maze_names:
            if name not in generated:
                raise InputError(f"{name} was not generated here, so it has no generation to show")
        return segment

    def shown_generations(self) -> tuple[str, ...]:
        return self.maze_names

    def timing(self, records: Records) -> Timing:
        steps = [study.carving.steps for study in self.studies(records) if study.carving]
        seconds = 14 if len(steps) > 1 else 10
        return Timing(seconds, steps, self.steps_per_frame, followable=12)

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        return capitalised(language("heading.generation", n=len(self.maze_names)))

    def takeaway(self, records: Records, language: Language) -> list[str]:
        """Say what a user's generator has made."""
        sentences = []
        for study in self.studies(records):
            if study.generator and study.generator.is_own:
                text = structure_sentence(language, *loops_and_parts(study.maze))
                sentences.append(f"{study.name}: {text}" if len(self.maze_names) > 1 else text)
        return [" ".join(sentences), sentences[0]] if sentences else []

    def panels(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        panels = []
        for study in self.studies(records):
            playback = CarvingPlayback(study)
            name = generator_name(style.language, study, self.studies(records))
            rule = style.language(f"generators.{playback.generator.phrase}.rule")
            panels.append(Panel(playback, following(clock, playback), name, rule))
        return panels

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        panels = self.panels(records, style, pace.moment)
        if len(panels) > 1:
            return panels_block(style, panels)
        return close_up(style, panels[0], _sidebar(style, self.studies(records)[0], panels[0]))


def _sidebar(style: Style, study: Study, panel: Panel) -> Sidebar:
    language = style.language
    carving, generator = study.carving, study.generator
    assert carving and generator
    name = language("generation.walls_up" if carving.starts_open else "generation.walls_down")
    walls = carving.walls_changed()
    readouts = [
        Readout(language.forms("column.steps"), lambda now: now.step),
        Readout([name], lambda now: walls[carving.logged(now.step)]),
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
        readouts,
        partial(chart, style, series, panel.moment),
    )
