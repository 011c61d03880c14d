"""Tests scripts/plot.py on real results and on made-up ones."""

import argparse
import contextlib
import importlib.util
import gzip
import io
import json
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from testing.harness import CAVES, ROOT, CommandTest

SCRIPT = ROOT / "scripts" / "plot.py"
RUN, END = {"type": "run"}, {"type": "end"}

if not importlib.util.find_spec("matplotlib"):
    raise unittest.SkipTest("matplotlib is not installed")
sys.path.insert(0, str(ROOT / "src" / "apps" / "python" / "gridpath"))
from plots import cactus, messages, pareto, reading, rendering, sheet, speedup  # noqa: E402
from plots.results import Algorithm, Results, cost_ratio, query_from  # noqa: E402


def query(algorithm="a", **fields):
    return {"type": "query", "family": "f", "scenario": "s", "map": "m", "id": 0, "cost": 5.0,
            "algorithm": algorithm, "reference": 5.0, "verdict": "ok", "expanded": 9,
            "time_ns": 2000} | fields


def prepare(algorithm="a", **fields):
    return {"type": "prepare", "algorithm": algorithm, "prepare_ns": 9, "index_bytes": 9} | fields


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


class FiguresTest(unittest.TestCase):
    def test_only_a_listed_reference_is_taken_as_rounded(self):
        self.assertEqual(cost_ratio(1.41421, 1.41, True), 1)
        self.assertGreater(cost_ratio(1.41421, 1.41, False), 1)
        self.assertEqual(cost_ratio(3, 2, True), 1.5)
        self.assertEqual(cost_ratio(0, 0, False), 1)

    def test_the_front_drops_beaten_points(self):
        points = [(9, 1), (1, 7), (1, 5), (4, 5), (5, 3), (6, 4)]
        self.assertEqual(pareto.pareto_front(points), [(1, 5), (5, 3), (9, 1)])

    def test_a_thinned_cactus_still_ends_at_the_slowest_solved_query(self):
        queries = [query_from(query(time_ns=1000 * n)) for n in range(1, 5001)]
        queries.append(query_from(query(cost=None, time_ns=10**9)))
        queries.append(query_from(query(cost=None, status="no_path")))
        curve = cactus.cactus_curve(Algorithm("a", 0, queries))
        self.assertEqual(max(curve), (5001, 5000))
        self.assertLessEqual(len(curve), cactus.MOST_CURVE_POINTS)


class PrintedFiguresTest(unittest.TestCase):
    def figure(self, kind, records, **options):
        results = Results()
        for record in records:
            results.add(record["type"], record)
        self.options = argparse.Namespace(**{"kind": kind, "title": None, "x": None, "y": None,
                                             "baseline": None, "bins": None} | options)
        self.results = results
        with contextlib.redirect_stderr(io.StringIO()) as self.stderr:
            return rendering.draw(results, self.options)

    def test_speed_ups_are_binned_with_their_quartiles(self):
        ratios = [1, 2, 3, 4, 5, 10, 50, 30, 20, 40]
        records = [query("b", id=n, reference=n + 1, time_ns=1000) for n in range(11)]
        records += [query(id=n, reference=n + 1, time_ns=1000 * ratio)
                    for n, ratio in enumerate(ratios)]
        line, _, (bars,) = self.figure("speedup", records, baseline="a",
                                       bins=2).axes[0].containers[0]
        self.assertEqual([list(each) for each in line.get_data()], [[3, 8], [3, 30]])
        self.assertEqual([list(bar[:, 1]) for bar in bars.get_segments()], [[2, 4], [20, 40]])

    def test_queries_of_one_length_share_a_bin(self):
        edges = speedup.bin_edges([5, 5, 5, 9], 4)
        self.assertEqual(speedup.binned([(5, 1), (5, 2), (5, 3), (9, 7)], edges),
                         [(5, 1.5, 2, 2.5), (9, 7, 7, 7)])

    def test_the_front_is_of_right_algorithms_on_the_queries_that_all_ran(self):
        records = [query(id=1, time_ns=10**9), query("liar", id=1, verdict="wrong")]
        for name, time, size, build in [("a", 9, 1, 5), ("b", 4, 2, 1), ("c", 5, 3, 2),
                                        ("liar", 1, 1, 1)]:
            records += [query(name, time_ns=time * 1000),
                        prepare(name, index_bytes=size * 10**6, prepare_ns=build * 10**6)]
        for kind, front in [("index", [[1, 9], [2, 4]]), ("build", [[1, 4]])]:
            self.assertEqual(self.figure(kind, records).axes[0].lines[0].get_xydata().tolist(),
                             front)
            self.assertRegex(self.stderr.getvalue(), "(?s)liar is left out.*all algorithms ran: 1")

    def test_a_price_of_zero_is_drawn_and_an_unknown_one_is_not(self):
        for kind in rendering.TRADE_OFFS:
            figure = self.figure(kind, [query(), prepare(index_bytes=0, prepare_ns=0)])
            self.assertEqual(figure.axes[0].lines[0].get_xydata().tolist(), [[0, 2]])
            with self.assertRaisesRegex(messages.Error, "nothing to plot"):
                self.figure(kind, [query(), prepare(index_bytes=None, prepare_ns=None)])

    def test_no_time_is_invented(self):
        records = [query(), query("b", time_ns=None), prepare(), prepare("b", prepare_ns=None)]
        for kind in ["speedup", "versus"]:
            with self.assertRaisesRegex(messages.Error, "nothing to plot"):
                self.figure(kind, records)
        for kind in ["time", "cactus", "pareto", "index", "build"]:
            legend = self.figure(kind, records).axes[-1].get_legend()
            self.assertNotIn("b", [text.get_text() for text in legend.get_texts()])

    def test_the_trade_off_hollows_what_is_beaten_on_all_three_scores(self):
        records = []
        for name, time, size, cost in [("quick", 1, 900, 5), ("small", 9, 1, 5), ("fair", 5, 50, 6),
                                       ("beaten", 9, 2, 5.5), ("quitter", 1, 1, None)]:
            records += [prepare(name, index_bytes=size), query(name, time_ns=time, cost=cost)]
        legend = self.figure("trade-off", records).axes[1].get_legend()
        hollow = {text.get_text(): line.get_markerfacecolor() == "none"
                  for text, line in list(zip(legend.get_texts(), legend.get_lines()))[:-2]}
        self.assertEqual(hollow, {"quick": False, "small": False, "fair": False, "beaten": True})

    def test_the_trade_off_has_one_shortest_cost_and_only_the_shared_maps(self):
        records = [prepare("grid", map="m", index_bytes=1e6), query("grid"),
                   prepare("grid", map="large", index_bytes=9e6), query("grid", map="large", id=1),
                   prepare("plane", map="m", index_bytes=2e6), query("plane", cost=4, reference=4)]
        left, right = self.figure("trade-off", records).axes
        self.assertEqual([line.get_xdata()[0] for line in left.lines[1:]], [1, 2])
        self.assertEqual([line.get_xdata()[0] for line in right.lines[1:]], [25, 0])

    def test_a_long_legend_makes_a_printed_figure_taller(self):
        names = [f"astar:weight=1.{number}:landmarks=16" for number in range(24)]
        figure = self.figure("trade-off", [*map(prepare, names), *map(query, names)], width=7)
        figure.draw_without_rendering()
        box = figure.axes[1].get_legend().get_window_extent()
        self.assertTrue(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max))
        self.assertGreater(figure.axes[0].bbox.height, 1.5 * figure.dpi)

    def test_the_page_is_a_column_wide_and_holds_the_legend(self):
        records = [query(f"_a long name {n}", time_ns=n + 1) for n in range(6)]
        figure = self.figure("speedup", records, format="pdf")
        figure.draw_without_rendering()
        box = figure.axes[0].get_legend().get_window_extent()
        self.assertTrue(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max))
        pdf = rendering.render(self.results, self.options)
        self.assertIn(b"/MediaBox [ 0 0 237.6 ", pdf)
        self.assertNotIn(b"/Type3", pdf)

    def test_widths(self):
        for text in ["page", "7in", "17.78cm", "177.8mm", "505.89pt"]:
            self.assertAlmostEqual(sheet.parse_width(text), 7)
        for text in ["7", "1cm", "wide"]:
            self.assertRaises(messages.Error, sheet.parse_width, text)
        self.assertRaisesRegex(messages.Error, "use index", sheet.printed_size, "pareto", 3.3)


class PlotTest(CommandTest):
    def plot(self, *words, stdin="", code=0):
        result = subprocess.run([sys.executable, SCRIPT, *words], cwd=self.folder, input=stdin,
                                capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def test_results_may_be_compressed(self):
        packed = gzip.compress(json.dumps(query()).encode())
        self.plot("time", self.write("a.jsonl.gz", packed), "-o", "a.svg")
        self.assertIn("cut short", self.plot("time", self.write("b.gz", packed[:-9]), "-o", "b.svg",
                                             code=2).stderr)

    def draw(self, kind, records, form="svg", x=None, y=None):
        """Returns a plot drawn in this process, which saves loading matplotlib each time."""
        results = reading.read_results([str(self.write("in", lines(RUN, *records, END)))])
        options = argparse.Namespace(kind=kind, format=form, x=x, y=y, title=None)
        return rendering.render(results, options)

    def texts(self, svg):
        return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]

    def bench(self, form):
        words = ["bench", CAVES, "-a", "astar:name=@a,jps", "--every", 20, "--format", form]
        return self.gridpath(*words).stdout

    def test_each_kind_labels_its_axes_and_algorithms(self):
        records = self.records(CAVES, "-a", "astar,jps", "--every", 20)[1:-1]
        for kind, labels in {
                "time": {"Path length (cells)", "Query time (µs)", "astar", "jps"},
                "expanded": {"Expanded (nodes)", "astar", "jps"},
                "cactus": {"Solved within the limit (queries)", "astar", "jps"},
                "versus": {"astar: query time (µs)", "jps: query time (µs)"},
                "cost": {"Cost over shortest (ratio)", "astar", "jps"},
                "pareto": {"Largest index (KiB)", "Pareto front", "astar", "jps"}}.items():
            with self.subTest(kind):
                self.assertLess(labels | {"caves.map"}, set(self.texts(self.draw(kind, records))))

    def test_reads_each_format_with_a_bom_and_crlf(self):
        found = []
        for form in ["jsonl", "json", "csv"]:
            path = self.write(form, "\ufeff" + self.bench(form).replace("\n", "\r\n"))
            algorithms = reading.read_results([str(path)]).algorithms
            found.append({name: [each._replace(time_us=0) for each in algorithm.queries]
                          for name, algorithm in algorithms.items()})
        self.assertEqual({name: len(each) for name, each in found[0].items()},
                         {"@a": 15, "jps": 15})
        self.assertEqual(found[1:], [found[0]] * 2)

    def test_a_pipe_and_a_file_give_the_same_bytes(self):
        text = self.bench("jsonl")
        self.write("in.jsonl", text)
        for form, magic in [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")]:
            self.plot("time", "-o", f"a.{form}", stdin=text)
            self.plot("time", "-o", f"b.{form}", "in.jsonl")
            picture = (self.folder / f"a.{form}").read_bytes()
            self.assertTrue(picture.startswith(magic))
            self.assertEqual(picture, (self.folder / f"b.{form}").read_bytes())

    def test_names_stay_text(self):
        names = ["$\\bad{$", "_hidden", "<a>&\"b\""]
        records = [query(name, map="$x$\x01") for name in names]
        self.assertLess({*names, "$x$\\x01"}, set(self.texts(self.draw("time", records))))

    def test_null_and_zero_figures_are_drawn_or_passed_over(self):
        records = [prepare(index_bytes=None, prepare_ns=0), query(expanded=0, time_ns=0),
                   query(id=1, cost=None, reference=None, expanded=None)]
        crowd = {"type": "instance", "family": "f", "map": "m", "planner": "a", "agents": 1}
        records += [crowd | {"solved": False, "sum_of_costs": None, "lower_bound": None},
                    crowd | {"solved": True, "sum_of_costs": 0, "lower_bound": 0,
                             "first_solution_ns": 0}]
        for kind in rendering.DRAWERS.keys() - {"trade-off"}:
            with self.subTest(kind):
                self.assertIn("a", self.texts(self.draw(kind, records)))
        # That plot has no place for an algorithm whose size is unknown.
        self.assertRaisesRegex(messages.Error, "index sizes", self.draw, "trade-off", records)

    def test_lifelong_runs_get_their_own_panels(self):
        run = {"type": "instance", "family": "f", "map": "m", "planner": "a", "agents": 1,
               "solved": True, "ticks": 10, "throughput": 0.5, "mean_tick_ns": None}
        texts = set(self.texts(self.draw("crowd", [run])))
        self.assertIn("Throughput (tasks a tick)", texts)
        self.assertNotIn("Solved (%)", texts)

    def test_versus_pairs_the_chosen_algorithms_by_query(self):
        records = [query("a"), query("b", id=1), query("b", id=2), query("c", id=1, time_ns=5)]
        texts = self.texts(self.draw("versus", records, x="c", y="b"))
        self.assertLess({"c is faster on 1", "b is faster on 0"}, set(texts))

    def test_says_why_there_is_nothing_to_draw(self):
        for kind, records, options, cause in [
                ("versus", [query()], {}, "needs two algorithms"),
                ("versus", [query()], {"x": "z"}, "no algorithm is called 'z'"),
                ("versus", [query(), query("b", id=1)], {}, "share no query"),
                ("expanded", [query(expanded=None)], {}, "no query has"),
                ("pareto", [query()], {}, "needs prepare records")]:
            with self.subTest(cause), self.assertRaisesRegex(messages.Error, cause):
                self.draw(kind, records, **options)

    def test_a_large_input_gives_a_small_file(self):
        records = [query(reference=n % 997, time_ns=n) for n in range(20_000)]
        self.assertLess(len(self.draw("time", records)), 400_000)

    def test_warns_of_a_cut_run_and_of_wrong_answers(self):
        text = lines(RUN, query(), query(verdict="wrong")) + '{"type":"que'
        warnings = self.plot("time", "-o", "out.svg", stdin=text).stderr
        self.assertIn("plot.py: warning: stdin: a run has no end record", warnings)
        self.assertIn("plot.py: warning: a: wrong answers are left out: 1", warnings)

    def test_bad_input_is_located(self):
        for content, cause in [
                (b"", "in: it is empty"),
                (b"\xff\xfe{", "in:1: this is not UTF-8"),
                (b"version 1\n", "in:1: this is not a result file"),
                (b"id,verdict\n1\n", "in:2: the header has 2 fields"),
                (b"id,verdict\nx,ok\n", "in:2: 'id' must be a number"),
                (b'{"queries":[\n{},\n?\n]}', "in:3: bad JSON"),
                (b'{"queries":3}', "in: 'queries' is not a list"),
                (b"{}", "in: it holds no queries"),
                (lines(RUN, END).encode(), "the input holds no queries"),
                (lines(RUN, []).encode(), "in:2: expected a JSON object"),
                (lines(RUN, query(time_ns=float("nan"))).encode(), "in:2: 'time_ns' must be"),
                (lines(RUN, query(None)).encode(), "in:2: 'algorithm' is missing")]:
            (self.folder / "in").write_bytes(content)
            with self.subTest(cause), self.assertRaisesRegex(messages.Error, cause):
                reading.read_results([str(self.folder / "in")])

    def test_a_failure_is_one_line_and_leaves_the_output_alone(self):
        output = self.write("out.svg", "old")
        self.write("good", lines(RUN, query(), END))
        for words, cause in [(["time", "-o", "out.svg"], "stdin:2: bad JSON"),
                             (["time", "absent", "-o", "out.svg"], "absent: No such file"),
                             (["pie", "-o", "out.svg"], "invalid choice"),
                             (["time", "good", "-o", "out.gif"], "must end in"),
                             (["time", "good", "-o", "no/out.svg"], "cannot write")]:
            with self.subTest(cause):
                error = self.plot(*words, stdin=lines(RUN) + "?\n", code=2).stderr
                self.assertRegex(error, rf"\Aplot.py: error: .*{cause}.*\n\Z")
        self.assertEqual(output.read_text(), "old")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"good", "out.svg"})

    def test_the_example_works(self):
        bench, script = self.plot("--help").stdout.splitlines()[-1].split(f" | {SCRIPT} ")
        (self.folder / "scenarios").symlink_to(CAVES.parent)
        (self.folder / "maps").symlink_to(ROOT / "maps")
        self.plot(*script.split(), stdin=self.gridpath(*bench.split()[1:], "--every", 50).stdout)
        self.assertIn("jps", self.texts((self.folder / "time.svg").read_bytes()))
