"""Draws one algorithm's time against another's."""

from collections import defaultdict
from itertools import chain
from statistics import median

from matplotlib.figure import Figure

from .messages import Error, printable
from .results import Algorithm, Results
from .style import GUIDE_COLOUR, GUIDE_STYLE, draw_points, marker_style, set_log_scale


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
    """Returns each query's time, which is the median if the input holds several runs of it."""
    times = defaultdict(list)
    for query in algorithm.queries:
        if query.time_us is not None:
            times[query.identity].append(query.time_us)
    return {identity: median(runs) for identity, runs in times.items()}


def draw_versus(figure: Figure, across: Algorithm, up: Algorithm) -> None:
    xs, ys = time_by_query(across), time_by_query(up)
    points = [(x, ys[identity]) for identity, x in xs.items() if identity in ys]
    if not points:
        raise Error(f"nothing to plot: {across.name} and {up.name} share no query with a time")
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
