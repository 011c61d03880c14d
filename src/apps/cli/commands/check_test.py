from testing.harness import SCENARIOS, TILED, CommandTest


class Check(CommandTest):
    def test_a_map_is_described_under_the_rules(self):
        self.write("a.csv", "2,0,1\n0,7,1\n")
        facts = self.json("check", "a.csv", "--cells", "costs")["files"][0]
        keys = ["width", "height", "free_cells", "regions", "largest_region", "costs", "cells"]
        self.assertEqual([facts[key] for key in keys], [3, 2, 4, 2, 3, [1, 7], "costs"])
        text = self.gridpath("check", "a.csv", "--cells", "costs", "--corners", "allow").stdout
        self.assertIn("regions  1\n", text)
        self.assertIn("4 of 6 cells", text)

    def test_faults_of_a_scenario(self):
        self.write("a.csv", "0,0,1,0\n")
        rows = ["1 0 1", "3 0 0", "1 0 2", "2 0 2", "3 0 3"]
        self.write("a.scen", "version 1\n" + "".join(f"0 a.csv 4 1 0 0 {row}\n" for row in rows))
        facts = self.json("check", "a.scen", code=1)["files"][0]
        self.assertEqual((facts["queries"], facts["without_cost"]), (5, 1))
        self.assertEqual({fault["line"]: fault["reason"] for fault in facts["faults"]}, {
            4: "the scenario lists cost 2, but the shortest is 1", 5: "the goal 2,0 is blocked",
            6: "the scenario lists cost 3, but there is no path"})
        self.assertIn("a.scen:5: the goal", self.gridpath("check", "a.scen", code=1).stdout)

    def test_the_bundled_scenarios_have_none(self):
        files = self.json("check", SCENARIOS / "caves.scen", SCENARIOS / "terrain.scen")["files"]
        self.assertEqual([(file["queries"], file["faults"]) for file in files], [(300, [])] * 2)

    def test_an_unreadable_file_does_not_stop_the_rest(self):
        result = self.gridpath("check", "lost.map", self.write("a.csv", "0\n"), code=2)
        self.assertIn("lost.map", result.stderr)
        self.assertIn("1x1", result.stdout)

    def test_a_replay_command_reads_the_map_the_same_way(self):
        self.write("a.scen", "version 1\n0 grouped.tmj 4 3 0 0 0 1 9\n")
        result = self.gridpath("bench", "a.scen", "--maps", TILED, "--layer", "walls",
                               "--threshold", "9", code=1)
        self.assertIn("--layer=walls --threshold=9", result.stderr)
