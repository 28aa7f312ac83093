"""The style that an output asks for: its theme, font, language and hidden parts."""

from collections.abc import Sequence

from mazerender.frames.logo import read_logo
from mazerender.frames.palette import Palette
from mazerender.frames.style import Style
from mazerender.frames.typesetter import Typesetter
from mazerender.segments.segment import Segment
from mazerender.spec import defaults
from mazerender.spec.language import load_language
from mazerender.spec.tables import Output
from mazerender.spec.theme import load_theme
from mazerender.trace.records import Records
from mazerender.trace.study import subject_of


def style_for(output: Output, unit: float, segments: Sequence[Segment], records: Records) -> Style:
    """Load the output's theme, language, logo and font, and return them as a style."""
    # A transparent picture mostly ends up on a white page, which suits the light theme.
    usual_theme = "light" if output.transparent else defaults.THEME
    theme = load_theme(output.theme or usual_theme)
    language = load_language(output.language or defaults.LANGUAGE)
    logo = read_logo(output.logo) if output.logo else None
    studies = [study for segment in segments for study in segment.studies(records)]
    has_streets = any(study.space.subject == "streets" for study in studies)
    palette = Palette(theme, output.transparent, logo, has_streets)
    subject = subject_of(studies)
    hidden = set(output.hide or ())
    if output.subtitles:  # they are drawn in place of the film's own sentences
        hidden.add("sentences")
    if "seed" in hidden:
        language = language.without("maze.seed", "maze.seeds")
    return Style(palette, Typesetter(output.font), language.about(subject), unit, hidden=hidden)
