"""Opens the viewer in headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from testing.harness import CommandTest

OFFLINE = ["--disable-quic", "--no-first-run", "--disable-background-networking",
           "--disable-component-update", "--disable-sync"]


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["--headless", "--disable-gpu", "--window-size=1280,800", *OFFLINE]:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BrowserTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, name):
        self.browser.get((self.folder / name).as_uri())
        self.wait_until(lambda: not self.find("body").get_attribute("aria-busy"))

    def wait_until(self, condition):
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())

    def settle(self):
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        self.settle()
        found = self.browser.find_elements(By.CSS_SELECTOR, selector)
        return [item.get_attribute("textContent") for item in found]

    def picture(self):
        self.settle()
        return self.browser.execute_script("return document.querySelector('canvas').toDataURL()")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def point_at(self, cell, extent):
        """Moves the pointer to a cell of a map that is fitted to the first panel."""
        canvas = self.find("canvas")
        scale = min(canvas.size["width"] / extent[0], canvas.size["height"] / extent[1])
        offset = [round((place + 0.5 - side / 2) * scale) for place, side in zip(cell, extent)]
        return ActionChains(self.browser, duration=0).move_to_element_with_offset(canvas, *offset)
