from testing.harness import BUILD, CAVES, ROOT, SCENARIOS, CommandTest, of_type

PATCHES = """type patch
patches 2
patch 0 height 3 width 1 map @ T @
patch 1
height 1
width 1
map
.
"""
HEADER = "version 2\nheight 3\nwidth 5\ncost 2 other octile\npatch gate.patch\ncommands\n"
COMMANDS = """Q 0 0 0 4 0 9 4
P 0 0 2 0
Q 1 0 0 4 0 -1 -1
Q 1 0 0 2 0 -1 -1
Q 1 0 1 4 1 -1 -1
P 0 1 2 1
Q 2 0 0
  4 0 9 4.8284271
"""
UPDATING = "auto,astar,dijkstra,bfs,greedy,bidirectional,jps,hpa:cluster=4"
CHANGING = f"plugin:file={BUILD}/plugins/changing.so"
ON_TERRAIN = f"auto,astar,astar:landmarks=2,hpa:cluster=4,{CHANGING}"


class DynamicScenarios(CommandTest):
    def gate(self, commands=COMMANDS, patches=PATCHES):
        self.write("sub/gate.patch", patches)
        return self.write("sub/gate.scen", HEADER + commands)

    def queries(self, *words, **options):
        return of_type(self.records(*words, **options), "query")

    def test_patches_close_and_open_cells_in_every_pass(self):
        queries = self.queries(self.gate(), "-a", UPDATING, "--repeat", 3, "--threads", 2)
        self.assertEqual([query["status"] for query in queries],
                         ["found", "no_path", "goal_blocked", "no_path", "found"] * 8)
        self.assertEqual({query["verdict"] for query in queries}, {"ok"})

    def test_regions_are_numbered_again_after_a_wasted_search(self):
        queries = self.queries(self.gate(), "-a", "astar")
        self.assertEqual([query["expanded"] for query in queries[1:4]], [6, 0, 0])
        self.assertEqual([query["update_ns"] > 0 for query in queries],
                         [False, True, False, False, True])

    def test_rows_that_are_left_out_still_have_their_patches_laid(self):
        for words in [["--every", 4], ["--buckets", "2-2"]]:
            self.assertAlmostEqual(self.queries(self.gate(), *words)[-1]["cost"], 4.8284271)

    def test_update_time_is_apart_and_in_the_total(self):
        result = self.json("bench", self.gate(), "-o", "-")
        times, updates = ([query[key] for query in result["queries"]]
                          for key in ["time_ns", "update_ns"])
        for summary in [result["summary"][0], self.json("report", self.save([result]))["rows"][0]]:
            self.assertEqual(summary["update_ns"], sum(updates))
            self.assertEqual(summary["total_ns"], sum(times + updates))
        self.assertRegex(self.gridpath("bench", self.gate()).stdout, "update +total")

    def test_an_algorithm_that_cannot_update_is_refused_or_skipped(self):
        self.assert_refused(["bench", self.gate(), "-a", "hub"], "hub does not support", "jps")
        records = self.records(self.gate(), CAVES, "-a", "jps-plus", "--every", 100)
        self.assertEqual([skipped["scenario"] for skipped in of_type(records, "skipped")],
                         ["gate.scen"])

    def test_a_false_listing_is_found_by_bench_and_by_check(self):
        for commands in ["Q 0 0 0 4 0 9 -1\n", "P 0 0 2 0\nQ 0 0 0 4 0 9 4\n"]:
            result = self.gridpath("bench", self.gate(commands), code=1)
            self.assertRegex(result.stderr, r"bad_reference.*\n +gridpath bench \S+gate.scen")
            self.gridpath("check", self.gate(commands), code=1)
        self.gridpath("check", self.gate())

    def test_faults_are_refused_with_their_line(self):
        for commands, cause in [("P 0 2 0 0", "no patch 2"), ("P 0 0 2 1", "2,3 is outside"),
                                ("P 0 0 -1 0", "outside"), ("Q 0 0 0 5 0 1 1", "outside"),
                                ("Q 0 0 0 1 0 1", "ends before"), ("Q 0 0 0 1 0 1 -2", "'-2'"),
                                ("X", "P or Q")]:
            self.assert_refused(["bench", self.gate(commands + "\n")], "gate.scen:7", cause)
        for old, new, cause in [("T", "?", "gate.patch:3"), ("patches 2", "patches 3", "ends"),
                                ("patches 2", "patches 1", "more follows"),
                                ("map @ T @", "costs 1 -2 1", "'-2'"),
                                ("map @ T @", "cost 1 1 1", "'map' or 'costs'")]:
            self.assert_refused(["bench", self.gate(patches=PATCHES.replace(old, new))], cause)

    def test_a_generated_scenario_agrees_with_the_reference_search(self):
        self.gridpath("generate", "queries", ROOT / "maps" / "maze.map", "--count", 40,
                      "--patches", 25, "-o", "maze.scen")
        self.assertEqual((self.folder / "maze.scen").read_text().count("\nP "), 26)
        listed = self.queries("maze.scen", "-a", "jps")
        computed = self.queries("maze.scen", "-a", "hpa", "--reference", "compute")
        self.assertEqual([query["status"] for query in listed],
                         [query["status"] for query in computed])
        self.assertIn("no_path", [query["status"] for query in listed])

    def test_patches_before_the_first_query_are_prepared_and_are_no_update(self):
        scenario = self.gate("P 0 0 2 0\nQ 0 0 0 4 0 -1 -1\nP 0 1 2 0\nQ 0 0 0 4 0 4 4\n")
        queries = self.queries(scenario, "--repeat", 2)
        self.assertEqual([query["update_ns"] > 0 for query in queries], [False, True])

    def test_a_plugin_gets_each_patch_once_however_many_queries_there_are(self):
        scenario = self.gate("Q 0 0 0 4 0 4 4\nP 0 0 2 0\n" + "Q 0 0 0 4 0 -1 -1\n" * 4200)
        queries = self.queries(scenario, "-a", CHANGING)
        self.assertEqual([query["id"] for query in queries if query["update_ns"] > 0], [1])

    def test_a_plain_map_gains_costs_from_a_patch(self):
        patches = PATCHES.replace("map @ T @", "costs 5 0 2.5").replace("map\n.", "costs 0.5")
        scenario = self.gate("Q 0 0 0 4 0 0 4\nP 0 0 2 0\nQ 0 0 0 4 0 0 8\n"
                             "P 0 1 1 0\nQ 0 0 0 4 0 0 7.5\n", patches)
        queries = self.queries(scenario, "-a", ON_TERRAIN, "--repeat", 2)
        self.assertEqual([query["reference"] for query in queries], [4, 8, 7.5] * 5)
        self.gridpath("check", scenario)
        self.assert_refused(["bench", scenario, "-a", "theta"], "theta does not support", "astar")

    def test_a_legend_gives_costs_to_the_letters_of_patches(self):
        def last_cost(letters, legend):
            scenario = self.gate("Q 0 0 1 4 1 0 4\nP 0 0 2 0\nQ 0 0 1 4 1 0 -1\n",
                                 PATCHES.replace("@ T @", letters))
            return self.queries(scenario, "--legend", legend)[-1]["cost"]

        self.assertEqual(last_cost("@ T @", "T=3"), 6)
        self.assertEqual(last_cost("@ 7 @", "0-9=2"), 5)
        self.assertEqual(last_cost("A O A", "A=wall,*=4"), 7)
        self.assert_refused(["bench", "sub/gate.scen", "--legend", "A=2"], "G and O")

    def test_generated_terrain_has_walls_and_costs_that_go_up_and_down(self):
        self.gridpath("generate", "map", "--kind", "terrain", "--width", 60, "--height", 50,
                      "--scale", 12, "-o", "a.csv")
        self.gridpath("generate", "queries", "a.csv", "--count", 120, "--patches", 12,
                      "-o", "a.scen")
        commands = (self.folder / "a.scen").read_text().split("commands\n")[1].splitlines()
        self.assertEqual("".join(line[0] for line in commands), "P" + "QQQQQPQQQQQ" * 12)
        first, *patches = [text.split() for text in
                           (self.folder / "a.patch").read_text().split("\npatch ")[1:]]
        self.assertEqual({tuple(patch[1:6]) for patch in patches},
                         {("height", "8", "width", "8", "costs")})
        costs = [set(map(float, patch[6:])) - {0} for patch in [first, *patches]]
        self.assertEqual(costs[2::2], [{max(costs[0])}, {min(costs[0])}] * 3)
        self.assertEqual({bool(left) for left in costs[1::2]}, {False, True})
        queries = self.queries("a.scen", "-a", ON_TERRAIN, "--repeat", 2)
        self.assertEqual({(query["verdict"], query["reference_listed"]) for query in queries},
                         {("ok", False)})

    def test_squares_on_a_plain_map_are_only_walls(self):
        words = ["generate", "queries", ROOT / "maps" / "ring.csv", "--count", 5, "-o", "a.scen"]
        self.assert_refused([*words, "--patch-size", 2], "--patches")
        for size in [2, 9]:
            self.gridpath(*words, "--patch-size", size, "--patches", 7)
            self.assertNotIn("costs", (self.folder / "a.patch").read_text())
            self.assertEqual((self.folder / "a.scen").read_text().count("\nP "), 8)
            self.queries("a.scen", "--reference", "compute")

    def test_the_bundled_scenario_is_ok(self):
        self.assertEqual(len(self.queries(SCENARIOS / "barriers.scen", "-a", "jps,hpa")), 600)
