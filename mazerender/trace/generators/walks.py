"""Random walks, which give every possible maze the same chance.

Every move counts as a step, but a long walk is logged at ever wider intervals, to save memory.
"""

from mazerender.trace.carving import ACTIVE, DONE, UNTOUCHED, Carver

_MOVES_IN_FULL = 128  # of each of Wilson's walks; the interval grows by one for every so many


def aldous_broder(carver: Carver) -> None:
    """Wander, and open the wall behind on first entering a cell."""
    cell = carver.pick(carver.cells)
    visited = carver.plant(cell, DONE)
    for _ in range(len(carver.cells) - 1):
        before, cell = _wander_to_new_cell(carver, cell, visited)
        visited[cell] = True
        carver.dig(before, cell, DONE)


def _wander_to_new_cell(carver: Carver, cell: int, visited: bytearray) -> tuple[int, int]:
    """Walk at random until a move enters an unvisited cell, and return that move's two cells.

    Of the moves before it, only numbers 1, 2, 4, 8 and so on are logged. The rest are counted.
    """
    around = carver.around
    random = carver.random.random
    moves = 0
    last_logged = 0
    next_logged = 1
    while True:
        ways = around[cell]
        other = cell + ways[int(random() * len(ways))]  # as `carver.pick`, without the call
        if not visited[other]:
            break
        cell = other
        moves += 1
        if moves == next_logged:
            if moves > last_logged + 1:
                carver.pass_over(moves - last_logged - 1)
            carver.step(cell)
            last_logged = moves
            next_logged = 2 * moves
    if moves > last_logged:
        carver.pass_over(moves - last_logged)
    return cell, other


def wilson(carver: Carver) -> None:
    """From each cell outside the maze, walk until the maze is met, and add the walk to it."""
    inside = carver.plant(carver.pick(carver.cells), DONE)
    in_walk = [False] * carver.grid.count
    for cell in carver.cells:
        if not inside[cell]:
            for joined in _walk_to_maze(carver, cell, inside, in_walk):
                inside[joined] = True
                carver.paint(joined, DONE)


def _walk_to_maze(carver: Carver, cell: int, inside: bytearray, in_walk: list[bool]) -> list[int]:
    """Walk at random, erasing every loop, and return the walk with the maze's cell at its end."""
    around = carver.around
    random = carver.random.random
    walk: list[int] = []
    shown: list[int] = []  # the walk as it was last logged
    agreed = 0  # so many cells at the start of the two are still the same
    moves = 0
    last_logged = -1
    next_logged = 0
    while not inside[cell]:
        if in_walk[cell]:  # the walk has met itself, so erase the loop
            while walk[-1] != cell:
                erased = walk.pop()
                in_walk[erased] = False
            if len(walk) < agreed:
                agreed = len(walk)
        else:
            in_walk[cell] = True
            walk.append(cell)
        if moves == next_logged:
            _show(carver, shown, walk, agreed, unseen=moves - last_logged - 1)
            agreed = len(walk)
            last_logged = moves
            next_logged += 1 + moves // _MOVES_IN_FULL
        moves += 1
        ways = around[cell]
        cell += ways[int(random() * len(ways))]  # as `carver.pick`, without the call
    walk.append(cell)
    _show(carver, shown, walk, agreed, unseen=moves - last_logged - 1)
    return walk


def _show(carver: Carver, shown: list[int], walk: list[int], agreed: int, unseen: int) -> None:
    """Log one step that turns `shown`, the walk as it was last logged, into `walk`.

    The first `agreed` cells of the two are the same. `unseen` moves are counted before the step.
    """
    if unseen:
        carver.pass_over(unseen)
    carver.step(walk[-1])
    while len(shown) > agreed:
        erased = shown.pop()
        carver.paint(erased, UNTOUCHED)
        carver.close(shown[-1], erased)
    for cell in walk[agreed:]:
        carver.paint(cell, ACTIVE)
        if shown:
            carver.open(shown[-1], cell)
        shown.append(cell)
