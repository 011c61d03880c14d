"""Moves many units at once, tick by tick or by one plan."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _inputs
from ._error import Error, warn_of
from ._found import STATUSES
from ._inputs import LARGEST_INT, Cells, Point, PointLike, point_of, whole
from ._rules import link_cost_of, rules_of, with_frame

UNIT_STATUSES = ("idle", "arrived", "caught", "underway", "searching", "waiting", "no_way",
                 "jammed", "deadlocked")
LARGEST_SEED = 2**64 - 1


class UnitState(NamedTuple):
    """A unit's top left cell, its status, and the number of routes that it has been given."""

    at: Point
    status: str
    routes: int


class Tick(NamedTuple):
    """What one step did: the number of steps so far, the nodes expanded and the units moved.

    The crowd has come to rest when it is not ``busy``.
    """

    tick: int
    expanded: int
    moved: int
    busy: bool


class CrowdPlan(NamedTuple):
    """The result of `plan_crowd`, whose ``status`` is found, no_path or gave_up.

    A path has a unit's (x, y) at each tick, and its cost is the tick from which it stays on its
    goal. ``makespan`` is the largest cost, and ``lower_bound`` the sum if each unit were alone.
    """

    status: str
    paths: list[Cells]
    sum_of_costs: int
    lower_bound: int
    makespan: int
    first_solution_ns: int

    def __repr__(self) -> str:
        if self.status != "found":
            return f"<CrowdPlan {self.status}>"
        return (f"<CrowdPlan found for {len(self.paths)} units, sum of costs {self.sum_of_costs}, "
                f"lower bound {self.lower_bound}, makespan {self.makespan}>")


def effort(time_limit: float | None, seed: int,
           threads: int | None) -> tuple[float | None, int, int]:
    return (None if time_limit is None else _inputs.real(time_limit, "time_limit"),
            whole(seed, "seed", 0, LARGEST_SEED), _inputs.thread_count(threads))


def plan_crowd(grid: ArrayLike, starts: ArrayLike, goals: ArrayLike, *,
               time_limit: float | None = None, seed: int = 1,
               threads: int | None = None) -> CrowdPlan:
    """Plans paths for all units, with 4 moves, so that no two share a cell or swap places.

    With a ``time_limit`` in seconds, the plan improves until then. Without one, a seed always gives
    the same plan. Raises `Error` if the map has costs, or a start is blocked or shared.
    """
    array = _inputs.map_of(grid)
    origins, ends = _inputs.paired_cells(starts, goals, (array.shape[0], array.shape[1]))
    if len(np.unique(ends, axis=0)) < len(ends):
        warn_of(["two units have the same goal, so there is no plan"])
    warn_of(f"the goal ({x}, {y}) is a wall, so there is no plan"
            for x, y in ends.tolist() if not 0 < array[y, x] < np.inf)
    status, paths, *figures = _engine.plan_crowd(array, origins, ends,
                                                 *effort(time_limit, seed, threads))
    return CrowdPlan(STATUSES[status], paths, *figures)


class Crowd:
    """Units on a map, which you move one tick at a time. They never collide.

    ``planner`` is "reserve", "traffic", "repair" or "dstar". With ``pace="terrain"`` a move takes
    time in step with its cost. The map and the rules are as for `Pathfinder`, except that a turn
    cost is refused. Naming a unit that does not exist raises `Error`.
    """

    def __init__(self, grid: ArrayLike, planner: str = "reserve", *, seed: int = 1,
                 pace: str = "steps", **rules: Any) -> None:
        if pace not in ("steps", "terrain"):
            raise Error(f"the pace is 'steps' or 'terrain', not {pace!r:.40}")
        array = _inputs.map_of(grid)
        self._shape = (array.shape[0], array.shape[1])
        rules = with_frame(rules, array.shape)
        self._engine = _engine.Crowd(array, rules_of(rules), _inputs.text(planner, "the planner"),
                                     whole(seed, "seed", 0, LARGEST_SEED))
        self._engine.set_pace(pace == "terrain")

    def save(self) -> bytes:
        """Returns the whole crowd as bytes for `restore`. Pickling and copying use them too."""
        return self._engine.save()

    @classmethod
    def restore(cls, saved: bytes) -> Crowd:
        """Returns the crowd that was saved, which goes on exactly as that would."""
        if not isinstance(saved, (bytes, bytearray, memoryview)):
            raise Error(f"a saved crowd is bytes, not {type(saved).__name__}")
        crowd = cls.__new__(cls)
        crowd._engine = _engine.restore_crowd(bytes(saved))
        crowd._shape = crowd._engine.shape()
        return crowd

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.save(),)

    @property
    def units(self) -> list[int]:
        """The units' numbers, in rising order. No number is given out twice."""
        return self._engine.units()

    @property
    def positions(self) -> NDArray[np.int64]:
        """An (n, 2) array with the (x, y) of each unit, in the order of `units`."""
        return self._engine.states(self.units)[:, :2].copy()

    def add_kind(self, costs: ArrayLike) -> int:
        """Adds a kind of unit with its own map of costs and walls, and returns its number."""
        return self._engine.add_kind(_inputs.map_of(costs))

    def add(self, at: PointLike, goal: PointLike | None = None, *, size: int | None = None,
            priority: int = 0, period: int = 1, gather: bool = False, kind: int = 0) -> int:
        """Adds a unit of ``size`` by ``size`` cells, and returns its number.

        A higher ``priority`` goes first, and a move takes ``period`` ticks. Without a goal the unit
        is idle, and others go round it. Raises `Error` if there is no room at ``at``.
        """
        aim = None if goal is None else point_of(goal, self._shape, "the goal")
        unit = self._engine.add(point_of(at, self._shape, "the unit's cell"),
                                0 if size is None else whole(size, "size", 1),
                                whole(priority, "priority", -LARGEST_INT),
                                whole(period, "period", 1), whole(kind, "kind"))
        if aim is not None:
            self.set_goal(unit, aim, gather=gather)
        return unit

    def remove(self, unit: int) -> None:
        """Removes the unit. Units that were chasing it become idle."""
        self._engine.remove(whole(unit, "the unit"))

    def set_goal(self, unit: int, goal: PointLike, *, gather: bool = False) -> None:
        """Sends the unit to a cell. Units that ``gather`` there fill the cells nearest to it."""
        self._engine.send(whole(unit, "the unit"), point_of(goal, self._shape, "the goal"),
                          bool(gather))

    def chase(self, unit: int, quarry: int, *, within: int | None = None) -> None:
        """Makes the unit follow the quarry: at once, or once ``within`` that Manhattan distance."""
        self._engine.chase(whole(unit, "the unit"), whole(quarry, "the quarry"),
                           None if within is None else whole(within, "within"))

    def stop(self, unit: int) -> None:
        """Makes the unit idle."""
        self._engine.stop(whole(unit, "the unit"))

    def set_link(self, start: PointLike, end: PointLike, cost: float | str = "wall", *,
                 both: bool = False) -> None:
        """Works as `Pathfinder.set_link` does. The crowd needs ``links``, if only ``[]``."""
        self._engine.set_link(point_of(start, self._shape, "the link's start"),
                              point_of(end, self._shape, "the link's end"), link_cost_of(cost),
                              bool(both))

    def remove_link(self, start: PointLike, end: PointLike, *, both: bool = False) -> None:
        """Works as `Pathfinder.remove_link` does."""
        self._engine.remove_link(point_of(start, self._shape, "the link's start"),
                                 point_of(end, self._shape, "the link's end"), bool(both))

    def set_cost(self, cell: PointLike, cost: float, *, kind: int | None = None) -> None:
        """Changes a cell's cost for one kind, or for all. 0 is a wall, once no unit is on it."""
        self._engine.set_cost(point_of(cell, self._shape, "the cell"),
                              _inputs.real(cost, "the cost"),
                              None if kind is None else whole(kind, "kind"))

    def set_door(self, cell: PointLike, is_open: bool) -> None:
        """Makes the cell a door, and opens or closes it. Units wait for a door, but no wall."""
        self._engine.set_door(point_of(cell, self._shape, "the cell"), bool(is_open))

    def step(self, budget: int | None = None, *, time_limit: float | None = None) -> Tick:
        """Plays one tick, in which all searches together expand at most ``budget`` nodes.

        They also pause so that the call takes about ``time_limit`` seconds.
        """
        seconds = None if time_limit is None else _inputs.real(time_limit, "time_limit")
        if seconds is not None and not seconds >= 0:
            raise Error(f"time_limit is 0 seconds or more, not {seconds}")
        tick, expanded, moved, is_active = self._engine.step(
            None if budget is None else whole(budget, "budget", 0, 2**63),
            None if seconds is None else int(min(seconds, 1e6) * 1e9))
        return Tick(tick, expanded, moved, is_active or moved > 0)

    def plan_ahead(self, *, time_limit: float | None = None, seed: int = 1,
                   threads: int | None = None) -> str:
        """Plans every unit's whole path for a smaller sum of costs, with `plan_crowd`'s options.

        Steps then follow the plan until anything changes. Returns found, no_path or gave_up.
        """
        return STATUSES[self._engine.plan_ahead(*effort(time_limit, seed, threads))]

    def state(self, unit: int) -> UnitState:
        """Returns the unit's state, whose status is idle, arrived, caught, underway, searching,
        waiting, no_way, jammed or deadlocked."""
        x, y, status, routes = self._engine.states([whole(unit, "the unit")])[0].tolist()
        return UnitState((x, y), UNIT_STATUSES[status], routes)

    def route(self, unit: int) -> Cells:
        """Returns the (n, 2) cells that the unit means to pass, starting with its own."""
        return self._engine.route(whole(unit, "the unit"))

    def __repr__(self) -> str:
        return f"<Crowd of {len(self.units)} on a map of shape {self._shape}>"
