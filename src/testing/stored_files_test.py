"""What a release wrote must open in every later one. Add to the folder; never change it."""

import shutil

from testing.harness import BUILD, ROOT, CommandTest, of_type


class Format1(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "src" / "testing" / "format1", self.folder, dirs_exist_ok=True)

    def test_its_indexes_are_rebuilt_in_place_with_a_note(self):
        words = ["bench", "yard.scen", "-a", "jps-plus,hub,cpd", "--cache", "indexes"]
        old = {file.name for file in (self.folder / "indexes").iterdir()}
        result = self.gridpath(*words)
        for name in old:
            self.assertRegex(result.stderr, f"{name}: .*earlier format.*rebuilt")
        new = {file.name for file in (self.folder / "indexes").iterdir()}
        self.assertEqual((len(new), new & old), (3, set()))
        records = self.records(*words[1:])
        self.assertEqual([prepare["cached"] for prepare in of_type(records, "prepare")], [True] * 3)
        self.assertEqual(records[-1]["ok"], 60)

    def test_the_indexes_of_another_map_are_left_alone(self):
        self.gridpath("solve", self.write("a.csv", "0,0\n"), "--from=0,0", "--to=1,0", "-a", "hub",
                      "--cache", "indexes")
        self.assertEqual(len(list((self.folder / "indexes").iterdir())), 4)

    def test_the_indexes_for_other_rules_or_parameters_are_left_alone(self):
        old = set((self.folder / "indexes").iterdir())
        for words in [["hub:memory=512"], ["hub", "--unit-size=2"], ["jps-plus", "--radius=0.6"]]:
            with self.subTest(words):
                result = self.gridpath("bench", "yard.scen", "--reference=compute",
                                       "--cache=indexes", "-a", *words)
                self.assertNotIn("earlier format", result.stderr)
                self.assertLess(old, set((self.folder / "indexes").iterdir()))

    def test_indexes_of_format_3_load_for_its_map(self):
        shutil.copytree(ROOT / "src" / "testing" / "format3", self.folder / "format3")
        records = self.records("yard.scen", "-a", "jps-plus,hub,cpd,overlay", "--cache", "format3")
        self.assertEqual([prepare["cached"] for prepare in of_type(records, "prepare")], [True] * 4)
        self.assertEqual(records[-1]["ok"], 80)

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
