"""Defines `Field`, which holds a cost for every cell."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._error import Error
from ._inputs import Cells, PointLike, Shape, point_of


class Field:
    """The exact cost of every cell to or from the nearest source; see `Pathfinder.field`.

    After the map has changed, call `mend`. Until then `costs` are the old ones, and `path` and any
    array not yet read raise `Error`.
    """

    def __init__(self, engine: _engine.Field, shape: Shape, count_edits: Callable[[], int]) -> None:
        self._engine = engine
        self._shape = shape
        self._count_edits = count_edits
        self._edits = count_edits()

    def _current(self) -> _engine.Field:
        if self._edits != self._count_edits():
            raise Error("the map has changed since the field was made; call mend first")
        return self._engine

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's cost, indexed [y, x], which is infinite where the cell is not reached."""
        return self._engine.costs()

    @cached_property
    def directions(self) -> NDArray[np.int8] | NDArray[np.int16]:
        """``directions[y, x]`` is the step (dx, dy) towards the nearest source, or (0, 0).

        With a turn cost it is only the best first step; `path` gives the whole path. A step through
        a portal, or across edges that meet, is long. If one needs 16 bits, so does the array.
        """
        steps = self._current().directions()
        return steps if np.abs(steps).max() > np.iinfo(np.int8).max else steps.astype(np.int8)

    @cached_property
    def nearest(self) -> NDArray[np.int32]:
        """The number of each cell's nearest source, indexed [y, x], or -1 if it is not reached."""
        return self._current().nearest()

    def path(self, cell: PointLike) -> Cells:
        """Returns the (n, 2) cells between a cell and its source in the order of travel, if any."""
        return self._current().path(point_of(cell, self._shape, "the cell"))

    def mend(self) -> None:
        """Updates the field after the map has changed. Only cells whose cost changes take time."""
        for name in ("costs", "directions", "nearest"):
            vars(self).pop(name, None)
        edits = self._count_edits()
        self._engine.mend()
        self._edits = edits

    def __repr__(self) -> str:
        return f"<Field of shape {self._shape}>"

    def _repr_png_(self) -> bytes:
        return self._current().png()
