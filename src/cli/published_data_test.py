"""Runs on published benchmarks, which are not part of the project.

GRIDPATH_DATA names a folder that holds movingai/{maps,scenarios,flawed,mapf} and gppc-dynamic,
and anyangle/MAP.txt with the shortest length in the plane for each row of a map's scenario.
GRIDPATH_EVERY thins the rows out; 1 runs whole files.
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
        folder = "scenarios" if EVERY == "1" else "scenarios/dao"  # The largest take a while.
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
