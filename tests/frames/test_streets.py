"""Whatever a picture of streets states, in colour or in words, is so."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from eyes import VISIONS, contrast
from oracles import assert_tidy, digraph, picture, pixels_of, said_in, scene_of, texts_of
from street_maps import LADDER, STREET, ladder, metres, osm_file, small_town, town_of_osm

import mazerender as mr
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Text
from mazerender.frames.vectors import Clipped, Contours
from mazerender.spec.language import load_language
from mazerender.spec.theme import load_theme

DARK = load_theme("dark")
CREDIT = "© OpenStreetMap"


class Seen:
    """One view of a still, with its pixels as palette indices."""

    def __init__(self, still, panel=0):
        drawing = still._drawing
        self.view = drawing.scene.views[panel]
        self.shot = self.view.shot(None)
        self.inks = np.asarray(drawing.image())[self.view.box.slices]
        self.palette = drawing.style.palette

    def spot(self, place):
        return complex(self.shot.pixels_of(self.shot.city.projection.flat(complex(*place[::-1]))))

    def ink_at(self, spot):
        return self.inks[int(spot.imag), int(spot.real)]

    def ink_between(self, a, b):
        return self.ink_at(0.7 * self.spot(LADDER[a]) + 0.3 * self.spot(LADDER[b]))

    def is_lit(self, a, b):
        return self.ink_between(a, b) in self.palette.streets.lit


def words_on(view, frame):
    (clipped,) = view.vectors(frame)
    return [shape.text.replace("\xa0", " ") for shape in clipped.vectors if isinstance(shape, Text)]


def one_way_ladder(start, goal, tags=STREET | {"oneway": "yes"}):
    return mr.streets(osm_file(*ladder(tags)), start=LADDER[start], goal=LADDER[goal])


@pytest.mark.parametrize("algo", ["dijkstra", "dfs", "bfs:bidirectional"])
def test_a_street_is_lit_once_a_junction_that_leads_into_it_is_taken(algo):
    city = one_way_ladder(10, 11)
    (result,) = mr.solve(city, algo)
    graph, node_at = digraph(city), {place: node for node, place in LADDER.items()}
    for step in range(result.expanded):
        seen = Seen(mr.still(city, algo, at=step, bare=True))
        from_goal = seen.view.playback.search.from_goal
        wanted = set()
        for place in result.order[:step]:
            runs_back = from_goal is not None and from_goal[seen.shot.city.cell_at(place)]
            others = graph.pred[place] if runs_back else graph.succ[place]
            wanted |= {frozenset([node_at[place], node_at[other]]) for other in others}
        for a, b in graph.edges:
            pair = node_at[a], node_at[b]
            assert seen.is_lit(*pair) == (frozenset(pair) in wanted), (step, pair)


def test_the_front_is_brightest_and_the_colour_behind_it_shows_the_distance():
    still = mr.still(small_town(), "dijkstra", at=200)
    seen = Seen(still)
    look, lit = seen.view.look, seen.palette.streets.lit
    inks = look.inks(seen.view.moment(0))[seen.view.playback.search.order[:200]]
    brightness = seen.palette.rgba[inks, :3].sum(axis=1, dtype=int)
    assert set(inks[-6:]) == {seen.palette["text"]} and seen.palette["text"] not in inks[:-6]
    assert brightness[-20] > brightness[-40] > brightness[:150].max()
    shades = [list(lit[0, 0]).index(ink) for ink in inks[:150]]
    assert shades == sorted(shades) and shades[0] < shades[-1]
    assert seen.palette["text"] in seen.inks and "just explored" in texts_of(still._drawing.scene)
    at_the_end = mr.still(small_town(), "dijkstra")
    assert seen.palette["text"] not in Seen(at_the_end).inks
    assert "just explored" not in texts_of(at_the_end._drawing.scene)


def test_north_is_up_the_proportions_are_true_and_main_roads_are_heavier():
    seen = Seen(mr.still(one_way_ladder(9, 12, {"highway": "primary"}), "bfs", at=0))
    east, south = (seen.spot(LADDER[n]) - seen.spot(LADDER[1]) for n in (4, 5))
    true_ratio = metres(LADDER[1], LADDER[4]) / metres(LADDER[1], LADDER[5])
    assert east.real / south.imag == pytest.approx(true_ratio, rel=1e-3) and south.imag > 0
    assert abs(east.imag) + abs(south.real) < 0.1

    def thickness(a, b):
        spot = (seen.spot(LADDER[a]) + seen.spot(LADDER[b])) / 2
        column = seen.inks[int(spot.imag) - 20 : int(spot.imag) + 20, int(spot.real)]
        return np.count_nonzero(column != seen.palette["floor"])

    assert thickness(2, 3) > 2 * thickness(6, 7) > 0
    assert seen.ink_at(seen.spot(LADDER[12])) == seen.palette["goal"]


@pytest.mark.parametrize(("oneway", "heading"), [("yes", 1), ("-1", -1)])
def test_an_arrow_points_the_way_of_a_one_way_street(oneway, heading):
    seen = Seen(mr.still(one_way_ladder(9, 12, STREET | {"oneway": oneway}), "bfs", at=0))
    middle = (seen.spot(LADDER[2]) + seen.spot(LADDER[3])) / 2
    x, y = int(middle.real), int(middle.imag)
    _, columns = np.nonzero(seen.inks[y - 30 : y - 7, x - 40 : x + 40] != seen.palette["floor"])
    assert heading * (columns.mean() - 40) < -2  # its arms trail behind


def test_the_route_keeps_its_bends_and_shows_its_length():
    nodes, ways = ladder()
    ways[-1] = [2, 13, 3], STREET
    bend = 50.0013, 8.003
    city = mr.streets(osm_file(nodes | {13: bend}, ways), start=LADDER[9], goal=LADDER[10])
    seen = Seen(mr.still(city, "astar"))
    assert seen.ink_at(seen.spot(bend)) == seen.palette["route"] != seen.ink_between(6, 7)
    assert f"{mr.solve(city, 'astar')[0].cost:.0f} m" in words_on(seen.view, 0)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_race_shares_one_frame_that_holds_its_routes_and_not_the_farthest_road(seed):
    town = small_town(seed)
    still = mr.still(town, "astar,best-first,bfs")
    results = mr.solve(town, "astar,best-first,bfs")
    views = [Seen(still, panel) for panel in range(3)]
    assert len({(seen.shot.middle, round(seen.shot.scale, 3)) for seen in views}) == 1
    for seen, result in zip(views, results, strict=True):
        room = seen.shot.room
        assert all(
            0 < s.real < room.width and 0 < s.imag < room.height
            for s in map(seen.spot, result.path)
        )
        (words,) = words_on(seen.view, 0)
        assert float(words.removesuffix(" km")) == round(result.cost / 1000, 2)
    alone = Seen(mr.still(town, "astar"))
    assert alone.view.focus.holds(alone.shot.city.positions).mean() < 0.8


def test_a_view_shows_what_lies_between_its_corners():
    seen = Seen(mr.still(one_way_ladder(9, 12), "astar", view=(LADDER[2], (49.9995, 8.005))))
    assert abs(seen.spot(LADDER[2])) < 1.5
    assert abs(seen.spot((49.9995, 8.005)) - complex(*seen.shot.room)) < 1.5


def test_the_camera_opens_close_keeps_the_search_in_view_and_ends_on_the_whole():
    town = small_town(3, 3000)
    note = {"step": 3, "text": "Here", "cell": town.start, "hold": 1}
    clip = mr.video(town, "astar", layout="race", resolution="480x270", fps=5, notes=[note])
    scene = scene_of(clip)
    (view,) = scene.views
    shots = [view.shot(view.window(frame)) for frame in range(len(clip))]
    assert (
        shots[0].is_close
        and shots[0].scale > 3 * shots[-1].scale
        and view.window(len(clip) - 1) is None
    )
    for frame, shot in enumerate(shots):
        spot = shot.spot_of(view.playback.search.order[max(0, view.moment(frame).step - 1)])
        assert 0 <= spot.real <= shot.room.width and 0 <= spot.imag <= shot.room.height
    assert pixels_of(clip.frame(6), DARK.frontier).any()
    assert not pixels_of(clip.frame(-1), DARK.frontier).any()
    assert {view.moment(frame).pointed for frame in range(len(clip))} == {
        None,
        view.look.city.start,
    }
    assert "Here" in said_in(scene)


@pytest.mark.parametrize("algos", ["astar", "dijkstra:bidirectional,iddfs"])
def test_a_played_frame_equals_the_one_reached_directly(algos):
    town = small_town(0, 100)
    clip = mr.video(town, algos, layout="race", resolution="320x180", fps=4, duration=5)
    for number, played in enumerate(clip.frames()):
        if number % 3 == 1:
            assert played.tobytes() == clip.frame(number).tobytes(), number


def has_credit(scene):
    on_maps = [any(CREDIT in word for word in words_on(view, 0)) for view in scene.views]
    return all(on_maps) if on_maps else any(CREDIT in text for text in texts_of(scene))


@pytest.mark.parametrize("resolution", ["1080p", "vertical", "320x180"])
def test_every_picture_of_osm_data_has_the_credit_and_a_town_has_none(resolution):
    city = mr.streets(town_of_osm(), seed=1)
    for maze, is_due in (city, True), (small_town(), False):
        clip = mr.video(maze, "astar,bfs", resolution=resolution)
        scenes = [*clip._film.scenes(), scene_of(mr.gif(maze, "astar,bfs", bare=True))]
        for layout in "race", "scoreboard", "title":
            scenes.append(
                mr.still(maze, "astar", layout=layout, resolution=resolution)._drawing.scene
            )
        scenes.append(mr.compare(maze, "astar", runs=2)._drawing.scene)
        assert [has_credit(scene) for scene in scenes] == [is_due] * len(scenes)
        assert_tidy(scenes[0], clip._film.size, clip._film.typesetter, [0, 400])


def test_the_credit_is_drawn_and_goes_into_the_description(cli):
    file = town_of_osm()
    cli("snapshot --bare --algos astar --resolution 200x200 -o a.png --map", file)
    assert pixels_of(picture("a.png").convert("RGB"), DARK.muted)[-14:, -130:].any()
    line = "video --algos astar --layout race --duration 2 --fps 2 --resolution 320x180 --sound"
    (output,) = cli.report(line, "-o", "a.mp4", "--map", file)["outputs"]
    assert "openstreetmap.org/copyright" in output["alt"]
    assert Path("a.chapters.txt").read_text("utf-8").endswith("openstreetmap.org/copyright\n")


def test_vectors_have_the_streets_and_the_colours_of_the_pixels():
    still = mr.still(one_way_ladder(10, 11), "dijkstra", at=4)
    seen = Seen(still)
    (clipped,) = [vector for vector in still._drawing.vectors() if isinstance(vector, Clipped)]
    streets = [
        v for v in clipped.vectors if isinstance(v, Contours) and v.width == seen.shot.street_width
    ]
    assert sum(len(lines.starts) for lines in streets) == 14
    for lines in streets:
        assert {seen.ink_at(spot) for spot in 0.7 * lines.starts + 0.3 * lines.ends} == {lines.ink}


@pytest.mark.parametrize("theme", ["dark", "light", "print", "classic"])
def test_lit_streets_stand_out_in_every_theme_for_every_eye(theme):
    palette = Palette(load_theme(theme), has_streets=True)

    def colour(ink):
        return "#" + palette.rgba[ink, :3].tobytes().hex()

    floor, plain = colour(palette["floor"]), colour(palette.streets.plain)
    assert contrast(plain, floor, "normal") > 1.35
    for vision in VISIONS:
        for ink in palette.streets.lit[:, 0].ravel():
            assert contrast(colour(ink), floor, vision) > 1.25 * contrast(plain, floor, vision)


GRID_WORDS = {
    "en": "cell|maze|node|cost|cheap",
    "de": "Zelle|Labyrinth|Knoten|[Kk]ost|billig|teurer",
    "es": "celda|aberinto|nodo|[Cc]oste|cuest|barat|cara\\b",
    "fr": "\\bcases?\\b|abyrinthe|nœud|[Cc]oût|\\bcher",
}


@pytest.mark.parametrize("language", GRID_WORDS)
def test_a_film_of_streets_speaks_of_junctions_and_lengths(language):
    solvers = "astar,best-first,bfs,dfs,dijkstra,beam:width=1,astar:h=3,dijkstra:bidirectional"
    clip = mr.video(small_town(), solvers, language=language, layout="sequence")
    said = [cue.text for cue in clip._film.cues()] + texts_of(scene_of(clip, -1), 200)
    assert len(said) > 20 and not re.search(GRID_WORDS[language], " ".join(said))
    words = load_language(language).about("streets")
    bfs = mr.solve(small_town(), "bfs")[0]
    excess = bfs.cost / mr.solve(small_town(), "astar")[0].cost - 1
    worse = words("verdict.longer", percent=words.percent(excess))
    assert words("takeaway.worse_moves", name=words("solvers.bfs.name"), worse=worse) in said


def test_the_standings_give_the_straight_line_in_metres():
    town = small_town()
    still = mr.still(town, "astar,bfs,dfs,dijkstra,best-first", at=1, resolution="1080p")
    shown = {text.replace("\xa0", " ") for text in texts_of(still._drawing.scene) if "away" in text}
    (away,) = shown
    assert math.isclose(
        float(away.removesuffix(" km away")),
        metres(town.start, town.goals[0]) / 1000,
        abs_tol=0.006,
    )


@pytest.mark.parametrize("resolution", ["1080p", "480x270"])
def test_the_credit_and_the_edge_hide_no_end(resolution):
    seen = Seen(mr.still(one_way_ladder(9, 12), "astar", resolution=resolution))
    plate = seen.view.shapes_on(seen.shot, seen.view.moment(0))[-2].box
    reach = 14 * seen.shot.unit
    assert seen.spot(LADDER[12]).imag + reach < plate.y and seen.spot(LADDER[9]).imag > reach


def test_a_transparent_picture_keeps_its_plain_streets_grey():
    pixels = np.asarray(mr.snapshot(small_town(), "bfs", at=0, bare=True, transparent=True), int)
    red, _, blue, alpha = pixels.reshape(-1, 4).T
    assert np.mean((red > blue + 10)[alpha > 0]) < 0.01 and np.mean(alpha == 0) > 0.5


def test_a_film_of_a_maze_and_a_map_does_not_call_both_mazes(maze):
    clip = mr.video([maze, small_town()], "astar,dijkstra", layout="scoreboard")
    assert "every time" in said_in(scene_of(clip))
    still = mr.still([maze, small_town()], "astar")
    assert "One search, two problems" in texts_of(still._drawing.scene)


def test_a_films_scoreboard_gives_each_length():
    clip = mr.video(small_town(), layout="scoreboard")
    lengths = [text for text in texts_of(scene_of(clip), len(clip) - 1) if text.endswith("km")]
    wanted = [result.cost / 1000 for result in mr.solve(small_town())]
    assert lengths == [f"{km:.{2 if km < 10 else 1}f}\xa0km" for km in wanted]


def test_a_race_has_wide_maps_under_their_headings_and_a_dot_after_a_bare_count():
    upright = mr.video(small_town(), "dijkstra,astar", layout="race", resolution="vertical")
    assert all(view.box.width > 900 for view in scene_of(upright).views)
    solvers = "astar,best-first,bfs,dfs,dijkstra"
    assert len({view.box.y for view in scene_of(mr.video(small_town(3, 3000), solvers)).views}) == 2
    narrow = mr.video(small_town(3, 3000), "bfs,best-first", layout="race", resolution="720p")
    texts = texts_of(scene_of(narrow), len(narrow) - 1)
    assert texts[texts.index("·") - 1].replace(",", "").isdigit()
