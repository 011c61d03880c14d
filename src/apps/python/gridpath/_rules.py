"""Turns the keywords for the rules of movement into numbers, by the engine's table of rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._error import Error
from ._frame import Frame
from ._inputs import LARGEST_SIDE, numeric_array, only_band, real, whole

RULES = {rule["name"]: rule for rule in _engine.rules()}


def heights_of(value: ArrayLike) -> NDArray[np.float64]:
    """Returns a copy of the heights, in which those that were masked are NaN."""
    heights = np.array(numeric_array(value, "elevation"), np.float64, order="C")
    if isinstance(value, np.ma.MaskedArray):
        heights[value.mask] = np.nan
    if only_band(heights).ndim != 2:
        raise Error(f"elevation must have the shape (height, width), not {heights.shape}")
    return only_band(heights)


def link_cost_of(cost: object) -> float:
    return np.inf if isinstance(cost, str) and cost == "wall" else real(cost, "a link's cost")


def links_of(value: Any) -> NDArray[np.float64]:
    """Returns a copy of the links, as an array with the six columns x1, y1, x2, y2, cost, both."""
    if isinstance(value, (list, tuple)) and all(isinstance(row, (list, tuple)) for row in value):
        if any(len(row) not in (5, 6) for row in value):
            raise Error("a link is (x1, y1, x2, y2, cost), or that and both")
        value = np.reshape(numeric_array([(*row[:4], link_cost_of(row[4]), *(row[5:] or [False]))
                                          for row in value], "links"), (-1, 6))
    rows = numeric_array(value, "links")
    if rows.ndim != 2 or rows.shape[1] not in (5, 6):
        raise Error(f"links must have the shape (n, 5) or (n, 6), not {rows.shape}")
    links = np.zeros((len(rows), 6))
    links[:, :rows.shape[1]] = rows
    cells = links[:, :4]
    is_bad = ~((cells == np.floor(cells)) & (cells >= 0) & (cells < LARGEST_SIDE)).all(axis=1)
    if is_bad.any():
        raise Error(f"link {is_bad.argmax()} must join two cells of the map, not "
                    f"{cells[is_bad.argmax()].tolist()}", "outside_map")
    if not np.isin(links[:, 5], (0, 1)).all():
        raise Error("a link's both must be True or False")
    return links


def numbers_of(name: str, value: Any) -> ArrayLike:
    """Checks one rule's value, and returns its numbers. A name becomes its position."""
    rule = RULES[name]
    if rule["is_array"]:
        return links_of(value) if name == "links" else heights_of(value)
    if choices := rule["choices"]:
        if str(value) not in choices:
            raise Error(f"{name} must be one of {', '.join(choices)}, not {value!r:.60}")
        return [choices.index(str(value))]
    if rule["count"] == 1:
        return [whole(value, name, int(rule["low"])) if rule["is_whole"] else real(value, name)]
    numbers = numeric_array(value, name)
    if rule["may_give_one"] and numbers.ndim == 0:
        return [float(numbers)] * int(rule["count"])
    if numbers.shape != (rule["count"],):
        raise Error(f"{name} must be {rule['count']} numbers, not {value!r:.60}")
    return [float(number) for number in numbers]


def with_frame(keywords: Mapping[str, Any], shape: tuple[int, ...]) -> dict[str, Any]:
    """Returns the keywords with the rules that a ``frame`` sets in its place."""
    rules = dict(keywords)
    frame = rules.pop("frame", None)
    if frame is None:
        return rules
    if not isinstance(frame, Frame):
        raise Error(f"frame must be a gridpath.Frame, not {frame!r:.60}")
    if any(rules.get(name) is not None for name in ("aspect", "latitudes", "cell_size")):
        raise Error("a frame sets aspect, latitudes and cell_size, so leave those out")
    return rules | frame.rules_for(shape, rules)


def rules_of(keywords: Mapping[str, Any]) -> dict[str, NDArray[np.float64]]:
    """Returns the numbers of each rule that is given. A rule that is None keeps its default."""
    if unknown := keywords.keys() - RULES.keys():
        raise Error(f"unknown keyword {min(unknown)!r}; the rules are {', '.join(RULES)}")
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in given:
        if (needed := RULES[name]["needs"]) and needed not in given:
            raise Error(f"the keyword {name} needs the keyword {needed}")
    return {name: np.asarray(numbers_of(name, value), np.float64) for name, value in given.items()}
