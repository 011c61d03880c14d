"""The rules of movement, from keywords to the engine's numbers."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ._error import Error
from ._inputs import numeric_array, real, whole

DEFAULTS: dict[str, Any] = {
    "moves": 8, "corners": "forbid", "unit_size": 1, "step_cost": "enter", "unit_pays": "corner",
    "diagonal_cost": math.sqrt(2), "turn_cost": 0, "radius": 0, "clearance": (0, 0),
    "anchor": "centre"}


class Rules(NamedTuple):
    moves: int
    corners: int
    unit_size: int
    step_cost: int
    unit_pays: int
    diagonal_cost: float
    turn_cost: float
    radius: float
    clearance_distance: float
    clearance_cost: float
    anchor: int


def rules_of(keywords: Mapping[str, Any]) -> Rules:
    if unknown := keywords.keys() - DEFAULTS.keys():
        raise Error(f"unknown keyword {min(unknown)!r}; the rules are {', '.join(DEFAULTS)}")
    given = DEFAULTS | {name: value for name, value in keywords.items() if value is not None}

    def choice(name: str, names: Sequence[str]) -> int:
        if str(given[name]) not in names:
            raise Error(f"{name} must be one of {', '.join(names)}, not {given[name]!r:.60}")
        return names.index(str(given[name]))

    clearance = numeric_array(given["clearance"], "clearance")
    if clearance.shape != (2,):
        raise Error("clearance must be a pair (distance, cost)")
    return Rules(choice("moves", ["4", "8"]), choice("corners", ["forbid", "one", "allow"]),
                 whole(given["unit_size"], "unit_size", 1),
                 choice("step_cost", ["enter", "mean", "touched"]),
                 choice("unit_pays", ["corner", "max"]),
                 real(given["diagonal_cost"], "diagonal_cost"),
                 real(given["turn_cost"], "turn_cost"), real(given["radius"], "radius"),
                 float(clearance[0]), float(clearance[1]), choice("anchor", ["centre", "corner"]))
