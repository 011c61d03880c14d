"""Draws the multi-agent benchmark against the number of agents."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean, median

from matplotlib.figure import Figure

from .messages import Error
from .results import Algorithm, Instance, Results
from .style import Point, add_legend, line_style, set_log_scale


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
