"""The HTML page and the SVG, in a real Chromium."""

from io import BytesIO
from pathlib import Path
from shutil import which

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import mazerender as mr

pytestmark = pytest.mark.skipif(not which("chromium"), reason="chromium is not on the PATH")
AWKWARD = "a=b; #1 <i>&\\ </script> $fps"


@pytest.fixture
def page():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=which("chromium"), args=flags)
        yield browser.new_context(offline=True).new_page()
        browser.close()


def test_the_page_plays_seeks_steps_and_fits_a_phone(page):
    maze = mr.generate("random", size=6, seed=1)
    clip = mr.video(maze, "astar,bfs", title=AWKWARD, duration=10, fps=10, resolution="480x270")
    clip.save("lesson.html")
    addresses, errors = [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("pageerror", errors.append)
    page.goto(Path("lesson.html").absolute().as_uri())
    chapters = page.locator("nav button")

    def frame():
        return page.evaluate("Math.floor(video.currentTime * 10)")

    assert page.title() == page.inner_text("h1") == AWKWARD
    assert chapters.locator("span").all_inner_texts() == [
        chapter.title for chapter in clip.chapters
    ]
    assert page.locator("tbody tr td:first-of-type").all_inner_texts() == [
        str(r.expanded) for r in mr.solve(maze, "astar,bfs")
    ]

    page.wait_for_function("video.readyState >= 2 && video.videoWidth == 480")
    chapters.nth(2).click()
    start = round(clip.chapters[2].start * 10)
    assert frame() == start
    expect(chapters.nth(2)).to_have_attribute("aria-current", "true")
    for key, expected in (".", 1), (".", 2), (",", 1), (",", 0), (",", -1):
        page.keyboard.press(key)
        assert frame() == start + expected
    expect(chapters.nth(1)).to_have_attribute("aria-current", "true")
    page.keyboard.press("k")
    expect(chapters.nth(2)).to_have_attribute("aria-current", "true")
    page.keyboard.press("k")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert frame() == round(clip.chapters[3].start * 10)

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert errors == [] and all(url.startswith(("file:", "blob:", "data:")) for url in addresses)


def test_the_svg_looks_as_the_png_does(page):
    blocks = mr.Maze.from_array(np.random.default_rng(3).random((9, 12)) < 0.2, diagonal=True)
    shaped = [
        mr.generate("prim:loops=0.2", size=9, seed=1, shape=s, terrain=True)
        for s in ("square", "hex", "circle")
    ]
    for maze in blocks, *shaped:
        still = mr.still(maze, "astar,dfs", at="50%,end")
        still.save("still.svg")
        drawn = still.image()
        page.set_viewport_size({"width": drawn.width, "height": drawn.height})
        page.goto(Path("still.svg").absolute().as_uri())
        shown = Image.open(BytesIO(page.screenshot())).convert("RGB")
        difference = abs(np.asarray(shown.reduce(4), int) - np.asarray(drawn.reduce(4)))
        assert np.mean(difference.max(axis=2) > 48) < 0.002, maze


def test_slides_step_with_the_arrow_keys(page):
    example = mr.explain(algos="bfs", title=AWKWARD)
    example.save("slides.html")
    page.goto(Path("slides.html").absolute().as_uri())
    for key, slide in ("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1):
        page.keyboard.press(key)
        assert page.locator("svg:visible").count() == 1
        assert f"step {slide}" in page.locator("svg:visible").text_content()
        assert example.sentences[slide] in page.inner_text("body")


SHOWN = """() => new Promise(done => {
  const read = () => {
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
    canvas.drawImage(video, 0, 0);
    const green = canvas.getImageData(0, 0, 280, 160).data.filter((_, index) => index % 4 === 1);
    done(green.join());  // Playwright passes one string far faster than a list
  };
  const wait = () => video.seeking ? setTimeout(wait, 5) : setTimeout(read, 60);
  wait();
})"""


def test_a_step_after_a_pause_moves_the_picture_by_one_frame(page):
    maze = mr.generate(size=(16, 9), seed=1)
    clip = mr.video(maze, "bfs", layout="race", steps_per_frame=1, resolution="320x180", bare=True)
    clip.save("film.html")
    frames = np.array([np.asarray(f.crop((0, 0, 280, 160)))[..., 1].ravel() for f in clip.frames()])
    page.goto(Path("film.html").absolute().as_uri())

    def shown():
        green = np.array(page.evaluate(SHOWN).split(","), int)
        return np.square(frames - green).sum(axis=1).argmin()

    page.evaluate("seek(25)")
    for wait in 70, 95, 120, 145, 170:
        page.keyboard.press("Space")
        page.wait_for_timeout(wait)
        page.keyboard.press("Space")
        before = shown()
        page.keyboard.press(".")
        assert shown() == before + 1 == int(page.inner_text("#number")) - 1


def test_the_page_on_a_phone_and_its_keys(page):
    mazes = [mr.generate(g, size=6, seed=1) for g in ("random", "prim")]
    clip = mr.video(mazes, duration=30, fps=2, resolution="320x180", language="de")
    chapters = clip.save("film.html").outputs[0].chapters
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(Path("film.html").absolute().as_uri())
    overflow = "[...document.querySelectorAll('html, .results, table')]"
    assert page.evaluate(f"{overflow}.every(e => e.scrollWidth <= e.clientWidth)")
    assert page.locator("nav p").all_inner_texts() == [c.takeaway for c in chapters if c.takeaway]
    assert not page.evaluate("video.controls")

    page.locator("nav button").last.click()
    expect(page.locator("video")).to_be_in_viewport(ratio=1)
    page.keyboard.press(".")
    page.keyboard.press("]")
    assert int(page.inner_text("#number")) == chapters[-1].start * 2 + 2
    page.keyboard.press("Space")
    assert page.evaluate("!video.paused && video.currentTime * 2") >= chapters[-1].start * 2 + 1


def test_a_chases_page_says_how_it_ended(page):
    report = mr.chase(mr.generate(size=5, seed=1), fps=1, resolution="320x180").save("chase.html")
    page.goto(Path("chase.html").absolute().as_uri())
    assert f"at move {report.mazes[0].chase.moves}" in page.inner_text("main")
