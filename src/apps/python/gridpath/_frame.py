"""Where a map lies in the world."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._error import Error
from ._inputs import Cells, numeric_array, real


def pairs_in(value: ArrayLike, what: str) -> NDArray[Any]:
    array = numeric_array(value, what)
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise Error(f"{what} must be (x, y) or an (n, 2) array, not of shape {array.shape}")
    return array


class Frame:
    """Takes a map's own units, such as metres with y up, to cells and back; see `load_placed`."""

    def __init__(self, engine: _engine.Frame) -> None:
        self._engine = engine

    @property
    def origin(self) -> tuple[float, float]:
        """The outer corner of the bottom left cell."""
        return self._engine.origin

    @property
    def cell_size(self) -> float:
        """A cell's side."""
        return self._engine.cell_size

    @property
    def yaw(self) -> float:
        """The radians by which the map is turned about its origin, anticlockwise."""
        return self._engine.yaw

    def cell_at(self, places: ArrayLike) -> Cells:
        """The cell (x, y) that holds a place, or the cells of an (n, 2) array of places."""
        array = pairs_in(places, "the places")
        return self._engine.cells_at(array.reshape(-1, 2).astype(float)).reshape(array.shape)

    def place_of(self, path: ArrayLike) -> NDArray[np.float64]:
        """The places of a path or a point: integers are cells, and floats points of the plane."""
        array = pairs_in(path, "the path")
        points = array.reshape(-1, 2).astype(float) + (0 if array.dtype.kind == "f" else 0.5)
        return self._engine.places_of(points).reshape(array.shape)

    def in_cells(self, length: float) -> float:
        """For a radius, a clearance's distance or a cost."""
        return self._engine.in_cells(real(length, "the length"))

    def in_world(self, cells: ArrayLike) -> Any:
        """A cost, or an array of costs, in the map's units."""
        array = numeric_array(cells, "the costs")
        return self._engine.in_world(array.astype(float).ravel()).reshape(array.shape)[()]

    def __repr__(self) -> str:
        return f"<Frame of cells of {self.cell_size} from {self.origin}>"
