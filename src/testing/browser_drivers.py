"""Wraps headless Chromium and Firefox in the few WebDriver commands that the tests need."""

import base64
import json
import os
import shutil
import socket
import subprocess
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

OFFLINE = ["--disable-quic", "--no-first-run", "--disable-background-networking",
           "--disable-component-update", "--disable-sync"]


class Chromium:
    def __init__(self, folder):
        self.downloads = folder
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["--headless", "--disable-gpu", "--window-size=1400,1000", *OFFLINE]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                    {"behavior": "allow", "downloadPath": str(folder)})
        self.visit = self.driver.get
        self.run = self.driver.execute_script
        self.screenshot = self.driver.get_screenshot_as_png
        self.quit = self.driver.quit

    def title(self):
        return self.driver.title

    def perform(self, sources):
        self.driver.execute("actions", {"actions": sources})

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})


class Firefox:
    """Drives Firefox through its Marionette protocol, since Debian has no geckodriver."""

    def __init__(self, folder):
        self.downloads = folder
        profile = folder / "profile"
        self.write_profile(profile)
        self.process = subprocess.Popen(
            [shutil.which("firefox-esr") or "firefox", "--headless", "--marionette", "--no-remote",
             "--profile", profile], env=os.environ | {"HOME": str(folder)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = self.await_port(profile / "MarionetteActivePort")
        self.stream = socket.create_connection(("127.0.0.1", port), timeout=120).makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession")

    def write_profile(self, profile):
        preferences = {"marionette.port": 0, "network.dns.disabled": True,
                       "browser.download.folderList": 2,
                       "browser.download.dir": str(self.downloads),
                       "browser.download.alwaysOpenPanel": False,
                       "dom.ipc.processPrelaunch.enabled": False,
                       "toolkit.legacyUserProfileCustomizations.stylesheets": True}
        (profile / "chrome").mkdir(parents=True)
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        # This style hides the toolbars, and lets the window be as narrow as a phone.
        (profile / "chrome" / "userChrome.css").write_text(
            ":root, body, #browser { min-width: 0 !important }"
            "#navigator-toolbox { display: none !important }")

    def await_port(self, file):
        deadline = time.monotonic() + 120
        while not (file.exists() and file.read_text()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError("Firefox did not start")
            time.sleep(0.05)
        return int(file.read_text())

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result.get("value")

    def visit(self, address):
        self.call("WebDriver:Navigate", url=address)

    def title(self):
        """Returns the page's title. Unlike a script, this is safe while the page is changing."""
        return self.call("WebDriver:GetTitle")

    def run(self, script, *arguments):
        return self.call("WebDriver:ExecuteScript", script=script, args=arguments)

    def screenshot(self):
        return base64.b64decode(self.call("WebDriver:TakeScreenshot", full=False))

    def perform(self, sources):
        self.call("WebDriver:PerformActions", actions=sources)

    def resize(self, width, height):
        self.call("WebDriver:SetWindowRect", width=width, height=height)

    def quit(self):
        self.stream.close()
        self.process.kill()
        self.process.wait()
