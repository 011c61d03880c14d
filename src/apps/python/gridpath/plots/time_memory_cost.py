"""Draws the trade-off between query time, memory and path cost, with its Pareto front."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .messages import Error, tell
from .pareto import mean_time, pareto_front
from .results import Algorithm, Record, Results, cost_ratio
from .style import (GUIDE_COLOUR, GUIDE_STYLE, add_legend, marker_style, set_log_scale,
                    without_faulty)
from .trade_off import on_shared_queries


class Scores(NamedTuple):
    time_us: float
    index_mb: float
    percent_dearer: float


def shortest_costs(algorithms: Sequence[Algorithm]) -> dict[object, float]:
    """Returns each query's least reference cost, which is that in the plane if any has one."""
    shortest: dict[object, float] = {}
    for query in (query for each in algorithms for query in each.queries):
        if query.cost_ratio is not None and query.length is not None:
            shortest[query.identity] = min(query.length, shortest.get(query.identity, math.inf))
    return shortest


def scores_of(algorithm: Algorithm, shortest: dict[object, float]) -> Scores:
    ratios = [query.cost_ratio * cost_ratio(query.length, shortest[query.identity], is_listed=True)
              for query in algorithm.queries
              if query.cost_ratio is not None and query.length is not None]
    return Scores(mean_time(algorithm), max(algorithm.index_kib) * 1024 / 1e6,
                  100 * (fmean(ratios) - 1))


def is_dominated(own: Scores, everyone: Sequence[Scores]) -> bool:
    """True if another algorithm is no worse in all three scores, and better in one."""
    return any(other != own and all(theirs <= mine for theirs, mine in zip(other, own))
               for other in everyone)


def has_scores(algorithm: Algorithm) -> bool:
    if not all(query.is_solved for query in algorithm.queries):
        tell("warning", f"{algorithm.name} is left out, since it gave up on some queries")
        return False
    if not (algorithm.times_us and algorithm.index_kib
            and any(query.cost_ratio is not None for query in algorithm.queries)):
        tell("warning", f"{algorithm.name} is left out: it lacks times, a size or reference costs")
        return False
    return True


def style_of(algorithm: Algorithm, is_beaten: bool) -> Record:
    hollow = {"markerfacecolor": "none", "markeredgewidth": 1} if is_beaten else {}
    return marker_style(algorithm) | hollow | {"markersize": 1.5 * rcParams["lines.markersize"]}


def draw_panel(axes: Axes, prices: Sequence[float], times: Sequence[float],
               styles: Sequence[Record]) -> None:
    front = pareto_front(zip(prices, times))
    axes.plot([x for x, _ in front], [y for _, y in front], drawstyle="steps-post", **GUIDE_STYLE)
    for price, time, style in zip(prices, times, styles):
        axes.plot([price], [time], **style)


def draw_time_memory_cost(figure: Figure, results: Results) -> None:
    able = [each for each in without_faulty(results) if has_scores(each)]
    algorithms = [each for each in on_shared_queries(able) if has_scores(each)] if able else []
    if not algorithms:
        raise Error("nothing to plot: trade-off needs index sizes, which CSV lacks, and references")
    shortest = shortest_costs(algorithms)
    scores = [scores_of(each, shortest) for each in algorithms]
    styles = [style_of(each, is_dominated(own, scores)) for each, own in zip(algorithms, scores)]
    times, sizes, costs = zip(*scores)
    left = figure.add_subplot(1, 2, 1, xlabel="Largest index (MB)", ylabel="Mean query time (µs)")
    right = figure.add_subplot(1, 2, 2, xlabel="Mean cost above the shortest (%)", sharey=left)
    draw_panel(left, sizes, times, styles)
    draw_panel(right, costs, times, styles)
    set_log_scale(left, "x", sizes)
    set_log_scale(left, "y", times)
    hollow = {"color": GUIDE_COLOUR, "linestyle": "none", "marker": "o", "markerfacecolor": "none"}
    add_legend(right, [(each.name, style) for each, style in zip(algorithms, styles)]
               + [("Front of one panel", GUIDE_STYLE), ("Hollow: dominated", hollow)])
    figure.set_size_inches(8 + right.get_legend().get_window_extent().width / figure.dpi, 4.2)
