"""A map as vectors, measured from the corner of its room."""

from collections.abc import Iterator

from mazerender.arrays import distinct
from mazerender.frames.shapes import Box, Rectangle
from mazerender.frames.streets.look import StreetLook
from mazerender.frames.streets.sheet import CASING, MapSheet
from mazerender.frames.vectors import Vector, paths_along
from mazerender.timeline.pace import Moment


def street_vectors(sheet: MapSheet, look: StreetLook, moment: Moment) -> Iterator[Vector]:
    """Yield the floor, the water, the streets and the routes. Vectors have no halo."""
    palette, shot = look.style.palette, sheet.shot
    water = int(look.colours.water)
    yield Rectangle(Box(0, 0, *shot.room), palette["floor"])
    for lake in sheet.lakes():
        yield paths_along(lake[:-1], lake[1:], water)
    rivers = sheet.rivers()
    if len(rivers.starts) > 0:
        yield paths_along(rivers.starts, rivers.ends, water, rivers.width)
    street_inks = look.inks(moment)[look.owners]
    for strokes, streets in sheet.strokes():
        inks = street_inks[streets]
        for ink in distinct(inks):
            chosen = inks == ink
            yield paths_along(strokes.starts[chosen], strokes.ends[chosen], ink, strokes.width)
    for course in look.courses(moment):
        points = shot.pixels_of(course.points[course.first_piece :])
        width = shot.route_width(course.metres[-1])
        yield paths_along(points[:-1], points[1:], palette["floor"], CASING * width)
        yield paths_along(points[:-1], points[1:], palette[course.ink], width)
