"""What lies on top of a map: its ends, the search's junctions, and a note's pointer."""

from mazerender.arrays import are_within
from mazerender.frames.pointer import badge, misstep_marks, pointer
from mazerender.frames.shapes import Box, Form, Marker, icon_at
from mazerender.frames.streets.look import StreetLook
from mazerender.frames.streets.sheet import Shot
from mazerender.timeline.pace import Moment

_BADGE_RADIUS = 11
_SMALLEST_BADGE = 3.5  # real pixels
_DOT_RADIUS = 1.7  # in widths of a side street


def marks_on(shot: Shot, look: StreetLook, moment: Moment, is_small_map: bool) -> list[Marker]:
    """Return the marks of a moment, measured from the corner of the shot's room."""
    city, palette = look.city, look.style.palette
    radius = max(_SMALLEST_BADGE, min(_BADGE_RADIUS * shot.unit, min(shot.room) / 40))
    marks: list[Marker] = []

    def add(form: Form, spot: complex, ink: str) -> None:
        marks.extend(badge(palette, form, spot, radius, ink))

    if shot.is_close:
        waiting = shot.pixels_of(city.positions[look.waiting(moment)])
        dot_radius = _DOT_RADIUS * shot.street_width
        for spot in waiting[are_within(waiting.real, waiting.imag, *shot.room)].tolist():
            marks.append(icon_at("disc", spot, dot_radius, palette["frontier"]))
    add("disc", shot.spot_of(city.start), "start")
    for goal in city.goals:
        add("diamond", shot.spot_of(goal), "goal")
    if is_small_map:
        return marks
    current = look.current(moment)
    if shot.is_close and current is not None:
        marks.append(icon_at("ring", shot.spot_of(current), 1.3 * radius, palette["head"]))
    misstep = look.misstep(moment)
    if misstep:
        here, there = shot.spot_of(misstep.cell), shot.spot_of(misstep.towards)
        marks += misstep_marks(palette, here, there, 1.3 * radius)
    for course in look.courses(moment):
        if course.ink != "route":  # a better way begins at the wrong turn
            add("ring", complex(shot.pixels_of(course.points[0])), "enemy")
        elif 0 < moment.walk < 1 and not misstep:
            add("disc", complex(shot.pixels_of(course.point_at(moment.walk))), "start")
    if moment.pointed is not None:
        marks += pointer(look.style, shot.spot_of(moment.pointed), radius, Box(0, 0, *shot.room))
    return marks
