"""Turns the keywords for the rules of movement into numbers, by the engine's table of rules."""

from collections.abc import Mapping
from typing import Any

from . import _engine
from ._error import Error
from ._inputs import numeric_array, real, whole

RULES = {rule["name"]: rule for rule in _engine.rules()}


def numbers_of(name: str, value: Any) -> list[float]:
    """Checks one rule's value, and returns its numbers. A name becomes its position."""
    rule = RULES[name]
    if choices := rule["choices"]:
        if str(value) not in choices:
            raise Error(f"{name} must be one of {', '.join(choices)}, not {value!r:.60}")
        return [choices.index(str(value))]
    if rule["count"] == 1:
        return [whole(value, name, int(rule["low"])) if rule["is_whole"] else real(value, name)]
    numbers = numeric_array(value, name)
    if numbers.shape != (rule["count"],):
        raise Error(f"{name} must be {rule['count']} numbers, not {value!r:.60}")
    return [float(number) for number in numbers]


def rules_of(keywords: Mapping[str, Any]) -> dict[str, list[float]]:
    """Returns the numbers of each rule that is given. A rule that is None keeps its default."""
    if unknown := keywords.keys() - RULES.keys():
        raise Error(f"unknown keyword {min(unknown)!r}; the rules are {', '.join(RULES)}")
    return {name: numbers_of(name, value) for name, value in keywords.items() if value is not None}
