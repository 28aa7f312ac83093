"""Labels, terrain, the chase and the demos."""

import re
import tomllib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from oracles import digraph, lowest_cost, pixels_of, route_cost, scene_of, texts_of

import mazerender as mr
from mazerender.spec.demo import demos
from mazerender.spec.theme import load_theme
from mazerender.timeline.pace import Moment


def test_panels_are_titled_with_what_sets_them_apart():
    clip = mr.video(
        mr.generate("random", seed=1), "astar,astar:h=2,astar:heuristic=euclidean", layout="race"
    )
    written = texts_of(scene_of(clip))
    assert {"A*", "A* h×2", "A* euclidean"} <= set(written)
    assert written.count("can overestimate") == 1


def test_labels_show_g_as_it_stood_at_the_time():
    maze = mr.generate("random:chance=0.8", size=(7, 5), seed=3, terrain=True, diagonal=True)
    (view,) = scene_of(mr.video(maze, "astar:h=0.3", layout="race", labels=True)).views
    graph, order = digraph(maze), view.playback.maze.grid.points(view.playback.search.order)
    assert len(view.playback.search.revisions)
    for step in range(len(order)):
        known = nx.DiGraph(graph.out_edges(order[:step], data=True))
        known.add_node(maze.start)
        costs = nx.single_source_dijkstra_path_length(known, maze.start)
        numbers = view.playback.look(view.geometry, Moment(step)).numbers.reshape(5, 7, 3)
        assert {(x, y) for y, x in np.argwhere(numbers[..., 0] >= 0)} == set(costs)
        for (x, y), cost in costs.items():
            f, g, h = numbers[y, x]
            assert g == round(cost, 1) and f == pytest.approx(g + 0.3 * h, abs=0.15)


def test_labels_are_refused_where_they_could_not_be_read(cli):
    for line in "video --labels --seed 1", "gif --labels --seed 1 --size 10x7":
        advice = re.search(r"--labels: cells of .*(--size \w+)", cli.refusal(line))[1]
        assert cli(f"{line} {advice} --dry-run").status == 0


@pytest.mark.parametrize("resolution", ["480x270", "square", "vertical", "960x540"])
def test_a_warning_is_never_dropped(resolution):
    algos = "all,astar:h=2,astar:h=2:heuristic=euclidean,bfs:bidirectional,"
    algos += "astar:h=3:bidirectional,dfs:order=RULD"
    clip = mr.gif(mr.generate("random", seed=1), algos, resolution=resolution)
    for frame in 30, len(clip) - 1:
        assert sum(text.startswith("can over") for text in texts_of(scene_of(clip), frame)) == 3


def test_a_finished_race_without_standings_keeps_its_counts():
    maze = mr.generate("random", seed=1)
    clip = mr.gif(maze, "all,astar:h=0")
    written = " ".join(texts_of(scene_of(clip), len(clip) - 1))
    assert all(f"{result.expanded} explored" in written for result in mr.solve(maze))


def test_terrain_is_in_the_legend_and_shows_under_the_explored_cells():
    maze = mr.generate("random:chance=0.7", size=12, seed=1, terrain=True)
    clip = mr.video(maze, "bfs", layout="race", resolution="720p")
    scene = scene_of(clip)
    assert {"cost 3", "cost 9"} <= set(texts_of(scene))
    (view,), dots = scene.views, pixels_of(clip.frame(-1), load_theme("dark").terrain)
    for cell in view.playback.search.order[1:-1]:
        corner = view.geometry.centre(cell) - view.geometry.pitch * (0.25 + 0.25j)
        dotted = dots[view.box.y + int(corner.imag), view.box.x + int(corner.real)]
        assert dotted == (view.playback.maze.costs[cell] > 1)


def chase_of(maze, **options):
    return next(iter(mr.chase(maze, **options)._records.chases.values()))


@pytest.mark.parametrize("speed", [0.3, 0.8, 1, 2.5])
@pytest.mark.parametrize("options", [{}, {"diagonal": True}, {"shape": "hex"}])
def test_a_chase_makes_only_legal_moves_and_ends_as_it_says(speed, options):
    for seed in range(8):
        maze = mr.generate("backtracker:loops=0.3", size=(12, 9), seed=seed, **options)
        chase, graph = chase_of(maze, enemies=2, enemy_speed=speed), digraph(maze)
        hero, *enemies = map(maze._study.maze.grid.points, [chase.hero, *chase.enemies])
        assert all(a == b or graph.has_edge(a, b) for a, b in pairwise(hero))
        assert all(graph.has_edge(a, b) for way in enemies for a, b in pairwise(way))
        assert all(made <= step * speed + 1e-6 for step, made in enumerate(chase.moves))
        meetings = set()
        for step in range(1, len(hero)):
            for way, plan in zip(enemies, chase.routes(step), strict=True):
                # An enemy's cells in this step include the one it stood on, so swaps count.
                passed = way[chase.moves[step - 1] : chase.moves[step] + 1]
                meetings |= {step} if hero[step] in passed else set()
                shortest = lowest_cost(graph, passed[-1], [hero[step]])
                assert route_cost(graph, maze._study.maze.grid.points(plan)) == pytest.approx(
                    shortest
                )
        assert meetings == ({len(hero) - 1} if chase.outcome == "caught" else set())
        assert chase.outcome != "escaped" or hero[-1] in maze.goals


def test_the_defaults_give_both_escapes_and_catches():
    outcomes = Counter(
        chase_of(mr.generate("backtracker:loops=0.15", seed=s)).outcome for s in range(100, 116)
    )
    assert outcomes["caught"] >= 3 and outcomes["escaped"] >= 3


def test_the_report_has_the_outcome(cli):
    report = cli.report(
        "chase --time-limit 3 --seed 1 --duration 1 --resolution 320x180 -o chase.gif"
    )
    chase = report["mazes"][0]["chase"]
    assert (chase["outcome"], chase["moves"], len(chase["hero"]), len(chase["enemies"])) == (
        "out of time",
        3,
        4,
        5,
    )


def test_a_hero_in_a_corridor_cannot_slip_past():
    assert chase_of(mr.generate(size=(9, 1), seed=1), enemies=1, enemy_speed=1).outcome == "caught"


def test_the_demo_keeps_the_original_timeline(cli):
    report = cli.report("demo --dry-run")
    (film,) = report["outputs"]
    stamps = "0:00 0:06 0:15 0:54 1:33 2:13 2:42 3:23 3:29 4:36 4:46 5:36 5:47"
    assert [
        f"{c['start'] // 60:.0f}:{c['start'] % 60:02.0f}" for c in film["chapters"]
    ] == stamps.split()
    assert film["seconds"] == 6 * 60 + 37
    assert [(maze["name"], maze["columns"], maze["rows"]) for maze in report["mazes"]] == [
        ("backtracker", 60, 50),
        ("random", 60, 50),
    ]


@pytest.mark.parametrize("name", demos())
def test_a_printed_demo_renders_as_the_demo_does(cli, name):
    Path("lesson.toml").write_text(cli(f"demo {name} --print").out, "utf-8")
    built_in, printed = (
        cli.report(f"demo {name} --dry-run"),
        cli.report("render lesson.toml --dry-run"),
    )
    assert printed["mazes"] == built_in["mazes"]
    assert printed["outputs"][0]["chapters"] == built_in["outputs"][0]["chapters"]


def test_options_override_a_demo(cli):
    (gif,) = cli.report("demo terrain -o a.gif --resolution 480x270 --fps 2")["outputs"]
    assert (gif["path"], gif["width"], gif["fps"], gif["frames"]) == ("a.gif", 480, 2, 144)


def falling(results):
    return all(a.expanded > b.expanded for a, b in pairwise(results))


# For each caption in turn: the numbers that it states, and whether the rest of it holds.
CLAIMS = {
    "weights": lambda zero, one, more, three, only: [
        ([], falling([zero, one, more, three, only])),
        ([zero.expanded], zero.optimal),
        ([one.expanded], one.optimal and not one.may_overestimate),
        ([three.expanded, round(100 * (three.cost / one.cost - 1))], True),
        ([], only.expanded < three.expanded and only.cost > three.cost),
        ([1], one.cost < more.cost < three.cost < only.cost),
    ],
    "heuristics": lambda zero, chebyshev, euclid, octile, manhattan: [
        ([], falling([zero, chebyshev, euclid, octile, manhattan])),
        ([zero.expanded], zero.expanded == 36 * 24),
        ([octile.expanded], octile.optimal and not octile.may_overestimate),
        ([round(100 * (manhattan.cost / zero.cost - 1))], manhattan.may_overestimate),
        (
            [],
            all(
                r.optimal != r.may_overestimate
                for r in (zero, chebyshev, euclid, octile, manhattan)
            ),
        ),
    ],
    "terrain": lambda bfs, dijkstra, astar, greedy: [
        ([3, 9], dijkstra.optimal and astar.optimal and dijkstra.moves > bfs.moves),
        ([bfs.moves, bfs.cost], True),
        ([dijkstra.moves, dijkstra.cost], True),
        ([astar.expanded, dijkstra.expanded], astar.cost == dijkstra.cost),
        ([], bfs.cost > 3 * dijkstra.cost),
    ],
    "dfs-order": lambda drul, rdlu, uldr, lurd, bfs: [
        ([], drul.algorithm == "dfs:order=DRUL"),
        ([drul.moves], True),
        ([uldr.moves], True),
        ([bfs.moves], not any(result.optimal for result in (drul, rdlu, uldr, lurd))),
    ],
}


@pytest.mark.parametrize("name", sorted(set(demos()) - {"original"}))
def test_each_caption_is_true_of_the_results(cli, name):
    segments = tomllib.loads(cli(f"demo {name} --print").out)["segments"]
    claims = CLAIMS[name](*mr.demo(name, dry_run=True).mazes[0].results)
    assert [(list(map(int, re.findall(r"\d+", s["caption"]))), True) for s in segments] == claims
