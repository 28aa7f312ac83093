"""Which ways are open, and in which direction."""

import pytest
from street_maps import LADDER, STREET, features, geojson_file, ladder, metres, osm_file

import mazerender as mr

BOTH, FORWARDS, BACKWARDS, CLOSED = (True, True), (True, False), (False, True), (False, False)
CASES = [  # the tags, and how they leave the way to a driver and to a walker
    ("", BOTH, BOTH),
    ("highway=motorway", FORWARDS, CLOSED),
    ("highway=motorway oneway=no", BOTH, CLOSED),
    ("highway=motorway_link", BOTH, CLOSED),
    ("highway=trunk_link", BOTH, BOTH),
    ("highway=living_street", BOTH, BOTH),
    ("highway=service", CLOSED, BOTH),
    ("highway=steps", CLOSED, BOTH),
    ("highway=construction", CLOSED, CLOSED),
    ("area=yes", CLOSED, CLOSED),
    *((f"oneway={value}", FORWARDS, BOTH) for value in ("yes", "true", "1")),
    *((f"oneway={value}", BACKWARDS, BOTH) for value in ("-1", "reverse")),
    ("oneway=reversible", CLOSED, BOTH),
    ("oneway=alternating", BOTH, BOTH),
    ("oneway:foot=yes", BOTH, FORWARDS),
    ("junction=roundabout", FORWARDS, BOTH),
    ("junction=circular oneway=0", BOTH, BOTH),
    ("access=private", CLOSED, CLOSED),
    ("access=destination", BOTH, BOTH),
    ("access=no foot=yes", CLOSED, BOTH),
    ("access=no vehicle=yes", BOTH, CLOSED),
    ("vehicle=yes motor_vehicle=forestry", CLOSED, BOTH),
    ("motor_vehicle=no motorcar=yes foot=no", BOTH, CLOSED),
]


def passable(file, travel):
    """Whether the shortest way from 2 to 3 is the straight one, and that from 3 to 2."""
    ends = [(LADDER[2], LADDER[3]), (LADDER[3], LADDER[2])]
    maps = [mr.streets(file, start=start, goal=goal, travel=travel) for start, goal in ends]
    straight = pytest.approx(metres(LADDER[2], LADDER[3]))
    return tuple(mr.solve(city, "astar")[0].cost == straight for city in maps)


@pytest.mark.parametrize(("tags", "driving", "walking"), CASES)
def test_the_tags_decide(tags, driving, walking):
    nodes, ways = ladder(STREET | dict(tag.split("=") for tag in tags.split()))
    for file in osm_file(nodes, ways), geojson_file(features(nodes, ways)):
        assert (passable(file, "drive"), passable(file, "walk")) == (driving, walking)


@pytest.mark.parametrize(
    ("properties", "driving"),
    [
        ({"highway": "primary", "oneway": True}, FORWARDS),
        ({"highway": "primary", "oneway": -1.0}, BACKWARDS),
        ({"highway": "motorway", "oneway": None, "access": None}, FORWARDS),
        ({"HIGHWAY": "Primary", "ONEWAY": "Yes"}, FORWARDS),
        ({"highway": ["primary", "secondary"], "oneway": False}, BOTH),
        ({"highway": "['primary', 'secondary']"}, BOTH),
        ({"highway": "primary", "other_tags": '"lanes"=>"2","oneway"=>"yes"'}, FORWARDS),
        ({"tags": {"highway": "primary", "oneway": "yes"}}, FORWARDS),
        ({"highway": None, "railway": "rail"}, CLOSED),
        (None, CLOSED),
        ({"fclass": "primary", "oneway": "T"}, BACKWARDS),
        ({"fclass": "steps", "oneway": "B"}, CLOSED),
        ({"highway": "primary", "oneway": "FT"}, FORWARDS),
    ],
)
def test_properties_as_programs_save_them(properties, driving):
    assert passable(geojson_file(features(*ladder(properties))), "drive") == driving
