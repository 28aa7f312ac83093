"""Snapping the ends, picking them, and drawing random trips."""

import csv
import re
from pathlib import Path

import networkx as nx
import pytest
from oracles import digraph
from street_maps import LADDER, STREET, ladder, metres, osm_file, small_town

import mazerender as mr


@pytest.mark.parametrize(
    "typed",
    [
        "50.0012,8.0021",
        "(50.0012, 8.0021)",
        "50.0012 8.0021",
        "50.0012° N, 8.0021° E",
        "50.0012;8.0021",
        "8.0021 E 50.0012 N",
        "50°0'4.32\"N 8°00'07.56\"E",
    ],
)
def test_an_end_snaps_to_the_nearest_junction_and_the_summary_says_how_far(cli, typed):
    file = osm_file(*ladder())
    (city,) = cli.report("solve --goal 50,8.006 --map", file, "--start", typed)["mazes"]
    assert (tuple(city["start"]), city["goals"]) == (LADDER[2], [list(LADDER[8])])
    assert "seed" not in city and city["shape"] == "streets" and city["nodes"] == 12
    moved = metres((50.0012, 8.0021), LADDER[2])
    assert f"the start moved {moved:.0f} m to the junction at 50.001,8.002" in city["origin"]


def test_an_end_passes_over_a_junction_that_has_no_way_back():
    nodes, ways = ladder()
    ways.append(([2, 13], STREET | {"oneway": "yes"}))
    file = osm_file(nodes | {13: (50.0015, 8.002)}, ways)
    city = mr.streets(file, start="50.0015,8.002", goal=[LADDER[11], LADDER[12]])
    assert (city.start, city.goals) == (LADDER[2], [LADDER[11], LADDER[12]])
    assert "1 more junction cannot be used" in city._study.origin


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("8.002,50.001", "swapped; latitude comes first, so try 50.001,8.002"),
        ("50.02,8", "lies 2 km from the nearest junction"),
        ("50 S, 8 E", "km from the nearest junction"),
        ("130,8", "is not on the Earth"),
        ("Frankfurt", "write it like 43.7314,7.4159"),
        ("50,001, 8,002", "write it like"),
    ],
)
def test_a_point_that_is_not_on_the_map_is_refused(cli, typed, words):
    message = cli.refusal("solve --map", osm_file(*ladder()), "--goal", typed)
    assert words in message and "--goal" in message
    assert ("swapped" in message) == ("swapped" in words)


@pytest.mark.parametrize("seed", range(6))
def test_the_seed_picks_a_good_race(seed):
    small_town().save("a.geojson")
    city = mr.streets("a.geojson", seed=seed)
    astar, dijkstra = mr.solve(city, "astar,dijkstra")
    assert dijkstra.expanded > max(0.4 * len(city.to_graph()), 1.4 * astar.expanded)
    assert mr.streets("a.geojson", seed=seed).start == city.start
    assert metres(mr.streets("a.geojson", start=city.start, seed=seed).goals[0], city.start) > 800


def test_compare_runs_random_trips_that_a_seed_repeats(cli):
    line = "compare --generator town:junctions=400 --algos astar --runs 12 --seed 1 -o a.csv"
    assert cli(line).status == 0
    first = Path("a.csv").read_text("utf-8-sig")
    rows = list(csv.DictReader(first.splitlines()))
    graph = digraph(small_town())
    trips = [
        [tuple(map(float, end.split(","))) for end in row["problem"].lstrip("'").split(" to ")]
        for row in rows
    ]
    assert len({start for start, _ in trips}) > 9 < len({goal for _, goal in trips})
    for row, trip in zip(rows, trips, strict=True):
        assert float(row["cost"]) == pytest.approx(nx.dijkstra_path_length(graph, *trip))
    assert "mean metres" in cli(line).err and Path("a.csv").read_text("utf-8-sig") == first
    to_one_goal = mr.compare("town:junctions=400", "bfs", runs=5, seed=1, goal=trips[0][1]).rows()
    assert len({re.sub(".* to ", "", row["problem"]) for row in to_one_goal}) == 1


def test_the_summary_says_when_both_ends_are_one_junction(cli):
    done = cli("solve --start 50,8 --goal 50.0001,8 --map", osm_file(*ladder()))
    assert "that is the start's junction too" in done.out


def test_compare_ignores_the_start_and_keeps_metres_apart_from_costs(cli, maze):
    assert cli("compare --runs 2 --start 1,1 --map", osm_file(*ladder())).status == 0
    with pytest.raises(mr.InputError, match="share no scale"):
        mr.compare([maze, small_town()])
