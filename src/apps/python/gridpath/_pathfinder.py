"""Defines `Pathfinder`, a map that is prepared for queries."""

from __future__ import annotations

import math
from functools import partial as bound
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _inputs
from ._error import Error, warn_of
from ._field import Field
from ._found import Found
from ._inputs import NO_CELLS, PathLike, Point, PointLike, QueryOptions, cells_of, point_of
from ._rules import link_cost_of, links_of, rules_of, with_frame


class Preparation(NamedTuple):
    """An index's time to prepare, its size if known, and whether it was loaded and not built."""

    prepare_ns: int
    index_bytes: int | None
    cached: bool


class Pathfinder:
    """A map, prepared for one algorithm and one kind of unit. Any threads may share it.

    ``grid`` is any two-dimensional array of what each cell costs, from 1e-9 to 1e9. It is
    copied. 0, negative numbers, infinity, False and masked cells are walls.
    ``algorithm`` is a name with any arguments, such as "hub" or "astar:weight=1.2".
    ``cache`` is a folder in which slow indexes are kept, and ``index`` what `save_index` gave.
    ``threads`` builds the index and fills matrices and large fields; the default is all cores.
    ``expected_queries`` lets "auto" build an index, if so many queries repay it.
    The other keywords are the command's rules, such as ``moves=4`` or ``clearance=(3, 10)``.
    ``elevation`` is an array of heights for ``cell_size``, ``climb``, ``walk`` and ``max_slope``.
    It is copied, and a height that is NaN or masked makes a wall.
    ``links`` has rows (x1, y1, x2, y2, cost) or (x1, y1, x2, y2, cost, both), which set the step
    from one cell to another. The cost "wall" or inf forbids it, and any other, even 0, is its cost.

    ``frame`` is a raster's `Frame`, which sets ``aspect``, ``latitudes`` and ``cell_size``.
    """

    def __init__(self, grid: ArrayLike, algorithm: str = "auto", *,
                 cache: PathLike | None = None, index: bytes | None = None,
                 threads: int | None = None, expected_queries: int = 0, **rules: Any) -> None:
        array = _inputs.map_of(grid)
        if index is not None and not isinstance(index, bytes):
            raise Error("index must be the bytes that save_index gave")
        self._algorithm = algorithm
        self._edits = 0
        rules = with_frame(rules, array.shape)
        numbers = rules_of(rules)
        self._rules = rules | {"elevation": numbers.get("elevation"), "links": None}
        self._shape = (array.shape[0], array.shape[1])
        self._engine = _engine.Finder(
            array, _inputs.text(algorithm, "the algorithm"), numbers,
            b"" if cache is None else _inputs.text(cache, "cache"), index,
            _inputs.thread_count(threads),
            _inputs.whole(expected_queries, "expected_queries", 0, 2**62))
        warn_of(self._engine.warnings())

    @classmethod
    def from_walls(cls, mask: ArrayLike, algorithm: str = "auto", **keywords: Any) -> Pathfinder:
        """Makes a pathfinder from an array in which 0 is a cell of cost 1, and all else a wall."""
        walls = _inputs.map_shaped(mask)
        is_hidden = mask.mask if isinstance(mask, np.ma.MaskedArray) else False
        _inputs.require_no_nan(np.where(is_hidden, True, walls), "make it 1 for a wall")
        return cls((walls == 0) & np.logical_not(is_hidden), algorithm, **keywords)

    @property
    def shape(self) -> tuple[int, int]:
        """The map's (height, width)."""
        return self._shape

    @property
    def grid(self) -> NDArray[np.float64]:
        """A copy of the map as it is now, with 0 for a wall."""
        return self._engine.grid()

    @property
    def resolved(self) -> str:
        """The name of the algorithm that runs, which for "auto" depends on the map."""
        return self._engine.describe()[0]

    @property
    def preparation(self) -> Preparation:
        """The time and the memory that the index took."""
        return Preparation(*self._engine.describe()[1:])

    def find(self, start: PointLike, goal: PointLike, *, via: ArrayLike | None = None,
             occupied: ArrayLike | None = None, within: int = 0, partial: bool = False,
             smooth: bool = False, max_expanded: int | None = None,
             leave_blocked: bool = False) -> Found:
        """Finds the path between two points (x, y). A missing path is a status, not an `Error`.

        The path passes the points ``via`` in order, keeps off those that are ``occupied``, and may
        end ``within`` so many cells of the goal. ``partial`` gives the path to the
        nearest cell if the goal is not reached, ``smooth`` straightens the path at any angle, and
        the search gives up after ``max_expanded`` nodes. With ``leave_blocked`` the path may start
        on a wall. Raises `Error` if a point is outside the map, or if the algorithm does not
        support an option.
        """
        is_plain = not (within or partial or smooth or leave_blocked)
        if via is occupied is max_expanded is None and is_plain:
            try:
                return Found(self._engine.find(start, goal), self._engine, start, goal)
            except (TypeError, Error):
                pass  # The slower call below converts the points, or says what is wrong with them.
        return self.find_nearest(
            start, point_of(goal, self._shape, "the goal"), via=via, occupied=occupied,
            within=within, partial=partial, smooth=smooth, max_expanded=max_expanded,
            leave_blocked=leave_blocked)

    def find_nearest(self, start: PointLike, goals: ArrayLike, *, via: ArrayLike | None = None,
                     occupied: ArrayLike | None = None, within: int = 0, partial: bool = False,
                     smooth: bool = False, max_expanded: int | None = None,
                     leave_blocked: bool = False) -> Found:
        """Works as `find` does, in one search to whichever goal is cheapest to reach."""
        origin = point_of(start, self._shape, "the start")
        ends = cells_of(goals, self._shape, "goals")
        options = QueryOptions(
            NO_CELLS if via is None else cells_of(via, self._shape, "via"),
            NO_CELLS if occupied is None else cells_of(occupied, self._shape, "occupied"),
            bool(partial), bool(smooth), _inputs.whole(within, "within"),
            None if max_expanded is None else _inputs.whole(max_expanded, "max_expanded", 0, 2**63),
            bool(leave_blocked))
        answer = self._engine.find_with(origin, ends, options, False)[0]
        return Found(answer, self._engine, origin, ends, options)

    def costs(self, starts: ArrayLike, goals: ArrayLike, *,
              threads: int | None = None) -> NDArray[np.float64]:
        """Returns the cost from each start to its goal, or inf where no path is found.

        Both are (n, 2) arrays, or one is a single point. By default all cores do the work.
        """
        return self._engine.costs(*_inputs.paired_cells(starts, goals, self._shape),
                                  _inputs.thread_count(threads))

    def find_all(self, starts: ArrayLike, goals: ArrayLike, *,
                 threads: int | None = None) -> list[Found]:
        """Works as `costs` does, but returns a `Found` with the path for each query."""
        origins, ends = _inputs.paired_cells(starts, goals, self._shape)
        answers = self._engine.find_all(origins, ends, _inputs.thread_count(threads))
        return [Found(answer, self._engine, start, goal)
                for answer, start, goal in zip(answers, origins.tolist(), ends.tolist())]

    def matrix(self, points: ArrayLike, targets: ArrayLike | None = None) -> NDArray[np.float64]:
        """Returns the cost from point i to target j at [i, j]. The targets default to the points.

        A cost is inf where there is no path. Paths go from cell to cell, even if the algorithm's
        own run at any angle.
        """
        origins = cells_of(points, self._shape, "points")
        return self._engine.matrix(
            origins, origins if targets is None else cells_of(targets, self._shape, "targets"))

    def field(self, to: ArrayLike | None = None, *, from_: ArrayLike | None = None,
              max_cost: float | None = None) -> Field:
        """Returns the cost of every cell ``to`` the nearest of some points, or ``from_`` it.

        Give exactly one of the two. Cells that cost more than ``max_cost`` are not reached.
        """
        if (to is None) == (from_ is None):
            raise Error("give a field either to or from_")
        what, given = ("to", to) if from_ is None else ("from_", from_)
        sources = cells_of(NO_CELLS if given is None else given, self._shape, what)
        limit = math.inf if max_cost is None else _inputs.real(max_cost, "max_cost")
        engine = _engine.Field(self._engine, from_ is None, sources, limit)
        warn_of(f"({x}, {y}) is blocked, so the field passes it over"
                for x, y in engine.blocked_sources()[:3].tolist())
        return Field(engine, self._shape, lambda: self._edits)

    def corridor(self, starts: ArrayLike, goals: ArrayLike, *,
                 max_cost: float | None = None) -> NDArray[np.float64]:
        """Returns at [y, x] the cost of the cheapest path through that cell from a start to a goal.

        It is inf where there is no such path, or where it costs more than ``max_cost``.
        """
        limit = math.inf if max_cost is None else _inputs.real(max_cost, "max_cost")
        return self._engine.corridor(cells_of(starts, self._shape, "starts"),
                                     cells_of(goals, self._shape, "goals"), limit)

    def connected(self, start: PointLike, goal: PointLike) -> bool:
        """True if a path leads from the start to the goal."""
        return self._engine.connected(point_of(start, self._shape, "the start"),
                                      point_of(goal, self._shape, "the goal"))

    def would_block(self, walls: ArrayLike, start: PointLike, goal: PointLike) -> bool:
        """True if no path would lead from the start to the goal if the (n, 2) cells were walls."""
        return self._engine.would_block(cells_of(walls, self._shape, "walls"),
                                        point_of(start, self._shape, "the start"),
                                        point_of(goal, self._shape, "the goal"))

    def nearest_free(self, cell: PointLike, start: PointLike | None = None) -> Point | None:
        """Returns the nearest cell with room for the unit, which a path from ``start`` reaches."""
        return self._engine.nearest_free(
            point_of(cell, self._shape, "the cell"),
            None if start is None else point_of(start, self._shape, "the start"))

    def first_wall(self, start: PointLike, goal: PointLike) -> Point | None:
        """Returns the first cell that blocks the straight line between two cells, or None."""
        return self._engine.first_wall(point_of(start, self._shape, "the start"),
                                       point_of(goal, self._shape, "the goal"))

    def set_cost(self, cell: PointLike, cost: float) -> None:
        """Changes a cell; 0 is a wall. Raises `Error` if the algorithm lacks the feature update."""
        self.set_costs(point_of(cell, self._shape, "the cell"), _inputs.real(cost, "the cost"))

    def set_costs(self, cells: ArrayLike, costs: ArrayLike) -> None:
        """Changes the (n, 2) cells as `set_cost` does, to one cost or to n costs."""
        places = cells_of(cells, self._shape, "cells")
        values = _inputs.with_mask_as_walls(costs, _inputs.numeric_array(costs, "costs"))
        if values.shape not in ((), (len(places),)):
            raise Error(f"{len(places)} cells need one cost or as many, not {values.shape}")
        self._engine.set_costs(places, np.full(len(places), values, np.float64))
        self._edits += 1

    def fill(self, corner: PointLike, width: int, height: int, cost: float) -> None:
        """Changes the rectangle whose top left cell is ``corner``, as `set_cost` does."""
        self._engine.fill(point_of(corner, self._shape, "the corner"),
                          (_inputs.whole(width, "width"), _inputs.whole(height, "height")),
                          _inputs.real(cost, "the cost"))
        self._edits += 1

    @property
    def links(self) -> NDArray[np.float64]:
        """A copy of the links as they are now, with a row (x1, y1, x2, y2, cost) for each step."""
        return self._engine.links()

    def set_link(self, start: PointLike, end: PointLike, cost: float | str = "wall", *,
                 both: bool = False) -> None:
        """Forbids the step between two cells, or gives it a cost, and with ``both`` the step back.

        Raises `Error` if the algorithm lacks the feature update, or takes no links.
        """
        self.set_links([(*point_of(start, self._shape, "the link's start"),
                         *point_of(end, self._shape, "the link's end"), link_cost_of(cost),
                         bool(both))])

    def set_links(self, links: Any) -> None:
        """Sets several links as `set_link` does. They have the form of the keyword ``links``."""
        self._engine.set_links(links_of(links))
        self._edits += 1

    def remove_link(self, start: PointLike, end: PointLike, *, both: bool = False) -> None:
        """Gives a step back to the map, and with ``both`` the step back too."""
        self._engine.remove_link(point_of(start, self._shape, "the link's start"),
                                 point_of(end, self._shape, "the link's end"), bool(both))
        self._edits += 1

    def save_index(self) -> bytes:
        """Returns bytes for the keyword ``index``. Raises `Error` without the feature cache."""
        return self._engine.save_index()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the map and the rules but not the index, so a copy is prepared again."""
        links = self.links
        rules = self._rules | {"links": links if len(links) else None}
        return bound(type(self), **rules), (self.grid, self._algorithm)

    def __repr__(self) -> str:
        return f"<Pathfinder {self.resolved} on a map of shape {self._shape}>"

    def _repr_png_(self) -> bytes:
        return _engine.path_png(self._engine, "", 0, 0, 0, [], None)
