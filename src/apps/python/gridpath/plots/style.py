"""Defines the colours, scales and legends that the figures share."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .messages import Error, printable, tell
from .results import Algorithm, Record, Results

Point = tuple[float, float]

# This is Okabe and Ito's palette without yellow, which is faint on white. The three lists differ in
# length so that their combinations do not repeat.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000"]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*"]
DASHES = ["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1))]
GUIDE_COLOUR = "#666666"
GUIDE_STYLE: Record = {"color": GUIDE_COLOUR, "linestyle": "--", "linewidth": 1}
MOST_VECTOR_POINTS = 3000
MOST_LARGE_POINTS = 10_000


def marker_style(algorithm: Algorithm) -> Record:
    return {"color": COLOURS[algorithm.number % len(COLOURS)], "linestyle": "none",
            "marker": MARKERS[algorithm.number % len(MARKERS)], "markeredgewidth": 0}


def line_style(algorithm: Algorithm) -> Record:
    return marker_style(algorithm) | {"linestyle": DASHES[algorithm.number % len(DASHES)]}


def gather(results: Results, what: str,
           points_of: Callable[[Algorithm], list[Point]]) -> list[tuple[Algorithm, list[Point]]]:
    """Returns each algorithm that has points, with its points. Raises `Error` if none has."""
    series = [(algorithm, points_of(algorithm)) for algorithm in results.algorithms.values()]
    if not any(points for _, points in series):
        raise Error(f"nothing to plot: no query has {what}")
    for algorithm, points in series:
        if not points:
            tell("warning", f"{algorithm.name} is left out: none of its queries has {what}")
    return [(algorithm, points) for algorithm, points in series if points]


def without_faulty(results: Results) -> list[Algorithm]:
    """Returns the algorithms that gave no wrong answers, and warns of the others."""
    for algorithm in results.algorithms.values():
        if algorithm.wrong:
            tell("warning", f"{algorithm.name} is left out, since it gave wrong answers")
    return [algorithm for algorithm in results.algorithms.values() if not algorithm.wrong]


def set_log_scale(axes: Axes, which: str, values: Sequence[float]) -> None:
    """Sets a log scale with plain numbers as labels. To show a 0, it begins with a linear part."""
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
    add_named_legend(axes, [Line2D([], [], **style) for _, style in entries],
                     [printable(name) for name, _ in entries], loc="upper left",
                     bbox_to_anchor=(1.01, 1), ncols=math.ceil(len(entries) / 16))


def add_named_legend(axes: Axes, handles: Sequence[Line2D], names: Sequence[str],
                     **placing: Any) -> None:
    # Names are set afterwards, since matplotlib hides a label that starts with an underscore.
    legend = axes.legend(handles, ["?"] * len(names), handlelength=2.5, **placing)
    for text, name in zip(legend.get_texts(), names):
        text.set_text(name)


def draw_points(axes: Axes, points: Sequence[Point], style: Record, total: int) -> None:
    size, opacity = (2.5, 0.5) if total > MOST_LARGE_POINTS else (4, 0.75)
    axes.plot([x for x, _ in points], [y for _, y in points], **style, markersize=size,
              alpha=opacity, rasterized=total > MOST_VECTOR_POINTS)
