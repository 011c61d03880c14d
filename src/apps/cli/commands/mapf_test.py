"""Tests the multi-agent benchmark: mapf, validate and generate agents."""

import csv
import io
import json

from testing.harness import ROOT, CommandTest, json_lines, of_type

CROWD = "crowd.scen"
SWAP = "version 1\n0 m.csv 3 2 0 0 2 0 2\n0 m.csv 3 2 2 0 0 0 2\n"
RIGHT = "0:(0,0),(2,0),\n1:(1,0),(2,1),\n2:(2,0),(1,1),\n3:(2,0),(0,1),\n4:(2,0),(0,0),\n"


class Mapf(CommandTest):
    def setUp(self):
        super().setUp()
        self.gridpath("generate", "agents", ROOT / "maps" / "town.map", "--count", 200, "-o", CROWD)

    def instances(self, *words, **options):
        return of_type(json_lines(self.gridpath(
            "mapf", CROWD, *words, "--format", "jsonl", **options).stdout), "instance")

    def test_each_count_and_planner_gets_a_checked_record(self):
        records = self.instances("--agents", "2:6:2,3", "--planner", "reserve,repair")
        self.assertEqual([(record["planner"], record["agents"]) for record in records],
                         [(name, count) for name in ["reserve", "repair"]
                          for count in [2, 3, 4, 6]])
        run = self.json("simulate", CROWD, "--agents", 6)
        self.assertEqual([records[3][key] for key in ["sum_of_costs", "makespan", "verdict"]],
                         [run["sum_of_costs"], run["ticks"], "ok"])
        self.assertLessEqual(run["first_solution_ns"], run["time_ns"])

    def test_a_crowd_that_jams_is_not_solved_and_not_wrong(self):
        self.write("m.csv", "0,0,0\n1,1,1\n")
        record, = self.json("mapf", self.write("s.scen", SWAP), "--agents", 2)["instances"]
        self.assertEqual([record[key] for key in ["solved", "sum_of_costs", "verdict"]],
                         [False, None, "ok"])
        self.assertIn("it is proved", record["reason"])

    def test_a_time_limit_ends_any_planner(self):
        self.gridpath("generate", "agents", ROOT / "maps" / "rooms.map", "--count", 500,
                      "-o", CROWD)
        for words in [[], ["--moves", 8], ["--planner", "repair"]]:
            run = self.json("simulate", CROWD, "--agents", 500, "--time-limit", 0.001, *words,
                            code=1)
            self.assertIsNone(run["fault"])
            self.assertIn("time limit", " ".join(unit["reason"] or "" for unit in run["units"]))

    def test_shards_and_a_resumed_run_add_up_to_the_whole(self):
        words = ["--agents", "1:5:1"]
        parts = [record["agents"] for shard in ["1/2", "2/2"]
                 for record in self.instances(*words, "--shard", shard)]
        self.assertEqual(sorted(parts), [1, 2, 3, 4, 5])
        self.gridpath("mapf", CROWD, *words, "-o", "r.jsonl")
        lines = (self.folder / "r.jsonl").read_text().splitlines(keepends=True)
        self.write("r.jsonl", "".join(lines[:3]) + lines[3][:30])
        self.assert_refused(["mapf", CROWD, *words, "-o", "r.jsonl", "--resume", "--seed", 9],
                            "cannot resume")
        self.gridpath("mapf", CROWD, *words, "-o", "r.jsonl", "--resume")
        records = json_lines((self.folder / "r.jsonl").read_text())
        self.assertEqual(([record["agents"] for record in of_type(records, "instance")],
                          records[-1]["ok"]), ([1, 2, 3, 4, 5], 5))

    def test_report_and_compare_read_every_format(self):
        for name in ["r.jsonl", "r.json", "r.csv"]:
            self.gridpath("mapf", CROWD, "--agents", "5,10", "-o", name)
            rows = list(csv.DictReader(io.StringIO(
                self.gridpath("report", name, "--format", "csv").stdout)))
            self.assertEqual([(row["agents"], row["solved"]) for row in rows],
                             [("5", "1"), ("10", "1")])
            self.gridpath("compare", "r.jsonl", name, "--exact")
        records = json_lines((self.folder / "r.jsonl").read_text())
        for change, finding in [({"sum_of_costs": 10_000}, "1 instance dearer"),
                                ({"solved": False}, "no longer solved"),
                                ({"agents": 6}, "missing")]:
            self.write("worse.jsonl", "\n".join(
                map(json.dumps, [records[0], records[1] | change, *records[2:]])))
            self.assertIn(finding,
                          self.gridpath("compare", "r.jsonl", "worse.jsonl", code=1).stdout)

    def test_bad_input_is_refused_before_any_run(self):
        for words, cause in [(["--agents", "5:1:1"], "50:1000:50"), (["--agents", "0"], "100,200"),
                             (["--agents", 9999], "only 200 rows"),
                             (["--agents", 2, "--planner", "reserve,magic"], "unknown planner")]:
            self.assert_refused(["mapf", CROWD, *words], cause)


class Validate(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.csv", "0,0,0\n0,0,0\n")
        self.words = ["validate", self.write("s.scen", SWAP), "--agents", 2, "--solution", "-"]

    def test_a_solution_is_read_as_solvers_write_it(self):
        for text in [RIGHT, "agents=2\nstarts=(0,0),(2,0),\nsolution=\n" + RIGHT,
                     "\ufeff" + RIGHT.replace(",\n", "\r\n").replace(",", ", "),
                     RIGHT + "5:(2,0),(0,0),\n\n"]:
            result = self.json(*self.words, stdin=text)
            self.assertEqual([result[key] for key in ["sum_of_costs", "lower_bound", "makespan"]],
                             [6, 4, 4])

    def test_each_broken_rule_is_named(self):
        for old, new, reason in [("(1,0),(2,1)", "(1,0),(1,0)", "share 1,0"),
                                 ("(2,1),\n2:(2,0),(1,1)", "(2,0),\n2:(2,0),(1,0)", "swaps"),
                                 ("(1,0),(2,1)", "(1,1),(2,1)", "may not step"),
                                 ("4:(2,0),(0,0),\n", "", "has not arrived"),
                                 ("0:(0,0)", "0:(1,0)", "begins at 1,0, and not at its start 0,0"),
                                 ("(2,1)", "(2,9)", "may not step")]:
            result = self.json(*self.words, stdin=RIGHT.replace(old, new), code=1)
            self.assertRegex(result["reason"], reason)

    def test_a_bad_line_is_an_error(self):
        for text, cause in [("", "no ticks"), ("1:(0,0),(2,0)", "expected '0:"),
                            ("0:(0,0)", "--agents is 2"), ("0:(0,0),(2,x)", "stdin:1")]:
            self.assert_refused(self.words, cause, stdin=text)


class GenerateAgents(CommandTest):
    def test_starts_differ_and_so_do_goals_even_on_a_full_map(self):
        words = ["generate", "agents", self.write("m.csv", "0,0,0,1,0\n0,0,0,1,0\n"), "--count"]
        rows = [line.split("\t") for line in self.gridpath(*words, 6).stdout.splitlines()[1:]]
        room = {(str(x), str(y)) for x in range(3) for y in range(2)}
        self.assertEqual([{tuple(row[at:at + 2]) for row in rows} for at in [4, 6]], [room, room])
        self.assert_refused([*words, 7], "room for 6 agents")
