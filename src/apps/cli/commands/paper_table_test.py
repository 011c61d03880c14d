"""The tables of report for papers, on made-up times."""

from math import exp, log, sqrt
from statistics import stdev

from testing.harness import CommandTest

# By map: the nanoseconds of a query. The speed-ups of `fast` are 2, 8 and 4.
TIMES = {"base": [4000, 16000, 8000], "fast": [2000, 2000, 2000], "slow": [1000, 32000, 16000]}
PREPARES = {"base": 1000, "fast": 43000, "slow": 4000}


def made_up(times=TIMES):
    records = []
    for algorithm, by_map in times.items():
        for number, time in enumerate(by_map):
            about = {"scenario": f"s{number}", "family": "f", "map": f"m_{number}.map",
                     "algorithm": algorithm}
            records += [
                about | {"type": "prepare", "prepare_ns": PREPARES.get(algorithm, 0),
                         "index_bytes": 2_500_000},
                about | {"type": "query", "id": 0, "bucket": 0, "sx": 0, "sy": 0, "gx": 1, "gy": 0,
                         "status": "found", "cost": 1, "verdict": "ok", "time_ns": time}]
    return [*records, {"type": "end"}]


class PaperTable(CommandTest):
    def table(self, *words, records=None, form="latex"):
        return self.gridpath("report", self.save(records or made_up()), "--format", form,
                             *words).stdout.splitlines()

    def test_giving_up_is_no_way_to_win(self):
        records = made_up()
        for record in records:
            if record["type"] == "query" and record["algorithm"] == "fast":
                record |= {"status": "gave_up", "cost": None}
        result = self.gridpath("report", self.save(records), "--baseline=base", "--paper",
                               "--columns=speedup", "--format=latex")
        self.assertIn("fast gave up on 3 answers", result.stderr)
        self.assertIn("geometric mean & (4.00) &", result.stdout)

    def test_an_algorithm_without_a_query_in_common_gets_a_warning(self):
        records = [record | {"family": record.get("algorithm")} for record in made_up()]
        self.assertIn("fast shares no query",
                      self.gridpath("report", self.save(records), "--baseline=base").stderr)

    def test_greek_and_dashes_are_spelled_for_pdflatex(self):
        lines = self.table("--columns=mean", records=made_up({'θ---"': [1000]}))
        self.assertIn(r"$\theta$-{}-{}-\texttt{\char34} & ", "".join(lines))
        alphabet = "".join(map(chr, [*range(0x391, 0x3a2), *range(0x3a3, 0x3aa),
                                     *range(0x3b1, 0x3ca)])) + "ϵϑϰϖϱϕ≤≥"
        self.assertFalse(set(alphabet) & set("".join(self.table(
            "--columns=mean", records=made_up({alphabet: [1000]})))))

    def test_maps_by_algorithms(self):
        # The intervals are 4 and 1, times and over 2 ** (4.3027 / sqrt(3)) and 2 ** 4.3027.
        self.assertEqual(self.table("--baseline", "base", "--paper"), [
            r"\begin{tabular}{lrrrrrrr}",
            r"\toprule",
            r" & \multicolumn{3}{c}{mean time ($\mu$s)} & \multicolumn{2}{c}{speed-up}"
            r" & \multicolumn{2}{c}{pays after (queries)} \\",
            r"\cmidrule(lr){2-4}\cmidrule(lr){5-6}\cmidrule(lr){7-8}",
            r"map & base & fast & slow & fast & slow & fast & slow \\",
            r"\midrule",
            r"m\_0 & 4.00 & 2.00 & \textbf{1.0} & 2.00 & \textbf{4.000} & 21 & \textbf{1} \\",
            r"m\_1 & 16.00 & \textbf{2.00} & 32.0 & \textbf{8.00} & 0.500 "
            r"& \textbf{3} & never \\",
            r"m\_2 & 8.00 & \textbf{2.00} & 16.0 & \textbf{4.00} & 0.500 "
            r"& \textbf{7} & never \\",
            r"\midrule",
            r"geometric mean &  &  &  & \textbf{4.00} & 1.000 &  &  \\",
            r"95\% from &  &  &  & 0.71 & 0.051 &  &  \\",
            r"95\% to &  &  &  & 22.38 & 19.735 &  &  \\",
            r"\bottomrule",
            r"\end{tabular}"])

    def test_geometric_means_are_over_the_maps_or_the_groups(self):
        ratios = [1, 2, 4, 8] * 3
        file = self.save(made_up({"base": [1000 * ratio for ratio in ratios], "a": [1000] * 12}))
        margin = exp(2.20099 * stdev(map(log, ratios)) / sqrt(12))  # Student's t for 11 degrees.
        for by in ["algorithm", "map"]:
            mean = self.json("report", file, "--baseline", "base", "--by", by)["geomeans"][1]
            self.assertEqual(mean["groups"], 12)
            for key, due in [("speedup", sqrt(8)), ("speedup_low", sqrt(8) / margin),
                             ("speedup_high", sqrt(8) * margin)]:
                self.assertAlmostEqual(mean[key], due, 3)
        mean = self.json("report", file, "--baseline", "base", "--by", "family")["geomeans"][1]
        self.assertEqual([mean["groups"], mean["speedup"], mean["speedup_low"]], [1, 3.75, None])

    def test_columns_and_algorithms_come_in_the_order_given(self):
        self.assertEqual(
            self.table("--baseline", "base", "--algorithms", "slow,fast", "--columns",
                       "index,geomean,mean:ns,expanded", form="csv"),
            ["algorithm,index (MB),geomean,mean time (ns),expanded",
             "slow,2.50,1.00,16333,", "fast,2.50,4.00,2000,"])

    def test_a_wrong_or_incomplete_algorithm_is_never_the_best(self):
        for change in [{"verdict": "wrong"}, {"status": "gave_up", "cost": None}]:
            records = made_up()
            records[9] |= change  # The query of `fast` on the second map.
            self.assertIn(r"| m\_1 | **16.00** | (2.00) | 32.0 |",
                          self.table("--paper", records=records, form="markdown"))

    def test_ties_are_all_bold_unless_nothing_is_worse(self):
        records = made_up({"a": [1001], "b": [1002], "c": [3000]})
        self.assertEqual([line.split() for line in self.table(
            "--bold", "--columns", "mean:us,solved", records=records, form="text")[1:]],
            [["a", "*1.00", "1"], ["b", "*1.00", "1"], ["c", "3.00", "1"]])

    def test_a_skipped_map_leaves_a_gap_and_a_warning(self):
        file = self.save(made_up(TIMES | {"fast": [2000, 2000]}))
        result = self.gridpath("report", file, "--paper", "--baseline", "base", "--columns", "mean")
        self.assertRegex(result.stdout, r"\nm_2 +\*8.00 +- +16.0\n")
        self.assertIn("fast is of only 2 of 3", result.stderr)

    def test_no_package_is_needed_unless_it_is_asked_for(self):
        for words in [[], ["--wide", "--bold"], ["--by", "map", "--columns", "mean"]]:
            self.assertNotRegex("".join(self.table("--baseline", "base", *words)), "rule")
        self.assertIn(r"\toprule", self.table("--booktabs"))

    def test_names_stay_text_in_the_head(self):
        records = made_up({"=a&b": [1], r"\c%": [2]})
        self.assertIn(r"map & =a\&b & \textbackslash{}c\% \\",
                      self.table("--paper", records=records))
        self.assertRegex(self.table("--paper", records=records, form="csv")[0], "^map,'=a&b mean")

    def test_bad_options(self):
        file = self.save(made_up())
        for words, cause in [("--columns speed", "choose from queries"),
                             ("--columns mean:kB", "ns, us, ms, s"),
                             ("--columns payoff", "needs --baseline"),
                             ("--columns geomean --baseline base --by map", "--by algorithm"),
                             ("--columns mean --format json", "fixed fields"),
                             ("--wide --by algorithm", "a row for each map"),
                             ("--algorithms fast,z", "'z' is not in the results"),
                             ("--algorithms fast,fast", "twice")]:
            self.assert_refused(["report", file, *words.split()], cause)
