"""Users' own solvers, worked examples, and comparisons."""

import heapq
import inspect
import tomllib
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from random import Random

import networkx as nx
from baselines.networkx_compare import build
from measure import HERE, LOOPS, mazerender, megabytes, python, timed, times

import mazerender as mr
from mazerender.spec.demo import demo_path


def cheapest(start, goal, onward):
    costs, parents, age = {start: 0}, {start: None}, count()
    heap = [(0, next(age), start)]
    while heap and (cell := heapq.heappop(heap)[2]) != goal:
        for other, cost in onward(cell):
            if (through := costs[cell] + cost) < costs.get(other, inf):
                costs[other], parents[other] = through, cell
                heapq.heappush(heap, (through, next(age), other))
    route = [goal]
    while (cell := parents[route[-1]]) is not None:
        route.append(cell)
    return route[::-1]


def red_blob(graph, start, goal):
    return cheapest(start, goal, lambda a: [(b, graph.cost(a, b)) for b in graph.neighbors(a)])


def mapping(graph, start, goal):
    return cheapest(start, goal, lambda cell: graph[cell].items())


def grid(rows, start, goal):
    def onward(cell):
        r, c = cell
        around = (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)
        return [((r, c), 1) for r, c in around if not rows[r][c]]

    return cheapest(start, goal, onward)


def berkeley(problem):
    def onward(state):
        return [(other, cost) for other, _, cost in problem.getSuccessors(state)]

    return cheapest(problem.getStartState(), problem.goal, onward)


def aima(problem):
    def onward(state):
        moves = ((action, problem.result(state, action)) for action in problem.actions(state))
        return [(other, problem.action_cost(state, action, other)) for action, other in moves]

    return cheapest(problem.initial, problem.goal, onward)


class Plain:
    """A graph and a problem that record nothing, and have every answer ready."""

    def __init__(self, maze):
        self.moves, self.initial, (self.goal,) = maze.to_graph(), maze.start, maze.goals

    def neighbors(self, cell):
        return list(self.moves[cell])

    def cost(self, a, b):
        return self.moves[a][b]

    def getStartState(self):
        return self.initial

    def getSuccessors(self, state):
        return [(other, other, cost) for other, cost in self.moves[state].items()]

    def result(self, state, action):
        return action

    def action_cost(self, state, action, other):
        return self.moves[state][other]

    actions = neighbors


def own_solvers(options):
    """Your own solver.

    A textbook Dijkstra with each signature, recorded and checked by `mr.solve`. Its time is given
    as a multiple of the same function's on plain data. That data is built beforehand and free,
    while ours is built in the time, and so is the trial that finds the signature. The maze's lowest
    cost is free to both.
    """
    sizes, rows = (100, 316), {}
    for size in sizes:
        maze = mr.generate(LOOPS, size=size, seed=options.seed)
        plain, ends, far = Plain(maze), (maze.start, *maze.goals), 2 * size - 1
        network = nx.Graph((a, b, {"weight": 1}) for a in plain.moves for b in plain.moves[a])
        shapes = {
            "`neighbors` and `cost`": (red_blob, plain, *ends),
            "mapping": (mapping, plain.moves, *ends),
            "grid": (grid, maze.to_array().tolist(), (1, 1), (far, far)),
            "CS188": (berkeley, plain),
            "AIMA": (aima, plain),
            "networkx": (nx.dijkstra_path, network, *ends),
        }
        for name, (function, *arguments) in shapes.items():
            ratio = timed(partial(mr.solve, maze, function)) / timed(partial(function, *arguments))
            rows.setdefault(name, []).append(times(ratio))
    yield "signature", *(f"{size}x{size}" for size in sizes)
    yield from ((name, *ratios) for name, ratios in rows.items())


def whole_class(options):
    """A whole class.

    Whole processes, for a CSV of 30 files with a textbook Dijkstra each, on default mazes. The
    script starts a Python for each file, builds the same mazes, and checks each route with
    networkx. It counts no steps. Both use one core.
    """
    source = "\n".join(map(inspect.getsource, (cheapest, mapping)))
    imports = "import heapq\nfrom itertools import count\nfrom math import inf\n"
    for student in range(30):
        Path(f"class/{student}").mkdir(parents=True)
        Path(f"class/{student}/search.py").write_text(f"{imports}{source}\nsearch = mapping")
    yield "mazes", "seconds", "the script's seconds", "our speed"
    for runs in 5, 100:
        line = f"compare --runs {runs} --seed {options.seed} --algos class/*/search.py:search"
        ours = mazerender(f"{line} -o a.csv", repeats=2)
        seeds = str(options.seed), str(options.seed + runs)
        theirs = python(HERE / "baselines/class_marking.py", *seeds, repeats=1)
        yield runs, f"{ours:.2f}", f"{theirs:.2f}", times(theirs / ours)


def slides(options):
    """Worked examples.

    Whole processes. The slides are the first 40 of Dijkstra on a 9x6 maze.
    """
    snapshot = mazerender(f"snapshot --seed {options.seed} -o a.png", repeats=5)
    yield "output", "seconds", "MB", "time, in snapshots"
    line = f"explain --algos dijkstra --size 9x6 --seed {options.seed}"
    for more in "--at 0-39 -o a.pdf", "--at 0-39 -o a.html", "--worksheet -o a.pdf":
        seconds = mazerender(f"{line} {more}")
        yield f"`{more}`", f"{seconds:.2f}", megabytes(more.split()[-1]), times(seconds / snapshot)


def graphs(options):
    """Graphs.

    Whole processes. Romania is read from three CSV files, with A* from Arad. The large graph is a
    square lattice with random costs and no positions, so it is laid out too.
    """
    romania = tomllib.loads(demo_path("romania").read_text("utf-8"))["mazes"][0]
    tables = {
        "graph": [(a, *road) for a, roads in romania["graph"].items() for road in roads.items()],
        "estimates": romania["estimates"].items(),
        "positions": [(town, *at) for town, at in romania["positions"].items()],
    }
    for name, rows in tables.items():
        Path(f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    files = " ".join(f"--{name} {name}.csv" for name in tables)
    yield "job", "seconds", "beside", "its time"
    for output in "a.pdf", "a%02d.png":
        maze = mazerender(f"explain -o maze-{output}", repeats=9)
        ours = mazerender(f"explain {files} --start Arad -o {output}", repeats=9)
        row = f"Romania's slides, `-o {output}`", f"{ours:.2f}"
        yield *row, "the default maze's slides", times(ours / maze)

    for side in 100, 300:
        _write_lattice(side, options.seed)
        race = "video --layout race --algos dijkstra,bfs -o a.mp4"
        maze = mazerender(f"{race} --size {side} --seed {options.seed}", repeats=1)
        ours = mazerender(f"{race} --graph lattice.txt --start 0 --goal {side**2 - 1}", repeats=1)
        row = f"A 1080p race of two on {side**2:,} nodes", f"{ours:.2f}"
        yield *row, "a maze of as many cells", times(ours / maze)


def edge_list(options):
    """Reading an edge list, and solving it.

    Whole processes, which read a square lattice with random costs and run Dijkstra and
    breadth-first search from corner to corner. mazerender checks every line, and records every
    step. The script calls networkx's `read_weighted_edgelist`, and keeps only the routes.
    """
    yield "edges", "seconds", "networkx", "mazerender's speed"
    for side in 10, 300:
        edge_count = _write_lattice(side, options.seed)
        goal = side**2 - 1
        ours = mazerender(f"solve --graph lattice.txt --start 0 --goal {goal} --algos dijkstra,bfs")
        theirs = python(HERE / "baselines/networkx_edges.py", "lattice.txt", "0", str(goal))
        yield f"{edge_count:,}", f"{ours:.2f}", f"{theirs:.2f}", times(theirs / ours)


def _write_lattice(side, seed):
    """Write lattice.txt, and return its number of edges."""
    lattice = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))
    random = Random(seed)
    edges = [f"{a} {b} {random.randint(1, 9)}\n" for a, b in lattice.edges]
    Path("lattice.txt").write_text("".join(edges))
    return len(edges)


def compare(options):
    """Comparing on 1,000 mazes.

    Whole processes, with five solvers on default mazes. The loop calls `mr.generate` and
    `mr.solve`. The networkx script builds the same mazes and searches them. Both use
    one core, and `compare` all.
    """
    seeds = range(options.seed, options.seed + 1000)
    same = nx.Graph({a: list(exits) for a, exits in mr.generate(seed=seeds[0]).to_graph().items()})
    assert nx.utils.edges_equal(same.edges, build(seeds[0]).edges)
    ours = mazerender(f"compare --runs 1000 --seed {options.seed}", repeats=2)
    loop = f"import mazerender as mr\nfor seed in {seeds}: mr.solve(mr.generate(seed=seed))"
    yield "", "seconds", "compare's speed"
    yield "`mazerender compare`", f"{ours:.2f}", ""
    for name, arguments in {
        "a loop over `mr.solve`": ("-c", loop),
        "networkx": (HERE / "baselines/networkx_compare.py", str(seeds.start), str(seeds.stop)),
    }.items():
        theirs = python(*arguments, repeats=1)
        yield name, f"{theirs:.2f}", times(theirs / ours)
