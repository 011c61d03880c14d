"""Costs for every cell."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._error import Error
from ._inputs import Cells, PointLike, point_of

if TYPE_CHECKING:
    from ._pathfinder import Pathfinder


class Field:
    """The exact cost of every cell to or from the nearest source; see `Pathfinder.field`.

    After the map has changed, `costs` are the old ones until `mend`, and the rest need `mend`.
    """

    def __init__(self, engine: _engine.Field, finder: Pathfinder) -> None:
        self._engine = engine
        self._finder = finder
        self._shape = finder.shape
        self._edits = finder._edits

    def _current(self) -> _engine.Field:
        if self._edits != self._finder._edits:
            raise Error("the map has changed since the field was made; call mend first")
        return self._engine

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Shaped like the map, and infinite where a cell is not reached."""
        return self._engine.costs()

    @cached_property
    def directions(self) -> NDArray[np.int8]:
        """``directions[y, x]`` is the step (dx, dy) toward the nearest source, or (0, 0).

        Under a turn cost it is only the best first step; `path` gives the whole way.
        """
        return self._current().directions()

    @cached_property
    def nearest(self) -> NDArray[np.int32]:
        """Shaped like the map: the place of the nearest among the sources, or -1."""
        return self._current().nearest()

    def path(self, cell: PointLike) -> Cells:
        """The (n, 2) cells between this one and its source, in the order of travel."""
        return self._current().path(point_of(cell, self._shape, "the cell"))

    def mend(self) -> None:
        """Takes in the changes of the map, in time in step with the cells whose cost changes."""
        for name in ("costs", "directions", "nearest"):
            vars(self).pop(name, None)
        edits = self._finder._edits
        self._engine.mend()
        self._edits = edits

    def __repr__(self) -> str:
        return f"<Field of shape {self._shape}>"

    def _repr_png_(self) -> bytes:
        return self._current().png()
