"""Tests validate --paths on a map small enough to work out by hand."""

import gzip
import json
from math import sqrt

from testing.harness import ROOT, SCENARIOS, CommandTest, json_lines, of_type

# . . . . # .
# . # . . # .
# . . . . # .
MAP = "0,0,0,0,1,0\n0,1,0,0,1,0\n0,0,0,0,1,0\n"
ROWS = ["0 0 3 1 3.41421", "2 0 3 2 2.41421", "0 0 5 0 0", "1 1 0 0 0"]
RIGHT = [{"id": 0, "path": [[0, 0], [2, 0], [3, 1]]}, {"id": 1, "path": [[2, 0], [2, 1], [3, 2]]},
         {"id": 2, "path": None}, {"id": 3, "path": []}]


def lines(answers):
    return "".join(json.dumps(answer) + "\n" for answer in answers)


class ValidatePaths(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.csv", MAP)
        self.write("s.scen", "version 1\n" + "".join(f"0 m.csv 6 3 {row}\n" for row in ROWS))
        self.words = ["validate", "s.scen", "--paths", "-"]

    def judge(self, *words, code=0, **first):
        """Returns the record of row 0, whose answer has these fields."""
        text = lines([RIGHT[0] | first])
        return self.json(*self.words, "--every", 9, *words, stdin=text, code=code)["queries"][0]

    def results(self, name, answers, code=0):
        self.gridpath(*self.words, "--name", name, "-o", f"{name}.jsonl", stdin=lines(answers),
                      code=code)
        return f"{name}.jsonl"

    def test_right_answers(self):
        result = self.json(*self.words, stdin=lines(RIGHT))
        self.assertEqual([(each["status"], each["steps"]) for each in result["queries"]],
                         [("found", 3), ("found", 2), ("no_path", None), ("start_blocked", None)])
        self.assertAlmostEqual(result["queries"][0]["cost"], 2 + sqrt(2))
        self.assertIn("4 answers checked: 4 ok",
                      self.gridpath(*self.words, stdin=lines(RIGHT)).stdout)

    def test_files_as_programs_write_them(self):
        text = lines(RIGHT)
        expected = self.json(*self.words, "--name", "mine", stdin=text)["queries"]
        for content in [
                "\ufeff" + text.replace("\n", "\r\n\r\n"), gzip.compress(text.encode()),
                lines(reversed(RIGHT)), json.dumps(RIGHT, indent=1),
                text.replace("0", "0.0").replace("3", "3e0"),
                text.replace("[2, 0], [3, 1]", '[1, 0], [2, 0], [2, 0], {"y": 1, "x": 3}'),
                lines({"path": each["path"], "more": {"id": [7]}} for each in RIGHT)]:
            with self.subTest(content):
                file = self.write("mine.jsonl", content)
                self.assertEqual(self.json("validate", "s.scen", "--paths", file)["queries"],
                                 expected)

    def test_each_fault_is_named_with_its_cure(self):
        for path, reason in [
                ([[0, 0], [1, 1], [3, 1]], r"from 0,0 to 1,1 is not legal\Z"),
                ([[0, 0], [1, 0], [2, 1], [3, 1]], "--corners one"),
                ([[0, 0], [1, 0], [3, 1]], "jumps"),
                ([[0, 0], [0, 2], [1, 3]], "x and y seem to be swapped"),
                ([[3, 1], [2, 0], [0, 0]], "backwards"),
                ([[1, 1], [3, 1], [4, 2]], "count from 0"),
                ([[1, 0], [2, 0], [3, 1]], "both its ends"),
                ([[0, 0], [65538, 0], [3, 1]], "65538,0 is off the map"),
                ([[0, 0], [3, 0], [3, 1]], "cost 4 is above the shortest.*--moves 4"),
                (None, "no path is given.*--may-give-up")]:
            with self.subTest(reason):
                self.assertRegex(self.judge(path=path, code=1)["reason"], reason)
        self.judge("--swap-xy", path=[[0, 0], [0, 2], [1, 3]])

    def test_a_longer_path_is_held_to_the_promise(self):
        path = [[0, 0], [3, 0], [3, 1]]  # 4 is 1.1716 times the shortest, and a step too many.
        for words, code in [(["--promise", "none"], 0), (["--bound", 1.18], 0),
                            (["--bound", 1.16], 1), (["--promise", "fewest_steps"], 1),
                            (["--moves", 4], 0)]:
            self.assertEqual(self.judge(*words, path=path, code=code)["cost"], 4)
        self.assertEqual(self.judge("--may-give-up", path=None)["status"], "gave_up")

    def test_claimed_figures(self):
        record = self.judge(cost=3.41, time_ns=1.5e3, expanded=7.0)
        self.assertEqual([record[key] for key in ["time_ns", "expanded", "generated"]],
                         [1500, 7, None])
        self.assertAlmostEqual(record["cost"], 2 + sqrt(2))
        self.assertIn("given as 3.4,", self.judge(cost=3.4, code=1)["reason"])

    def test_segments_at_any_angle(self):
        text = lines([RIGHT[0], {"id": 1, "path": [[2, 0], [3, 2]]}, *RIGHT[2:]])
        self.assertIn("stdin:2 (id 1): paths: the path jumps from 2,0 to 3,2; for segments at any",
                      self.gridpath(*self.words, stdin=text, code=1).stderr)
        result = self.json(*self.words, "--form", "any-angle", stdin=text)
        self.assertAlmostEqual(result["queries"][1]["cost"], sqrt(5))
        self.judge("--form", "any-angle", path=[[0, 0], [3, 1]], code=1)
        record = self.judge("--form", "plane", path=[[0.5, 0.5], [3.5, 1.5]])
        self.assertAlmostEqual(record["cost"], sqrt(10))
        self.judge("--form", "plane", path=[[0.5, 0.5], [3, 0], [3.5, 1.5]], code=1)

    def test_a_missing_answer_is_wrong_unless_its_row_is_left_out(self):
        result = self.json(*self.words, "--may-give-up", stdin=lines(RIGHT[::2]), code=1)
        self.assertEqual([each["verdict"] for each in result["queries"]], ["ok", "wrong"] * 2)
        for answers in [RIGHT[::2], RIGHT]:
            self.gridpath(*self.words, "--every", 2, stdin=lines(answers))

    def test_a_wrong_listed_cost_is_blamed_on_the_scenario(self):
        self.write("s.scen", "version 1\n0 m.csv 6 3 0 0 3 1 3\n")
        self.assertEqual(self.judge(code=1)["verdict"], "bad_reference")

    def test_a_map_that_changes(self):
        self.write("p", "type patch patches 1 patch 0 height 1 width 1 map @")
        self.write("s.scen", "version 2\nheight 1 width 3 cost 1 octile patch p commands\n"
                   "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n")
        result = self.json(*self.words, stdin=lines([{"path": [[0, 0], [2, 0]]}] * 2), code=1)
        self.assertEqual([each["verdict"] for each in result["queries"]], ["ok", "wrong"])

    def test_bad_input(self):
        good = lines(RIGHT)
        for text, cause in [
                ("", "holds no paths"), (good + good, "stdin:5: the id 0 came before, on line 1"),
                ('{"id":4,"path":[]}', "ids count from 0"), ('{"id":0.5,"path":[]}', "whole"),
                ('{"id":0}', "no 'path'"), ('{"path":[]}', "1 answer for 4 rows"),
                (good + '{"path":[]}', "some have none"), (good[:20], "middle of a value"),
                ('{"id":0,"path":[0,0]}', "list of points"), ("[[0,0]]", "expected an object"),
                ('{"id":0,"path":[[0,0,0]]}', "list of points"),
                ('{"id":0,"path":[[0.5,0]]}', "--form plane"),
                ('{"id":0,"path":[],"time_ns":-1}', "'time_ns' must be"),
                ('{"id":0,"path":[],"cost":Infinity}', "write null")]:
            with self.subTest(cause):
                self.assert_refused(self.words, cause, stdin=text)
        solution = ["validate", "s.scen", "--agents", 1, "--solution", "-"]
        for words, cause in [(self.words[:2], "either --paths"),
                             ([*self.words, "--agents", 1], "either --paths"),
                             ([*self.words, "--promise", "bounded"], "needs --bound"),
                             ([*self.words, "--form", "plane", "--moves", 4], "--moves 8"),
                             ([*solution, "--bound", 2], "--bound is for --paths")]:
            self.assert_refused(words, cause)

    def test_only_times_that_were_given_are_compared(self):
        slow = self.results("slow", [each | {"time_ns": 600, "prepare_ns": 0} for each in RIGHT])
        fast = self.results("fast", [RIGHT[0] | {"time_ns": 200, "prepare_ns": 1000}, *RIGHT[1:]])
        self.gridpath(*self.words, "-o", "mute.csv", stdin=lines(RIGHT))
        rows = self.json("report", slow, fast, "mute.csv", "--baseline", "slow")["rows"]
        self.assertEqual([[row[key] for key in ["compared", "speedup", "time_mean_ns",
                                                "payoff_queries"]] for row in rows[1:]],
                         [[1, 3, 200, 3], [0, None, None, None]])
        report = self.json("report", slow, "mute.csv", "--baseline", "paths")
        self.assertEqual(([row["speedup"] for row in report["rows"]], report["geomeans"]),
                         ([None, None], []))
        self.assertIn("paths has no time for 4 answers", report["warnings"][0])

    def test_compare_reads_the_records(self):
        (self.folder / self.results("a", RIGHT)).rename(self.folder / "old.jsonl")
        self.gridpath("compare", "old.jsonl", self.results("a", RIGHT), "--exact")
        text = self.gridpath("compare", "old.jsonl", self.results("a", RIGHT[1:], 1), code=1).stdout
        self.assertIn("validate s.scen --paths", text)

    def test_the_recorded_command_judges_again_and_overwrites_nothing(self):
        (self.folder / "my paths").write_text(lines(RIGHT))
        self.gridpath("validate", "-qo", "a.jsonl", "s.scen", "--paths", "my paths",
                      "--may-give-up", "--every", 2, "--legend", "T=wall")
        run = json_lines((self.folder / "a.jsonl").read_text())[0]
        self.assertEqual(run["command"], "gridpath validate s.scen '--paths=my paths' "
                                         "--may-give-up --every=2 --legend=T=wall")

    def test_the_records_are_those_of_bench(self):
        town = SCENARIOS / "town.scen"
        queries = "".join(" ".join(row.split()[4:8]) + "\n"
                          for row in town.read_text().splitlines()[1:])
        for algorithm, form in [("jps", "steps"), ("anyangle", "plane")]:
            paths = self.gridpath("solve", ROOT / "maps" / "town.map", "-a", algorithm,
                                  "--queries", "-", stdin=queries).stdout
            ours = json_lines(self.gridpath("validate", town, "--paths", "-", "--form", form,
                                            "--format", "jsonl", stdin=paths).stdout)
            theirs = self.records(town, "-a", algorithm)
            for one, other in zip(of_type(ours, "query"), of_type(theirs, "query"), strict=True):
                self.assertAlmostEqual(one.pop("cost") or 0, other.pop("cost") or 0)
                self.assertEqual(one | {"time_ns": 0}, other | {"time_ns": 0})
