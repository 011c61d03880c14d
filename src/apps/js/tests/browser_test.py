"""Tests the package through a bundler, the Phaser example and the playground, in real browsers."""

import base64
import functools
import http.server
import threading

from apps.js.tests.project import TOOLS, examples_in, project, run
from testing.browser import DESKTOP, DOWN, UP, in_each_browser, move
from testing.harness import BUILD, ROOT

RING = "0,0,0,0,0\n0,1,1,1,0\n0,0,0,1,0\n0,1,1,1,0\n0,0,0,0,0\n"
DROP = """const [name, text] = arguments, input = document.getElementById("map-file");
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    input.files = files.files;
    input.dispatchEvent(new Event("change"));"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@functools.cache
def site():
    """Bundles the examples, serves them without any special header, and returns the address."""
    (readme,) = examples_in("README.md")
    scripts = {
        "page": readme + "document.title = `cost ${found.cost}`;",
        "job": readme + "postMessage(found.cost);",
        "worker": """new Worker("out/job.js", {type: "module"}).onmessage =
            ({data}) => document.title = `cost ${data}`;""",
        "game": """import {game} from "./phaser_game.js";
            setInterval(() => {
              const {crowd, sprites} = game.scene.scenes[0] ?? {};
              if (sprites?.size > 0) {
                const {dataset} = document.body, [player] = sprites.values();
                dataset.seen = JSON.stringify({cells: crowd.positions, sprite: [player.x, player.y],
                  states: crowd.units.map((unit) => crowd.state(unit).status)});
              }
            }, 10);"""}
    for name, script in scripts.items():
        (project() / f"{name}.js").write_text(script)
        (project() / f"{name}.html").write_text(
            f'<!doctype html><body><script type="module" src="out/{name}.js"></script>')
    run(TOOLS / ".bin" / "esbuild", *(f"{name}.js" for name in scripts), "--bundle", "--minify",
        "--format=esm", "--outdir=out")
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=project()))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class Bundled:
    def test_the_readmes_example_runs_in_a_page_and_in_a_worker(self):
        for page in ["page", "worker"]:
            self.open(f"{site()}/{page}.html")
            self.wait_until(lambda: self.browser.title() == "cost 4")

    def test_a_click_moves_the_player_and_the_guards_catch_it_from_their_own_cells(self):
        def seen():
            state = self.read("return JSON.parse(document.body.dataset.seen ?? null)")
            if state:
                self.assertEqual(len({tuple(cell) for cell in state["cells"]}), 4)
            return state

        self.open(f"{site()}/game.html")
        self.wait_until(seen)
        box = self.box("canvas")
        self.act(move([box["x"] + 1.5 * 32, box["y"] + 4.5 * 32]), DOWN, UP)
        self.wait_until(lambda: seen()["states"] == ["arrived"] + ["caught"] * 3)
        self.wait_until(lambda: seen()["sprite"] == [1.5 * 32, 4.5 * 32])


class Playground:
    def setUp(self):
        super().setUp()
        self.open((BUILD / "playground.html").as_uri())

    def drop(self, name, contents):
        """Opens a map, and returns what the page then says is wrong."""
        data = contents if isinstance(contents, bytes) else contents.encode()
        self.browser.run("""document.querySelector("h1").textContent = "";
            document.getElementById("problem").textContent = ""; """ + DROP, name,
                         base64.b64encode(data).decode())
        self.wait_until(lambda: self.texts("h1") == [name] or any(self.texts("#problem")))
        self.settle()
        return "".join(self.texts("#problem"))

    def saved(self, kind):
        self.click(f"#save-{kind}")
        self.wait_until(lambda: any(file.stat().st_size > 0
                                    for file in self.browser.downloads.glob(f"map-*.{kind}")))
        (file,) = self.browser.downloads.glob(f"map-*.{kind}")
        copy = self.write(f"saved.{kind}", file.read_bytes())
        file.unlink()
        return copy

    def costs(self):
        self.settle()
        return [text.split(", ")[0] for text in self.texts("figcaption span")]

    def test_it_paints_drags_races_and_saves(self):
        self.assertEqual(self.texts("figcaption b"), ["astar", "jps"])
        self.assertEqual(self.drop("ring.csv", RING), "")
        self.extent = (5, 5)
        self.assertEqual(self.costs(), ["cost 10", "cost 10"])
        self.drag((4, 2), (2, 0))
        self.assertEqual(self.costs(), ["cost 6", "cost 6"])
        self.drag((2, 0), (4, 0))
        self.assertEqual(self.costs(), ["cost 8", "cost 8"])
        self.press("2")
        self.drag((0, 1))
        self.assertEqual(self.costs(), ["cost 12", "cost 12"])
        self.assertGreater(int(self.read("return document.getElementById('scrub').max")), 5)
        for kind in ["map", "csv"]:
            self.assertEqual(self.json("solve", self.saved(kind), "--from=2,2", "--to=4,0")["cost"],
                             12)

    def test_a_crowd_walks_to_the_goal(self):
        self.drop("town.map", (ROOT / "maps" / "town.map").read_text())
        self.click("#field")
        self.click("#crowd")
        self.settle()
        self.assertEqual(self.texts("figcaption b"), ["astar", "jps", "field to the goal", "crowd"])
        self.wait_until(lambda: "underway" in self.texts("figcaption span")[-1])
        self.read("document.activeElement.blur()")
        self.press("\ue010")
        self.assertRegex(self.texts("figcaption span")[-1], r"^tick \d+, 40 arrived$")

    def test_a_crowd_that_takes_long_is_not_cancelled(self):
        self.read("document.getElementById('crowd-size').value = 200")
        self.read("Worker.prototype.terminate = () => { throw new Error('cancelled'); }")
        self.click("#crowd")
        self.settle()
        self.assertEqual(self.texts("figcaption b"), ["astar", "jps", "crowd"])

    def test_a_slow_index_can_be_cancelled(self):
        self.click("#algorithms [name=cpd]")
        self.wait_until(lambda: self.texts("#doing") == ["Preparing cpd"])
        self.click("#cancel")
        self.settle()
        self.assertEqual(self.texts("figcaption b"), ["astar", "jps"])

    def test_a_file_is_read_as_the_command_reads_it(self):
        town = (ROOT / "maps" / "town.map").read_text()
        files = [("a.map", town.replace("\n", "\r\n") + "\r\n"), ("b.CSV", "\ufeff" + RING),
                 ("c.csv", RING.replace(",", ";").replace("\n", ";\r")),
                 ("d.tsv", RING.replace(",", "\t").replace("1", '"1.0"')),
                 ("tiled.csv", RING.strip().replace("\n", ",\n")),
                 ("e.csv", "# gridpath: cells=costs\n1;2,5;0\n1e3;inf;7\n;;\n")]
        for name, text in files:
            self.assertEqual(self.drop(name, text), "")
            self.gridpath("convert", self.write(name, text.encode()), "theirs.json")
            self.gridpath("convert", self.saved("csv"), "ours.json")
            self.assertEqual(*[(self.folder / f"{side}.json").read_text()
                               for side in ["ours", "theirs"]])
        self.click("#save-map")
        self.assertIn("cannot hold terrain costs", self.texts("#problem")[0])

    def test_a_bad_file_names_its_cause_and_leaves_the_map(self):
        before = self.costs()
        for name, text, cause in [("a.csv", "0,0\n\n0\n", "line 3: this row has 1 cells"),
                                  ("a.csv", "0,5\n", "if the numbers are costs"),
                                  ("a.csv", "0,<b>\n", '"<b>" is not a number'),
                                  ("a.csv", "#REF!,0\n0,0\n", '"#REF!" is not a number'),
                                  ("a.csv", "", "no cells"), ("a.png", "x", ".map, .csv"),
                                  ("a.map", "type octile\nheight 2\nwidth 1\nmap\n.\n", "header")]:
            self.assertIn(cause, self.drop(name, text))
        self.assertEqual(self.costs(), before)


globals().update(in_each_browser(Bundled, DESKTOP) | in_each_browser(Playground, DESKTOP))
