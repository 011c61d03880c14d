"""Tests `race` and `bench --sweep`. No test here depends on how long a search takes."""

import json
from xml.etree import ElementTree

from testing.harness import CAVES, PROGRAM, CommandTest, of_type

BENCH = ["--", CAVES, "--every", "100", "-a", "jps"]


class RaceTest(CommandTest):
    def program(self, name, edit):
        """Returns a program whose results are gridpath's, changed by the sed script `edit`."""
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n'{PROGRAM}' \"$@\" | sed -E '{edit}'\n")
        path.chmod(0o755)
        return path

    def taking(self, nanoseconds):
        return self.program(f"takes-{nanoseconds}", r's/"time_ns":[0-9]+,"lost_ns":[0-9]+/'
                            f'"time_ns":{nanoseconds},"lost_ns":0/')

    def race(self, old, new, *words, code):
        result = self.gridpath("race", old, new, "--format", "json", *words, *BENCH, code=code)
        return {check["check"]: check for check in json.loads(result.stdout)["checks"]}

    def test_the_limit_on_time_is_a_tenth_unless_it_is_given(self):
        old, new = self.taking(1000), self.taking(1250)
        self.assertEqual(self.race(old, old, code=0)["time"]["outcome"], "pass")
        self.assertAlmostEqual(self.race(old, new, code=1)["time"]["ratio"], 1.25)
        self.race(old, new, "--max-time", "30%", "--exact", code=0)

    def test_answers_are_checked_as_compare_checks_them(self):
        dearer = self.program("dearer", 's/"cost":/"cost":1/')
        checks = self.race(PROGRAM, dearer, "--junit", "out.xml", code=1)
        self.assertEqual(checks["cost"]["outcome"], "fail")
        case, = ElementTree.parse(self.folder / "out.xml").findall(".//testcase[failure]")
        self.assertEqual(case.get("name"), "cost")

    def test_too_little_time_is_inconclusive(self):
        checks = self.race(PROGRAM, PROGRAM, "--time-limit", "0.001", code=3)
        self.assertIn("--time-limit", checks["time"]["summary"])

    def test_a_program_that_hangs_in_a_round_is_stopped(self):
        hanging = self.write("hangs", f"#!/bin/sh\ncase $* in *=none*) exec sleep 3000;; esac\n"
                                      f"exec '{PROGRAM}' \"$@\"\n")
        hanging.chmod(0o755)
        self.race(PROGRAM, hanging, "--time-limit", "1", code=3)

    def test_a_program_that_cannot_run_the_benchmark_is_named(self):
        self.assert_refused(["race", PROGRAM, "./absent", *BENCH],
                            "the new program failed: ./absent: cannot run it")
        self.assert_refused(["race", PROGRAM, "true", *BENCH], "true: it wrote no results")
        self.assert_refused(["race", PROGRAM, PROGRAM, "--", "absent.scen"], "absent.scen")

    def test_bench_may_not_write_files_or_read_stdin(self):
        self.assert_refused(["race", PROGRAM, PROGRAM, *BENCH, "-o", "a.jsonl"], "before --")
        self.assert_refused(["race", PROGRAM, PROGRAM, "--", "-"], "stdin")


class SweepTest(CommandTest):
    def labels(self, *words):
        records = self.records(CAVES, "--every", "1000", *words)
        return [record["algorithm"] for record in of_type(records, "prepare")]

    def test_each_algorithm_with_the_parameter_runs_with_each_value(self):
        self.assertEqual(
            self.labels("-a", "astar,jps,astar:weight=3,astar:name=A", "--sweep", "weight=1,2"),
            ["astar:weight=1", "astar:weight=2", "jps", "astar:weight=3", "A weight=1",
             "A weight=2"])

    def test_sweeps_multiply(self):
        self.assertEqual(
            self.labels("-a", "astar", "--sweep", "weight=1,2", "--sweep", "landmarks=0,4"),
            [f"astar:weight={weight}:landmarks={count}" for weight in (1, 2) for count in (0, 4)])

    def test_a_sweep_that_changes_nothing_or_is_malformed_is_refused(self):
        for sweep, cause in [("memory=1,2", "no chosen algorithm"), ("weight", "KEY=A,B,C"),
                             ("weight=1,,2", "KEY=A,B,C"), ("weight=1,x", "weight"),
                             ("weight=2,2", "chosen twice")]:
            self.assert_refused(["bench", CAVES, "-a", "astar", "--sweep", sweep], cause)
