"""The demos render as they are printed, and their captions are true."""

import re
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

import mazerender as mr
from mazerender.spec.demo import demos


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


@pytest.mark.parametrize("name", sorted(set(demos()) - {"original", "romania", "town"}))
def test_each_caption_is_true_of_the_results(cli, name):
    segments = tomllib.loads(cli(f"demo {name} --print").out)["segments"]
    claims = CLAIMS[name](*mr.demo(name, dry_run=True).mazes[0].results)
    assert [(list(map(int, re.findall(r"\d+", s["caption"]))), True) for s in segments] == claims


def test_romania_is_a_film_or_slides(cli):
    (maze,) = cli.report("demo romania --dry-run")["mazes"]
    costs = {result["algorithm"]: result["cost"] for result in maze["results"]}
    assert costs == {"best-first": 450, "astar": 418, "dijkstra": 418, "bfs": 450}
    assert cli.report("demo romania -o a.pdf")["outputs"][0]["frames"] == 7 + 9
