"""Draws time, expanded nodes and cost against path length."""

from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .results import Algorithm, Query, Results
from .style import Point, add_legend, draw_points, gather, marker_style, set_log_scale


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
        figure, results, "a path and a time", "Query time (µs)", lambda query: query.time_us)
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
    excess = max(max(values) - 1, 0.01)  # The axis needs a range even if all are 1.
    axes.set_ylim(min(*values, 1) - 0.03 * excess, 1 + 1.05 * excess)
    axes.ticklabel_format(axis="y", useOffset=False)
