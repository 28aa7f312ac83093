"""The default mazes tell the solvers apart."""

from statistics import median

from samples import default_mazes

import mazerender as mr


def test_the_default_mazes_tell_the_solvers_apart():
    first, second = zip(
        *(map(mr.solve, default_mazes(seed)) for seed in range(1, 101)), strict=True
    )
    assert sum(not all(result.optimal for result in results) for results in first) >= 95
    assert sum(not bfs.optimal for _, _, bfs, _, _ in second) >= 90
    for results in first, second:
        astar, dijkstra = (median(row[index].expanded for row in results) for index in (0, 4))
        assert astar <= 0.7 * dijkstra


def test_the_command_uses_them_and_stands_them_up_in_a_vertical_frame(cli):
    for more, size, ends in (
        ("", [36, 24], [4, 12, 31, 12]),
        ("--resolution vertical", [24, 36], [12, 4, 12, 31]),
    ):
        for maze in cli.report(f"video --dry-run --seed 1 {more}")["mazes"]:
            assert [maze["columns"], maze["rows"], *maze["start"], *maze["goals"][0]] == size + ends
