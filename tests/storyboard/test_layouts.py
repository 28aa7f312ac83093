"""The chapters that a layout gives a film."""

from pathlib import Path

from maze_texts import load

import mazerender as mr


def test_a_film_of_a_loaded_maze_has_no_generation():
    titles = [chapter.title for chapter in mr.video(load("S.\n.G", "room.txt"), "bfs,dfs").chapters]
    assert titles == [
        "Side by side · room",
        "Breadth-first · room",
        "Depth-first · room",
        "Scoreboard",
    ]


def test_the_default_film_tours_two_mazes(cli):
    (film,) = cli.report("video --algos all --dry-run")["outputs"]
    parts = [
        "Generation",
        "Side by side",
        "A*",
        "Best-first",
        "Breadth-first",
        "Depth-first",
        "Dijkstra",
    ]
    titles = [f"{part} · {maze} maze" for maze in ("backtracker", "random") for part in parts]
    assert [chapter["title"] for chapter in film["chapters"]] == [*titles, "Scoreboard"]
    assert min(chapter["end"] - chapter["start"] for chapter in film["chapters"]) >= 10
    assert (film["width"], film["height"], film["fps"], film["seconds"]) == (1920, 1080, 30, 199)
    assert list(Path().iterdir()) == []
