"""Tests that a plugin's fault is reported in every output and spoils no other answer."""

import json
import signal

from plugin.plugin_test import lying, plugin
from testing.harness import CommandTest, json_lines, of_type

LIAR = plugin("liar") + ":name=liar"
ASK = ["solve", "a.csv", "--from", "0,0", "--to", "2,1", "-a", LIAR]


class WrongAnswers(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.csv", "0,0,0,0\n0,0,0,0\n")
        self.scenario([1, 2, 3])

    def scenario(self, columns):
        self.write("a.scen", "version 1\n" + "".join(f"0 a.csv 4 2 0 0 {x} 1 0\n" for x in columns))

    def bench(self, lie, *words, code=1):
        result = self.gridpath("bench", "a.scen", "-a", f"{LIAR},astar", "--format", "jsonl",
                               *words, code=code, **lying(lie))
        queries = of_type(json_lines(result.stdout), "query")
        return [query for query in queries if query["algorithm"] == "liar"], result

    def test_each_has_a_reason_and_a_replay_that_shows_it(self):
        self.scenario([2])
        for lie in ["shortest", "no_path", "gave_up", "gap", "outside", "empty", "cost", "nan"]:
            for words in [[], ["--smooth"], ["--path", "turns"]]:
                with self.subTest(lie=lie, words=words):
                    (query,), result = self.bench(lie, *words)
                    self.assertEqual(query["verdict"], "wrong")
                    finding, replay = result.stderr.splitlines()[:2]
                    self.assertEqual(finding,
                                     f"gridpath: wrong: a.scen:2 (id 0): liar: {query['reason']}")
                    shown = self.shell(f"LIE={lie} {replay} 2>&1 || echo exit $?")
                    self.assertRegex(shown, r"(?s)gridpath: wrong: .*\nfault .*exit 1\n")
                    self.assertNotIn("nan", (shown + result.stdout).replace("LIE=nan", ""))

    def test_the_reason_reaches_csv_and_compare(self):
        self.gridpath("bench", "a.scen", "-a", LIAR, "-o", "old.csv")
        self.gridpath("bench", "a.scen", "-a", LIAR, "-o", "new.csv", code=1, **lying("nan"))
        self.assertRegex(self.gridpath("compare", "old.csv", "new.csv", code=1).stdout,
                         "a.scen id 0: no finite cost is given")

    def test_a_wrong_answer_in_a_pipe_is_exit_1(self):
        self.gridpath("solve", "a.csv", "--queries", "-", "-a", LIAR, stdin="0 0 2 1\n", code=1,
                      **lying("gap"))

    def test_a_crash_or_a_hang_costs_only_its_query(self):
        self.scenario([1, 2, 3, 1, 2, 2, 3])
        for lie, cause in [("crash", "crashed"), ("exit", "exited with code 0"),
                           ("hang", "timeout of 0.5 s")]:
            for words in [[], ["--threads", "3", "--repeat", "2"]]:
                with self.subTest(lie=lie, words=words):
                    limit = ["--timeout", "0.5"] if lie == "hang" else []
                    queries, result = self.bench(lie, *words, *limit)
                    self.assertEqual([query["verdict"] == "wrong" for query in queries],
                                     [query["gx"] == 2 for query in queries])
                    self.assertIn(cause, queries[1]["reason"])
                    end = json_lines(result.stdout)[-1]
                    self.assertEqual((end["ok"], end["wrong"]), (11, 3))
                    # A sanitizer's report on the crashed plugin may come before the replay command.
                    replay = next(line for line in result.stderr.splitlines()
                                  if "gridpath solve " in line)
                    self.assertRegex(self.shell(f"LIE={lie} {replay} 2>&1 || echo exit $?"),
                                     "wrong: liar: from 0,0 to 2,1: .*\nexit 1")

    def test_that_holds_for_more_queries_than_are_handed_over_at_once(self):
        self.scenario([1] * 4095 + [2, 2] + [3] * 5000)
        queries, _ = self.bench("crash")
        self.assertEqual([query["id"] for query in queries if query["verdict"] != "ok"],
                         [4095, 4096])
        self.assertEqual(len(queries), 9097)

    def test_a_crash_while_it_prepares_costs_only_its_own_answers(self):
        queries, result = self.bench("prepare-crash")
        self.assertTrue(all("as it prepared" in query["reason"] for query in queries))
        self.assertEqual(json_lines(result.stdout)[-1]["ok"], 3)

    def test_a_failure_that_ends_the_run_names_the_query_and_keeps_what_came_before(self):
        queries, result = self.bench("solve", code=2)
        self.assertEqual([query["id"] for query in queries], [0])
        self.assertIn("from 0,0 to 2,1", result.stderr)

    def test_a_killed_run_leaves_no_process_that_holds_its_file(self):
        words = ["bench", "a.scen", "-a", LIAR, "-o", "out.jsonl", "--resume"]
        process = self.start(*words, **lying("hang"))
        self.assertIn("liar: hanging\n", process.stderr)
        process.send_signal(signal.SIGKILL)
        process.communicate(timeout=60)  # This also waits for the child, which shares the pipes.
        self.gridpath(*words)

    def test_keys_reach_a_plugin_that_takes_them(self):
        records = self.records("a.scen", "-a", f"{LIAR},{plugin('liar')}:lie=cost", code=1)
        self.assertEqual((records[-1]["ok"], records[-1]["wrong"]), (3, 3))
        self.assert_refused([*ASK[:-1], LIAR + ":speed=3"], "its only key is lie")
        self.assert_refused([*ASK[:-1], plugin("wave") + ":speed=3"], "no parameter 'speed'")

    def test_the_timeout_bounds_a_built_in_search_too(self):
        self.write("open.csv", ("0," * 599 + "0\n") * 600)
        result = json.loads(self.gridpath(
            "solve", "open.csv", "--from", "0,0", "--to", "599,599", "-a", "dijkstra", "--timeout",
            "1e-6", "--format", "json", code=1).stdout)
        self.assertEqual(result["status"], "gave_up")
        self.assertIn("timeout", result["fault"])
        self.assertLess(result["expanded"], 100_000)
