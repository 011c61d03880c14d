"""Draws query time against either the size of an index or the time to build it."""

from collections.abc import Callable
from dataclasses import replace

from matplotlib.figure import Figure

from .messages import Error, tell
from .pareto import draw_trade_off, mean_time
from .results import Algorithm, Results
from .style import GUIDE_STYLE, add_legend, marker_style, set_log_scale, without_faulty


def on_shared_queries(algorithms: list[Algorithm]) -> list[Algorithm]:
    """Keeps only the queries that every algorithm timed, and the indexes of their maps."""
    timed = [{query.identity for query in each.queries if query.time_us} for each in algorithms]
    shared = set.intersection(*timed)
    if not shared:
        raise Error("nothing to plot: the algorithms share no query")
    if any(own != shared for own in timed):
        tell("warning", f"figures are of the queries that all algorithms ran: {len(shared):,}")
    maps = {None} | {query.map_name for query in algorithms[0].queries if query.identity in shared}
    return [replace(each, queries=[query for query in each.queries if query.identity in shared],
                    preparations=[one for one in each.preparations if one.map_name in maps])
            for each in algorithms]


def draw_price(figure: Figure, results: Results, what: str, label: str,
               price_of: Callable[[Algorithm], float | None]) -> None:
    priced = {each.name: each for each in without_faulty(results)
              if price_of(each) is not None and each.times_us}
    if not priced:
        raise Error(f"nothing to plot: no algorithm has query times and {what}, which CSV lacks")
    for name, algorithm in results.algorithms.items():
        if name not in priced and not algorithm.wrong:
            tell("warning", f"{name} is left out: it lacks query times or {what}")
    algorithms = on_shared_queries(list(priced.values()))
    axes = figure.add_subplot(xlabel=label, ylabel="Mean query time (µs)")
    set_log_scale(axes, "y", [mean_time(each) for each in algorithms])
    draw_trade_off(axes, [(each, price) for each in algorithms
                          if (price := price_of(each)) is not None])
    add_legend(axes, [(each.name, marker_style(each)) for each in algorithms]
               + [("Pareto front", GUIDE_STYLE)])


def draw_index(figure: Figure, results: Results) -> None:
    draw_price(figure, results, "an index size", "Largest index (MB)",
               lambda each: max(each.index_kib) * 1024 / 1e6 if each.index_kib else None)


def draw_build(figure: Figure, results: Results) -> None:
    for algorithm in results.algorithms.values():
        if algorithm.is_cached:
            tell("warning", f"{algorithm.name}: an index came from --cache, so it was not built")
    draw_price(figure, results, "a build time", "Build time, all maps (ms)",
               lambda each: sum(each.prepare_ms) if each.prepare_ms else None)
