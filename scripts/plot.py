#!/usr/bin/python3
"""Plots the JSON Lines, JSON or CSV that gridpath bench writes."""

import argparse
import csv
import io
import json
import math
import os
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from statistics import fmean, median
from typing import Any, BinaryIO, NamedTuple, NoReturn

PROGRAM = Path(sys.argv[0]).name

try:
    import matplotlib
    from matplotlib import ticker
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
except ImportError as cause:
    print(f"{PROGRAM}: error: matplotlib 3.6 or newer is needed: {cause}", file=sys.stderr)
    sys.exit(2)

Record = dict[str, Any]
Point = tuple[float, float]

# Okabe and Ito's palette, less its yellow, which is faint on white. The three lists differ in
# length so that their combinations do not repeat.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000"]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*"]
DASHES = ["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1))]
GUIDE_COLOUR = "#666666"
GUIDE_STYLE: Record = {"color": GUIDE_COLOUR, "linestyle": "--", "linewidth": 1}
MOST_VECTOR_POINTS = 3000
MOST_LARGE_POINTS = 10_000
MOST_CURVE_POINTS = 2000
# A date would make two plots of one input differ.
METADATA: dict[str, Record] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
SETTINGS: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "savefig.dpi": 150,
    "svg.fonttype": "none",
    "svg.hashsalt": "gridpath",  # Without it, ids are random.
    "text.parse_math": False,  # A name may hold dollar signs.
}


class Error(Exception):
    """A failure whose message is meant for the user."""


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def tell(level: str, message: str) -> None:
    print(f"{PROGRAM}: {level}: {printable(message)}", file=sys.stderr)


# Reading


class Query(NamedTuple):
    identity: tuple[str, str, float]
    time_us: float
    expanded: float | None
    length: float | None
    cost_ratio: float | None
    is_solved: bool


class Instance(NamedTuple):
    agents: float
    # Both are None unless it was solved.
    cost_ratio: float | None
    first_solution_s: float | None


@dataclass
class Algorithm:
    name: str
    number: int
    queries: list[Query] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    wrong: int = 0
    prepare_ms: list[float] = field(default_factory=list)
    index_kib: list[float] = field(default_factory=list)


def text_of(record: Record, key: str) -> str:
    value = record.get(key)
    if not isinstance(value, str):
        raise Error(f"'{key}' is missing or is not text")
    return sys.intern(value)


def optional_number(record: Record, key: str) -> float | None:
    value = record.get(key)
    if value is None:
        return None
    if type(value) not in (int, float) or not 0 <= value < 1e30:
        raise Error(f"'{key}' must be a number from 0 up, not {value!r:.40}")
    return float(value)


def number_of(record: Record, key: str) -> float:
    value = optional_number(record, key)
    if value is None:
        raise Error(f"'{key}' is missing")
    return value


def cost_ratio(cost: float, reference: float, is_listed: bool) -> float:
    """A listed reference is rounded, and a cost that rounds to it is the shortest."""
    rounding = max(0.00501, 5.1e-6 * reference) if is_listed else 1e-9 * reference
    return 1.0 if reference == 0 or abs(cost - reference) <= rounding else cost / reference


def query_from(record: Record) -> Query:
    cost, reference = optional_number(record, "cost"), optional_number(record, "reference")
    ratio = None
    if cost is not None and reference is not None:
        ratio = cost_ratio(cost, reference, record.get("reference_listed") is True)
    return Query(
        identity=(text_of(record, "family"), text_of(record, "scenario"), number_of(record, "id")),
        time_us=max(number_of(record, "time_ns"), 1) / 1e3,  # A log scale has no 0.
        expanded=optional_number(record, "expanded"),
        length=cost if reference is None or cost is None else reference,
        cost_ratio=ratio,
        is_solved=cost is not None or (record.get("verdict") == "ok" and record.get("status") in (
            "no_path", "start_blocked", "goal_blocked")))


def instance_from(record: Record) -> Instance:
    if record.get("solved") is not True:
        return Instance(number_of(record, "agents"), None, None)
    bound = number_of(record, "lower_bound")
    return Instance(number_of(record, "agents"),
                    number_of(record, "sum_of_costs") / bound if bound else 1.0,
                    max(number_of(record, "first_solution_ns"), 1) / 1e9)


@dataclass
class Results:
    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    maps: set[tuple[str, str]] = field(default_factory=set)

    def add(self, kind: str, record: Record) -> None:
        if kind == "query":
            self.add_query(record)
        elif kind == "prepare":
            self.add_preparation(record)
        elif kind == "instance":
            self.maps.add((text_of(record, "family"), text_of(record, "map")))
            self.algorithm_of(record, "planner").instances.append(instance_from(record))

    def algorithm_of(self, record: Record, key: str = "algorithm") -> Algorithm:
        name = text_of(record, key)
        if name not in self.algorithms:
            self.algorithms[name] = Algorithm(name, len(self.algorithms))
        return self.algorithms[name]

    def add_query(self, record: Record) -> None:
        algorithm, query = self.algorithm_of(record), query_from(record)
        self.maps.add((text_of(record, "family"), text_of(record, "map")))
        if text_of(record, "verdict") == "wrong":
            algorithm.wrong += 1
        else:
            algorithm.queries.append(query)

    def add_preparation(self, record: Record) -> None:
        algorithm = self.algorithm_of(record)
        algorithm.prepare_ms.append(number_of(record, "prepare_ns") / 1e6)
        if (size := optional_number(record, "index_bytes")) is not None:
            algorithm.index_kib.append(size / 1024)


class Lines:
    """The lines of a file, and the place that an error about them should name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.number = 0

    def read(self, stream: BinaryIO) -> Iterator[str]:
        for self.number, line in enumerate(stream, 1):
            try:
                yield line.decode().removeprefix("\ufeff")
            except UnicodeDecodeError:
                raise Error("this is not UTF-8 text") from None

    def place(self) -> str:
        return f"{self.name}:{self.number}" if self.number else self.name


def parse_object(text: str) -> Record:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as cause:
        raise Error(f"bad JSON: {cause.msg}") from cause
    except (ValueError, RecursionError):
        raise Error("bad JSON: a number is too long or the nesting too deep") from None
    if not isinstance(value, dict):
        raise Error("expected a JSON object")
    return value


def json_lines_records(texts: Iterable[str]) -> Iterator[tuple[str, Record]]:
    for text in filter(str.strip, texts):
        try:
            record = parse_object(text)
        except Error:
            if text.endswith("\n"):
                raise
            yield "cut", {}  # A killed run leaves half a line.
        else:
            yield text_of(record, "type"), record


def json_records(texts: Iterable[str], lines: Lines) -> Iterator[tuple[str, Record]]:
    first_line = lines.number
    try:
        document = parse_object("".join(texts))
    except Error as error:
        if isinstance(error.__cause__, json.JSONDecodeError):
            lines.number = min(lines.number, first_line + error.__cause__.lineno - 1)
        raise
    lines.number = 0  # The parser does not tell where a record was.
    for kind, key in [("prepare", "prepares"), ("query", "queries"), ("instance", "instances")]:
        records = document.get(key, [])
        if not isinstance(records, list) or not all(isinstance(r, dict) for r in records):
            raise Error(f"'{key}' is not a list of records")
        yield from ((kind, record) for record in records)
    if not document.get("end"):
        yield "cut", {}


def csv_value(column: str, text: str) -> object:
    if column in ("id", "cost", "reference", "expanded", "time_ns", "agents", "sum_of_costs",
                  "lower_bound", "first_solution_ns"):
        try:
            return float(text) if text else None
        except ValueError:
            raise Error(f"'{column}' must be a number, not {text!r:.40}") from None
    if column in ("reference_listed", "solved"):
        return text.lower() == "true"
    guards_formula = text.startswith(("'=", "'+", "'-", "'@", "'\t", "'\r"))
    return text[1:] if guards_formula else text


def csv_records(texts: Iterable[str]) -> Iterator[tuple[str, Record]]:
    rows = csv.reader(texts)
    header = next(rows)
    if "verdict" not in header:
        raise Error("this is not a result file; make one with bench --format jsonl, json or csv")
    for row in rows:
        if not any(row) or row == header:
            continue
        if len(row) != len(header):
            raise Error(f"the header has {len(header)} fields, and this row {len(row)}")
        yield "instance" if "agents" in header else "query", {
            column: csv_value(column, text) for column, text in zip(header, row)}


def records_in(stream: BinaryIO, lines: Lines) -> Iterator[tuple[str, Record]]:
    rest = lines.read(stream)
    first = next(filter(str.strip, rest), None)
    if first is None:
        raise Error("it is empty")
    texts = chain([first], rest)
    if not first.lstrip().startswith("{"):
        return csv_records(texts)
    return json_lines_records(texts) if '"type":' in first else json_records(texts, lines)


def read_file(name: str, results: Results) -> None:
    lines = Lines("stdin" if name == "-" else name)
    counts: dict[str, int] = defaultdict(int)
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as stream:
            for kind, record in records_in(stream, lines):
                counts[kind] += 1
                results.add(kind, record)
    except OSError as cause:
        raise Error(f"{lines.name}: {cause.strerror}") from None
    except (Error, csv.Error) as cause:
        raise Error(f"{lines.place()}: {cause}") from None
    is_cut = counts["cut"] or counts["end"] < counts["run"]
    is_empty_shard = counts["end"] and not is_cut
    if not counts["query"] + counts["instance"] and not is_empty_shard:
        raise Error(f"{lines.name}: it holds no queries")
    if is_cut:
        tell("warning", f"{lines.name}: a run has no end record, so it was cut short")


def read_results(names: Sequence[str]) -> Results:
    results = Results()
    for name in names:
        read_file(name, results)
    if not results.maps:
        raise Error("the input holds no queries")
    for algorithm in results.algorithms.values():
        if algorithm.wrong:
            tell("warning", f"{algorithm.name}: wrong answers are left out: {algorithm.wrong}")
    return results


# Drawing


def marker_style(algorithm: Algorithm) -> Record:
    return {"color": COLOURS[algorithm.number % len(COLOURS)], "linestyle": "none",
            "marker": MARKERS[algorithm.number % len(MARKERS)], "markeredgewidth": 0}


def line_style(algorithm: Algorithm) -> Record:
    return marker_style(algorithm) | {"linestyle": DASHES[algorithm.number % len(DASHES)]}


def gather(results: Results, what: str,
           points_of: Callable[[Algorithm], list[Point]]) -> list[tuple[Algorithm, list[Point]]]:
    """The points of each algorithm that has some."""
    series = [(algorithm, points_of(algorithm)) for algorithm in results.algorithms.values()]
    if not any(points for _, points in series):
        raise Error(f"nothing to plot: no query has {what}")
    for algorithm, points in series:
        if not points:
            tell("warning", f"{algorithm.name} is left out: none of its queries has {what}")
    return [(algorithm, points) for algorithm, points in series if points]


def set_log_scale(axes: Axes, which: str, values: Sequence[float]) -> None:
    """Labels in plain numbers. If a value is 0, the scale is linear below its first decade."""
    axis = getattr(axes, f"{which}axis")
    positive = [value for value in values if value > 0] or [1]
    low, high = min(positive) / 1.6, max(positive) * 1.6
    if min(values) > 0:
        getattr(axes, f"set_{which}scale")("log")
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,)))
    else:
        decade = 10.0 ** math.floor(math.log10(min(positive)))
        getattr(axes, f"set_{which}scale")("symlog", linthresh=decade, linscale=0.5)
        low = -0.3 * decade
    getattr(axes, f"set_{which}lim")(low, high)
    axis.set_major_formatter(ticker.StrMethodFormatter("{x:,.10g}"))
    axis.set_minor_locator(ticker.NullLocator())


def add_legend(axes: Axes, entries: Sequence[tuple[str, Record]]) -> None:
    # Names are set afterwards, since matplotlib hides a label that starts with an underscore.
    legend = axes.legend([Line2D([], [], **style) for _, style in entries], ["?"] * len(entries),
                         loc="upper left", bbox_to_anchor=(1.01, 1), handlelength=2.5,
                         ncols=math.ceil(len(entries) / 16))
    for text, (name, _) in zip(legend.get_texts(), entries):
        text.set_text(printable(name))


def draw_points(axes: Axes, points: Sequence[Point], style: Record, total: int) -> None:
    size, opacity = (2.5, 0.5) if total > MOST_LARGE_POINTS else (4, 0.75)
    axes.plot([x for x, _ in points], [y for _, y in points], **style, markersize=size,
              alpha=opacity, rasterized=total > MOST_VECTOR_POINTS)


def draw_against_length(figure: Figure, results: Results, what: str, label: str,
                        value_of: Callable[[Query], float | None]) -> tuple[Axes, list[float]]:
    def points_of(algorithm: Algorithm) -> list[Point]:
        pairs = ((query.length, value_of(query)) for query in algorithm.queries)
        return [(x, y) for x, y in pairs if x is not None and y is not None]

    series = gather(results, what, points_of)
    values = [y for _, points in series for _, y in points]
    axes = figure.add_subplot(xlabel="Path length (cells)", ylabel=label)
    for algorithm, points in series:
        draw_points(axes, points, marker_style(algorithm), len(values))
    add_legend(axes, [(algorithm.name, marker_style(algorithm)) for algorithm, _ in series])
    return axes, values


def draw_time(figure: Figure, results: Results) -> None:
    axes, values = draw_against_length(
        figure, results, "a path", "Query time (µs)", lambda query: query.time_us)
    set_log_scale(axes, "y", values)


def draw_expanded(figure: Figure, results: Results) -> None:
    axes, values = draw_against_length(
        figure, results, "a path and a count of expanded nodes", "Expanded (nodes)",
        lambda query: query.expanded)
    set_log_scale(axes, "y", values)


def draw_cost(figure: Figure, results: Results) -> None:
    axes, values = draw_against_length(
        figure, results, "a cost and a reference", "Cost over shortest (ratio)",
        lambda query: query.cost_ratio)
    excess = max(max(values) - 1, 0.01)  # Keeps a scale when every cost is the shortest.
    axes.set_ylim(min(*values, 1) - 0.03 * excess, 1 + 1.05 * excess)
    axes.ticklabel_format(axis="y", useOffset=False)


def cactus_curve(algorithm: Algorithm) -> list[Point]:
    times = sorted(query.time_us for query in algorithm.queries if query.is_solved)
    stride = len(times) // MOST_CURVE_POINTS + 1
    # Counting from the slowest keeps the point that shows how many were solved.
    return [(count, times[count - 1]) for count in range(len(times), 0, -stride)]


def draw_cactus(figure: Figure, results: Results) -> None:
    series = gather(results, "an answer", cactus_curve)
    axes = figure.add_subplot(xlabel="Solved within the limit (queries)",
                              ylabel="Time limit for a query (µs)")
    for algorithm, points in series:
        axes.plot([x for x, _ in points], [y for _, y in points], **line_style(algorithm),
                  markevery=len(points) // 8 + 1)
    set_log_scale(axes, "y", [y for _, points in series for _, y in points])
    axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    add_legend(axes, [(algorithm.name, line_style(algorithm)) for algorithm, _ in series])


def pick_rivals(results: Results, x: str | None, y: str | None) -> list[Algorithm]:
    known = ", ".join(results.algorithms)
    others = (name for name in results.algorithms if name not in (x, y))
    rivals = []
    for wanted in (x, y):
        name = next(others, None) if wanted is None else wanted
        if name is None:
            raise Error(f"versus needs two algorithms, and the input has only {known}")
        if name not in results.algorithms:
            raise Error(f"no algorithm is called '{name}'; the input has {known}")
        rivals.append(results.algorithms[name])
    return rivals


def time_by_query(algorithm: Algorithm) -> dict[tuple[str, str, float], float]:
    """The median, where the input holds several runs of a query."""
    times = defaultdict(list)
    for query in algorithm.queries:
        times[query.identity].append(query.time_us)
    return {identity: median(runs) for identity, runs in times.items()}


def draw_versus(figure: Figure, across: Algorithm, up: Algorithm) -> None:
    xs, ys = time_by_query(across), time_by_query(up)
    points = [(x, ys[identity]) for identity, x in xs.items() if identity in ys]
    if not points:
        raise Error(f"nothing to plot: {across.name} and {up.name} share no query")
    figure.set_size_inches(5.2, 5.2)
    axes = figure.add_subplot(xlabel=f"{printable(across.name)}: query time (µs)",
                              ylabel=f"{printable(up.name)}: query time (µs)")
    draw_points(axes, points, marker_style(across), len(points))
    for which in "xy":
        set_log_scale(axes, which, list(chain.from_iterable(points)))
    axes.plot(axes.get_xlim(), axes.get_ylim(), **GUIDE_STYLE)
    for winner, wins, x, y, side in [(across, sum(x < y for x, y in points), 0.03, 0.96, "left"),
                                     (up, sum(y < x for x, y in points), 0.97, 0.03, "right")]:
        axes.text(x, y, f"{printable(winner.name)} is faster on {wins:,}", ha=side,
                  color=GUIDE_COLOUR, transform=axes.transAxes)


def pareto_front(points: Iterable[Point]) -> list[Point]:
    """The points that no other beats on both axes, from left to right."""
    front: list[Point] = []
    for point in sorted(points):
        if not front or point[1] < front[-1][1]:
            front.append(point)
    return front


def draw_trade_off(axes: Axes, prices: Sequence[tuple[Algorithm, float]]) -> None:
    if not prices:
        axes.text(0.5, 0.5, "Not reported", ha="center", transform=axes.transAxes)
        axes.set_xticks([])
        return
    points = [(price, mean_time(algorithm)) for algorithm, price in prices]
    front = pareto_front(points)
    axes.plot([x for x, _ in front], [y for _, y in front], drawstyle="steps-post", **GUIDE_STYLE)
    for (algorithm, _), (x, y) in zip(prices, points):
        axes.plot([x], [y], markersize=9, **marker_style(algorithm))
    set_log_scale(axes, "x", [x for x, _ in points])


def mean_time(algorithm: Algorithm) -> float:
    return fmean(query.time_us for query in algorithm.queries)


def draw_pareto(figure: Figure, results: Results) -> None:
    algorithms = [each for each in results.algorithms.values() if each.prepare_ms and each.queries]
    if not algorithms:
        raise Error("pareto needs prepare records, which CSV lacks; use --format jsonl or json")
    figure.set_size_inches(9.5, 4.2)
    left = figure.add_subplot(1, 2, 1, xlabel="Preparation time, all maps (ms)",
                              ylabel="Mean query time (µs)")
    right = figure.add_subplot(1, 2, 2, xlabel="Largest index (KiB)", sharey=left)
    draw_trade_off(left, [(each, sum(each.prepare_ms)) for each in algorithms])
    draw_trade_off(right, [(each, max(each.index_kib)) for each in algorithms if each.index_kib])
    set_log_scale(left, "y", [mean_time(each) for each in algorithms])
    add_legend(right, [(each.name, marker_style(each)) for each in algorithms]
               + [("Pareto front", GUIDE_STYLE)])


def against_agents(algorithm: Algorithm, value_of: Callable[[Instance], float | None],
                   summarise: Callable[[list[float]], float]) -> list[Point]:
    values = defaultdict(list)
    for instance in algorithm.instances:
        if (value := value_of(instance)) is not None:
            values[instance.agents].append(value)
    return [(agents, summarise(values[agents])) for agents in sorted(values)]


def draw_crowd(figure: Figure, results: Results) -> None:
    planners = [each for each in results.algorithms.values() if each.instances]
    if not planners:
        raise Error("nothing to plot: crowd needs the results of gridpath mapf")
    figure.set_size_inches(7, 7)
    success, cost, time = figure.subplots(3, sharex=True)
    times = []
    for planner in planners:
        firsts = against_agents(planner, lambda each: each.first_solution_s, median)
        times += [seconds for _, seconds in firsts]
        for axes, points in [
                (success, against_agents(
                    planner, lambda each: 0 if each.cost_ratio is None else 100, fmean)),
                (cost, against_agents(planner, lambda each: each.cost_ratio, fmean)),
                (time, firsts)]:
            axes.plot([x for x, _ in points], [y for _, y in points], **line_style(planner))
    success.set(ylabel="Solved (%)", ylim=(-5, 105))
    cost.set(ylabel="Cost over lower bound")
    time.set(ylabel="First solution (s)", xlabel="Agents")
    set_log_scale(time, "y", times or [1])
    add_legend(success, [(planner.name, line_style(planner)) for planner in planners])


DRAWERS = {"time": draw_time, "expanded": draw_expanded, "cactus": draw_cactus,
           "cost": draw_cost, "pareto": draw_pareto, "crowd": draw_crowd}


def default_title(results: Results) -> str:
    return min(results.maps)[1] if len(results.maps) == 1 else f"{len(results.maps):,} maps"


def render(results: Results, options: argparse.Namespace) -> bytes:
    matplotlib.rcdefaults()  # A personal matplotlibrc might send names through TeX.
    matplotlib.rcParams.update(SETTINGS)
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    if options.kind == "versus":
        draw_versus(figure, *pick_rivals(results, options.x, options.y))
    else:
        DRAWERS[options.kind](figure, results)
    title = default_title(results) if options.title is None else options.title
    figure.axes[0].set_title(printable(title), loc="left")
    picture = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        figure.savefig(picture, format=options.format, metadata=METADATA[options.format])
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        tell("warning", message)
    return picture.getvalue()


# The command


def write_whole(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".plot-{os.getpid()}.tmp")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as cause:
        raise Error(f"{path}: cannot write: {cause.strerror}") from None


def check_output(path: Path, inputs: list[str]) -> None:
    if not os.path.isfile(path):
        return
    sources: list[int | str] = [0 if name == "-" else name for name in inputs or ["-"]]
    if any(os.path.exists(source) and os.path.samefile(source, path) for source in sources):
        raise Error(f"{path}: it is also an input")
    if not os.access(path, os.W_OK) or path.stat().st_mode & 0o222 == 0:
        raise Error(f"{path}: cannot write: the file is read-only")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(message)


EPILOG = f"""kinds:
  time      query time against path length
  expanded  expanded nodes against path length
  cactus    how many queries are solved within a time limit
  versus    one algorithm's time against another's, query by query
  cost      cost over shortest against path length
  pareto    query time against preparation time and index size
  crowd     for mapf: success, cost and time to the first solution against agents

example:
  gridpath bench scenarios -a astar,jps --format jsonl | {sys.argv[0]} time -o time.svg"""


def parse_options() -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog=EPILOG,
                    formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", metavar="KIND", choices=[*DRAWERS, "versus"], help="see below")
    parser.add_argument("files", metavar="FILE", nargs="*", default=[],
                        help="results of bench (default: stdin, also named by -)")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True,
                        help="the picture: .svg, .png or .pdf")
    parser.add_argument("-x", metavar="ALGORITHM", help="versus: across (default: the first)")
    parser.add_argument("-y", metavar="ALGORITHM", help="versus: up (default: the next)")
    parser.add_argument("--title", metavar="TEXT", help="default: the map, or how many there are")
    options = parser.parse_intermixed_args()
    options.format = options.output.suffix[1:].lower()
    if options.format not in METADATA:
        raise Error(f"{options.output}: the name must end in .svg, .png or .pdf")
    check_output(options.output, options.files)
    if options.kind != "versus" and (options.x, options.y) != (None, None):
        raise Error("-x and -y are only for versus")
    if not options.files and os.isatty(0):
        raise Error("name a result file, or pipe in gridpath bench --format jsonl")
    return options


def main() -> int:
    try:
        options = parse_options()
        write_whole(options.output, render(read_results(options.files or ["-"]), options))
    except Error as error:
        tell("error", str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
