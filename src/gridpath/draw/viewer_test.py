import json

from selenium.webdriver.common.keys import Keys

from testing.browser import BrowserTest
from testing.harness import RING, SCENARIOS

CORNERS = ["--from", "0,0", "--to", "4,4"]


class ViewerTest(BrowserTest):
    def open_race(self):
        race = self.json("solve", RING, *CORNERS, "-a", "bfs,astar,jps,hub", "--draw", "race.html")
        self.open("race.html")
        return race["results"]

    def test_panels_end_with_the_counts_of_the_result(self):
        results = self.open_race()
        self.assertEqual(self.texts("figcaption b"), ["bfs", "astar", "jps", "hub"])
        self.assertEqual(self.texts("figcaption span"),
                         [f"{result['expanded']} expanded, cost 8" for result in results])

    def test_each_control_changes_the_canvas(self):
        self.open_race()
        seen = [self.picture()]
        actions = [lambda: self.press(Keys.HOME), lambda: self.press(Keys.RIGHT),
                   self.find("#step").click, self.find("#scrub").click,
                   self.find("#back").click, self.find("#zoom-in").click,
                   lambda: self.press("d"), self.find("#theme").click, self.find("#fit").click,
                   lambda: self.point_at((2, 2), (5, 5)).click_and_hold().move_by_offset(40, 0)
                   .release().perform()]
        for number, act in enumerate(actions):
            act()
            self.assertNotIn(self.picture(), seen, f"action {number}")
            seen.append(self.picture())

    def test_playing_starts_over_and_stops_at_the_end(self):
        self.open_race()
        finished = self.picture()
        self.press(Keys.SPACE)
        self.assertEqual(self.texts("#play"), ["Pause"])
        self.assertNotEqual(self.picture(), finished)
        self.wait_until(lambda: self.texts("#play") == ["Play"])
        self.assertEqual(self.picture(), finished)

    def test_hovering_shows_a_cell_as_it_is_at_that_step(self):
        self.write("hill.csv", "1,2.5,1\n0,0,1\n")
        self.gridpath("solve", "hill.csv", "--cells", "costs", "--from", "0,0", "--to", "2,1",
                      "--moves", "4", "--draw", "hill.html")
        self.open("hill.html")
        self.point_at((1, 0), (3, 2)).perform()
        self.assertEqual(self.texts("#hover"), ["1,0 · cost 2.5 · expanded, g 2.5, h 2"])
        self.press(Keys.HOME)
        self.assertEqual(self.texts("#hover"), ["1,0 · cost 2.5"])
        self.press(Keys.RIGHT)
        self.assertEqual(self.texts("#hover"), ["1,0 · cost 2.5 · open, g 2.5, h 2"])
        self.point_at((0, 1), (3, 2)).perform()
        self.assertEqual(self.texts("#hover"), ["0,1 · wall"])

    def test_two_clicks_give_a_command_that_runs(self):
        name = "-it's $a {map}.csv"
        self.write(name, RING.read_text())
        self.gridpath("draw", "--moves", "4", "-o", "map.html", "--", name)
        self.open("map.html")
        for cell in [(4, 0), (0, 3)]:
            self.point_at(cell, (5, 5)).click().perform()
        result = json.loads(self.shell(self.texts("#command")[0] + " --format json"))
        self.assertEqual([result["start"], result["goal"], result["rules"]["moves"]],
                         [[4, 0], [0, 3], 4])

    def test_a_replay_shows_units_their_plans_and_doors(self):
        run = self.json("simulate", SCENARIOS / "doors.json", "--draw", "doors.html")
        self.open("doors.html")
        self.assertEqual(self.texts("figcaption span"), [f"tick {run['ticks']}, 1 arrived"])
        finished = self.picture()
        self.press(Keys.HOME)
        self.assertNotEqual(self.picture(), finished)
        self.point_at((9, 11), (19, 13)).perform()
        self.assertEqual(self.texts("#hover"), ["9,11 · cost 1 · open door · walker at tick 14"])
        self.press(*[Keys.RIGHT] * 6)
        self.assertEqual(self.texts("#hover"), ["9,11 · cost 1 · closed door"])

    def test_names_stay_text(self):
        name, label = "<img src=x onerror=alert(1)>&amp;.csv", "</script><!--<b>{data}"
        self.write(name, RING.read_text())
        self.gridpath("solve", name, *CORNERS, "-a", f"astar:name={label}", "--draw", "x.html")
        self.open("x.html")
        self.assertEqual(self.texts("h1, figcaption b, img"), [name, label])
