"""Maps from files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._error import Error, warn_of
from ._frame import Frame
from ._inputs import PathLike, text, whole

# The readers advise users of C++.
KEYWORDS = {"numbers_are_costs": 'cells="costs"', "numbers_are_walls": 'cells="walls"',
            "format": "map_format", "unknown_is_free": 'unknown="free"', "shapes": "shapes=True",
            "unknown_is_wall": 'unknown="wall"'}


def with_keywords(message: str) -> str:
    message = message.replace("header = true", "header=True")
    message = message.replace("header = false", "header=False")
    return re.sub(r"LoadOptions::(\w+)", lambda name: KEYWORDS.get(name[1], name[1]), message)


def one_of(value: str | None, choices: tuple[str, str], what: str) -> str:
    if value is not None and not (isinstance(value, str) and value in choices):
        raise Error(f"{what} must be {' or '.join(choices)}, not {value!r:.60}")
    return value or ""


def read(path: PathLike, is_placed: bool, *, cells: str | None = None, legend: str = "",
         layer: str | Sequence[str] = "", map_format: str = "", threshold: int | None = None,
         property: str = "", level: str = "", unknown: str | None = None, shapes: bool = False,
         footprint: str | None = None,
         header: bool | None = None) -> tuple[NDArray[np.float64], Frame]:
    layers = layer if isinstance(layer, (list, tuple)) else [layer]
    if not (header is None or isinstance(header, bool)):
        raise Error(f"header must be True or False, not {header!r:.60}")
    wishes = {"cells": one_of(cells, ("walls", "costs"), "cells"),
              "unknown": one_of(unknown, ("wall", "free"), "unknown"),
              "footprint": one_of(footprint, ("cell", "image"), "footprint"),
              "shapes": bool(shapes),
              "layers": [text(name, "layer") for name in layers if name != ""],
              "threshold": None if threshold is None else whole(threshold, "threshold"),
              "header": header,
              "legend": text(legend, "legend"), "map_format": text(map_format, "map_format"),
              "property": text(property, "property"), "level": text(level, "level")}
    try:
        grid, notes, frame = _engine.load(text(path, "the path"), wishes, is_placed)
    except Error as error:
        raise Error(with_keywords(str(error)), error.kind) from None
    warn_of((with_keywords(note.decode(errors="replace")) for note in notes), depth=1)
    return grid, Frame(frame)


def load(path: PathLike, *, cells: str | None = None, legend: str = "",
         layer: str | Sequence[str] = "", map_format: str = "", threshold: int | None = None,
         property: str = "", level: str = "", unknown: str | None = None, shapes: bool = False,
         footprint: str | None = None, header: bool | None = None) -> NDArray[np.float64]:
    """Reads a map in any format that the command reads: costs by [y, x], with 0 for a wall.

    The keywords are the command's options. ``cells="costs"`` takes the numbers of a table as costs,
    not as 0 for free and 1 for a wall, a ``legend`` is such as "S=3,W=wall", and ``layer`` may be a
    list.
    """
    return read(path, False, cells=cells, legend=legend, layer=layer, map_format=map_format,
                threshold=threshold, property=property, level=level, unknown=unknown,
                shapes=shapes, footprint=footprint, header=header)[0]


def load_placed(path: PathLike, **keywords: Any) -> tuple[NDArray[np.float64], Frame]:
    """As `load`, for a ROS map or an ESRI grid, with the `Frame` that places it in the world."""
    return read(path, True, **keywords)
