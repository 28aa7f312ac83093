"""Solvers in the shapes that courses teach. Each breadth-first one is a twin of `bfs`."""

import copy
import heapq
from collections import deque
from itertools import count, pairwise
from math import inf

import numpy as np


def back(parents, cell):
    way = []
    while cell is not None:
        way.append(cell)
        cell = parents[cell]
    return way[::-1]


def spread(start, is_goal, onward):
    parents, queue = {start: None}, deque([start])
    while queue:
        cell = queue.popleft()
        if is_goal(cell):
            return parents, back(parents, cell)
        for other in onward(cell):
            if other not in parents:
                parents[other] = cell
                queue.append(other)
    return parents, None


def cheapest(start, goal, onward):
    parents, costs, done, age = {start: None}, {start: 0}, set(), count()
    heap = [(0, next(age), start)]
    while heap and (cell := heapq.heappop(heap)[2]) != goal:
        if cell not in done:
            done.add(cell)
            for other, cost in onward(cell):
                if costs[cell] + cost < costs.get(other, inf):
                    parents[other], costs[other] = cell, costs[cell] + cost
                    heapq.heappush(heap, (costs[other], next(age), other))
    return parents, costs


def came_from(a, b, c):
    return spread(b, c.__eq__, a.neighbors)[0]


def came_from_and_costs(a, b, c):
    return cheapest(b, c, lambda cell: [(n, a.cost(cell, n)) for n in a.neighbors(cell)])


def mapping(grid, start, goal):  # its parameter's name must not mislead
    assert len(grid) == len(list(grid)) and start in grid and (-1, 0) not in grid
    return spread(start, goal.__eq__, lambda cell: grid[cell])[1]


def without_start(a, b, c):
    route = mapping(a, b, c)
    return route and route[1:]


def route_and_cost(a, b, c):
    parents, _ = cheapest(b, c, lambda cell: a[cell].items())
    if c not in parents:
        return None, inf
    route = back(parents, c)
    return route, sum(a[here][there] for here, there in pairwise(route))


def cost_and_route(a, b, c):
    return route_and_cost(a, b, c)[::-1]


def costs_then_parents(a, b, c):
    return cheapest(b, c, lambda cell: [(n, a[cell][n]) for n in a[cell]])[::-1]


def pairs(a, b, c):
    return cheapest(b, c, lambda cell: a[cell])


def weights(a, b, c):
    return cheapest(b, c, lambda cell: [(n, a[cell][n]["weight"]) for n in a.neighbors(cell)])


def around(cell, rows, columns):
    r, c = cell
    cells = (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)
    return [(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < columns]


def lists(graph, start, goal):
    size = len(graph), len(graph[0])

    def onward(cell):
        return [(r, c) for r, c in around(cell, *size) if graph[r][c] == 0]

    return spread(start, goal.__eq__, onward)[1]


def array(a, b, c):
    size = a.shape
    return spread(b, c.__eq__, lambda cell: [n for n in around(cell, *size) if not a[n]])[1]


def marking(a, b, c):
    own = copy.deepcopy(a)

    def visit(cell):
        own[cell[0]][cell[1]] = 2
        if cell == c:
            return [cell]
        for r, k in around(cell, len(own), len(own[0])):
            if own[r][k] == 0 and (rest := visit((r, k))):
                return [cell, *rest]
        return False

    return visit(b)


def berkeley(problem):
    queue, seen = deque([(problem.getStartState(), [])]), {problem.getStartState()}
    while queue:
        state, actions = queue.popleft()
        if problem.isGoalState(state):
            return actions
        for other, action, _ in problem.getSuccessors(state):
            if other not in seen:
                seen.add(other)
                queue.append((other, [*actions, action]))
    return []


def berkeley_astar(problem, heuristic=lambda state, problem=None: 0):
    age, done = count(), set()
    heap = [(0, 0, next(age), problem.getStartState(), [])]
    while heap:
        *_, state, actions = heapq.heappop(heap)
        if problem.isGoalState(state):
            return actions
        if state not in done:
            done.add(state)
            for other, action, _ in problem.getSuccessors(state):
                g, h = problem.getCostOfActions([*actions, action]), heuristic(other, problem)
                heapq.heappush(heap, (g + h, h, next(age), other, [*actions, action]))
    return []


class Node:
    def __init__(self, state, parent=None, cost=0):
        self.state, self.parent, self.path_cost = state, parent, cost


def aima_astar(problem, h=None, display=False):
    h, age, done = h or problem.h, count(), set()
    heap = [(0, 0, next(age), Node(problem.initial))]
    while heap:
        node = heapq.heappop(heap)[3]
        if problem.goal_test(node.state):
            return node
        if node.state not in done:
            done.add(node.state)
            for action in problem.actions(node.state):
                state = problem.result(node.state, action)
                child = Node(
                    state, node, problem.path_cost(node.path_cost, node.state, action, state)
                )
                heapq.heappush(heap, (child.path_cost + h(child), h(child), next(age), child))
    return None


def aima_fourth(problem, limit=None):
    queue, seen = deque([Node(problem.initial)]), {problem.initial}
    while queue:
        node = queue.popleft()
        if problem.is_goal(node.state):
            return node
        for action in problem.actions(node.state):
            state = problem.result(node.state, action)
            cost = node.path_cost + problem.action_cost(node.state, action, state)
            if state not in seen and (limit is None or cost < limit):
                seen.add(state)
                queue.append(Node(state, node, cost))
    return Node("failure", cost=inf)


def deepening(graph, start, goal):
    def visit(cell, left):
        if cell == goal:
            return [cell]
        best[cell] = left
        for other in graph.neighbors(cell) if left else ():
            if best.get(other, -1) < left - 1 and (rest := visit(other, left - 1)):
                return [cell, *rest]
        return None

    route, limit = None, 0
    while not route:
        best = {}
        route, limit = visit(start, limit), limit + 1
    return route


def pairs_with_a_full_table(a, b, c):
    def onward(cell):
        return [(other, cost) for other, cost in a[cell] if table[other]]

    table = dict.fromkeys(a, inf)
    return cheapest(b, c, onward)


def visits_then_parents(a, b, c):
    parents, route = spread(b, c.__eq__, a.neighbors)
    return list(parents), parents if route else None


def in_numpy(a, b, c):
    route = mapping(a, b, c)
    return route and (np.array(route), np.float64(len(route)))


def lists_to_a_deque(a, b, c):
    assert [[False for _ in row] for row in a]
    return deque(lists(a, b, c) or ())
