"""Tests the page of `gridpath view` against a server that each test starts."""

import json
import os

from selenium.webdriver.common.keys import Keys

from testing.browser import DESKTOP, DOWN, PHONE, UP, in_each_browser, move

YARD = "0,0,0,0,0,0,0\n" * 5


class Live:
    def view(self, *words):
        """Opens an empty map, with the ends six cells apart in its middle row."""
        self.write("yard.csv", YARD)
        self.serve("yard.csv", "--from", "0,2", "--to", "6,2", "--moves", "4", *words)

    def serve(self, *words):
        self.server = self.start("view", "--no-open", *words)
        self.open(self.server.stdout.readline().strip(), (7, 5))

    def costs(self):
        self.settle()
        return [text.split(",")[0] for text in self.texts("figcaption span")]

    def stop_server(self):
        self.server.kill()
        self.server.wait()

    def serve_hills(self):
        """Uses a map on which `cpd` takes far longer than a test."""
        self.gridpath("generate", "map", "--kind", "terrain", "--width", 200, "--height", 200,
                      "-o", "hills.csv")
        self.serve("hills.csv", "-a", "astar")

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
        self.drag((3, 0), (3, 4))
        self.assertEqual([self.costs(), self.colour_at((3, 1))], [["cost 14"], self.colour("wall")])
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

    def test_in_the_world_figures_are_in_its_units_and_a_download_keeps_its_place(self):
        self.write("yard.asc", "ncols 7\nnrows 5\nxllcorner -10\nyllcorner 20\ncellsize 0.5\n"
                   + "1 " * 35)
        self.serve("yard.asc", "--world", "--from=-9.75,21.25", "--to=-6.75,21.25", "--moves", "4",
                   "--radius", "0.35")
        self.assertEqual(self.costs(), ["cost 3"])
        self.click("#tool-wall")
        self.drag((3, 2))
        self.assertEqual(self.costs(), ["cost 5"])
        self.assertRegex(self.texts("#hover")[0], "^-8.25,21.25 ")
        command = self.texts("#command")[0]
        self.assertIn("--radius=0.35 --world", command)
        self.download(command.split()[2])
        self.assertEqual(json.loads(self.shell(command + " --format json"))["cost"], 5)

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

    def test_the_file_that_the_browser_is_given_leads_to_the_viewer(self):
        self.write("yard.csv", YARD)
        self.write("bin/xdg-open", "#!/bin/sh\n").chmod(0o755)
        self.start("view", "yard.csv", env=os.environ | {"PATH": str(self.folder / "bin"),
                                                         "TMPDIR": str(self.folder)})
        self.wait_until(lambda: any(file.read_text() for file in self.folder.glob("*.html")))
        self.browser.visit(next(self.folder.glob("*.html")).as_uri())
        self.wait_until(lambda: self.browser.title() == "yard.csv · gridpath")

    def test_goals_are_added_dragged_and_removed(self):
        self.view("--to", "0,4", "--radius", "1")
        self.click("#field")
        self.assertEqual(self.costs(), ["cost 2"] * 2)
        self.drag((0, 4), (3, 4))
        self.assertEqual(self.costs(), ["cost 5"] * 2)
        self.click("#tool-goals")
        self.drag((1, 2))
        self.assertEqual(self.costs(), ["cost 1"] * 2)
        for goal in [(1, 2), (3, 4), (6, 2)]:
            self.drag(goal)
        self.assertEqual(self.costs(), ["cost 6"] * 2)
        self.click("#tool-wall")
        self.drag((3, 0))
        self.settle()
        self.assertEqual([self.colour_at((3, 0)), self.colour_at((4, 0))],
                         [self.colour("wall"), self.colour("margin")])

    def test_edits_are_downloaded_exactly_after_the_server_has_stopped(self):
        self.write("mud.csv", "0.1,1,1,1,1,1,1234.56789012\n" + "1,1,1,1,1,1,0\n" * 4)
        self.write("yard.csv", YARD)
        for words, row in [(["mud.csv", "--cells", "costs"], "0.1,0,1,1,1,1,1234.56789012"),
                           (["yard.csv"], "0,1,0,0,0,0,0")]:
            self.serve(*words)
            self.click("#tool-wall")
            self.drag((1, 0))
            self.settle()
            name = self.texts("#command")[0].split()[2]
            self.stop_server()
            self.download(name)
            saved = (self.folder / name).read_text()
            self.assertIn(row, saved.splitlines())
            self.assertEqual(self.gridpath("convert", name, "-", "--format=csv").stdout, saved)

    def test_a_long_command_is_shown_whole_and_copied_without_the_clipboard_interface(self):
        self.view(*(word for x in range(7) for y in [0, 1, 3, 4] for word in ["--to", f"{x},{y}"]))
        self.click("#field")
        self.settle()
        self.assertTrue(self.is_on_screen("#command"))
        self.run_in_page("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
        self.click("#copy")
        self.click("#chosen")
        self.press("av", holding=Keys.CONTROL)
        self.assertEqual([self.read("return document.querySelector('#chosen').value")],
                         self.texts("#command"))

    def test_a_slow_preparation_shows_progress_and_is_cancelled(self):
        self.serve_hills()
        self.click("[name=cpd]")
        self.wait_until(lambda: self.texts("#doing") == ["Preparing cpd"])
        self.click("#cancel")
        self.settle()
        self.assertEqual(self.texts("figcaption b, #progress"), ["astar"])
        self.stop_server()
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

    def test_a_tap_only_reads_a_cell_even_if_it_slips_beside_the_goal(self):
        self.view()
        self.drag((3, 1))
        self.assertEqual([self.costs(), self.texts("#hover")[0][:3]], [["cost 6"], "3,1"])
        self.drag((5.52, 2), (5.42, 2))
        self.assertEqual(self.costs(), ["cost 6"])
        self.click("#tool-goals")
        self.drag((2, 2))
        self.assertEqual(self.costs(), ["cost 2"])

    def test_cancel_and_errors_are_on_screen_at_the_foot_of_the_settings(self):
        self.serve_hills()
        self.click("[name=cpd]")
        self.box("[name=anchor]")
        self.wait_until(lambda: self.texts("#doing") == ["Preparing cpd"])
        self.assertTrue(self.is_on_screen("#cancel"))
        self.click("#cancel")
        self.settle()
        self.type_into("#chosen", "astar:colour=red")
        self.settle()
        self.assertTrue(self.is_on_screen("#notes"))
        self.assertRegex(self.texts("#notes")[0], "^astar:colour=red: .*no parameter")
        self.type_into("[name=radius]", "wide")
        self.settle()
        self.assertTrue(self.is_on_screen("#problem"))


globals().update(in_each_browser(Desktop, DESKTOP) | in_each_browser(Phone, PHONE))
