import copy
from xml.etree import ElementTree

from testing.harness import CAVES, CommandTest, of_type


class Compare(CommandTest):
    def setUp(self):
        super().setUp()
        self.old = self.records(CAVES, "--every", "30", "-a", "astar:name=<a>", "--repeat", "3")
        for record in of_type(self.old, "pass"):
            record.update(time_ns=1000, lost_ns=0)
        self.new = copy.deepcopy(self.old)
        self.queries = of_type(self.new, "query")

    def compare(self, *words, code):
        return self.json("compare", self.save(self.old), self.save(self.new), *words, code=code)

    def failed(self, *words):
        result = self.compare(*words, code=1)
        self.assertEqual(result["verdict"], "fail")
        return {check["check"]: check for check in result["checks"] if check["outcome"] == "fail"}

    def test_the_same_results_pass(self):
        self.assertEqual(self.compare("--exact", "--max-time", "0%", code=0)["verdict"], "pass")

    def test_a_run_record_without_a_basic_rule_is_refused(self):
        for key in ["moves", "corners", "unit_size"]:
            new = copy.deepcopy(self.old)
            del new[0]["rules"][key]
            self.assert_refused(["compare", self.save(self.old), self.save(new)],
                                f"the record has no '{key}'")

    def test_csv_is_said_to_lack_the_rules(self):
        self.gridpath("bench", CAVES, "--every", 90, "-o", "a.csv")
        self.assertIn("rules cannot be compared", self.gridpath("compare", "a.csv", "a.csv").stderr)

    def test_the_dearest_offender_comes_first_with_a_command_that_replays_it(self):
        self.queries[3]["cost"] *= 1.01
        self.queries[7]["cost"] *= 1.04
        worst = self.failed()["cost"]["worst"]
        self.assertEqual([offender["id"] for offender in worst], [210, 90])
        cost = of_type(self.old, "query")[7]["cost"]
        self.assertIn(f"{cost:.10g}", self.shell(worst[0]["replay"]))
        self.assertEqual(self.failed("--max-cost", "2%")["cost"]["count"], 1)
        self.compare("--max-cost", "5%", code=0)

    def test_the_replay_of_a_dearer_answer_fails_while_it_is_dearer(self):
        of_type(self.old, "query")[3]["cost"] /= 1.04
        replay = self.failed()["cost"]["worst"][0]["replay"]
        self.assertRegex(self.shell(f"{replay} 2>&1 || echo exit $?"), r"(?s)is above .*exit 1")

    def test_a_worse_status_a_wrong_answer_and_a_missing_query_fail(self):
        self.queries[0].update(status="gave_up", cost=None)
        self.queries[1]["verdict"] = "wrong"
        self.new.remove(self.queries[2])
        self.assertEqual(set(self.failed()), {"status", "wrong", "missing"})

    def test_counts_and_paths_are_judged_only_on_request(self):
        self.queries[5]["expanded"] *= 2
        self.queries[6]["path_hash"] = "0" * 16
        self.compare(code=0)
        self.compare("--max-expanded", "100%", code=0)
        self.assertEqual(set(self.failed("--max-expanded", "99%")), {"expanded"})
        self.assertEqual(self.failed("--exact")["exact"]["count"], 2)

    def test_a_changed_map_is_not_called_a_regression(self):
        of_type(self.new, "prepare")[0]["map_hash"] = "0" * 16
        self.queries[3]["cost"] *= 2
        failed = self.failed()
        self.assertEqual(set(failed), {"input"})
        self.assertIn("the map changed: caves.map", failed["input"]["worst"][0]["detail"])

    def test_time(self):
        for record, time in zip(of_type(self.new, "pass"), [1300, 1310, 1290]):
            record["time_ns"] = time
        self.compare(code=0)
        self.assertEqual(self.failed("--max-time", "10%")["time"]["ratio"], 1.3)
        self.assertEqual(self.compare("--max-time", "30%", "--junit", "out.xml", code=3)["verdict"],
                         "inconclusive")
        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual([suite.get("errors"), suite.find("testcase[error]").get("name")],
                         ["1", "time"])

    def test_times_from_two_processors_decide_nothing(self):
        self.new[0]["cpu"] = "another"
        self.assertIn("the processors differ", str(self.compare("--max-time", "10%", code=3)))

    def assert_cannot_compare(self, words, cause):
        for files in [(self.old, self.new), (self.new, self.old)]:
            self.assert_refused(["compare", *map(self.save, files), *words], cause)

    def test_a_check_with_nothing_to_go_by_is_an_error(self):
        self.queries[4].update(expanded=None, path_hash=None)
        self.compare(code=0)
        self.assert_cannot_compare(["--max-expanded", "5%"], "no counts of expanded nodes")
        of_type(self.old, "query")[4].update(self.queries[4])
        self.assert_cannot_compare(["--exact"], "no path hashes")
        self.queries[4]["cost"] = None
        self.assert_cannot_compare([], "without a cost")

    def test_a_failure_is_reported_even_if_another_check_cannot_be_made(self):
        self.queries[4].update(expanded=None, cost=self.queries[4]["cost"] * 2)
        checks = self.compare("--max-expanded", "5%", code=1)["checks"]
        outcomes = {check["check"]: check["outcome"] for check in checks}
        self.assertEqual([outcomes["cost"], outcomes["expanded"]], ["fail", "inconclusive"])

    def test_time_is_checked_on_every_scenario_or_not_at_all(self):
        untimed = [record | {"scenario": "other.scen"} if "scenario" in record else record
                   for record in self.old if record["type"] != "pass"]
        both = self.save(self.old + untimed)
        self.assert_refused(["compare", both, both, "--max-time", "10%"], "other.scen", "--repeat")

    def test_passes_that_did_other_work_are_not_compared(self):
        self.new[0]["path"] = "none"
        self.assert_cannot_compare(["--max-time", "10%"], "--path none")
        self.new[0]["path"] = "cells"
        for record in of_type(self.new, "pass"):
            record["queries"] += 1
        self.assert_cannot_compare(["--max-time", "10%"], "same queries")

    def test_a_cut_file_is_an_error_on_either_side(self):
        self.new.pop()
        self.assert_cannot_compare([], "cut short")

    def test_a_second_answer_cannot_hide_the_first(self):
        self.new += copy.deepcopy(self.new)
        self.compare(code=0)
        self.queries[2]["verdict"] = "wrong"
        self.assert_cannot_compare([], "more than once")

    def test_the_results_of_mapf_have_no_counts_or_passes(self):
        self.gridpath("mapf", CAVES, "--agents", 2, "-o", "a.jsonl")
        self.gridpath("compare", "a.jsonl", "a.jsonl", "--exact")
        for option in ["--max-expanded", "--max-time"]:
            self.assert_refused(["compare", "a.jsonl", "a.jsonl", option, "5%"], option)

    def test_junit_and_markdown(self):
        self.queries[3]["cost"] *= 2
        result = self.gridpath("compare", self.save(self.old), self.save(self.new), "--junit",
                               "out.xml", "--format", "markdown", code=1)
        self.assertIn(r"| \<a\> | cost | fail |", result.stdout)
        case, = ElementTree.parse(self.folder / "out.xml").findall(".//testcase[failure]")
        seconds = sum(query["time_ns"] for query in self.queries) / 1e9
        self.assertAlmostEqual(float(case.attrib.pop("time")), seconds / 5, delta=0.001)
        self.assertEqual(case.attrib, {"classname": "<a>", "name": "cost"})

    def test_bad_usage(self):
        once = self.save(self.records(CAVES, "--every", "99"))
        self.assert_refused(["compare", once, once, "--max-time", "10%"], "--repeat")
        self.assert_refused(["compare", once, once, "--max-cost", "0.1"], "such as 10%")
        self.assert_refused(["compare", once, "absent.jsonl"], "absent.jsonl")
        self.assert_refused(["compare", once, once, "--junit", once], "use .xml")
