from testing.harness import CommandTest, of_type

DYNAMIC = "version 2 height 1 width 3 cost 1 octile patch p commands P 0 0 1 0 Q 0 0 0 2 0 -1"


class Scenarios(CommandTest):
    def test_a_dynamic_scenario_may_break_its_lines_anywhere(self):
        self.write("p", "type patch patches 1 patch 0 height 1 width 1 map @")
        for text in [DYNAMIC, DYNAMIC.replace(" ", "\n"), DYNAMIC.replace(" width", "\nwidth")]:
            queries = of_type(self.records(self.write("a.scen", text)), "query")
            self.assertEqual([(query["gx"], query["status"]) for query in queries],
                             [(2, "no_path")])
        self.write("p", "type patch patches 1 patch 0 height 1 width 1 costs 0")
        self.assertIn("no effect", self.gridpath("check", "a.scen", "--legend=T=1").stderr)

    def test_a_row_on_the_line_of_version_1_is_not_dropped(self):
        self.assert_refused(["check", self.write("a.scen", "version 1 0 a.csv 1 1 0 0 0 0 0\n")],
                            "a.scen:1", "line of its own")

    def test_a_map_of_another_size_is_not_scaled(self):
        self.write("a.scen", "version 1\n0 a.csv 4 2 0 0 1 0 1\n")
        self.assertNotIn("scaled", self.gridpath("check", "a.scen", code=2).stderr)
        self.write("a.csv", "0,0\n")
        self.assert_refused(["bench", "a.scen"], "4x2", "which is 2x1", "scaled")
