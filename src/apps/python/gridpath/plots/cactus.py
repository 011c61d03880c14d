"""Draws how many queries are solved within each time limit."""

from matplotlib import ticker
from matplotlib.figure import Figure

from .results import Algorithm, Results
from .style import Point, add_legend, gather, line_style, set_log_scale

MOST_CURVE_POINTS = 2000


def cactus_curve(algorithm: Algorithm) -> list[Point]:
    times = sorted(query.time_us for query in algorithm.queries
                   if query.is_solved and query.time_us is not None)
    stride = len(times) // MOST_CURVE_POINTS + 1
    # Counting from the slowest keeps the point that shows how many were solved.
    return [(count, times[count - 1]) for count in range(len(times), 0, -stride)]


def draw_cactus(figure: Figure, results: Results) -> None:
    series = gather(results, "an answer and a time", cactus_curve)
    axes = figure.add_subplot(xlabel="Solved within the limit (queries)",
                              ylabel="Time limit for a query (µs)")
    for algorithm, points in series:
        axes.plot([x for x, _ in points], [y for _, y in points], **line_style(algorithm),
                  markevery=len(points) // 8 + 1)
    set_log_scale(axes, "y", [y for _, points in series for _, y in points])
    axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    add_legend(axes, [(algorithm.name, line_style(algorithm)) for algorithm, _ in series])
