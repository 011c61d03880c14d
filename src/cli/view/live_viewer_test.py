"""The page of `gridpath view`, against a server that each test starts."""

import json

from selenium.webdriver.common.keys import Keys

from testing.browser import DESKTOP, DOWN, PHONE, UP, in_each_browser, move

YARD = "0,0,0,0,0,0,0\n" * 5


class Live:
    def view(self, *words):
        """An empty yard, with the ends six cells apart in its middle row."""
        self.write("yard.csv", YARD)
        self.serve("yard.csv", "--from", "0,2", "--to", "6,2", "--moves", "4", *words)

    def serve(self, *words):
        self.server = self.start("view", "--no-open", *words)
        self.open(self.server.stdout.readline().strip(), (7, 5))

    def costs(self):
        self.settle()
        return [text.split(",")[0] for text in self.texts("figcaption span")]

    def type_into(self, selector, text):
        self.click(selector)
        self.press("a", holding=Keys.CONTROL)
        self.press(text + Keys.ENTER)


class Desktop(Live):
    def test_the_path_follows_a_drag_before_it_ends(self):
        self.view()
        self.assertEqual(self.costs(), ["cost 6"])
        goal, corner = self.pixels((6, 2), (0, 4))
        self.act(move(goal), DOWN, move(corner))
        self.assertEqual(self.costs(), ["cost 2"])
        self.assertEqual([self.colour_at(cell) for cell in [(0, 3), (0, 4), (3, 2)]],
                         [self.colour(name) for name in ["path", "goal", "floor"]])
        self.act(UP)
        self.drag((0, 2), (5, 4))
        self.assertEqual(self.costs(), ["cost 5"])
        self.press(Keys.HOME + Keys.RIGHT)
        self.assertRegex(self.texts("figcaption span")[0], r"^1 expanded, \d+ generated")

    def test_painting_undoing_and_the_command_for_the_download(self):
        self.view()
        self.click("#tool-wall")
        self.drag((3, 0), (3, 3))
        self.assertEqual([self.costs(), self.colour_at((3, 1))], [["cost 10"], self.colour("wall")])
        self.click("#tool-terrain")
        self.drag((3, 4))
        self.assertEqual(self.costs(), ["cost 14"])
        self.assertIn("cost 1 to 5", self.texts("#legend li"))
        first_name = self.texts("#command")[0].split()[2]
        self.download(first_name)
        self.settle()
        self.assertNotIn("Download", "".join(self.texts("#command-note")))
        result = json.loads(self.shell(self.texts("#command")[0] + " --format json"))
        self.assertEqual(result["cost"], 14)
        self.press("zz")
        self.assertEqual(self.costs(), ["cost 6"])
        self.assertEqual(self.texts("#command"),
                         ["gridpath solve yard.csv --moves=4 -a auto --from 0,2 --to 6,2"])
        self.click("#redo")
        self.assertEqual(self.costs(), ["cost 10"])
        self.assertNotEqual(self.texts("#command")[0].split()[2], first_name)
        self.assertEqual((self.folder / "yard.csv").read_text(), YARD)

    def test_the_keys_alone_move_the_ends_paint_and_copy(self):
        self.view()
        self.press("j", holding=Keys.SHIFT)
        self.press("llll" + Keys.ENTER)
        self.assertEqual(self.costs(), ["cost 4"])
        self.press("2jjii" + Keys.ENTER + "kkkk")
        self.press(Keys.ENTER, holding=Keys.SHIFT)
        self.assertEqual(self.costs(), ["no path"])
        self.assertIn("region", self.texts("figure .notice")[0])
        self.press("c")
        self.click("#chosen")
        self.press("av", holding=Keys.CONTROL)
        self.assertEqual([self.read("return document.querySelector('#chosen').value")],
                         self.texts("#command"))

    def test_algorithms_rules_and_the_field(self):
        self.view("-a", "astar")
        self.click("[name=theta]")
        self.click("#field")
        self.assertEqual(self.costs(), ["cost 6", "cannot run", "cost 6"])
        self.assertIn("--moves 4", self.texts("figure .notice")[0])
        self.assertNotIn("theta", self.texts("#command")[0])
        self.point_at((5, 0), panel=2)
        self.assertEqual(self.texts("#hover"), ["5,0 · cost 1 · 3 to the goal"])
        self.browser.run("document.querySelector('[name=moves]').focus()")
        self.press("8")
        self.assertEqual(self.costs(), ["cost 6"] * 3)
        self.assertEqual(self.texts("#hover"), ["5,0 · cost 1 · 2.414 to the goal"])
        self.assertEqual(self.shell(self.texts("#command")[0]).count("found"), 2)
        self.type_into("[name=radius]", "<b>")
        self.assertEqual(self.costs(), [])
        self.assertRegex(self.texts("#problem")[0], "^radius: expected a number .*<b>")

    def test_a_slow_preparation_shows_progress_and_is_cancelled(self):
        self.gridpath("generate", "map", "--kind", "terrain", "--width", 128, "--height", 128,
                      "-o", "hills.csv")
        self.serve("hills.csv", "-a", "astar")
        self.click("[name=cpd]")
        self.wait_until(lambda: self.texts("#doing") == ["Preparing cpd"])
        self.click("#cancel")
        self.settle()
        self.assertEqual(self.texts("figcaption b, #progress"), ["astar"])
        self.server.kill()
        self.server.wait()
        self.click("#field")
        self.settle()
        self.assertIn("does not answer", self.texts("#problem")[0])


class Phone(Live):
    def test_it_fits_and_a_finger_drags_and_paints_but_a_pinch_does_not(self):
        self.view("-a", "astar,jps")
        self.assert_fits_the_window()
        self.drag((6, 2), (4, 2))
        self.assertEqual(self.costs(), ["cost 4"] * 2)
        self.click("#tool-wall")
        self.drag((2, 1), (2, 3))
        self.assertEqual(self.costs(), ["cost 8"] * 2)
        before = self.picture()
        self.pinch([(2, 0), (0, 0)], [(2, 4), (5, 4)])
        self.assertEqual(self.costs(), ["cost 8"] * 2)
        self.assertNotEqual(self.picture(), before)
        self.click("#undo")
        self.assertEqual(self.costs(), ["cost 4"] * 2)


globals().update(in_each_browser(Desktop, DESKTOP) | in_each_browser(Phone, PHONE))
