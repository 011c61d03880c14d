#!/usr/bin/python3
"""Times the Python package, and compares it with scikit-image if that is installed.

Usage: scripts/measure-python.py SCENARIO...    It takes the package from build/python.
"""

import sys
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "build" / "python"))
gridpath = import_module("gridpath")

# These are the rules of scikit-image's route_through_array.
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
    """Returns the microseconds a query for `find` in a loop, and for `costs` on one thread."""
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
    ends = [((each["sx"], each["sy"]), (each["gx"], each["gy"]))
            for each in gridpath.bench(scenario, "astar", reference="none")]
    peer = peer_time(grid, ends) if find_spec("skimage") else float("nan")
    for algorithm in ["astar", "hub"]:
        find, batch = own_times(grid, algorithm, ends)
        print(f"{Path(scenario).stem:20} {algorithm:6} find {find:8.2f} µs  batch {batch:8.2f} µs"
              f"  scikit-image / find {peer / find:7.1f}", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in sys.argv[1:]:
        measure(name)
