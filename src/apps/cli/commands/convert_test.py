import json

from testing.harness import RING, CommandTest

TERRAIN = "# gridpath: cells=costs\n0.001,0,1\n10000,2.5,0.30000000000000004\n"


class Convert(CommandTest):
    def there_and_back(self, source, name):
        self.gridpath("convert", source, name)
        return self.gridpath("convert", name, "-", "--format", "csv").stdout

    def test_there_and_back(self):
        walls = self.write("walls.csv", "0,1,1\n0,0,1\n")
        for name in ["a.map", "a.csv", "a.tsv", "a.json", "a.png", "a.MAP.gz"]:
            self.assertEqual(self.there_and_back(walls, name), "0,1,1\n0,0,1\n")
        self.assertEqual((self.folder / "a.tsv").read_text(), "0\t1\t1\n0\t0\t1\n")
        self.assertEqual(json.loads((self.folder / "a.json").read_text()), [[0, 1, 1], [0, 0, 1]])
        for name in ["a.csv", "a.tsv", "a.json"]:
            self.assertEqual(self.there_and_back(self.write("hills.csv", TERRAIN), name), TERRAIN)

    def test_costs_are_dropped_only_on_request(self):
        self.write("hills.csv", TERRAIN)
        old = self.write("a.map", "old")
        for name in ["a.map", "a.png"]:
            self.assert_refused(["convert", "hills.csv", name], "--drop-costs")
        self.assertEqual(old.read_text(), "old")
        self.gridpath("convert", "hills.csv", "a.map", "--drop-costs")
        self.assertEqual(old.read_text(), "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")

    def test_refusals(self):
        self.assert_refused(["convert", RING, "a.txt"], "--format")
        self.assert_refused(["convert", RING, "a.tmj"], "cannot write .tmj")
        self.assert_refused(["convert", self.write("a.csv", "0\n"), "a.csv"], "is an input")
