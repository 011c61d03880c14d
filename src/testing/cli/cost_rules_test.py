import json

from testing.harness import BUILD, CommandTest, of_type

ALONG = ["solve", "row.csv", "--from", "0,0", "--to", "2,0"]


class CostRules(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("row.csv", "# gridpath: cells=costs\n2,4,8,1\n1,1,1,16\n")
        self.write("row.scen", "version 1\n0 row.csv 4 2 0 0 2 0 10.41421356\n")

    def test_every_algorithm_that_takes_costs_takes_the_rules(self):
        names = [entry["name"] for entry in self.json("list")["algorithms"]
                 if entry["costs"] and entry["name"] != "plugin"]
        for words, cost in [([], 12), (["--step-cost", "mean"], 9), (["--unit-pays", "max"], 24),
                            (["--step-cost", "touched", "--unit-pays", "max"], 18)]:
            results = self.json(*ALONG, "--unit-size", "2", "--check", "-a", ",".join(names),
                                *words)["results"]
            self.assertEqual({result["cost"] for result in results}, {cost})

    def test_a_stored_index_serves_only_its_own_rules(self):
        def is_cached(*words):
            records = self.records("row.scen", "-a", "hub", "--cache", "cache", *words)
            return of_type(records, "prepare")[0]["cached"]

        rules = [[], ["--step-cost", "mean"], ["--step-cost", "touched"], ["--unit-pays", "max"]]
        self.assertEqual([is_cached(*words) for words in rules * 2], [False] * 4 + [True] * 4)

    def test_results_under_other_rules_are_told_apart(self):
        runs = [self.save(self.records("row.scen", "--step-cost", rule))
                for rule in ["enter", "mean"]]
        result = self.gridpath("report", *runs)
        self.assertIn("--step-cost mean", result.stdout + result.stderr)

    def test_a_world_file_may_set_them(self):
        units = [{"name": "cart", "at": [0, 0], "goal": [2, 0], "size": 2}]
        self.write("world.json", json.dumps(
            {"map": "row.csv", "step_cost": "mean", "unit_pays": "max", "units": units}))
        for planner in ["reserve", "repair", "dstar"]:
            run = self.json("simulate", "world.json", "--planner", planner)
            self.assertEqual((run["sum_of_costs"], run["lower_bound"]), (18, 18))

    def test_a_plugin_is_refused_a_rule_that_it_does_not_declare(self):
        liar = f"plugin:file={BUILD}/plugins/liar.so"
        self.assert_refused([*ALONG, "-a", liar, "--step-cost", "mean"], "--step-cost mean", "hub")
