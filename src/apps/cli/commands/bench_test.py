import csv
import io
import json
import os
import pty
import shlex
import signal

from testing.harness import CAVES, RING, SCENARIOS, CommandTest, of_type

QUERY_FIELDS = ("scenario family map id bucket algorithm sx sy gx gy status cost reference verdict "
                "steps expanded generated time_ns path_hash reference_listed update_ns").split()
ENDLESS = ["bench", CAVES, "-a", "dijkstra", "--repeat", "5000", "--format", "jsonl"]


def without_times(records):
    return [record | {"time_ns": 0} for record in of_type(records, "query")]


class Bench(CommandTest):
    def ring_scenario(self, cost, name="ring.scen"):
        self.write("ring.csv", RING.read_text())
        return self.write(name, f"version 1\n0\tring.csv\t5\t5\t0\t0\t4\t4\t{cost}\n")

    def test_the_bundled_scenarios_are_all_ok(self):
        result = self.gridpath("bench", SCENARIOS, "-a", "astar,theta", "--every", "10")
        self.assertRegex(result.stdout, r"algorithm +solved +cost/shortest +worst +expanded +mean "
                                        r"+median +p99 +prepare +index +update +total\n"
                                        r"astar +210/210 +1.0000")
        self.assertIn("390 answers checked: 390 ok", result.stdout)
        self.assertIn("warning: skipping terrain.scen: theta does not support", result.stderr)

    def test_json_lines_run_from_run_to_end(self):
        records = self.records(CAVES, "--every", "100")
        self.assertEqual([record["type"] for record in records],
                         ["run", "prepare", "query", "query", "query", "end"])
        self.assertEqual(records[0]["schema"], 1)
        self.assertEqual(list(records[2])[1:], QUERY_FIELDS)
        self.assertEqual([record["id"] for record in records[2:5]], [0, 100, 200])
        self.assertEqual(records[2]["family"], "scenarios")
        self.assertEqual(records[-1]["ok"], 3)

    def test_the_extension_picks_the_format_and_all_formats_agree(self):
        for name in ["out.json", "out.csv"]:
            self.gridpath("bench", CAVES, "--every", "50", "-o", name)
        document = json.loads((self.folder / "out.json").read_text())
        rows = list(csv.DictReader(io.StringIO((self.folder / "out.csv").read_text())))
        self.assertLessEqual({"schema", "run", "prepares", "passes", "skipped", "summary"},
                             set(document))
        self.assertEqual(list(rows[0]), [*QUERY_FIELDS, "reason", "any_angle_reference"])
        self.assertEqual([float(row["cost"]) for row in rows],
                         [query["cost"] for query in document["queries"]])
        self.assertEqual(document["summary"][0]["solved"], 6)

    def test_buckets_select_rows(self):
        queries = of_type(self.records(CAVES, "--buckets", "12-14"), "query")
        self.assertEqual({query["bucket"] for query in queries}, {12, 13, 14})

    def test_algorithms_take_turns_pass_by_pass(self):
        records = self.records(CAVES, "--every", "100", "-a", "astar,jps", "--repeat", "2")
        self.assertEqual([record["algorithm"] for record in of_type(records, "pass")],
                         ["astar", "jps", "astar", "jps"])
        self.assertEqual(len(of_type(records, "query")), 6)

    def test_threads_and_the_form_of_path_change_only_the_times(self):
        expected = without_times(self.records(CAVES))
        self.assertEqual(without_times(self.records(CAVES, "--threads", "3")), expected)
        self.assertEqual(without_times(self.records(CAVES, "--path", "turns")), expected)

    def test_a_false_cost_is_a_bad_reference_with_a_command_that_replays_it(self):
        scenario = self.ring_scenario(7, name="it's here.scen")
        result = self.gridpath("bench", scenario, "-a", "astar:name=a b", code=1)
        self.assertIn("0 wrong, 1 bad_reference", result.stdout)
        self.assertIn("--reference compute", result.stderr)
        replay = shlex.split(result.stderr.splitlines()[1])
        self.assertEqual(self.json(*replay[1:])["cost"], 8)
        self.gridpath("bench", scenario, "--reference", "compute")

    def test_listed_costs_are_checked_on_terrain(self):
        self.write("mud.csv", "1,3,0.5\n")
        for cost, verdict in [(3.5, "ok"), (2, "bad_reference"), (4, "bad_reference")]:
            self.write("mud.scen", f"version 1\n0 mud.csv 3 1 0 0 2 0 {cost}\n")
            self.write("p.jsonl", '{"id":0,"path":[[0,0],[2,0]]}\n')
            for words in [["bench"], ["validate", "--paths", "p.jsonl"]]:
                result = self.json(*words, "mud.scen", "--cells", "costs", code=int(cost != 3.5))
                self.assertEqual(result["queries"][0]["verdict"], verdict)

    def test_a_listed_cost_may_be_for_the_map_with_or_without_its_legend(self):
        self.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n.S.\n")
        for cost, code in [(2, 0), (4, 0), (3, 1)]:
            self.write("a.scen", f"version 1\n0 a.map 3 1 0 0 2 0 {cost}\n")
            query, = of_type(self.records("a.scen", "--legend", "S=3", code=code), "query")
            self.assertEqual(query["reference"], 4)

    def test_a_limit_on_the_cost_allows_for_rounding(self):
        words = ["solve", self.write("a.csv", "0.1,0.1,0.1,0.1\n"), "--cells", "costs", "--from",
                 "0,0", "--to", "3,0", "--fail-above"]
        self.gridpath(*words, 0.3)
        self.assertIn("0.3 is above 0.29999", self.gridpath(*words, 0.29999, code=1).stderr)

    def test_other_rules_are_checked_by_the_reference_search(self):
        query, = of_type(self.records(self.ring_scenario(8), "--corners", "one"), "query")
        self.assertAlmostEqual(query["reference"], 6 + 2 ** 0.5)

    def test_bad_input_anywhere_is_found_before_the_output_is_touched(self):
        self.ring_scenario(8)
        self.write("z.scen", "version 1\nnonsense\n")
        output = self.write("out.jsonl", "precious")
        self.assert_refused(["bench", ".", "-o", output], "z.scen:2")
        self.assertEqual(output.read_text(), "precious")

    def test_a_scenario_is_not_overwritten_even_if_none_of_its_rows_run(self):
        self.ring_scenario(8)
        other = self.write("far.scen", "version 1\n99 ring.csv 5 5 0 0 4 4 8\n")
        self.assert_refused(["bench", ".", "--buckets", "0-0", "-o", other], "far.scen")
        (self.folder / "link").symlink_to(other)
        self.assert_refused(["bench", ".", "--buckets", "0-0", "-o", "link"], "is an input")

    def test_a_link_does_not_double_a_scenario_and_a_namesake_gets_a_warning(self):
        self.ring_scenario(8, name="a/set/ring.scen")
        (self.folder / "latest").symlink_to("a")
        self.assertIn("1 answer checked", self.gridpath("bench", ".").stdout)
        self.ring_scenario(8, name="b/set/ring.scen")
        self.assertIn("cannot be told apart", self.gridpath("bench", ".").stderr)

    def test_a_closed_pipe_ends_the_run_quietly(self):
        process = self.start(*ENDLESS)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.wait(), process.stderr.read()), (-signal.SIGPIPE, ""))

    def test_ctrl_c_is_exit_130(self):
        process = self.start(*ENDLESS)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)

    def test_a_terminal_gets_a_bar_with_the_time_left(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.start(*ENDLESS, stderr=theirs, env=os.environ | {"TERM": "xterm"})
        os.close(theirs)
        shown = b""
        while b"left" not in shown:
            shown += os.read(ours, 4096)
        self.assertRegex(shown.decode(), r"bench \[[# ]+\] +\d+%, \d+:\d\d left")

    def test_an_index_that_fits_no_map_costs_no_other_answers(self):
        words = ["bench", CAVES, "--every", 90, "-a", "jps,hub:memory=0", "-o", "a.jsonl"]
        self.assertIn("error: hub needs", self.gridpath(*words, code=2).stderr)
        self.assertIn('"type":"end"', (self.folder / "a.jsonl").read_text())
