"""Generators that grow one tree outwards from a cell."""

from mazerender.trace.carving import ACTIVE, DONE, Carver


def backtracker(carver: Carver) -> None:
    """Randomized depth-first search. Advances and retreats are both steps."""
    around, stack = carver.around, [carver.cells[0]]
    visited = bytearray(carver.grid.count)
    visited[stack[0]] = True
    carver.step(stack[0])
    carver.paint(stack[0], ACTIVE)
    while stack:
        cell = stack[-1]
        if fresh := [cell + offset for offset in around[cell] if not visited[cell + offset]]:
            other = carver.pick(fresh)
            visited[other] = True
            stack.append(other)
            carver.step(other)
            carver.open(cell, other)
            carver.paint(other, ACTIVE)
        else:
            stack.pop()
            carver.step(stack[-1] if stack else cell)
            carver.paint(cell, DONE)
