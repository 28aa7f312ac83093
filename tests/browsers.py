"""A tab of a real Chromium or Firefox, driven in the same way, so that one test serves both."""

import json
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from marionette_driver.errors import UnknownException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

PROGRAMS = {"chromium": which("chromium"), "firefox": which("firefox-esr") or which("firefox")}
PATIENCE_SECONDS = 30


def wait_until(is_true, failure):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_true():
        assert time.monotonic() < deadline, failure
        time.sleep(0.01)


class Tab:
    def open(self, file, anchor=""):
        self._go("about:blank")
        self._go(Path(file).absolute().as_uri() + anchor)

    def wait_for(self, condition, in_frame=False):
        value = self.value_in_frame if in_frame else self.value
        wait_until(lambda: value(f"Boolean({condition})"), condition)

    def spoken(self, role):
        """The names of what a screen reader is given in this role."""
        return [name for its_role, name in self.accessibility_tree() if its_role == role]

    def wait_to_hear(self, words):
        """Wait for the accessibility tree, which follows the page a moment later."""
        wait_until(lambda: any(words in name for _, name in self.accessibility_tree()), words)

    def box(self, selector):
        return self.value(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")

    def texts(self, selector):
        """The words of those elements that are displayed."""
        shown = f"[...document.querySelectorAll({selector!r})].filter(e => e.checkVisibility())"
        return self.value(f"{shown}.map(e => e.textContent)")

    def click(self, selector, times=1):
        self.value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        box = self.box(selector)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, times)


class ChromiumTab(Tab):
    name = "chromium"

    def __init__(self, page):
        self.page = page
        self._protocol = page.context.new_cdp_session(page)

    def _go(self, address):
        self.page.goto(address)

    def value(self, expression):
        return self.page.evaluate(expression)

    def press(self, key):
        self.page.keyboard.press(key)

    def click_at(self, x, y, times):
        self.page.mouse.click(x, y, click_count=times)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def value_in_frame(self, expression):
        return self.page.frames[1].evaluate(expression)

    def screenshot(self):
        return self.page.screenshot()

    def accessibility_tree(self):
        """The role and the name of all that a screen reader is given, in reading order."""
        nodes = self._protocol.send("Accessibility.getFullAXTree")["nodes"]
        by_id = {node["nodeId"]: node for node in nodes}

        def walk(node):
            if not node["ignored"] and node["role"]["value"] != "InlineTextBox":
                yield node["role"]["value"], node.get("name", {}).get("value", "")
            for child in node["childIds"]:
                if child in by_id:
                    yield from walk(by_id[child])

        return list(walk(nodes[0]))


class FirefoxTab(Tab):
    name = "firefox"
    KEYS = {  # noqa: RUF012
        "Space": " ",
        "Tab": Keys.TAB,
        "Enter": Keys.RETURN,
        "End": Keys.END,
        "ArrowLeft": Keys.ARROW_LEFT,
        "ArrowRight": Keys.ARROW_RIGHT,
        "ArrowDown": Keys.ARROW_DOWN,
    }

    def __init__(self, driver):
        self.driver = driver

    def _go(self, address):
        self.driver.navigate(address)

    def value(self, expression):
        return self.driver.execute_script(
            "return window.eval(arguments[0])", [expression], sandbox=None
        )

    def press(self, key):
        self.driver.actions.sequence("key", "keys").send_keys(self.KEYS.get(key, key)).perform()

    def click_at(self, x, y, times):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(round(x), round(y), duration=0)
        for _ in range(times):
            mouse.click()
        mouse.perform()

    def resize(self, width, height):
        # A window cannot be as narrow as a phone, but the page's frame within it can.
        size = f"min-width: {width}px; max-width: {width}px; "
        size += f"min-height: {height}px; max-height: {height}px"
        with self.driver.using_context("chrome"):
            self.driver.execute_script(f"gBrowser.selectedBrowser.style = {size!r}")
        self.wait_for(f"innerWidth == {width} && innerHeight == {height}")

    def value_in_frame(self, expression):
        self.driver.switch_to_frame(0)
        value = self.driver.execute_script(f"return {expression}")
        self.driver.switch_to_frame()
        return value

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)

    def accessibility_tree(self):
        def walk(node):
            if node is None:  # it has just gone, or is not spoken
                return
            yield node["role"], node["label"] or ""
            for child in node["children"]:
                yield from walk(
                    self.driver.get_accessibility_properties_for_accessibility_node(child)
                )

        for _ in range(10):
            with suppress(UnknownException):  # a node has gone during the walk, so begin again
                parts = self.driver.find_elements("css selector", "body > *")
                roots = [part.accessibility_properties for part in parts]
                return [entry for root in roots for entry in walk(root)]
        raise AssertionError("the accessibility tree keeps changing")


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAMS["chromium"], args=flags)
        yield ChromiumTab(browser.new_context(offline=True).new_page())
        browser.close()


@contextmanager
def firefox():
    settings = {
        "marionette.port": 0,  # any free one, which it names in a file
        "network.dns.disabled": True,  # so that it asks nothing of the network
        "full-screen-api.transition-duration.enter": "0 0",
        "full-screen-api.transition-duration.leave": "0 0",
    }
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        Path(profile, "user.js").write_text("".join(lines))
        flags = ["--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([PROGRAMS["firefox"], *flags], **quiet) as process:
            try:
                port = Path(profile, "MarionetteActivePort")
                wait_until(lambda: port.exists() and port.read_text(), "Firefox did not start")
                driver = Marionette(port=int(port.read_text()))
                driver.start_session(timeout=60)
                driver.set_window_rect(width=1400, height=1000)
                driver.navigate("data:text/html,")  # the start page runs no script of ours
                yield FirefoxTab(driver)
                driver.delete_session()
            finally:
                process.terminate()


LAUNCHERS = {"chromium": chromium, "firefox": firefox}
