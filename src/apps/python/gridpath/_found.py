"""Defines `Found`, the answer to one query."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._error import Error
from ._inputs import Cells, PointLike, QueryOptions

STATUSES = ("found", "no_path", "start_blocked", "goal_blocked", "partial", "gave_up")


class Found:
    """The answer to a query. It is true if the goal was reached, and a notebook draws it."""

    __slots__ = ("_answer", "_finder", "_start", "_goals", "_options")

    def __init__(self, answer: _engine.Answer, finder: _engine.Finder | None,
                 start: PointLike, goals: PointLike,
                 options: QueryOptions = QueryOptions()) -> None:
        self._answer = answer
        self._finder = finder
        self._start = start
        self._goals = goals
        self._options = options

    @property
    def status(self) -> str:
        """The outcome: found, no_path, start_blocked, goal_blocked, partial or gave_up."""
        return STATUSES[self._answer[0]]

    @property
    def cost(self) -> float:
        """The cost of the path, which is infinite if there is none."""
        return self._answer[1]

    @property
    def expanded(self) -> int:
        """The number of nodes that the search expanded."""
        return self._answer[2]

    @property
    def path(self) -> NDArray[Any]:
        """An (n, 2) array of (x, y), which is empty if there is no path.

        It has every cell, or only the turning points of a path at any angle. A path in the plane
        has floats.
        """
        return self._answer[3]

    @property
    def links(self) -> list[int]:
        """Each position in `path` from which a link leads to the next."""
        return self._answer[4]

    @property
    def blocked_cells(self) -> int:
        """How many blocked cells the path begins with, under `leave_blocked`."""
        return self._answer[5]

    @property
    def index(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The path as (rows, columns), so that ``grid[found.index]`` are its cells.

        A path at any angle gives only its turning points, and a path in the plane raises `Error`.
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
        finder = self._finder
        reason = finder.find_with((x, y), goals, self._options, True)[1]
        swapped = [(y, x), (int(goals[0, 1]), int(goals[0, 0]))]
        if (self.status.endswith("blocked") and all(finder.cost(cell) < np.inf for cell in swapped)
                and STATUSES[finder.find(*swapped)[0]] == "found"):
            reason += "; were the points given as (row, column)? A point is (x, y)"
        return reason

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the answer without its map, so the copy has no picture and no full reason."""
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
        return _engine.path_png(self._finder, self._finder.describe()[0], self._answer[0],
                                self.cost, self.expanded, points.tolist(), [start, goal.tolist()])
