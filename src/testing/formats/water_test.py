import re

from testing.harness import CommandTest, of_type

MAP = "type octile\nheight 3\nwidth 5\nmap\n.....\nW.W.W\nWWW.@\n"
SOUND = ["0 0 4 0 4", "0 1 2 1 4", "2 2 2 2 0"]
FAULTY = {"0 1 2 1 2": "over water, the scenario lists cost 2, but the shortest is 4",
          "2 1 4 1 2": "over water, the scenario lists cost 2, but there is no path",
          "0 0 0 1 1": "the goal 0,1 is blocked", "4 2 4 1 1": "the start 4,2 is blocked"}


class Water(CommandTest):
    def scenario(self, rows):
        self.write("a.map", MAP)
        return self.write("a.scen", "version 1\n" + "".join(f"0 a.map 5 3 {row}\n" for row in rows))

    def test_check_tells_sound_rows_from_faulty_ones(self):
        self.assertIn("2 sound rows, the first on line 3",
                      self.gridpath("check", self.scenario(SOUND)).stdout)
        facts = self.json("check", self.scenario(SOUND + list(FAULTY)), code=1)["files"][0]
        self.assertEqual([row["line"] for row in facts["on_water"]], [3, 4])
        self.assertEqual([row["reason"] for row in facts["faults"]], list(FAULTY.values()))

    def test_so_does_bench(self):
        stderr = self.gridpath("bench", self.scenario(SOUND), "-a", "astar,bfs", "-q").stderr
        self.assertRegex(stderr, r"\Agridpath: warning: \S+a.scen:3: .*over water.*--legend.*\n\Z")
        queries = of_type(self.records(self.scenario(SOUND + list(FAULTY)), code=1), "query")
        self.assertEqual([query["verdict"] for query in queries],
                         ["ok"] * 3 + ["bad_reference"] * 4)

    def test_solve_names_the_legend_that_finds_the_path(self):
        words = ["solve", self.write("a.map", MAP), "--from", "0,1", "--to", "2,1"]
        legend = re.search(r"water.*--legend '(.*)'", self.gridpath(*words, code=1).stderr)[1]
        self.assertEqual(self.json(*words, "--legend", legend)["cost"], 4)
        self.assertEqual(self.gridpath(*words, "--legend", legend).stderr, "")

    def test_water_that_the_legend_frees_is_ordinary_ground(self):
        facts = self.json("check", self.scenario(SOUND), "--legend", "W=1", code=1)["files"][0]
        self.assertEqual(([row["line"] for row in facts["faults"]], facts["on_water"]), ([3], []))
