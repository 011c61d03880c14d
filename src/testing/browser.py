"""Drives the viewer in a browser as a person would, and reads what is on screen."""

import atexit
import functools
import tempfile
import time
from pathlib import Path

from testing.browser_drivers import Chromium, Firefox
from testing.harness import CommandTest

DESKTOP, PHONE = (1280, 800), (375, 720)
MARGIN = 7  # The viewer leaves this many pixels around a map that is fitted to its panel.

WATCH_FOR_ERRORS = """
    const note = (text) => document.documentElement.dataset.error = text;
    window.addEventListener("error", (event) => note(event.message));
    window.addEventListener("unhandledrejection", (event) => note(event.reason));
    window.addEventListener("securitypolicyviolation", (event) => note(event.blockedURI));"""
AFTER_PAINT = "return new Promise((done) => window.requestAnimationFrame(done)).then(() => {%s})"
COLOUR_AT = """
    const [panel, x, y] = arguments, canvas = document.querySelectorAll("canvas")[panel];
    const box = canvas.getBoundingClientRect();
    const parts = canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data;
    return "#" + [0, 1, 2].map((part) => parts[part].toString(16).padStart(2, "0")).join("");"""


@functools.cache
def started(kind):
    """Returns a running browser of this kind. All tests share it, since it is slow to start."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    browser = kind(Path(folder.name))
    atexit.register(browser.quit)
    return browser


def in_each_browser(cases, window):
    """Returns a dict from name to test class, with one class that runs `cases` per browser."""
    return {cases.__name__ + kind.__name__: type(cases.__name__ + kind.__name__,
                                                 (cases, BrowserTest),
                                                 {"kind": kind, "window": window})
            for kind in [Chromium, Firefox]}


def pointer(name, kind, actions):
    return {"type": "pointer", "id": name, "parameters": {"pointerType": kind}, "actions": actions}


def move(pixel):
    return {"type": "pointerMove", "x": round(pixel[0]), "y": round(pixel[1]), "duration": 0}


DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


class BrowserTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = started(cls.kind)
        cls.browser.resize(*cls.window)

    def tearDown(self):
        self.assertIsNone(self.browser.run("return document.documentElement.dataset.error"))

    def open(self, name, extent=None):
        """Opens a file or URL. `extent` is the map's size, which methods that take cells need."""
        self.extent = extent
        self.browser.visit(name if "://" in name else (self.folder / name).as_uri())
        self.browser.run(WATCH_FOR_ERRORS)
        self.settle()

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.02)

    def settle(self):
        self.wait_until(lambda: self.read("return !document.querySelector('[aria-busy]')"))

    def read(self, script, *arguments):
        return self.browser.run(AFTER_PAINT % script, *arguments)

    def texts(self, selector):
        """Returns the texts of the visible elements that match `selector`."""
        return self.read("""return [...document.querySelectorAll(arguments[0])]
            .filter((found) => found.checkVisibility()).map((found) => found.textContent)""",
                         selector)

    def picture(self, panel=0):
        return self.read(f"return document.querySelectorAll('canvas')[{panel}].toDataURL()")

    def box(self, selector, place=0):
        return self.read("""const found = document.querySelectorAll(arguments[0])[arguments[1]];
            found.scrollIntoView({block: "nearest"});
            return found.getBoundingClientRect().toJSON()""", selector, place)

    def middle(self, selector, place=0):
        box = self.box(selector, place)
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]

    def pixels(self, *cells, panel=0):
        """Returns the screen positions of `cells`, assuming that the map is fitted to its panel."""
        box, (columns, rows) = self.box("canvas", panel), self.extent
        scale = min((box["width"] - 2 * MARGIN) / columns, (box["height"] - 2 * MARGIN) / rows)
        return [[box["x"] + box["width"] / 2 + (x + 0.5 - columns / 2) * scale,
                 box["y"] + box["height"] / 2 + (y + 0.5 - rows / 2) * scale] for x, y in cells]

    def colour_at(self, cell, panel=0):
        return self.read(COLOUR_AT, panel, *self.pixels(cell, panel=panel)[0])

    def colour(self, name):
        return self.browser.run(
            f"return getComputedStyle(document.body).getPropertyValue('--{name}').trim()")

    def act(self, *actions):
        """Performs pointer actions, by touch in a phone's window and otherwise by mouse."""
        kind = "touch" if self.window == PHONE else "mouse"
        self.browser.perform([pointer(kind, kind, list(actions))])

    def click(self, selector, place=0):
        self.act(move(self.middle(selector, place)), DOWN, UP)

    def point_at(self, cell, panel=0):
        self.act(move(*self.pixels(cell, panel=panel)))

    def drag(self, *cells):
        """Drags the pointer through `cells`, or clicks if there is only one."""
        first, *rest = map(move, self.pixels(*cells))
        self.act(first, DOWN, *rest, UP)

    def pinch(self, *strokes):
        """Moves several fingers at once. Each stroke is one finger's first and last cell."""
        fingers = [self.pixels(*stroke) for stroke in strokes]
        self.browser.perform([pointer(f"finger{number}", "touch", [move(a), DOWN, move(b), UP])
                              for number, (a, b) in enumerate(fingers)])

    def press(self, keys, holding=""):
        actions = [("keyDown", key) for key in holding]
        actions += [(kind, key) for key in keys for kind in ["keyDown", "keyUp"]]
        actions += [("keyUp", key) for key in holding]
        self.browser.perform([{"type": "key", "id": "keys", "actions": [
            {"type": kind, "value": key} for kind, key in actions]}])

    def download(self, name):
        """Clicks the download button, and puts the downloaded file into the test's folder."""
        file = self.browser.downloads / name
        self.click("#download")
        self.wait_until(lambda: file.exists() and file.stat().st_size > 0)
        self.write(name, file.read_bytes())
        file.unlink()

    def is_on_screen(self, selector):
        """True if the whole element that matches `selector` can be seen without scrolling."""
        return self.read("""const found = document.querySelector(arguments[0]);
            const {left, top, right, bottom} = found.getBoundingClientRect();
            return found.checkVisibility() && found.scrollWidth <= found.clientWidth &&
                found.scrollHeight <= found.clientHeight && left >= 0 && top >= 0 &&
                right <= window.innerWidth && bottom <= window.innerHeight""", selector)

    def run_in_page(self, script):
        """Runs `script` in the page's own scope, which a driver's scripts may not be able to
        see."""
        self.browser.run("""const script = document.createElement("script");
            script.textContent = arguments[0];
            document.body.append(script)""", script)

    def assert_fits_the_window(self):
        widths = self.browser.run("""const page = document.documentElement;
            return [window.innerWidth, page.scrollWidth - page.clientWidth]""")
        self.assertEqual(widths, [self.window[0], 0])
        self.assertGreater(self.box("canvas")["height"], 120)
