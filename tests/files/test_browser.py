"""The HTML pages and the SVG, in a real Chromium and a real Firefox."""

import time
from io import BytesIO

import numpy as np
import pytest
from browsers import LAUNCHERS, PROGRAMS
from course_graphs import romania
from PIL import Image
from street_maps import town_of_osm

import mazerender as mr

AWKWARD = "a=b; #1 <i>&\\ </script> <!-- $fps $words"
LAPTOP, PHONE = (1366, 680), (360, 700)
IS_READY = "video.src.startsWith('blob:') && video.readyState >= 2 && !video.seeking"
SMALL = {"fps": 10, "resolution": "320x180"}


def in_one_process(browser):
    """A browser is slow to start, so all its tests share one."""
    return pytest.param(browser, marks=pytest.mark.xdist_group(browser))


@pytest.fixture(scope="module", params=[in_one_process(browser) for browser in LAUNCHERS])
def browser(request):
    if not PROGRAMS[request.param]:
        pytest.skip(f"{request.param} is not on the PATH")
    with LAUNCHERS[request.param]() as tab:
        yield tab


@pytest.fixture
def tab(browser):
    browser.resize(*LAPTOP)
    return browser


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """A film with sound, and with more chapters than a laptop has room for."""
    mazes = [mr.generate(name, size=6, seed=1) for name in ("random", "prim")]
    clip = mr.video(mazes, title=AWKWARD, duration=45, sound=True, language="de", **SMALL)
    path = tmp_path_factory.mktemp("lesson") / "lesson.html"
    chapters = clip.save(path).outputs[0].chapters
    return path, chapters, mazes


def open_film(tab, path):
    tab.open(path)
    tab.wait_for(IS_READY)


def frame_number(tab):
    return int(tab.texts("#number")[0]) - 1


def is_in_view(tab, selector):
    box = tab.box(selector)
    on_top = f"document.elementFromPoint({box['x'] + box['width'] / 2}, {box['y'] + 5})"
    is_on_top = tab.value(f"document.querySelector({selector!r}).contains({on_top})")
    return is_on_top and box["top"] > -1 and box["bottom"] < tab.value("innerHeight") + 1


def test_the_page_holds_the_chapters_and_results_and_asks_for_no_file(tab, lesson):
    path, chapters, mazes = lesson
    open_film(tab, path)
    assert tab.value("document.title") == tab.texts("h1")[0] == AWKWARD
    assert tab.texts("nav span") == [chapter.title for chapter in chapters]
    assert tab.texts("nav p") == [chapter.takeaway for chapter in chapters if chapter.takeaway]
    assert tab.texts("#results tbody td:first-of-type") == [
        str(result.expanded) for maze in mazes for result in mr.solve(maze)
    ]
    assert tab.texts("#words b")[0] == AWKWARD
    assert tab.value("performance.getEntriesByType('resource').length") == 0


def test_chapters_and_frames_are_reached_by_mouse_and_keys(tab, lesson):
    path, chapters, _ = lesson
    open_film(tab, path)
    start = round(chapters[2].start * 10)
    tab.click("nav li:nth-child(3) button")
    for key, expected in (".", 1), (".", 2), (",", 1), (",", 0), (",", -1), ("]", 0):
        tab.press(key)
        assert frame_number(tab) == tab.value("Math.floor(video.currentTime * 10)")
        assert frame_number(tab) == start + expected
        assert tab.texts("[aria-current] span") == [chapters[1 if expected < 0 else 2].title]
    tab.press("Space")  # the click gave the video the focus
    tab.wait_for(f"frame > {start}")

    tab.value("video.pause() || buttons[4].focus()")
    tab.press("Space")  # now it belongs to the button
    assert tab.value("video.paused") and frame_number(tab) == round(chapters[4].start * 10)


def test_the_list_follows_the_film_and_nothing_covers_the_results(tab, lesson):
    open_film(tab, lesson[0])
    assert not is_in_view(tab, "nav li:last-child button")
    tab.value("video.currentTime = video.duration - 0.5")
    tab.wait_for("buttons.at(-1).hasAttribute('aria-current')")
    assert tab.value("scrollY") == 0
    assert is_in_view(tab, "nav li:last-child button") and is_in_view(tab, "video")
    tab.value("scrollTo(0, 10000)")
    assert is_in_view(tab, "#results .card") and is_in_view(tab, "#results .card:last-child")


def test_the_volume_is_the_browsers_own(tab, lesson):
    open_film(tab, lesson[0])
    assert tab.texts("#sound") == ["Dieser Film hat Ton."]
    tab.click("nav button")
    tab.press("ArrowDown")
    assert 0.5 < tab.value("video.volume") < 1
    tab.wait_for(IS_READY)
    tab.wait_to_hear({"chromium": "mute", "firefox": "Mute"}[tab.name])


def test_the_keys_still_work_after_a_click_on_the_browsers_play_button(tab, lesson):
    open_film(tab, lesson[0])
    box = tab.box("video")
    height_of_button = {"chromium": 48, "firefox": 20}[tab.name]
    tab.click_at(box["left"] + 24, box["bottom"] - height_of_button, times=1)
    tab.wait_for("frame > 0")
    tab.press("k")
    assert tab.value("video.paused")


def test_in_full_screen_space_plays_and_the_page_follows_a_seek(tab, lesson):
    path, chapters, _ = lesson
    open_film(tab, path)
    tab.click("nav button")
    tab.click("video", times=2)
    tab.wait_for("document.fullscreenElement === video")
    tab.click("video")
    tab.wait_for("!video.paused")
    for is_paused in "video.paused", "!video.paused", "video.paused":
        tab.press("Space")
        tab.wait_for(is_paused)
    tab.value(f"video.currentTime = {chapters[5].start + 0.25}")  # as the browser's slider does
    tab.value("void document.exitFullscreen()")
    tab.wait_for(f"!document.fullscreenElement && {IS_READY}")
    assert frame_number(tab) == round(chapters[5].start * 10) + 2
    assert tab.texts("[aria-current] span") == [chapters[5].title]


GREEN_OF_PICTURE = """(() => {
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
  canvas.drawImage(video, 0, 0);
  const green = canvas.getImageData(0, 0, 280, 160).data.filter((_, index) => index % 4 === 1);
  return green.join();  // one string is passed far faster than a list
})()"""


def test_a_step_after_a_pause_moves_the_picture_by_one_frame(tab):
    maze = mr.generate(size=(16, 9), seed=1)
    clip = mr.video(maze, "bfs", layout="race", steps_per_frame=1, resolution="320x180", bare=True)
    clip.save("film.html")
    frames = np.array([np.asarray(f.crop((0, 0, 280, 160)))[..., 1].ravel() for f in clip.frames()])
    open_film(tab, "film.html")
    assert tab.texts("#sound") == [""]

    def shown():
        tab.wait_for(IS_READY)
        time.sleep(0.08)
        green = np.array(tab.value(GREEN_OF_PICTURE).split(","), int)
        return np.square(frames - green).sum(axis=1).argmin()

    tab.value("seek(25)")
    for seconds in 0.07, 0.12, 0.17:
        tab.press("Space")
        time.sleep(seconds)
        tab.press("Space")
        before = shown()
        tab.press(".")
        assert shown() == before + 1 == frame_number(tab)


def test_without_scripts_the_film_plays_and_the_page_says_what_is_missing(tab, lesson):
    framed = lesson[0].with_name("framed.html")
    framed.write_text('<iframe sandbox src="lesson.html"></iframe>')  # a sandbox runs no scripts
    tab.open(framed)
    assert "Skripte sind abgeschaltet" in tab.value_in_frame("document.body.innerText")
    assert tab.value_in_frame("document.querySelector('#back').checkVisibility()") is False
    tab.wait_for("document.querySelector('video').duration > 44", in_frame=True)


def test_a_phone_gets_the_words_as_text_and_nothing_is_pinned(tab):
    town = mr.streets(town_of_osm(), seed=1)
    clip = mr.video(town, "astar,dijkstra", layout="race", duration=3, fps=5, resolution="360x640")
    clip.save("town.html")
    tab.resize(*PHONE)
    open_film(tab, "town.html")
    chapters_top = tab.box("nav")["top"]
    tab.value("seek(frames)")
    assert tab.box("nav")["top"] == chapters_top
    words = " ".join(tab.texts("#words"))
    for result in mr.solve(town, "astar,dijkstra"):
        assert f"{result.expanded} junctions" in words
    assert "OpenStreetMap" in tab.texts("#results")[0]
    assert tab.box("#words")["width"] > 300 and is_in_view(tab, "video")
    assert tab.value("document.documentElement.scrollWidth") <= PHONE[0]
    tab.value("scrollTo(0, 10000)")
    assert is_in_view(tab, "#results .card")


def test_the_svg_looks_as_the_png_does(tab):
    blocks = mr.Maze.from_array(np.random.default_rng(3).random((9, 12)) < 0.2, diagonal=True)
    shaped = [
        mr.generate("prim:loops=0.2", size=9, seed=1, shape=s, terrain=True)
        for s in ("square", "hex", "circle")
    ]
    for maze in blocks, *shaped:
        still = mr.still(maze, "astar,dfs", at="50%,end")
        still.save("still.svg")
        drawn = still.image()
        tab.resize(drawn.width, drawn.height)
        tab.open("still.svg")
        shown = Image.open(BytesIO(tab.screenshot())).convert("RGB")
        difference = abs(np.asarray(shown.reduce(4), int) - np.asarray(drawn.reduce(4)))
        assert np.mean(difference.max(axis=2) > 48) < 0.002, maze


def test_slides_are_found_by_their_steps_and_spoken_with_their_solvers(tab):
    mr.explain(algos="bfs,dfs", title=AWKWARD, at="5-12").save("slides.html")
    bfs, dfs = (mr.explain(algos=solver).sentences for solver in ("bfs", "dfs"))

    def assert_shows(step):
        tab.wait_for(f"location.hash == '#{step}'")
        assert tab.texts("#number") == [f"{step} / 12"]
        (picture,) = tab.texts(".whole svg")
        assert f"step {step}" in picture
        assert tab.texts("[role=status]")[0].splitlines() == [
            *(f"Breadth-first · step {step}", bfs[step]),
            *(f"Depth-first · step {step}", dfs[step]),
        ]

    tab.open("slides.html", "#9")
    assert_shows(9)
    for key, step in ("ArrowLeft", 8), ("ArrowDown", 9), ("End", 12), ("ArrowRight", 12):
        tab.press(key)
        assert_shows(step)
    for typed, step in (6, 6), (2, 5), (99, 12):
        tab.value(f"location.hash = '#{typed}'")
        tab.wait_for(f"slider.value == {step - 5}")
        assert_shows(step)


def test_a_slides_frontier_is_a_table_on_a_phone_and_for_a_screen_reader(tab):
    mr.explain(romania(), "astar", at="0-2").save("slides.html")
    frontiers = [  # after Arad and after Sibiu, with each town's f as in the textbook
        "Sibiu,393,Timisoara,447,Zerind,449",
        "Rimnicu Vilcea,413,Fagaras,415,Timisoara,447,Zerind,449,Oradea,671",
    ]
    for size in LAPTOP, PHONE:
        tab.resize(*size)
        tab.open("slides.html")
        tab.press("Tab")
        assert size == PHONE or tab.value("document.activeElement.id") == "back"
        button = tab.box("#forward")
        for frontier in frontiers:
            tab.click("#forward")
            assert tab.box("#forward") == button
            assert tab.texts("table:has(thead) tbody tr > :nth-child(-n + 2)") == frontier.split(
                ","
            )
        tab.wait_to_hear("A* · step 2")
        assert tab.spoken("heading")[1:] == ["A* · step 2"]
        assert tab.spoken("rowheader")[:5] == frontiers[1].split(",")[::2]
    tab.wait_to_hear("Sibiu (140), Timisoara (118), Zerind (75)")  # the neighbours of Arad
    assert tab.box(".shown tbody tr")["height"] >= 20
    assert tab.box(".shown .words svg")["bottom"] <= tab.box(".shown table")["top"]
    assert tab.value("document.documentElement.scrollWidth") <= PHONE[0]


def test_a_worksheet_shows_on_a_phone_and_can_be_heard(tab):
    mr.explain(mr.generate(size=(3, 2), seed=1), worksheet=True).save("sheet.html")
    tab.resize(*PHONE)
    tab.open("sheet.html")
    assert tab.box(".shown svg")["width"] > 300
    tab.wait_to_hear("Stop as soon as a goal is taken")
