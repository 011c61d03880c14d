import fcntl
import json
import os
import pty
import re
import struct
import termios
from xml.etree import ElementTree

from PIL import Image

from testing.harness import RING, ROOT, CommandTest

CORNERS = ["--from", "0,0", "--to", "4,4"]
SVG = "{http://www.w3.org/2000/svg}"
PATH, START, GOAL, WALL = (213, 64, 0), (0, 158, 115), (150, 40, 170), (43, 48, 59)


class DrawTest(CommandTest):
    def on_terminal(self, *words, columns=60, rows=20, **environment):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        process = self.start(*words, stdout=theirs,
                             env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal, self.assertRaises(OSError):
            while True:
                shown += terminal.read(4096)
        self.assertEqual(process.wait(), 0)
        return shown.decode()

    def test_a_pipe_gets_ascii(self):
        self.assertEqual(self.gridpath("draw", RING, "-o", "-").stdout,
                         ".....\n.###.\n.#.#.\n.###.\n.....\n")
        shown = self.gridpath("solve", RING, "--from", "0,0", "--to", "3,0", "-a", "bfs",
                              "--draw", "-").stdout
        self.assertRegex(shown, r"\nS\*\*G\.\n\+###\.\n")

    def test_a_terminal_gets_half_blocks_that_fit(self):
        shown = self.on_terminal("draw", ROOT / "maps" / "caves.map")
        lines = re.sub("\x1b\\[[0-9;]*m", "", shown).splitlines()
        self.assertIn("\x1b[38;5;", shown)
        self.assertEqual(set("".join(lines[:-1])), {"▀"})
        self.assertLess(len(lines), 20)
        self.assertIn(len(lines[0]), range(30, 61))

    def test_solve_shows_a_small_map_on_a_terminal_only(self):
        self.assertIn("▀", self.on_terminal("solve", RING, *CORNERS))
        self.assertNotIn("▀", self.on_terminal("solve", RING, *CORNERS, "--format", "json"))
        self.assertNotIn("▀", self.on_terminal("solve", RING, *CORNERS, columns=4))
        self.assertNotIn("#", self.gridpath("solve", RING, *CORNERS).stdout)
        plain = self.on_terminal("solve", RING, *CORNERS, NO_COLOR="1")
        self.assertIn("###", plain)
        self.assertNotIn("\x1b", plain)

    def test_a_png_has_each_thing_in_its_place(self):
        self.gridpath("solve", RING, "--from", "0,0", "--to", "4,0", "--draw", "ring.PNG")
        picture = Image.open(self.folder / "ring.PNG").convert("RGB")
        cells = {(0, 0): START, (2, 0): PATH, (4, 0): GOAL, (1, 3): WALL}
        for (x, y), colour in cells.items():
            self.assertEqual(picture.getpixel((12 + 64 * x + 32, 42 + 64 * y + 32)), colour)

    def test_every_picture_tells_the_margin_of_a_radius_from_a_wall(self):
        self.write("post.csv", "1,0,0,0\n")
        ends = ["--from", "2,0", "--to", "3,0"]
        for words, row in [(["draw", "-o"], "#x.."), (["solve", *ends, "--draw"], "#xSG"),
                           (["field", "--to", "3,0", "--draw"], "#x9*")]:
            def draw(name):
                return self.gridpath(words[0], "post.csv", "--radius", 1, *words[1:], name).stdout
            self.assertIn(row, draw("-").splitlines())
            draw("post.png")
            picture = Image.open(self.folder / "post.png").convert("RGB")
            top = 42 if words[0] == "solve" else 12
            self.assertEqual([picture.getpixel((12 + 64 * x + 32, top + 32)) for x in range(2)],
                             [WALL, (200, 170, 200)])

    def test_each_panel_of_a_png_has_its_own_caption(self):
        self.gridpath("solve", RING, *CORNERS, "-a", "bfs,astar:name=é", "--draw", "ring.png")
        picture = Image.open(self.folder / "ring.png").convert("RGB")
        captions = [picture.crop((left, 12, left + 320, 42)) for left in [12, 344]]
        self.assertNotEqual(captions[0].tobytes(), captions[1].tobytes())
        for caption in captions:
            self.assertEqual({colour for _, colour in caption.getcolors()}, {WALL, (255, 255, 255)})

    def test_an_svg_has_a_panel_for_each_algorithm_and_keeps_names_as_text(self):
        self.gridpath("solve", RING, *CORNERS, "-a", "hub,astar:name=<a>&", "--draw", "ring.svg")
        picture = ElementTree.parse(self.folder / "ring.svg")
        self.assertEqual([text.text.split(",")[0] for text in picture.iter(SVG + "text")],
                         ["hub: cost 8", "<a>&: cost 8"])
        for line in picture.iter(SVG + "polyline"):
            self.assertRegex(line.get("points"), r"^32,32 (288,32|32,288) 288,288$")

    def test_pictures_of_a_large_busy_map_stay_small(self):
        self.gridpath("generate", "map", "--width", 4096, "--height", 4096, "-o", "noise.map")
        for name in ["noise.svg", "noise.png"]:
            self.gridpath("draw", "noise.map", "-o", name)
            self.assertLess((self.folder / name).stat().st_size, 600_000)

    def test_drawing_changes_no_answer(self):
        words = ["solve", RING, "--from", "0,0", "--to", "2,2", "--partial", "-a", "astar,bfs"]
        plain = self.json(*words, code=1)["results"]
        drawn = self.json(*words, "--draw", "ring.html", code=1)["results"]
        for key in ["status", "path", "expanded"]:
            self.assertEqual([result[key] for result in drawn], [result[key] for result in plain])

    def test_a_blocked_end_is_drawn_too(self):
        for extra in [["--to", "1,1"], ["--to", "4,4", "--occupied", "4,4"]]:
            shown = self.gridpath("solve", RING, "--from", "0,0", *extra, "--draw", "-", code=1)
            self.assertIn("\nS....\n", shown.stdout)

    def test_a_trace_tells_the_search_with_parents_that_came_before(self):
        for algorithm in ["bfs", "astar", "bidirectional", "jps", "theta"]:
            result = self.json("solve", RING, *CORNERS, "-a", algorithm, "--trace", "x.trace.json")
            trace = json.loads((self.folder / "x.trace.json").read_text())
            self.assertEqual(trace["version"], "1.4.0")
            self.assertTrue(trace["views"]["main"] and trace["pivot"])
            known = {None}
            for event in trace["events"]:
                self.assertIn(event["pId"], known)
                self.assertEqual(event["id"], f"{event['x']},{event['y']}")
                known.add(event["id"])
            kinds = [event["type"] for event in trace["events"]]
            self.assertEqual(kinds.count("expand"), result["expanded"])
            self.assertEqual(trace["events"][-1]["id"], "4,4")

    def test_refusals(self):
        solve = ["solve", RING, *CORNERS]
        self.assert_refused(["draw", RING, "-o", "ring.jpg"], "ring.jpg", ".svg")
        self.assert_refused([*solve, "--draw", "-", "--format", "json"], "place of their own")
        self.assert_refused([*solve, "--trace", "a.json", "-o", "./a.json"], "place of their own")
        self.assert_refused([*solve, "-a", "hub", "--trace", "a.json"], "--trace", "astar")
        self.assert_refused([*solve, "-a", "bfs,jps", "--trace", "a.json"], "one algorithm")
        self.assert_refused(["solve", RING, "--queries", "-", "--draw", "a.svg"], "one query")
