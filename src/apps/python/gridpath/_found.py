"""The answer to one query."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._error import Error
from ._inputs import Cells, PointLike

if TYPE_CHECKING:
    from ._pathfinder import Pathfinder

STATUSES = ("found", "no_path", "start_blocked", "goal_blocked", "partial", "gave_up")
NO_CELLS: Cells = np.empty((0, 2), np.intc)


class Wishes(NamedTuple):
    via: Cells = NO_CELLS
    occupied: Cells = NO_CELLS
    partial: bool = False
    smooth: bool = False
    within: int = 0
    max_expanded: int | None = None


class Found:
    """What a search gave. It is true if it reached the goal, and a picture in a notebook."""

    __slots__ = ("_answer", "_finder", "_start", "_goals", "_wishes")

    def __init__(self, answer: tuple[int, float, int, NDArray[Any]], finder: Pathfinder | None,
                 start: PointLike, goals: PointLike, wishes: Wishes = Wishes()) -> None:
        self._answer = answer
        self._finder = finder
        self._start = start
        self._goals = goals
        self._wishes = wishes

    @property
    def status(self) -> str:
        """One of found, no_path, start_blocked, goal_blocked, partial and gave_up."""
        return STATUSES[self._answer[0]]

    @property
    def cost(self) -> float:
        """Infinite if there is no path."""
        return self._answer[1]

    @property
    def expanded(self) -> int:
        """The nodes that the search expanded."""
        return self._answer[2]

    @property
    def path(self) -> NDArray[Any]:
        """An (n, 2) array of (x, y), which is empty if there is no path.

        It has every cell, or at any angle the turning points. In the plane those are floats.
        """
        return self._answer[3]

    @property
    def index(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The path as (rows, columns), so that ``grid[found.index]`` are its cells.

        At any angle they are only its turning points, and a path in the plane has none.
        """
        if self.path.dtype.kind == "f":
            raise Error("a path in the plane turns at corners, not in cells; see its path")
        cells = self.path.astype(np.intp)
        return cells[:, 1], cells[:, 0]

    @property
    def reason(self) -> str:
        """Why the goal was not reached. This searches again, on the map as it is now."""
        if self or self._finder is None:
            return "" if self else self.status.replace("_", " ")
        (x, y), goals = self._ends()
        engine = self._finder._engine
        reason = engine.find_with((x, y), goals, self._wishes, True)[1]
        swapped = [(y, x), (int(goals[0, 1]), int(goals[0, 0]))]
        if (self.status.endswith("blocked") and all(engine.cost(cell) < np.inf for cell in swapped)
                and self._finder.find(*swapped)):
            reason += "; were the points given as (row, column)? A point is (x, y)"
        return reason

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled answer leaves its map behind, and with it its picture and its full reason."""
        return Found, (self._answer, None, self._start, self._goals)

    def __bool__(self) -> bool:
        return self.status == "found"

    def __repr__(self) -> str:
        if not len(self.path):
            return f"<Found {self.status}, {self.expanded} expanded>"
        return (f"<Found {self.status}, cost {self.cost:g}, {len(self.path)} points, "
                f"{self.expanded} expanded>")

    def _ends(self) -> tuple[list[int], Cells]:
        goals = np.array(self._goals, np.intc).reshape(-1, 2)
        return [int(part) for part in self._start], goals

    def _repr_png_(self) -> bytes | None:
        if self._finder is None:
            return None
        start, goals = self._ends()
        points = self.path if self.path.dtype.kind == "f" else self.path + 0.5
        goal = goals[np.abs(goals - points[-1]).sum(axis=1).argmin() if len(points) else 0]
        return _engine.path_png(self._finder._engine, self._finder.resolved, self._answer[0],
                                self.cost, self.expanded, points.tolist(), [start, goal.tolist()])
