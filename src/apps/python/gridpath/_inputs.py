"""Checks what callers pass, and puts it into the forms that the engine takes."""

import numbers
import os
from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import Error

Point = tuple[int, int]
PointLike = Sequence[int] | NDArray[Any]
Shape = tuple[int, int]
Cells = NDArray[np.intc]
PathLike = str | os.PathLike[str]

LARGEST_SIDE = 16384
LARGEST_INT = 2**31 - 1
NO_CELLS: Cells = np.empty((0, 2), np.intc)


class QueryOptions(NamedTuple):
    """The checked keywords of `Pathfinder.find`, which the engine reads by name."""

    via: Cells = NO_CELLS
    occupied: Cells = NO_CELLS
    partial: bool = False
    smooth: bool = False
    within: int = 0
    max_expanded: int | None = None
    leave_blocked: bool = False


def numeric_array(value: ArrayLike, what: str) -> NDArray[Any]:
    if isinstance(value, (str, bytes, os.PathLike)):
        raise Error(f"{what} must be an array of numbers, not {value!r:.60}")
    try:
        array = np.asarray(list(value) if isinstance(value, (Set, Iterator)) else value)
    except (ValueError, TypeError) as cause:
        raise Error(f"{what} must be a rectangular array of numbers: {cause}") from None
    if array.dtype.kind not in "biuf":
        raise Error(f"{what} must be a rectangular array of real numbers, not a "
                    f"{type(value).__name__} that NumPy reads as {array.dtype}")
    return array


def only_band(array: NDArray[Any]) -> NDArray[Any]:
    """Returns the one band of an array that rasterio has read whole, or any other as it is."""
    return np.asarray(array[0] if array.ndim == 3 and len(array) == 1 else array)


def map_shaped(value: ArrayLike) -> NDArray[Any]:
    if isinstance(value, (str, os.PathLike)):
        raise Error("the map must be an array; read a file with gridpath.load")
    array = only_band(numeric_array(value, "the map"))
    if array.ndim != 2:
        advice = "; pick one channel of a picture" if array.ndim == 3 else ""
        raise Error(f"the map must have the shape (height, width), not {array.shape}{advice}")
    if min(array.shape) < 1 or max(array.shape) > LARGEST_SIDE:
        raise Error(f"a map has 1 to {LARGEST_SIDE} cells a side, not the shape {array.shape}")
    return array


def require_no_nan(array: NDArray[Any], advice: str) -> None:
    if array.dtype.kind == "f" and np.isnan(array.min()):
        y, x = divmod(int(np.isnan(array).argmax()), array.shape[1])
        raise Error(f"the map has NaN at x={x}, y={y}; {advice}")


def with_mask_as_walls(value: ArrayLike, costs: NDArray[Any]) -> NDArray[Any]:
    if not isinstance(value, np.ma.MaskedArray):
        return costs
    return np.where(only_band(np.asarray(value.mask)), costs.dtype.type(0), costs)


def map_of(value: ArrayLike) -> NDArray[Any]:
    """Returns the map as an array that the engine can read in place. Masked cells become walls."""
    array = with_mask_as_walls(value, map_shaped(value))
    require_no_nan(array, "a wall is 0, as np.nan_to_num would make it")
    if array.dtype.kind == "b":
        return array.astype(np.uint8)
    is_readable = array.dtype.isnative and array.dtype.char not in "eg"
    return array if is_readable else array.astype(np.float64)


def outside(point: Sequence[int], shape: Shape, what: str) -> Error:
    (x, y), (height, width) = point, shape
    message = f"{what} ({x}, {y}) is outside the map, which is {width} wide and {height} high"
    if 0 <= y < width and 0 <= x < height:
        message += f"; it looks like (row, column), but a point is (x, y): try ({y}, {x})"
    return Error(message, "outside_map")


def cells_of(value: ArrayLike, shape: Shape, what: str) -> Cells:
    """Returns one point or many as an (n, 2) array. Raises `Error` unless all lie on the map."""
    array = numeric_array(value, what)
    if isinstance(value, np.ma.MaskedArray) and value.mask.any():
        raise Error(f"{what} must have no masked points")
    if array.shape in ((0,), (2,)):
        array = array.reshape(-1, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise Error(f"{what} must be points (x, y) in the shape (n, 2), not {array.shape}")
    if array.dtype.kind == "b" or (array.dtype.kind == "f" and (array != np.floor(array)).any()):
        raise Error(f"{what} must be whole numbers, not NaN, fractions or booleans")
    height, width = shape
    if len(array) and (array.min() < 0 or array[:, 0].max() >= width
                       or array[:, 1].max() >= height):
        place = int(((array < 0) | (array >= (width, height))).any(axis=1).argmax())
        raise outside(array[place].tolist(), shape, what if len(array) == 1 else f"{what}[{place}]")
    return np.ascontiguousarray(array, dtype=np.intc)


def point_of(value: PointLike, shape: Shape, what: str) -> Point:
    if numeric_array(value, what).shape != (2,):
        raise Error(f"{what} must be one point (x, y), not {value!r:.60}")
    x, y = cells_of(value, shape, what)[0].tolist()
    return x, y


def paired_cells(starts: ArrayLike, goals: ArrayLike, shape: Shape) -> tuple[Cells, Cells]:
    """Returns as many starts as goals. A single point on one side is repeated to match the
    other."""
    one, other = cells_of(starts, shape, "starts"), cells_of(goals, shape, "goals")
    if len(one) == len(other):
        return one, other
    if 1 not in (np.ndim(starts), np.ndim(goals)) or 1 not in (len(one), len(other)):
        raise Error(f"there are {len(one)} starts and {len(other)} goals")
    one, other = np.broadcast_arrays(one, other)
    return np.ascontiguousarray(one), np.ascontiguousarray(other)


def whole(value: object, what: str, least: int = 0, most: int = LARGEST_INT) -> int:
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    if not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise Error(f"{what} must be a whole number from {least} to {most}, not {value!r:.60}")
    return int(value)


def real(value: object, what: str) -> float:
    if not isinstance(value, numbers.Real) or value != value:
        raise Error(f"{what} must be a number, not {value!r:.60}")
    try:
        return float(value)
    except OverflowError:
        raise Error(f"{what} is too large") from None


def text(value: object, what: str) -> bytes:
    if not isinstance(value, (str, os.PathLike)) or b"\0" in os.fsencode(value):
        raise Error(f"{what} must be text, not {value!r:.60}")
    return os.fsencode(value)


def thread_count(threads: int | None) -> int:
    return 0 if threads is None else whole(threads, "threads", 1, 1024)
