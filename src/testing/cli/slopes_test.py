"""Tests heights and the rules for slopes, in the command and in the Python package."""

import heapq
import json
import math
import pickle
import sys

import numpy as np
import pandas
from PIL import Image

from testing.harness import BUILD, RING, ROOT, CommandTest, json_lines, of_type

sys.path.insert(0, str(BUILD / "python"))
import gridpath  # noqa: E402

RANDOM = np.random.default_rng(1)
COSTS = RANDOM.integers(1, 5, (7, 9)).astype(float)
HEIGHTS = RANDOM.uniform(-6, 6, COSTS.shape).round(2)
HEIGHTS[3, 4] = HEIGHTS[0, 8] = math.nan
SIZE = 30


def step_cost(one, other, walk="none", climb=(0, 0), max_slope=(math.inf, math.inf), unit=1):
    """Returns the cost of a step between cells (y, x). A cell's side counts as `unit` lengths."""
    length = math.dist(one, other)
    run, rise = length * SIZE, HEIGHTS[other] - HEIGHTS[one]
    slope = rise / run
    if not -max_slope[1] <= slope <= max_slope[0]:
        return math.inf
    climbing = max(rise * climb[0], -rise * climb[1])
    if walk == "tobler":
        return climbing + run * COSTS[other] / (6 * math.exp(-3.5 * abs(slope + 0.05)) / 3.6)
    if walk == "langmuir":
        for_rise = 6 if rise > 0 else -1.9998 if slope < -0.2125 else 1.9998
        return climbing + run * (0.72 + (COSTS[one] + COSTS[other]) / 2) + for_rise * rise
    return climbing + length * unit * COSTS[other]


def dijkstra(flow, **rules):
    """Returns each cell's cost to or from 1,1. Diagonals may cut corners."""
    costs, queue = np.full(COSTS.shape, math.inf), [(0, (1, 1))]
    while queue:
        cost, cell = heapq.heappop(queue)
        if cost < costs[cell]:
            costs[cell] = cost
            for other in np.ndindex(COSTS.shape):
                if 0 < math.dist(cell, other) < 2:
                    ends = (cell, other) if flow == "from" else (other, cell)
                    heapq.heappush(queue, (cost + step_cost(*ends, **rules), other))
    return costs


def flags_of(rules):
    return [f"--{name.replace('_', '-')}={','.join(map(str, np.ravel(value)))}"
            for name, value in rules.items()]


def raster(numbers, x=0):
    rows = [" ".join(map(str, row)) for row in np.nan_to_num(numbers, nan=-9999)]
    return (f"ncols 9\nnrows 7\nxllcorner {x}\nyllcorner 0\ncellsize {SIZE}\nNODATA_value -9999\n"
            + "\n".join(rows))


class Slopes(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("costs.asc", raster(COSTS))
        self.write("heights.asc", raster(HEIGHTS))
        self.words = ["costs.asc", "--elevation", "heights.asc", "--corners", "allow"]

    def assert_field(self, result, expected):
        np.testing.assert_allclose(np.nan_to_num(np.array(result["costs"], float), nan=math.inf),
                                   expected, rtol=1e-7)

    def test_each_formula_agrees_with_a_dijkstra_in_both_directions(self):
        for rules in [{"climb": (3, 0.5)}, {"walk": "tobler"}, {"walk": "langmuir"},
                      {"max_slope": (0.1, 0.2)},
                      {"walk": "tobler", "climb": (1, 2), "max_slope": (0.2, 0.15)}]:
            finder = gridpath.Pathfinder(COSTS, elevation=HEIGHTS, cell_size=SIZE, corners="allow",
                                         **rules)
            self.assertFalse(np.allclose(dijkstra("to", **rules), dijkstra("from", **rules)))
            for flow, keyword in [("to", "to"), ("from", "from_")]:
                with self.subTest(rules=rules, flow=flow):
                    expected = dijkstra(flow, **rules)
                    self.assert_field(self.json("field", *flags_of(rules), *self.words,
                                                f"--{flow}=1,1", "--check"), expected)
                    np.testing.assert_allclose(finder.field(**{keyword: (1, 1)}).costs, expected)

    def test_in_the_world_climbing_is_in_its_units_and_seconds_are_not_scaled(self):
        for rules in [{"climb": (10, 1)}, {"climb": (10, 1), "walk": "tobler"}]:
            words = [*self.words, *flags_of(rules), "--world"]
            expected = dijkstra("from", unit=SIZE, **rules)
            expected[expected > 300] = math.inf
            result = self.json("field", *words, "--from", "45,165", "--max-cost", 300)
            self.assert_field(result, expected)
            self.assertEqual((result["rules"]["climb"], result["max_cost"]), ([10, 1], 300))
            line = '{"ask": "field", "from": [45, 165], "max_cost": 300}'
            self.assert_field(self.json("solve", *words, "--queries", "-", stdin=line), expected)

    def test_every_format_gives_the_same_heights(self):
        frame = pandas.DataFrame(HEIGHTS)
        frame.to_csv(self.folder / "bare.csv", header=False, index=False)
        frame.to_csv(self.folder / "named.csv")
        frame.to_csv(self.folder / "words.tsv", sep="\t", header=False, index=False, na_rep="NA")
        frame.to_json(self.folder / "rows.json", orient="values")
        np.save(self.folder / "rows.npy", HEIGHTS)
        np.save(self.folder / "columns.npy", np.asfortranarray(HEIGHTS))
        expected = self.json("field", *self.words, "--to", "1,1", "--walk", "tobler")
        for name in ["bare.csv", "named.csv", "words.tsv", "rows.json", "rows.npy", "columns.npy"]:
            result = self.json("field", "costs.asc", "--elevation", name, "--corners", "allow",
                               "--to", "1,1", "--walk", "tobler")
            self.assertEqual(result | {"time_ns": 0}, expected | {"time_ns": 0}, name)
        for levels in [np.uint8([[0, 7, 255]]), np.uint16([[0, 300, 65535]])]:
            Image.fromarray(levels).save(self.folder / "grey.png")
            heights, place = gridpath.load_elevation(self.folder / "grey.png")
            self.assertEqual((heights.tolist(), place), (levels.tolist(), None))
        self.assertEqual(gridpath.load_elevation(self.folder / "heights.asc")[1].cell_size, SIZE)

    def test_without_a_map_the_ground_is_even(self):
        self.write("ramp.csv", "0,1,2\n0,1,2\n")
        words = ["solve", "--elevation", "ramp.csv", "--from", "0,0", "--to", "2,0"]
        result = self.json(*words, "--climb", "5,0", "--max-slope", 1)
        self.assertEqual((result["map"], result["cost"], result["rules"]["max_slope"]),
                         ("ramp.csv", 12, [1, 1]))
        self.assertEqual(self.json(*words, "--max-slope", 0.5, code=1)["status"], "no_path")
        self.assert_refused(["solve", *words[3:]], "MAP", "--elevation")

    def test_a_cell_without_a_height_stays_a_wall(self):
        lines = ['{"ask": "edit", "rect": [3, 3, 2, 1], "cost": 2}',
                 '{"ask": "edit", "rect": [3, 3, 1, 1], "cost": 2}', "0 0 4 3", "0 0 8 6"]
        answers = json_lines(self.gridpath("solve", *self.words, "--queries", "-", "--check",
                                           stdin="\n".join(lines), code=2).stdout)
        self.assertIn("4,3 has no height", answers[0]["error"])
        self.assertIn("changed", answers[1])
        self.assertEqual([answer["status"] for answer in answers[2:]], ["goal_blocked", "found"])
        self.assertEqual(self.json("check", *self.words)["files"][0]["free_cells"], COSTS.size - 2)

    def test_bad_input_is_refused(self):
        self.write("shifted.asc", raster(HEIGHTS, x=15))
        self.write("word.csv", "1,2\n3,high\n")
        Image.new("RGB", (9, 7), "red").save(self.folder / "red.png")
        for words, *causes in [
                (["costs.asc", "--climb", "0,0"], "--climb", "--elevation"),
                ([*self.words, "--cell-size", 1], "--cell-size is 1", "30"),
                ([*self.words, "--climb", "1"], "UP,DOWN"),
                ([*self.words, "-o", "heights.asc"], "heights.asc", "input"),
                ([RING, "--elevation", "heights.asc"], "9x7", "5x5"),
                (["costs.asc", "--elevation", "shifted.asc"], "line up"),
                (["--elevation", "word.csv"], "word.csv:2", "high"),
                (["--elevation", "red.png"], "red.png", "grey"),
                (["--elevation", ROOT / "maps" / "town.map"], "heights come from")]:
            self.assert_refused(["field", *words, "--to", "0,0"], *causes)

    def test_what_cannot_take_heights_says_so(self):
        self.assert_refused(["sight", RING, "--from", "0,0", "--to", "1,0", "--elevation",
                             "heights.asc"], "--elevation", "cannot take heights")

    def test_a_unit_of_a_world_pays_for_its_slopes(self):
        self.write("world.json", json.dumps({
            "map": "costs.asc", "walk": "tobler", "elevation": "heights.asc", "corners": "allow",
            "units": [{"name": "a", "at": [1, 1], "goal": [8, 6]}]}))
        self.assertAlmostEqual(self.json("simulate", "world.json")["sum_of_costs"],
                               dijkstra("from", walk="tobler")[6, 8], places=4)

    def test_queries_have_paths_and_results_tell_heights_apart(self):
        rules = [*self.words[1:], "--max-slope", "0.05,0.1"]
        self.gridpath("generate", "queries", "costs.asc", *rules, "--count", 30, "-o", "a.scen")
        self.gridpath("check", "a.scen", *rules)
        bench = ["bench", "a.scen", *rules, "-o", "old.jsonl"]
        self.gridpath(*bench)
        self.gridpath(*bench, "--resume")
        records = json_lines((self.folder / "old.jsonl").read_text())
        self.assertIn("--elevation=heights.asc", records[0]["solve_options"])
        self.assertEqual({query["status"] for query in of_type(records, "query")}, {"found"})
        self.write("heights.asc", raster(HEIGHTS + 1))
        self.assertIn("other heights", self.gridpath(*bench, "--resume", code=2).stderr)
        self.gridpath(*bench[:-1], "new.jsonl")
        self.assertIn("the rules differ", self.gridpath("report", "old.jsonl", "new.jsonl").stderr)
        self.assertIn("the rules changed", self.gridpath("compare", "old.jsonl", "new.jsonl",
                                                         code=1).stdout)

    def test_python_copies_the_heights(self):
        heights = np.ma.masked_equal([[0, 2, 5, -1]], -1)
        finder = gridpath.Pathfinder(np.ones((1, 4)), elevation=heights, climb=(1, 0), max_slope=3)
        heights[0, 1] = 99
        for copy in [finder, pickle.loads(pickle.dumps(finder))]:
            self.assertEqual(copy.matrix([(0, 0)], [(2, 0), (3, 0)]).tolist(), [[7, math.inf]])
        for keywords in [{"walk": "none"}, {"elevation": [1, 2]}, {"elevation": HEIGHTS.T}]:
            self.assertRaises(gridpath.Error, gridpath.Pathfinder, COSTS, **keywords)
