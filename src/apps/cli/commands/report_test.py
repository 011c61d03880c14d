import csv
import io
import json

from testing.harness import CAVES, SCENARIOS, CommandTest, of_type

HOSTILE = "=a_b|&<c>"


class Report(CommandTest):
    def timed(self, times, prepares):
        """Real records with made-up times."""
        records = self.records(CAVES, "--every", "30", "-a", "astar,jps")
        for query in of_type(records, "query"):
            query["time_ns"] = times[query["algorithm"]]
        for prepare in of_type(records, "prepare"):
            prepare["prepare_ns"] = prepares[prepare["algorithm"]]
        return records

    def rows(self, *words):
        return self.json("report", *words)["rows"]

    def test_speed_up_and_payoff(self):
        file = self.save(self.timed({"astar": 400, "jps": 100}, {"astar": 50, "jps": 3051}))
        astar, jps = self.rows(file, "--baseline", "astar")
        self.assertEqual([jps[key] for key in ["speedup", "speedup_low", "speedup_high"]], [4] * 3)
        self.assertEqual((jps["payoff_queries"], astar["payoff_queries"]), (11, None))
        self.assertEqual((jps["time_median_ns"], jps["prepare_ns"]), (100, 3051))

    def test_a_tiny_speed_up_keeps_its_digits(self):
        file = self.save(self.timed({"astar": 400000, "jps": 100}, {"astar": 0, "jps": 0}))
        for layout in [[], ["--paper"], ["--columns", "speedup,geomean"]]:
            self.assertIn("0.00025",
                          self.gridpath("report", file, "--baseline", "jps", *layout).stdout)

    def test_a_mistyped_record_is_not_dropped(self):
        records = self.records(CAVES, "--every", "100")
        records[2]["type"] = "Query"
        self.assert_refused(["report", self.save(records)], ":3:", "'Query'")

    def test_csv_that_was_saved_again(self):
        text = self.gridpath("bench", CAVES, "--every", "100", "--format", "csv").stdout
        header, rows = text.split("\n", 1)
        saved = f"sep=,\n{header.upper()}\n{rows.replace(',100,', ',100.0,')}"
        self.assertEqual(self.rows(self.write("a.csv", saved)),
                         self.rows(self.write("b.csv", text)))

    def test_only_queries_that_both_ran_are_compared(self):
        records = self.timed({"astar": 400, "jps": 100}, {"astar": 1, "jps": 1})
        records.remove(of_type(records, "query")[0])
        of_type(records, "query")[9]["time_ns"] = 10 ** 9
        jps = self.rows(self.save(records), "--baseline", "astar")[1]
        self.assertEqual((jps["queries"], jps["compared"], jps["speedup"]), (10, 9, 4))

    def test_a_wrong_answer_withholds_the_speed_up(self):
        records = self.timed({"astar": 400, "jps": 100}, {"astar": 1, "jps": 1})
        of_type(records, "query")[-1]["verdict"] = "wrong"
        result = self.gridpath("report", self.save(records), "--baseline", "astar")
        self.assertRegex(result.stdout, r"\njps .* withheld")
        self.assertIn("jps gave 1 wrong answer", result.stderr)

    def test_every_form_of_result_gives_the_same_rows(self):
        def untimed(file):
            keys = ["family", "algorithm", "solved", "expanded_mean", "cost_ratio_worst"]
            return [[row[key] for key in keys] for row in self.rows(file, "--by", "family")]

        for name in ["r.jsonl", "r.json", "r.csv"]:
            self.gridpath("bench", CAVES, "-a", f"greedy:name={HOSTILE},jps", "-o", name)
        document = json.loads((self.folder / "r.json").read_text())
        self.write("sorted.json", "\ufeff" + json.dumps(document, indent=2, sort_keys=True))
        self.write("sheet.csv", (self.folder / "r.csv").read_text().replace(",", ";"))
        self.assertEqual(untimed("r.jsonl")[0][:3], ["scenarios", HOSTILE, 300])
        for name in ["r.json", "r.csv", "sorted.json", "sheet.csv"]:
            self.assertEqual(untimed(name), untimed("r.jsonl"), name)

    def test_groups(self):
        file = self.save(self.records(SCENARIOS, "--every", "20"))
        self.assertEqual([row["map"] for row in self.rows(file, "--by", "map")][:2],
                         ["barriers.scen", "caves.map"])
        buckets = [row["bucket"] for row in self.rows(file, "--by", "bucket")]
        self.assertEqual(buckets, sorted(set(buckets)))

    def test_a_name_stays_text_in_every_format(self):
        file = self.save(self.records(CAVES, "--every", "99", "-a", f"jps:name={HOSTILE}"))

        def report(form):
            return self.gridpath("report", file, "--format", form).stdout

        self.assertIn(r"| =a\_b\|\&\<c\> |", report("markdown"))
        self.assertIn(r"=a\_b\textbar{}\&\textless{}c\textgreater{} &", report("latex"))
        self.assertEqual(next(csv.DictReader(io.StringIO(report("csv"))))["algorithm"],
                         "'" + HOSTILE)
        self.assertEqual(json.loads(report("github-benchmark"))[0]["name"], f"{HOSTILE} mean time")

    def test_what_makes_results_doubtful_gets_a_warning(self):
        first = self.records(CAVES, "--every", "99")
        second = self.records(CAVES, "--every", "99", "--moves", "4")[:-1]
        second[0]["cpu"] = "abacus"
        warnings = self.gridpath("report", self.save(first), self.save(second)).stderr
        for cause in ["rules differ", "machines differ", "cut short", "4 answers came more"]:
            self.assertIn(cause, warnings)

    def test_missing_answers_get_a_warning(self):
        records = self.records(CAVES, "--every", "99")
        self.assertEqual(self.gridpath("report", self.save(records)).stderr, "")
        records.remove(of_type(records, "query")[1])
        self.assertIn("lacks 1 answer", self.gridpath("report", self.save(records)).stderr)

    def test_the_keys_of_an_added_object_are_not_the_records(self):
        records = self.records(CAVES, "--every", "99")
        added = {"ci": {"id": 42, "type": "c5", "schema": 7, "time_ns": 1, "rules": {"moves": 4}},
                 "tags": [{"verdict": "wrong"}]}
        self.assertEqual(self.rows(self.save([added | record for record in records])),
                         self.rows(self.save(records)))

    def test_bad_input(self):
        records = self.records(CAVES, "--every", "99")
        good = self.save(records)
        self.assert_refused(["report", good, "--baseline", "bfs"], "'bfs'", "auto")
        self.assert_refused(["report", "-"], "no queries")
        self.assert_refused(["report", CAVES], "not a result file")
        self.assert_refused(["report", self.write("a.jsonl", '{"type":"end"}\n{,}\n')], "a.jsonl:2")
        self.assert_refused(["report", self.save([records[0] | {"schema": 2}])], "schema '2'")
        records[2]["time_ns"] = -1
        self.assert_refused(["report", self.save(records)], ":3:", "time_ns")
