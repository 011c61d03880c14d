"""Collects the values that the figures need from the records."""

import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .messages import Error

Record = dict[str, Any]


class Query(NamedTuple):
    identity: tuple[str, str, float]
    time_us: float | None  # Another program's paths may come without times.
    expanded: float | None
    length: float | None
    cost_ratio: float | None
    is_solved: bool
    map_name: str


class Preparation(NamedTuple):
    map_name: str | None
    time_ms: float | None
    index_kib: float | None


class Instance(NamedTuple):
    agents: float
    is_lifelong: bool
    # The next two values are None unless each agent has one goal and the instance was solved.
    cost_ratio: float | None = None
    first_solution_s: float | None = None
    throughput: float | None = None
    mean_tick_ms: float | None = None


@dataclass
class Algorithm:
    name: str
    number: int
    queries: list[Query] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    wrong: int = 0
    preparations: list[Preparation] = field(default_factory=list)
    is_cached: bool = False

    @property
    def prepare_ms(self) -> list[float]:
        return [each.time_ms for each in self.preparations if each.time_ms is not None]

    @property
    def index_kib(self) -> list[float]:
        return [each.index_kib for each in self.preparations if each.index_kib is not None]

    @property
    def times_us(self) -> list[float]:
        return [query.time_us for query in self.queries if query.time_us is not None]


def text_of(record: Record, key: str) -> str:
    value = record.get(key)
    if not isinstance(value, str):
        raise Error(f"'{key}' is missing or is not text")
    return sys.intern(value)


def optional_number(record: Record, key: str) -> float | None:
    value = record.get(key)
    if value is None:
        return None
    if type(value) not in (int, float) or not 0 <= value < 1e30:
        raise Error(f"'{key}' must be a number from 0 up, not {value!r:.40}")
    return float(value)


def number_of(record: Record, key: str) -> float:
    value = optional_number(record, key)
    if value is None:
        raise Error(f"'{key}' is missing")
    return value


def cost_ratio(cost: float, reference: float, is_listed: bool) -> float:
    """Returns cost / reference, or 1 if they differ only by rounding, as a listed reference may."""
    rounding = max(0.00501, 5.1e-6 * reference) if is_listed else 1e-9 * reference
    return 1.0 if reference == 0 or abs(cost - reference) <= rounding else cost / reference


def query_from(record: Record) -> Query:
    cost, reference = optional_number(record, "cost"), optional_number(record, "reference")
    ratio = None
    if cost is not None and reference is not None:
        ratio = cost_ratio(cost, reference, record.get("reference_listed") is True)
    return Query(
        identity=(text_of(record, "family"), text_of(record, "scenario"), number_of(record, "id")),
        time_us=positive_time(record, "time_ns", 1e3),
        expanded=optional_number(record, "expanded"),
        length=cost if reference is None or cost is None else reference,
        cost_ratio=ratio,
        is_solved=cost is not None or (record.get("verdict") == "ok" and record.get("status") in (
            "no_path", "start_blocked", "goal_blocked")),
        map_name=text_of(record, "map"))


def positive_time(record: Record, key: str, unit_ns: float) -> float | None:
    time = optional_number(record, key)
    return None if time is None else max(time, 1) / unit_ns  # A log scale has no 0.


def instance_from(record: Record) -> Instance:
    agents = number_of(record, "agents")
    if record.get("ticks") is not None:
        return Instance(agents, True, throughput=optional_number(record, "throughput"),
                        mean_tick_ms=positive_time(record, "mean_tick_ns", 1e6))
    if record.get("solved") is not True:
        return Instance(agents, False)
    bound = number_of(record, "lower_bound")
    return Instance(agents, False, number_of(record, "sum_of_costs") / bound if bound else 1.0,
                    positive_time(record, "first_solution_ns", 1e9))


@dataclass
class Results:
    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    maps: set[tuple[str, str]] = field(default_factory=set)
    lifelong_ticks: set[float | None] = field(default_factory=set)

    def add(self, kind: str, record: Record) -> None:
        if kind == "query":
            self.add_query(record)
        elif kind == "prepare":
            self.add_preparation(record)
        elif kind == "instance":
            self.maps.add((text_of(record, "family"), text_of(record, "map")))
            planner = self.algorithm_of(record, "planner")
            if record.get("verdict") == "wrong":
                planner.wrong += 1
            else:
                planner.instances.append(instance_from(record))
                self.lifelong_ticks.add(optional_number(record, "ticks"))

    def algorithm_of(self, record: Record, key: str = "algorithm") -> Algorithm:
        name = text_of(record, key)
        if name not in self.algorithms:
            self.algorithms[name] = Algorithm(name, len(self.algorithms))
        return self.algorithms[name]

    def add_query(self, record: Record) -> None:
        algorithm, query = self.algorithm_of(record), query_from(record)
        self.maps.add((text_of(record, "family"), text_of(record, "map")))
        if text_of(record, "verdict") == "wrong":
            algorithm.wrong += 1
        else:
            algorithm.queries.append(query)

    def add_preparation(self, record: Record) -> None:
        algorithm = self.algorithm_of(record)
        algorithm.is_cached |= record.get("cached") is True
        time, size = optional_number(record, "prepare_ns"), optional_number(record, "index_bytes")
        algorithm.preparations.append(Preparation(
            text_of(record, "map") if "map" in record else None, time and time / 1e6,
            size and size / 1024))
