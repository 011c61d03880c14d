"""Reads maps and heights from files, with the frames that place them in the world."""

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

# The readers' messages name the options of C++, and this gives Python's keyword for each.
KEYWORDS = {"numbers_are_costs": 'cells="costs"', "numbers_are_walls": 'cells="walls"',
            "format": "map_format", "unknown_is_free": 'unknown="free"', "shapes": "shapes=True",
            "unknown_is_wall": 'unknown="wall"', "thin": "thin=True"}


def with_keywords(message: str) -> str:
    message = message.replace("header = true", "header=True")
    message = message.replace("header = false", "header=False")
    message = message.replace("read it with load_map", "read it with load_map or load_raster")
    return re.sub(r"LoadOptions::(\w+)", lambda name: KEYWORDS.get(name[1], name[1]), message)


def one_of(value: str | None, choices: tuple[str, str], what: str) -> str:
    if value is not None and not (isinstance(value, str) and value in choices):
        raise Error(f"{what} must be {' or '.join(choices)}, not {value!r:.60}")
    return value or ""


def header_of(header: bool | None) -> bool | None:
    if not (header is None or isinstance(header, bool)):
        raise Error(f"header must be True or False, not {header!r:.60}")
    return header


def band_of(band: int | None) -> int | None:
    return None if band is None else whole(band, "band", 1)


def read(path: PathLike, call: str, *, cells: str | None = None, legend: str = "",
         layer: str | Sequence[str] = "", map_format: str = "", threshold: int | None = None,
         property: str = "", level: str = "", unknown: str | None = None, shapes: bool = False,
         footprint: str | None = None, header: bool | None = None,
         thin: bool = False, band: int | None = None) -> tuple[NDArray[np.float64], Any]:
    layers = layer if isinstance(layer, (list, tuple)) else [layer]
    values = {"cells": one_of(cells, ("walls", "costs"), "cells"),
              "unknown": one_of(unknown, ("wall", "free"), "unknown"),
              "footprint": one_of(footprint, ("cell", "image"), "footprint"),
              "shapes": bool(shapes), "thin": bool(thin),
              "layers": [text(name, "layer") for name in layers if name != ""],
              "threshold": None if threshold is None else whole(threshold, "threshold"),
              "header": header_of(header), "band": band_of(band),
              "legend": text(legend, "legend"), "map_format": text(map_format, "map_format"),
              "property": text(property, "property"), "level": text(level, "level")}
    try:
        grid, notes, more = _engine.load(text(path, "the path"), values, call)
    except Error as error:
        raise Error(with_keywords(str(error)), error.kind) from None
    warn_of((with_keywords(note.decode(errors="replace")) for note in notes), depth=1)
    return grid, Frame(more) if call == "load_placed" else more


def load(path: PathLike, *, cells: str | None = None, legend: str = "",
         layer: str | Sequence[str] = "", map_format: str = "", threshold: int | None = None,
         property: str = "", level: str = "", unknown: str | None = None, shapes: bool = False,
         footprint: str | None = None, header: bool | None = None,
         band: int | None = None) -> NDArray[np.float64]:
    """Reads a map in any format that the command reads. Returns costs by [y, x], with 0 for a wall.

    The keywords are the command's options. ``cells="costs"`` takes the numbers of a table as costs,
    not as 0 for free and 1 for a wall, a ``legend`` is such as "S=3,W=wall", and ``layer`` may be a
    list. Raises `Error` if the file cannot be read or is malformed.
    """
    return read(path, "load", cells=cells, legend=legend, layer=layer, map_format=map_format,
                threshold=threshold, property=property, level=level, unknown=unknown,
                shapes=shapes, footprint=footprint, header=header, band=band)[0]


def load_placed(path: PathLike, **keywords: Any) -> tuple[NDArray[np.float64], Frame]:
    """Reads a ROS map or a raster of square cells as `load` does, with its `Frame`."""
    return read(path, "load_placed", **keywords)


def load_raster(path: PathLike, **keywords: Any) -> tuple[NDArray[np.float64], Frame]:
    """Works as `load_placed` does, also on oblong cells and in degrees. Give `Pathfinder` the
    frame as ``frame``, so that steps have their true lengths.
    """
    grid, (_, _, frame) = read(path, "load_map", **keywords)
    if frame is None:
        raise Error(f"{path}: the file does not say where the map lies")
    return grid, Frame(frame)


def load_map(path: PathLike, **keywords: Any) -> tuple[NDArray[np.float64], dict[str, Any]]:
    """Reads a map as `load` does, and returns it with the rules that its file sets, as keywords for
    `Pathfinder`: a Tiled map's ``topology``, and with ``thin=True`` its fences as ``links``,
    or a raster's ``aspect`` and ``latitudes``.
    """
    grid, (topology, links, frame) = read(path, "load_map", **keywords)
    return grid, ({"topology": topology} if topology != "square" else {}) | (
        {"links": links} if len(links) else {}) | (Frame(frame).rules if frame else {})


def load_links(path: PathLike) -> NDArray[np.float64]:
    """Reads a CSV file of links. Returns a row (x1, y1, x2, y2, cost) for each step it sets."""
    links, notes = _engine.load_links(text(path, "the path"))
    warn_of(note.decode(errors="replace") for note in notes)
    return links


def load_elevation(path: PathLike, *, map_format: str = "", header: bool | None = None,
                   band: int | None = None) -> tuple[NDArray[np.float64], Frame | None]:
    """Reads heights from any format that holds numbers. Returns them by [y, x], with NaN for a
    missing one, and the `Frame` of a raster or else None.

    Give `Pathfinder` the heights as ``elevation``, and the frame as ``frame``.
    """
    try:
        heights, notes, frame = _engine.load_elevation(
            text(path, "the path"), text(map_format, "map_format"), header_of(header),
            band_of(band))
    except Error as error:
        raise Error(with_keywords(str(error)), error.kind) from None
    warn_of(with_keywords(note.decode(errors="replace")) for note in notes)
    return heights, None if frame is None else Frame(frame)
