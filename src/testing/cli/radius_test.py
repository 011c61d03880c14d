"""Tests `--radius`, which leaves only the cells on which a disc fits."""

import shutil

from testing.harness import ROOT, CommandTest, of_type

# The gap in the middle column is three cells wide.
GAP = "0,0,0,1,0,0,0\n" + "0,0,0,0,0,0,0\n" * 3 + "0,0,0,1,0,0,0\n"
ENDS = ["--from=0,2", "--to=6,2"]


class Radius(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("gap.csv", GAP)

    def test_a_disc_passes_a_gap_only_if_it_is_no_wider(self):
        for algorithm in ["astar", "jps", "hub", "hpa", "anyangle"]:
            words = ["solve", "gap.csv", *ENDS, "-a", algorithm, "--check", "--radius"]
            self.assertEqual(self.json(*words, 1.5)["cost"], 6)
            result = self.json(*words, 1.51, code=1)
            self.assertEqual(result["status"], "no_path")
            self.assertIn("a smaller --radius", result["reason"])

    def test_a_radius_under_one_cell_is_named_as_the_cause(self):
        result = self.json("solve", "gap.csv", "--from=2,0", ENDS[1], "--radius=0.6", code=1)
        self.assertIn("too near a wall for a radius of 0.6", result["reason"])

    def test_an_index_that_measured_to_the_centres_of_walls_is_not_used(self):
        """The stored index has a path through the gap, which this radius must close."""
        shutil.copytree(ROOT / "src" / "testing" / "centre_radius", self.folder / "cache")
        self.write("gap.scen", "0 gap.csv 7 5 0 2 6 2 0\n")
        for is_cached in [False, True]:
            records = self.records("gap.scen", "-a", "jps-plus", "--radius=1.9", "--cache=cache")
            self.assertEqual(of_type(records, "prepare")[0]["cached"], is_cached)
            self.assertEqual(of_type(records, "query")[0]["status"], "no_path")
