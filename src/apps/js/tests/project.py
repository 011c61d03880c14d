"""Installs the packed package into an empty project, which all tests of JavaScript share."""

import atexit
import functools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from testing.harness import BUILD, ROOT

TOOLS = BUILD / "js-tools" / "node_modules"


def run(*words):
    done = subprocess.run([str(word) for word in words], cwd=project(), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise AssertionError(done.stdout)
    return done.stdout


@functools.cache
def project():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    subprocess.run(["npm", "install", "--silent", "--offline", BUILD / "gridpath.tgz"], cwd=folder,
                   check=True)
    (folder / "node_modules" / "phaser").symlink_to(TOOLS / "phaser")
    for script in [*Path(__file__).parent.glob("*.js"), ROOT / "src/example/phaser_game.js"]:
        shutil.copy(script, folder)
    return folder


def examples_in(page):
    return re.findall(r"^```js\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
