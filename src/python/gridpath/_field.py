"""Costs for every cell."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._inputs import Cells, PointLike, Shape, point_of


class Field:
    """The exact cost of every cell to or from the nearest source; see `Pathfinder.field`.

    Its arrays are made when they are first read, so read them before you change the map, or `mend`.
    """

    def __init__(self, engine: _engine.Field, shape: Shape) -> None:
        self._engine = engine
        self._shape = shape

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Shaped like the map, and infinite where a cell is not reached."""
        return self._engine.costs()

    @cached_property
    def directions(self) -> NDArray[np.int8]:
        """``directions[y, x]`` is the step (dx, dy) toward the nearest source, or (0, 0)."""
        return self._engine.directions()

    @cached_property
    def nearest(self) -> NDArray[np.int32]:
        """Shaped like the map: the place of the nearest among the sources, or -1."""
        return self._engine.nearest()

    def path(self, cell: PointLike) -> Cells:
        """The (n, 2) cells between this one and its source, in the order of travel."""
        return self._engine.path(point_of(cell, self._shape, "the cell"))

    def mend(self) -> None:
        """Takes in the changes of the map, in time in step with the cells whose cost changes."""
        for name in ("costs", "directions", "nearest"):
            vars(self).pop(name, None)
        self._engine.mend()

    def __repr__(self) -> str:
        return f"<Field of shape {self._shape}>"

    def _repr_png_(self) -> bytes:
        return self._engine.png()
