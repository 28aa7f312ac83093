"""Street maps, against osmnx and the scripts that people write."""

import json
import sys
from pathlib import Path

import numpy as np
import osmium
from measure import HERE, LOOPS, mazerender, megabytes, peak_megabytes, process, python, times

import mazerender as mr
from mazerender.files.video import x264
from mazerender.maps.rules import HIGHWAYS, RANK_OF_KIND

JUNCTIONS = 8000
RACE = "video --layout race --algos dijkstra,astar"


def race(options):
    """A race of two on streets.

    Whole processes, for 30 s at 1080p, on the map that the first row names. mazerender reads it
    from .osm.pbf and solves it. The scripts get the same steps ready made, and our x264 flags; they
    draw no halo, no cooling front and no legend, and Pillow's lines are not smooth. osmnx's time is
    that of ten frames spread over the race, without its start-up, times 90.
    """
    file = _city_file(options, "city.osm.pbf")
    city = mr.streets(file, seed=options.seed)
    clip = mr.video(city, "dijkstra,astar", layout="race", duration=30)
    Path("city.json").write_text(json.dumps(_race_data(clip)))
    line = f"{RACE} --duration 30 --seed {options.seed}"
    ours = mazerender(f"{line} --map {file} -o city.mp4")
    on_a_maze = mazerender(f"{line} --generator {LOOPS} -o maze.mp4")
    yield "", "seconds", "MB", "mazerender's speed"
    which = Path(options.map).name if options.map else "a made-up town"
    name = f"mazerender, on {which} of {city._study.space.count:,} junctions"
    yield name, f"{ours:.2f}", megabytes("city.mp4"), ""
    in_time = f"the map takes {times(ours / on_a_maze)} as long"
    yield "mazerender, on a 36x24 maze", f"{on_a_maze:.2f}", megabytes("maze.mp4"), in_time

    def script(name):
        arguments = HERE / f"baselines/{name}.py", "city.json", "theirs.mp4", *x264().split()[2:]
        return process(sys.executable, *arguments, repeats=1)

    for name, file_name in {
        "Pillow, drawing only the new streets": "city_pillow",
        "Matplotlib, recolouring a collection": "city_matplotlib",
    }.items():
        theirs = script(file_name)
        yield name, f"{theirs:.1f}", megabytes("theirs.mp4"), times(theirs / ours)
    script("city_osmnx")
    theirs = float(Path("seconds-a-frame.txt").read_text()) * len(clip)
    yield "osmnx, `plot_graph` for each frame", f"{theirs:.0f}", "", times(theirs / ours)


def reading(options):
    """Reading a map, and solving it.

    Whole processes, which read the map of the race above and run A* and Dijkstra between the same
    junctions. osmnx is given the two nodes, and does not snap; it cannot read PBF.
    """
    import osmnx

    file = _city_file(options, "city.osm")
    city = mr.streets(file, seed=options.seed)
    graph = osmnx.graph_from_xml(file)
    osmnx.save_graphml(graph, "city.graphml")
    node_at = {(data["y"], data["x"]): str(node) for node, data in graph.nodes(data=True)}
    (start, goal) = ends = city.start, city.goals[0]
    given = f"--start {start[0]},{start[1]} --goal {goal[0]},{goal[1]} --algos astar,dijkstra"
    yield "file", "MB", "mazerender", "osmnx with networkx", "mazerender's speed"
    for name in file, "city.graphml":
        ours = mazerender(f"solve --map {name} {given}")
        theirs = python(HERE / "baselines/city_networkx.py", name, *map(node_at.get, ends))
        yield (
            Path(name).suffix,
            megabytes(name),
            f"{ours:.2f}",
            f"{theirs:.2f}",
            times(theirs / ours),
        )


def sizes(options):
    """Ten times the junctions.

    Seconds for the whole command on a town in .osm.pbf, with Dijkstra and A*. The last column is
    the largest over the one before. Memory is the peak of all processes, ffmpeg included.
    """
    towns = [mr.generate(f"town:junctions={n}", seed=options.seed) for n in (4000, 42_000, 420_000)]
    counts = [f"{town._study.space.count:,}" for town in towns]
    files = [_written(towns.pop(0), f"{n}.osm.pbf") for n in range(len(counts))]
    given = [f"--algos dijkstra,astar --seed {options.seed} --map {file}" for file in files]
    yield "command", *counts, "growth"
    for line in "solve", "snapshot -o a.png", "video --layout race -o a.mp4", "video -o a.mp4":
        seconds = [mazerender(f"{line} {of_map}", repeats=1) for of_map in given]
        yield f"`{line}`", *(f"{s:.2f}" for s in seconds), times(seconds[2] / seconds[1])
    peaks = [peak_megabytes(f"video -o a.mp4 {of_map}") for of_map in given]
    yield "`video`, peak MB", *(f"{peak:.0f}" for peak in peaks), ""


def _city_file(options, name):
    if options.map:
        return _written(mr.streets(options.map), name)
    return _written(mr.generate(f"town:junctions={JUNCTIONS}", seed=options.seed), name)


def _written(maze, name):
    """Write a map's streets as OpenStreetMap does, and return the file's name."""
    streets = maze._study.space.streets
    degrees, nodes = np.unique(streets.lines.points, return_inverse=True)
    ways = streets.lines._replace(points=nodes + 1).each()
    with osmium.SimpleWriter(name, overwrite=True) as writer:
        for number, spot in enumerate(degrees.tolist(), 1):
            writer.add_node(osmium.osm.mutable.Node(id=number, location=(spot.real, spot.imag)))
        for number, way in enumerate(ways):
            tags = {"highway": HIGHWAYS[streets.kinds[number]]}
            tags["oneway"] = "yes" if streets.is_one_way[number] else "no"
            writer.add_way(osmium.osm.mutable.Way(id=number + 1, nodes=way.tolist(), tags=tags))
    return name


def _race_data(clip):
    """The streets in a panel's pixels, the step that lights each, and the clock."""
    (scene,) = clip._film.scenes()
    shot = scene.views[0].shot(None)
    city = shot.city

    def pixels(metres):
        points = shot.pixels_of(metres)
        return np.column_stack([points.real, points.imag]).round(2).tolist()

    panels = []
    for view in scene.views:
        search = view.playback.search
        panels.append(
            {
                "title": str(view.playback.run.entry),
                "corner": view.box[:2],
                "steps": search.steps,
                "lit_at": np.append(search.expanded, 2**31)[view.look.owners].tolist(),
                "route": pixels(city.course_of(search.route)),
            }
        )
    return {
        "room": shot.room,
        "lines": [pixels(city.projection.flat(line)) for line in city.streets.lines.each()],
        "widths": [(2.5, 1.7, 1, 1)[RANK_OF_KIND[kind]] for kind in city.streets.kinds],
        "clock": [max(view.moment(n).step for view in scene.views) for n in range(len(clip))],
        "panels": panels,
    }
