"""Generators that grow one tree outwards from a cell."""

from array import array
from bisect import bisect_left
from heapq import heappop, heappush

import numpy as np

from mazerender.arrays import Array
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.carving import ACTIVE, DONE, FRONTIER, Carver

_SCAN_SHOWN = 5  # the last cells of a hunt, which the head is seen to pass


def backtracker(carver: Carver) -> None:
    """Search depth first, in random order. Advances and retreats are both steps."""
    around = carver.around
    random = carver.random.random
    cell = carver.cells[0]
    visited = carver.plant(cell, ACTIVE)
    stack = [cell]
    way = array("i", [cell])
    while stack:
        fresh = []
        for offset in around[cell]:
            if not visited[cell + offset]:
                fresh.append(cell + offset)
        if fresh:
            cell = fresh[int(random() * len(fresh))]  # as `carver.pick`, without the call
            visited[cell] = True
            stack.append(cell)
        else:
            stack.pop()
            if stack:
                cell = stack[-1]
        way.append(cell)
        if len(way) % STEPS_PER_REPORT == 0:
            carver.report(len(way) // 2)  # each cell is entered once and left once
    _log_way(carver, np.asarray(way))


def _log_way(carver: Carver, way: Array) -> None:
    """Log all the backtracker's steps at once, given the cells on which it stood in turn.

    A move to a new cell opens a wall and makes that cell active. Any other finishes the cell left.
    """
    first_visit = np.empty(carver.grid.count, np.int32)  # per cell, its first index in `way`
    first_visit[way[::-1]] = np.arange(len(way))[::-1]  # backwards, as the last write stays
    moves = np.arange(len(way) - 1)
    left = way[:-1]
    entered = way[1:]
    is_advance = first_visit[entered] == moves + 1
    carver.open_many(moves[is_advance], left[is_advance], entered[is_advance])
    painted = np.where(is_advance, entered, left)
    roles = np.where(is_advance, ACTIVE, DONE)
    carver.paint_many(moves, painted, roles)
    carver.step_many(entered)


def growing_tree(carver: Carver, newest: float) -> None:
    """Dig on from a live cell: the newest with probability `newest`, and else a random one.

    A cell is live until it is found to have no unvisited neighbour.
    """
    around = carver.around
    live = [carver.pick(carver.cells)]
    visited = carver.plant(live[0], ACTIVE)
    while live:
        takes_newest = carver.random.random() < newest
        index = -1 if takes_newest else carver.pick(range(len(live)))
        cell = live[index]
        fresh = [cell + offset for offset in around[cell] if not visited[cell + offset]]
        if fresh:
            other = carver.pick(fresh)
            live.append(other)
            visited[other] = True
            carver.dig(cell, other, ACTIVE)
        else:
            del live[index]
            carver.step(cell)
            carver.paint(cell, DONE)


def prim(carver: Carver) -> None:
    """Join a random cell of the frontier to a random neighbour in the maze."""
    around = carver.around
    cell = carver.pick(carver.cells)
    inside = carver.plant(cell, DONE)
    known = inside.copy()  # inside, or on the frontier
    frontier = []
    while True:
        for offset in around[cell]:
            other = cell + offset
            if not known[other]:
                known[other] = True
                frontier.append(other)
                carver.paint(other, FRONTIER)
        if not frontier:
            return
        index = carver.pick(range(len(frontier)))
        cell = frontier[index]
        frontier[index] = frontier[-1]  # the last fills the gap, so that no other has to move
        frontier.pop()
        in_maze = [cell + offset for offset in around[cell] if inside[cell + offset]]
        carver.dig(carver.pick(in_maze), cell, DONE)
        inside[cell] = True


def hunt_and_kill(carver: Carver) -> None:
    """Walk until stuck, then go on from the first cell in reading order that touches the maze."""
    around = carver.around
    cell = carver.pick(carver.cells)
    visited = carver.plant(cell, ACTIVE)
    touching: list[int] = []  # a heap of the cells beside the maze, which spares the hunt its scan
    scan_from = 0  # the place in `carver.cells` of the first cell that is not in the maze
    while True:
        _walk_until_stuck(carver, cell, visited, touching)
        while touching and visited[touching[0]]:
            heappop(touching)
        if not touching:
            return
        cell = touching[0]
        while visited[carver.cells[scan_from]]:
            scan_from += 1
        _log_scan(carver, scan_from, cell)
        in_maze = [cell + offset for offset in around[cell] if visited[cell + offset]]
        carver.dig(carver.pick(in_maze), cell, ACTIVE)
        visited[cell] = True


def _walk_until_stuck(carver: Carver, cell: int, visited: bytearray, touching: list[int]) -> None:
    """Dig on at random through new cells, and add to `touching` those that are passed by."""
    around = carver.around
    walk = [cell]
    while True:
        fresh = [cell + offset for offset in around[cell] if not visited[cell + offset]]
        if not fresh:
            break
        other = carver.pick(fresh)
        for passed in fresh:
            if passed != other:
                heappush(touching, passed)
        carver.dig(cell, other, ACTIVE)
        visited[other] = True
        walk.append(other)
        cell = other
    carver.step(cell)
    for finished in reversed(walk):
        carver.paint(finished, DONE)


def _log_scan(carver: Carver, scan_from: int, found: int) -> None:
    """Count a step for each cell that a hunt passes before `found`, and show the last few."""
    found_at = bisect_left(carver.cells, found)
    shown_from = max(0, found_at - _SCAN_SHOWN)
    carver.pass_over(max(0, shown_from - scan_from))
    for scanned in carver.cells[shown_from:found_at]:
        carver.step(scanned)
