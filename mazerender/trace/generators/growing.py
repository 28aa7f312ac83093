"""Generators that grow one tree outwards from a cell."""

from array import array
from bisect import bisect_left
from heapq import heappop, heappush

import numpy as np

from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.carving import ACTIVE, DONE, FRONTIER, Carver

_SCAN_SHOWN = 5  # the last cells of a hunt, which the head is seen to pass


def backtracker(carver: Carver) -> None:
    """Randomized depth-first search. Advances and retreats are both steps."""
    around, random, cell = carver.around, carver.random.random, carver.cells[0]
    visited, stack, heads = carver.plant(cell, ACTIVE), [cell], array("i", [cell])
    while stack:
        fresh = []
        for offset in around[cell]:
            if not visited[cell + offset]:
                fresh.append(cell + offset)
        if fresh:
            cell = fresh[int(random() * len(fresh))]
            visited[cell] = True
            stack.append(cell)
        else:
            stack.pop()
            cell = stack[-1] if stack else cell
        heads.append(cell)
        if not len(heads) % STEPS_PER_REPORT:
            carver.report(len(heads) // 2)
    # The way of the head says it all, and is far quicker to log at once.
    way, turns = np.asarray(heads), np.arange(len(heads) - 1)
    first_visit = np.empty(carver.grid.count, np.int32)
    first_visit[way[::-1]] = np.arange(len(way))[::-1]
    before, after, advances = way[:-1], way[1:], first_visit[way[1:]] == turns + 1
    carver.open_many(turns[advances], before[advances], after[advances])
    carver.paint_many(turns, np.where(advances, after, before), np.where(advances, ACTIVE, DONE))
    carver.step_many(after)


def growing_tree(carver: Carver, newest: float) -> None:
    """Grow from the newest live cell with that probability, and else from any."""
    around, live = carver.around, [carver.pick(carver.cells)]
    visited = carver.plant(live[0], ACTIVE)
    while live:
        index = -1 if carver.random.random() < newest else carver.pick(range(len(live)))
        cell = live[index]
        if fresh := [cell + offset for offset in around[cell] if not visited[cell + offset]]:
            live.append(other := carver.pick(fresh))
            visited[other] = True
            carver.dig(cell, other, ACTIVE)
        else:
            carver.step(live.pop(index))
            carver.paint(cell, DONE)


def prim(carver: Carver) -> None:
    """Join a random cell of the frontier to a random neighbour in the maze."""
    around, cell = carver.around, carver.pick(carver.cells)
    inside = carver.plant(cell, DONE)
    known, frontier = inside.copy(), []
    while True:
        for offset in around[cell]:
            if not known[other := cell + offset]:
                known[other] = True
                frontier.append(other)
                carver.paint(other, FRONTIER)
        if not frontier:
            return
        index = carver.pick(range(len(frontier)))
        cell, frontier[index] = frontier[index], frontier[-1]
        frontier.pop()
        carver.dig(carver.pick([cell + o for o in around[cell] if inside[cell + o]]), cell, DONE)
        inside[cell] = True


def hunt_and_kill(carver: Carver) -> None:
    """Walk until stuck, then go on from the first cell in reading order that touches the maze."""
    around, walk = carver.around, [carver.pick(carver.cells)]
    visited = carver.plant(walk[0], ACTIVE)
    touching: list[int] = []  # a heap, which spares the hunt its scan
    unfinished = 0  # a scan is counted from the first cell that is not yet in the maze
    while True:
        cell = walk[-1]
        if fresh := [cell + offset for offset in around[cell] if not visited[cell + offset]]:
            other = carver.pick(fresh)
            for passed in fresh:
                if passed != other:
                    heappush(touching, passed)
        else:
            carver.step(cell)
            while walk:
                carver.paint(walk.pop(), DONE)
            while touching and visited[touching[0]]:
                heappop(touching)
            if not touching:
                return
            other = touching[0]
            found_at = bisect_left(carver.cells, other)
            while visited[carver.cells[unfinished]]:
                unfinished += 1
            shown_from = max(0, found_at - _SCAN_SHOWN)
            carver.pass_over(max(0, shown_from - unfinished))
            for scanned in carver.cells[shown_from:found_at]:
                carver.step(scanned)
            cell = carver.pick([other + o for o in around[other] if visited[other + o]])
        visited[other] = True
        walk.append(other)
        carver.dig(cell, other, ACTIVE)
