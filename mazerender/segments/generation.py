"""Mazes being made: one close up, or several side by side."""

from collections.abc import Mapping
from typing import Self

from mazerender.errors import InputError
from mazerender.frames.layout.blocks import Block
from mazerender.frames.playbacks.generating import CarvingPlayback
from mazerender.frames.scenes.close_up import close_up
from mazerender.frames.scenes.panel import Clock, Panel, following
from mazerender.frames.scenes.panels import panels_block
from mazerender.frames.style import Style
from mazerender.maze.regions import loops_and_parts
from mazerender.segments.played import Played
from mazerender.spec.language import Language
from mazerender.spec.tables import MazeSpec
from mazerender.text.names import generation_heading, generator_name
from mazerender.text.results import small_percent, structure_sentence
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing
from mazerender.trace.records import Records

_SECONDS_ALONE = 10
_SECONDS_SIDE_BY_SIDE = 14
_OPENING_STEPS_A_SECOND = 12


class Generation(Played, frozen=True):
    kind = "generation"
    several_mazes = True
    still_rank = 2
    still_layout = "generation"

    def resolved(self, mazes: Mapping[str, MazeSpec]) -> Self:
        """Return a copy that names its mazes: by default, all those that have a generator.

        A maze that has no generator is refused.
        """
        generated = {name: spec for name, spec in mazes.items() if spec.has_generation}
        # If the user named mazes, or none is generated, offer all so that the error below is given.
        offered_mazes = generated if generated and not self.maze else mazes
        segment = super().resolved(offered_mazes)
        for name in segment.maze_names:
            if mazes[name].subject != "maze":
                raise InputError("only a maze is made step by step; choose another layout or kind")
            if name not in generated:
                raise InputError(f"{name} was not generated here, so it has no generation to show")
        return segment

    def shown_generations(self) -> tuple[str, ...]:
        return self.maze_names

    def timing(self, records: Records) -> Timing:
        steps = [study.carving.steps for study in self.studies(records) if study.carving]
        seconds = _SECONDS_SIDE_BY_SIDE if len(steps) > 1 else _SECONDS_ALONE
        return Timing(seconds, steps, self.steps_per_frame, followable=_OPENING_STEPS_A_SECOND)

    def heading(self, records: Records, language: Language, mazes: int = 1) -> str:
        return generation_heading(language, len(self.maze_names))

    def takeaway(self, records: Records, language: Language) -> list[str]:
        """Return what is said of the loops and parts of mazes that a user's generator made.

        The long wording covers every such maze, and the short one only the first. Without such a
        maze, nothing is said.
        """
        sentences = []
        for study in self.studies(records):
            if study.generator and study.generator.is_own:
                text = structure_sentence(language, *loops_and_parts(study.maze))
                sentences.append(f"{study.name}: {text}" if len(self.maze_names) > 1 else text)
        if not sentences:
            return []
        long_form = " ".join(sentences)
        short_form = sentences[0]
        return [long_form, short_form]

    def records_played(self, records: Records, style: Style, clock: Clock) -> list[Panel]:
        """Return a panel for each maze being made, with its generator's name and rule."""
        panels = []
        for study in self.studies(records):
            playback = CarvingPlayback(study)
            name = generator_name(style.language, study, self.studies(records))
            rule = style.language(f"generators.{playback.generator.phrase}.rule")
            panels.append(Panel(playback, following(clock, playback), name, rule))
        return panels

    def layout(self, records: Records, style: Style, pace: Pace) -> Block:
        """Return the panels side by side, or a lone maze large with a sidebar."""
        panels = self.film_panels(records, style, pace)
        if len(panels) > 1:
            return panels_block(style, panels)
        return close_up(style, panels[0], counted=style.language.forms("standings.steps"))

    def remarks(self, records: Records, language: Language) -> list[str]:
        """Return a lone generator's idea, and say if it added loops or took several tries."""
        if len(self.maze_names) > 1:
            return []
        (study,) = self.studies(records)
        carving, generator = study.carving, study.generator
        assert carving and generator
        remarks = [language(f"generators.{generator.phrase}.idea")]
        if carving.loops:
            percent = small_percent(language, generator.settings["loops"])
            remarks.append(language("generation.loops", percent=percent))
        if carving.tries > 1:
            remarks.append(language("generation.tries", nth=language.ordinal(carving.tries)))
        return remarks
