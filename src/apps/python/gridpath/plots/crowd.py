"""Draws the multi-agent benchmark against the number of agents."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean, median
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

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


class Panel(NamedTuple):
    label: str
    value_of: Callable[[Instance], float | None]
    is_time: bool = False


def percent_solved(instance: Instance) -> float | None:
    return None if instance.is_lifelong else 0 if instance.cost_ratio is None else 100


ONE_GOAL_PANELS = [Panel("Solved (%)", percent_solved),
                   Panel("Cost over lower bound", lambda each: each.cost_ratio),
                   Panel("First solution (s)", lambda each: each.first_solution_s, is_time=True)]
LIFELONG_PANELS = [Panel("Throughput (tasks a tick)", lambda each: each.throughput),
                   Panel("Mean tick (ms)", lambda each: each.mean_tick_ms, is_time=True)]


def draw_crowd(figure: Figure, results: Results) -> None:
    planners = [each for each in results.algorithms.values() if each.instances]
    if not planners:
        raise Error("nothing to plot: crowd needs the results of gridpath mapf")
    if len(results.lifelong_ticks - {None}) > 1:
        raise Error("the lifelong runs differ in their --ticks; plot one length at a time")
    kinds = {instance.is_lifelong for planner in planners for instance in planner.instances}
    panels = ((ONE_GOAL_PANELS if False in kinds else [])
              + (LIFELONG_PANELS if True in kinds else []))
    figure.set_size_inches(7, 1 + 2 * len(panels))
    all_axes = figure.subplots(len(panels), sharex=True)
    for axes, panel in zip(all_axes, panels):
        values = []
        for planner in planners:
            points = (against_agents(planner, panel.value_of, median) if panel.is_time
                      else against_agents(planner, panel.value_of, fmean))
            values += [y for _, y in points]
            axes.plot([x for x, _ in points], [y for _, y in points], **line_style(planner))
        axes.set(ylabel=panel.label)
        if panel.is_time:
            set_log_scale(axes, "y", values or [1])
    all_axes[0].set_ylim((-5, 105) if False in kinds else (0, None))
    all_axes[-1].set(xlabel="Agents")
    all_axes[-1].xaxis.set_major_locator(MaxNLocator(integer=True))
    add_legend(all_axes[0], [(planner.name, line_style(planner)) for planner in planners])
