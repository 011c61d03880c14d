"""Tests the saved pages of the viewer in a browser."""

import itertools
import json
import re

from selenium.webdriver.common.keys import Keys

from testing.browser import DESKTOP, PHONE, in_each_browser
from testing.harness import RING, SCENARIOS

CORNERS = ["--from", "0,0", "--to", "4,4"]
NO_CELL = ["Point at a cell to see its figures."]
NOTE_TAGS = """
    const tags = {}, write = CanvasRenderingContext2D.prototype.strokeText;
    CanvasRenderingContext2D.prototype.strokeText = function (text, x, y) {
      const size = this.measureText(text);
      tags[text] = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight,
                    y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent];
      document.body.dataset.tags = JSON.stringify(tags);
      write.call(this, text, x, y);
    };"""


class Pages:
    def open_race(self):
        race = self.json("solve", RING, *CORNERS, "-a", "bfs,astar,jps,hub", "--draw", "race.html")
        self.open("race.html", (5, 5))
        return race["results"]

    def open_hundred_units(self):
        """Each unit moves 30 cells along its own row. The last has a wall in its way."""
        self.write("plain.csv", ("0," * 39 + "0\n") * 99 + "1," * 39 + "1\n" + "0,1" + ",0" * 38)
        units = [{"name": f"<u{row}>", "at": [0, row], "goal": [30, row]}
                 for row in [*range(99), 100]]
        self.write("world.json", json.dumps({"schema": 1, "map": "plain.csv", "units": units}))
        self.gridpath("simulate", "world.json", "--draw", "world.html", code=1)
        self.open("world.html", (40, 101))

    def watch(self, selector):
        """Records an element's texts from now on, since playback does not wait for a test."""
        self.browser.run("""const found = document.querySelector(arguments[0]);
            new MutationObserver(() => document.body.dataset.log += "|" + found.textContent)
                .observe(found, {childList: true})""", selector)

    def watched(self):
        return self.browser.run("return document.body.dataset.log ?? ''")

    def run_shown_command(self):
        return json.loads(self.shell(self.texts("#command")[0] + " --format json"))


class Desktop(Pages):
    def test_a_race_ends_with_its_results_and_is_not_won_without_a_trace(self):
        results = self.open_race()
        self.assertEqual(self.texts("figcaption b"), ["bfs", "astar", "jps", "hub"])
        self.assertEqual(self.texts("figcaption span"), [
            *(f"cost 8, {result['expanded']} expanded" for result in results[:3]),
            "cost 8, no trace"])
        self.assertEqual(self.texts("#legend li"), ["wall", "free", "start", "goal", "path", "open",
                                                    "expanded", "latest jumps", "current"])
        self.assertIn(self.colour("path"), [self.colour_at(cell, 3) for cell in [(2, 0), (0, 2)]])
        self.press(Keys.LEFT)
        self.assertEqual(self.texts("figcaption span")[3], "no trace, so not in the race")
        self.assertEqual({self.colour_at(cell, 3) for cell in [(2, 0), (0, 2)]},
                         {self.colour("floor")})

    def test_each_control_changes_the_canvas(self):
        self.open_race()
        seen = [self.picture()]
        for control in [Keys.HOME, Keys.RIGHT, "#step", "#scrub", "#back", "#zoom-in", "d",
                        "#theme", "#fit", "drag"]:
            if control == "drag":
                self.drag((2, 2), (3, 2))
            else:
                (self.click if control[0] == "#" else self.press)(control)
            self.assertNotIn(self.picture(), seen, control)
            seen.append(self.picture())

    def test_playing_starts_over_and_stops_at_the_end(self):
        self.gridpath("solve", RING, "--from", "0,0", "--to", "3,0", "-a", "astar",
                      "--draw", "short.html")
        self.open("short.html")
        finished = self.picture()
        self.watch("#position")
        self.press(Keys.SPACE)
        self.wait_until(lambda: self.texts("#play") == ["Play"])
        self.assertRegex(self.watched(), r"\|[01] / ")
        self.assertEqual(self.picture(), finished)

    def test_from_afar_no_corridor_is_lost_and_a_quick_search_can_be_watched(self):
        self.write("comb.csv", "".join("0," * 1022 + "0\n" if row % 2 else "0" + ",1" * 1022 + "\n"
                                       for row in range(31)))
        self.gridpath("solve", "comb.csv", "--from", "0,1", "--to", "1022,29", "-a",
                      "dijkstra,greedy,jps,bfs", "--draw", "comb.html")
        self.open("comb.html", (1023, 31))
        self.press("--")
        red, _, blue = bytes.fromhex(self.colour_at((511, 15))[1:])
        self.assertGreater(blue - red, 60)
        self.watch("figure:nth-child(3) span")
        self.press(Keys.SPACE)
        self.wait_until(lambda: re.search(r"\|[1-9]\d* expanded", self.watched()))

    def test_the_readout_shows_a_cell_as_it_is_at_that_step(self):
        self.write("hill.csv", "1,2.5,1\n0,0,1\n")
        self.gridpath("solve", "hill.csv", "--cells", "costs", "--from", "0,0", "--to", "2,1",
                      "--moves", "4", "--draw", "hill.html")
        self.open("hill.html", (3, 2))
        self.assertIn("cost 1 to 2.5", self.texts("#legend li"))
        self.point_at((1, 0))
        self.assertEqual(self.texts("#hover"), ["1,0 · cost 2.5 · expanded, g 2.5, h 2"])
        self.press(Keys.HOME)
        self.assertEqual(self.texts("#hover"), ["1,0 · cost 2.5"])
        self.press(Keys.RIGHT)
        self.assertEqual(self.texts("#hover"), ["1,0 · cost 2.5 · open, g 2.5, h 2"])
        self.point_at((0, 1))
        self.assertEqual(self.texts("#hover"), ["0,1 · wall"])
        self.click("h1")
        self.assertEqual(self.texts("#hover"), NO_CELL)

    def test_two_clicks_or_the_keys_give_a_command_and_names_stay_text(self):
        name, label = "-it's $a <img src=x>&amp;{map}.csv", "</script><!--<b>{data}"
        self.write(name, RING.read_text())
        self.gridpath("solve", *CORNERS, "--moves", "4", "-a", f"astar:name={label}",
                      "--draw", "map.html", "--", name)
        self.open("map.html", (5, 5))
        self.assertEqual(self.texts("h1, figcaption b, img"), [name, label])
        self.drag((4, 0))
        self.press("jjjjkkk" + Keys.ENTER)
        result = self.run_shown_command()
        self.assertEqual([result["start"], result["goal"], result["rules"]["moves"]],
                         [[4, 0], [0, 3], 4])
        self.assertEqual([self.colour_at((0, 0)), self.colour_at((4, 4))],
                         [self.colour("start"), self.colour("goal")])

    def test_the_command_keeps_other_units_and_a_map_from_stdin(self):
        self.gridpath("solve", "-", "--map-format", "csv", *CORNERS, "--occupied", "2,0",
                      "--draw", "piped.html", stdin=RING.read_text())
        self.open("piped.html", (5, 5))
        self.assertEqual(self.colour_at((2, 0)), self.colour("door"))
        self.drag((1, 0))
        self.drag((3, 0))
        self.download("stdin.csv")
        self.assertEqual(self.run_shown_command()["cost"], 14)
        self.assertEqual(self.json("solve", "stdin.csv", "--from", "1,0", "--to", "3,0")["cost"], 2)

    def test_a_replay_shows_units_their_plans_and_doors(self):
        run = self.json("simulate", SCENARIOS / "doors.json", "--draw", "doors.html")
        self.open("doors.html", (19, 13))
        self.assertEqual(self.texts("figcaption span"), [f"tick {run['ticks']}, 1 arrived"])
        self.press(Keys.HOME)
        self.point_at((9, 11))
        self.assertEqual(self.texts("#hover"), ["9,11 · cost 1 · open door · walker at tick 14"])
        self.press(Keys.RIGHT * 6)
        self.assertEqual(self.texts("#hover"), ["9,11 · cost 1 · closed door"])

    def test_a_page_says_why_there_is_no_path_and_tells_a_margin_from_a_wall(self):
        self.write("gap.csv", "0,0,0,1,0,0,0\n0,0,0,0,0,0,0\n0,0,0,1,0,0,0\n")
        result = self.json("solve", "gap.csv", "--from", "0,1", "--to", "6,1", "--radius", "1",
                           "--draw", "gap.html", code=1)
        self.open("gap.html", (7, 3))
        self.assertIn("--radius", result["reason"])
        self.assertEqual(self.texts("figure .notice"), [result["reason"]])
        self.assertEqual([self.colour_at((3, 0)), self.colour_at((3, 1))],
                         [self.colour("wall"), self.colour("margin")])
        self.assertIn("too near a wall", self.texts("#legend li"))
        self.point_at((3, 1))
        self.assertEqual(self.texts("#hover"), ["3,1 · too near a wall"])

    def test_a_replay_tells_the_states_of_each_tick_and_keeps_names_apart(self):
        self.write("plain.csv", ("0," * 79 + "0\n") * 39 + "0," * 79 + "1\n")
        units = [{"name": f"messenger {x}", "at": [30 + x, 20], "goal": [30 + x, 21 + x]}
                 for x in range(8)]
        self.write("world.json", json.dumps({"schema": 1, "map": "plain.csv", "radius": 1,
                                             "units": units}))
        self.gridpath("simulate", "world.json", "--draw", "world.html")
        self.open("world.html", (80, 40))
        self.assertEqual(self.colour_at((78, 39)), self.colour("margin"))
        self.run_in_page(NOTE_TAGS)
        self.press(Keys.HOME)
        tags = json.loads(self.read("return document.body.dataset.tags"))
        self.assertEqual(len(tags), 8)
        for a, b in itertools.combinations(tags.values(), 2):
            self.assertTrue(a[1] < b[0] or b[1] < a[0] or a[3] < b[2] or b[3] < a[2], tags)
        self.press(Keys.RIGHT * 2)
        self.assertEqual(self.texts("figcaption span"), ["tick 2, 2 arrived, 6 under way"])
        self.assertEqual(self.texts("#units span"),
                         ["arrived at tick 1", "arrived at tick 2", *["under way"] * 6])

    def test_one_unit_of_a_hundred_is_found_and_followed(self):
        self.open_hundred_units()
        outcomes = self.texts("#units span")
        self.assertEqual(outcomes[:99], ["arrived at tick 30"] * 99)
        self.assertRegex(outcomes[99], r"^stuck: \w")
        bright = self.colour_at((30, 80))
        self.drag((30, 7))
        self.assertEqual(self.texts("#units [aria-pressed=true] b"), ["<u7>"])
        self.assertNotEqual(self.colour_at((30, 80)), bright)
        self.press(Keys.HOME)
        self.assertEqual(self.colour_at((30, 7)), self.colour("goal"))
        self.assertEqual(self.texts("figcaption span"), ["tick 0; <u7>: seeking a route"])
        self.press(Keys.RIGHT)
        self.assertEqual(self.texts("figcaption span"), ["tick 1; <u7>: under way"])
        self.press("n" + "+" * 8)
        for key, column in [(Keys.HOME, 0), (Keys.END, 30)]:
            self.press(key)
            self.point_at((19.5, 50))
            x, y = map(int, self.texts("#hover")[0].split()[0].split(","))
            self.assertLess(abs(x - column) + abs(y - 8), 6)


class Phone(Pages):
    def test_a_race_fits_and_fingers_pan_and_pinch(self):
        self.open_race()
        self.assert_fits_the_window()
        self.drag((1, 2))
        self.assertEqual(self.texts("#hover"), ["1,2 · wall"])
        self.drag((1, 2), (2, 2))
        self.assertEqual(self.colour_at((2, 2)), self.colour("wall"))
        self.click("#fit")
        self.pinch([(1.5, 2), (0, 2)], [(2.5, 2), (4, 2)])
        self.assertEqual({self.colour_at(cell) for cell in [(1.3, 1.3), (2.7, 2.7)]},
                         {self.colour("floor")})

    def test_a_unit_is_picked_from_the_list(self):
        self.open_hundred_units()
        self.assert_fits_the_window()
        self.click("#unit-filter")
        self.press("stuck")
        self.assertEqual(self.texts("#units b"), ["<u100>"])
        self.click("#units button", 99)
        self.assertEqual(self.texts("#units [aria-pressed=true] b"), ["<u100>"])


globals().update(in_each_browser(Desktop, DESKTOP) | in_each_browser(Phone, PHONE))
