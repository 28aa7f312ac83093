"""Generators that grow one tree outwards from a cell."""

from array import array
from bisect import bisect_left
from heapq import heappop, heappush

import numpy as np

from mazerender.arrays import Array, first_steps
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.carving import ACTIVE, DONE, FRONTIER, Carver

_SCANNED_CELLS_SHOWN = 5  # the last cells of a hunt, which the head is seen to pass


def backtracker(carver: Carver) -> None:
    """Search depth first, in random order. Advances and retreats are both steps."""
    neighbour_offsets = carver.around
    random = carver.random.random
    cell = carver.cells[0]
    visited = carver.plant(cell, ACTIVE)
    stack = [cell]
    way = array("i", [cell])  # every cell stood on, in turn
    while stack:
        unvisited = []
        for offset in neighbour_offsets[cell]:
            if not visited[cell + offset]:
                unvisited.append(cell + offset)
        if unvisited:
            cell = unvisited[int(random() * len(unvisited))]  # as `carver.pick`, without the call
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

    A move to a new cell opens a wall and makes that cell active. Any other move goes back, and
    marks the departed cell as done. The way [0, 1, 0, 2] advances to 1, finishes 1, advances to 2.
    """
    indices = np.arange(len(way), dtype=np.int32)
    first_visit = first_steps(carver.grid.count, way, indices)  # per cell, as an index into `way`
    # The arrays below have an item for each move. Move i leads from way[i] to way[i + 1].
    moves = np.arange(len(way) - 1)
    departed = way[:-1]
    entered = way[1:]
    is_advance = first_visit[entered] == moves + 1
    carver.open_many(moves[is_advance], departed[is_advance], entered[is_advance])
    painted = np.where(is_advance, entered, departed)
    roles = np.where(is_advance, ACTIVE, DONE)
    carver.paint_many(moves, painted, roles)
    carver.step_many(entered)


def growing_tree(carver: Carver, newest: float) -> None:
    """Dig on from a live cell: the newest with probability `newest`, and else a random one.

    A cell is live until it is found to have no unvisited neighbour.
    """
    neighbour_offsets = carver.around
    live = [carver.pick(carver.cells)]
    visited = carver.plant(live[0], ACTIVE)
    while live:
        takes_newest = carver.random.random() < newest
        index = -1 if takes_newest else carver.pick(range(len(live)))
        cell = live[index]
        unvisited = [
            cell + offset for offset in neighbour_offsets[cell] if not visited[cell + offset]
        ]
        if unvisited:
            other = carver.pick(unvisited)
            live.append(other)
            visited[other] = True
            carver.dig(cell, other, ACTIVE)
        else:
            del live[index]
            carver.step(cell)
            carver.paint(cell, DONE)


def prim(carver: Carver) -> None:
    """Join a random cell of the frontier to a random neighbour in the maze."""
    neighbour_offsets = carver.around
    cell = carver.pick(carver.cells)
    inside = carver.plant(cell, DONE)
    inside_or_frontier = inside.copy()
    frontier = []
    while True:
        for offset in neighbour_offsets[cell]:
            other = cell + offset
            if not inside_or_frontier[other]:
                inside_or_frontier[other] = True
                frontier.append(other)
                carver.paint(other, FRONTIER)
        if not frontier:
            return
        index = carver.pick(range(len(frontier)))
        cell = frontier[index]
        frontier[index] = frontier[-1]  # the last fills the gap, so that no other has to move
        frontier.pop()
        neighbours_in_maze = [
            cell + offset for offset in neighbour_offsets[cell] if inside[cell + offset]
        ]
        carver.dig(carver.pick(neighbours_in_maze), cell, DONE)
        inside[cell] = True


def hunt_and_kill(carver: Carver) -> None:
    """Walk until stuck, then go on from the first cell in reading order that touches the maze."""
    neighbour_offsets = carver.around
    cell = carver.pick(carver.cells)
    visited = carver.plant(cell, ACTIVE)
    beside_maze: list[int] = []  # a heap of cells, which spares the hunt its scan
    scan_from = 0  # the place in `carver.cells` of the first cell that is not in the maze
    while True:
        _walk_until_stuck(carver, cell, visited, beside_maze)
        while beside_maze and visited[beside_maze[0]]:  # a walk has since entered it
            heappop(beside_maze)
        if not beside_maze:
            return
        cell = beside_maze[0]
        while visited[carver.cells[scan_from]]:
            scan_from += 1
        _log_scan(carver, scan_from, cell)
        neighbours_in_maze = [
            cell + offset for offset in neighbour_offsets[cell] if visited[cell + offset]
        ]
        carver.dig(carver.pick(neighbours_in_maze), cell, ACTIVE)
        visited[cell] = True


def _walk_until_stuck(
    carver: Carver, cell: int, visited: bytearray, beside_maze: list[int]
) -> None:
    """Dig on at random through new cells. Push those passed by onto the heap `beside_maze`."""
    neighbour_offsets = carver.around
    walk = [cell]
    while True:
        unvisited = [
            cell + offset for offset in neighbour_offsets[cell] if not visited[cell + offset]
        ]
        if not unvisited:
            break
        other = carver.pick(unvisited)
        for passed in unvisited:
            if passed != other:
                heappush(beside_maze, passed)
        carver.dig(cell, other, ACTIVE)
        visited[other] = True
        walk.append(other)
        cell = other
    carver.step(cell)
    for finished in reversed(walk):
        carver.paint(finished, DONE)


def _log_scan(carver: Carver, scan_from: int, found: int) -> None:
    """Count a step for each cell that a hunt passes before `found`, and show the last few.

    The hunt goes through `carver.cells` in order, beginning at the index `scan_from`.
    """
    found_index = bisect_left(carver.cells, found)
    first_shown_index = max(0, found_index - _SCANNED_CELLS_SHOWN)
    carver.pass_over(max(0, first_shown_index - scan_from))
    for scanned in carver.cells[first_shown_index:found_index]:
        carver.step(scanned)
