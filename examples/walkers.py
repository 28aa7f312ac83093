"""Two solvers that walk the maze on foot, and so visit cells more than once.

mazerender gif --generator backtracker --algos astar,examples/walkers.py:tremaux
"""


def wall_follower(graph, start, goal):
    """Keep the right hand on the wall. For square grids without diagonals."""
    cell, (dx, dy) = start, (0, 1)
    route, seen = [start], set()
    while cell != goal:
        if (cell, dx, dy) in seen:
            return None  # back where it was, facing the same way: this wall leads nowhere
        seen.add((cell, dx, dy))
        exits = graph.neighbors(cell)
        right, ahead, left, back = (-dy, dx), (dx, dy), (dy, -dx), (-dx, -dy)
        turns = [
            (x, y) for x, y in (right, ahead, left, back) if (cell[0] + x, cell[1] + y) in exits
        ]
        if not turns:
            return None
        dx, dy = turns[0]
        cell = cell[0] + dx, cell[1] + dy
        if route[-2:-1] == [cell]:
            route.pop()
        else:
            route.append(cell)
    return route


def tremaux(graph, start, goal):
    """Chalk every passage on the way in; turn back at a dead end or on meeting the chalk again."""
    marks, route = set(), [start]
    while route and route[-1] != goal:
        cell = route[-1]
        unmarked = [
            other for other in graph.neighbors(cell) if frozenset((cell, other)) not in marks
        ]
        arrived_by_a_loop = route.count(cell) > 1
        if unmarked and not arrived_by_a_loop:
            marks.add(frozenset((cell, unmarked[0])))
            route.append(unmarked[0])
        else:
            route.pop()
    return route or None
