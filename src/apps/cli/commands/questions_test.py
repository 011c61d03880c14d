"""Tests field, matrix and sight, and paths with waypoints or several goals."""

import ast
import json
import struct
from xml.etree import ElementTree

from testing.harness import CAVES, RING, ROOT, CommandTest, json_lines, of_type


def read_npy(path):
    data = path.read_bytes()
    assert data[:8] == b"\x93NUMPY\1\0"
    end = 10 + int.from_bytes(data[8:10], "little")
    header = ast.literal_eval(data[10:end].decode())
    return header["shape"], [value for value, in struct.iter_unpack("<d", data[end:])]


class Fields(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("row.csv", "0,0,1\n")

    def test_each_format_has_the_same_field(self):
        words = ["field", "row.csv", "--to", "0,0"]
        field = self.json(*words, "--write", "costs,directions,nearest", "--repeat", 3, "--check")
        expected = {"width": 3, "height": 1, "to": [[0, 0]], "reached": 2, "costs": [[0, 1, None]],
                    "directions": [[None, "W", None]], "nearest": [[0, 0, None]]}
        self.assertEqual({key: field[key] for key in expected}, expected)
        self.assertNotIn("costs", self.json(*words, "--write", "none"))
        self.assertEqual(self.gridpath(*words, "--format", "csv").stdout, "0,1,\n")
        self.assertIn("costs\n0 1 -\n", self.gridpath(*words).stdout)
        inf = float("inf")
        for part, array in [("costs", ((1, 3), [0, 1, inf])), ("nearest", ((1, 3), [0, 0, inf])),
                            ("directions", ((1, 3, 2), [0, 0, -1, 0, inf, inf]))]:
            self.gridpath(*words, "--write", part, "-o", "f.npy")
            self.assertEqual(read_npy(self.folder / "f.npy"), array)

    def test_to_and_from_differ_on_terrain_and_a_range_includes_its_edge(self):
        words = ["field", self.write("c.csv", "5,0.1,0.2,3\n"), "--cells", "costs"]
        self.assertEqual(self.json(*words, "--to", "0,0")["costs"][0][:2], [0, 5])
        self.assertEqual(self.json(*words, "--from", "0,0", "--max-cost", 0.3)["reached"], 3)

    def test_points_are_read_as_people_save_them(self):
        for text in ["0 0\n1,0\n", "\ufeffX;Y\r\n0;0\r\n\r\n1;0\r\n;\r\n", '"x","y"\n"0","0"\n1\t0',
                     "# doors\n0.0e+00 0.0e+00\n1, 0 # back\n", "sep=;\ny;x\n0;0\n0;1",
                     ",POINT_X,POINT_Y\n7,0,0\n8,1,0\n", "row,column\n0,0\n0,1",
                     'name,Y,X,colour\n"door, #1",0,0,\nwell 2,0,1,red\n']:
            field = self.json("field", "row.csv", "--goals", self.write("p.txt", text))
            self.assertEqual(field["to"], [[0, 0], [1, 0]])

    def test_bad_input_names_its_cause(self):
        self.assert_refused(["field", "row.csv"], "--to")
        self.assert_refused(["field", "row.csv", "--to", "0,0", "--from", "1,0"], "either")
        self.assert_refused(["field", "row.csv", "--to", "3,0"], "3,0", "outside")
        self.assert_refused(["field", "row.csv", "--to", "0,0", "--write", "costs,nearest",
                             "--format", "csv"], "one table")
        for text, cause in [("0 0\n1 0 7\n", "p.txt:2: expected"), ("0.5 0", "p.txt:1: expected"),
                            ("0 0\n\n9 0", "p.txt:3: the point 9,0"), ("# none", "no points"),
                            ("V1,V2\n0,0", "tells x from y"), ("0,0\n#N/A,#N/A", "p.txt:2"),
                            ("#DIV/0!,0", "p.txt:1")]:
            self.write("p.txt", text)
            for words in [["field", "--goals"], ["matrix", "--points"],
                          ["solve", "--from", "0,0", "--goals"]]:
                self.assert_refused([*words, "p.txt", "row.csv"], cause)
        self.assertRegex(self.gridpath("field", "row.csv", "--to", "2,0", code=1).stderr,
                         "1 goal: 2,0 is a wall.*--cells costs")
        self.assertIn("1 point: 1,0 is too near", self.gridpath(
            "matrix", "row.csv", "--radius", 1, "--points", self.write("p.txt", "1 0")).stderr)
        self.assert_refused(["field", "row.csv", "--to", "0,0", "-o", "f.png"], "--draw")

    def test_where_turns_cost_the_tables_still_lead_along_a_cheapest_way(self):
        field = self.json("field", ROOT / "maps" / "town.map", "--to", "11,15", "--to", "30,1",
                          "--turn-cost", 5, "--write", "costs,directions,onward")
        ways = "N NE E SE S SW W NW".split()
        starts = [(x, y, cost) for y, row in enumerate(field["costs"])
                  for x, cost in enumerate(row) if cost]
        self.assertGreater(len(starts), 400)
        for x, y, cost in starts:
            way = field["directions"][y][x]
            while field["costs"][y][x] > 0:
                if not field["onward"][y][x] >> ways.index(way) & 1:
                    way, cost = field["directions"][y][x], cost - 5
                x, y = x + ("E" in way) - ("W" in way), y + ("S" in way) - ("N" in way)
                cost -= len(way) ** 0.5
            self.assertAlmostEqual(cost, 0)

    def test_a_picture_has_contours_arrows_and_a_legend(self):
        words = ["field", ROOT / "maps" / "terrain.csv", "--to", "40,40", "--draw"]
        self.gridpath(*words, "f.svg")
        parts = {element.get("class"): element for element in ElementTree.parse(
            self.folder / "f.svg").iter()}
        for name in ["contours", "arrows"]:
            self.assertGreater(parts[name].get("d").count("M"), 100)
        self.assertIn("cost to the nearest goal", "".join(parts["legend"].itertext()))
        self.gridpath(*words, "f.png")
        self.assertEqual((self.folder / "f.png").read_bytes()[1:4], b"PNG")
        self.assertIn("\n*9#\n",
                      self.gridpath("field", "row.csv", "--to", "0,0", "--draw", "-").stdout)

    def test_bench_times_and_checks_fields(self):
        records = self.records(CAVES, "-a", "field", "--every", 100)
        self.assertGreater(min(query["expanded"] for query in of_type(records, "query")), 50_000)


class Questions(CommandTest):
    def test_the_nearest_goal_is_named_and_blocked_ones_are_passed_over(self):
        self.write("row.csv", "0,0,0,0,1,0\n")
        words = ["solve", "row.csv", "--from", "2,0", "--check"]
        result = self.json(*words, "--to", "4,0", "--to", "0,0", "--to", "3,0")
        self.assertEqual([result[key] for key in ["goal", "cost", "resolved"]],
                         [[3, 0], 1, "sweep"])
        result = self.json(*words, "--to", "5,0", "--within", 2, "--via", "0,0")
        self.assertEqual([x for x, _ in result["path"]], [2, 1, 0, 1, 2, 3])
        self.assertIn("pass 4,0 is a wall", self.json(
            *words, "--to", "0,0", "--via", "4,0", code=1)["reason"])
        self.assert_refused([*words, "--to", "0,0", "--within", 1, "-a", "hub"],
                            "--within", "astar")

    def test_a_picture_shows_waypoints_other_goals_and_the_margins_of_walls(self):
        self.assertIn("S*G*G.G.x#x", self.gridpath(
            "solve", self.write("m.csv", "0,0,0,0,0,0,0,0,0,1,0\n"), "--from", "0,0",
            "--via", "2,0", "--to", "4,0", "--to", "6,0", "--radius", 1, "--draw", "-").stdout)

    def test_each_rule_has_the_cost_of_its_definition(self):
        self.write("m.csv", "0,0,0,0,0\n0,0,0,0,0\n0,0,1,0,0\n")
        for words, goal, cost in [(["--diagonal-cost", 1.25], "4,1", 4.25),
                                  (["--diagonal-cost", 2, "--turn-cost", 7], "4,1", 12),
                                  (["--radius", 1, "--moves", 4], "4,1", 5),
                                  (["--clearance", "2.5,10"], "2,0", 4 + 10 * (1 - 5**0.5 / 2.5))]:
            result = self.json("solve", "m.csv", "--from", "0,0", "--to", goal, "--check", *words)
            self.assertAlmostEqual(result["cost"], cost)
        ends = ["solve", "m.csv", "--from", "0,0", "--to", "2,1"]
        self.assertIn("too near a wall", self.json(*ends, "--radius", 1, code=1)["reason"])
        self.assert_refused([*ends, "--turn-cost", 1, "-a", "hub"], "--turn-cost", "astar")
        self.assert_refused([*ends, "--clearance", "3"], "D,C")

    def test_the_rules_are_part_of_results_and_of_an_index(self):
        rules = [[], ["--radius", 1], ["--clearance", "3,1"], ["--clearance", "3,2"],
                 ["--diagonal-cost", 1]]
        for number, words in enumerate(rules):
            self.gridpath("bench", ROOT / "scenarios" / "town.scen", "-a", "hub", "--every", 30,
                          "--cache", "c", "-o", f"{number}.jsonl", *words)
        self.assertEqual(len(list((self.folder / "c").glob("*.index"))), len(rules))
        self.assertIn("--clearance 3,2",
                      self.gridpath("compare", "2.jsonl", "3.jsonl", code=1).stdout)

    def test_a_world_takes_the_rules_that_its_planners_can_honour(self):
        self.write("m.csv", "0,0,0,0,0\n0,0,0,0,0\n0,0,1,0,0\n")
        world = {"map": "m.csv", "radius": 1, "clearance": [1.2, 1], "diagonal_cost": 1,
                 "units": [{"name": "a", "at": [0, 2], "goal": [4, 2]}]}
        for planner in ["reserve", "repair", "dstar"]:
            run = self.json("simulate", self.write("w.json", json.dumps(world)),
                            "--planner", planner)
            self.assertEqual((run["units"][0]["cost"], run["rules"]["radius"]), (8, 1))
        self.assert_refused(["simulate", "w.json", "--turn-cost", 1], "turn cost")
        self.write("w.json", json.dumps(world | {"events": [{"tick": 1, "close": [[0, 0]]}]}))
        self.assert_refused(["simulate", "w.json"], "radius")

    def test_a_matrix_has_a_row_for_each_point(self):
        words = ["matrix", self.write("c.csv", "1,2,4,0\n"), "--cells", "costs", "--points",
                 self.write("p.txt", "0 0\n2 0\n")]
        for algorithm in ["auto", "hub"]:
            self.assertEqual(self.json(*words, "-a", algorithm)["costs"], [[0, 6], [3, 0]])
        words += ["--targets", self.write("t.txt", "1 0\n3 0\n0 0\n")]
        self.assertEqual(self.gridpath(*words, "--format", "csv").stdout, "2,,0\n2,,3\n")
        self.gridpath(*words, "-o", "m.npy")
        self.assertEqual(read_npy(self.folder / "m.npy")[0], (2, 3))
        self.assert_refused(["matrix", RING, "--points", self.write("p.txt", "0 0\n" * 10_001)],
                            "pairs")

    def test_sight_names_the_first_wall(self):
        words = ["sight", self.write("m.csv", "0,0,1,1,0\n"), "--from", "4,0", "--to"]
        self.assertEqual(self.json(*words, "0,0", code=1)["wall"], [3, 0])
        self.assertTrue(self.json(*words, "4,0")["clear"])

    def test_the_pipe_takes_every_question(self):
        lines = [{"from": [0, 0], "to": [[4, 0], [3, 0]], "via": [1, 0]},
                 {"ask": "field", "to": [0, 0], "max_cost": 1},
                 {"ask": "matrix", "from": [[0, 0], [3, 0]]},
                 {"ask": "sight", "from": [0, 0], "to": [4, 0]},
                 {"ask": "field", "to": [9, 9]}, {"from": [0, 0], "too": [1, 0]}]
        text = "".join(json.dumps(line) + "\n" for line in lines) + "{\n0 0 4 0\n"
        path, field, matrix, sight, *bad, plain = json_lines(self.gridpath(
            "solve", self.write("m.csv", "0,0,0,0,0\n"), "--queries", "-", "--within", 1, "--check",
            stdin=text, code=2).stdout)
        self.assertEqual([path["cost"], field["reached"], matrix["costs"], sight["clear"],
                          plain["cost"]], [2, 2, [[0, 3], [3, 0]], True, 3])
        self.assertEqual([answer["line"] for answer in bad], [5, 6, 7])
