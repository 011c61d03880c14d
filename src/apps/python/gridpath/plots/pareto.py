"""Draws query time against the size and the build time of an index."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .messages import Error
from .results import Algorithm, Results
from .style import GUIDE_STYLE, Point, add_legend, marker_style, set_log_scale


def pareto_front(points: Iterable[Point]) -> list[Point]:
    """Returns the points that no other point beats on both axes, from left to right."""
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
    size = 1.5 * rcParams["lines.markersize"]
    for (algorithm, _), (x, y) in zip(prices, points):
        axes.plot([x], [y], markersize=size, **marker_style(algorithm))
    set_log_scale(axes, "x", [x for x, _ in points])


def mean_time(algorithm: Algorithm) -> float:
    return fmean(algorithm.times_us)


def draw_pareto(figure: Figure, results: Results) -> None:
    algorithms = [each for each in results.algorithms.values() if each.prepare_ms and each.times_us]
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
