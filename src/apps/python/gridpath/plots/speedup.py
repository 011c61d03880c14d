"""Draws the speed-up over a baseline against path length, in bins."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from statistics import median, quantiles
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from .messages import Error, printable
from .results import Algorithm, Results
from .style import (GUIDE_COLOUR, Point, add_legend, gather, line_style, set_log_scale,
                    without_faulty)
from .versus import time_by_query

DEFAULT_BINS = 8
SHIFT_INCHES = 0.03  # The bars of one bin are this far apart, so that none hides another.


class Bin(NamedTuple):
    length: float
    low: float
    middle: float
    high: float


def pick_baseline(results: Results, name: str | None) -> Algorithm:
    known = ", ".join(results.algorithms)
    if len(results.algorithms) < 2:
        raise Error(f"speedup needs two algorithms, and the input has only {known}")
    baseline = results.algorithms.get(next(iter(results.algorithms)) if name is None else name)
    if baseline is None:
        raise Error(f"no algorithm is called '{name}'; the input has {known}")
    if baseline.wrong:
        raise Error(f"the baseline {baseline.name} gave wrong answers, so speed is not compared")
    return baseline


def speedups(baseline: Algorithm, rival: Algorithm) -> list[Point]:
    """Returns (length, speed-up) pairs. The baseline's lengths give every rival the same bins."""
    lengths = {query.identity: query.length for query in baseline.queries}
    theirs, ours = time_by_query(baseline), time_by_query(rival)
    return [(length, theirs[identity] / ours[identity]) for identity, length in lengths.items()
            if length and identity in theirs and identity in ours]


def bin_edges(lengths: Sequence[float], count: int) -> list[float]:
    """Returns where each bin but the first begins, so that all bins hold equally many queries."""
    ordered = sorted(lengths)
    return [ordered[len(ordered) * number // count] for number in range(1, count)]


def binned(points: Sequence[Point], edges: Sequence[float]) -> list[Bin]:
    groups = defaultdict(list)
    for point in points:
        groups[bisect_right(edges, point[0])].append(point)
    bins = []
    for _, group in sorted(groups.items()):
        ratios = [ratio for _, ratio in group]
        quartiles = quantiles(ratios, method="inclusive") if len(ratios) > 1 else ratios * 3
        bins.append(Bin(median(length for length, _ in group), *sorted(quartiles)))
    return bins


def draw_speedup(figure: Figure, results: Results, name: str | None, bins: int | None) -> None:
    baseline = pick_baseline(results, name)
    rivals = Results({each.name: each for each in without_faulty(results) if each is not baseline})
    series = gather(rivals, f"a path and a time that {baseline.name} has too",
                    lambda rival: speedups(baseline, rival))
    edges = bin_edges([x for _, points in series for x, _ in points], bins or DEFAULT_BINS)
    axes = figure.add_subplot(xlabel="Path length (cells)",
                              ylabel=f"Speed-up over {printable(baseline.name)}")
    drawn: list[Bin] = []
    for place, (rival, points) in enumerate(series):
        own = binned(points, edges)
        aside = ScaledTranslation(SHIFT_INCHES * (place - (len(series) - 1) / 2), 0,
                                  figure.dpi_scale_trans)
        # The spread is drawn as bars, since overlapping bands cannot be told apart in grey.
        axes.errorbar([each.length for each in own], [each.middle for each in own],
                      [[each.middle - each.low for each in own],
                       [each.high - each.middle for each in own]],
                      transform=axes.transData + aside, elinewidth=0.7, capsize=1.2,
                      **line_style(rival) | {"markeredgewidth": 0.7})
        drawn += own
    axes.axhline(1, color=GUIDE_COLOUR, linewidth=0.7, zorder=1)
    set_log_scale(axes, "x", [each.length for each in drawn])
    set_log_scale(axes, "y", [1, *(end for each in drawn for end in (each.low, each.high))])
    add_legend(axes, [(rival.name, line_style(rival)) for rival, _ in series])
