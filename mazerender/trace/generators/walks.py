"""Random walks, which give every possible maze the same chance.

Every move counts as a step, but a long walk is logged at ever wider intervals, to save memory.
"""

from mazerender.trace.carving import ACTIVE, DONE, UNTOUCHED, Carver

_MOVES_LOGGED_IN_FULL = 128  # per walk of Wilson's; the interval grows by one for every so many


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
    neighbour_offsets = carver.around
    random = carver.random.random
    moves = 0
    last_logged_move = 0
    next_logged_move = 1
    while True:
        offsets = neighbour_offsets[cell]
        other = cell + offsets[int(random() * len(offsets))]  # as `carver.pick`, without the call
        if not visited[other]:
            break
        cell = other
        moves += 1
        if moves == next_logged_move:
            if moves > last_logged_move + 1:
                carver.pass_over(moves - last_logged_move - 1)
            carver.step(cell)
            last_logged_move = moves
            next_logged_move = 2 * moves
    if moves > last_logged_move:
        carver.pass_over(moves - last_logged_move)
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
    """Walk at random, erasing every loop, and return the walk with the maze's cell at its end.

    `inside` and `in_walk` say for each cell whether it is in the maze, and in the walk. The first
    moves are all logged as steps, and later ones at growing intervals.
    """
    neighbour_offsets = carver.around
    random = carver.random.random
    walk: list[int] = []
    logged_walk: list[int] = []
    shared_length = 0  # so many cells at the start of the two walks are still the same
    moves = 0
    last_logged_move = -1
    next_logged_move = 0
    while not inside[cell]:
        if in_walk[cell]:  # the walk has met itself, so erase the loop
            while walk[-1] != cell:
                erased = walk.pop()
                in_walk[erased] = False
            if len(walk) < shared_length:
                shared_length = len(walk)
        else:
            in_walk[cell] = True
            walk.append(cell)
        if moves == next_logged_move:
            _log_walk(
                carver,
                logged_walk,
                walk,
                shared_length,
                unlogged_moves=moves - last_logged_move - 1,
            )
            shared_length = len(walk)
            last_logged_move = moves
            next_logged_move += 1 + moves // _MOVES_LOGGED_IN_FULL
        moves += 1
        offsets = neighbour_offsets[cell]
        cell += offsets[int(random() * len(offsets))]  # as `carver.pick`, without the call
    walk.append(cell)
    _log_walk(carver, logged_walk, walk, shared_length, unlogged_moves=moves - last_logged_move - 1)
    return walk


def _log_walk(
    carver: Carver, logged_walk: list[int], walk: list[int], shared_length: int, unlogged_moves: int
) -> None:
    """Log one step that turns `logged_walk`, the walk as it was last logged, into `walk`.

    The first `shared_length` cells of the two are the same. The rest of the old walk is erased, and
    the rest of the new one is drawn. `unlogged_moves` are counted before the step.
    """
    if unlogged_moves:
        carver.pass_over(unlogged_moves)
    carver.step(walk[-1])
    while len(logged_walk) > shared_length:
        erased = logged_walk.pop()
        carver.paint(erased, UNTOUCHED)
        carver.close(logged_walk[-1], erased)
    for cell in walk[shared_length:]:
        carver.paint(cell, ACTIVE)
        if logged_walk:
            carver.open(logged_walk[-1], cell)
        logged_walk.append(cell)
