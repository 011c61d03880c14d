"""What a release wrote must open in every later one. Add to the folder; never change it."""

import shutil

from testing.harness import BUILD, ROOT, CommandTest, of_type


class Format1(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "src" / "testing" / "format1", self.folder, dirs_exist_ok=True)

    def test_its_indexes_load_and_give_right_answers(self):
        records = self.records("yard.scen", "-a", "jps-plus,hub,cpd", "--cache", "indexes")
        self.assertEqual([prepare["cached"] for prepare in of_type(records, "prepare")], [True] * 3)
        self.assertEqual(records[-1]["ok"], 60)

    def test_its_results_are_read_whole(self):
        for name in ["results.jsonl", "results.json", "results.csv"]:
            report = self.json("report", name)
            self.assertEqual([(row["algorithm"], row["solved"]) for row in report["rows"]],
                             [("astar", 5), ("hub", 5)])
            self.assertEqual(report["warnings"], [])
            self.gridpath("compare", "--exact", "results.jsonl", name)

    def test_its_world_plays(self):
        units = self.json("simulate", "world.json")["units"]
        self.assertEqual([unit["status"] for unit in units], ["arrived", "caught", "idle"])

    def test_its_plugin_runs(self):
        plugin = f"plugin:file={BUILD}/plugins/release1.so"
        records = self.records("yard.scen", "--moves", "4", "-a", plugin)
        self.assertEqual(records[-1]["ok"], 20)
