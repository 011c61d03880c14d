"""Defines `Frame`, which places a map in the world."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._error import Error
from ._inputs import Cells, numeric_array, real, text, whole


def pairs_in(value: ArrayLike, what: str) -> NDArray[Any]:
    array = numeric_array(value, what)
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise Error(f"{what} must be (x, y) or an (n, 2) array, not of shape {array.shape}")
    return array


class Frame:
    """Converts a map's own units, such as metres with y up, to cells and back; see
    `load_raster`."""

    def __init__(self, engine: _engine.Frame) -> None:
        self._engine = engine

    @classmethod
    def from_transform(cls, transform: Any, shape: Sequence[int], crs: Any = None) -> Frame:
        """Returns the frame of an array from rasterio, given its ``transform``, ``shape`` and
        ``crs``. The transform may be any sequence that begins (a, b, c, d, e, f) as an `Affine`
        does, and ``crs`` may be WKT. Raises `Error` unless the raster is north up.
        """
        numbers = numeric_array(list(transform)[:6], "the transform")
        if numbers.shape != (6,) or len(shape) < 2:
            raise Error("a transform has six numbers, and a shape a height and a width")
        a, b, c, d, e, f = numbers.tolist()
        wkt = text(crs.to_wkt() if hasattr(crs, "to_wkt") else str(crs or ""), "crs")
        if wkt and b"[" not in wkt and b"+proj" not in wkt:
            raise Error(f"crs must be WKT, or rasterio's or pyproj's CRS, not {crs!r:.60}")
        return cls(_engine.Frame((c, a, b, f, d, e), whole(shape[-1], "the width"),
                                 whole(shape[-2], "the height"), wkt))

    @property
    def origin(self) -> tuple[float, float]:
        """The outer corner of the bottom left cell."""
        return self._engine.origin

    @property
    def cell_size(self) -> float:
        """The width of a cell, in the units of places."""
        return self._engine.cell_size

    @property
    def cell_length(self) -> float:
        """What the length 1 of a search is in the world. In degrees, it is in metres."""
        return self._engine.cell_length

    @property
    def rules(self) -> dict[str, Any]:
        """The rules ``aspect`` and ``latitudes``, as far as steps need them for true lengths."""
        aspect, north, south = self._engine.true_lengths
        return ({"aspect": aspect} if aspect != 1 else {}) | (
            {"latitudes": (north, south)} if north != south else {})

    @property
    def yaw(self) -> float:
        """The radians by which the map is turned about its origin, anticlockwise."""
        return self._engine.yaw

    def rules_for(self, shape: Sequence[int], given: Mapping[str, Any]) -> dict[str, Any]:
        """Returns `rules`, with ``cell_size`` if the ``given`` rules have heights. Raises `Error`
        unless the frame fits those rules, and a map of this shape.
        """
        if tuple(shape) != (own := (self._engine.height, self._engine.width)):
            raise Error(f"the frame is for the shape {own}, and the map has {tuple(shape)}")
        if given.get("walk") not in (None, "none"):
            self._engine.require_metres()
        has_heights = given.get("elevation") is not None
        return self.rules | ({"cell_size": self.cell_length} if has_heights else {})

    def cell_at(self, places: ArrayLike) -> Cells:
        """Returns the cell (x, y) that holds a place, or the cells of an (n, 2) array of places.

        Raises `Error` if a place is outside the map.
        """
        array = pairs_in(places, "the places")
        return self._engine.cells_at(array.reshape(-1, 2).astype(float)).reshape(array.shape)

    def place_of(self, path: ArrayLike) -> NDArray[np.float64]:
        """Returns the places of a point or path. Integers are cells, and floats lie in the
        plane."""
        array = pairs_in(path, "the path")
        points = array.reshape(-1, 2).astype(float) + (0 if array.dtype.kind == "f" else 0.5)
        return self._engine.places_of(points).reshape(array.shape)

    def in_cells(self, length: float) -> float:
        """Converts a length, such as a radius or a cost, from the map's units to cells."""
        return self._engine.in_cells(real(length, "the length"))

    def in_world(self, cells: ArrayLike) -> Any:
        """Converts a cost, or an array of costs, from cells to the map's units."""
        array = numeric_array(cells, "the costs")
        return self._engine.in_world(array.astype(float).ravel()).reshape(array.shape)[()]

    def __repr__(self) -> str:
        return f"<Frame of cells of {self.cell_size} from {self.origin}>"
