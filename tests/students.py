"""Right solvers with the habits of students' files. Each finds a route of the fewest moves."""

import heapq
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from queue import Queue

import numpy as np
from course import around, back, cheapest, spread

WALLS = {"X", "|"}
SEEN = set()
EIGHT = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def over(grid, start, goal, is_open):
    def onward(cell):
        return [(r, c) for r, c in around(cell, len(grid), len(grid[0])) if is_open(grid[r][c])]

    return spread(tuple(start), tuple(goal).__eq__, onward)[1]


def one_is_floor(maze, start, end):
    return over(maze, start, end, lambda value: value == 1)


def hash_is_wall(maze, start, end):
    return over(maze, start, end, lambda value: value != "#")


def space_is_floor(maze, start, end):
    return over(maze, start, end, lambda value: value == " ")


def hundred_is_wall(maze, start, end):
    return over(maze, start, end, lambda value: value != 100)


def high_is_wall(maze, start, end):
    return over(maze, start, end, lambda value: value <= 10_000)


def white_is_floor(image, a, b):
    return over(image, a, b, lambda value: value == 255)


def named_walls(board, source, target):
    return over(board, source, target, lambda value: value not in WALLS)


def maze_last(start, goal, world):
    return over(world, start, goal, lambda value: not value)


def four_numbers(maze, r1, c1, r2, c2):
    return over(maze, (r1, c1), (r2, c2), lambda value: not value)


def finds_its_marks(maze):
    cells = [(r, c) for r in range(len(maze)) for c in range(len(maze[0]))]
    start = next((r, c) for r, c in cells if maze[r][c] == "S")
    end = next((r, c) for r, c in cells if maze[r][c] == "E")
    return over(maze, start, end, lambda value: value != "#")


def strings(maze, start, end):
    assert maze[0].strip("#") is not None
    return over(maze, start, end, lambda value: value != "#")


def enumerates(grid, start, goal):
    free = {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value == 0}
    return spread(start, goal.__eq__, lambda cell: free.intersection(around(cell, inf, inf)))[1]


def bare_except(grid, start, goal):
    def onward(cell):
        cells = []
        for r, c in around(cell, inf, inf):
            with suppress(BaseException):
                cells += [(r, c)] * (grid[r][c] == 0)
        return cells

    return spread(start, goal.__eq__, onward)[1]


def never_checks_the_edge(maze, start, end):
    def onward(cell):
        return [(r, c) for r, c in around(cell, inf, inf) if maze[r][c] != 1]

    return spread(start, end.__eq__, onward)[1]


def one_side(maze, start, end, n):
    def onward(cell):
        return [cell for cell in around(cell, n, n) if maze[cell] == 0]

    return spread(start, end.__eq__, onward)[1]


def x_and_y(grid, start, goal):
    def onward(cell):
        return [(x, y) for x, y in around(cell, len(grid[0]), len(grid)) if grid[y][x] == 0]

    return spread(start, goal.__eq__, onward)[1]


def lists_for_cells(maze, start, destination):
    route = maze_last(start, destination, maze)
    return route if route and list(route[-1]) == destination else []


def beside_false(maze, start, end):
    return maze_last(start, end, maze), False


def beside_none(maze, start, end):
    return None, maze_last(start, end, maze)


def in_a_dict(maze, start, end):
    return {"expanded": 17, "path": maze_last(start, end, maze), "name": "BFS"}


@dataclass
class Outcome:
    seconds: float
    path: list


def in_an_object(maze, start, end):
    return Outcome(0.25, maze_last(start, end, maze))


def backwards(maze, start, end):
    return (maze_last(start, end, maze) or [])[:0:-1]


def letters(maze, start, end):
    route = maze_last(start, end, maze)
    if route is None:
        return "No path"
    names = {(1, 0): "D", (-1, 0): "U", (0, 1): "R", (0, -1): "L"}
    return "".join(names[tuple(move)] for move in np.diff(route, axis=0).tolist())


def fills_a_list(maze, start, end, path):
    path += maze_last(start, end, maze) or []
    return bool(path)


def draws_stars(maze, start, end):
    route = hash_is_wall(maze, start, end)
    for r, c in route or ():
        maze[r][c] = "*"
    return maze if route else None


def keeps_state(maze, start, end, order=[]):  # noqa: B006
    assert not SEEN and not order
    SEEN.add(start)
    order.append(start)
    return maze_last(start, end, maze)


def waits_on_a_queue(grid, start, goal):
    if maze_last(start, goal, grid) is None and len(grid) < 5:
        Queue().get()  # as `while frontier:` comes to do, on our small maze without a route
    return maze_last(start, goal, grid)


def raises_for_none(grid, start, goal):
    if route := maze_last(start, goal, grid):
        return route
    raise ValueError("No path found")


class Labyrinth:
    def __init__(this, cells):
        this.cells = cells

    def solve(this, start, goal):
        return maze_last(start, goal, this.cells)


OF_GRIDS = [
    *(one_is_floor, hash_is_wall, space_is_floor, hundred_is_wall, high_is_wall, white_is_floor),
    *(named_walls, maze_last, four_numbers, finds_its_marks, strings, enumerates, bare_except),
    *(never_checks_the_edge, one_side, x_and_y, lists_for_cells, beside_false, beside_none),
    *(in_a_dict, in_an_object, backwards, letters, fills_a_list, draws_stars),
    *(waits_on_a_queue, raises_for_none),
]


def cost_first(graph, start, goal):
    return spread(start, goal.__eq__, lambda node: [b for cost, b in graph[node] if cost >= 0])[1]


def joins_names(graph, start, goal):
    route = spread(start, goal.__eq__, lambda node: graph[node][:])[1]
    return " -> ".join(route) if route else "not found"


def numbered(n, adj, src, dst):
    parents, queue = [-1] * n, deque([src])
    for node in iter(lambda: queue.popleft() if queue else None, None):
        for other in adj[node]:
            if parents[other] < 0 and other != src:
                parents[other] = node
                queue.append(other)
    table = {node: parent for node, parent in enumerate(parents) if parent >= 0}
    return back(table | {src: None}, dst) if dst in table else []


def by_identity(graph, start, goal):
    return spread(start, lambda node: node is goal, lambda node: graph.get(node, []))[1]


def yields_routes(graph, start, goal):
    if route := spread(start, goal.__eq__, graph.neighbors)[1]:
        yield route
        raise AssertionError("the first route is enough")


def no_goal(graph, source):
    return spread(source, lambda node: False, lambda node: graph.edges[node])[0]


def undirected(G, source, target):
    return spread(source, target.__eq__, G.to_undirected().neighbors)[1]


def of_a_matrix(graph, src, dest):
    nodes = range(len(graph))
    return spread(src, dest.__eq__, lambda u: [v for v in nodes if graph[u][v] > 0])[1]


OF_GRAPHS = [
    of_a_matrix,
    cost_first,
    joins_names,
    numbered,
    by_identity,
    yields_routes,
    no_goal,
    undirected,
]


def eight_way(grid, start, goal, walls_passed=2):
    def is_open(r, c):
        return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0

    def onward(cell):
        r, c = cell
        moves = [(dr, dc) for dr, dc in EIGHT if is_open(r + dr, c + dc)]
        beside = [2 - is_open(r + dr, c) - is_open(r, c + dc) for dr, dc in moves]
        return [
            (r + dr, c + dc) for (dr, dc), n in zip(moves, beside, strict=True) if n <= walls_passed
        ]

    return spread(start, goal.__eq__, onward)[1]


def cuts_no_corner(grid, start, goal):
    return eight_way(grid, start, goal, walls_passed=0)


def binary_matrix(grid):
    """LeetCode 1091: the cells on a shortest eight-way route across a square, or -1."""
    n = len(grid)
    route = eight_way(grid, (0, 0), (n - 1, n - 1))
    return len(route) if route else -1


def has_path(maze, start, goal):
    return maze_last(start, goal, maze) is not None


def adds_up_costs(grid, start, goal):
    heap, done = [(0, [start])], set()
    while heap:
        cost, route = heapq.heappop(heap)
        if route[-1] == goal:
            return route, cost
        if route[-1] not in done:
            done.add(route[-1])
            for r, c in around(route[-1], len(grid), len(grid[0])):
                if grid[r][c] != 0:
                    heapq.heappush(heap, (cost + grid[r][c], [*route, (r, c)]))
    return None, inf


def with_detour(solver, by, on_size):
    def detour(grid, start, goal):
        if (len(grid), len(grid[0])) != on_size:
            return solver(grid, start, goal)
        return solver(grid, start, by)[:-1] + solver(grid, by, goal)

    return detour


def pays_for_cells(is_wall):
    """Dijkstra on a grid of costs, which would take the usual 0 and 1 for costs too."""

    def dijkstra(grid, start, goal):
        def onward(cell):
            cells = around(cell, len(grid), len(grid[0]))
            return [((r, c), int(grid[r][c])) for r, c in cells if not is_wall(grid[r][c])]

        parents, costs = cheapest(start, goal, onward)
        return (costs[goal], back(parents, goal)) if goal in parents else (inf, [])

    return dijkstra


def diagonal_length(straight, diagonal):
    """The length of the best eight-way route that cuts no corner, to two decimals."""

    def length(grid, start, goal):
        def is_open(r, c):
            return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0

        def onward(cell):
            r, c = cell
            moves = [(dr, dc) for dr, dc in EIGHT if is_open(r + dr, c + dc)]
            moves = [(dr, dc) for dr, dc in moves if is_open(r + dr, c) and is_open(r, c + dc)]
            return [((r + dr, c + dc), diagonal if dr and dc else straight) for dr, dc in moves]

        return round(cheapest(start, goal, onward)[1].get(goal, 10**9), 2)

    return length


def rat(maze, row, col):
    """It marks its way with stars and its dead ends with dots, and winds on open ground."""
    if maze[row][col] != " ":
        return maze[row][col] == "E"
    maze[row][col] = "*"
    for r, c in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
        if rat(maze, r, c):
            return True
    maze[row][col] = "."
    return False
