"""Runs on published benchmarks, which are not part of the project.

GRIDPATH_DATA names a folder that holds movingai/{maps,scenarios,flawed,mapf} and gppc-dynamic,
and anyangle/MAP.txt with the shortest length in the plane for each row of a map's scenario.
Its cases/files has small maps that are easy to misread.
GRIDPATH_EVERY=N runs every Nth row, so 1 runs whole files.
"""

import os
import unittest
from pathlib import Path

from testing.harness import CommandTest, of_type

DATA = Path(os.environ.get("GRIDPATH_DATA", "")) / "movingai"
EVERY = os.environ.get("GRIDPATH_EVERY", "50")


@unittest.skipUnless(os.environ.get("GRIDPATH_DATA"), "GRIDPATH_DATA is not set")
class PublishedData(CommandTest):
    def verdicts(self, folder, algorithms, *words, code=0):
        records = self.records(DATA / folder, "-a", algorithms, "--threads", "2", *words, code=code)
        return {query["verdict"] for query in of_type(records, "query")}

    def test_every_answer_on_the_real_maps_is_ok(self):
        self.assertEqual(self.verdicts("scenarios", "astar,dijkstra,jps", "--every", EVERY), {"ok"})

    def test_so_is_every_answer_from_an_index(self):
        # Only the full run takes every set, since the largest are slow.
        folder = "scenarios" if EVERY == "1" else "scenarios/dao"
        self.assertEqual(self.verdicts(folder, "jps-plus,hub"), {"ok"})

    def test_lengths_in_the_plane_are_those_of_published_solvers(self):
        files = sorted((DATA.parent / "anyangle").glob("*.txt"))
        self.assertTrue(files)
        for file in files if EVERY == "1" else [DATA.parent / "anyangle" / "den520d.txt"]:
            scenario, = (DATA / "scenarios").glob(f"*/{file.stem}.map.scen")
            lengths = file.read_text().split()
            for query in of_type(self.records(scenario, "-a", "anyangle,anyangle-hub",
                                              "--anchor", "corner"), "query"):
                self.assertAlmostEqual(query["cost"], float(lengths[query["id"]]), delta=1e-4)

    def test_multi_agent_scenarios_list_costs_for_eight_moves(self):
        self.assertEqual(self.verdicts("mapf", "jps"), {"ok"})

    def test_a_flawed_scenario_is_not_blamed_on_the_algorithm(self):
        self.assertEqual(self.verdicts("flawed", "astar,jps", "--every", "5", code=1),
                         {"ok", "bad_reference"})

    def test_its_rows_on_water_are_not_among_its_faults(self):
        facts = self.json("check", DATA / "flawed", code=1)["files"][0]
        self.assertEqual((len(facts["on_water"]), len(facts["faults"])), (8, 62))

    def test_every_answer_to_a_dynamic_scenario_is_ok(self):
        self.assertEqual(self.verdicts("../gppc-dynamic", "astar,dijkstra,bfs,greedy,jps,hpa",
                                       "--every", min(int(EVERY), 10)), {"ok"})

    def test_crowds_arrive_at_little_more_than_their_lower_bound(self):
        for name, agents, most in [("random-32-32-10", 200, 1.25), ("room-64-64-8", 200, 1.45),
                                   ("warehouse-10-20-10-2-1", 300, 1.15), ("den520d", 500, 1.05)]:
            run = self.json("simulate", DATA / "mapf" / f"{name}-random-1.scen", "--agents", agents)
            self.assertLessEqual(run["sum_of_costs"] / run["lower_bound"], most, name)


@unittest.skipUnless(os.environ.get("GRIDPATH_DATA"), "GRIDPATH_DATA is not set")
class FilesThatUsersBring(CommandTest):
    """Tests files that are easy to misread. Most cost 8 with their wall and 4 if it is missed."""

    def words(self, case):
        name, *options = case.split()
        ends = [] if "--from" in options else ["--moves", 4, "--from", "0,0", "--to", "4,0"]
        return ["solve", DATA.parent / "cases" / "files" / name, *options, *ends]

    def test_each_has_its_cost(self):
        for case, cost in {
                "fence.tmx --layer fences": 8, "sized-fence.tmx --layer fences": 8,
                "collision-shape.tmx --shapes": 8, "class-default.tmx --property solid": 8,
                "grown-tile-set.tmx --property solid": 4,
                "nan-cells.asc": 8, "null-cells.asc": 8, "grass.asc": 8,
                "unexplored.yaml": 8, "unexplored.yaml --unknown free": 4}.items():
            with self.subTest(case):
                self.assertEqual(self.json(*self.words(case))["cost"], cost)

    def test_some_have_no_path(self):
        for case in ["float-nodata.asc", "gap.csv --radius 1.9 --from 0,3 --to 6,3"]:
            with self.subTest(case):
                self.assertEqual(self.json(*self.words(case), code=1)["status"], "no_path")

    def test_rasters_have_wide_costs_and_true_lengths(self):
        self.assertAlmostEqual(self.json(*self.words("wide-costs.asc"))["cost"], 0.00016, 15)
        words = self.words("degrees.asc --world --from 10.005,60 --to 10.025,60")
        self.assertAlmostEqual(self.json(*words)["cost"], 1116, 0)

    def test_the_rest_are_refused_with_the_cause(self):
        self.assert_refused(self.words("collision-shape.tmx"), "--shapes")
