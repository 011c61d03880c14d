"""Maps from files."""

from __future__ import annotations

import re

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._error import Error, warn_of
from ._inputs import PathLike, text, whole

# The readers advise users of C++.
KEYWORDS = {"numbers_are_costs": 'cells="costs"', "numbers_are_walls": 'cells="walls"',
            "format": "map_format"}


def with_keywords(message: str) -> str:
    return re.sub(r"LoadOptions::(\w+)", lambda name: KEYWORDS.get(name[1], name[1]), message)


def load(path: PathLike, *, cells: str | None = None, legend: str = "", layer: str = "",
         map_format: str = "", threshold: int | None = None) -> NDArray[np.float64]:
    """Reads a map in any format that the command reads: costs by [y, x], with 0 for a wall.

    The keywords are the command's options. ``cells="costs"`` takes the numbers of a table as costs,
    not as 0 for free and 1 for a wall, and a ``legend`` is such as "S=3,W=wall".
    """
    if cells not in (None, "walls", "costs"):
        raise Error(f"cells must be walls or costs, not {cells!r:.60}")
    try:
        grid, notes = _engine.load(
            text(path, "the path"), cells == "costs", cells == "walls", text(legend, "legend"),
            text(layer, "layer"), text(map_format, "map_format"),
            None if threshold is None else whole(threshold, "threshold"))
    except Error as error:
        raise Error(with_keywords(str(error)), error.kind) from None
    warn_of(with_keywords(note.decode(errors="replace")) for note in notes)
    return grid
