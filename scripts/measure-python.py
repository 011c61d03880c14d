#!/usr/bin/python3
"""Times the Python package beside the command's own timer, and beside scikit-image if it is there.

Usage: scripts/measure-python.py SCENARIO...    It takes the package from build/python.
"""

import sys
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean, median
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "build" / "python"))
gridpath = import_module("gridpath")

# The rules of route_through_array.
RULES = {"step_cost": "mean", "corners": "allow"}
PASSES = 9


def microseconds_each(work: Callable[[], object], count: int, passes: int = PASSES) -> float:
    times = []
    for _ in range(passes):
        began = time.perf_counter_ns()
        work()
        times.append((time.perf_counter_ns() - began) / count / 1e3)
    return median(times)


def own_times(grid: Any, algorithm: str, ends: list[Any]) -> tuple[float, float]:
    """Of `find` in a loop, and of `costs` on one thread."""
    finder = gridpath.Pathfinder(grid, algorithm, **RULES)
    starts, goals = np.array(ends).swapaxes(0, 1)

    def find_each() -> None:
        for start, goal in ends:
            finder.find(start, goal)

    return (microseconds_each(find_each, len(ends)),
            microseconds_each(lambda: finder.costs(starts, goals, threads=1), len(ends)))


def peer_time(grid: Any, ends: list[Any]) -> float:
    route = import_module("skimage.graph").route_through_array
    costs = np.where(grid > 0, grid, -1)
    return microseconds_each(
        lambda: [route(costs, start[::-1], goal[::-1]) for start, goal in ends], len(ends), 1)


def measure(scenario: str) -> None:
    (prepared,) = gridpath.bench(scenario, "astar", kind="prepare", every=10**6, reference="none")
    grid = gridpath.load(prepared["map_path"])
    peer = None
    for algorithm in ["astar", "hub"]:
        records = gridpath.bench(scenario, algorithm, repeat=PASSES, reference="none", **RULES)
        ends = [((each["sx"], each["sy"]), (each["gx"], each["gy"])) for each in records]
        engine = fmean(record["time_ns"] for record in records) / 1e3
        find, batch = own_times(grid, algorithm, ends)
        peer = peer or (peer_time(grid, ends) if find_spec("skimage") else float("nan"))
        print(f"{Path(scenario).stem:20} {algorithm:6} engine {engine:8.2f}  find {find:8.2f}  "
              f"batch {batch:8.2f} µs  scikit-image / find {peer / find:7.1f}", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in sys.argv[1:]:
        measure(name)
