"""Random walks, which give every possible maze the same chance.

Every move counts as a step, but a long walk is logged at ever wider intervals, to save memory.
"""

from mazerender.trace.carving import ACTIVE, DONE, UNTOUCHED, Carver

_MOVES_IN_FULL = 128  # of each of Wilson's walks; the interval grows by one for every so many


def aldous_broder(carver: Carver) -> None:
    """Wander, and open the wall behind on first entering a cell."""
    around, random, cell = carver.around, carver.random.random, carver.pick(carver.cells)
    visited = carver.plant(cell, DONE)
    for _ in carver.cells[1:]:
        wasted, shown_at = 0, 1
        while True:
            ways = around[cell]
            other = cell + ways[int(random() * len(ways))]
            if not visited[other]:
                break
            cell = other
            wasted += 1
            if wasted == shown_at:
                if wasted > 2:
                    carver.pass_over(wasted // 2 - 1)
                shown_at *= 2
                carver.step(cell)
        if wasted > shown_at // 2:
            carver.pass_over(wasted - shown_at // 2)
        visited[other] = True
        carver.dig(cell, other, DONE)
        cell = other


def wilson(carver: Carver) -> None:
    """From each cell outside the maze, walk until it is met, erasing every loop on the way."""
    around, random = carver.around, carver.random.random
    inside = carver.plant(carver.pick(carver.cells), DONE)
    place = [-1] * carver.grid.count  # in the walk
    for cell in carver.cells:
        walk: list[int] = []
        shown: list[int] = []
        moves = due = agreed = 0  # `agreed` cells of the walk are as they were last shown
        shown_at = -1
        while not inside[cell]:
            if place[cell] < 0:
                place[cell] = len(walk)
                walk.append(cell)
            else:
                while walk[-1] != cell:
                    place[walk.pop()] = -1
                if len(walk) < agreed:
                    agreed = len(walk)
            if moves == due:
                due += 1 + moves // _MOVES_IN_FULL
                agreed = _show(carver, shown, walk, agreed, moves - shown_at - 1)
                shown_at = moves
            moves += 1
            ways = around[cell]
            cell += ways[int(random() * len(ways))]
        if walk:
            _show(carver, shown, [*walk, cell], agreed, moves - shown_at - 1)
            for joined in *walk, cell:
                inside[joined] = True
                carver.paint(joined, DONE)


def _show(carver: Carver, shown: list[int], walk: list[int], agreed: int, unseen: int) -> int:
    """Take one step that makes the picture agree with the walk, after `unseen` moves."""
    if unseen:
        carver.pass_over(unseen)
    carver.step(walk[-1])
    while len(shown) > agreed:
        carver.paint(erased := shown.pop(), UNTOUCHED)
        carver.close(shown[-1], erased)
    for cell in walk[agreed:]:
        carver.paint(cell, ACTIVE)
        if shown:
            carver.open(shown[-1], cell)
        shown.append(cell)
    return len(walk)
